import pytest

from tests.tgbot.transports.telegram.test_arrivals import read
from tgbot.chat import posts


def marked(text, part, kind):
    """The message with an entity over `part`, in Telegram's units."""
    before, length = (len(s.encode("utf-16-le")) // 2 for s in (text.partition(part)[0], part))
    return {"text": text, "entities": [{"type": kind, "offset": before, "length": length}]}


def commands(incoming):
    return [order.line for order in posts.read(incoming.text).commands]


@pytest.mark.parametrize("kind", ["code", "pre"])
@pytest.mark.parametrize(
    ("text", "part", "run"),
    [
        ("/hp Мира -3", "/hp Мира -3", []),
        ("🎲🎲 Пишут так:\n/hp Мира -3\n/r 2д6", "/hp Мира -3", ["r 2д6"]),
        ("/hp Мира -3", "/hp", []),
        ("Так:\n  /xp 1\n/xp@prival_bot 2", "  /xp 1\n/xp@prival_bot 2", []),
        ("/r 2д6+1", "2д6+1", ["r 2д6+1"]),
    ],
)
def test_a_command_in_monospace_is_an_example(kind, text, part, run):
    assert commands(read(**marked(text, part, kind)).incoming) == run


def test_a_caption_has_examples_too():
    entities = marked("/xp 1", "/xp 1", "code")["entities"]
    assert commands(read(caption="/xp 1", caption_entities=entities).incoming) == []


@pytest.mark.parametrize("kind", ["blockquote", "expandable_blockquote"])
def test_the_lines_of_a_quotation_are_known(kind):
    text = "@prival_bot\n/page 🏚 Мельница\nКолесо стоит.\nРека шумит.\nМельник внизу."
    incoming = read(**marked(text, "Колесо стоит.\nРека шумит.", kind)).incoming
    lines = incoming.text.splitlines()
    assert [lines[n] for n in sorted(incoming.quoted_lines)] == ["Колесо стоит.", "Река шумит."]
    assert (incoming.monospace_lines, incoming.names_bot) == (frozenset(), True)


def test_a_rich_post_is_read_as_its_lines():
    def paragraph(text):
        return {"type": "paragraph", "text": text}

    items = [("1.", "мел"), ("2.", "/take мел")]
    blocks = [
        {"type": "heading", "text": "Дверь", "size": 2},
        paragraph(["Торин ", {"type": "bold", "text": ["толкает", "."]}]),
        paragraph([{"type": "bot_command", "text": "/check@prival_bot"}, " сила"]),
        {"type": "blockquote", "blocks": [paragraph("Скрип.")]},
        {"type": "pre", "text": "/xp 3\nбью орка"},
        paragraph({"type": "code", "text": "/xp 2"}),
        {"type": "list", "items": [{"label": n, "blocks": [paragraph(t)]} for n, t in items]},
        {"type": "table", "cells": [[{"text": "1"}, {}, {"text": "волк"}]]},
        {"type": "divider"},
        {"type": "photo", "photo": [], "caption": {"text": "Карта"}},
    ]
    incoming = read(rich_message={"blocks": blocks}).incoming
    assert incoming.text.splitlines() == [
        *("## Дверь", "Торин толкает.", "/check сила", "Скрип.", "`/xp 3`", "бью орка", "`/xp 2`"),
        *("1. мел", "/take мел", "1 |  | волк", "Карта"),
    ]
    assert (incoming.quoted_lines, incoming.monospace_lines) == ({3}, {4, 5, 6})
