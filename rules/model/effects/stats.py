"""A character's numbers in force: the stored base, with gear and conditions as named terms."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rules.model import gear, limits
from rules.model.character import Character, Items
from rules.model.definitions import traits_of
from rules.model.effects import conditions
from rules.model.gear import Weapon
from rules.model.ruleset import Ruleset
from rules.model.tags import WEAPONS, ItemKind, Power, Stat, Topic, Traits, Until, read
from rules.russian.text import bare_name, fold

# What a blank battlefield stat is derived from.
_FOLLOWS = {
    Stat.ACCURACY: Stat.ATTACK,
    Stat.BLOCK: Stat.ARMOR,
    Stat.ENDURANCE: Stat.STRENGTH,
    Stat.REACTION: Stat.DEXTERITY,
    Stat.WILL_DEFENCE: Stat.WILL,
}
OF_A_STRIKE = (Stat.ATTACK, Stat.ACCURACY, Stat.DAMAGE)


@dataclass(frozen=True, slots=True)
class Term:
    """One named part of a sum."""

    name: str
    value: int = 0
    secret: bool = False
    fleeting: bool = False  # its condition is spent by the roll


Terms = tuple[Term, ...]


class Sum(NamedTuple):
    total: int
    base: int
    terms: Terms = ()


class Source(NamedTuple):
    """A condition, or a thing that is worn or held."""

    name: str
    traits: Traits
    condition: str | None = None  # its text; None for a thing

    def term(self, value: int = 0) -> Term:
        borne = self.condition is not None
        fleeting = borne and Until.ROLL in self.traits.until
        return Term(self.name, value, self.traits.secret, fleeting)


class Bearing(NamedTuple):
    """All that bears on a character."""

    sources: tuple[Source, ...]
    terms: dict[Stat, Terms]
    advantage: Term | None
    skips: Term | None
    resists: bool
    ticks: bool


def stat(
    character: Character, which: Stat, ruleset: Ruleset, means: Weapon | Power | None = None
) -> Sum:
    """The one place where a number is worked out. `means` is what is being struck with."""
    terms = bearing(character, ruleset).terms.get(which, ())
    if means and means.traits.modifiers and which in OF_A_STRIKE:
        terms += _of_means(means, which)
    base: int | None
    if which is Stat.ARMOR:
        base = gear.armor(character.worn, character.hands, ruleset)
    elif which is Stat.DAMAGE:
        base = 0
    elif (base := getattr(character, which)) is None:
        rules = ruleset.battlefield
        base = rules.speed
        if followed := _FOLLOWS.get(which):
            _, bonus, theirs = stat(character, followed, ruleset, means)
            bonus -= ruleset.armor.base if followed is Stat.ARMOR else 0
            base = rules.stat_base + rules.stat_step * bonus
            terms = _scaled(theirs, rules.stat_step) + terms if theirs else terms
    if not terms:
        return Sum(base, base)
    total = base + sum([term.value for term in terms])
    if which is Stat.SPEED:
        low, high = limits.BOUNDS["speed"]
        total = min(max(total, low), high)
    return Sum(total, base, terms)


def armor(character: Character, ruleset: Ruleset) -> int:
    return stat(character, Stat.ARMOR, ruleset).total


def advantage(character: Character, ruleset: Ruleset, weapon: Weapon | None = None) -> Term | None:
    """What gives advantage on 2d6 rolls, if anything does."""
    if weapon and weapon.item and weapon.traits.advantage and not weapon.traits.coated:
        return Term(bare_name(weapon.item), secret=weapon.traits.secret)
    return bearing(character, ruleset).advantage


def bearing(character: Character, ruleset: Ruleset) -> Bearing:
    return _bearing(character.hands, character.worn, character.conditions, ruleset)


def of_condition(text: str, ruleset: Ruleset) -> Traits:
    """A condition keeps the tags that it was put on with. Only bleeding follows the rules."""
    return traits_of(text, ruleset) if conditions.stacks_up(text) else read(text)


@lru_cache(maxsize=4096)
def _bearing(hands: Items, worn: Items, borne: tuple[str, ...], ruleset: Ruleset) -> Bearing:
    things = {fold(bare_name(item)): item for item in (*worn, *hands) if _counts(item, ruleset)}
    sources = (
        *(Source(bare_name(item), gear.traits(item, ruleset)) for item in things.values()),
        *(Source(bare_name(text), of_condition(text, ruleset), text) for text in borne),
    )
    terms: dict[Stat, Terms] = {}
    hides = [source for source in sources if source.traits.natural_armor is not None]
    if best := max(hides, key=lambda source: source.traits.natural_armor or 0, default=None):
        terms[Stat.ARMOR] = (best.term((best.traits.natural_armor or 0) - ruleset.armor.base),)
    for source in sources:
        for which, value in source.traits.modifiers:
            if not (_is_weapon(source) and which in OF_A_STRIKE):
                terms[which] = (*terms.get(which, ()), source.term(value))
    edges = [s.term() for s in sources if s.traits.advantage and not _is_weapon(s)]
    skips = [s.term() for s in sources if s.traits.skips]
    return Bearing(
        sources,
        terms,
        min(edges, key=lambda term: (term.fleeting, term.secret), default=None),
        min(skips, key=lambda term: term.secret, default=None),
        any(source.traits.resistances for source in sources),
        any(source.traits.ticks for source in sources),
    )


def _is_weapon(source: Source) -> bool:
    return source.condition is None and source.traits.kind in WEAPONS


def _counts(item: str, ruleset: Ruleset) -> bool:
    """A potion's tags are for the drinker, and a coated weapon's for whoever it hits."""
    found = gear.traits(item, ruleset)
    return (
        bool(found.about(Topic.LASTING)) and found.kind is not ItemKind.POTION and not found.coated
    )


def _of_means(means: Weapon | Power, which: Stat) -> Terms:
    if isinstance(means, Power):
        name, counts = means.name, means.sharpened
    else:
        name = bare_name(means.item or "")
        counts = means.traits.kind in WEAPONS and not means.traits.coated
    return tuple(
        Term(name, n, means.traits.secret)
        for each, n in means.traits.modifiers
        if counts and each is which
    )


@lru_cache(maxsize=1024)
def _scaled(terms: Terms, step: int) -> Terms:
    return tuple(Term(t.name, t.value * step, t.secret, t.fleeting) for t in terms)
