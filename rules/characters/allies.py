"""NPCs who come to travel with the party, and go."""

from rules.characters import bestiary
from rules.characters.edits import free_name
from rules.model import limits
from rules.model.campaign import Campaign, Pile
from rules.model.character import Role
from rules.model.draft import Outcome, living
from rules.model.events import Allied, Dropped
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset, host_of
from rules.russian.text import fold


def enlist(campaign: Campaign, who_id: str, name: str, ruleset: Ruleset) -> Outcome:
    """An entry of the bestiary sends a copy. «Волк» stays the name of wild wolves."""
    who = living(bestiary.lookup(campaign, who_id, ruleset))
    if not who.is_npc:
        raise Refusal(Why.NOT_AN_NPC, who=who.name)
    if who.ally:
        raise Refusal(Why.ALREADY_AN_ALLY, who=who.name)
    if len(campaign.allies) >= limits.ALLIES:
        raise Refusal(Why.TOO_MANY_ALLIES, limit=limits.ALLIES)
    wild = {fold(creature.name) for creature in host_of(ruleset).bestiary.values()}
    name = name or (f"{who.name}-спутник" if fold(who.name) in wild else "")
    if who.role is Role.TEMPLATE:
        campaign, (who_id,) = bestiary.summon(campaign, [who_id], ruleset)
        who = campaign.character(who_id)
    who = who.evolve(
        ally=True,
        captive=False,
        unmet=False,
        name=free_name(campaign, name, who, ruleset) if name else who.name,
    )
    return campaign.put(who), (Allied(who),)


def dismiss(campaign: Campaign, who_id: str, ruleset: Ruleset) -> Outcome:
    """An ordinary NPC again, who leaves the scene when the next battle begins.

    Ruling: whose things it carries nobody knows, so they all stay with the party, on the ground.
    """
    if not (who := bestiary.lookup(campaign, who_id, ruleset)).ally:
        raise Refusal(Why.NOT_AN_ALLY, who=who.name)
    items, coins = bestiary.spoils(who, ruleset), who.coins
    if who.role is not Role.NPC or not (items or coins):
        return campaign.put(who := who.evolve(ally=False)), (Allied(who),)
    who = bestiary.stripped(who, ruleset).evolve(ally=False)
    campaign = campaign.put(who).heaped(Pile.GROUND, items, coins)
    return campaign, (Allied(who), Dropped(who, items, coins=coins))
