"""Story and several commands in one message."""

import pytest

from tests.playing import DUEL
from tgbot.store import outbox

STORY = "Свод трещит, и всем, кроме Миры, достаётся 1д6 с преимуществом. " * 55


def post(chat, who, text, **more):
    assert not chat.terminal.dispatcher.handle(chat.incoming(who, text, **more)).fault
    return [message.text for message in outbox.drain(chat.door.db)]


def test_commands_among_story_get_one_short_answer_and_one_undo(party):
    (answer,) = post(party, "Мастер", f"{STORY}\n/hp Торин -2\n  /hp Мира -3\nПыль оседает.")
    assert (party["Торин"].health, party["Мира"].health, len(answer) < 100) == (18, 17, True)
    party.play("Мастер: /undo")
    assert (party["Торин"].health, party["Мира"].health) == (20, 20)


@pytest.mark.parametrize(
    "line", ["/check сила «{}»", '/r 2д6 "{}"', "/hp -1 «{}", "/take мел «{}»"]
)
def test_long_story_in_quotes_is_no_keyword_and_is_not_repeated(party, line):
    (answer,) = post(party, "Аня", line.format(STORY))
    assert len(answer) < 300
    assert not any(sign in answer for sign in ("⚠️", "✗", "Пример"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("/hp Торин -1\n/hp Никодим -1", "«/hp Никодим -1»"),
        ("/hp Торин -1\n/conis Торин +1", "/coins"),
        ("/hp Торин -1\n/undo", "отдельным сообщением"),
        ("/hp Торин -1\n" * 11, "не больше 10"),
    ],
)
def test_all_or_none(party, text, cause):
    (answer,) = post(party, "Мастер", text)
    assert cause in answer
    assert party["Торин"].health == 20


def test_an_answered_question_runs_the_whole_post(party):
    post(party, "Мастер", "/hp Торин -1\n/coins +5\n/set Мира заметки раз\nдва")
    party.play("Мастер: [Мира]")
    assert (party["Торин"].health, party["Мира"].coins, party["Мира"].notes) == (19, 5, "раз\nдва")


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("/set рюкзак мел\nверёвка\nфакел x2", "backpack", ("мел", "верёвка", "факел", "факел")),
        ("/set рюкзак мел\nОн завязывает мешок", "backpack", ("мел",)),
        ("/set заметки\nДолжен Мире.\n\n/п.с. верну", "notes", "Должен Мире.\n\n/п.с. верну"),
        ("/take\nмел\nлом\n\nфакел", "backpack", ("мел", "лом")),
        ("/take мел\nПыль оседает.", "backpack", ("мел",)),
        ("/hp\n-2", "health", 18),
    ],
)
def test_what_runs_on_over_lines(party, text, field, value):
    post(party, "Аня", text)
    assert getattr(party["Торин"], field) == value


def test_a_name_on_the_next_line_is_not_story(party):
    post(party, "Мастер", "/xp 1\nМире")
    assert (party["Торин"].xp, party["Мира"].xp) == (0, 1)


def test_a_refused_post_is_no_free_reroll(party):
    party.play("Аня: /take мел\nМастер: /hp Мира 3\n" + DUEL + ":dice 1 1 6 6")
    post(party, "Аня", "/attack Миру\n/loot Миру")
    assert "[1, 1]" in party.play("Аня: /attack Миру")


@pytest.mark.parametrize(
    ("text", "more", "answered"),
    [
        ("/weather", {}, False),
        ("/weather", {"names_bot": True}, True),
        ("/weather", {"private": True}, True),
        ("/погода", {}, True),
        ("/вздыхает/", {}, False),
        ("и/или\nон сказал /hp -2", {}, False),
    ],
)
def test_an_unknown_command_is_answered_only_if_it_must_be_ours(party, text, more, answered):
    assert bool(post(party, "Аня", text, **more)) == answered
