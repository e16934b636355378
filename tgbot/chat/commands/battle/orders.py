"""Orders and the autopilot."""

import re
from dataclasses import dataclass, field, replace

from rules.effects.powers import known
from rules.forecast import orders
from rules.forecast.orders import Orderable
from rules.model.actions import Flee, Withdraw
from rules.model.battle import Out
from rules.model.character import Character
from rules.model.draft import battle_of
from rules.russian.numerals import with_digits
from rules.russian.text import clip
from tgbot import actions as ask
from tgbot.actions import Action
from tgbot.campaign.reports import Fact
from tgbot.chat import posts
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import lookup, phrases
from tgbot.chat.reading.names import Quality, match
from tgbot.chat.registry import Section, command
from tgbot.chat.unknown import by_meaning
from tgbot.game.change import Change
from tgbot.views.battle.orders import COMMANDS, as_orders

_MOST_DEEDS = 10
_CANCEL = "отмена|отменить|отставить|нет|снять|убрать"
_TIMES = {"дважды": 2, "трижды": 3}
_KNOWN = "атака, прицел, приём, выпить, достать, шаг, оборона, бежать, конец"
_BETWEEN_DEEDS = re.compile(rf"(?i)\s*[;\n]\s*|,\s*(?=(?:{_KNOWN.replace(', ', '|')})\b)")


@dataclass
class _Rehearsal(Change):
    """Lets a command's own handler read its words, as if the fighter's turn had come."""

    wanted: list[Action] = field(default_factory=list)

    def do(self, *actions: Action) -> list[Fact]:
        self.wanted += actions
        return []


@command(
    "order",
    "приказ",
    about="Приказ: что сделать, когда придёт ход",
    example="/order атака гоблина 2\n/order шаг 2; атака орка — несколько действий\n"
    "/order атака орка дважды\n/order отмена\n/order — кнопками",
    section=Section.STORY,
    acts=True,
)
def on_order(call: Call) -> None:
    if phrases.is_word(_CANCEL, call.text):
        call.do(ask.CancelOrder(call.actor.id))
        return
    battle_of(call.game)
    me = call.actor
    more = re.match(r"(?i)(?:ещ[её]|потом|затем)\b[\s,:]*", call.text)
    if not (text := call.text[more.end() :] if more else call.text):
        # One that was given in private is not read out because of a tap in the group.
        recall = call.incoming.private or not call.incoming.press
        call.do(ask.ShowOrders(me.id, bool(more), recall))
        return
    parts = [part for part in _BETWEEN_DEEDS.split(text) if part]
    if len(parts) > _MOST_DEEDS:
        call.usage(f"В приказе — не больше {_MOST_DEEDS} действий.")
    deeds = [deed for part in parts for deed in _read(call, me, part, bool(more), len(parts))]
    call.do(ask.GiveOrder(me.id, tuple(deeds), bool(more)))
    if call.incoming.unseen:  # the page has its own
        call.reply.rows = []


def _read(call: Call, me: Character, text: str, more: bool, parts: int) -> list[Orderable]:
    text, times = _repeats(text.removeprefix("/"))
    if not (order := _command(call, me, text)):
        call.usage(f"Не понимаю «{clip(text, 60)}». Приказать можно: {_KNOWN}.")
    change = call.change
    record = call.record.evolve(game=orders.rehearsal(call.game, me.id, call.ruleset))
    setting = (change.db, change.host, change.dice, change.now, change.seat)
    stage = _Rehearsal(*setting, record, change.kind, change.blank)
    inner = replace(call, change=stage, text=order.text, example=order.command.example, stand_in=me)
    try:
        order.command.handler(inner)
        if not stage.wanted:  # it has offered buttons instead
            raise Mistake(stage.reply.text, (b for row in stage.reply.rows for b in row))
    except Mistake as question:
        rows = question.reply.rows if parts == 1 else []
        question.reply.rows = as_orders(rows, call.user, more)
        if parts > 1:
            question.reply.say("В приказе из нескольких действий назовите всё словами.")
        raise
    # From a GM, /flee takes a fighter out at any time. In an order it waits for the turn.
    wanted = [Flee(me.id) if a == Withdraw((me.id,), Out.FLED) else a for a in stage.wanted]
    deeds = [each for each in wanted if isinstance(each, Orderable) and each.by == me.id]
    if deeds != wanted:
        call.usage("В приказе действует один боец. Другого назовите в конце, после «за».")
    return deeds * times


def _command(call: Call, me: Character, text: str) -> posts.Order | None:
    """By its name, by a word of like meaning («бью орка»), or by a power's («Искра в орка»).

    The answer repeats the order as it was understood.
    """
    word, _, rest = text.partition(" ")
    powers = [power.name for power in known(me, call.ruleset)]
    named = match(word, powers).quality >= Quality.PARTIAL
    meant = (f"{name} {rest}" for name in by_meaning(word)[:1])
    readings = filter(None, map(posts.order, (text, *[f"cast {text}"] * named, *meant)))
    return next((order for order in readings if order.command.name in COMMANDS), None)


def _repeats(text: str) -> tuple[str, int]:
    """«атака орка дважды», «атака орка два раза»."""
    rest, found = phrases.peel(text, r"дважды|трижды|(?:[1-9]|два|три|четыре)\s+раза?")
    if not found:
        return text, 1
    return rest, _TIMES.get(found[0].lower()) or int(with_digits(found[0]).split()[0])


@command(
    "away",
    "отлучка",
    about="Пусть за героя в бою играет бот",
    example="/away\n/away нет — снова играю сам",
    section=Section.STORY,
    acts=True,
)
def on_away(call: Call) -> None:
    set_autopilot(call)


def set_autopilot(call: Call) -> None:
    """For those named, or else for the speaker's hero. A last «нет» turns it off."""
    if re.search(r"(?i)\b(?:до|на)\s|\d\s*(?:ч|д|нед)", call.text) and not lookup.quality(
        call, call.text
    ):
        call.usage("Автопилот включают без срока, до команды /away нет.")
    *words, last = call.text.split() or [""]
    back = phrases.is_word("вернул\\w+|отмена|стоп|конец", last)
    answer = False if back else None if last.isdecimal() else phrases.yes_or_no(last)
    named = lookup.characters(call, call.text if answer is None else " ".join(words))
    call.do(*(ask.SetAutopilot(who.id, answer is not False) for who in call.whom(named)))
