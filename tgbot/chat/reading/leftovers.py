"""Words that a handler has no use for. Any that could change who, how much or how is refused, or
named with «⚠️»; only the rest pass as a caption or as part of a new name.
"""

import re
from collections.abc import Iterable, Iterator

from rules.model.effects.conditions import alone
from rules.model.tags import Topic
from rules.notation import caption as dice_words
from rules.russian.numerals import NUMERAL
from rules.russian.secrecy import SECRETLY
from rules.russian.text import bare_name, clip, fold, tidy
from rules.things.counts import MEASURE
from tgbot.actions import Remark
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import lookup, phrases
from tgbot.chat.reading.names import Quality
from tgbot.views.mistakes import requests as says

LONGEST_CAPTION = 200
_MOST_NAMED = 5
_WORD = re.compile(r"@?[^\W\d]\w*")
_NUMBER = re.compile(r"(?<![\w№#,.])(?<!№ )(?<!номер )\d+(?:[.,]\d+)?%?(?![\w-])")
_VAGUE = re.compile(
    rf"(?i)^(?:несколько|много|немного|пол(?:овин\w)?|{NUMERAL})(?=\s)|\bиз\s+(?:рюкзака|сумки)$"
)
_AFTER_BRACKETS = re.compile(r"[)\]]\s*([^()\[\]]+)$")
_WHO = rf"{phrases.EVERYONE}|{phrases.ONESELF}|кажд\w+|остальн\w+|обоим|обеим"


def caption(call: Call, text: str) -> list[Remark]:
    """The remark to make of these words and the quoted story, if there are any."""
    refuse_unobeyed(call, text)
    abilities = (word for word in _WORD.findall(text) if phrases.ability(word))
    _name(call, says.NOT_COUNTED, [*_charged(call, text), *abilities])
    words = tidy(f"{clip(text, LONGEST_CAPTION)} {clip(call.story, LONGEST_CAPTION // 2)}")
    call.story = ""
    return [Remark(words)] if words else []


def new_names(call: Call, names: Iterable[str], numbers: bool = True) -> None:
    """Things or people that are named here. What stands in their brackets is the rules' to read."""
    charged = []
    for text in dict.fromkeys(names):
        name = bare_name(text)
        if (after := _AFTER_BRACKETS.search(text)) and alone(after[1]).about(Topic.OTHER):
            name += f" {after[1]}"
        elif after:
            call.warn(says.AFTER_BRACKETS.format(clip(after[1], 30)))
        charged += re.findall(rf"(?i)\b(?:{SECRETLY}|{phrases.EXCEPT})\b", name)
        charged += _charged(call, _NUMBER.sub(_unless_a_measure, name), numbers, own=name)
        if numbers:
            charged += _VAGUE.findall(name)
        if numbers and re.search(r"(?i)\sи\s", name):
            call.warn(says.ONE_THING.format(clip(name, 40)))
    _name(call, says.PART_OF_A_NAME, charged)


def _unless_a_measure(number: re.Match[str]) -> str:
    """The 15 of «верёвка 15 м» counts nothing."""
    before, after = number.string[: number.start()], number.string[number.end() :]
    return "" if re.match(MEASURE, fold(after)) and not before[-1:].strip() else number[0]


def refuse_unobeyed(call: Call, text: str) -> None:
    """Doing the opposite of these could not be mended by a warning."""
    if found := phrases.peel(text, SECRETLY)[1]:
        raise Mistake(says.ONLY_FOR_ROLLS.format(found[0]))
    if found := phrases.peel(text, phrases.EXCEPT)[1]:
        call.usage(says.STRAY_WORD.format(found[0]))


def has_no_story(call: Call, line: str) -> bool:
    """Whether the line holds nothing but names, numbers and keywords."""
    if len(line) > 80 or re.search(r"[.!?…]$", line):
        return False
    for found in _charged(call, line):
        line = line.replace(found, " ")
    keywords = f"{SECRETLY}|{phrases.EXCEPT}|и|с|без|за|против|урона?"
    return all(phrases.ability(w) or phrases.is_word(keywords, w) for w in _WORD.findall(line))


def _charged(call: Call, text: str, numbers: bool = True, own: str = "") -> Iterator[str]:
    for found in dice_words.keywords(text):
        if numbers or not found.isdecimal():
            text = text.replace(found, " ", 1)
            yield found
    if numbers:
        yield from _NUMBER.findall(text)
    for word in _WORD.findall(text) if text.strip() != own or " " in own else ():
        if word[0] == "@" or phrases.is_word(_WHO, word) or _is_a_name(call, word):
            yield word


def _is_a_name(call: Call, word: str) -> bool:
    """«мир» and «ТОРИНА» are related to names, but only a capital makes a related word one."""
    least = Quality.TYPO if word[0].isupper() else Quality.DECLINED
    return len(word) > 2 and lookup.quality(call, word) >= least


def _name(call: Call, verdict: str, words: Iterable[str]) -> None:
    if quoted := [f"«{clip(word, 30)}»" for word in dict.fromkeys(words)][:_MOST_NAMED]:
        call.warn(f"{verdict}: {', '.join(quoted)}.")
