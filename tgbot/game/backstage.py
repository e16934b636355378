"""What is done from a private seat without the group's hearing of it."""

from collections.abc import Iterator, Sequence
from dataclasses import is_dataclass

from rules.model.actions import Define, Undefine
from rules.model.actions.base import Manner
from rules.model.campaign import Campaign
from rules.model.character import Character
from tgbot.actions import Action
from tgbot.campaign import reports as rp
from tgbot.campaign.reports import Fact


def keeps(actions: Sequence[Action], facts: Sequence[Fact], was: Campaign, now: Campaign) -> bool:
    """Looks, plain rolls and plans are one's own, and so is what is done to NPCs off the scene."""
    if all(
        action.manner is not Manner.ALOUD or isinstance(action, Define | Undefine)
        for action in actions
    ):
        return was.battle == now.battle  # an order given in one's own turn runs at once
    concerned = list(_characters(tuple(facts)))
    offstage = (c.is_npc and not _in_play(was, c) and not _in_play(now, c) for c in concerned)
    return bool(concerned) and all(offstage)


def without_secrets(facts: Sequence[Fact]) -> list[Fact]:
    """What was done backstage is also taken back there."""
    return [fact for fact in facts if not (isinstance(fact, rp.Undone) and fact.entry.backstage)]


def _in_play(game: Campaign, npc: Character) -> bool:
    return bool(npc.owner or npc.ally or (game.battle and game.battle.find(npc.id)))


def _characters(value: object) -> Iterator[Character]:
    if isinstance(value, Character):
        yield value
    elif isinstance(value, tuple):
        for part in value:
            yield from _characters(part)
    elif is_dataclass(value):
        yield from _characters(tuple(getattr(value, name) for name in value.__dataclass_fields__))
