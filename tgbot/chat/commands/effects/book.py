"""/define and /house: the campaign's own entries and numbers."""

import re

from rules.model import house
from rules.model.actions import Define, ResetHouseRules, SetHouseRule, Undefine
from rules.model.campaign import HouseValue
from rules.model.definitions import Definition
from rules.model.effects import conditions
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import host_of
from rules.model.tags import tagged
from rules.notation.dice import Amount
from rules.russian.numerals import with_digits
from rules.russian.text import clip, split_list, split_tags
from tgbot import actions as ask
from tgbot.campaign import menus
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import effects, leftovers, lookup, phrases
from tgbot.chat.reading.names import Quality
from tgbot.chat.registry import LONG, Takes, command
from tgbot.views import manual
from tgbot.views.effects.house import RULES, shown
from tgbot.views.mistakes import effects as says

_DELETE = r"удалить|убрать|сбросить|сброс"
_EXAMPLE = f"/define {says.ENTRY_EXAMPLE}"
_RESET = r"сброс\w*|обычн\w+|по умолчанию"
_BEFORE_VALUE = re.compile(r"(?i)[\s:=]+(?=[+\-–—−]?\d|[dдк]\d|(?:да|нет)$)")
_KEYS = {name: key for key, rule in RULES.items() for name in (rule.name, *rule.aliases)}


@command(manual.DEFINE, longest=LONG, takes=Takes.NAMES, secret=True, bare=menus.Book())
def on_define(call: Call) -> None:
    if gone := re.fullmatch(rf"(?i)(?:{_DELETE})\s+([^(]+)|([^(]+)\s(?:{_DELETE}|нет)", call.text):
        call.require_gm()
        if price := re.fullmatch(r"(?i)(.+)\sцен[ау]", gone[2] or ""):
            call.do(Define({"price": None}, _known(call, price[1]).id))
            return
        call.do(*(Undefine(_known(call, name).id) for name in split_list(gone[1] or gone[2])))
    elif not (entries := effects.spelt(call, call.text)):
        call.usage(says.NAME_THE_ENTRY)
    elif call.secret or any(each.own or each.loose for each in entries):
        call.require_gm()
        for each in entries:
            _define(call, each)
    else:
        for each in entries:
            if not effects.entry(call, each.name, Quality.TYPO):
                effects.require_no_tags(call, each.name, _EXAMPLE, numbered=True)
            call.do(ask.ShowEntry(_known(call, each.name).name))


def _known(call: Call, typed: str) -> Definition:
    if found := effects.entry(call, typed, Quality.TYPO):
        return found
    raise Mistake(says.NO_SUCH_ENTRY.format(clip(typed, 60), says.ENTRY_EXAMPLE))


def _define(call: Call, spelt: effects.Spelt) -> None:
    listed = spelt.own + spelt.loose
    if call.secret:
        was = None if listed else effects.entry(call, spelt.name, Quality.EXACT)
        listed = (*(split_list(was.tags) if was else listed), "тайно")
    name, own = split_tags(conditions.checked(tagged(spelt.name, listed)))
    effects.require_no_tags(call, name, _EXAMPLE, numbered=True, bracketed=bool(own))
    if not own:
        call.usage(says.NO_TAGS.format(name))
    leftovers.new_names(call, [name])
    given = Definition.priced("", name, ", ".join(own))
    values: dict[str, object] = {"tags": given.tags} if given.tags else {}
    values |= {} if given.price is None else {"price": given.price}
    known = effects.entry(call, name, Quality.EXACT)
    call.do(Define(values, known.id) if known else Define(values | {"name": name}))


@command(manual.HOUSE)
def on_house(call: Call) -> None:
    text = with_digits(re.sub(r"(?i)^правила\b\s*", "", call.text))
    if phrases.is_word("вс[её]|список|", text):
        call.do(menus.HouseRules(whole=bool(text)))
        return
    text, reset = phrases.flag(text, _RESET)
    if reset:
        keys = () if phrases.is_word("вс[её]|", text) else (_key(call, text),)
        call.do(ResetHouseRules(keys))
        return
    for part in re.split(r"(?:[,;\n]\s*|(?<=\d)\s+(?:и\s+)?)(?=[^\W\d]{2})", text):
        name, typed = [*_BEFORE_VALUE.split(part, maxsplit=1), ""][:2]
        key = _key(call, name)
        if typed:
            call.require_gm()
            _set(call, key, typed)
        else:
            call.do(menus.HouseRules(key=key))


def _key(call: Call, name: str) -> str:
    return _KEYS[lookup.choose(call, name, list(_KEYS), says.NO_SUCH_RULE)]


def _set(call: Call, key: str, typed: str) -> None:
    usual, name = house.value_of(host_of(call.ruleset), key), RULES[key].name
    try:
        call.do(SetHouseRule(key, _value(key, usual, re.sub("[–—−]", "-", typed))))
    except Refusal as refusal:
        if refusal.why is not Why.BAD_HOUSE_VALUE:
            raise
        example = f"/house {name} {4 if usual is None else shown(usual)}"
        raise Mistake(says.BAD_RULE_VALUE.format(clip(typed, 40), name, example)) from None


def _value(key: str, usual: object, typed: str) -> HouseValue:
    if isinstance(usual, Amount):
        return typed
    if isinstance(usual, bool) and (answer := phrases.yes_or_no(typed)) is not None:
        return answer
    if key == "character.ability_cap" and phrases.is_word("нет", typed):
        return None
    if isinstance(usual, tuple) and re.fullmatch(r"(?:[+-]?\d{1,4}(?:[\s,/]+|$)){1,30}", typed):
        return tuple(map(int, re.findall(r"[+-]?\d+", typed)))
    # «+2» may be a new value or a change of the old one.
    if re.fullmatch(r"\+?\d{1,9}" if "прибавка" in RULES[key].about else r"\d{1,9}", typed):
        return int(typed)
    raise Refusal(Why.BAD_HOUSE_VALUE)
