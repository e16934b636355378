"""Carrying out a permitted action. The answer is facts, never words."""

from collections.abc import Iterable, Iterator

from rules.model import events as ev
from rules.model.actions import adventure as do
from rules.model.actions import effects as fx
from rules.play import RuleAction
from tgbot.campaign import reports as rp
from tgbot.campaign import timers
from tgbot.campaign.reports import Fact
from tgbot.game import actions as ask
from tgbot.game import tag_notes
from tgbot.game.actions import Action
from tgbot.game.request import Request
from tgbot.game.running import imports, keeping, looks, nights
from tgbot.game.slow import perform as slow
from tgbot.game.slow.actions import SlowAction


def perform(request: Request, action: Action) -> Iterable[Fact]:
    if isinstance(action, SlowAction):
        return slow.perform(request, action)
    if isinstance(action, ask.Look):
        return looks.look(request, action)
    if isinstance(action, ask.PersonalAction):
        return keeping.personal(request, action)
    if isinstance(action, ask.CampaignAction):
        return keeping.campaign(request, action)
    if isinstance(action, ask.SheetAction):
        return keeping.sheet(request, action)
    if isinstance(action, ask.ImportAction):
        return imports.answer(request, action)
    if isinstance(action, ask.ClockAction):
        return nights.tick(request, action)
    return _played(request, action)


def _played(request: Request, action: RuleAction) -> Iterator[Fact]:
    """The rules' events, with what the asker needs to know around them."""
    if isinstance(action, do.RollAction):
        for check in (action,) if isinstance(action, do.Check) else (action.actor, action.defender):
            if check.specialisation:
                yield rp.Specialised(request.character(check.by), check.specialisation)
    if isinstance(action, fx.MakeOwedRoll) and action.specialisation:
        yield rp.Specialised(request.character(action.by), action.specialisation)
    events = request.play(action)
    if isinstance(action, do.Night | do.FullRest):
        slept = tuple(event for event in events if isinstance(event, ev.Slept))
        yield rp.Rested(isinstance(action, do.FullRest), slept)
        yield from (event for event in events if not isinstance(event, ev.Slept))
        return
    yield from events
    if not isinstance(action, do.Admit | do.Bring) or request.seat.is_gm:
        yield from tag_notes.explained(events, request.ruleset)
    match action:
        case do.CreateHero():
            yield from (rp.NextSteps(e.who) for e in events if isinstance(e, ev.TookUp))
        case do.Equip(by) | do.Choose(by) | do.Learn(by):
            yield rp.NextSteps(request.character(by))
        case do.SetFields(who, values, spill=False) if not events:
            yield rp.Figure(request.character(who), next(iter(values)), unchanged=True)
        case do.ChangeHealth(by) | do.ChangeCoins(by) if not events:
            field = "health" if isinstance(action, do.ChangeHealth) else "coins"
            yield rp.Figure(request.character(by), field, unchanged=True)
        case do.SetShieldHabit(by):
            yield rp.ShieldHabitKept(request.character(by))
        case do.Shelter(since, only):
            until = timers.safe_day_end(request.record, request.ruleset) if since else None
            inside = request.game.safe_for if since else only
            yield rp.Sheltered(until, tuple(map(request.character, inside)))
