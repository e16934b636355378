"""An order runs once, when its owner's turn comes, and never does anything else."""

import pytest

from tests.playing import DUEL

FIELD = ":dice 20 1\nМастер: /field Торин против Мира\n"
TWO_FOES = "Мастер: /npc Пень здоровье 1\n:dice 6 1\nМастер: /battle 2 пня\n"
HIT = ":dice 5 4 6 1\n"  # 2 damage with bare hands, then the first side's initiative


def test_it_waits_for_the_turn_and_runs_once(party):
    assert "атака → Торин" in party.play(DUEL + "Боря: /order атака Торина")
    assert party["Торин"].health == 20
    assert "Мира действует по приказу" in party.play(HIT + "Аня: /end")
    assert party["Торин"].health == 18
    assert "Ход: Мира" in party.play("Аня: /end")
    assert party["Торин"].health == 18


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("/attack Торина", "атака → Торин."),
        ("удар", "атака → Торин."),
        ("АТАКА торина с преимуществом", "атака с преимуществом → Торин."),
        ("атака Торина кулаком, затем назад", "(кулаком) → Торин, затем отойти."),
        ("шаг вперёд 3; атака Торина", "подойти на 3 м; атака → Торин."),
        ("выпить зелье", "выпить «зелье лечения»."),
        ("достать мел", "достать «мел»."),
        ("приём искра в Торина", "«Искра» → Торин."),
        ("бежать", "бежать."),
        ("бью Торина", "атака → Торин."),
        ("Искра в Торина", "«Искра» → Торин."),
        ("жду", "конец хода."),
        ("конец", "конец хода."),
    ],
)
def test_it_is_read_as_its_own_command_would_be(party, typed, understood):
    party.play("""
        Мастер: /set Мира пояс зелье лечения
        Мастер: /set Мира рюкзак мел
        Мастер: /set Мира слоты заклинаний 1
        Мастер: /set Мира заклинания Искра (1д3, дальний)
    """)
    assert understood in party.play(f"{DUEL}Боря: /order {typed}")
    assert "действует по приказу" in party.play("Аня: /end")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("спеть песню", "Приказать можно"),
        ("атака Торина дважды", "за один ход не успеть"),
        ("оборона", "поле"),
        ("атака дракона", "дракона"),
        ("атака Торина в голову", "в голову"),
        ("атака Торина за Торина", "не ваш персонаж"),
    ],
)
def test_what_can_never_run_is_refused(party, typed, cause):
    party.play(DUEL)
    assert cause in party.refused(f"Боря: /order {typed}")
    assert not party.record.orders


def test_a_flight_that_the_gm_orders_waits_for_its_turn(party):
    party.play(DUEL + "Мастер: /order бежать за Миру")
    assert party.battle
    assert "Бой окончен" in party.play("Аня: /end")


def test_there_are_no_orders_outside_a_battle_or_after_it(party):
    assert party.refused("Боря: /order атака Торина")
    party.play(DUEL + "Боря: /order атака Торина\nМастер: /stop")
    assert not party.record.orders


def test_with_its_target_dead_it_strikes_nobody_else(party):
    party.play(TWO_FOES + "Боря: /order атака пня 2\nМастер: /hp пень 2 = 0")
    rolled = party.dice.rolled
    answer = party.play("Мастер: /next")
    assert "Мира (Боря): приказ не выполнен, ничего не потрачено" in answer
    assert "Ход: Торин (Аня), Мира (Боря)" in answer
    assert (party.dice.rolled, party["Пень 1"].health, party.record.orders) == (rolled, 1, ())


def test_a_move_is_not_made_for_a_blow_that_cannot_follow(party):
    party.play(":dice 6 1\nМастер: /battle Торин против Мира, дистанция 40")
    assert "⚠️ Сейчас так не вышло бы" in party.play("Боря: /order шаг вперёд; атака Торина")
    assert "ничего не потрачено" in party.play("Аня: /end")
    assert party.battle.find(party["Мира"].id).place == 40


def test_a_thing_that_is_gone_is_not_replaced(party):
    party.play("Мастер: /set Мира руки меч\nМастер: /set Мира пояс кинжал\n" + DUEL)
    party.play("Боря: /order атака Торина кинжалом\nМастер: /set Мира пояс мел")
    assert "приказ не выполнен" in party.play("Аня: /end")


def test_on_the_field_it_holds_a_turns_actions(party):
    assert "В запасе ещё 1 действие" in party.play(FIELD + "Боря: /order оборона")
    party.play("Боря: /order ещё атака Торина")
    answer = party.play(":dice 19 1\nАня: /end")
    assert (party["Торин"].health, "Ход: Торин" in answer) == (19, True)


def test_actions_that_it_leaves_stay_its_owners(party):
    party.play(FIELD + "Боря: /order атака Торина")
    assert "Ход: Мира (Боря), 1 действие" in party.play("Аня: /end")


def test_a_second_blow_at_the_fallen_is_not_struck(party):
    party.play("Мастер: /npc Пень здоровье 1 скорость 1\nМастер: /set Мира скорость 3")
    party.play("Мастер: /field партия против 2 пней\nАня: /order атака пня 1 два раза")
    assert "выполнен не до конца" in party.play(":dice 19 1\nБоря: /end")
    assert (party["Пень 1"].health, party["Пень 2"].health) == (0, 1)


def test_it_can_be_tapped_and_only_by_its_owner(party):
    party.play(TWO_FOES + "Боря: [Приказ]\nМастер: /hp Торин -1")
    assert "не ваш персонаж" in party.play("Аня: [⚔️ Пень 1]")
    assert "атака → Пень 2" in party.play("Боря: [⚔️ Пень 2]")
    assert "приказ отменён" in party.play("Боря: [Отменить приказ]")


def test_a_question_about_its_target_is_answered_by_a_tap(party):
    assert "выберите цель" in party.play(TWO_FOES + "Боря: /order атака")
    assert "атака → Пень 2" in party.play("Боря: [Пень 2]")


def test_given_in_ones_own_turn_it_runs_at_once(party):
    party.play(DUEL + ":dice 5 4\nАня: /order атака Миры")
    assert (party["Мира"].health, party.record.orders) == (18, ())


def test_a_new_order_replaces_the_old_and_a_cancelled_one_is_gone(party):
    party.play(DUEL + "Боря: /order бежать\nБоря: /order конец")
    assert [type(deed).__name__ for deed in party.record.orders[0].deeds] == ["EndTurn"]
    party.play("Боря: /order отмена")
    assert "Ход: Мира" in party.play("Аня: /end")


def test_undo_gives_it_back_and_a_move_by_hand_then_ends_it(party):
    party.play(DUEL + "Боря: /order атака Торина\n" + HIT + "Аня: /end")
    assert "Играть дальше" in party.play("Мастер: /undo")
    assert (party["Торин"].health, len(party.record.orders)) == (20, 1)
    party.play("Боря: /move вперёд")
    assert (party["Торин"].health, party.record.orders) == (20, ())
