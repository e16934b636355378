"""Reading a number with names and a reason around it: «Торин, Мира +2 зелье», «-1 всем»."""

import re
from typing import NamedTuple

from rules.model.character import Character
from tgbot.chat.call import Call
from tgbot.chat.reading import lookup
from tgbot.chat.reading.names import Quality
from tgbot.game.actions import Remark

_NUMBER = re.compile(r"(?:([+\-‐‑‒–—−])\s*|(?<![^\s,]))(\d{1,12})(?![.,/]\d)(?![^\s,.])")


class Amount(NamedTuple):
    who: list[Character]  # empty: nobody was named
    value: int | None
    signed: bool


def read(call: Call, text: str) -> Amount:
    """A reason is said in the reply, and so reaches the journal."""
    numbers = [n for n in _NUMBER.finditer(text) if not _in_a_name(call, text, n)]
    found = next((n for n in numbers if n[1]), numbers[0] if numbers else None)
    before, after = (text[: found.start()], text[found.end() :]) if found else (text, "")
    who, unread = lookup.leading(call, before, templates=True)
    if any(map(str.isdigit, unread)):
        call.usage("Нужно одно целое число.")
    who += lookup.characters(call, unread, templates=True)
    reason = after.strip(" ,.")
    if not who:
        who, reason = lookup.leading(call, reason)
        # Not a reason but a misspelt name, or a second amount.
        if reason[:1].isupper():
            lookup.character(call, reason)
    if _NUMBER.match(reason):
        call.usage("Нужно одно целое число.")
    if reason:
        call.do(Remark(reason))
    value = int(found[2]) * (1 if found[1] in (None, "+") else -1) if found else None
    return Amount(list({c.id: c for c in who}.values()), value, bool(found and found[1]))


def _in_a_name(call: Call, text: str, number: re.Match[str]) -> bool:
    """The 2 of «Гоблин 2»."""
    if not any(number[2] in character.name for character in call.game.characters):
        return False
    name, _ = lookup.split_name(call, text[: number.end()], from_end=True)
    return name != number[0] and lookup.quality(call, name) >= Quality.PARTIAL
