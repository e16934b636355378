"""The creatures that a battle can call up, and their numbered copies."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial

from rules.model import gear, limits
from rules.model.campaign import Campaign, Pile
from rules.model.character import Character, Items, Place, Role
from rules.model.definitions import as_given
from rules.model.draft import Draft
from rules.model.events import CreatureRevealed, Removed
from rules.model.items import without
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset, host_of
from rules.model.secrets import with_texts
from rules.russian.text import fold

_UNNUMBERED = re.compile(r" \d+$")


@lru_cache(maxsize=8)
def built_in(ruleset: Ruleset) -> dict[str, Character]:
    templates = (creature.template(key) for key, creature in ruleset.bestiary.items())
    return {template.id: template for template in templates}


def entries(campaign: Campaign, ruleset: Ruleset) -> tuple[Character, ...]:
    """The ruleset's creatures as the GM has changed them, then the GM's own."""
    return tuple((built_in(host_of(ruleset)) | {c.id: c for c in campaign.creatures}).values())


def with_named(campaign: Campaign, ruleset: Ruleset) -> tuple[Character, ...]:
    """All that the bestiary lists. A named NPC is no pattern, and lives among the characters."""
    return entries(campaign, ruleset) + campaign.named


def as_written(who: Character, values: Mapping[str, object]) -> dict[str, object]:
    """The bestiary's one figure for health is a named NPC's maximum. Wounds and death stay."""
    maximum = values.get("max_health", values.get("health"))
    if not who.named or not isinstance(maximum, int) or values.keys() >= {"health", "max_health"}:
        return dict(values)
    health = max(maximum - (who.max_health - who.health), 1) if who.alive else 0
    return {**values, "max_health": maximum, "health": health}


def lookup(campaign: Campaign, character_id: str, ruleset: Ruleset) -> Character:
    """Any character or entry of the bestiary."""
    return campaign.find(character_id) or built_in(host_of(ruleset))[character_id]


def on_scene(campaign: Campaign, character_id: str, ruleset: Ruleset) -> Character:
    """An entry of the bestiary does nothing itself: its copies do."""
    character = lookup(campaign, character_id, ruleset)
    if character.role is Role.TEMPLATE:
        raise Refusal(Why.ONLY_A_TEMPLATE, who=character.name)
    return character


def spoils(character: Character, ruleset: Ruleset) -> Items:
    return tuple(item for item in character.belongings if not gear.traits(item, ruleset).innate)


def stripped(character: Character, ruleset: Ruleset) -> Character:
    gone = spoils(character, ruleset)
    return character.evolve(coins=0, **{p.value: without(character.items(p), gone) for p in Place})


def clear_scene(draft: Draft, keep: Sequence[str]) -> None:
    """Send the last battle's NPCs away. The fallen and the surrendered leave all on the ground."""
    campaign = draft.campaign
    for captive in (each for each in campaign.named if each.captive):
        draft.change(captive.id, captive=False)
    staying = {*keep, *(each.id for each in campaign.allies + campaign.named)}
    gone = [c for c in campaign.characters if c.role is Role.NPC and c.id not in staying]
    beaten = [c for c in gone if not c.alive or c.captive]
    left = tuple(item for c in beaten for item in spoils(c, draft.ruleset))
    draft.campaign = draft.campaign.without(c.id for c in gone)
    draft.heap(Pile.GROUND, left, sum(c.coins for c in beaten))


def remove(draft: Draft, character_id: str) -> None:
    """A character leaves their things on the ground, and a changed built-in entry is reset."""
    who = lookup(draft.campaign, character_id, draft.ruleset)
    if draft.campaign.battle and draft.campaign.battle.find(who.id):
        raise Refusal(Why.BATTLE_IS_ON)
    if not draft.campaign.find(who.id):
        raise Refusal(Why.BUILT_IN, who=who.name)
    is_away = who.role is Role.TEMPLATE or (who.named and who.alive and not who.ally)
    left, coins = ((), 0) if is_away else (spoils(who, draft.ruleset), who.coins)
    draft.campaign = draft.campaign.without([who.id])
    draft.heap(Pile.GROUND, left, coins)
    draft.tell(Removed(who, left, who.id in built_in(host_of(draft.ruleset))))


def summon(draft: Draft, ids: Sequence[str]) -> list[str]:
    """Put a fresh copy in place of each template among these ids."""
    npcs = (c for c in draft.campaign.characters if c.role is Role.NPC and not c.named)
    if len(ids) + sum(each.id not in ids for each in npcs) > limits.FIGHTERS:
        raise Refusal(Why.TOO_MANY_FIGHTERS, limit=limits.FIGHTERS)
    summoned = []
    for who in (lookup(draft.campaign, each, draft.ruleset) for each in ids):
        if who.role is Role.TEMPLATE:
            name = _copy_name(draft.campaign, who.name, several=ids.count(who.id) > 1)
            who = with_texts(who, partial(as_given, ruleset=draft.ruleset))
            who = draft.put(who.evolve(id=draft.fresh_id(), name=name, role=Role.NPC, coin_dice=""))
        elif who.unmet:
            draft.campaign = met(draft.campaign, who)
        summoned.append(who.id)
    return summoned


def met(campaign: Campaign, who: Character) -> Campaign:
    """The group knows a named NPC's name from now on."""
    return campaign.put(who.evolve(unmet=False))


def reveal(draft: Draft, character_id: str) -> None:
    """An entry and its copies open together. Notes that were written in secret stay so."""
    who = lookup(draft.campaign, character_id, draft.ruleset)
    if not who.secret:
        raise Refusal(Why.NOT_A_SECRET, what=who.name)
    names = {fold(who.name), _UNNUMBERED.sub("", fold(who.name))}
    for other in entries(draft.campaign, draft.ruleset):
        if who.role is Role.TEMPLATE and not other.secret and fold(other.name) == fold(who.name):
            raise Refusal(Why.NAME_TAKEN, who=other.name)
    for each in draft.campaign.characters + draft.campaign.creatures:
        copy = each.role is Role.NPC and _UNNUMBERED.sub("", fold(each.name)) in names
        if each.secret and (copy or fold(each.name) in names):
            shown = with_texts(each, partial(as_given, ruleset=draft.ruleset))
            draft.put(shown.evolve(secret=False, unmet=False))
    draft.tell(CreatureRevealed(draft[who.id]))


def _copy_name(campaign: Campaign, name: str, several: bool) -> str:
    pattern = re.compile(re.escape(fold(name)) + r"(?: (\d+))?")
    matches = (pattern.fullmatch(fold(c.name)) for c in campaign.characters if not c.unmet)
    last = max((int(match[1] or 1) for match in matches if match), default=0)
    return f"{name} {last + 1}" if last or several else name
