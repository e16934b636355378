"""From a typed post or a pressed button to handlers, and from their refusal to an answer."""

import logging
import re
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from functools import partial

from rules.model.actions.base import May
from rules.model.refusal import Refusal
from rules.russian.text import clip, tidy
from tgbot import actions as ask
from tgbot.campaign.denial import Denied
from tgbot.chat import holes, posts, registry, unknown
from tgbot.chat.call import Call, Mistake
from tgbot.chat.posts import Order
from tgbot.chat.reading import lookup, secrecy, story
from tgbot.chat.registry import Handler
from tgbot.game import audiences, permissions
from tgbot.game.change import Change
from tgbot.game.dice import Dealt, Spares
from tgbot.game.door import Door
from tgbot.messages.controls import Control, Say
from tgbot.messages.envelopes import Answer, Incoming, Secret
from tgbot.messages.reply import Reply
from tgbot.store import buttons, updates
from tgbot.views import denials, secrets
from tgbot.views.mistakes import requests as says

log = logging.getLogger(__name__)

Choices = tuple[tuple[str, str], ...]

# A message that is no reply answers a prompt only if it is this soon and this short.
_PROMPT_TIME, _PROMPT_WORDS = timedelta(minutes=10), 4
_TOAST = 200


class Dispatcher:
    def __init__(self, door: Door) -> None:
        self._door, self._spares = door, Spares()
        registry.commands()

    def addressed(self, incoming: Incoming) -> bool:
        """False for ordinary talk and other bots' commands."""
        if incoming.press:
            return True
        post = posts.read(incoming.text.strip())
        return bool(post.orders or self._prompted(incoming) or unknown.hint(post, incoming))

    def wants_roster(self, incoming: Incoming) -> tuple[int, ...] | None:
        """The GMs' ids, if `handle` will need `is_admin` and `gms_gone`."""
        pressed = buttons.find(self._door.db, incoming.chat_id, incoming.press or "")
        orders = _said(pressed.button) if pressed else posts.read(incoming.text.strip()).orders
        starts = pressed and ask.StartGame() in pressed.button.actions
        if not starts and not any(order.command.roster for order in orders):
            return None
        campaign_id = self._door.campaign_for(incoming)
        return self._door.record(campaign_id).gms if campaign_id else ()

    def handle(self, incoming: Incoming) -> Answer:
        """The update's id, its effect and its answer are stored together or not at all."""
        door = self._door
        with door.db.transaction():
            update_id = incoming.update_id
            if update_id is not None and not updates.claim(door.db, update_id, door.clock()):
                return Answer()
            fault = None
            try:
                with door.db.transaction():
                    self._route(incoming)
                return Answer()
            except (Mistake, Refusal, Denied) as refused:
                reply = self._discreetly(incoming, explain(refused))
            except sqlite3.OperationalError:
                raise  # the disk's trouble, not the command's: the update must come again
            except Exception as error:
                log.exception("A command failed in chat %s", incoming.chat_id)
                reply, fault = Reply([says.FAULT]), error
            if incoming.press and not reply.rows:
                return Answer(clip(reply.text, _TOAST), fault, refused=True)
            pressed = buttons.find(door.db, incoming.chat_id, incoming.press or "")
            door.answer(incoming, reply, pressed.button if pressed else None)
            return Answer(fault=fault, refused=True)

    def _discreetly(self, incoming: Incoming, refusal: Reply) -> Reply:
        """A GM's words are read against the secrets too, so a refusal or a question may name one.

        The group gets it only if it would be the same without them.
        """
        change = self._door.look(incoming)
        seat, campaign_id = change.seat, change.campaign_id
        if not seat.is_gm or seat.aside or seat.private or not audiences.has_secrets(change.game):
            return refusal
        with self._door.as_the_group_knows(campaign_id) as door:
            try:
                with door.db.transaction():
                    Dispatcher(door)._route(incoming)
            except (Mistake, Refusal, Denied) as refused:
                same = explain(refused) == refusal
            except KeyError:  # a control of a secret
                same = False
            else:
                same = False
        if same:
            return refusal
        self._door.confide(seat.person.id, refusal, Secret(campaign_id=campaign_id))
        return Reply([secrets.ANSWER_IN_PRIVATE])

    def _route(self, incoming: Incoming) -> None:
        if incoming.press:
            self._press(incoming, incoming.press)
            return
        if control := self._prompted(incoming):
            self.use(incoming, control, {control.holes[0].field: incoming.text})
            return
        post = posts.read(incoming.text.strip())
        if hint := unknown.hint(post, incoming):
            raise hint
        if post.orders:
            self.run(incoming, post.orders)

    def _prompted(self, incoming: Incoming) -> Control | None:
        """The control whose question this message answers."""
        text = incoming.text.strip()
        if not text or text.startswith("/") or posts.read(text).orders:
            return None
        campaign_id = self._door.campaign_for(incoming)
        prompt = campaign_id and self._door.record(campaign_id).prompts.get(incoming.sender.id)
        if not prompt or prompt.aside != (campaign_id != self._door.campaign_in(incoming.chat_id)):
            return None
        fresh = self._door.clock() - prompt.asked < _PROMPT_TIME
        short = len(text.partition("(")[0].split()) <= _PROMPT_WORDS and not text.endswith("?")
        if incoming.replies_to_bot or (fresh and short and not incoming.reply_to):
            return Control.of(prompt.control)
        return None

    def _press(self, incoming: Incoming, data: str) -> None:
        db = self._door.db
        if not (pressed := buttons.find(db, incoming.chat_id, data, incoming.sender.id)):
            raise Mistake(says.BROKEN_BUTTON)
        button = pressed.button
        if button.user not in (None, incoming.sender.id):
            raise Mistake(says.SOMEONE_ELSES_BUTTON)
        if pressed.used:
            raise Mistake(says.USED_BUTTON)
        seated = self._door.campaign_for(incoming)
        if incoming.private and pressed.campaign_id not in (0, seated) and _needs_game(button):
            raise Mistake(says.OTHER_GAMES_BUTTON)
        if buttons.is_stale(db, pressed):
            fresh = "/turn" if button.in_battle else "/me"
            raise Mistake(says.STALE_BUTTON.format(fresh))
        if self.use(incoming, button, shown=f"[{button.label}]", tapped=button).entry:
            buttons.use_up(db, pressed)

    def use(
        self,
        incoming: Incoming,
        control: Control,
        typed: Mapping[str, str] | None = None,
        shown: str = "",
        quiet: bool = False,
        tapped: Control | None = None,
    ) -> Change:
        """The one way in for a control: from a button, a reply to a prompt, or a page.

        `typed` fills its holes, and `shown` is the journal's line. Whether the control is stale
        is for the caller to check, who knows when it was offered.
        """
        said, typed = control.does, typed or {}
        if isinstance(said, Say) and (typed or not control.holes):
            if not (orders := _said(control, " ".join(typed.values()) if control.holes else "")):
                raise Mistake(says.BROKEN_BUTTON)
            return self.run(incoming, orders, shown, said.answers, quiet, tapped)
        with self._open(incoming, shown or "[✏️]", quiet, tapped) as (change, dice):
            if _needs_game(control):
                permissions.require_campaign(change)
            _carry_out(Call(change, incoming), partial(_use, control, typed, dice))
        return change

    @contextmanager
    def _open(
        self, incoming: Incoming, shown: str, quiet: bool, tapped: Control | None
    ) -> Iterator[tuple[Change, Dealt]]:
        with self._door.request(incoming, clip(shown, 200), tapped) as change:
            asker = (incoming.chat_id, incoming.sender.id)
            with self._spares.dealing(asker, change.dice) as dice:
                change.dice, change.quiet = dice, quiet
                yield change, dice

    def run(
        self,
        incoming: Incoming,
        orders: Sequence[Order],
        label: str = "",
        choices: Choices = (),
        quiet: bool = False,
        button: Control | None = None,
    ) -> Change:
        """All of the commands or none, with one answer, which `quiet` leaves to the caller."""
        _require_fit(orders)
        if incoming.anonymous and any(o.command.campaign or o.command.roster for o in orders):
            me = Control(says.IT_IS_ME, Say(_line_of(orders)), group="me")
            raise Mistake(says.WHO_WRITES, [me])
        shown = label or " ".join(f"/{tidy(order.line)}" for order in orders)
        with self._open(incoming, shown, quiet, button) as (change, dice):
            for number, order in enumerate(orders):
                if number:
                    change.settle()
                dice.begin(order.command.name)
                try:
                    _obey(change, incoming, order, _answers_to(number, choices))
                except (Mistake, Refusal, Denied) as refused:
                    raise _for_the_post(refused, orders, number, choices) from None
        return change


def _use(control: Control, typed: Mapping[str, str], dice: Dealt, call: Call) -> None:
    control = holes.fill(call, control, typed)
    if control.holes:
        for action in control.actions:  # nobody is asked a question only to be denied
            permissions.permit(call.change, action)
        call.prompt(control)
        return
    first = control.actions[0]
    if May.PLAYER in first.may:
        call.stand_in = next(map(call.game.find, first.actors()), None)
    dice.begin(type(first).__name__)
    call.do(*control.actions)


def _said(control: Control, words: str = "") -> Sequence[Order]:
    if not isinstance(control.does, Say):
        return ()
    if words:  # their further lines are never commands of their own
        order = posts.order(f"{control.does.text} {words.strip()}")
        return (order,) if order else ()
    return posts.read(f"/{control.does.text}").orders


def _needs_game(control: Control) -> bool:
    acts = any(May.STRANGER not in action.may for action in control.actions)
    return acts or any(order.command.campaign for order in _said(control))


def _require_fit(orders: Sequence[Order]) -> None:
    if len(orders) > posts.MOST_COMMANDS:
        raise Mistake(says.TOO_MANY_COMMANDS.format(posts.MOST_COMMANDS))
    if orders[1:] and (alone := next((o for o in orders if o.command.alone), None)):
        raise Mistake(says.SEND_IT_ALONE.format(alone.command.name))


def _answers_to(number: int, choices: Choices) -> Choices:
    """Those to a post's later commands are kept under «1/», «2/» and so on."""
    own = ((key.removeprefix(f"{number}/"), given, key) for key, given in choices)
    return tuple((key, given) for key, given, kept in own if key != kept or not number)


def _obey(change: Change, incoming: Incoming, order: Order, choices: Choices) -> None:
    command = order.command
    if command.campaign:
        permissions.require_campaign(change)
    call = Call(change, incoming, order.line, order.text, command.example, dict(choices))
    if command.gm:
        call.require_gm()
    story.separate(call, order.below, command.takes, command.longest)
    if len(call.text) > command.longest:
        raise Mistake(says.TOO_LONG.format(command.longest))
    literal = command.name == "help" or story.is_verbatim(call.text, command.takes)
    own = re.sub(r"(^|;\s*)/", r"\1", call.text) if command.name == "order" else call.text
    if not literal and (second := posts.second_command(own)):
        raise Mistake(says.SECOND_COMMAND.format(second))
    if command.campaign or command.secret:
        secrecy.take(call, command.takes, command.secret)
    if command.acts:
        lookup.take_stand_in(call)
    _carry_out(call, command.handler)


def _carry_out(call: Call, handler: Handler) -> None:
    change, incoming = call.change, call.incoming
    game, facts, lines = call.game, len(change.facts), len(call.reply.lines)
    handler(call)
    if call.reply.prompt:
        call.do(ask.AwaitText(call.reply.prompt.json()))
    hero = call.stand_in
    acted = call.game is not game or (len(change.facts) > facts and change.notable)
    if hero and acted and not hero.is_npc and hero.owner != call.user:
        call.reply.lines.insert(lines, says.GM_STANDS_IN.format(incoming.sender.name))
    call.reply.say(*(f"⚠️ {warning}" for warning in dict.fromkeys(call.warnings)))


def explain(refused: Mistake | Refusal | Denied) -> Reply:
    return refused.reply if isinstance(refused, Mistake) else denials.explain(refused)


def _line_of(orders: Sequence[Order]) -> str:
    return "\n/".join(order.whole for order in orders)


def _for_the_post(
    refused: Mistake | Refusal | Denied, orders: Sequence[Order], number: int, earlier: Choices
) -> Exception:
    """Say which of several commands failed. An answer to its question runs all of them again."""
    if len(orders) == 1:
        return refused

    def whole(button: Control) -> Control:
        if button.group != "answer" or not isinstance(said := button.does, Say):
            return button
        mended = replace(orders[number], line=said.text, below=())
        answers = ((f"{number}/{key}" if number else key, given) for key, given in said.answers)
        text = _line_of([*orders[:number], mended, *orders[number + 1 :]])
        return replace(button, does=Say(text, (*earlier, *answers)))

    reply = explain(refused)
    failed = clip(tidy(orders[number].line), 40)
    mistake = Mistake(says.POST_FAILED.format(failed))
    mistake.reply.say(*reply.lines)
    mistake.reply.rows = [list(map(whole, row)) for row in reply.rows]
    return mistake
