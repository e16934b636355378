import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tgbot.campaign.person import Person
from tgbot.messages.envelopes import Document, Key, Outgoing
from tgbot.messages.text import Span, bold, compose, mention, plain, quote
from tgbot.transports.deferred import Rendered
from tgbot.transports.telegram.arrivals import HIDDEN_ADMIN
from tgbot.transports.telegram.outgoing.splitting import join, pieces, split

KEYS = ((Key(label="Дальше", data="1"),),)


def message(*parts, **more):
    return Outgoing(chat_id=-1, spans=compose([[*parts]]), **more)


def styled(*parts):
    """Each entity as (kind, user, the text before it, its own text), as Telegram counts."""
    sent = message(*parts)
    found = []
    for piece in pieces(sent, Rendered(sent.spans)):
        units = piece.content.text.encode("utf-16-le")
        for e in piece.entities:
            start, end = e["offset"] * 2, (e["offset"] + e["length"]) * 2
            texts = (part.decode("utf-16-le") for part in (units[:start], units[start:end]))
            found.append((e["type"], e.get("user", {}).get("id"), *texts))
    return found


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.lists(st.tuples(st.sampled_from(["я", "🎲", " ", "\n", "ход "]), st.integers(1, 3000))))
def test_splitting_loses_nothing_but_gaps(runs):
    text = "".join(run * count for run, count in runs)
    parts = [plain(part) for part in split((Span(text),))]
    assert all(part.strip() and len(part) <= 4096 for part in parts)
    assert "".join("".join(parts).split()) == "".join(text.split())


def test_lines_stay_whole_and_buttons_go_last():
    lines = [f"строка номер {n}" for n in range(500)]
    text = "\n".join(lines)
    found = pieces(message(text, keyboard=KEYS), Rendered(compose([text])))
    assert [line for piece in found for line in piece.content.text.split("\n")] == lines
    assert [bool(piece.markup) for piece in found] == [False, False, True]


@pytest.mark.parametrize(("length", "texts"), [(1024, [1024]), (1025, [0, 1025])])
def test_a_text_too_long_for_a_caption_follows_its_picture(length, texts):
    found = pieces(message("", keyboard=KEYS), Rendered(compose(["я" * length]), photo=b"png"))
    assert [len(piece.content.text) for piece in found] == texts
    assert found[0].content.photo
    assert found[-1].markup


def test_a_keyboard_is_fitted_to_the_limits():
    row = tuple(Key(label=str(n), data=str(n)) for n in range(60))
    (piece,) = pieces(message("?", keyboard=(row, row)), Rendered(compose(["?"])))
    widths = [len(row) for row in piece.markup["inline_keyboard"]]
    assert (max(widths), sum(widths)) == (8, 100)


def test_styles_are_counted_past_emoji_and_a_person_is_called_once():
    yan = mention(Person(id=1, name="Ян"))
    assert styled("🎲 Ян: ", bold("<b>"), " ", yan, yan, "\n", quote("*а*")) == [
        ("bold", None, "🎲 Ян: ", "<b>"),
        ("text_mention", 1, "🎲 Ян: <b> ", "Ян"),
        ("blockquote", None, "🎲 Ян: <b> ЯнЯн\n", "*а*"),
    ]


def test_a_style_goes_on_across_a_split():
    found = styled(quote("я" * 3000 + "\n" + "ю" * 3000))
    assert [(before, own) for _, _, before, own in found] == [("", "я" * 3000), ("", "ю" * 3000)]


def test_past_the_limit_on_entities_a_mention_outlives_bold_words():
    found = styled(*[bold("да"), " "] * 150, mention(Person(id=1, name="Ян")))
    assert (len(found), found[-1][1]) == (100, 1)


def test_an_anonymous_administrator_is_never_linked():
    assert not styled("Ход: ", mention(Person(id=1, name=HIDDEN_ADMIN)))


def test_joining_stops_after_buttons():
    waiting = [message("а", silent=True), message("б", keyboard=KEYS), message("в")]
    assert join(waiting) == (message("а\n\nб", keyboard=KEYS, lasting=3), 2)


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
