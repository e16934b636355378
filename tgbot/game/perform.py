"""Carrying out a permitted action. The answer is facts, never words."""

from collections.abc import Iterable, Iterator

from rules.effects import powers
from rules.model import actions as do
from rules.model import events as ev
from rules.model.actions import RuleAction
from tgbot import actions as ask
from tgbot.actions import Action
from tgbot.campaign import reports as rp
from tgbot.campaign import timers
from tgbot.campaign.menus import Menu
from tgbot.campaign.reports import Fact
from tgbot.game import campaign, looks, nights, private, rolls, story, tag_notes
from tgbot.game.battle import automatic, orders
from tgbot.game.notebook import clocks, draws, pages, writing
from tgbot.game.request import Request
from tgbot.game.sheet import imports, links


def perform(request: Request, action: Action) -> Iterable[Fact]:
    if isinstance(action, ask.LookAction):
        return looks.look(request, action)
    if isinstance(action, Menu):
        return looks.open_menu(request, action)
    if isinstance(action, ask.DiceAction):
        return rolls.perform(request, action)
    if isinstance(action, ask.CampaignAction):
        return campaign.perform(request, action)
    if isinstance(action, ask.OrderAction):
        return orders.perform(request, action)
    if isinstance(action, ask.AutomaticAction):
        return automatic.perform(request, action)
    if isinstance(action, ask.StoryAction):
        return story.perform(request, action)
    if isinstance(action, ask.PageAction):
        return pages.perform(request, action)
    if isinstance(action, ask.WritingAction):
        return writing.perform(request, action)
    if isinstance(action, ask.TableAction):
        return draws.perform(request, action)
    if isinstance(action, ask.GmClockAction):
        return clocks.perform(request, action)
    if isinstance(action, ask.SeatAction):
        return private.games(request, action)
    if isinstance(action, ask.Whisper):
        return private.whisper(request, action)
    if isinstance(action, ask.SheetAction):
        return links.perform(request, action)
    if isinstance(action, ask.ImportAction):
        return imports.answer(request, action)
    if isinstance(action, ask.ClockAction):
        return nights.tick(request, action)
    if isinstance(action, do.Night | do.FullRest):
        return nights.by_hand(request, action)
    return _played(request, action)


def _played(request: Request, action: RuleAction) -> Iterator[Fact]:
    """The rules' events, with what the asker needs to know around them."""
    if isinstance(action, do.RollAction):
        for check in (action,) if isinstance(action, do.Check) else (action.actor, action.defender):
            if check.specialisation:
                yield rp.Specialised(request.character(check.by), check.specialisation)
    if isinstance(action, do.MakeOwedRoll) and action.specialisation:
        yield rp.Specialised(request.character(action.by), action.specialisation)
    events = request.play(action)
    yield from events
    if not isinstance(action, do.Admit | do.Bring) or request.seat.is_gm:
        yield from tag_notes.explained(events, request.ruleset)
    match action:
        case do.CreateHero():
            yield from (rp.NextSteps(e.who) for e in events if isinstance(e, ev.TookUp))
        case do.Learn(by):
            spell = powers.spells(who := request.character(by), request.ruleset)[-1]
            if not spell.traits.written:
                yield rp.TagsRead(who, spell.name, "spell")
            yield rp.NextSteps(who)
        case do.Equip(by) | do.Choose(by):
            yield rp.NextSteps(request.character(by))
        case do.SetFields(who, values, spill=False) if not events:
            yield rp.CounterShown(request.character(who), next(iter(values)), unchanged=True)
        case do.ChangeHealth(by) | do.ChangeCoins(by) if not events:
            field = "health" if isinstance(action, do.ChangeHealth) else "coins"
            yield rp.CounterShown(request.character(by), field, unchanged=True)
        case do.SetShieldHabit(by):
            yield rp.ShieldHabitKept(request.character(by))
        case do.Shelter(since, only):
            until = timers.safe_day_end(request.record, request.ruleset) if since else None
            inside = request.game.safe_for if since else only
            yield rp.Sheltered(until, tuple(map(request.character, inside)))
        case _:
            pass
