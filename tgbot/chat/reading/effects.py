"""Telling whom an effect is for from the effect's own words."""

import re
from typing import NamedTuple

from rules.model import definitions
from rules.model.character import Character
from rules.model.definitions import Definition
from rules.model.effects import conditions
from rules.model.items import is_open
from rules.model.refusal import Refusal, Why
from rules.model.tags import Topic
from rules.russian.text import clip, fold, split_list, split_tags
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import lookup, phrases
from tgbot.chat.reading.names import Quality, match
from tgbot.views.mistakes import effects as says

_FOES = r"враг(?:и|ов|ам)|противник(?:и|ов|ам)"
_JOINT = re.compile(r"(?i)^(?:[\s,;]|и\s)+")
_TO = r"(?:на|с|со|у|для|за)"
# «Щит» and «Магия» are tags too, but they make fair names.
_RULES = set(Topic) - {Topic.THING, Topic.MANNER, Topic.OTHER}


class Spelt(NamedTuple):
    name: str
    own: tuple[str, ...]  # the tags in its brackets
    loose: tuple[str, ...] = ()  # and those that follow it without any


def spelt(call: Call, text: str) -> list[Spelt]:
    """«Яд (2 раунда), Сон», and also «яд на 3 раунда» or «Оберег: броня +1, цена 30»."""
    found: list[Spelt] = []
    for each in split_list(text):
        if is_open(each):
            raise Refusal(Why.OPEN_BRACKET)
        name, own = split_tags(each)
        if own or definitions.named(name, call.ruleset):
            found.append(Spelt(unquoted(name.rstrip(" :=—–-")), own))
        elif found and (_all_tags(each) or found[-1].loose):
            found[-1] = found[-1]._replace(loose=(*found[-1].loose, each))
        else:
            found.append(_name_then_tags(each))
    return found


def _name_then_tags(text: str) -> Spelt:
    if apart := re.fullmatch(r"(.+?)(?:\s*[:=]\s*|\s[-–—]\s)(.+)", text):
        return Spelt(unquoted(apart[1]), (), (apart[2],))
    words = text.split()
    for start in range(1, min(len(words), 8)) if not _all_tags(text) else ():
        if _all_tags(tail := " ".join(words[start:])):
            return Spelt(unquoted(" ".join(words[:start])), (), (tail,))
    return Spelt(unquoted(text), ())


def _all_tags(text: str) -> bool:
    traits = conditions.alone(text)
    understood = not traits.about(Topic.OTHER, Topic.UNCLEAR)
    return understood and bool(traits.about(*_RULES)) and not text.isdecimal()


def leading(call: Call, text: str) -> tuple[list[Character], str]:
    """The names that the text begins with. After the first, only a sure one counts, so that in
    «Мира Страх» no guard is asked about."""
    found: list[Character] = []
    text = re.sub(rf"(?i)^{_TO}\s+", "", text.strip())
    while rest := _JOINT.sub("", text):
        head = re.split(r"[(\[]", rest)[0]
        name = lookup.split_name(call, head, spare=int(head != rest))[0]
        fit, first = lookup.quality(call, name), rest.split()[0]
        follows = bool(found) and not text[: -len(rest)].strip()
        # «Мира Всем должен» is hers alone.
        if fit < Quality.DECLINED and not follows and (group := _group(call, first.rstrip(":"))):
            found, name = found + group, first
        elif first[0] == "@" and not fit:
            raise lookup.unknown(first)
        elif fit >= _least(call, name, follows):
            found.append(lookup.character(call, name))
        else:
            break
        text = "".join(rest.split(maxsplit=len(name.split()))[len(name.split()) :])
        text = f",{text}" if name.endswith(",") else text
    for twice in dict.fromkeys(each.name for each in found if found.count(each) > 1):
        call.warn(says.LISTED_TWICE.format(twice))
    return found, text.strip(" ,;:—–\n")


def named(call: Call, text: str) -> tuple[list[Character], str]:
    """Those named at either end of the text, less «кроме Миры», and the rest of it."""
    text, left_out = _outside_brackets_excluded(call, text)
    found, rest = leading(call, text)
    if not found:
        found, rest = trailing(call, text)
    return lookup.without(call, found, left_out), rest


def entry(call: Call, typed: str, least: Quality = Quality.DECLINED) -> Definition | None:
    """Of «Справочник», in any case."""
    typed = unquoted(lookup.bare(typed))
    if exact := definitions.named(typed, call.ruleset):
        return exact
    listed = list(definitions.entries(call.ruleset).values())
    found = match(typed, [each.name for each in listed])
    if found.quality < least:
        return None
    name = lookup.choose(call, typed, [listed[index].name for index in found.indexes], "")
    return definitions.named(name, call.ruleset)


def unquoted(name: str) -> str:
    return name[1:-1].strip() if re.fullmatch(r'«[^«»]+»|"[^"]+"', name) else name


def require_no_tags(
    call: Call, name: str, example: str, numbered: bool = False, bracketed: bool = False
) -> None:
    """«Яд 2 раунда» would be a name that does nothing. «Ключ 2» may be `numbered`, and
    «Регенерация» is a good name when it is `bracketed`: followed by tags of its own."""
    words = name.split()
    tails = (" ".join(words[start:]) for start in range(len(words)))
    if definitions.named(name, call.ruleset) or (bracketed and not re.search(r"\d", name)):
        return
    tails = (tail for tail in tails if tail == name or not tail.isdecimal() or not numbered)
    if tail := next((tail for tail in tails if conditions.alone(tail).about(*_RULES)), None):
        raise Mistake(says.TAG_OUTSIDE_BRACKETS.format(clip(tail, 60), example))


def _least(call: Call, name: str, follows: bool) -> Quality:
    if definitions.named(name.strip(" ,"), call.ruleset):
        return Quality.EXACT
    if follows:
        return Quality.DECLINED
    return Quality.DOUBTFUL if name[:1].isupper() else Quality.TYPO


def _group(call: Call, word: str) -> list[Character]:
    game = call.game
    if phrases.is_word(phrases.EVERYONE, word):
        return list(game.party)
    if game.battle and phrases.is_word(_FOES, word):
        standing = (game.character(fighter.id) for fighter in game.battle.standing())
        return [each for each in standing if each.is_npc and not each.ally]
    return []


def trailing(call: Call, text: str) -> tuple[list[Character], str]:
    """«Яд (…) на Миру и Торина», «яд с Миры»."""
    start = max(text.rfind(")"), text.rfind("]")) + 1
    for gap in list(re.finditer(r"[\s,]+", text[start:]))[:12]:
        tail = text[start + gap.end() :]
        if fold(tail) and not definitions.named(tail, call.ruleset):
            found, rest = leading(call, tail)
            if found and not rest:
                return found, text[: start + gap.start()]
    return [], text


def _outside_brackets_excluded(call: Call, text: str) -> tuple[str, list[Character]]:
    """What stands in brackets is kept as typed."""
    before, inside, after = re.split(r"(?s)(\(.*\)|$)", text, maxsplit=1)
    (before, first), (after, second) = (lookup.excluded(call, part) for part in (before, after))
    return f"{before.strip()} {inside}{' ' if second else ''}{after}".strip(), first + second
