"""Owed rolls that are made for their players: at once on autopilot, or past the deadline."""

from collections.abc import Iterator

from rules.battle import system
from rules.model.actions import MakeOwedRoll
from tgbot.campaign import calendar, timers
from tgbot.campaign import reports as rp
from tgbot.campaign.record import Record
from tgbot.campaign.reports import Fact
from tgbot.game.request import Request


def of_the_absent(record: Record) -> dict[int, str]:
    owed = calendar.debtors(record.game) if record.away else {}
    return {number: who for number, who in owed.items() if who in record.away}


def make_for_the_absent(request: Request) -> Iterator[Fact]:
    owed = of_the_absent(request.record)
    for who in dict.fromkeys(owed.values()):
        yield rp.PlayedFor(request.character(who))
        yield from _make(request, {number: who for number in owed if owed[number] == who})


def make_overdue(request: Request) -> Iterator[Fact]:
    due, owed = timers.roll_deadlines(request.record), calendar.debtors(request.game)
    if late := {n: who for n, who in owed.items() if n in due and due[n] <= request.now}:
        yield rp.RollsOverdue(tuple(map(request.character, dict.fromkeys(late.values()))))
        yield from _make(request, late)


def _make(request: Request, owed: dict[int, str]) -> Iterator[Fact]:
    for number, who in owed.items():
        if request.character(who).alive:  # an earlier trap may have killed them
            yield from request.play(MakeOwedRoll(who, number))
    game, events = system.settle(request.game, request.ruleset, request.dice)
    request.update(game=game)
    yield from events
