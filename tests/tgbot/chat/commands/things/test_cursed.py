"""A cursed thing goes by its bare name, keeps its tags, and gives nothing away before a roll."""

import pytest

from rules.model.items import count_of
from tests.playing import DUEL, PARTY, Chat

RING = "Перстень (воля -2, мелочь, цена 900, тайно)"
MULE = "Мастер: /npc Мул здоровье 6\nМастер: /ally Мул\n"
WAYS = [
    "Аня: /put перстень надето",
    "Аня: /drop перстень\nБоря: /take перстень",
    "Аня: /drop перстень\nБоря: /loot\nБоря: [Перстень]",
    "Аня: /give перстень Мире",
    "Аня: /give перстень в общак\nБоря: /take перстень из общака",
    "Аня: /give перстень Мулу\nБоря: /take перстень у Мула",
    "Аня: /inv\nАня: [Перстень]\nАня: [Отдать]\nАня: [Мира]",
    "Мастер: /hp Торин 0\nБоря: /loot Торина",
    "Аня: /set рюкзак мел, перстень",
    "Аня: /set рюкзак Перстень надето",
    "Аня: /set рюкзак -\nАня: /set надето Перстень",
    "Аня: /set надето Перстень\nАня: /set рюкзак -",
    "Аня: /set рюкзак -\nБоря: /set пояс Перстень",
    "Боря: /set пояс Перстень\nАня: /set рюкзак -",
    f"{DUEL}:dice 1\nАня: /fetch перстень",
    "Аня: /take Перстень\nАня: /give 2 перстня Мире",
    "Аня: /take мел x9\nАня: /take мел",
    "Аня: /set руки Перстень, меч, щит",
    "Аня: /sell перстень",
]


def game_with(thing):
    chat = Chat()
    chat.play(f"{PARTY}{MULE}Мастер (лично): /start\nМастер (лично): /give Торину {thing}")
    return chat


def heard(chat, lines):
    lines = [*lines.splitlines(), "Аня: /inv", "Боря: /inv", "Аня: /me", "Аня: /loot"]
    return [said for line in lines for said in chat.terminal.feed(line) if "(лично" not in said]


@pytest.mark.parametrize("lines", WAYS)
def test_it_moves_with_its_tags_and_looks_plain(lines):
    cursed, plain = game_with(RING), game_with("Перстень")
    assert heard(cursed, lines) == heard(plain, lines)
    game = cursed.record.game
    everything = [item for each in game.characters for item in each.belongings]
    assert count_of((*everything, *game.ground, *game.purse), RING) == 1


@pytest.mark.parametrize(
    ("name", "tags", "lines"),
    [
        ("Меч", "тяжёлое, атака -2", "Аня: /take щит в руки\nАня: /put меч руки"),
        ("Меч", "атака -2, цена 900", "Аня: /sell меч"),
        ("Перстень", "воля -2", "Аня: /spend перстень"),
        ("Зелье лечения", "сила -1", "Аня: /hp 30\nАня: /drink зелье"),
        ("Нож", "дальнее", f"Аня: /put нож руки\n{DUEL}Аня: /odds атака Мира"),
    ],
)
def test_hidden_tags_change_no_refusal_and_no_price(name, tags, lines):
    assert heard(game_with(f"{name} ({tags}, тайно)"), lines) == heard(game_with(name), lines)


def test_a_cursed_potion_is_the_one_that_is_drunk():
    chat = game_with("Эль (зелье, 3 урона, тайно)")
    chat.play("Аня: /drink эль")
    assert (chat["Торин"].health, chat["Торин"].belongings) == (17, ())


def test_one_edit_of_the_sheet_moves_it_between_places():
    chat = game_with(RING)
    chat.edit_in_sheet("Торин", backpack=(), worn=("Перстень",))
    assert chat["Торин"].worn == (RING,)


def test_after_a_night_a_struck_off_ring_is_gone_for_good():
    chat = game_with(RING)
    chat.play("Аня: /set рюкзак -\nМастер: /rest\nАня: /take Перстень")
    assert chat["Торин"].backpack == ("Перстень",)


def test_a_curse_does_not_jump_to_a_lookalike_that_was_there_before():
    chat = Chat()
    chat.play(f"{PARTY}Боря: /set пояс Перстень\nМастер (лично): /give Торину {RING}")
    chat.play("Аня: /set рюкзак -")
    assert chat["Мира"].belt == ("Перстень",)


def test_a_wand_with_secret_tags_works_when_it_is_tried():
    chat = game_with("Жезл (лечит 2, 2 заряда, тайно), факел")
    assert "ничего не происходит" in chat.refused("Аня: /cast факел")
    chat.play("Аня: /cast жезл на Миру")
    assert chat["Мира"].health == 22
