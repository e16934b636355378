"""Nights by hand, dinner, safe places and medicine."""

import re

from rules.model import actions as do
from rules.russian import numerals
from rules.russian.text import clip
from tgbot.chat.call import Call
from tgbot.chat.reading import lookup, phrases
from tgbot.chat.registry import command
from tgbot.views import manual
from tgbot.views.mistakes import characters as says

_NIGHTS = re.compile(
    rf"(?i)(?<!\S)(?:на\s+)?(?:(?P<count>\d{{1,9}}|{numerals.NUMERAL})\s*|(?=недел))"
    r"(?:ноч(?:ь|и|ей)|д(?:ень|ня|ней)|(?P<weeks>недел[яюиь]))(?!\w)"
)


@command(manual.REST, gm=True)
def on_rest(call: Call) -> None:
    text, full = phrases.flag(call.text, r"полн\w+|сутки|full")
    text, night = phrases.flag(text, "ночь") if not _NIGHTS.search(text) else (text, True)
    if full and night:
        call.usage(says.USUAL_OR_FULL_REST)
    text, count = _nights(call, text)
    only = _named(call, text, says.USUAL_OR_FULL_REST)
    rations = call.record.settings.rations
    call.do(do.FullRest(only, night=True) if full else do.Night(rations, only, count))


def _nights(call: Call, text: str) -> tuple[str, int]:
    if not (found := _NIGHTS.search(text)):
        return text, 1
    said = found["count"] or "1"
    count = int(said) if said.isdecimal() else numerals.value(said)
    count *= 7 if found["weeks"] else 1
    if not 1 <= count <= do.MOST_NIGHTS:
        call.usage(says.HOW_MANY_NIGHTS.format(do.MOST_NIGHTS))
    return f"{text[: found.start()]} {text[found.end() :]}".strip(" ,"), count


def _named(call: Call, text: str, problem: str) -> tuple[str, ...]:
    """Nobody stands for everybody."""
    text, left_out = lookup.excluded(call, re.sub(r"(?i)^(?:для|только)\s+", "", text))
    named, rest = lookup.leading(call, text)
    if rest:
        call.usage(says.UNREAD_WORDS.format(clip(rest, 60), problem))
    if not left_out and phrases.is_word(phrases.EVERYONE, text):
        return ()
    among = named or ([*call.game.party, *call.game.allies] if left_out else [])
    return tuple(each.id for each in lookup.without(call, among, left_out))


@command(manual.DINNER, acts=True)
def on_dinner(call: Call) -> None:
    text, left_out = lookup.excluded(call, call.text)
    heroes, answer = lookup.leading(call, text)
    heroes = lookup.without(call, heroes, left_out)
    if (had := phrases.yes_or_no(answer or "да")) is None:
        call.usage(says.YES_OR_NO)
    call.do(*(do.Dine(hero.id, had) for hero in call.whom(heroes)))


@command(manual.SAFE, gm=True)
def on_safe(call: Call) -> None:
    words = call.text.replace(",", " ").split()
    answers = {phrases.yes_or_no(word) for word in words} - {None}
    if len(answers) > 1:
        call.usage(says.YES_OR_NO)
    names = " ".join(word for word in words if phrases.yes_or_no(word) is None)
    only = _named(call, names, says.YES_OR_NO)
    call.do(do.Shelter(None if False in answers else call.change.now, only))


@command(manual.MEDICINE, acts=True)
def on_medicine(call: Call) -> None:
    owner = call.actor
    patient = lookup.character(call, call.text) if call.text else owner
    call.do(do.GiveMedicine(owner.id, patient.id))
