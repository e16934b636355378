"""From a typed post or a pressed button to handlers, and from their refusal to an answer."""

import logging
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import partial

from rules.model.refusal import Refusal
from rules.russian.text import clip, tidy
from tgbot import actions as ask
from tgbot.campaign.denial import Denied
from tgbot.chat import holes, obeying, posts, registry, unknown
from tgbot.chat.call import Call, Mistake
from tgbot.chat.obeying import explain
from tgbot.chat.posts import TypedCommand
from tgbot.chat.speech import hearing
from tgbot.game import audiences
from tgbot.game.change import Change
from tgbot.game.dice import Dealt, Spares
from tgbot.game.door import Door
from tgbot.messages.controls import Control, Say
from tgbot.messages.envelopes import Answer, Incoming, Secret
from tgbot.messages.reply import Reply
from tgbot.store import buttons, campaigns, sent, speech, updates
from tgbot.views import delivery, secrets
from tgbot.views.mistakes import requests as says

log = logging.getLogger(__name__)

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
        if post.commands or self._prompted(incoming) or unknown.hint(post, incoming):
            return True
        return hearing.hear(self._door, incoming) is not None

    def wants_roster(self, incoming: Incoming) -> tuple[int, ...] | None:
        """The GMs' ids, if `handle` will need `is_admin` and `gms_gone`."""
        pressed = buttons.find(self._door.db, incoming.chat_id, incoming.press or "")
        commands = (
            obeying.said_by(pressed.button)
            if pressed
            else posts.read(incoming.text.strip()).commands
        )
        starts = pressed and ask.StartGame() in pressed.button.actions
        if not starts and not any(typed.command.roster for typed in commands):
            return None
        campaign_id = self._door.campaign_for(incoming)
        return self._door.record(campaign_id).gms if campaign_id else ()

    def handle(self, incoming: Incoming) -> Answer:
        """The update's id, its effect and its answer are stored together or not at all."""
        door = self._door
        with door.db.transaction():
            if not updates.claim(door.db, incoming.update_id, door.clock()):
                return Answer()
            fault = None
            try:
                with door.db.transaction():
                    return Answer(refused=self._route(incoming))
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
        if (
            not seat.is_gm
            or seat.out_of_sight
            or seat.private
            or not audiences.has_secrets(change.record, change.notebook)
        ):
            return refusal
        same = False
        # A control of a secret raises KeyError.
        with self._door.as_the_group_knows(campaign_id) as door, suppress(KeyError):
            try:
                with door.db.transaction():
                    Dispatcher(door)._route(incoming)
            except (Mistake, Refusal, Denied) as refused:
                same = explain(refused) == refusal
        if same:
            return refusal
        self._door.confide(seat.person.id, refusal, Secret(campaign_id=campaign_id))
        return Reply([secrets.ANSWER_IN_PRIVATE])

    def _route(self, incoming: Incoming) -> bool:
        """True if its author was only answered, and may still correct the message."""
        post = posts.read(incoming.text.strip())
        if incoming.press:
            self._press(incoming, incoming.press)
        elif control := self._prompted(incoming):
            self.use(incoming, control, {control.holes[0].field: incoming.text})
        elif hint := unknown.hint(post, incoming):
            raise hint
        elif post.commands:
            self._run(incoming, post.commands, Say(""))
        elif isinstance(heard := hearing.hear(self._door, incoming), Say):
            self.use(incoming, Control("", heard), shown=tidy(heard.text))
        elif heard:
            if heard.turn and (campaign_id := self._door.campaign_for(incoming)):
                speech.offer(self._door.db, campaign_id, incoming.sender.id, heard.turn)
            self._door.answer(incoming, heard.reply, None)
            return True
        return False

    def _whisper_back(self, incoming: Incoming) -> Control | None:
        """The button under the whisper that this message replies to."""
        db, chat_id = self._door.db, incoming.chat_id
        shown = incoming.private and sent.find(db, chat_id, incoming.replied_id or 0)
        keys = (key for row in shown.keyboard for key in row) if shown else ()
        found = filter(None, (buttons.find(db, chat_id, key.data) for key in keys))
        asking = (each.button for each in found if each.button.holes and each.button.actions)
        return next((each for each in asking if isinstance(each.actions[0], ask.Whisper)), None)

    def _prompted(self, incoming: Incoming) -> Control | None:
        """The control whose question this message answers."""
        text = incoming.text.strip()
        if not text or text.startswith("/") or posts.read(text).commands:
            return None
        if back := self._whisper_back(incoming):
            return back
        campaign_id, user = self._door.campaign_for(incoming), incoming.sender.id
        if not campaign_id or not campaigns.has_asked(self._door.db, campaign_id, user):
            return None
        prompt = self._door.record(campaign_id).prompts[user]
        if prompt.out_of_sight != (campaign_id != self._door.campaign_in(incoming.chat_id)):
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
        if (
            incoming.private
            and pressed.campaign_id not in (0, seated)
            and obeying.needs_game(button)
        ):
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
        said = control.does
        if isinstance(said, Say) and not said.phrase:
            if not (commands := obeying.said_by(control)):
                raise Mistake(says.BROKEN_BUTTON)
            return self._run(incoming, commands, said, shown, tapped)
        with self._open(incoming, shown or "[✏️]", tapped) as (change, dice):
            change.quiet = quiet
            if isinstance(said, Say):
                obeying.carry_out(Call(change, incoming, said), partial(hearing.obey, dice=dice))
            else:
                using = partial(holes.use, control, typed or {}, dice)
                obeying.carry_out(Call(change, incoming), using)
        return change

    @contextmanager
    def _open(
        self, incoming: Incoming, shown: str, tapped: Control | None
    ) -> Iterator[tuple[Change, Dealt]]:
        with self._door.request(incoming, clip(shown, 200), tapped) as change:
            asker = (incoming.chat_id, incoming.sender.id)
            with self._spares.dealing(asker, change.dice) as dice:
                change.dice = dice
                yield change, dice

    def _run(
        self,
        incoming: Incoming,
        commands: Sequence[TypedCommand],
        said: Say,
        shown: str = "",
        tapped: Control | None = None,
    ) -> Change:
        """All of the commands or none, with one answer."""
        obeying.require_fit(commands)
        if incoming.anonymous and any(o.command.campaign or o.command.roster for o in commands):
            me = Control(delivery.IT_IS_ME, Say(posts.as_text(commands)), group="me")
            raise Mistake(delivery.WHICH_ADMIN, [me])
        shown = shown or " ".join(f"/{tidy(typed.line)}" for typed in commands)
        with self._open(incoming, shown, tapped) as (change, dice):
            obeying.run(change, incoming, commands, said, dice)
        return change
