"""Inventory commands as people type them."""

import pytest

from tests.playing import DUEL


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("факел x3", ("факел",) * 3),
        ("факел х3", ("факел",) * 3),
        ("3 факела", ("факел",) * 3),
        ("10 футов верёвки", ("10 футов верёвки",)),
        ("два пайка", ("паёк",) * 2),
        ("верёвку, мел", ("верёвка", "мел")),
        ("Коготь зари (тяжёлое, 1д8)", ("Коготь зари (тяжёлое, 1д8)",)),
    ],
)
def test_take(party, typed, items):
    party.play(f"Аня: /take {typed}")
    assert party["Торин"].backpack == items


@pytest.mark.parametrize(
    "typed", ["", "факел x11", "факел x0", "факел x99999999", "меч (", "мел, я" * 99]
)
def test_bad_take(party, typed):
    party.refused(f"Аня: /take {typed}")


def test_what_was_dropped_is_picked_up_and_not_doubled(party):
    party.play("Аня: /take Верёвка (10 м)\nАня: /drop верёвку\nБоря: /take веревку")
    assert (party["Мира"].backpack, party.record.game.ground) == (("Верёвка (10 м)",), ())


@pytest.mark.parametrize(
    ("typed", "count"),
    [("факел Мире", 1), ("Мире факел", 1), ("2 факела мире", 2), ("все факелы Мире", 3)],
)
def test_give(party, typed, count):
    party.play(f"Аня: /take факел x3\nАня: /give {typed}")
    assert (len(party["Торин"].backpack), len(party["Мира"].backpack)) == (3 - count, count)


def test_lists_with_and_and_a_players_name(party):
    party.play("Аня: /take латы, мел, нож\nАня: /надеть латы\nАня: /give мел и нож Боре")
    assert (party["Торин"].worn, party["Мира"].backpack) == (("латы",), ("мел", "нож"))


def test_a_list_is_given_whole_or_not_at_all(party):
    party.play("Аня: /take факел")
    party.refused("Аня: /give факел, меч Мире")


def test_coins(party):
    party.play("Аня: /coins +10\nАня: /coins –3\nАня: /give 5 монет Мире\nБоря: /take 2 монеты")
    assert (party["Торин"].coins, party["Мира"].coins) == (2, 7)
    for line in ("/coins -3", "/give 3 монеты Мире", "/coins +1,5"):
        party.refused(f"Аня: {line}")


def test_two_like_items_are_asked_about(party):
    party.play("Аня: /take зелье лечения, зелье силы")
    party.refused("Аня: /drink зелье")
    party.play(":dice 5\nАня: [зелье лечения]")
    assert (party["Торин"].health, party["Торин"].backpack) == (25, ("зелье силы",))


def test_an_item_is_moved_by_taps_whatever_its_name(party):
    party.edit_in_sheet("Торин", backpack=("письмо за Миру в руки",))
    party.play("Аня: /inv\nАня: [письмо]\nАня: [Отдать]\nАня: [Мира]")
    assert party["Мира"].backpack == ("письмо за Миру в руки",)


def test_the_backpack_is_out_of_reach_in_battle(party):
    party.play("Аня: /take зелье лечения\n" + DUEL)
    for line in ("/drink зелье", "/put зелье пояс", "/give зелье Мире", "/drop зелье"):
        assert "/fetch" in party.refused(f"Аня: {line}")


def test_looting(party):
    party.play("Мастер: /battle орк, волк")
    party.refused("Аня: /loot орка")
    party.play("Мастер: /hp орк 0\nМастер: /hp волк 0\nАня: /loot всех")
    assert (party["Торин"].backpack, party["Торин"].coins) == (("секира", "кожаная броня"), 5)
    party.refused("Боря: /loot орка")


def test_everything_is_put_away_but_what_is_there_already(party):
    party.play("Аня: /take факел x2\nАня: /set руки меч, факел\nАня: /put всё в рюкзак")
    assert (party["Торин"].hands, len(party["Торин"].backpack)) == ((), 4)


@pytest.mark.parametrize(
    ("line", "way_out"),
    [
        ("Мастер: /give Торину 2 опыта", "/xp"),
        ("Мастер: /give всем по 3 очка здоровья", "/hp"),
        ("Аня: /take 5 хп", "/hp"),
        ("Мастер: /give стражнику меч", "запись в бестиарии"),
        ("Мастер: /take меч у Торина", "/spend"),
        ("Мастер: /split 0", "/split 11"),
    ],
)
def test_what_is_no_thing_or_no_taker_is_refused_with_the_way_out(party, line, way_out):
    assert way_out in party.refused(line)


def test_a_creature_in_a_things_name_is_no_recipient(party):
    party.play("Мастер: /give клык волка\nМастер: [Мира]")
    assert party["Мира"].backpack == ("клык волка",)


def test_nothing_is_taken_from_somebody_who_is_not_there(party):
    assert "Мула" in party.refused("Аня: /take верёвку у Мула")
