"""NPCs whose numbers are hidden: the secret ones on the scene, and with «скрывать» all of them."""

from dataclasses import replace
from fractions import Fraction
from typing import TypeVar

from rules.model import actions as do
from rules.model import events as ev
from rules.model.campaign import Campaign
from rules.model.character import Character, Items, Place
from rules.model.effects.stats import Term
from rules.model.refusal import Refusal, Why
from rules.notation.dice import Roll
from rules.russian.text import bare_name
from tgbot.campaign import reports as rp
from tgbot.campaign.journal import Entry
from tgbot.campaign.reports import Fact, TagsRead, Withheld
from tgbot.campaign.seen import UNNAMED, Faces, Veiled
from tgbot.game.audiences.secrets import by_name
from tgbot.game.audiences.walking import mapped, parts

T = TypeVar("T")

# A field that is not named here is hidden, so a new one is hidden until someone decides otherwise.
_PUBLIC_FIELDS = ("id", "name", "role", "owner", "benched", "captive", "ally", "named", "secret")
_LOOT_FIELDS = (*Place, "coins")
# What the party loads an ally with. It could not be taken back if it were hidden.
_LOAD_FIELDS = (Place.BELT, Place.BACKPACK)
# The facts of a refusal that tell what somebody has.
_HOLDINGS = {"have", "free"}
# The least share of health for four, three and two quarters.
_QUARTERS = (1, 0.67, 0.34)
# Likewise a fact that holds a veiled NPC beside a number or a text is withheld, unless `_veiled`
# blanks it or it is among these, whose numbers are not the NPC's own.
_IN_PLAIN_SIGHT = (
    ev.BattleBegan
    | ev.InitiativeRolled
    | ev.OrderSet
    | ev.Moved
    | ev.Stepped
    | ev.Guarded
    | ev.TurnLost
    | ev.Dropped
    | ev.Looted
    | ev.Removed
    | ev.Shared
    | ev.EffectRevealed
    | rp.Ground
    | rp.CounterShown
    | rp.Rested
    | rp.OrderReport
)


def over(value: T, hidden: bool) -> T:
    """The value with each such NPC in it veiled, however deep."""

    def covered(each: Character) -> Character:
        covers = each.secret or (hidden and each.is_creature)
        return _outline(each) if covers and not isinstance(each, Veiled) else each

    shown: T = mapped(value, covered, (Character,))
    return shown


def over_all(game: Campaign, hidden: bool) -> Campaign:
    if not hidden and not any(each.secret for each in game.characters):
        return game
    return game.evolve(
        characters=over(game.characters, hidden), creatures=over(game.creatures, hidden)
    )


def told(fact: Fact, hidden: bool) -> Fact:
    if hidden:
        fact = mapped(fact, _without_numbers, (Entry, rp.CellRefused))
    covered = over(fact, hidden)
    if isinstance(covered, rp.TimePassed):
        gains = tuple(gain for gain in covered.gains if not _hidden(gain[0]))
        return _unless(gains != covered.gains, covered, gains=gains)
    return fact if covered is fact else _veiled(covered)


def refused(refusal: Refusal, seen: Campaign) -> Refusal:
    """The same object, unless it counts or lists what a veiled NPC carries."""
    tells = _HOLDINGS & refusal.facts.keys() or refusal.why is Why.HANDS_FULL
    name = refusal.facts.get("who")
    if tells and _hidden(*(each for each in seen.characters if each.name == name)):
        return Refusal(Why.TAKES_NO_MORE, who=name)
    return refusal


def _outline(npc: Character) -> Veiled:
    shown: tuple[str, ...] = _PUBLIC_FIELDS
    if not npc.alive:
        shown += _LOOT_FIELDS
    elif npc.ally and not npc.secret:
        shown += _LOAD_FIELDS
    quarters = npc.alive + sum(npc.health / npc.max_health >= least for least in _QUARTERS)
    public = {str(name): getattr(npc, name) for name in shown}
    public["conditions"] = _untagged(npc.conditions)
    return Veiled.model_validate(public | {"health": quarters, "max_health": len(_QUARTERS) + 1})


def _hidden(*characters: object) -> bool:
    return any(isinstance(each, Veiled) for each in characters)


def _unless(hidden: bool, fact: T, **blanks: object) -> T:
    return replace(fact, **blanks) if hidden else fact  # type: ignore[type-var]


def _veiled(fact: Fact) -> Fact:
    """Blank whatever else tells a number of the veiled characters in this fact."""
    match fact:
        case ev.Edited(who, field):
            return _unless(_hidden(who) and field != "name", fact, old=None, new=None)
        case ev.Wounded(who) | ev.ShieldBroken(who):
            return _unless(_hidden(who), fact, damage=0)
        case ev.Healed(who):
            return _unless(_hidden(who), fact, gained=0)
        case ev.Stowed(who, items) | ev.Granted(who, items) | ev.Bought(who, items):
            return _unless(_hidden(who), fact, items=_untagged(items))
        case ev.Spent(who, items):
            return _unless(_hidden(who), fact, items=_untagged(items), left=0)
        case ev.ConditionPut(who, text) | ev.ConditionEnded(who, text):
            return _unless(_hidden(who), fact, text=bare_name(text))
        case ev.ConditionKeptOff(who, text, by):
            return _unless(_hidden(who), fact, text=bare_name(text), by=by and Term(UNNAMED))
        case ev.Resisted(who, ways=ways):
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
            return _unless(_hidden(who), fact, power=by_name(power), roll=_total(roll), terms=())
        case ev.Attacked(who, target, weapon, rolled):
            fact = _unless(_hidden(who), fact, weapon=by_name(weapon), roll=_faces(rolled))
            fact = _unless(_hidden(who), fact, attack_terms=(), edge=None)
            fact = _unless(_hidden(who, target), fact, armor_terms=(), damage_terms=())
            hit = min(fact.damage, 1)
            return _unless(_hidden(who, target), fact, armor=0, adjustment=0, damage=hit)
        case ev.Struck(who, target, means, contest, damage=roll):
            contest = _unless(_hidden(who), contest, accuracy=0, accuracy_terms=())
            contest = _unless(_hidden(target), contest, resistance=0, resistance_terms=())
            fact = _unless(_hidden(who), fact, means=by_name(means), damage=_total(roll))
            fact = _unless(_hidden(who), fact, damage_terms=())
            return _unless(_hidden(who, target), fact, contest=contest)
        case rp.TagsUnclear(who):
            return _unless(_hidden(who), fact, name="", tags=())
        case rp.Specialised(who):
            return _unless(_hidden(who), fact, specialisation="")
        case rp.DangerChances() | rp.OpposedChance() | rp.AttackChances() if _any_secret(fact):
            return Withheld()  # even a rough chance would tell
        case rp.DangerChances(who, chances):
            rough = tuple((check, _rough(chance)) for check, chance in chances)
            return _unless(_hidden(who), fact, chances=rough)
        case rp.OpposedChance(sides, chance):
            return _unless(_hidden(*(who for who, _ in sides)), fact, chance=_rough(chance))
        case rp.AttackChances(who, target, odds):
            rounded = replace(odds, hit=_rough(odds.hit), mean_damage=Fraction(), kill=Fraction())
            rounded = replace(rounded, own=(), theirs=())
            return _unless(_hidden(who, target), fact, odds=rounded)
        case ev.Slept(who):
            return _unless(_hidden(who), fact, gained=0)
        case rp.Turn(moves):
            return replace(fact, moves=tuple(map(_moves, moves)))
        case rp.MovesListed(moves, part):
            left = _moves(moves)
            return Withheld() if part and not left.options else replace(fact, moves=left)
        case _:
            pass
    tells = any(type(each) in (int, str, Fraction) for each in parts(fact))
    return Withheld() if tells and not isinstance(fact, _IN_PLAIN_SIGHT) else fact


def _moves(moves: rp.Moves) -> rp.Moves:
    """Only those that anybody has. The others would name its powers and things."""

    def is_common(action: do.FighterAction) -> bool:
        if isinstance(action, do.Attack):
            return not action.weapon
        return not isinstance(action, do.Cast | do.Drink | do.Fetch)

    common = tuple(each for each in moves.options if is_common(each.action))
    return _unless(_hidden(moves.who), moves, options=common, healing=())


def _untagged(items: Items) -> Items:
    return tuple(map(bare_name, items))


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


def _without_numbers(words: Entry | rp.CellRefused) -> Entry | rp.CellRefused:
    if isinstance(words, rp.CellRefused):
        return _unless(words.of_npc, words, typed="")
    if not words.veiled:
        return words
    return replace(words, line=words.veiled[0], text=words.veiled[1], veiled=None)


def _any_secret(fact: Fact) -> bool:
    return any(isinstance(each, Character) and each.secret for each in parts(fact))


def shows(facts: list[Fact], hidden: bool) -> bool:
    """Whether anyone who reads these can tell that numbers were left out."""
    kinds = (Veiled, Entry) if hidden else (Veiled,)
    return mapped(listed := tuple(facts), lambda _: None, kinds) is not listed
