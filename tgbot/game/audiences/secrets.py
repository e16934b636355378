"""What does not exist for the group: secret creatures, entries, notes, conditions and tags."""

from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

from rules.battle import system
from rules.model import events as ev
from rules.model import items
from rules.model.campaign import Campaign
from rules.model.character import Character, Owed
from rules.model.definitions import Definition
from rules.model.effects.stats import Term
from rules.model.gear import UNARMED, Weapon
from rules.model.secrets import any_concealed, is_concealed, lists_of, with_texts
from rules.model.tags import Power, Traits
from rules.notation.dice import NOTHING
from rules.russian.text import bare_name
from tgbot.campaign import reports as rp
from tgbot.campaign.journal import Entry
from tgbot.campaign.reports import Fact, Withheld
from tgbot.campaign.seen import UNNAMED
from tgbot.game.audiences import notebook
from tgbot.game.audiences.walking import mapped, parts

_UNNAMED_TRAP = "Ловушка"
# Games that were found to have no secrets, by `id`. A request asks this of one several times.
_OPEN_GAMES = WeakValueDictionary[int, Campaign]()


class _Unknown(Exception):
    """A fact holds something of which the group may not even learn that it is there."""


def taken_out(game: Campaign) -> Campaign:
    """The same object if it has no secrets. An NPC on the scene stays, for `veil` to cover."""
    if _OPEN_GAMES.get(id(game)) is game:
        return game
    everybody = game.characters + game.creatures
    prepared = game.secret_definitions or any(each.is_unknown for each in everybody)
    if not prepared and not _conceals(game) and not any(map(_has_secrets, everybody)):
        _OPEN_GAMES[id(game)] = game
        return game
    battle = game.battle
    for fighter in battle.fighters if battle else ():
        search = fighter.search and fighter.search.evolve(item=items.shown(fighter.search.item))
        battle = battle and battle.put(with_texts(fighter, items.shown).evolve(search=search))
    return with_texts(game, items.shown).evolve(
        characters=tuple(_cleared(each) for each in game.characters if not each.is_unknown),
        creatures=tuple(_cleared(each) for each in game.creatures if not each.secret),
        secret_definitions=(),
        battle=battle,
    )


def with_things_shown(game: Campaign) -> Campaign:
    if not _conceals(game) and not any(map(_conceals, game.characters)):
        return game
    shown = (
        with_texts(who, items.shown).evolve(conditions=who.conditions) for who in game.characters
    )
    return with_texts(game, items.shown).evolve(characters=tuple(shown))


def told(fact: Fact) -> Fact:
    if isinstance(fact, rp.NotebookReport):
        return notebook.told(fact)
    if _is_all_secret(fact):
        return Withheld()
    kinds = (str, Character, Term, Owed, Weapon, Power, Definition, Entry)
    try:
        shown: Fact = mapped(fact, _part, kinds)
    except _Unknown:
        return Withheld()
    unchanged = isinstance(shown, ev.Edited) and shown.old == shown.new
    return Withheld() if unchanged else shown


def is_kept_back(fact: Fact) -> bool:
    """Whether the group misses what it is about, so that a GM has to be told apart."""
    if isinstance(fact, rp.NotebookReport):
        return notebook.told(fact) is not fact
    if isinstance(fact, ev.Wounded | ev.Healed):
        return bool(fact.cause and fact.cause.secret)
    if isinstance(fact, ev.RollsOwed):
        return any(is_concealed(each.trap) for _, each in fact.owed)
    return isinstance(told(fact), Withheld) and not isinstance(fact, Withheld)


def names_one(value: object) -> bool:
    """Whether an action or a fact spells out tags that are secret."""
    return any(isinstance(part, str) and is_concealed(part) for part in parts(value))


def _is_all_secret(fact: Fact) -> bool:
    match fact:
        case ev.ConditionPut(_, text) | ev.ConditionEnded(_, text) | ev.ConditionKeptOff(_, text):
            return is_concealed(text)
        case ev.Rolled(cause=term) | ev.SaveRolled(term):
            return term.secret
        case ev.Edited(who, field):
            return field == "secret_notes" or (who.secret and field not in ("name", "health"))
        case rp.TagsUnclear() | rp.TagsRead():
            return fact.secret
        case rp.ImportOffered(cargo=cargo) | rp.Imported(cargo):
            return cargo.private
        case rp.ImportBrowsed(preview):
            return preview.cargo.private
        case rp.SecretsListed() | rp.KeptSecret():
            return True
        case rp.Undone(entry):
            return entry.backstage
        case rp.SimulationBegun(game, fight):
            sides = system.with_allies(game, fight) if fight else ()
            listed = [each.id for side in sides for each in side]
            fighting = game.battle.fighters if game.battle and not fight else ()
            involved = map(game.find, listed + [each.id for each in fighting])
            return any(each and each.secret for each in involved)
        case _:
            return False


def _part(value: Any) -> Any:
    match value:
        case str():
            return items.shown(value)
        case Character(is_unknown=True) | Definition(secret=True):
            raise _Unknown
        case Character():
            return _cleared(value)
        case Term(secret=True):
            return replace(value, name=UNNAMED)
        case Owed() if is_concealed(value.trap):
            return value.evolve(trap=_UNNAMED_TRAP)
        case Weapon() | Power() if value.traits.secret:
            return by_name(value)
        case _:
            return value


def by_name(means: Weapon | Power) -> Weapon | Power:
    if isinstance(means, Power):
        # That it leaves something behind is seen anyway, unless that is secret too.
        own = means.traits
        leaves = (means.name,) if (own.lasts or own.riders) and not own.secret else ()
        shown = Traits(heals=means.heals and NOTHING, riders=leaves)
        return Power(means.name, means.is_spell, shown)
    return replace(UNARMED, item=means.item and bare_name(means.item))


def _conceals(holder: Campaign | Character) -> bool:
    held = filter(None, map(vars(holder).get, lists_of(type(holder))))
    return any(map(any_concealed, held))


def _has_secrets(who: Character) -> bool:
    owes = who.owed and any(is_concealed(each.trap) for each in who.owed)
    return bool(who.secret_notes or owes or _conceals(who))


def _cleared(who: Character) -> Character:
    if not _has_secrets(who):
        return who
    borne = tuple(text for text in who.conditions if not is_concealed(text))
    who = who.evolve(conditions=borne, secret_notes="", owed=tuple(map(_part, who.owed)))
    return with_texts(who, items.shown)
