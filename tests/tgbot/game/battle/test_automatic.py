"""NPCs that move by themselves, heroes on autopilot, and deadlines."""

import random

import pytest

from tests.playing import DUEL, PARTY, Chat
from tgbot.campaign.calendar import UNATTENDED_ROUNDS

SYSTEMS = pytest.mark.parametrize("start", ["battle", "field"])
DUMMY = "Мастер: /npc Пень здоровье 900 скорость 3 атака -20 меткость -5\n"
HIT = ":dice 5 4 6 1\n"  # 2 damage with bare hands, then the first side's initiative
DEADLINE = "Мастер: /settings срок 3\n"


@SYSTEMS
def test_npcs_move_as_soon_as_their_turn_comes(party, start):
    party.play("Мастер: /settings авто да\nМастер: /npc Пень здоровье 900 скорость 3")
    answer = party.play(f":dice 6 1\nМастер: /{start} Пень против партии")
    assert "Пень →" in answer
    assert "Ход: Торин" in answer


def test_turning_it_on_plays_the_turn_that_waits(party):
    party.play(":dice 6 1\nМастер: /battle гоблин")
    assert "Гоблин →" in party.play("Мастер: /settings авто да")


def test_npcs_who_failed_morale_wait_for_the_gm_past_any_deadline(party):
    party.play(DEADLINE + ":dice 1 6\nМастер: /battle 2 гоблина\nМастер: /settings авто да")
    answer = party.play(":dice 1 1\nМастер: /morale\nМастер: /next")
    assert "НПС бегут" in answer
    assert "Срок" not in answer
    rolled = party.dice.rolled
    party.play(":wait 4h")
    assert party.dice.rolled == rolled
    assert party.door.due() == []


def test_an_absent_player_is_played_until_they_are_back(party):
    party.play("Боря: /away\n" + DUEL)
    assert "Мира на автопилоте" in party.play(HIT + "Аня: /end")
    assert party["Торин"].health == 18
    assert "Ход: Мира" in party.play("Боря: /away нет\nАня: /end")


@pytest.mark.parametrize(("health", "shield"), [(20, ("щит",)), (1, ())])
def test_the_autopilot_gives_up_a_shield_only_to_live(party, health, shield):
    party.play(f"Мастер: /set Мира руки щит\nМастер: /hp Мира = {health}\nМастер: /auto Мира")
    party.play(DUEL + ":dice 6 5 1 1 6 1\nАня: /attack Миру")
    assert (party["Мира"].hands, party["Мира"].alive) == (shield, True)
    assert not party.battle.question


@pytest.mark.parametrize("term", ["до завтра", "2 дня", "на неделю"])
def test_an_absence_has_no_term(party, term):
    assert "без срока" in party.play(f"Аня: /away {term}")
    assert party.record.away == ()


def test_only_the_gm_puts_another_hero_on_autopilot(party):
    assert "не ваш персонаж" in party.refused("Аня: /away Мира")
    assert "только мастер" in party.refused("Аня: /auto Мира")
    party.play("Мастер: /auto всем\nМастер: /auto Торин нет")
    assert party.record.away == (party["Мира"].id,)


@SYSTEMS
def test_it_stops_when_nobody_is_there_and_goes_on_when_asked(party, start):
    party.play(f"{DUMMY}Мастер: /settings авто да\nМастер: /auto всем")
    answer = party.play(f"Мастер: /{start} Пень")
    assert "Уже 3 раунда без людей" in answer
    assert party.battle.round == 2 + UNATTENDED_ROUNDS
    party.edit_in_sheet("Мира", coins=5)
    party.play("Аня: /r д6\n:wait 48h")
    assert party.battle.round == 2 + UNATTENDED_ROUNDS
    party.play("Мастер: /auto")
    assert party.battle.round == 3 + 2 * UNATTENDED_ROUNDS


def test_a_long_run_is_folded_but_for_its_end(party):
    party.play(f"{DUMMY}Мастер: /settings авто да\nМастер: /auto всем")
    lines = party.play("Мастер: /field Пень").splitlines()
    folded = [line for line in lines if line.startswith("│")]
    assert len(folded) > 20
    assert not any("без людей" in line for line in folded)


def test_undo_takes_back_the_automatic_moves_and_then_the_command(party):
    party.play("Боря: /away\n" + DUEL)
    before = party.record.game
    party.play(HIT + "Аня: /end")
    assert "автоматические ходы" in party.play("Мастер: /undo")
    party.play("Мастер: /coins Торин +1\nМастер: /undo")
    assert (party["Торин"].health, party.battle.round) == (20, 1)
    party.play("Мастер: /undo")
    assert party.record.game == before


def test_a_death_in_the_sheet_sets_the_next_side_going(party):
    party.play("Мастер: /settings авто да\n:dice 1 6\nМастер: /battle гоблин\nБоря: /end")
    assert "Гоблин → Мира" in party.edit_in_sheet("Торин", health=0)


class TestDeadline:
    def test_it_plays_the_turn_once(self, party):
        assert "Срок: 11.01 в 15:00" in party.play(DEADLINE + DUEL)
        assert party.play(":dice 5 4\n:wait 179m") == ""
        assert "Срок вышел, хожу сам: Торин" in party.play(":wait 1m")
        assert party.play(":wait 179m") == ""
        assert (party["Торин"].health, party["Мира"].health) == (20, 18)

    def test_it_plays_all_of_a_turn_on_the_field(self, party):
        party.play(DEADLINE + ":dice 20 1\nМастер: /field Торин против Мира")
        assert "Ход: Мира (Боря), 2 действия" in party.play(":wait 3h")

    def test_a_move_by_one_of_a_side_does_not_put_it_off(self, party):
        party.play(DEADLINE + ":dice 1 6\nМастер: /battle орк\n:wait 2h\nАня: /end")
        assert "хожу сам: Мира." in party.play(":wait 1h")

    def test_after_long_downtime_only_one_turn_is_played(self, tmp_path):
        chat = Chat(tmp_path / "db")
        chat.play(PARTY + "Мастер: /settings отдых нет\n" + DEADLINE + DUEL)
        chat.door.db.close()
        for expected in (1, 0):
            chat = Chat(tmp_path / "db", now="2027-02-11T12:00+03:00")
            assert chat.play(":wait 1m").count("Срок вышел") == expected
            chat.door.db.close()

    def test_a_pause_stops_it_and_it_then_begins_anew(self, party):
        party.play(DEADLINE + DUEL + ":wait 2h\nМастер: /settings пауза да")
        assert party.play(":wait 100h") == ""
        assert party.play("Мастер: /settings пауза нет\n:wait 2h") == ""
        assert "Срок вышел" in party.play(":wait 1h")

    def test_a_shield_question_has_its_own_and_the_overdue_turn_goes_on_after_it(self, party):
        party.play(f"Мастер: /set Торин руки щит\n{DEADLINE}")
        party.play(":dice 6 1\nМастер: /battle 2 гоблина против Торина")
        assert "Принять удар" in party.play(":dice 6 5\n:wait 3h")
        assert "Гоблин 2 → Торин" in party.play(":dice 1 1 1 6\nАня: /shield нет")
        assert not party.record.overdue

    def test_it_answers_a_shield_question(self, party):
        party.play(f"Мастер: /set Мира руки щит\n{DEADLINE}{DUEL}:dice 6 5\nАня: /attack Миру")
        assert "Ход: Мира" in party.play(":wait 3h")
        assert (party["Мира"].health, party["Мира"].hands) == (17, ("щит",))

    def test_undo_gives_the_turn_and_its_whole_time_back(self, party):
        party.play(DEADLINE + DUEL + ":dice 5 4\n:wait 3h\nМастер: /undo")
        assert party.play(":wait 2h") == ""
        assert party["Мира"].health == 20

    def test_deadlines_end_when_nobody_is_there(self, party):
        party.play(f"{DUMMY}{DEADLINE}Мастер: /settings отдых нет\nМастер: /battle Пень")
        answers = [party.play(":wait 3h") for _ in range(12)]
        assert ["без людей" in answer for answer in answers if answer] == [False] * 7 + [True]


def test_nights_can_be_left_to_the_story(party):
    assert "/rest" in party.play("Мастер: /settings отдых нет")
    party.play(":wait 72h\nМастер: /rest")
    assert party["Торин"].health == 21
    party.play("Мастер: /settings отдых 13:00\n:wait 2h")
    assert party["Торин"].health == 22


@pytest.mark.parametrize("seed", range(8))
def test_any_mix_of_orders_absence_and_waiting_can_be_undone_whole(seed):
    chance, chat = random.Random(seed), Chat(seed=seed)
    chat.play(PARTY + "Аня: /kit воин\nБоря: /kit лучник\nМастер: /settings отдых нет\n" + DEADLINE)
    before = chat.record
    lines = [
        *(f"{who}: /{line}" for who in ("Аня", "Боря", "Боря (лично)") for line in (
            "order атака орка", "order атака волка дважды", "order шаг назад", "order оборона",
            "order отмена", "away", "away нет", "end", "attack орка", "shield да",
        )),
        *("Мастер: /settings авто да", "Мастер: /settings авто нет", "Мастер: /auto"),
        *("Мастер: /morale", "Мастер: /next", "Мастер (лично): /undo", ":wait 3h", ":wait 2h"),
    ]  # fmt: skip
    chat.play(f"Мастер: /{('battle', 'field')[seed % 2]} орк, волк, культист")
    for _ in range(60):
        if chat.battle:
            chat.play(chance.choice(lines))
    kept = ("settings", "orders", "away", "overdue")
    while chat.battle or chat.record.game.characters != before.game.characters:
        assert "Отменено" in chat.play("Мастер (лично): /undo")
    assert [getattr(chat.record, name) for name in kept] == [getattr(before, n) for n in kept]


AMBUSH = "Мастер: /settings авто да\n" + DEADLINE + "Мастер: /battle 2 волка, засада\n"


@pytest.mark.parametrize("word", ["Мастер: /auto", ":dice 1 1\nМастер: /alert"])
def test_an_ambush_by_npcs_waits_for_the_gm(party, word):
    answer = party.play(AMBUSH) + party.play(":wait 4h")
    assert "Засада ждёт мастера" in answer
    assert "против брони" not in answer
    assert "против брони" in party.play(word)


@pytest.mark.parametrize("order", [1, -1])
def test_a_hero_on_autopilot_makes_an_owed_roll_at_once(party, order):
    lines = ["Боря: /away", "Мастер: /trap все ловкость 1д6"][::order]
    party.play("\n".join([":dice 1 1 3", *lines]))
    assert (party["Мира"].health, party["Мира"].owed) == (17, ())
    assert party["Торин"].owed


def test_each_owed_roll_has_its_own_deadline(party):
    party.play(DEADLINE + "Мастер: /trap Мира ловкость 1д6\n:wait 2h\nМастер: /trap Торин сила 1д6")
    assert "бросаю сам: Мира." in party.play(":dice 1 1 3\n:wait 2h")
    assert (party["Мира"].health, bool(party["Торин"].owed)) == (17, True)
    assert "бросаю сам: Торин." in party.play(":wait 2h")
    assert not party.record.calendar.owed_since


def test_a_trap_that_kills_an_absent_fighter_ends_the_battle(party):
    party.play(DUEL + "Боря: /away\n:dice 1 1\nМастер: /trap Мира ловкость Яма (99 урона)")
    assert not party.record.game.battle


@SYSTEMS
def test_a_very_long_run_is_summed_up(party, start):
    party.play("Мастер: /npc Пень здоровье 900 атака 2\nМастер: /npc Куст здоровье 900")
    party.play("Мастер: /settings авто да")
    answer = party.play(f"Мастер: /{start} 9 Пень против 9 Куст")
    summary, last = answer.split("Последние действия")
    assert "коротко" in summary
    assert len(answer) < 4096
    assert party["Куст 1"].health < 900
    assert 1 <= last.count("⚔️") - last.count("[⚔️") <= 4
