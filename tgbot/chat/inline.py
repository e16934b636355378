"""Inline rolls, for any chat. The title never shows the result."""

from typing import NamedTuple

from rules import notation
from rules.russian.text import clip
from tgbot.campaign.person import Person
from tgbot.game.door import Door
from tgbot.store import saved_rolls
from tgbot.views.mistakes import requests as says
from tgbot.views.notation import describe_roll

_USUAL = ("2д6", "3д6kh2", "д20", "д6", "д100")


class InlineRoll(NamedTuple):
    title: str
    description: str
    text: str


def rolls(door: Door, person: Person, query: str) -> list[InlineRoll]:
    """Freshly rolled for every query. What cannot be read is offered nothing."""
    own = saved_rolls.of(door.db, person.id)
    found = []
    for typed in [query.strip()] if query.strip() else [*list(own)[:10], *_USUAL]:
        try:
            request = notation.parse_loosely(typed, own)
        except notation.NotationError:
            continue
        title = f"🎲 {request.label}\n" if request.label else "🎲 "
        text = title + describe_roll(notation.roll(request, door.dice))
        found.append(InlineRoll(f"🎲 {clip(typed, 60)}", says.INLINE_ROLL, text))
    return found
