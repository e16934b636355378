"""NPCs who come to travel with the party, and go."""

from rules.characters import bestiary
from rules.characters.edits import free_name
from rules.model import limits
from rules.model.campaign import Pile
from rules.model.character import Role
from rules.model.draft import Draft, living
from rules.model.events import Allied, Dropped
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import host_of
from rules.russian.text import fold


def enlist(draft: Draft, who_id: str, name: str) -> None:
    """An entry of the bestiary sends a copy. «Волк» stays the name of wild wolves."""
    who = living(bestiary.lookup(draft.campaign, who_id, draft.ruleset))
    if not who.is_npc:
        raise Refusal(Why.NOT_AN_NPC, who=who.name)
    if who.ally:
        raise Refusal(Why.ALREADY_AN_ALLY, who=who.name)
    if len(draft.campaign.allies) >= limits.ALLIES:
        raise Refusal(Why.TOO_MANY_ALLIES, limit=limits.ALLIES)
    wild = {fold(creature.name) for creature in host_of(draft.ruleset).bestiary.values()}
    name = name or (f"{who.name}-спутник" if fold(who.name) in wild else "")
    if who.role is Role.TEMPLATE:
        who = draft[bestiary.summon(draft, [who_id])[0]]
    name = free_name(draft.campaign, name, who, draft.ruleset) if name else who.name
    draft.tell(Allied(draft.change(who.id, ally=True, captive=False, unmet=False, name=name)))


def dismiss(draft: Draft, who_id: str) -> None:
    """An ordinary NPC again, who leaves the scene when the next battle begins.

    Ruling: whose things it carries nobody knows, so they all stay with the party, on the ground.
    """
    if not (who := bestiary.lookup(draft.campaign, who_id, draft.ruleset)).ally:
        raise Refusal(Why.NOT_AN_ALLY, who=who.name)
    items, coins = bestiary.spoils(who, draft.ruleset), who.coins
    if leaves_things := who.role is Role.NPC and (items or coins):
        who = bestiary.stripped(who, draft.ruleset)
    draft.tell(Allied(who := draft.put(who.evolve(ally=False))))
    if leaves_things:
        draft.heap(Pile.GROUND, items, coins)
        draft.tell(Dropped(who, items, coins=coins))
