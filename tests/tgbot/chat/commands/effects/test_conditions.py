"""Conditions in play. Торин has Strength +2 and Dexterity +1; both heroes are at 20 of 30."""

import pytest

from rules.model import limits
from tests.playing import DUEL

POISON = "Мастер: /effect Мира Яд (1 урон за раунд, 2 раунда)\n"
FIELD = "Мастер: /set Торин скорость 3\nМастер: /field Торин против Мира\n"
SWORD = "Мастер: /set Торин руки меч\n"


def skip_turns(chat, count):
    for _ in range(count):
        chat.play("Мастер: /next")


@pytest.mark.parametrize("battle", [DUEL, FIELD], ids=["skirmish", "battlefield"])
def test_two_rounds_tick_twice(party, battle):
    party.play(battle + POISON)
    skip_turns(party, 8)
    assert (party["Мира"].health, party["Мира"].conditions) == (18, ())


def test_undo_gives_back_a_tick_and_its_round(party):
    party.play(f"{DUEL}{POISON}Аня: /end")
    before = party["Мира"]
    party.play("Боря: /end")
    assert party["Мира"].conditions == ("Яд (1 урон за раунд, 1 раунд)",)
    party.play("Мастер: /undo")
    assert party["Мира"] == before


def test_a_turn_in_which_it_is_put_on_oneself_does_not_count(party):
    party.play(f"Аня: /take Настой (зелье, броня +1, 1 раунд) на пояс\n{DUEL}Аня: /drink настой")
    assert party["Торин"].conditions == ("Настой (броня +1, 1 раунд)",)
    party.play(":dice 6 1\nБоря: /end\nАня: /end")
    assert party["Торин"].conditions == ()


def test_a_namesake_is_replaced_and_others_add_up(party):
    for each in ("Кора (сила +1)", "Кора (сила +2)", "Хворь (сила -1)"):
        party.play(f"Мастер: /effect Торин {each}")
    answer = party.play(":dice 3 3\nАня: /check сила")
    assert all(part in answer for part in ("= 9", "Кора", "Хворь"))
    assert party["Торин"].strength == 2


def test_until_a_roll_waits_for_one_that_it_changes(party):
    party.play("Мастер: /effect Торин Удача (сила +3, до броска)\nАня: /check воля")
    assert "= 11" in party.play(":dice 3 3\nАня: /check сила")
    assert "= 8" in party.play(":dice 3 3\nАня: /check сила")


@pytest.mark.parametrize(("faces", "left"), [("4 4", 0), ("4 3", 1)])
def test_a_save_at_the_end_of_the_turn(party, faces, left):
    party.play(f"{DUEL}Мастер: /effect Торин страх на 9 раундов, до спасброска силы")
    party.play(f":dice {faces}\nАня: /end")
    assert len(party["Торин"].conditions) == left


@pytest.mark.parametrize(
    ("tags", "after_battle", "after_night"),
    [
        ("2 раунда", False, False),
        ("до конца боя", False, False),
        ("до ночи", True, False),
        ("2 ночи", True, True),
        ("стоек к огню", True, True),
    ],
)
def test_what_outlasts_a_battle_and_a_night(party, tags, after_battle, after_night):
    party.play(f"{DUEL}Мастер: /effect Мира Кора (броня +1, {tags})\nМастер: /stop")
    assert bool(party["Мира"].conditions) == after_battle
    party.play("Мастер: /rest")
    assert bool(party["Мира"].conditions) == after_night


def test_rounds_put_on_in_camp_wait_for_a_battle_or_end_at_night(party):
    party.play(f"{POISON}Мастер: /effect Торин яд\nМастер: /rest Торин")
    party.play(f"{DUEL}Аня: /end\nБоря: /end")
    assert (party["Торин"].conditions, party["Мира"].health) == ((), 19)


@pytest.mark.parametrize(
    ("tag", "health"),
    [("стоек к огню", 18), ("неуязвим к огню", 20), ("уязвим к огню", 10), ("стоек к яду", 15)],
)
def test_resistance(party, tag, health):
    party.play(f"Мастер: /effect Мира Чары ({tag})\nМастер: /effect Мира Вспышка (5 урона огнём)")
    assert party["Мира"].health == health


def test_an_antidote_cures_and_keeps_off(party):
    party.play(f"{POISON}Боря: /take противоядие\nБоря: /drink противоядие\n{POISON}")
    assert party["Мира"].conditions == ("противоядие (неуязвим к яду, до ночи)",)


@pytest.mark.parametrize(("place", "armor"), [("надето", 7), ("руки", 7), ("рюкзак", 6)])
def test_a_thing_counts_while_worn_or_held(party, place, armor):
    party.play(f"{SWORD}Мастер: /set Мира {place} Оберег (броня +1)\n{DUEL}")
    assert f"против брони {armor}" in party.play(":dice 4 4\nАня: /attack Миру")


def test_a_weapons_bonus_is_for_its_own_strikes(party):
    party.play(f"Мастер: /set Торин руки Жало (лёгкое, атака +2), нож\n{DUEL}")
    assert "= 8" in party.play(":dice 4 4\nАня: /attack Миру ножом")
    assert "= 10" in party.play("Мастер: /undo\n:dice 4 4\nАня: /attack Миру жалом")


def test_derived_field_numbers_follow_and_odds_use_them(party):
    party.play(f"{SWORD}{FIELD}")
    assert "47,5%" in party.play("Аня: /odds атака Мира")
    party.play("Мастер: /effect Мира Кора (броня +5)")
    assert "11,3%" in party.play("Аня: /odds атака Мира")


@pytest.mark.parametrize("battle", [DUEL, FIELD], ids=["skirmish", "battlefield"])
def test_a_battle_in_which_nobody_can_act_waits_for_the_gm(party, battle):
    party.play(f"{battle}Мастер: /effect все Камень (пропуск хода)")
    assert party.battle.stalled
    assert "Ход: Мира" in party.play("Мастер: /effect Мира снять камень")


def test_definitions_in_a_ring_land_once_each(party):
    party.play("Мастер: /define Жар (сила -1, озноб)\nМастер: /define Озноб (воля -1, жар)")
    party.play("Мастер: /effect Мира жар")
    assert party["Мира"].conditions == ("Жар (сила -1)", "Озноб (воля -1)")


def test_what_looks_like_a_rule_is_named_and_description_is_not(party):
    assert "⚠️" in party.play("Мастер: /effect Мира Кора (броня +много)")
    assert "⚠️" not in party.play("Мастер: /effect Мира Кора (броня +1, пахнет смолой)")


@pytest.mark.parametrize(
    ("typed", "borne"),
    [
        ("Мира отравлена", "Яд (1 урон ядом за раунд, 3 раунда)"),
        ("яд на Миру", "Яд (1 урон ядом за раунд, 3 раунда)"),
        ("Мире яд на 5 раундов", "Яд (1 урон ядом за раунд, на 5 раундов)"),
        ("Мира Кора +2 к броне на 2 раунда", "Кора (+2 к броне, на 2 раунда)"),
        ("Мира Кора (броня +1 и сила +1, два раунда)", "Кора (броня +1, сила +1, два раунда)"),
        ("Мира яд навсегда", "Яд (1 урон ядом за раунд)"),
        ("Мира Регенерация (лечит 1 за раунд)", "Регенерация (лечит 1 за раунд)"),
    ],
)
def test_as_people_say_it(party, typed, borne):
    party.play(f"Мастер: /effect {typed}")
    assert (party["Торин"].conditions, party["Мира"].conditions) == ((), (borne,))


def test_by_taps_alone(party):
    party.play("Мастер: /effect Мира\nМастер: [Наложить]\nМастер: [Горение]")
    assert party["Мира"].conditions[0].startswith("Горение")
    party.play("Мастер: /effect Мира\nМастер: [Горение]")
    assert party["Мира"].conditions == ()


@pytest.mark.parametrize(
    "line",
    [
        "Аня: /effect Мира яд",
        "Боря: /effect Мира снять яд",
        "Мастер: /effect Мира снять горение",
        "Мастер: /effect Мира Яд (1 урон за раунд",
        f"Мастер: /effect Мира Кора ({'броня +1, ' * (limits.TAGS + 1)})",
    ],
)
def test_refused(party, line):
    party.play(POISON)
    party.refused(line)


def test_the_limit_on_conditions(party):
    for letter in "бвгджзклмнпр":
        party.play(f"Мастер: /effect Мира Знак-{letter} (стоек к огню)")
    assert len(party["Мира"].conditions) == limits.CONDITIONS
    assert str(limits.CONDITIONS) in party.refused("Мастер: /effect Мира яд")


@pytest.mark.parametrize(
    ("said", "health"), [("огнём", 17), ("урона огнём", 17), ("от огня", 17), ("бежит от огня", 14)]
)
def test_damage_by_hand_is_resisted(party, said, health):
    party.play(f"Мастер: /effect Мира Плащ (сопротивление огню)\nМастер: /hp Мира -6 {said}")
    assert party["Мира"].health == health


def test_regeneration_repeats_for_a_number_in_words(party):
    party.play(f"{DUEL}Мастер: /effect Мира Сок (регенерация 2, три раунда)")
    skip_turns(party, 10)
    assert party["Мира"].health == 26


def test_a_creature_of_the_bestiary_is_shown_the_way(party):
    assert "/npc Тролль" in party.refused("Мастер: /effect тролль Шкура (стоек к огню)")


def test_hidden_numbers_do_not_hint_at_a_heros_secret(party):
    party.play("Мастер: /settings скрывать да")
    party.play("Мастер (лично): /effect Торин Порча (сила -1, тайно)")
    assert "личку" not in party.play("Мастер: /effect Торин") + party.play("Мастер: /me Торин")


def test_two_known_names_are_two_and_a_known_one_in_a_phrase_is_pointed_out(party):
    party.play("Мастер: /effect Мира страх и яд\nМастер: /effect Мира кровотечение 2")
    assert len(party["Мира"].conditions) == 4
    assert "⚠️" in party.play("Мастер: /effect Торин яд если провалит")


def test_a_scheduled_night_tells_the_healing_before_the_tick(party):
    answer = party.play("Мастер: /effect Мира Хворь (2 урона за ночь)\n:wait 24h")
    assert "Мира +1 (21/30)" in answer
    assert "здоровье 19/30" in answer


def test_a_name_that_begins_like_everybody_lands_on_the_one_named(party):
    party.play("Мастер: /effect Мира Всем должен")
    assert (party["Мира"].conditions, party["Торин"].conditions) == (("Всем должен",), ())
