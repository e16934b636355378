"""Setting a character's fields outright, from a command or from the sheet."""

from collections.abc import Collection, Mapping
from typing import Any

from rules.characters import bearing, bestiary, carrying
from rules.model import events as ev
from rules.model import house, limits
from rules.model.campaign import Campaign
from rules.model.character import Character, Place, Role
from rules.model.draft import Draft
from rules.model.effects import conditions, stats
from rules.model.items import format_shown, require_listable, shown
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.russian.text import bare_name, fold, split_list, tidy

_OWN_ARMOR = "своя защита"


def edit(draft: Draft, character_id: str, values: Mapping[str, Any]) -> None:
    """Set fields, then what follows: death or revival, overflow, new levels.

    Health is cut to its limits, and a new maximum does not heal. An entry of the bestiary has
    one figure for both, which either field sets.
    """
    before = bestiary.lookup(draft.campaign, character_id, draft.ruleset)
    if values.get("named") and before.role is Role.TEMPLATE:
        before = before.evolve(role=Role.NPC, unmet=before.secret)
        draft.campaign = draft.campaign.without([before.id]).put(before)
        values = bestiary.as_written(before.evolve(named=True), values)
    values, borne = _without_conditions(_armor_as_worn(before, values, draft.ruleset))
    places = [place for place in Place if place in values]
    if places:
        values |= carrying.as_held(draft, before, values)
    for field in values.keys() & {"spells", "techniques"}:
        values[field] = _with_hidden_tags(values[field], getattr(before, field))
    after = _with_values(draft, before, values)
    if after == before and borne in (None, conditions.public(before)):
        return
    draft.put(after)
    told = dict.fromkeys([*values, "health"])
    told.pop("secret", None)
    if after.role is Role.TEMPLATE:
        told.pop("max_health", None)
    for field in told:
        if (old := getattr(before, field)) != (new := getattr(after, field)):
            draft.tell(ev.Edited(after, field, old, new))
    if before.alive != after.alive:
        draft.tell(ev.Revived(after) if after.alive else ev.Died(after))
    if 0 < after.health < min(before.health, after.max_health):
        draft.wake(character_id)
    if borne is not None:
        _set_conditions(draft, character_id, borne)
    carrying.shed_overflow(draft, character_id, places)
    if "xp" in values and not after.is_npc:
        typed = {name for name in values if getattr(before, name) != getattr(after, name)}
        grant_levels(draft, character_id, typed if "max_health" in typed else ())
        earned = draft.ruleset.growth.level_at(after.xp)
        if after.xp < before.xp and earned < after.level:
            draft.tell(ev.LevelAhead(draft[character_id], earned))


def edit_to_fit(draft: Draft, character_id: str, values: Mapping[str, Any]) -> None:
    """As `edit`, but a place may not be overfilled."""
    edit(draft, character_id, values)
    for event in draft.events:
        if isinstance(event, ev.Overflowed | ev.Dropped):
            place = event.place if isinstance(event, ev.Overflowed) else event.overflow
            what = format_shown(event.items)
            raise Refusal(Why.DOES_NOT_FIT, who=event.who.name, field=place, what=what)


def admit(
    draft: Draft,
    character_id: str,
    values: Mapping[str, Any],
    role: Role = Role.HERO,
    secret: bool = False,
) -> None:
    """Make a character of values as they stand, with no level gains on top. Leave blanks out."""
    secret = secret or values.get("secret", False)
    alike = sum(each.secret == secret for each in draft.campaign.creatures + draft.campaign.named)
    if role is Role.TEMPLATE and alike >= limits.CREATURES:
        raise Refusal(Why.TOO_MANY_CREATURES, limit=limits.CREATURES)
    if role is not Role.TEMPLATE and len(draft.campaign.roster) >= limits.HEROES:
        raise Refusal(Why.TOO_MANY_HEROES, limit=limits.HEROES)
    growth, (given, borne) = draft.ruleset.growth, _without_conditions(values)
    level = min(max(given.get("level", 1), 1), growth.top_level)
    given.setdefault("xp", growth.xp_for(level))
    given["level"] = max(level, growth.level_at(given["xp"]))
    given.setdefault("max_health", max(given.get("health", 0), draft.ruleset.character.health))
    given.setdefault("health", given["max_health"])
    blank = Character(id=character_id, name="", role=role, health=1, max_health=1, secret=secret)
    if given.get("named") and role is Role.TEMPLATE:
        blank = blank.evolve(role=Role.NPC, named=True, unmet=secret)
    given = in_secret(blank, _armor_as_worn(blank, given, draft.ruleset), secret)
    draft.tell(ev.Created(draft.put(_with_values(draft, blank, given))))
    if borne:
        _set_conditions(draft, character_id, borne)
    carrying.shed_overflow(draft, character_id, Place)


def _set_conditions(draft: Draft, character_id: str, borne: tuple[str, ...]) -> None:
    """A name in a cell means nothing that is secret."""
    in_force, draft.ruleset = draft.ruleset, house.in_the_open(draft.campaign, draft.ruleset)
    bearing.replace_public(draft, character_id, borne)
    draft.ruleset = in_force


def in_secret(who: Character, values: Mapping[str, Any], secret: bool) -> dict[str, Any]:
    """An edit of a creature out of the group's sight makes it secret, and one that is stays so."""
    if not who.is_creature or not (secret or who.secret):
        return dict(values)
    fields = {**values, "secret": True}
    if "notes" in fields and not fields.get("secret_notes"):
        # They take the place of those that the GM was shown.
        fields |= {"secret_notes": fields["notes"], "notes": who.notes if who.secret_notes else ""}
    return fields


def grant_levels(draft: Draft, character_id: str, typed: Collection[str] = ()) -> None:
    """Ruling: a maximum that was `typed` with the XP includes the gain, and so does such health."""
    growth, hero = draft.ruleset.growth, draft[character_id]
    while hero.level < growth.level_at(hero.xp):
        pick, gain = growth.picks[hero.level - 1], growth.health_per_level
        maximum = hero.max_health + (0 if "max_health" in typed else gain)
        heals = hero.alive and "health" not in typed  # a level raises nobody from the dead
        hero = hero.evolve(
            level=hero.level + 1,
            max_health=maximum,
            health=min(hero.health + gain, maximum) if heals else hero.health,
            picks=(*hero.picks, pick),
        )
        draft.tell(ev.LevelGained(draft.put(hero), gain, pick))


def free_name(campaign: Campaign, name: str, owner: Character | None, ruleset: Ruleset) -> str:
    """The name as it would be stored, if it is fit and nobody but `owner` has it."""
    name = tidy(name)
    if len(name) > limits.NAME_LENGTH or not any(map(str.isalpha, name)):
        raise Refusal(Why.BAD_NAME, limit=limits.NAME_LENGTH)
    template = owner and owner.role is Role.TEMPLATE
    if not (owner and owner.secret):  # a refusal would give a secret name away
        everybody = campaign.characters + campaign.creatures
        campaign = campaign.without(each.id for each in everybody if each.is_unknown)
    others = bestiary.with_named(campaign, ruleset) if template else campaign.characters
    if owner and owner.named:
        others += bestiary.entries(campaign, ruleset)
    key = fold(name)
    for other in others:
        if fold(other.name) == key and not (owner and other.id == owner.id):
            raise Refusal(Why.NAME_TAKEN, who=other.name)
    return name


def _with_hidden_tags(new: str, old: str) -> str:
    """Whoever rewrites a list of powers sees a secret one by its name alone."""
    hidden = {fold(shown(text)): text for text in split_list(old) if shown(text) != text}
    listed = split_list(new)
    if hidden.keys().isdisjoint(map(fold, listed)):
        return new
    return ", ".join(hidden.get(fold(text), text) for text in listed)


def _without_conditions(values: Mapping[str, Any]) -> tuple[dict[str, Any], tuple[str, ...] | None]:
    """Conditions come as a cell's text, or as its entries."""
    others = dict(values)
    borne = others.pop("conditions", None)
    return others, conditions.parse(borne) if isinstance(borne, str) else borne


def _with_values(draft: Draft, character: Character, values: Mapping[str, Any]) -> Character:
    fields = dict(values)
    if character.role is Role.TEMPLATE and fields.keys() & {"health", "max_health"}:
        fields["health"] = fields["max_health"] = fields.get("health", fields.get("max_health"))
    if "coins" in fields:
        fields.setdefault("coin_dice", "")
    for field, value in fields.items():
        _check_limits(field, value, getattr(character, field, None))
    if "name" in fields:
        fields["name"] = free_name(draft.campaign, fields["name"], character, draft.ruleset)
    maximum = fields.get("max_health", character.max_health)
    fields["health"] = min(max(fields.get("health", character.health), 0), maximum)
    return character.evolve(**fields)


def _check_limits(field: str, value: object, old: object) -> None:
    longest = limits.NOTES_LENGTH if field in ("notes", "secret_notes") else limits.TEXT_LENGTH
    if isinstance(value, str) and len(value) > longest:
        raise Refusal(Why.TEXT_TOO_LONG, limit=longest)
    if isinstance(value, tuple) and isinstance(old, tuple) and field in tuple(Place):
        require_listable(value, old)
    if isinstance(value, int) and field in limits.BOUNDS:
        low, high = limits.BOUNDS[field]
        if not low <= value <= high:
            raise Refusal(Why.OUT_OF_RANGE, field=field, low=low, high=high)


def _armor_as_worn(who: Character, values: Mapping[str, Any], ruleset: Ruleset) -> dict[str, Any]:
    """The values with `worn` in place of `armor`. None leaves what the rest of its things give.

    A creature's armour, given as one number, is kept as a natural thing that makes up the rest,
    so that a shield or a spell still counts on top.
    """
    fields = dict(values)
    if "armor" not in fields:
        return fields
    wanted = fields.pop("armor")
    _check_limits("armor", wanted, None)
    hands, worn = (tuple(fields.get(p, who.items(p))) for p in (Place.HANDS, Place.WORN))
    who = who.evolve(hands=hands, worn=worn, conditions=())
    if wanted == stats.armor(who, ruleset):
        return fields
    worn = tuple(item for item in worn if fold(bare_name(item)) != _OWN_ARMOR)
    if wanted is not None and (rest := wanted - stats.armor(who.evolve(worn=worn), ruleset)):
        worn += (f"{_OWN_ARMOR} (броня {rest:+}, природная)",)
    return fields | {Place.WORN.value: worn}
