"""What lands on a character: damage through resistance, healing, saves, and conditions."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from rules import rolls
from rules.characters import bearing
from rules.model.character import Ability, Character
from rules.model.definitions import traits_of
from rules.model.draft import Draft, living
from rules.model.effects import conditions, damage
from rules.model.effects.damage import Blow, Kinds
from rules.model.effects.stats import Term
from rules.model.events import ConditionKeptOff, Healed, Resisted, Rolled, SaveRolled
from rules.model.gear import Weapon
from rules.model.refusal import Refusal, Why
from rules.model.tags import Power, Resistance, Topic, Traits
from rules.notation.dice import Amount
from rules.russian.text import bare_name

Dealt = Iterable[tuple[int, Kinds]]


class Due(NamedTuple):
    cause: Term
    what: Blow | Amount  # damage, or healing


def softened(draft: Draft, target_id: str, dealt: Dealt, half: bool) -> int:
    """What is left of the damage."""
    target, before, after, ways = draft[target_id], 0, 0, dict[Resistance, Term]()
    for amount, kinds in dealt:
        found = damage.resistances(target, kinds, draft.ruleset)
        before, after = before + max(amount, 0), after + damage.resisted(amount, found)
        ways |= found
    if ways and before:
        draft.tell(Resisted(target, before, after, tuple(ways.items())))
    if half and after:
        draft.tell(Resisted(target, after, damage.halved(after), ()))
    return damage.halved(after) if half else after


def hurt(draft: Draft, target_id: str, dealt: Dealt, half: bool) -> None:
    told = len(draft.events)
    if (amount := softened(draft, target_id, dealt, half)) or len(draft.events) == told:
        draft.wound(target_id, amount)


def save(draft: Draft, who_id: str, ability: Ability, against: Term) -> bool:
    return rolls.risk(draft, rolls.Try(draft[who_id], ability), partial(SaveRolled, against))


def at_once(draft: Draft, who_id: str, cause: Term, traits: Traits, half: bool = False) -> None:
    """The damage or healing of a trap, or of a condition as it is put on."""
    heals, blow = None if half else traits.heals, damage.blow(traits, (cause.name,))
    settle(draft, who_id, [Due(cause, what) for what in (heals, blow) if what], half)


def settle(draft: Draft, who_id: str, due: Sequence[Due], half: bool = False) -> None:
    """Ruling: what falls due together is one sum, so its order decides nothing."""
    harms, gains, dice = list[tuple[int, Term]](), list[tuple[int, Term]](), draft.dice
    for cause, what in due:
        roll, dealt = what.roll(dice) if isinstance(what, Blow) else (what.roll(dice), None)
        if roll.faces:
            draft.tell(Rolled(draft[who_id], cause, roll, heals=dealt is None))
        told = len(draft.events)
        if dealt is None:
            gains.append((max(roll.total, 0), cause))
        elif (amount := softened(draft, who_id, dealt, half)) or len(draft.events) == told:
            harms.append((amount, cause))
    who = draft[who_id]
    lost, gained = (sum(amount for amount, _ in each) for each in (harms, gains))
    # Wounds come first, so that no healing is lost to the maximum, unless they alone would kill.
    for amount, cause in gains if lost >= who.health else ():
        draft.heal(who_id, amount, cause)
        draft.events[-1] = Healed(draft[who_id], amount, cause)
    left = who.health + (gained if lost >= who.health else 0)
    for amount, cause in harms:
        if draft[who_id].alive:
            left -= amount
            draft.wound(who_id, amount, cause, down_to=min(max(left, 0), who.max_health))
    for amount, cause in gains if lost < who.health else ():
        draft.heal(who_id, amount, cause)


def cause_of(condition: str) -> Term:
    return Term(bare_name(condition), secret=conditions.is_secret(condition))


def with_term(draft: Draft, who_id: str, text: str) -> str:
    """The condition with the dice of its duration rolled, in plain sight."""

    def throw(amount: Amount) -> int:
        roll = amount.roll(draft.dice)
        draft.tell(Rolled(draft[who_id], cause_of(text), roll, term=True))
        return roll.total

    return conditions.with_term_rolled(text, throw)


def inflict(
    draft: Draft, who_id: str, texts: Iterable[str], saves: bool = False, insist: bool = False
) -> None:
    """Put on conditions and all that they name. With `saves`, those that allow one get it."""
    for text in bearing.with_all_named(texts, draft.ruleset):
        traits, borne = traits_of(text, draft.ruleset), bearing.as_borne(text, draft.ruleset)
        cause = Term(bare_name(text), secret=traits.secret)
        if not draft[who_id].alive:
            return
        if immune := damage.immunity(draft[who_id], cause.name, draft.ruleset):
            draft.tell(ConditionKeptOff(draft[who_id], borne, immune))
            continue
        saved = bool(saves and traits.save and save(draft, who_id, traits.save, cause))
        if not saved or traits.half:
            at_once(draft, who_id, cause, traits, half=saved)
        stays = traits.lasts or not (traits.harms or traits.heals)
        if stays and not saved and draft[who_id].alive:
            bearing.put(draft, who_id, with_term(draft, who_id, borne), insist)


def mark_of(means: Weapon | Power) -> tuple[str, bool]:
    """Its name, and whether a hit leaves a condition of that name."""
    if isinstance(means, Power):
        return means.name, means.traits.lasts and not means.sharpened
    return bare_name(means.item or ""), means.traits.coated


def leave(
    draft: Draft, who_id: str, name: str, traits: Traits, *, own: bool = True, saves: bool = False
) -> None:
    """After a hit, a sip or a spell: a condition of its own name, and those that it names."""
    if not (own := own and traits.lasts) and not traits.riders:
        return
    if own and draft[who_id].alive:
        borne = with_term(draft, who_id, conditions.left_by(name, traits))
        bearing.put(draft, who_id, borne, insist=False)
    secret = bool(traits.about(Topic.SECRECY))
    named = (bearing.in_secret(each, draft.ruleset) if secret else each for each in traits.riders)
    inflict(draft, who_id, named, saves and not traits.save)


def put_on(draft: Draft, who: Character, text: str) -> None:
    """The GM's word, so no save."""
    who, text = living(who), conditions.checked(text)
    bearing.require_room(draft, who.id, conditions.checked(bearing.as_borne(text, draft.ruleset)))
    inflict(draft, who.id, [text], insist=True)


def take_off(draft: Draft, who: Character, name: str | None) -> None:
    named = [c for c in who.conditions if name is None or conditions.key(c) == conditions.key(name)]
    # Of an open and a secret one that share the name, the open one goes first.
    open_ = [text for text in named if name and not conditions.is_secret(text)]
    if not named:
        why = Why.NO_CONDITIONS if name is None else Why.NO_SUCH_CONDITION
        raise Refusal(why, who=who.name, what=name)
    draft.end(who.id, (open_ or named).__contains__)
