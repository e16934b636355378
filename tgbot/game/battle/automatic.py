"""What waits for nobody: orders, autopilots, NPCs, and a turn or a roll past its deadline."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from rules.battle import system
from rules.forecast import tactics
from rules.forecast.orders import Orderable
from rules.model import events as ev
from rules.model.actions import MakeOwedRoll, PlayNpcs, Skip
from rules.model.draft import battle_of, living
from rules.model.effects.conditions import identity_of
from tgbot import actions as ask
from tgbot.campaign import calendar, timers
from tgbot.campaign import reports as rp
from tgbot.campaign.denial import Denial, Denied
from tgbot.campaign.record import Record
from tgbot.campaign.reports import Fact
from tgbot.game.battle import orders
from tgbot.game.request import Request

MOST_MOVES, LAST_MOVES = 24, 4

_Move = (
    ev.Attacked
    | ev.Struck
    | ev.PowerUsed
    | ev.Moved
    | ev.Stepped
    | ev.Guarded
    | ev.Passed
    | ev.TurnLost
)
_NewRound = ev.InitiativeRolled | ev.RoundBegan
_Detail = ev.Wounded | ev.Healed | ev.Rolled | ev.SaveRolled | ev.BecameFront | rp.PlayedFor


def perform(request: Request, action: ask.AutomaticAction) -> Iterator[Fact]:
    match action:
        case ask.SetAutopilot(by, on):
            who = living(request.character(by)) if on else request.character(by)
            if not on and who.is_npc and request.record.settings.auto:
                raise Denied(Denial.NPCS_MOVE_ALONE, who=who.name)
            if not on and by not in request.record.away:
                raise Denied(Denial.NOT_AWAY, who=who.name)
            others = tuple(each for each in request.record.away if each != by)
            if on != (by in request.record.away):
                request.update(away=(*others, by) if on else others)
            yield rp.Autopilot((who,), on)
        case ask.PlayOn():
            _attend(request)
            if not ready(request.record):  # otherwise `is_due` holds from here on
                yield from _summed_up(request.play(PlayNpcs()))
        case ask.PlayAutomatically():
            yield from _roll_for_the_absent(request)
            yield from _summed_up(_play(request))
        case ask.PlayOverdue():
            late = [*_roll_overdue(request)]
            yield from late
            yield from _summed_up(_overdue(request))
            if late:  # a trap may have passed the turn on
                yield from _summed_up(_play(request))


def ready(record: Record) -> list[str]:
    """The awaited fighters who move by themselves, those with orders first."""
    game = record.game
    awaited = system.awaited(game)
    if game.question:
        return [each for each in awaited if each in record.away]
    ordered = [order.id for order in record.orders if order.id in awaited]
    late = record.overdue == calendar.turn_of(game)
    return ordered + [
        each
        for each in awaited
        if (late or each in record.away or (record.settings.auto and game.character(each).is_npc))
        and not tactics.waits_for_gm(game, each)
    ]


def is_due(before: Record, after: Record, done: Iterable[object]) -> bool:
    """Only a change that bears on the battle sets it off, so that the GM has time after an undo."""
    if _owed_by_the_absent(after).keys() - _owed_by_the_absent(before).keys():
        return True
    if not after.game.battle or calendar.is_deserted(after) or not ready(after):
        return False
    stirred = ask.PlayOn() in done or calendar.bears_on_battle(before, after)
    return stirred or system.awaited(before.game) != system.awaited(after.game)


def tidied(record: Record, done: Iterable[object]) -> Record:
    """Orders end with their owner's part in the battle, or when the owner moves by hand."""
    if not record.orders and not record.overdue:
        return record
    game, moved = record.game, {action.by for action in done if isinstance(action, Orderable)}
    kept = tuple(o for o in record.orders if game.fighter(o.id) and o.id not in moved)
    if kept != record.orders:
        record = record.evolve(orders=kept)
    if record.overdue and record.overdue != calendar.turn_of(game):
        record = record.evolve(overdue="")
    return record


def waiting(record: Record) -> rp.Waiting:
    game, awaited = record.game, system.awaited(record.game)
    others = (game.character(f.id) for f in battle_of(game).standing() if f.id not in awaited)
    players = any(each.owner and not each.is_npc for each in others)
    stalled = any(not game.character(each).is_npc for each in ready(record))
    due = timers.deadline(record)
    held = (each for each in awaited if record.settings.auto or each in record.away)
    ambush = any(tactics.lies_in_wait(game, each) for each in held)
    return rp.Waiting(due if due and _late(record) else None, players, stalled, ambush)


def _play(request: Request) -> Iterator[Fact]:
    told = ("", "")  # whose turn on autopilot was last announced, and which
    while request.game.battle and (movers := ready(request.record)):
        game, by = request.game, movers[0]
        if (order := orders.of(request.record, by)) and not game.question:
            _attend(request)
            yield from orders.run(request, order)
        elif calendar.is_deserted(request.record):
            break
        elif game.question:
            yield from request.play(Skip())
        else:
            hero = by in request.record.away and not game.character(by).is_npc
            if hero and told != (told := (by, calendar.turn_of(game))):
                yield rp.PlayedFor(game.character(by))
            yield from request.play(tactics.choose(game, by, request.ruleset))
    record = request.record
    if calendar.is_deserted(record) and (ready(record) or record.settings.deadline_hours):
        yield rp.Halted(calendar.UNATTENDED_ROUNDS)


def _overdue(request: Request) -> Iterator[Fact]:
    """The timer is put out first, so a turn that nothing can play does not ring again."""
    record, game = request.record, request.game
    if not (due := timers.deadline(record)) or due > request.now:
        return
    request.update(calendar=record.calendar.evolve(turn_since=None))
    if not (late := _late(record)):
        return
    yield rp.TurnOverdue(tuple(map(game.character, late)))
    if game.question:
        yield from request.play(Skip())
    else:
        request.update(overdue=calendar.turn_of(game))
    yield from _play(request)


def _late(record: Record) -> list[str]:
    """Whom a deadline would play for."""
    game = record.game
    return [each for each in system.awaited(game) if not tactics.waits_for_gm(game, each)]


def _attend(request: Request) -> None:
    attended = battle_of(request.game).round
    request.update(calendar=request.record.calendar.evolve(attended=attended))


def _owed_by_the_absent(record: Record) -> dict[int, str]:
    owed = calendar.debtors(record.game) if record.away else {}
    return {number: who for number, who in owed.items() if who in record.away}


def _roll_for_the_absent(request: Request) -> Iterator[Fact]:
    owed = _owed_by_the_absent(request.record)
    for who in dict.fromkeys(owed.values()):
        yield rp.PlayedFor(request.character(who))
        yield from _roll(request, {number: who for number in owed if owed[number] == who})


def _roll_overdue(request: Request) -> Iterator[Fact]:
    due, owed = timers.roll_deadlines(request.record), calendar.debtors(request.game)
    if late := {n: who for n, who in owed.items() if n in due and due[n] <= request.now}:
        yield rp.RollsOverdue(tuple(map(request.character, dict.fromkeys(late.values()))))
        yield from _roll(request, late)


def _roll(request: Request, owed: dict[int, str]) -> Iterator[Fact]:
    for number, who in owed.items():
        if request.character(who).alive:  # an earlier trap may have killed them
            yield from request.play(MakeOwedRoll(who, number))
    game, events = system.settle(request.game, request.ruleset, request.dice)
    request.update(game=game)
    yield from events


def _summed_up(played: Iterable[Fact]) -> list[Fact]:
    """A long run is told by what came of it. Only its last moves keep their dice."""
    facts = list(played)
    moves = [at for at, fact in enumerate(facts) if isinstance(fact, _Move)]
    if len(moves) <= MOST_MOVES:
        return facts
    early, last = facts[: moves[-LAST_MOVES]], facts[moves[-LAST_MOVES] :]
    summary = [*_health(early), *_conditions(early), *_turning_points(early)]
    return [rp.SummedUp(len(moves) - LAST_MOVES), *summary, rp.ToldInFull(), *last]


def _health(facts: Sequence[Fact]) -> Iterator[Fact]:
    """One line for each who is alive: the sum of their wounds and healing."""
    change, latest = Counter[str](), {}
    for fact in facts:
        if isinstance(fact, ev.Wounded | ev.Healed):
            change[fact.who.id] += fact.gained if isinstance(fact, ev.Healed) else -fact.damage
            latest[fact.who.id] = fact.who
    for who in latest.values():
        if who.alive and (net := change[who.id]):
            yield ev.Healed(who, net) if net > 0 else ev.Wounded(who, -net)


def _conditions(facts: Sequence[Fact]) -> Iterable[Fact]:
    """Those that came and stayed, or went."""
    news: dict[tuple[str, str], Fact] = {}
    for fact in facts:
        if isinstance(fact, ev.ConditionPut):
            news[fact.who.id, identity_of(fact.text)] = fact
        elif isinstance(fact, ev.ConditionEnded):
            which = fact.who.id, identity_of(fact.text)
            if not news.pop(which, None):
                news[which] = fact
    return news.values()


def _turning_points(facts: Sequence[Fact]) -> Iterator[Fact]:
    """Deaths, broken shields and all else that is not routine, and the round that is on."""
    rounds = [fact for fact in facts if isinstance(fact, _NewRound)]
    for fact in facts:
        outdated = isinstance(fact, _NewRound) and fact is not rounds[-1]
        if not (outdated or isinstance(fact, _Move | _Detail | ev.ConditionEvent)):
            yield fact
