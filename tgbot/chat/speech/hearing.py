"""What to make of a message with no command in it: run it, offer what it may mean, or keep out."""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from typing import NamedTuple

from rules.forecast.orders import Orderable, is_hopeless
from rules.model import actions as do
from rules.model.actions import RuleAction
from rules.model.refusal import Refusal
from rules.russian import secrecy as secret_words
from tgbot import actions as ask
from tgbot.actions import Action
from tgbot.campaign import calendar
from tgbot.campaign.denial import Denied
from tgbot.campaign.seen import Audience
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import secrecy
from tgbot.chat.reading.story import Takes
from tgbot.chat.speech import intents, sentences, stories
from tgbot.chat.speech.fitting import Fit, Fitting
from tgbot.chat.speech.intents import NotMeant, Trial
from tgbot.game import permissions
from tgbot.game.change import Change
from tgbot.game.dice import Dealt
from tgbot.game.door import Door
from tgbot.messages.controls import Control, Say
from tgbot.messages.envelopes import Incoming
from tgbot.messages.reply import Reply
from tgbot.store import campaigns, speech
from tgbot.views import speech as views

MOST_OFFERS = 3
_MOST_TRIALS = 12  # of one reading's answers to its questions

Actions = tuple[Action, ...]


class PhraseOffer(NamedTuple):
    reply: Reply
    turn: str = ""  # that it is the one offer of, if nobody asked for it


def hear(door: Door, incoming: Incoming) -> Say | PhraseOffer | None:
    """A phrase to run, an answer, or None for talk. Nothing is written."""
    if not incoming.text.strip():  # a file that is not for us
        return None
    addressed = incoming.private or incoming.replies_to_bot or incoming.names_bot
    if not addressed and (incoming.anonymous or not campaigns.may_await(door.db, incoming.chat_id)):
        return None
    skipped = incoming.quoted_lines | incoming.monospace_lines
    message = sentences.read(incoming.text, skipped, typos=addressed)
    if not addressed and not stories.may_hold_a_move(message):
        return None
    change = door.look(incoming)
    if incoming.anonymous and change.record.gms:  # they will be asked who they are
        gm = incoming.sender.evolve(id=change.record.gms[0])
        change = door.look(incoming := replace(incoming, sender=gm))
    turn = "" if addressed else _awaited_turn(change)
    if not addressed and not turn:
        return None
    call = Call(change, incoming)
    fitting, whole = Fitting(call, message), change.record
    if addressed and (fit := _meant(call, fitting.whole())) and _is_sure(call, fit):
        return Say(incoming.text, phrase=True)
    with change.without_secrets() if change.seat.audience is Audience.GROUP else nullcontext():
        controls = _offers(fitting if change.record is whole else Fitting(call, message), addressed)
    if controls and addressed and (refusal := _secrecy_refused(call, controls)):
        return PhraseOffer(refusal)
    if controls:
        return PhraseOffer(views.offer(incoming.sender, controls), turn)
    if incoming.private or incoming.names_bot:
        return PhraseOffer(views.not_understood(change.campaign_id != 0, change.seat.is_gm))
    return None


def obey(call: Call, dice: Dealt) -> None:
    """Carry out the phrase of `call.said`, with its answers so far."""
    if not (fit := _meant(call, Fitting(call, sentences.read(call.said.text)).whole())):
        raise Mistake(views.OUT_OF_DATE)
    command = intents.command_of(fit)
    dice.begin(command.name)
    if fit.secret:
        call.text = fit.words
        secrecy.take(call, Takes.WORDS, command.secret)
    if call.change.campaign_id:
        speech.learnt(call.change.db, call.change.campaign_id, call.user)
    intents.carry_out(call, fit)


def _awaited_turn(change: Change) -> str:
    """What is awaited of the speaker, unless it has had its offer."""
    record, seat = change.record, change.seat
    hero = seat.hero(record.game)
    owed = [each.number for each in hero.owed] if hero and hero.alive else []
    if not record.settings.hints or not (owed or seat.awaited(record.game)):
        return ""
    turn = f"{record.calendar.turn_since} {calendar.turn_of(record.game)} {owed}"
    return "" if turn == speech.offered(change.db, change.campaign_id, seat.person.id) else turn


def _trial(call: Call, fit: Fit, said: Say) -> Actions:
    if not call.change.campaign_id and fit.pattern.intent != "roll":
        raise NotMeant
    trial = Trial(call.change, call.incoming, said)
    intents.carry_out(trial, fit)
    return tuple(trial.actions)


def _meant(call: Call, fits: list[Fit]) -> Fit | None:
    for fit in fits:
        try:
            _trial(call, fit, Say(""))
        except NotMeant:
            continue
        except Denied:  # «партия отдыхает» from a player is a remark, and «всем 1 опыт» a try
            if fit.pattern.intent != "award":
                continue
        except (Mistake, Refusal):
            pass
        return fit
    return None


def _is_sure(call: Call, fit: Fit) -> bool:
    """Not a move out of turn, nor a GM's telling of what a player's hero does."""
    told = next((each for each in call.game.party if each.name == fit.subject), None)
    if not fit.pattern.sure or (told and told.owner not in (None, call.user)):
        return False
    return not any(_as_an_order(call, actions) for actions in _readings(call, fit))


def _readings(call: Call, fit: Fit) -> Iterator[Actions]:
    """What it comes to with each answer to its questions."""
    waiting = [Say("")]
    for _ in range(_MOST_TRIALS):
        if not waiting:
            return
        try:
            yield _trial(call, fit, waiting.pop(0))
        except Mistake as question:
            answers = (control.does for row in question.reply.rows for control in row)
            waiting += (said for said in answers if isinstance(said, Say))
        except (NotMeant, Refusal, Denied):
            continue


def _as_an_order(call: Call, actions: Actions) -> ask.GiveOrder | None:
    move = actions[0] if len(actions) == 1 else None
    if isinstance(move, Orderable) and intents.is_out_of_turn(call, move.by):
        return ask.GiveOrder(move.by, (move,))
    return None


def _offers(fitting: Fitting, addressed: bool) -> list[Control]:
    """What is legal now. Failing that, an addressed story gets what the rules will explain."""
    legal: list[Control] = []
    refused: list[Control] = []
    call = fitting.call
    whole = fitting.whole() if addressed or stories.is_a_cry(fitting.message) else []
    for fits in [whole] if _meant(call, whole) else stories.actions_in(fitting):
        if not (fit := _meant(call, fits)):
            continue
        found = []
        for actions in _readings(call, fit):
            order = _as_an_order(call, actions) if addressed else None
            if not actions or any(action.looks for action in actions):
                continue
            control = _control(call, fit, (order,) if order else actions)
            try:
                for action in control.actions or actions:
                    permissions.permit(call.change, action)
                if not order and isinstance(actions[0], RuleAction):
                    call.change.check(actions[0])
            except Refusal as refusal:
                clear = addressed and (fit.anchored or not fit.strays)
                if clear and call.game.battle and not is_hopeless(refusal):
                    refused.append(control)
            except Denied:
                continue
            else:
                found.append(control)
        legal[:0] = found
    different = {control.label: control for control in legal or refused}
    return list(different.values())[:MOST_OFFERS]


def _control(call: Call, fit: Fit, actions: Actions) -> Control:
    control = views.control(actions, call.change.seen.record, call.user)
    obeys = intents.command_of(fit).secret
    counts = isinstance(actions[0], do.ChangeHealth | do.ChangeCoins)
    by_dice = counts and not intents.amount_in(fit).lstrip("+-").isdecimal()
    if by_dice or (fit.secret and obeys):  # no action holds these, so the person's words do
        return replace(
            control, label=views.IN_WORDS.format(fit.words), does=Say(fit.words, phrase=True)
        )
    return control


def _secrecy_refused(call: Call, controls: list[Control]) -> Reply | None:
    """As in a command's free text."""
    text = call.incoming.text
    if not secret_words.found_in(text) or all(
        isinstance(each.does, Say) and secret_words.found_in(each.does.text) for each in controls
    ):
        return None
    try:
        secrecy.take(replace(call, text=text), Takes.TEXT, obeys=False)
    except Mistake as refusal:
        return refusal.reply
    return None
