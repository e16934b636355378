"""From a typed post or a pressed button to handlers, and from their refusal to an answer."""

import logging
import re
import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from rules.model.refusal import Refusal
from rules.russian.text import clip, tidy
from tgbot.campaign.denial import Denied
from tgbot.chat import posts, unknown
from tgbot.chat.call import Call, Mistake
from tgbot.chat.posts import Order, Post
from tgbot.chat.reading import lookup, story
from tgbot.game import permissions
from tgbot.game.change import Change
from tgbot.game.dice import Spares
from tgbot.game.door import Door
from tgbot.messages.envelopes import Answer, Incoming
from tgbot.messages.reply import Button, Reply
from tgbot.store import buttons, updates
from tgbot.views import denials

log = logging.getLogger(__name__)

Choices = tuple[tuple[str, str], ...]

# A message that is no reply answers a prompt only if it is this soon and this short.
_PROMPT_TIME, _PROMPT_WORDS = timedelta(minutes=10), 4
_TOAST = 200
_FAULT = "Что-то сломалось у меня, а не у вас. Ничего не изменилось; попробуйте иначе."


class Dispatcher:
    def __init__(self, door: Door) -> None:
        self._door, self._spares = door, Spares()

    def addressed(self, incoming: Incoming) -> bool:
        """False for ordinary talk and other bots' commands."""
        if incoming.press:
            return True
        post = self._typed(incoming)
        return bool(post.orders or unknown.hint(post, incoming))

    def wants_roster(self, incoming: Incoming) -> tuple[int, ...] | None:
        """The GMs' ids, if `handle` will need `is_admin` and `gms_gone`."""
        if incoming.press:
            pressed = buttons.find(self._door.db, incoming.chat_id, incoming.press)
            post = posts.read(f"/{pressed.button.line}" if pressed else "")
        else:
            post = self._typed(incoming)
        if not any(order.command.roster for order in post.orders):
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
                reply = explain(refused)
            except sqlite3.OperationalError:
                raise  # the disk's trouble, not the command's: the update must come again
            except Exception as error:
                log.exception("A command failed in chat %s", incoming.chat_id)
                reply, fault = Reply([_FAULT]), error
            if incoming.press and not reply.rows:
                return Answer(clip(reply.text, _TOAST), fault)
            pressed = buttons.find(door.db, incoming.chat_id, incoming.press or "")
            door.answer(incoming, reply, pressed.button if pressed else None)
            return Answer(fault=fault)

    def _route(self, incoming: Incoming) -> None:
        if incoming.press:
            self._press(incoming, incoming.press)
            return
        post = self._typed(incoming)
        if hint := unknown.hint(post, incoming):
            raise hint
        if post.orders:
            self.run(incoming, post.orders)

    def _typed(self, incoming: Incoming) -> Post:
        text = incoming.text.strip()
        post = posts.read(text)
        if post.orders or not text or text.startswith("/"):
            return post
        campaign_id = self._door.campaign_for(incoming)
        prompt = campaign_id and self._door.record(campaign_id).prompts.get(incoming.sender.id)
        if not prompt or prompt.aside != (campaign_id != self._door.campaign_in(incoming.chat_id)):
            return post
        fresh = self._door.clock() - prompt.asked < _PROMPT_TIME
        short = len(text.partition("(")[0].split()) <= _PROMPT_WORDS and not text.endswith("?")
        if incoming.replies_to_bot or (fresh and short and not incoming.reply_to):
            answer = posts.order(prompt.line.replace("…", text))
            return Post((answer,) if answer else (), ())
        return post

    def _press(self, incoming: Incoming, data: str) -> None:
        db = self._door.db
        pressed = buttons.find(db, incoming.chat_id, data, incoming.sender.id)
        if not pressed or not (orders := posts.read(f"/{pressed.button.line}").orders):
            raise Mistake("Эта кнопка больше не работает. Наберите команду заново: /help.")
        button = pressed.button
        if button.user not in (None, incoming.sender.id):
            raise Mistake("Это вопрос к другому участнику. Наберите свою команду.")
        if pressed.used:
            raise Mistake("Эта кнопка уже сработала. Чтобы повторить, наберите команду.")
        seated = self._door.campaign_for(incoming)
        if incoming.private and pressed.campaign_id not in (0, seated) and _need_game(orders):
            raise Mistake("Эта кнопка из другой игры. Выбрать игру: /game.")
        if buttons.is_stale(db, pressed):
            fresh = "/turn" if button.in_battle else "/me"
            raise Mistake(f"Кнопка устарела: с тех пор кое-что изменилось. Свежие кнопки: {fresh}.")
        label = f"[{button.label}]"
        if self.run(incoming, orders, label, button.choices, button=button).entry:
            buttons.use_up(db, pressed)

    def run(
        self,
        incoming: Incoming,
        orders: Sequence[Order],
        label: str = "",
        choices: Choices = (),
        quiet: bool = False,
        button: Button | None = None,
    ) -> Change:
        """All of the commands or none, with one answer, which `quiet` leaves to the caller."""
        _require_fit(orders)
        if incoming.anonymous and any(o.command.campaign or o.command.roster for o in orders):
            me = Button(label="Это я, выполнить", line=_line_of(orders), group="me")
            raise Mistake("Не вижу, кто из администраторов это пишет. Нажмите кнопку.", [me])
        shown = label or " ".join(f"/{tidy(order.line)}" for order in orders)
        with self._door.request(incoming, clip(shown, 200), button) as change:
            asker = (incoming.chat_id, incoming.sender.id)
            with self._spares.dealing(asker, change.dice) as dice:
                change.dice, change.quiet = dice, quiet
                for number, order in enumerate(orders):
                    if number:
                        change.settle()
                    dice.begin(order.command.name)
                    try:
                        _obey(change, incoming, order, choices)
                    except (Mistake, Refusal, Denied) as refused:
                        raise _for_the_post(refused, orders, number) from None
        return change


def _need_game(orders: Sequence[Order]) -> bool:
    return any(order.command.campaign for order in orders)


def _require_fit(orders: Sequence[Order]) -> None:
    if len(orders) > posts.MOST_COMMANDS:
        raise Mistake(f"В одном сообщении — не больше {posts.MOST_COMMANDS} команд. Разбейте его.")
    if orders[1:] and (alone := next((o for o in orders if o.command.alone), None)):
        raise Mistake(f"Команду /{alone.command.name} отправьте отдельным сообщением.")


def _obey(change: Change, incoming: Incoming, order: Order, choices: Choices) -> None:
    command = order.command
    if command.campaign:
        permissions.require_campaign(change)
    call = Call(change, incoming, order.line, order.text, command.example, dict(choices))
    if command.gm:
        call.require_gm()
    story.separate(call, order.below, command.takes, command.longest)
    if len(call.text) > command.longest:
        raise Mistake(
            f"Слишком длинная команда: предел знаков — {command.longest}. Рассказ пишите с новой "
            "строки или в кавычках."
        )
    literal = command.name == "help" or story.is_verbatim(call.text, command.takes)
    own = re.sub(r"(^|;\s*)/", r"\1", call.text) if command.name == "order" else call.text
    if not literal and (second := posts.second_command(own)):
        raise Mistake(f"Каждую команду пишите с новой строки: /{second} здесь вторая.")
    if command.acts:
        lookup.take_stand_in(call)
    game, facts, lines = call.game, len(change.facts), len(call.reply.lines)
    command.handler(call)
    hero = call.stand_in
    acted = call.game is not game or (len(change.facts) > facts and change.notable)
    if hero and acted and not hero.is_npc and hero.owner != call.user:
        call.reply.lines.insert(lines, f"🎭 За игрока действует мастер ({incoming.sender.name}).")
    call.reply.say(*(f"⚠️ {warning}" for warning in dict.fromkeys(call.warnings)))


def explain(refused: Mistake | Refusal | Denied) -> Reply:
    return refused.reply if isinstance(refused, Mistake) else denials.explain(refused)


def _line_of(orders: Sequence[Order]) -> str:
    return "\n/".join(order.whole for order in orders)


def _for_the_post(
    refused: Mistake | Refusal | Denied, orders: Sequence[Order], number: int
) -> Exception:
    """Say which of several commands failed. An answer to its question runs all of them again."""
    if len(orders) == 1:
        return refused

    def whole(button: Button) -> Button:
        if button.group != "answer":
            return button
        mended = replace(orders[number], line=button.line, below=())
        return button.evolve(line=_line_of([*orders[:number], mended, *orders[number + 1 :]]))

    reply = explain(refused)
    failed = clip(tidy(orders[number].line), 40)
    mistake = Mistake(f"Ничего не выполнено из-за «/{failed}».")
    mistake.reply.say(*reply.lines)
    mistake.reply.rows = [list(map(whole, row)) for row in reply.rows]
    return mistake
