"""What an audience may see. It is decided here, on the data, before any wording."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from enum import Enum, auto
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar, assert_never

from rules.model import events as ev
from rules.model.campaign import Campaign
from rules.model.character import Character, Items, Place
from rules.model.effects import events as fx
from rules.model.effects.stats import Term
from rules.model.gear import UNARMED, Weapon
from rules.model.tags import Power, Traits
from rules.notation.dice import NOTHING, Roll
from rules.russian.text import bare_name
from tgbot.campaign import reports as rp
from tgbot.campaign.journal import Entry
from tgbot.campaign.record import Record
from tgbot.campaign.reports import Fact, ImportReport, Listing, TagsRead, Withheld
from tgbot.campaign.seen import UNNAMED, Faces, Seen, Veiled
from tgbot.game import secrecy

T = TypeVar("T")

# A field that is not named here is hidden, so a new one is hidden until someone decides otherwise.
_PUBLIC_FIELDS = ("id", "name", "role", "owner", "benched", "captive", "ally")
_LOOT_FIELDS = (*Place, "coins")
# The least share of health for four, three and two quarters.
_QUARTERS = (1, 0.67, 0.34)

# These hold nothing of an NPC's but the character itself.
_PLAIN = (
    ev.Created
    | ev.Died
    | ev.Revived
    | ev.Awarded
    | ev.LevelGained
    | ev.Retired
    | ev.TookUp
    | ev.Equipped
    | ev.Removed
    | ev.Dined
    | ev.Slept
    | ev.Dropped
    | ev.Looted
    | ev.GroundCleared
    | ev.BattleBegan
    | ev.BattleEnded
    | ev.Joined
    | ev.Left
    | ev.Passed
    | ev.SearchAbandoned
    | ev.Frightened
    | ev.InitiativeRolled
    | ev.AmbushSprung
    | ev.Moved
    | ev.OrderSet
    | ev.RoundBegan
    | ev.Stepped
    | ev.Guarded
    | ev.TurnLost
    | ev.BecameFront
    | fx.BookEvent
    | fx.RollsOwed
    | fx.RollsWaived
    | fx.Shared
    | fx.Allied
    | Listing
    | Withheld
    | rp.Welcomed
    | rp.GmsListed
    | rp.SettingsListed
    | rp.Forgotten
    | rp.Unlinked
    | rp.SheetTurned
    | rp.Exported
    | ImportReport
    | rp.Remarked
    | rp.DiceRolled
    | rp.SecretOpened
    | rp.RolledInSecret
    | rp.RollSaved
    | rp.RollsListed
    | rp.HeroReport
    | rp.TurnReport
    | rp.SimulationBegun
    | rp.OrderReport
    | rp.AutomaticReport
    | rp.SceneShown
    | rp.NotesListed
    | rp.NoteChanged
    | rp.NothingAwaited
    | rp.PrivateReport
)


class Audience(Enum):
    GROUP = auto()  # and with it the sheet's view tabs
    GM = auto()  # in private
    WARY = auto()  # the group as if numbers were hidden: the journal keeps this for when they are


class Sight(NamedTuple):
    record: Seen
    facts: list[Fact]


def see(audience: Audience, record: Record, facts: Iterable[Fact] = ()) -> Sight:
    """A fact that hides nothing from this audience comes back as the same object."""
    shown, game = list(facts), record.game
    if audience is not Audience.GM and secrecy.any_in(game.characters + game.creatures, shown):
        game, shown = _with_all(game, secrecy.masked), list(map(secrecy.told, shown))
    if audience is Audience.WARY or (audience is Audience.GROUP and record.settings.hidden):
        game, shown = _with_all(game, _outlined), [_veiled(_outlined(fact)) for fact in shown]
    return Sight(Seen(record if game is record.game else record.evolve(game=game)), shown)


def keeps_secret(facts: Iterable[Fact]) -> bool:
    """Whether the words that brought these facts on may name a secret condition."""
    return any(map(secrecy.tells_a_secret, facts))


def _with_all(game: Campaign, rule: Callable[[Any], Any]) -> Campaign:
    characters, creatures = rule(game.characters), rule(game.creatures)
    if characters is game.characters and creatures is game.creatures:
        return game
    return game.evolve(characters=characters, creatures=creatures)


def _outlined(value: Any) -> Any:
    """The value with every NPC in it veiled, however deep."""
    return secrecy.mapped(value, lambda each: _outline(each) if each.is_npc else each, (Character,))


def _outline(npc: Character) -> Veiled:
    shown = _PUBLIC_FIELDS if npc.alive else _PUBLIC_FIELDS + _LOOT_FIELDS
    quarters = npc.alive + sum(npc.health / npc.max_health >= least for least in _QUARTERS)
    public = {str(name): getattr(npc, name) for name in shown}
    public["conditions"] = tuple(n for n in _untagged(npc.conditions) if n != UNNAMED)
    return Veiled.model_validate(public | {"health": quarters, "max_health": len(_QUARTERS) + 1})


def _hidden(*characters: Character | None) -> bool:
    return any(isinstance(each, Veiled) for each in characters)


def _unless(hidden: bool, fact: T, **blanks: object) -> T:
    return replace(fact, **blanks) if hidden else fact  # type: ignore[type-var]


def _veiled(fact: Fact) -> Fact:
    """Blank whatever else tells a number of the veiled characters in this fact."""
    if isinstance(fact, _PLAIN):
        return fact
    match fact:
        case ev.Edited(who, field):
            return _unless(_hidden(who) and field != "name", fact, old=None, new=None)
        case ev.Wounded(who) | ev.ShieldBroken(who):
            return _unless(_hidden(who), fact, damage=0)
        case ev.Healed(who):
            return _unless(_hidden(who), fact, gained=0)
        case ev.Stowed(who, items) | fx.Granted(who, items) | fx.Bought(who, items):
            return _unless(_hidden(who), fact, items=_untagged(items))
        case fx.Spent(who, items):
            return _unless(_hidden(who), fact, items=_untagged(items), left=0)
        case fx.ConditionPut(who, text) | fx.ConditionEnded(who, text):
            return _unless(_hidden(who), fact, text=bare_name(text))
        case fx.ConditionKeptOff(who, text, by):
            return _unless(_hidden(who), fact, text=bare_name(text), by=by and Term(UNNAMED))
        case fx.Resisted(who, ways=ways):
            unnamed = tuple((how, Term(UNNAMED)) for how, _ in ways)
            return _unless(_hidden(who), fact, before=0, after=0, ways=unnamed)
        case ev.Rolled(who) | TagsRead(who):
            return Withheld() if _hidden(who) else fact
        case ev.Given(who, to, items):
            return _unless(_hidden(who) and _hidden(to), fact, items=_untagged(items), coins=0)
        case ev.Consumed(who, item, roll):
            return _unless(_hidden(who), fact, item=bare_name(item), roll=_total(roll))
        case ev.SearchBegan(who, item) | ev.Searched(who, item):
            return _unless(_hidden(who), fact, item=bare_name(item))
        case ev.DangerRolled():
            return _danger(fact)
        case ev.MoraleRolled(danger) | ev.AmbushNoticed(danger) | ev.SaveRolled(_, danger):
            return _unless(_hidden(danger.attempt.who), fact, roll=_danger(danger))
        case ev.OpposedRolled(actor, defender):
            hidden = _hidden(actor.who, defender.who)
            return _unless(
                hidden, fact, actor=_attempt(actor), defender=_attempt(defender), tie=False
            )
        case ev.PowerUsed(who, power, _, roll):
            return _unless(_hidden(who), fact, power=_named(power), roll=_total(roll), terms=())
        case ev.Attacked(who, target, weapon, rolled):
            fact = _unless(_hidden(who), fact, weapon=_named(weapon), roll=_faces(rolled))
            fact = _unless(_hidden(who), fact, attack_terms=(), edge=None)
            fact = _unless(_hidden(who, target), fact, armor_terms=(), damage_terms=())
            hit = min(fact.damage, 1)
            return _unless(_hidden(who, target), fact, armor=0, adjustment=0, damage=hit)
        case ev.Struck(who, target, means, contest, damage=roll):
            contest = _unless(_hidden(who), contest, accuracy=0, accuracy_terms=())
            contest = _unless(_hidden(target), contest, resistance=0, resistance_terms=())
            fact = _unless(_hidden(who), fact, means=_named(means), damage=_total(roll))
            fact = _unless(_hidden(who), fact, damage_terms=())
            return _unless(_hidden(who, target), fact, contest=contest)
        case rp.TagsUnclear(who):
            return _unless(_hidden(who), fact, name="", tags=())
        case rp.Specialised(who):
            return _unless(_hidden(who), fact, specialisation="")
        case rp.DangerChances(who, chances):
            rough = tuple((check, _rough(chance)) for check, chance in chances)
            return _unless(_hidden(who), fact, chances=rough)
        case rp.OpposedChance(sides, chance):
            return _unless(_hidden(*(who for who, _ in sides)), fact, chance=_rough(chance))
        case rp.AttackChances(who, target, odds):
            rounded = replace(odds, hit=_rough(odds.hit), mean_damage=Fraction(), kill=Fraction())
            rounded = replace(rounded, own=(), theirs=())
            return _unless(_hidden(who, target), fact, odds=rounded)
        case rp.JournalListed(entries) | rp.Recap(entries=entries):
            hidden = any(entry.veiled for entry in entries)
            return _unless(hidden, fact, entries=tuple(map(_entry, entries)))
        case rp.Undone(entry):
            return _unless(bool(entry.veiled), fact, entry=_entry(entry))
        case rp.CellsRefused(cells):
            blanked = tuple(_unless(cell.of_npc, cell, typed="") for cell in cells)
            return _unless(blanked != cells, fact, cells=blanked)
        case _:
            assert_never(fact)


def _untagged(items: Items) -> Items:
    return tuple(map(bare_name, items))


def _named(means: Weapon | Power) -> Weapon | Power:
    if isinstance(means, Power):
        # That it leaves something behind is seen anyway.
        leaves = (means.name,) if means.traits.lasts or means.traits.riders else ()
        known = Traits(heals=means.heals and NOTHING, riders=leaves)
        return Power(means.name, means.is_spell, known)
    return replace(UNARMED, item=means.item and bare_name(means.item))


def _faces(roll: Roll) -> Roll:
    return Faces(roll.faces, roll.kept, 0)


def _total(roll: Roll | None) -> Roll | None:
    return roll and Roll((), (), roll.total)


def _attempt(tried: ev.Attempt) -> ev.Attempt:
    return _unless(_hidden(tried.who), tried, roll=_faces(tried.roll), terms=(), edge=None)


def _danger(rolled: ev.DangerRolled) -> ev.DangerRolled:
    return _unless(_hidden(rolled.attempt.who), rolled, attempt=_attempt(rolled.attempt))


def _rough(chance: Fraction) -> Fraction:
    return Fraction(min(int(chance * 4), 3), 4)


def _entry(entry: Entry) -> Entry:
    if not entry.veiled:
        return entry
    return replace(entry, line=entry.veiled[0], text=entry.veiled[1], veiled=None)
