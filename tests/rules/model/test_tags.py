"""What an item or a spell is, by its name and by the words in its brackets."""

import pytest

from rules.model.gear import traits
from rules.model.tags import Defence, Kind, Power, Traits, read_power
from rules.notation.dice import Amount
from tests.rules.scenes import RULES

KINDS = {
    Kind.LIGHT: [
        *("меч", "Кинжал", "ржавый МЕЧ", "меч-кладенец", "копье", "меч из лат", "Жало (оружие)"),
        *("секира (лёгкое)", "лук (лёгкое)"),
    ],
    Kind.HEAVY: [
        *("секира", "двуручный меч", "меч двуручный", "меч (тяжёлое)", "Жало(ТЯЖЕЛОЕ)"),
        *("Жало [двуручное]", "Жало (тяжёлое оружие)", "лук (тяжёлое оружие)"),
    ],
    Kind.RANGED: [
        *("лук", "арбалет", "длинный лук", "нож (дальнее)", "Жало (дальнего боя)"),
        *("арбалет (тяжёлый)", "Жало (дальнее, тяжёлое)", "лук (оружие)"),
    ],
    Kind.SHIELD: ["щит", "крышка (щит)", "щит (тяжёлый)"],
    Kind.LIGHT_ARMOR: ["кожаная броня", "куртка (лёгкая броня)", "латы (лёгкие)"],
    Kind.HEAVY_ARMOR: ["латы", "тяжелая броня", "кольчуга (тяжёлая)", "чешуя (броня тяжёлая)"],
    Kind.POTION: ["зелье лечения", "зелье невидимости", "Ягода (лечит 2)"],
    Kind.MEDICINE: ["лекарство", "лекарство от кашля", "бинт (лекарство)"],
    Kind.RATION: ["паёк", "паек", "хлеб (еда)"],
    Kind.GEAR: [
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
    assert traits(f"Коготь зари ({tags})", RULES) == Traits(Kind.HEAVY, damage=Amount(1, 8, 0))


@pytest.mark.parametrize(
    ("item", "heals"),
    [
        ("зелье лечения", Amount(1, 6, 0)),
        ("Настой (лечит 2)", Amount(0, 0, 2)),
        ("Настой (Лечит на 2 здоровья)", Amount(0, 0, 2)),
        ("Настой (восстанавливает 1д4 хп)", Amount(1, 4, 0)),
        ("зелье лечения (лечит 2д4 + 1)", Amount(2, 4, 1)),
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
    expected = Power("Морок", True, Amount(1, 6, 0), None, Defence.WILL, ranged=True, magical=True)
    assert read_power(f"Морок ({tags})", True) == expected


def test_a_power_is_melee_and_physical_unless_tagged():
    power = read_power("Подсечка (1д4)", False)
    assert (power.ranged, power.magical) == (False, False)


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("д6", Amount(1, 6, 0)),
        ("2К4 − 1", Amount(2, 4, -1)),
        ("3", Amount(0, 0, 3)),
        *((text, None) for text in ("", "д0", "21д6", "1д101", "+1", "1д6+")),
    ],
)
def test_amounts(text, amount):
    assert Amount.parse(text) == amount
