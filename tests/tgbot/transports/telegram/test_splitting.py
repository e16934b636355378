import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tgbot.messages.envelopes import Document, Key, Outgoing, Person
from tgbot.transports.deferred import Rendered
from tgbot.transports.telegram.arrivals import HIDDEN_ADMIN
from tgbot.transports.telegram.splitting import join, pieces, split

KEYS = ((Key(label="Дальше", data="1"),),)


def message(text, **more):
    return Outgoing(chat_id=-1, text=text, **more)


def linked(text, *people):
    """Each mention as (user, the text before it, its own text), counted as Telegram counts."""
    (piece,) = pieces(message(text, mentions=people), Rendered(text))
    units = text.encode("utf-16-le")
    spans = [(e.user.id, e.offset * 2, (e.offset + e.length) * 2) for e in piece.entities]
    return [(u, units[:a].decode("utf-16-le"), units[a:b].decode("utf-16-le")) for u, a, b in spans]


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.lists(st.tuples(st.sampled_from(["я", "🎲", " ", "\n", "ход "]), st.integers(1, 3000))))
def test_splitting_loses_nothing_but_gaps(runs):
    text = "".join(run * count for run, count in runs)
    parts = split(text)
    assert all(part.strip() and len(part) <= 4096 for part in parts)
    assert "".join("".join(parts).split()) == "".join(text.split())


def test_lines_stay_whole_and_buttons_go_last():
    lines = [f"строка номер {n}" for n in range(500)]
    text = "\n".join(lines)
    found = pieces(message(text, keyboard=KEYS), Rendered(text))
    assert [line for piece in found for line in piece.content.text.split("\n")] == lines
    assert [bool(piece.markup) for piece in found] == [False, False, True]


@pytest.mark.parametrize(("length", "texts"), [(1024, [1024]), (1025, [0, 1025])])
def test_a_text_too_long_for_a_caption_follows_its_picture(length, texts):
    found = pieces(message("", keyboard=KEYS), Rendered("я" * length, photo=b"png"))
    assert [len(piece.content.text) for piece in found] == texts
    assert found[0].content.photo
    assert found[-1].markup


def test_a_keyboard_is_fitted_to_the_limits():
    row = tuple(Key(label=str(n), data=str(n)) for n in range(60))
    (piece,) = pieces(message("?", keyboard=(row, row)), Rendered("?"))
    widths = [len(row) for row in piece.markup.inline_keyboard]
    assert (max(widths), sum(widths)) == (8, 100)


def test_a_mention_takes_the_last_whole_name_past_emoji():
    assert linked("🎲 Ян бьёт. Ход: Ян, потом Яна", Person(id=1, name="Ян")) == [
        (1, "🎲 Ян бьёт. Ход: ", "Ян")
    ]


def test_namesakes_and_nested_names_each_get_their_own_place():
    people = [Person(id=n, name=name) for n, name in enumerate(["Аня", "Аня", "Аня (ГМ)"], 1)]
    found = linked("Аня, Аня, Аня (ГМ)", *people)
    assert [(user, name) for user, _, name in found] == [(2, "Аня"), (1, "Аня"), (3, "Аня (ГМ)")]


def test_an_anonymous_administrator_is_never_linked():
    assert not linked(f"Ход: {HIDDEN_ADMIN}", Person(id=1, name=HIDDEN_ADMIN))


def test_joining_stops_after_buttons():
    waiting = [message("а", silent=True), message("б", keyboard=KEYS), message("в")]
    assert join(waiting) == (message("а\n\nб", keyboard=KEYS), 2)


@pytest.mark.parametrize(
    "second",
    [
        message("б", thread_id=7),
        message("б", keep=True),
        message("б" * 4095),
        message("б", attachment=Document(filename="log.txt", text="…")),
    ],
)
def test_what_cannot_share_a_message_waits(second):
    assert join([message("а"), second, message("в")]) == (message("а"), 1)
