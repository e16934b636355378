"""The common purse, sales, gifts to several, allies' things and what stays on the ground."""

import pytest

from tests.playing import DUEL

MULE = "Мастер: /npc Мул здоровье 6\nМастер: /ally Мул\nАня: /take верёвка, 9 монет\n"


def coins(chat):
    return chat["Торин"].coins, chat["Мира"].coins, chat.record.game.purse_coins


@pytest.mark.parametrize(
    "line",
    [
        "/give верёвку и 15 монет в общак",
        "/give в общак 15 монет, верёвку",
        "/отдать общаку верёвку, все монеты",
        "/put верёвку, 15 зм в общак",
        "/drop верёвку, 15 монет в общак",
    ],
)
def test_into_the_purse_and_out_again(party, line):
    party.play(f"Аня: /take верёвка, 15 монет\nАня: {line}")
    assert "верёвка, 15 монет" in party.play("Боря: /общак")
    party.play("Боря: /take верёвку из общака на пояс\nБоря: /take из общака 2 монеты")
    assert (party["Мира"].belt, coins(party)) == (("верёвка",), (0, 2, 13))
    party.play("Боря: /split 3 монеты из общака")
    assert coins(party) == (2, 3, 10)
    party.play("Боря: /split общак")
    assert (coins(party), party.record.game.purse) == ((7, 8, 0), ())


def test_the_purse_has_no_limit_on_places_and_is_undone(party):
    party.play("Мастер: /give 30 кирпичей в общак")
    assert party.record.game.purse == ("кирпич",) * 30
    party.play("Аня: /purse\nАня: [кирпич]\nМастер: /undo\nМастер: /undo")
    assert (party.record.game.purse, party["Торин"].belongings) == ((), ())


def test_the_group_hears_what_is_taken_in_private(party):
    party.play("Мастер: /give 5 монет в общак\nАня (лично): /start")
    party.play("Аня (лично): /take всё из общака")
    assert "5 монет из общака" in party.play("Боря: /log")


@pytest.mark.parametrize(
    ("before", "line", "cause"),
    [
        ("", "/take лом из общака", "В общаке нет «лом»"),
        ("", "/take 2 мела из общака", "только 1"),
        ("", "/take 6 монет из общака", "их там 5"),
        ("", "/split 6 из общака", "их там 5"),
        ("", "/take лом в общак", "уже у вас"),
        ("", "/give 11 монет в общак", "в кошельке 10"),
        ("", "/give Мире в общак", "либо"),
        (DUEL, "/take мел из общака", "В бою"),
        (DUEL, "/give 1 монету в общак", "В бою"),
        (DUEL, "/split общак", "В бою"),
        ("", "/give лук Фродо", "«Фродо»"),
        ("", "/give Фродо лук", "«Фродо»"),
        ("", "/give лук гоблину", "на сцене такого нет"),
        ("", "/give дракона Мире", "среди вещей"),
        ("", "/give 2 лука Мире", "только 1"),
        ("", "/give монеты Мире", "Сколько монет"),
        ("", "/give Мире", "Назовите вещь"),
        ("Боря: /take мел x10", "/give лук Мире", "не хватает места"),
        ("", "/take лук у Миры", "не союзник"),
        ("", "/sell камень", "называет мастер"),
        ("", "/sell лук за 100", "только мастер"),
        ("", "/sell 5 монет", "не продают"),
        (DUEL, "/sell лук", "В бою"),
    ],
)
def test_a_refusal_names_its_cause(party, before, line, cause):
    party.play(f"Мастер: /give мел, 5 монет в общак\nАня: /take лук, камень, 10 монет\n{before}")
    assert cause in party.refused(f"Аня: {line}")


@pytest.mark.parametrize(
    ("lines", "paid"),
    [
        ("Аня: /sell лук", 7),
        ("Аня: /sell все стрелы", 10),
        ("Аня: /sell кубок", 15),
        ("Мастер: /house продажа 100\nАня: /sell лук", 15),
        ("Мастер: /sell лук за 9 за Торина", 9),
        ("Мастер: /sell за Торина 3 стрелы по 2 монеты", 6),
        ("Аня: /inv\nАня: [лук]\nАня: [Продать · 7]", 7),
    ],
)
def test_a_sale_pays_half_or_what_the_gm_names(party, lines, paid):
    party.play("Аня: /take лук, стрелы x21, Кубок (цена 31)")
    before = len(party["Торин"].backpack)
    party.play(lines)
    assert party["Торин"].coins == paid
    assert len(party["Торин"].backpack) < before
    assert party.record.game.ground == ()


@pytest.mark.parametrize(
    ("giver", "way", "after"),
    [
        ("Мастер", "Каждому", (141, 41, 0)),
        ("Мастер", "Поделить", (121, 20, 0)),
        ("Мастер", "В общак", (100, 0, 41)),
        ("Аня", "Каждому", (59, 41, 0)),
        ("Аня", "Поделить", (80, 20, 0)),
        ("Аня", "В общак", (59, 0, 41)),
    ],
)
def test_a_gift_to_several_asks_first(party, giver, way, after):
    party.play("Аня: /coins 100")
    party.refused(f"{giver}: /give партии 41 монету")
    party.play(f"{giver}: [{way}]")
    assert coins(party) == after


def test_one_thing_is_not_offered_for_sharing_and_three_are(party):
    assert "Поделить" not in party.refused("Мастер: /give Кубок Мире и Торину")
    party.play("Мастер: /give всем 3 факела\nМастер: [Поделить]")
    assert [len(party[name].backpack) for name in ("Торин", "Мира")] == [2, 1]


@pytest.mark.parametrize(
    "lines",
    [
        "Боря: /take верёвку и 9 монет у Мула",
        "Боря: /take у мула всё",
        "Боря: /inv Мул\nБоря: [верёвка]\nБоря: [Забрать]\nБоря: /take 9 монет у Мула",
    ],
)
def test_things_come_back_from_an_ally(party, lines):
    party.play(MULE + "Аня: /give верёвку, 9 монет Мулу\n" + lines)
    assert (party["Мира"].backpack, party["Мира"].coins) == (("верёвка",), 9)


def test_in_battle_an_ally_hands_things_over_itself(party):
    party.play(MULE + "Аня: /give верёвку Мулу\nМастер: /battle волк")
    assert "в свой ход" in party.refused("Аня: /take верёвку у Мула")


@pytest.mark.parametrize(
    "leaves",
    [
        "Мастер: /ally Мул нет",
        "Мастер: /hp Мул 0\nМастер: /battle волк\nМастер: /stop",
        "Мастер: /remove Мул",
    ],
)
def test_what_an_ally_leaves_is_on_the_ground(party, leaves):
    party.play(MULE + "Аня: /give верёвку, 9 монет Мулу\n" + leaves)
    assert "верёвка, 9 монет" in party.play("Боря: /loot")


@pytest.mark.parametrize("beaten", ["/hp Купец 0", "/morale сдача"])
def test_loot_outlasts_the_next_battle(party, beaten):
    party.play("Мастер: /npc Купец здоровье 1 монеты 537 рюкзак шёлк\nМастер: /battle Купец")
    party.play(f"Мастер: {beaten}\nМастер: /battle волк\nМастер: /stop\nАня: /take 37 монет")
    party.play("Боря: /take всё")
    assert (coins(party), party["Мира"].backpack) == ((37, 500, 0), ("шёлк",))


@pytest.mark.parametrize(
    "lines",
    [
        "Аня: /inv\nАня: [кинжал · пояс]\nАня: [Выбросить]",
        "Аня: /drop\nАня: [кинжал · пояс]",
        "Аня: /drop кинжал с пояса",
        "Аня: /spend кинжал на поясе",
        "Аня: /give\nАня: [кинжал · пояс]\nАня: [Мира]",
        "Аня: /give кинжал с пояса Мире",
        "Аня: /sell кинжал с пояса",
    ],
)
def test_the_dagger_on_the_belt_is_not_the_one_in_the_backpack(party, lines):
    party.play(f"Аня: /take кинжал\nМастер: /set Торин пояс кинжал\n{lines}")
    assert (party["Торин"].belt, party["Торин"].backpack) == ((), ("кинжал",))


def test_a_leather_belt_is_one_thing(party):
    party.play("Аня: /take кожаный пояс")
    assert "Что с этим сделать" in party.refused("Аня: /put кожаный пояс")
    party.play("Аня: /give кожаный пояс Мире\nБоря: /надеть кожаный пояс")
    assert party["Мира"].worn == ("кожаный пояс",)


@pytest.mark.parametrize(
    ("line", "own", "common"),
    [
        ("/coins -5 в общак", 15, 15),
        ("/coins 5 монет в общак", 15, 15),
        ("/coins +2 из общака", 22, 8),
        ("/give 5 в общак", 15, 15),
        ("/coins +5 в общак", 20, 10),
        ("/coins общак -5", 20, 10),
        ("/take 5 монет общак", 20, 10),
    ],
)
def test_no_coin_is_made_or_lost_when_the_purse_is_named(party, line, own, common):
    party.play(f"Аня: /coins 20\nМастер: /give 10 монет в общак\nАня: {line}")
    hero = party["Торин"]
    assert (hero.coins, party.record.game.purse_coins, hero.belongings) == (own, common, ())


def test_coins_with_no_number_are_those_on_the_ground(party):
    party.play("Аня: /coins 9\nАня: /drop 4 монеты\nБоря: /take монеты")
    assert (party["Мира"].coins, party["Мира"].belongings) == (4, ())
    assert "Сколько монет" in party.refused("Боря: /give половину монет Торину")
