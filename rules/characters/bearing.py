"""Conditions come and go. Nothing here rolls a die."""

from collections.abc import Iterable, Iterator, Sequence

from rules.model import limits
from rules.model.definitions import BLEEDING, spelt_out, traits_of
from rules.model.draft import Draft
from rules.model.effects import conditions, damage
from rules.model.effects.conditions import identity, identity_of, key
from rules.model.effects.stats import Term
from rules.model.events import ConditionKeptOff, ConditionPut, Ending
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.model.tags import Resistance, Topic, read, tagged
from rules.russian.text import bare_name, split_tags


def put(draft: Draft, who_id: str, text: str, insist: bool = True) -> bool:
    """Put on exactly this text, in place of its namesake. False if it is kept off.

    Only the GM can `insist` against a namesake that would last longer.
    """
    who, stacking, name = draft[who_id], conditions.stacks_up(text), identity_of(text)
    immune = damage.immunity(who, bare_name(text), draft.ruleset)
    if immune or not _has_room(who.conditions, text):
        draft.tell(ConditionKeptOff(who, text, immune))
        return False
    namesakes = [each for each in who.conditions if identity_of(each) == name and each != text]
    if not insist and any(conditions.outlasts(each, text) for each in namesakes):
        draft.tell(ConditionKeptOff(who, text, None, outlasted=True))
        return False
    cured = tuple(word for word, how in read(text).resistances if how is Resistance.IMMUNE)
    draft.end(who_id, namesakes.__contains__, Ending.SWEPT)
    # Ruling: an antidote also cures the poison that is already there.
    draft.end(who_id, lambda c: key(c) != key(text) and damage.is_one_of(key(c), cured))
    borne = draft[who_id].conditions
    if text not in borne or (stacking and borne.count(text) < limits.STACKS):
        at = borne.index(text) if text in borne else len(borne)
        borne = (*borne[:at], text, *borne[at:])
    who = draft.change(who_id, conditions=borne)
    draft.tell(ConditionPut(who, text, borne.count(text)))
    if (fighter := draft.campaign.fighter(who_id)) and name in fighter.fresh:
        draft.set_fighter(who_id, fresh=tuple(each for each in fighter.fresh if each != name))
    return True


def _has_room(borne: Sequence[str], text: str) -> bool:
    """Secret ones are counted apart, or a refusal would betray them."""
    secret = conditions.is_secret(text)
    alike = {key(each) for each in (*borne, text) if conditions.is_secret(each) == secret}
    return len(alike) <= limits.CONDITIONS


def require_room(draft: Draft, who_id: str, text: str) -> None:
    if not _has_room(draft[who_id].conditions, text):
        raise Refusal(Why.TOO_MANY_CONDITIONS, who=draft[who_id].name, limit=limits.CONDITIONS)


def with_all_named(texts: Iterable[str], ruleset: Ruleset) -> Iterator[str]:
    """These, then whatever they name in «Справочник». Each name comes once, so a ring ends."""
    queue, seen = [(text, False) for text in texts], set[str]()
    for text, secret in queue:
        if key(text) in seen or len(seen) >= limits.TAGS:
            continue
        seen.add(key(text))
        traits = traits_of(text, ruleset)
        if secret and not traits.secret:
            text = in_secret(text, ruleset)
        yield text
        queue += [(rider, secret or traits.secret) for rider in traits.riders]


def in_secret(text: str, ruleset: Ruleset) -> str:
    name, tags = split_tags(spelt_out(text, ruleset))
    return text if read(tagged(name, tags)).secret else tagged(name, ["тайно", *tags])


def as_borne(text: str, ruleset: Ruleset) -> str:
    """With the tags that its name stands for now, less those of the moment it is put on."""
    if conditions.stacks_up(text):
        return BLEEDING
    traits = traits_of(text, ruleset)
    return conditions.left_by(bare_name(text), traits, Topic.OTHER, Topic.UNCLEAR)


def replace_public(draft: Draft, who_id: str, wanted: Sequence[str]) -> None:
    """As a cell sets them: secret conditions, and those whose text is unchanged, stay."""
    wanted = [conditions.checked(text) for text in wanted]
    if len({*map(key, wanted)}) > limits.CONDITIONS:
        raise Refusal(Why.TOO_MANY_CONDITIONS, who=draft[who_id].name, limit=limits.CONDITIONS)
    names, before = {*map(key, wanted)}, draft[who_id].conditions
    draft.end(who_id, lambda text: key(text) not in names and not conditions.is_secret(text))
    new = [text for text in wanted if text not in before and text != BLEEDING]
    for text in with_all_named(reversed(dict.fromkeys(reversed(new))), draft.ruleset):
        require_room(draft, who_id, text)
        has_own_tags = text in new and split_tags(text)[1]
        put(draft, who_id, text if has_own_tags else as_borne(text, draft.ruleset))
    stacks, had = min(wanted.count(BLEEDING), limits.STACKS), before.count(BLEEDING)
    if stacks and stacks != had:
        others = tuple(text for text in draft[who_id].conditions if text != BLEEDING)
        draft.change(who_id, conditions=others + (BLEEDING,) * (stacks - 1))
        if not put(draft, who_id, BLEEDING):
            draft.change(who_id, conditions=others)


def spend(draft: Draft, who_id: str, terms: Iterable[Term | None]) -> None:
    """«до броска»: these terms have just changed a roll."""
    names = {identity(term.name, term.secret) for term in terms if term and term.fleeting}
    if names and any(each.id == who_id for each in draft.campaign.characters):
        draft.end(who_id, lambda text: identity_of(text) in names, Ending.SPENT)
