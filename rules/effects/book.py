"""The GM's own rules: entries of «Справочник», and numbers changed for this campaign."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from rules.characters import bearing
from rules.characters.edits import grant_levels
from rules.model import definitions, gear, house, limits
from rules.model.campaign import Campaign, HouseValue
from rules.model.character import Place
from rules.model.definitions import BLEEDING, Definition
from rules.model.draft import Draft, Outcome
from rules.model.effects import conditions
from rules.model.effects.events import Defined, HouseRuled, Overfilled, Undefined
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset, host_of
from rules.model.tags import tagged
from rules.russian.text import bare_name, fold, split_list, split_tags


def define(
    campaign: Campaign, definition_id: str | None, values: Mapping[str, Any], ruleset: Ruleset
) -> Outcome:
    """A price among the tags wins over `price`."""
    before = house.in_force(campaign, ruleset)
    namesake = definitions.named(bare_name(values.get("name", "")), before)
    old = namesake if definition_id is None else definitions.entries(before).get(definition_id)
    if namesake and namesake != old:
        raise Refusal(Why.DEFINED_ALREADY, what=namesake.name)
    if definition_id is None and not old:
        campaign, definition_id = campaign.fresh_id()
    new = _with_values(old or Definition(definition_id or "", "", ""), values)
    if old and old.name == BLEEDING and fold(new.name) != fold(BLEEDING):
        raise Refusal(Why.KEEPS_ITS_NAME, what=BLEEDING)
    own = {line.partition("|")[0]: line for line in campaign.definitions}
    if new != old:
        if new.id not in own and len(own) >= limits.DEFINITIONS:
            raise Refusal(Why.TOO_MANY_DEFINITIONS, limit=limits.DEFINITIONS)
        campaign = campaign.evolve(definitions=tuple((own | {new.id: new.line}).values()))
    draft, after = Draft(campaign), house.in_force(campaign, ruleset)
    draft.tell(Defined(new, old))
    for bearer in () if old else campaign.characters:
        # A condition that was only a name so far gets its meaning.
        for text in bearer.conditions:
            if fold(text) == fold(new.name) and bearing.as_borne(text, after) != text:
                bearing.put(draft, bearer.id, bearing.as_borne(text, after), after)
    _tell_overfilled(draft, before, after)
    return draft.outcome


def _with_values(old: Definition, values: Mapping[str, Any]) -> Definition:
    name, inline = split_tags(conditions.checked(values.get("name", old.name)))
    listed = values.get("tags", old.tags)
    if len(listed) > limits.EFFECT_LENGTH:
        raise Refusal(Why.EFFECT_TOO_LONG, limit=limits.EFFECT_LENGTH)
    _, tags = split_tags(conditions.checked(tagged(name, [*inline, *split_list(listed)])))
    new = Definition.priced(
        old.id, BLEEDING if conditions.stacks_up(name) else name, ", ".join(tags)
    )
    price = values.get("price", old.price) if new.price is None else new.price
    if price is not None and not 0 <= price <= limits.PRICE:
        raise Refusal(Why.BAD_PRICE, limit=limits.PRICE)
    return new._replace(price=price)


def undefine(campaign: Campaign, definition_id: str, ruleset: Ruleset) -> Outcome:
    """A changed built-in entry is reset. Conditions that are on keep their tags."""
    before = house.in_force(campaign, ruleset)
    old = definitions.entries(before)[definition_id]
    kept = tuple(line for line in campaign.definitions if line != old.line)
    if kept == campaign.definitions:
        raise Refusal(Why.BUILT_IN_DEFINITION, what=old.name)
    usual = definitions.built_in(before).get(old.id)
    if usual and (taken := definitions.named(usual.name, before)) and taken.id != old.id:
        raise Refusal(Why.DEFINED_ALREADY, what=taken.name)
    draft = Draft(campaign.evolve(definitions=kept))
    draft.tell(Undefined(usual or old, reset=usual is not None))
    _tell_overfilled(draft, before, house.in_force(draft.campaign, ruleset))
    return draft.outcome


def set_rule(campaign: Campaign, key: str, value: HouseValue, ruleset: Ruleset) -> Outcome:
    host = host_of(ruleset)
    try:
        section = house.changed(host, key, value)
    except ValidationError:
        raise Refusal(Why.BAD_HOUSE_VALUE) from None
    rules = dict(campaign.house) | {key: value}
    if section == getattr(host, key.partition(".")[0]):
        del rules[key]
    return _ruled(campaign, rules, [key], ruleset)


def reset_rules(campaign: Campaign, keys: Sequence[str], ruleset: Ruleset) -> Outcome:
    keys = keys or [key for key, _ in campaign.house]
    return _ruled(campaign, {k: v for k, v in campaign.house if k not in keys}, keys, ruleset)


def _ruled(
    campaign: Campaign, rules: dict[str, HouseValue], keys: Sequence[str], ruleset: Ruleset
) -> Outcome:
    """Nothing is taken away: things stay where they are, and so do levels."""
    draft = Draft(campaign.evolve(house=tuple(rules.items())))
    before, after = (house.in_force(each, ruleset) for each in (campaign, draft.campaign))
    values = ((key, house.value_of(before, key), house.value_of(after, key)) for key in keys)
    draft.tell(HouseRuled(tuple(values)))
    for hero in campaign.roster:
        if not hero.is_npc:
            grant_levels(draft, hero.id, after)
    _tell_overfilled(draft, before, after)
    return draft.outcome


def _tell_overfilled(draft: Draft, before: Ruleset, after: Ruleset) -> None:
    for hero in draft.campaign.roster:
        for place in Place:
            items, room = hero.items(place), gear.capacity(place, after)
            load = gear.load(items, place, after)
            was = gear.load(items, place, before), gear.capacity(place, before)
            if room is not None and load > room and (load, room) != was:
                draft.tell(Overfilled(hero, place, load, room))
