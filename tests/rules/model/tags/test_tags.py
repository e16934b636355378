"""What an item or a spell is, by its name and by the words in its brackets."""

import pytest

from rules.model.gear import traits
from rules.model.tags import Defence, ItemKind, description, read
from rules.notation.dice import Amount
from tests.rules.scenes import RULES, read_power, weapon

KINDS = {
    ItemKind.LIGHT: [
        *("меч", "Кинжал", "ржавый МЕЧ", "меч-кладенец", "копье", "меч из лат", "Жало (оружие)"),
        *("секира (лёгкое)", "лук (лёгкое)"),
    ],
    ItemKind.HEAVY: [
        *("секира", "двуручный меч", "меч двуручный", "меч (тяжёлое)", "Жало(ТЯЖЕЛОЕ)"),
        *(
            "Жало [двуручное]",
            "Жало (тяжёлое оружие)",
            "секира (одноручное)",
            "лук (ближнее, тяжёлое)",
        ),
    ],
    ItemKind.RANGED: [
        *("лук", "арбалет", "длинный лук", "нож (дальнее)", "Жало (дальнего боя)"),
        *("арбалет (тяжёлый)", "Жало (дальнее, тяжёлое)", "лук (оружие)", "лук (тяжёлое)"),
    ],
    ItemKind.SHIELD: ["щит", "крышка (щит)", "щит (тяжёлый)"],
    ItemKind.LIGHT_ARMOR: ["кожаная броня", "куртка (лёгкая броня)", "латы (лёгкие)"],
    ItemKind.HEAVY_ARMOR: ["латы", "тяжелая броня", "кольчуга (тяжёлая)", "чешуя (броня тяжёлая)"],
    ItemKind.POTION: ["зелье лечения", "зелье невидимости", "Ягода (лечит 2)"],
    ItemKind.MEDICINE: ["лекарство", "лекарство от кашля", "бинт (лекарство)"],
    ItemKind.RATION: ["паёк", "паек", "хлеб (еда)"],
    ItemKind.GEAR: [
        *("факел", "мечта", "лукошко", "чехол для лука", "ножны под меч", "меч (вещь)"),
        "тряпка (лёгкий запах гнили)",
    ],
}


@pytest.mark.parametrize(("item", "kind"), [(i, k) for k, items in KINDS.items() for i in items])
def test_kind(item, kind):
    assert traits(item, RULES).kind is kind


@pytest.mark.parametrize(
    "tags",
    ["тяжёлое, 1д8", "1d8; Тяжелое", "тяжёлое,к8", "тяжёлое 1д8", "тяжёлое, урон: 1д8, светится"],
)
def test_a_weapon_with_its_own_dice(tags):
    found = traits(f"Коготь зари ({tags})", RULES)
    assert (found.kind, found.damage) == (ItemKind.HEAVY, Amount(((1, 8),), 0))


@pytest.mark.parametrize(
    ("item", "ranged", "heavy", "two_handed"),
    [
        ("лук", True, False, True),
        ("арбалет (тяжёлый)", True, True, True),
        ("Жало (тяжёлое, дальнее)", True, True, True),
        ("тяжёлый арбалет", True, True, True),
        ("лук (двуручное)", True, False, True),
        ("праща", True, False, False),
        ("метательный нож", True, False, False),
        ("арбалет (одноручное)", True, False, False),
        ("секира (одноручное)", False, True, False),
        ("секира (лёгкое)", False, False, False),
    ],
)
def test_weight_range_and_grip(item, ranged, heavy, two_handed):
    found = weapon(item)
    assert (found.ranged, found.heavy, found.two_handed) == (ranged, heavy, two_handed)


@pytest.mark.parametrize(
    "tag",
    [
        *("броня +много", "+1", "1д8+", "21д6", "лечит всё", "здоровье +2", "полтора раунда"),
        *("2 часа", "спасбросок удачи", "до конца света", "раз в неделю", "помеха", "цена 1e9"),
        *("10 футов", "при половине здоровья", "если ранен", "до полнолуния", "только ночью"),
        *("на пару часов", "против нежити", "вдвое быстрее", "1д6 ночью", "100 раундов"),
        *("стоек к огню при свете дня", "уязвим к серебру в полнолуние", "природная до заката"),
    ],
)
def test_what_looks_like_a_rule_and_is_none(tag):
    assert description.sort(read(f"Вещь ({tag})")) == ([tag], [])


@pytest.mark.parametrize(
    "tag",
    [
        *("от бабушки", "сила предков", "броня деда", "на цепочке"),
        *("сине-зелёный", "с рубином", "стойкий запах", "подарок — от отца"),
    ],
)
def test_free_description(tag):
    assert description.sort(read(f"Вещь ({tag})")) == ([], [tag])


@pytest.mark.parametrize(
    ("item", "heals"),
    [
        ("зелье лечения", Amount(((1, 6),), 0)),
        ("Настой (лечит 2)", Amount((), 2)),
        ("Настой (Лечит на 2 здоровья)", Amount((), 2)),
        ("Настой (восстанавливает 1д4 хп)", Amount(((1, 4),), 0)),
        ("зелье лечения (лечит 2д4 + 1)", Amount(((2, 4),), 1)),
        ("зелье невидимости", None),
    ],
)
def test_healing(item, heals):
    assert traits(item, RULES).heals == heals


@pytest.mark.parametrize("item", ["кольцо (мелочь)", "монеты", "50 монет"])
def test_trifles(item):
    assert traits(item, RULES).trifle


@pytest.mark.parametrize(
    "tags",
    [
        "1д6, воля, дальний, магия",
        "Магическое; дальнее; против воли; урон 1d6",
        "1д6 воля дальний магия",
    ],
)
def test_a_spell(tags):
    spell = read_power(f"Морок ({tags})", False)
    assert (spell.name, spell.damage, spell.defence) == (
        "Морок",
        Amount(((1, 6),), 0),
        Defence.WILL,
    )
    assert (spell.ranged, spell.magical) == (True, True)


def test_a_spell_is_magic_unless_tagged():
    assert [read_power(t, True).magical for t in ("Шип (1)", "Шип (физическое)")] == [True, False]


def test_a_power_is_melee_and_physical_unless_tagged():
    power = read_power("Подсечка (1д4)", False)
    assert (power.ranged, power.magical) == (False, False)


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("д6", Amount(((1, 6),), 0)),
        ("2К4 − 1", Amount(((2, 4),), -1)),
        ("1д8 + 1д6 - д4 + 2 + 1", Amount(((1, 8), (1, 6), (-1, 4)), 3)),
        ("3", Amount((), 3)),
        *((text, None) for text in ("", "д0", "21д6", "1д101", "+1", "1д6+", "1д6 2", "20д6+д6")),
    ],
)
def test_amounts(text, amount):
    assert Amount.parse(text) == amount
