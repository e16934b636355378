"""Phrases without a slash: what runs, what is offered, and what is left alone."""

import pytest

from tests.playing import DUEL
from tests.tgbot.chat.speech.labelled import verdict
from tgbot.chat.speech.intents import INTENTS
from tgbot.chat.speech.lexicon import lexicon
from tgbot.chat.speech.slots import SLOTS

STORY = "Торин с рёвом опрокидывает лавку и рубит Миру"
ARMED = "Мастер: /set Торин руки меч\n"


def test_every_pattern_is_made_of_known_parts():
    known = lexicon()
    assert {pattern.intent for pattern in known.patterns} == INTENTS.keys()
    used = {name for each in known.patterns for part in each.parts for name in part.names}
    assert used - SLOTS.keys() == known.lists
    assert not known.lists & SLOTS.keys()


@pytest.mark.parametrize(
    ("who", "situation", "text", "means", "expected"),
    [
        ("Аня", "duel", "атакую", "/attack Орк", "ran"),
        (
            "Аня",
            "skirmish",
            "бью орка кинжалом и отхожу",
            "/attack орка кинжалом, затем назад",
            "ran",
        ),
        ("Аня", "skirmish", "подбегаю к орку и рублю его", "/attack Орк", "offered"),
        ("Аня", "skirmish", "пытаюсь ударить орка", "/attack Орк", "offered"),
        ("Аня", "peace", "беру ключ и топор", "/take ключ, топор", "ran"),
        ("Аня", "peace", "даю Мире 5 монет", "/give 5 монет Мире", "ran"),
        ("Аня", "peace", "вижу ключ и подбираю", "/take ключ", "offered"),
        ("Аня", "shield", "да", "/shield да", "ran"),
        ("Аня", "shield", "щит не ломаю", "/shield нет", "offered"),
        ("Боря", "field", "целюсь и стреляю в орка", "/aim Орк", "ran"),
        ("Боря", "field", "в 6", "/move 6", "offered"),
        ("Мастер", "peace", "всем кроме Миры 1 опыт", "/xp 1 Торин", "ran"),
        ("Мастер", "peace", "Стрела свистит, Мира теряет 1д3 хп", "/hp Мира -1д3", "offered"),
        ("Мастер", "skirmish", "орк наносит Торину 2 урона", "/hp Торин -2", "offered"),
        ("Мастер", "duel", "Торин бьёт орка", "/attack орка за Торина", "offered"),
        ("Мастер", "peace", "у Миры 2 опыта", None, "silence"),
        ("Аня", "shield", "да ладно", None, "silence"),
        ("Аня", "duel", "бью орка?", None, "silence"),
        ("Аня", "duel", "«бью орка»", None, "silence"),
        ("Аня", "duel", "> бью орка", None, "silence"),
        ("Аня", "duel", "орк бьёт Торина", None, "silence"),
        ("Аня", "duel", "хочу ударить орка", None, "silence"),
    ],
)
def test_a_reply(who, situation, text, means, expected):
    line = {"who": who, "situation": situation, "text": text, "means": means, "addressed": True}
    assert verdict(line) == expected


def test_a_phrase_is_journalled_and_undone(party):
    party.play(ARMED + DUEL + ":dice 5 4\nАня (в ответ): бью Миру")
    assert party["Мира"].health == 17
    assert "бью Миру" in party.play("Мастер: /log")
    party.play("Мастер: /undo")
    assert party["Мира"].health == 20


def test_a_phrase_has_the_rights_of_its_command(party):
    assert party.refused("Аня (в ответ): всем по 3 опыта") == party.refused("Аня: /xp 3")
    assert party.refused("Аня (в ответ): Мира теряет 2 хп") == party.refused("Аня: /hp Мира -2")


def test_a_phrase_is_asked_back_as_its_command_is(party):
    party.play(":dice 1 6\nМастер: /battle 2 гоблина")
    assert party.refused("Аня (в ответ): бью гоблина") == party.refused("Аня: /attack гоблина")
    assert "Торин → Гоблин 2" in party.play("Аня (в ответ): бью гоблина\nАня: [Гоблин 2]")


def test_a_shot_never_swings_a_sword(party):
    party.play(ARMED + DUEL)
    assert "стрелять не из чего" in party.refused("Аня (в ответ): стреляю в Миру")


def test_an_offer_is_for_its_author_and_only_once(party):
    party.play(ARMED + DUEL)
    assert "[⚔️ Атака → Мира]" in party.refused(f"Аня (в ответ): {STORY}")
    assert "всплывает" in party.refused("Мастер: [Атака → Мира]")
    party.play(":dice 5 4\nАня: [Атака → Мира]")
    assert party["Мира"].health == 17
    assert "всплывает" in party.refused("Аня: [Атака → Мира]")


def test_talk_gets_one_offer_a_turn_and_only_from_who_is_awaited(party):
    party.play(ARMED + DUEL)
    assert party.play("Боря: бью Торина") == ""
    assert "Атака → Мира" in party.refused("Аня: бью Миру")
    assert party.afresh().play(f"Аня: {STORY}") == ""
    party.play("Аня: /end\n:dice 6 1\nБоря: /end")
    assert "Атака → Мира" in party.refused(f"Аня: {STORY}")


def test_the_gm_turns_unasked_offers_and_lessons_off(party):
    assert "💬" not in party.play("Мастер: /settings подсказки нет\n" + DUEL)
    assert party.play(f"Аня: {STORY}") == ""
    assert "Атака → Мира" in party.play(f"Аня (в ответ): {STORY}")


def test_a_move_out_of_turn_is_offered_as_an_order(party):
    party.play(DUEL)
    assert "[📌 Приказ: атака → Торин]" in party.refused("Боря (в ответ): бью Торина")
    assert not party.record.orders
    party.play("Боря: [Приказ: атака]")
    assert "действует по приказу" in party.play("Аня: /end")


def test_the_lesson_stops_by_itself_or_once_it_is_learnt(party):
    taught = ["💬" in party.play(DUEL), "💬" in party.play("Аня: /end")]
    for _ in range(2):
        taught.append("💬" in party.play(":dice 6 1\nБоря (в ответ): пас"))
        taught.append("💬" in party.play("Аня: /end"))
    assert taught == [True, True, True, False, False, False]


def test_what_is_not_understood_gets_a_hint_only_in_private(party):
    assert party.play("Аня (в ответ): ахаха, повезло") == ""
    assert "Не понял" in party.play("Аня (лично): ахаха, повезло")


@pytest.mark.parametrize("text", ["ахаха", "бью баклуши", "Мира бьёт Торина", "а" * 4096, "?!"])
@pytest.mark.parametrize("reply", [False, True])
def test_talk_is_no_concern_and_costs_no_write(party, text, reply):
    party.play(DUEL)
    writes = party.door.db.execute("SELECT total_changes()").fetchone()
    assert not party.terminal.dispatcher.addressed(
        party.incoming("Аня", text, replies_to_bot=reply)
    )
    assert party.door.db.execute("SELECT total_changes()").fetchone() == writes


def test_secretly_is_obeyed_or_refused(party):
    party.play("Аня: /take факел")
    for line in ("тайно бросаю на силу", "крадусь мимо, тайно бросаю на силу\nАня: [тайно]"):
        group, gm = party.play(f":dice 4 4\nАня (в ответ): {line}").split("(лично мастеру)")[::-1]
        assert ("= 10" in group) != ("= 10" in gm)
    for line in ("тайно даю Мире факел", "подмигиваю и тайком даю Мире факел"):
        answer = party.refused(f"Аня (лично): {line}")
        assert "[" not in answer


def test_an_offer_names_no_secret(party):
    party.play("Мастер (лично): /define Перстень (броня +2, цена 9)\nАня: /coins +20")
    assert party.play("Аня (в ответ): подумав, покупаю перстень") == ""
    assert party.play("Мастер (в ответ): кланяюсь и вручаю Мире перстень") == ""
    assert "перстень → Мира" in party.play("Мастер (лично): кланяюсь и вручаю Мире перстень")


def test_a_reply_to_a_whisper_is_whispered_back(party):
    party.play("Аня: /take факел\nМастер (лично): /whisper Торин сундук дышит")
    answer = party.refused("Аня (лично, в ответ): выбрасываю факел")
    assert "Аня шепчет:\n│ выбрасываю факел" in answer
    assert "│ видел" in party.play("Мастер (лично, в ответ): видел").partition("(лично: Аня)")[2]


def test_rolls_inside_a_post(party):
    answer = party.play(":dice 4 5 3\nАня: Лезу [[2д6+1]] в [[Подвал]], `[[д8]]` и падаю [[д4]].")
    assert [line.rpartition("= ")[2] for line in answer.splitlines() if "= " in line] == ["10", "3"]
    assert party.play("Аня: иду в [[Подвал 2]]") == ""
    assert "лично мастеру" in party.play("Аня: слушаю, тайно [[2д6]]")


def test_a_roll_inside_a_post_is_made_once_beside_a_question(party):
    party.play(":dice 1 6\nМастер: /battle 2 гоблина")
    party.terminal.dispatcher.handle(party.incoming("Аня", "/attack гоблина\nи ору [[д100]]"))
    party.terminal.feed("")
    assert party.play("Аня: [Гоблин 2]").count("д100") == 1
