"""Orders and the autopilot."""

import re
from dataclasses import replace

from rules.effects.powers import known
from rules.forecast.orders import Orderable
from rules.model.character import Character
from rules.model.draft import battle_of
from rules.russian.numerals import with_digits
from rules.russian.text import clip, fold
from tgbot import actions as ask
from tgbot.campaign.reports import When
from tgbot.chat import posts
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import lookup, moves, phrases
from tgbot.chat.reading.names import Quality, match
from tgbot.chat.registry import Command, by_name, command
from tgbot.chat.unknown import by_meaning
from tgbot.views import manual
from tgbot.views.mistakes import battle as says

_MOST_MOVES = 10
_CANCEL = "отмена|отменить|отставить|нет|снять|убрать"
_TIMES = {"дважды": 2, "трижды": 3}
_VERBS = "атака|прицел|приём|выпить|достать|шаг|оборона|бежать|конец"
_BETWEEN_MOVES = re.compile(rf"(?i)\s*[;\n]\s*|,\s*(?=(?:{_VERBS})\b)")


@command(manual.ORDER, acts=True)
def on_order(call: Call) -> None:
    if phrases.is_word(_CANCEL, call.text):
        call.do(ask.CancelOrder(call.actor.id))
        return
    battle_of(call.game)
    me = call.actor
    more = re.match(r"(?i)(?:ещ[её]|потом|затем)\b[\s,:]*", call.text)
    if not (text := call.text[more.end() :] if more else call.text):
        call.do(ask.ShowOrders(me.id, bool(more)))
        return
    parts = [part for part in _BETWEEN_MOVES.split(text) if part]
    if len(parts) > _MOST_MOVES:
        call.usage(says.ORDER_TOO_LONG.format(_MOST_MOVES))
    ordered: list[Orderable] = []
    for part in parts:
        said, times = _repeats(part.removeprefix("/"))
        move = _read(call, me, said, When.MORE if more else When.ORDER, alone=len(parts) == 1)
        if isinstance(move, ask.ShowMoves):
            call.do(move)
            return
        ordered += [move] * times
    call.do(ask.GiveOrder(me.id, tuple(ordered), bool(more)))


def _read(call: Call, me: Character, text: str, when: When, alone: bool) -> moves.Read:
    meant, words = _command(call, me, text)
    inner = replace(call, text=words, example=meant.example, stand_in=me)
    try:
        move = moves.read(inner, meant.name, when)
    except Mistake as question:
        # An answer outlasts other people's moves, and there is room for only one.
        rows = question.reply.rows
        question.reply.rows = [[replace(each, seen=()) for each in row] for row in rows if alone]
        if not alone:
            question.reply.say(says.ORDER_IN_WORDS)
        raise
    if isinstance(move, ask.ShowMoves) and not alone:
        call.usage(says.ORDER_IN_WORDS)
    if move.by != me.id:
        call.usage(says.ORDER_OF_ONE_FIGHTER)
    return move


def _command(call: Call, me: Character, text: str) -> tuple[Command, str]:
    """By its name, by a word of like meaning («бью орка»), or by a power's («Искра в орка»).

    The answer repeats the order as it was understood.
    """
    word, _, rest = text.partition(" ")
    powers = [power.name for power in known(me, call.ruleset)]
    readings = [(typed.command.name, typed.text)] if (typed := posts.command_in(text)) else []
    if match(word, powers).quality >= Quality.PARTIAL:
        readings.append((manual.CAST.name, text))
    readings += [(name, rest.strip()) for name in by_meaning(word)[:1]]
    for name, words in readings:
        if (found := by_name().get(fold(name))) and found.name in moves.READERS:
            return found, words
    raise Mistake(call.with_example(says.NOT_ORDERABLE.format(clip(text, 60))))


def _repeats(text: str) -> tuple[str, int]:
    """«атака орка дважды», «атака орка два раза»."""
    rest, found = phrases.peel(text, r"дважды|трижды|(?:[1-9]|два|три|четыре)\s+раза?")
    if not found:
        return text, 1
    return rest, _TIMES.get(found[0].lower()) or int(with_digits(found[0]).split()[0])


@command(manual.AWAY, acts=True)
def set_autopilot(call: Call) -> None:
    """For those named, or else for the speaker's hero. A last «нет» turns it off."""
    has_a_term = re.search(r"(?i)\b(?:до|на)\s|\d\s*(?:ч|д|нед)", call.text)
    if has_a_term and not lookup.quality(call, call.text):
        call.usage(says.AUTOPILOT_HAS_NO_TERM)
    *words, last = call.text.split() or [""]
    back = phrases.is_word("вернул\\w+|отмена|стоп|конец", last)
    answer = False if back else None if last.isdecimal() else phrases.yes_or_no(last)
    named = lookup.characters(call, call.text if answer is None else " ".join(words))
    listed, on = call.whom(named), answer is not False
    changed = [who for who in listed if on or who.is_npc or who.id in call.record.away]
    call.do(*(ask.SetAutopilot(who.id, on) for who in changed or listed))
