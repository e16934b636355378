"""The GM's own rules: entries of «Справочник», and numbers changed for this campaign."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from rules.characters import bearing
from rules.characters.edits import grant_levels
from rules.model import definitions, gear, house, limits
from rules.model.campaign import HouseValue
from rules.model.character import Place
from rules.model.definitions import BLEEDING, Definition
from rules.model.draft import Draft
from rules.model.effects import conditions
from rules.model.events import Defined, EffectRevealed, HouseRuled, Overfilled, Undefined
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset, host_of
from rules.model.secrets import rewritten, without_secrecy
from rules.model.tags import read, tagged
from rules.russian.text import bare_name, fold, split_list, split_tags


def define(
    draft: Draft, definition_id: str | None, values: Mapping[str, Any], secret: bool = False
) -> None:
    """A price among the tags wins over `price`. What is secret stays so when it is changed."""
    before = house.in_force(draft.campaign, draft.ruleset)
    given = definitions.entries(before).get(definition_id) if definition_id else None
    known = definitions.entries(before, secret or bool(given and given.secret))
    name = fold(bare_name(str(values.get("name", ""))))
    namesakes = [each for each in known.values() if definitions.name_key(each.name) == name]
    old = next(reversed(namesakes), None) if definition_id is None else known.get(definition_id)
    if namesakes and old not in namesakes:
        raise Refusal(Why.DEFINED_ALREADY, what=namesakes[0].name)
    new = _with_values(old or Definition(definition_id or "", "", "", secret=secret), values)
    new = new._replace(secret=new.secret or definitions.brings_a_secret(new.text, before))
    if definition_id is None and not old:
        new = new._replace(id=draft.fresh_id(new.secret))
    if old and old.name == BLEEDING and fold(new.name) != fold(BLEEDING):
        raise Refusal(Why.KEEPS_ITS_NAME, what=BLEEDING)
    if new != old:
        _store(draft, new)
    if old and old.secret and old.tags:
        draft.campaign = rewritten(draft.campaign, lambda t: new.text if t == old.text else t)
    draft.ruleset = after = house.in_force(draft.campaign, before)
    draft.tell(Defined(new, old))
    for bearer in () if old or new.secret else draft.campaign.characters:
        # A condition that was only a name so far gets its meaning.
        for text in bearer.conditions:
            if fold(text) == fold(new.name) and bearing.as_borne(text, after) != text:
                bearing.put(draft, bearer.id, bearing.as_borne(text, after))
    _tell_overfilled(draft, before)


def _store(draft: Draft, entry: Definition) -> None:
    """In its own list, and in place if it was there."""
    lines, start = getattr(draft.campaign, home := _home(entry.secret)), f"{entry.id}|"
    at = next((n for n, line in enumerate(lines) if line.startswith(start)), len(lines))
    if at == len(lines) >= limits.DEFINITIONS:
        raise Refusal(Why.TOO_MANY_DEFINITIONS, limit=limits.DEFINITIONS)
    draft.set(**{home: (*lines[:at], entry.line, *lines[at + 1 :])})
    if entry.secret:
        _strike_off(draft, entry.id, secret=False)


def _strike_off(draft: Draft, entry_id: str, secret: bool) -> bool:
    """Whether that list had it."""
    lines = getattr(draft.campaign, _home(secret))
    kept = tuple(line for line in lines if line.partition("|")[0] != entry_id)
    draft.set(**{_home(secret): kept})
    return len(kept) < len(lines)


def _home(secret: bool) -> str:
    return "secret_definitions" if secret else "definitions"


def reveal(draft: Draft, name: str) -> None:
    """Open the entry of this name, and every thing, power and condition that goes by it."""
    entry = definitions.named(name, draft.ruleset)
    entry = entry if entry and entry.secret else None
    texts: list[str] = []

    def opened(text: str) -> str:
        if fold(bare_name(text)) != fold(name) or not read(text).secret:
            return text
        texts.append(without_secrecy(text))
        return texts[-1]

    draft.campaign = rewritten(draft.campaign, opened)
    if not entry and not texts:
        raise Refusal(Why.NOT_A_SECRET, what=name)
    if entry:
        taken = definitions.named(name, draft.ruleset, secrets=False)
        if taken and taken.id != entry.id:
            raise Refusal(Why.DEFINED_ALREADY, what=taken.name)
        _strike_off(draft, entry.id, secret=True)
        tags = ", ".join(split_tags(without_secrecy(entry.text))[1])
        _store(draft, entry := entry._replace(tags=tags, secret=False))
    bearers = tuple(
        each
        for each in draft.campaign.characters
        if fold(name) in map(conditions.key, (*each.conditions, *each.belongings))
    )
    draft.tell(EffectRevealed(entry.text if entry else texts[0], bearers))


def _with_values(old: Definition, values: Mapping[str, Any]) -> Definition:
    name, inline = split_tags(conditions.checked(values.get("name", old.name)))
    listed = values.get("tags", old.tags)
    if len(listed) > limits.EFFECT_LENGTH:
        raise Refusal(Why.EFFECT_TOO_LONG, limit=limits.EFFECT_LENGTH)
    _, tags = split_tags(conditions.checked(tagged(name, [*inline, *split_list(listed)])))
    name = BLEEDING if conditions.stacks_up(name) else name
    new = Definition.priced(old.id, name, ", ".join(tags))
    price = values.get("price", old.price) if new.price is None else new.price
    if price is not None and not 0 <= price <= limits.PRICE:
        raise Refusal(Why.BAD_PRICE, limit=limits.PRICE)
    return new._replace(price=price, secret=old.secret)


def undefine(draft: Draft, definition_id: str) -> None:
    """A changed built-in entry is reset. Conditions that are on keep their tags."""
    before = house.in_force(draft.campaign, draft.ruleset)
    old = definitions.entries(before)[definition_id]
    if not _strike_off(draft, old.id, old.secret):
        raise Refusal(Why.BUILT_IN_DEFINITION, what=old.name)
    usual = definitions.built_in(before).get(old.id)
    if usual and (taken := definitions.named(usual.name, before)) and taken.id != old.id:
        raise Refusal(Why.DEFINED_ALREADY, what=taken.name)
    draft.tell(Undefined(usual._replace(secret=old.secret) if usual else old, usual is not None))
    _tell_overfilled(draft, before)


def set_rule(draft: Draft, key: str, value: HouseValue) -> None:
    host, section = host_of(draft.ruleset), key.partition(".")[0]
    try:
        ruled = house.changed(host, key, value)
    except ValidationError:
        raise Refusal(Why.BAD_HOUSE_VALUE) from None
    rules = dict(draft.campaign.house) | {key: value}
    if getattr(ruled, section) == getattr(host, section):
        del rules[key]
    _ruled(draft, rules, [key])


def reset_rules(draft: Draft, keys: Sequence[str]) -> None:
    keys = keys or [key for key, _ in draft.campaign.house]
    _ruled(draft, {k: v for k, v in draft.campaign.house if k not in keys}, keys)


def _ruled(draft: Draft, rules: dict[str, HouseValue], keys: Sequence[str]) -> None:
    """Nothing is taken away: things stay where they are, and so do levels."""
    before = house.in_force(draft.campaign, draft.ruleset)
    draft.set(house=tuple(rules.items()))
    draft.ruleset = after = house.in_force(draft.campaign, before)
    values = ((key, house.value_of(before, key), house.value_of(after, key)) for key in keys)
    draft.tell(HouseRuled(tuple(values)))
    for hero in draft.campaign.roster:
        if not hero.is_npc:
            grant_levels(draft, hero.id)
    _tell_overfilled(draft, before)


def _tell_overfilled(draft: Draft, before: Ruleset) -> None:
    after = house.in_force(draft.campaign, before)
    for hero in draft.campaign.roster:
        for place in Place:
            items, room = hero.items(place), gear.capacity(place, after)
            load = gear.load(items, place, after)
            was = gear.load(items, place, before), gear.capacity(place, before)
            if room is not None and load > room and (load, room) != was:
                draft.tell(Overfilled(hero, place, load, room))
