"""Reading an amount with names and a reason around it: «Торин, Мира +2 зелье», «1д6 урона всем»."""

import re
from functools import partial
from typing import NamedTuple

from rules import notation
from rules.model.actions import ChangeCoins, ChangeHealth
from rules.model.character import Character
from rules.russian import numerals
from rules.russian.morphology import known_readings
from rules.russian.text import fold
from tgbot.actions import RollDice
from tgbot.campaign.reports import DiceRolled
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import leftovers, lookup, phrases
from tgbot.chat.reading.names import Quality
from tgbot.views.mistakes import characters as says
from tgbot.views.notation import describe_error

_DIE = r"\d{0,3}[dдк]\d{1,5}"
_AMOUNT = re.compile(
    rf"(?:(?P<sign>[+=\-‐‑‒–—−])\s*|(?<![^\s,]))"
    rf"(?:(?P<dice>{_DIE}(?:\s?[+*]\s?(?:{_DIE}|\d+)|-\d+)*)|(?P<number>\d{{1,12}}))"
    r"(?![.,/]\d)(?![^\s,.])",
    re.IGNORECASE,
)
_NO_NUMBER = r"половин[ау]|много|немного|чуть.*|мертв.?|убить?|умер(?:ла)?"
_FULL = r"полн(?:ое|остью)|до\s+(?:полного|максимума)|макс(?:имум|\.)?"


class Ways(NamedTuple):
    """The words that, beside an amount, say which way it goes."""

    less: str = ""
    more: str = ""
    unit: str = ""


_LESS = r"минус|отн[яи]\w+|снять|выч[еи]\w+|(?:по)?теря\w+"
_MORE = r"плюс|(?:при|до)бав\w+"
_DEALT = r"получ\w+|нанести|наносит"  # a wound or a cure
_EXACTLY = r"ровно|до|теперь|стало|осталось"
HEALTH = Ways(
    r"урон\w{0,2}|ран(?:а|ы|у|ен\w*)?|повреждени\w+|дамаг\w*|dmg|damage",
    r"(?:вы|по|под|из)?леч(?:ен|ит|ил)\w*|исцел\w+|восстан\w+|хил\w*|heal\w*",
    r"хп|hp|здоровь[еяю]",
)
COINS = Ways(
    r"(?:по|ис)?тра[тч]\w+|(?:за)?пла[тч]\w+|отда\w+|списать",
    r"получ\w+|наш[её]?л\w?|заработ\w+",
    phrases.COINS,
)
XP = Ways(unit=r"опыта?|xp")


class HowMuch(NamedTuple):
    who: list[Character]  # empty: nobody was named
    sign: int | None  # 1 or -1; 0 for «ровно»; None where nothing says
    number: int | None
    dice: notation.RollLine | None
    reason: str

    @property
    def given(self) -> bool:
        return self.number is not None or self.dice is not None


def read(call: Call, text: str, ways: Ways) -> HowMuch:
    if re.fullmatch(r"[+-]\d{1,9}", text):  # the usual case needs none of the following
        return HowMuch([], -1 if text[0] == "-" else 1, int(text[1:]), None, "")
    text = re.sub(rf"(?i)(?<=\d)(?=(?:{'|'.join(filter(None, ways))})\b)", " ", text)
    text, left_out = lookup.excluded(call, phrases.peel(text, ways.unit)[0])
    if ways is HEALTH and (healed := _fully_healed(call, text, left_out)):
        return healed
    if not (amounts := _amounts(call, text, ways)):
        amounts = _amounts(call, text := numerals.with_digits(text), ways)
    if not (found := next((n for n in amounts if n["sign"]), amounts[0] if amounts else None)):
        who = lookup.without(call, _names(call, text), left_out)
        return HowMuch(who, None, None, None, "")
    before, after, sign = _direction(call, text[: found.start()], text[found.end() :], ways)
    if found["sign"]:
        typed = {"+": 1, "=": 0}.get(found["sign"], -1)
        sign = _agreed(call, {sign, typed})
    before, shift = re.subn(r"(?i)(?:^|\s)(?:по|на)$", "", before.strip())
    who, after = _names(call, before), after.strip(" ,.")
    more, reason = lookup.leading(call, after)
    if more and _AMOUNT.match(reason):
        raise Mistake(says.ONE_NUMBER_FOR_ALL)
    if bystander := who and more and reason and not re.match(r"(?i)и\s", after):
        more, reason = [], after  # «Мира -2, Торин промахнулся» hurts only her
    _refuse_what_it_would_miss(call, reason, ways)
    dealt = re.search(rf"(?i)\b(?:{_DEALT})\b", text[: found.start()])
    if sign is None and ways.less and (found["dice"] or shift or dealt):
        sign = _asked_sign(call, exactly=not found["dice"])
    if not who + more or (not bystander and re.match(r"(?i)и\s|[А-ЯЁA-Z]", reason)):
        _refuse_a_stranger(call, re.sub(r"(?i)^и\s+", "", reason), capital=not who)
    if _AMOUNT.match(reason):
        call.usage(says.ONE_NUMBER)
    named = lookup.without(call, who + more, left_out)
    if not found["dice"]:
        return HowMuch(named, sign, int(found["number"]), None, reason)
    try:
        return HowMuch(named, sign, None, notation.parse(found["dice"]), reason)
    except notation.NotationError as error:
        raise Mistake(describe_error(error)) from None


def _refuse_what_it_would_miss(call: Call, reason: str, ways: Ways) -> None:
    if ways is HEALTH and re.match(r"(?i)(?:к\s+|от\s+)?(?:макс|временн)", reason):
        raise Mistake(says.MAXIMUM_IS_THE_GMS)
    spared = re.search(r"(?i)\bне\s+(?:(трога\w+|счита\w+|дава\w+|надо)|(.+))", reason)
    if spared and (spared[1] or lookup.leading(call, spared[2])[0]):
        call.usage(says.HOW_TO_EXCEPT)


def _amounts(call: Call, text: str, ways: Ways) -> list[re.Match[str]]:
    """The 2 of «гоблину 2 урона» is the amount, since there is no other."""
    every = list(_AMOUNT.finditer(text))
    pointed = rf"(?i)\s*(?:{ways.less or '(?!)'})\b(?!.*\d)"
    apart = [n for n in every if not _in_a_name(call, text, n)]
    return apart or [n for n in every if re.match(pointed, text[n.end() :])]


def _fully_healed(call: Call, text: str, left_out: list[Character]) -> HowMuch | None:
    """«Мира полное», «всем до максимума». The rules stop health at its maximum."""
    names, full = phrases.flag(text, _FULL)
    if not full or lookup.quality(call, text) is Quality.EXACT:
        return None
    who, unread = lookup.leading(call, phrases.flag(names, HEALTH.more)[0])
    if re.fullmatch(r"\W*\d+", unread):
        raise Mistake(says.MAXIMUM_IS_THE_GMS)
    if unread:
        return None
    who = call.whom(lookup.without(call, who, left_out))
    return HowMuch(who, 1, max(each.max_health for each in who), None, "")


def _asked_sign(call: Call, exactly: bool) -> int:
    """Dice, or «всем по 5», say how much and not which way."""
    signs = {says.LESS: -1, says.MORE: 1} | ({says.EXACTLY: 0} if exactly else {})
    question = says.LESS_OR_MORE.format(call.line.split()[0], "+5" if exactly else "-1д6")
    return signs[call.ask("?way", question, {label: label for label in signs})]


def apply(call: Call, amount: HowMuch, action: type[ChangeHealth | ChangeCoins]) -> None:
    """Change everybody named by the number, which is rolled once for them all if it is dice."""
    ids = [who.id for who in call.whom(amount.who)]
    for each in ids if amount.dice else ():
        call.change.check(action(each, 0))  # a refused command rolls nothing
    if amount.reason or call.story:
        call.do(*leftovers.caption(call, amount.reason))
    if amount.reason and amount.sign is None:
        call.warn(says.NUMBER_IS_A_TOTAL.format(amount.number))
    size = max(total(call, amount), 0)
    # «огнём» or «от огня» may be resisted. Any other reason is a kind that nobody resists.
    make = partial(ChangeHealth, kind=amount.reason) if action is ChangeHealth else action
    call.do(*(make(each, size * (amount.sign or 1), bool(amount.sign)) for each in ids))


def total(call: Call, amount: HowMuch) -> int:
    """Its dice are rolled, and shown."""
    facts = call.change.do(RollDice(amount.dice)) if amount.dice else ()
    rolled = (fact.result.throws[0].total for fact in facts if isinstance(fact, DiceRolled))
    return next(rolled, amount.number or 0)


def _direction(call: Call, before: str, after: str, ways: Ways) -> tuple[str, str, int | None]:
    """Take the words that say which way off the amount's two sides."""
    signs: set[int | None] = set()
    words = {-1: f"{_LESS}|{ways.less}", 1: f"{_MORE}|{ways.more}", 0: _EXACTLY}
    for sign, pattern in words.items():
        pattern = pattern.rstrip("|")
        around = re.split(rf"(?i)\b(?:{pattern})\b", before)
        if around[1:] and sum(bool(lookup.leading(call, side)[0]) for side in around) > 1:
            call.usage(says.SPARE_NAME)
        before, said = phrases.flag(before, pattern)
        if sign and (found := re.match(rf"(?i)[\s,]*(?:{pattern})\b", after)):
            after, said = after[found.end() :], True
        signs |= {sign} if said else set()
    before, _ = phrases.flag(before, _DEALT)
    return before, after, _agreed(call, signs)


def _agreed(call: Call, signs: set[int | None]) -> int | None:
    if len(signs := signs - {None}) > 1:
        call.usage(says.TWO_SIGNS)
    return next(iter(signs), None)


def _names(call: Call, text: str) -> list[Character]:
    who, unread = lookup.leading(call, text, templates=True)
    if any(map(str.isdigit, unread)) or phrases.is_word(_NO_NUMBER, unread):
        call.usage(says.ONE_NUMBER)
    return who + lookup.characters(call, unread, templates=True)


def _refuse_a_stranger(call: Call, reason: str, capital: bool) -> None:
    """«Фродо», «тарину» and «лучнику» are somebody's names, and not a reason."""
    if not (first := next(iter(re.findall(r"^[^\W\d]+", reason)), "")):
        return
    known = known_readings(fold(first))
    person = known and ("Name" in known[0].tag or {"anim", "datv"} in known[0].tag)
    mistyped = not known and (first == reason or lookup.quality(call, first))
    if person or mistyped or (first[0].isupper() and (capital or not known)):
        lookup.character(call, first)
        raise lookup.unknown(reason)


def _in_a_name(call: Call, text: str, amount: re.Match[str]) -> bool:
    """The 2 of «Гоблин 2»."""
    number = amount["number"]
    if not number or not any(number in character.name for character in call.game.characters):
        return False
    name, _ = lookup.split_name(call, text[: amount.end()], from_end=True)
    return name != amount[0] and lookup.quality(call, name) >= Quality.PARTIAL
