"""What a fighter can try, each with the rules' verdict. The chat and the app both offer this."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from rules import play
from rules.battle import casting, system
from rules.battle.battlefield import slots, stats
from rules.effects import powers
from rules.forecast import orders, tactics
from rules.model import actions as do
from rules.model import gear
from rules.model.actions import Attack, Cast, FighterAction, Move
from rules.model.battle import Battlefield
from rules.model.campaign import Campaign
from rules.model.draft import battle_of
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.model.tags import WEAPONS, ItemKind
from rules.things import inventory
from tgbot import actions as ask
from tgbot.campaign.denial import Denial, Denied
from tgbot.campaign.record import Record
from tgbot.campaign.reports import Moves, MovesListed, Option, When

_PARTS = {
    "cast": (Cast, Denial.NO_POWERS),
    "drink": (do.Drink, Denial.NO_POTIONS),
    "fetch": (do.Fetch, Denial.EMPTY_BACKPACK),
    "walk": (Move | do.Step, Denial.NOWHERE_TO_GO),
}


def rehearsal(record: Record, by: str, when: When, ruleset: Ruleset) -> Campaign:
    """What moves are judged by. More of an order is judged from where its steps lead."""
    if when is When.NOW:
        return record.game
    game = orders.rehearsal(record.game, by, ruleset)
    earlier = (move for order in record.orders if order.id == by for move in order.deeds)
    steps = [move for move in earlier if when is When.MORE and isinstance(move, Move | do.Step)]
    with suppress(Refusal):
        return orders.rehearsal(orders.check(game, by, steps, ruleset), by, ruleset)
    return game


def moves(game: Campaign, by: str, ruleset: Ruleset, when: When = When.NOW) -> Moves:
    """The usual blow at each enemy within reach, and every other way to spend the turn."""
    options = (_option(game, way, ruleset) for way in _ways(game, by, ruleset))
    return replace(_listed(game, by, options, ruleset, when), strikes=strikes(game, by, ruleset))


def against(game: Campaign, by: str, target: str, ruleset: Ruleset, when: When = When.NOW) -> Moves:
    """Everything that is done at one character, who may be the fighter."""
    ways = [way for way in _ways(game, by, ruleset) if isinstance(way, Attack | Cast)]
    actions: list[FighterAction] = [
        way if _picks_for_itself(game, way, ruleset) else replace(way, target=target)
        for way in ways
        if _suits(game, way, target, ruleset)
    ]
    if game.fighter(by) and target != by and not isinstance(game.battle, Battlefield):
        actions.append(Move(by, target))
    return _listed(game, by, (judged(game, each, ruleset) for each in actions), ruleset, when)


def strikes(game: Campaign, by: str, ruleset: Ruleset) -> tuple[Attack, ...]:
    """At each enemy: the weapon in hand, or the best other where that cannot strike."""
    found, spare = [], _spare_weapons(game, by, ruleset)
    for target in _foes(game, by):
        if not judged(game, usual := Attack(by, target), ruleset).refusal:
            found.append(usual)
            continue
        others = (Attack(by, target, weapon) for weapon in spare)
        if legal := [each for each in others if not judged(game, each, ruleset).refusal]:
            found.append(max(legal, key=lambda each: tactics.worth(game, each, ruleset)))
    return tuple(found)


def part(record: Record, asked: ask.ShowMoves, ruleset: Ruleset) -> MovesListed:
    """If nothing of it can be done, the answer is why not."""
    by, only, when = asked.by, asked.only, asked.when
    game = rehearsal(record, by, when, ruleset)
    if only is None:
        return MovesListed(moves(game, by, ruleset, when))
    if isinstance(only, str):
        kind, lack = _PARTS[only]
        ways = (way for way in _ways(game, by, ruleset) if isinstance(way, kind))
        options = [_option(game, way, ruleset) for way in ways]
        taken = (each.refusal and each.refusal.why is Why.SLOT_TAKEN for each in options)
        if all(taken):
            raise Denied(lack, who=game.character(by).name)
    else:
        options = list(at_each(game, only, ruleset))
    listed = _listed(game, by, unless_all_refused(options), ruleset, when)
    return MovesListed(listed, only if isinstance(only, str) else "target")


def unless_all_refused(options: Iterable[Option]) -> list[Option]:
    listed = list(options)
    if all(option.refusal for option in listed) and listed[0].refusal:
        raise listed[0].refusal
    return listed


def judged(game: Campaign, action: FighterAction, ruleset: Ruleset) -> Option:
    try:
        if game.fighter(action.by):
            system.of(game).check(game, action, ruleset)
        else:
            play.check(game, action, ruleset)
    except Refusal as refusal:
        return Option(action, refusal)
    return Option(action)


def at_each(game: Campaign, way: Attack | Cast, ruleset: Ruleset) -> Iterator[Option]:
    if isinstance(way, Cast) and is_told(game, way, ruleset):
        yield judged(game, way, ruleset)
    for fighter in battle_of(game).standing():
        if _suits(game, way, fighter.id, ruleset):
            yield judged(game, replace(way, target=fighter.id), ruleset)


def takes_target(game: Campaign, way: Attack | Cast, ruleset: Ruleset) -> bool:
    if isinstance(way, Attack):
        return True
    several = casting.power_of(game, way, ruleset).traits.targets > 1
    return bool(game.fighter(way.by)) and not several and not _picks_for_itself(game, way, ruleset)


def is_told(game: Campaign, cast: Cast, ruleset: Ruleset) -> bool:
    """What it does is the GM's to tell, so anybody may be its target, or nobody."""
    power = casting.power_of(game, cast, ruleset)
    harms = casting.is_hostile(power) or stats.blow(game.character(cast.by), power, ruleset)
    return not power.friendly and not harms


def _picks_for_itself(game: Campaign, way: Attack | Cast, ruleset: Ruleset) -> bool:
    return isinstance(way, Cast) and casting.picks_its_targets(casting.power_of(game, way, ruleset))


def _suits(game: Campaign, way: Attack | Cast, target: str, ruleset: Ruleset) -> bool:
    """Whether it is worth offering: nobody looks for a button that heals the enemy."""
    mine, theirs = game.fighter(way.by), game.fighter(target)
    foe = mine.side != theirs.side if mine and theirs else None
    if isinstance(way, Cast):
        power = casting.power_of(game, way, ruleset)
        if casting.picks_its_targets(power):
            return target == way.by or bool(foe and not power.friendly)
        if power.friendly or is_told(game, way, ruleset):
            return not (power.friendly and foe)
    return foe is not False and target != way.by


def _option(game: Campaign, way: FighterAction, ruleset: Ruleset) -> Option:
    """A way that takes a target gets the only one that it can have, or is left open."""
    if not isinstance(way, Attack | Cast) or not takes_target(game, way, ruleset):
        return judged(game, way, ruleset)
    legal = list(islice((each for each in at_each(game, way, ruleset) if not each.refusal), 2))
    if len(legal) > 1:
        return Option(way, open=True)
    return legal[0] if legal else next(at_each(game, way, ruleset))


def _listed(
    game: Campaign, by: str, options: Iterable[Option], ruleset: Ruleset, when: When
) -> Moves:
    who = game.character(by)
    healing = tuple(power.name for power in powers.known(who, ruleset) if power.heals)
    return Moves(who, (), tuple(options), healing, when)


def _foes(game: Campaign, by: str) -> list[str]:
    fighter = game.fighter(by)
    return [f.id for f in battle_of(game).standing(1 - fighter.side)] if fighter else []


def _spare_weapons(game: Campaign, by: str, ruleset: Ruleset) -> list[str]:
    me = game.character(by)
    handy = dict.fromkeys(inventory.at_hand(game, me, ruleset))
    arms = (item for item in handy if gear.traits(item, ruleset).kind in WEAPONS)
    held = gear.weapon(me, ruleset).item or do.FISTS
    return [weapon for weapon in (*arms, do.FISTS) if weapon != held]


def _ways(game: Campaign, by: str, ruleset: Ruleset) -> Iterator[FighterAction]:
    """Those that take a target have none yet."""
    me, fighter = game.character(by), game.fighter(by)
    on_field = isinstance(game.battle, Battlefield)
    if fighter:
        yield Attack(by, "")
        if on_field:
            yield Attack(by, "", aimed=True)
        yield from (Attack(by, "", weapon) for weapon in _spare_weapons(game, by, ruleset))
        if not on_field:
            yield Attack(by, "", advantage=True)
            yield Attack(by, "", then=Move(by, away=True))
    yield from dict.fromkeys(Cast(by, power.name) for power in powers.known(me, ruleset))
    for item in dict.fromkeys(me.belongings):
        if gear.traits(item, ruleset).kind in (ItemKind.POTION, ItemKind.MEDICINE):
            yield do.Drink(by, item)
    if not fighter:
        return
    if on_field:
        yield from (do.Step(by, slot) for slot in slots.neighbours(fighter.place))
        yield do.Defend(by)
    else:
        half = (ruleset.skirmish.move + 1) // 2
        yield from (Move(by), *(Move(by, foe) for foe in _foes(game, by)))
        yield from (Move(by, away=True), Move(by, None, True, half), Move(by, None, False, half))
    yield from (do.Fetch(by, item) for item in dict.fromkeys(inventory.packed(me, ruleset)))
    if fighter.search:
        yield do.AbandonSearch(by)
    yield from (do.Flee(by), do.EndTurn(by))
