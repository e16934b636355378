"""From a typed line or a pressed button to a handler, and from its refusal to an answer."""

import logging
import re
import sqlite3
from dataclasses import dataclass
from datetime import timedelta

from rules.model.refusal import Refusal
from rules.russian.text import clip, fold, tidy
from tgbot.campaign.denial import Denied
from tgbot.chat import registry
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import lookup
from tgbot.chat.reading.names import suggest
from tgbot.chat.registry import Command
from tgbot.game import permissions
from tgbot.game.door import Door
from tgbot.messages.envelopes import Answer, Incoming
from tgbot.messages.reply import Button, Reply
from tgbot.store import buttons, journal, updates
from tgbot.views import denials, refusals

log = logging.getLogger(__name__)

_COMMAND = re.compile(r"(\w+)(@\w+)?(.*)", re.DOTALL)
_BARE_ROLL = re.compile(r"(?:r|roll)?(\d*[dдк][\d%].*)", re.DOTALL | re.IGNORECASE)
_GLUED_NUMBER = re.compile(r"([^\W\d]+)(\d.*)", re.DOTALL)
# A message that is no reply answers a prompt only if it is this soon and this short.
_PROMPT_TIME, _PROMPT_WORDS = timedelta(minutes=10), 4
_TOAST = 200
_FAULT = "Что-то сломалось у меня, а не у вас. Ничего не изменилось; попробуйте иначе."


@dataclass(frozen=True)
class Order:
    command: Command
    line: str
    text: str
    shown: str  # in the journal
    choices: tuple[tuple[str, str], ...] = ()


def parse(line: str, shown: str = "", choices: tuple[tuple[str, str], ...] = ()) -> Order | None:
    """A line without its slash. «/д20» and «/xp2» are commands too."""
    found = _COMMAND.fullmatch(line)
    if not found or found[2]:
        return None
    readings = [(found[1], found[3])]
    if roll := _BARE_ROLL.fullmatch(line):
        readings.append(("roll", roll[1]))
    if glued := _GLUED_NUMBER.fullmatch(line):
        readings.append((glued[1], glued[2]))
    for name, text in readings:
        if command := registry.by_name().get(fold(name)):
            return Order(command, line, text.strip(), shown or f"/{tidy(line)}", choices)
    return None


class Dispatcher:
    def __init__(self, door: Door) -> None:
        self._door = door

    def addressed(self, incoming: Incoming) -> bool:
        """False for ordinary talk and other bots' commands."""
        return bool(incoming.press or self._typed(incoming) or _suggestion(incoming))

    def wants_roster(self, incoming: Incoming) -> tuple[int, ...] | None:
        """The GMs' ids, if `handle` will need `is_admin` and `gms_gone`."""
        if incoming.press:
            pressed = buttons.find(self._door.db, incoming.chat_id, incoming.press)
            order = parse(pressed.button.line) if pressed else None
        else:
            order = self._typed(incoming)
        if not order or not order.command.roster:
            return None
        campaign_id = self._door.campaign_in(incoming.chat_id)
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
            except Mistake as mistake:
                reply = mistake.reply
            except Refusal as refusal:
                reply = Reply([refusals.explain(refusal)])
            except Denied as denied:
                reply = denials.explain(denied)
            except sqlite3.OperationalError:
                raise  # the disk's trouble, not the command's: the update must come again
            except Exception as error:
                log.exception("A command failed in chat %s", incoming.chat_id)
                reply, fault = Reply([_FAULT]), error
            if incoming.press and not reply.rows:
                return Answer(clip(reply.text, _TOAST), fault)
            door.send(incoming.chat_id, reply, incoming.thread_id)
            return Answer(fault=fault)

    def _route(self, incoming: Incoming) -> None:
        if incoming.press:
            self._press(incoming, incoming.press)
        elif order := self._typed(incoming):
            self._run(incoming, order)
        elif line := _suggestion(incoming):
            meant = Button(label=clip(f"/{line}", 48), line=line, user=incoming.sender.id)
            raise Mistake(f"Такой команды нет. Может быть, /{line.split()[0]}?", [meant])

    def _typed(self, incoming: Incoming) -> Order | None:
        text = incoming.text.strip()
        if text.startswith("/"):
            return parse(text[1:])
        campaign_id = self._door.campaign_in(incoming.chat_id)
        prompt = campaign_id and self._door.record(campaign_id).prompts.get(incoming.sender.id)
        if not prompt or not text:
            return None
        fresh = self._door.clock() - prompt.asked < _PROMPT_TIME
        short = len(text.partition("(")[0].split()) <= _PROMPT_WORDS and not text.endswith("?")
        if incoming.replies_to_bot or (fresh and short and not incoming.reply_to):
            return parse(prompt.line.replace("…", text), shown=text)
        return None

    def _press(self, incoming: Incoming, data: str) -> None:
        db = self._door.db
        pressed = buttons.find(db, incoming.chat_id, data, incoming.sender.id)
        button = pressed.button if pressed else None
        order = button and parse(button.line, f"[{button.label}]", button.choices)
        if not pressed or not button or not order:
            raise Mistake("Эта кнопка больше не работает. Наберите команду заново: /help.")
        if button.user not in (None, incoming.sender.id):
            raise Mistake("Это вопрос к другому участнику. Наберите свою команду.")
        if pressed.used:
            raise Mistake("Эта кнопка уже сработала. Чтобы повторить, наберите команду.")
        campaign_id = self._door.campaign_in(incoming.chat_id) or 0
        if button.watches and journal.touched_since(
            db, campaign_id, pressed.revision, button.watches
        ):
            fresh = "/turn" if "battle" in button.watches else "/me"
            raise Mistake(f"Кнопка устарела: с тех пор кое-что изменилось. Свежие кнопки: {fresh}.")
        if self._run(incoming, order):
            buttons.use_up(db, pressed)

    def _run(self, incoming: Incoming, order: Order) -> bool:
        """True if the command changed or rolled something."""
        door, command = self._door, order.command
        if len(order.text) > command.longest:
            raise Mistake(
                f"Слишком длинная команда: предел знаков — {command.longest}. Разбейте её на части."
            )
        if incoming.anonymous and (command.campaign or command.roster):
            me = Button(label="Это я, выполнить", line=order.line, group="me")
            raise Mistake("Не вижу, кто из администраторов это пишет. Нажмите кнопку.", [me])
        with door.request(incoming, clip(order.shown, 200)) as change:
            if command.campaign:
                permissions.require_campaign(change)
            choices = dict(order.choices)
            call = Call(change, incoming, order.line, order.text, command.example, choices)
            if command.gm:
                call.require_gm()
            if command.acts:
                lookup.take_stand_in(call)
            game = call.game
            command.handler(call)
            hero, acted = call.stand_in, change.notable or call.game is not game
            if hero and acted and not hero.is_npc and hero.owner != call.user:
                marker = f"🎭 За игрока действует мастер ({incoming.sender.name})."
                call.reply.lines.insert(0, marker)
        return change.entry is not None


def _suggestion(incoming: Incoming) -> str | None:
    """The line as it was probably meant."""
    text = incoming.text.strip()
    found = _COMMAND.fullmatch(text[1:]) if text.startswith("/") else None
    if not found or found[2]:
        return None
    meant = suggest(found[1], [name for each in registry.commands() for name in each.names])
    return meant and meant + found[3]
