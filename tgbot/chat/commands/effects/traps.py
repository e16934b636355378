"""/trap and /owed: rolls that are asked for, and making them."""

import re
from itertools import combinations

from rules.model.actions import AskRolls, WaiveRolls
from rules.model.character import Character
from rules.model.definitions import traits_of
from rules.model.effects import conditions
from rules.model.tags import Topic, tagged
from rules.russian.morphology import is_thing, readings
from rules.russian.text import clip, split_list, split_tags
from tgbot import actions as ask
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import attempts, effects, leftovers, lookup, phrases
from tgbot.chat.reading.names import Quality
from tgbot.chat.registry import Takes, command
from tgbot.views import manual
from tgbot.views.effects import tags
from tgbot.views.mistakes import effects as says

_CANCEL = r"отмена|отменить"
_BONUS = r"[+\-–—−]\d{1,2}(?![\wд])(?!\s+(?:к\s|урон))"


@command(manual.TRAP, gm=True, takes=Takes.TITLE, secret=True)
def on_trap(call: Call) -> None:
    text, needed = phrases.peel(call.text, attempts.DIFFICULTY)
    if last := re.fullmatch(r"(.*\))\s*([^(),;]+)", text):  # «Яма (1д6) на Торина»
        text = f"{last[2]} {last[1]}" if not _is_tag(last[2]) else text
    head, bracket, inside = text.partition("(")
    head, cancel = phrases.flag(head, _CANCEL)
    if cancel and not bracket:
        call.do(WaiveRolls(tuple(who.id for who in lookup.characters(call, head))))
        return
    if not call.text:
        call.usage(says.DESCRIBE_THE_TRAP)
    head, left_out = lookup.excluded(call, head)
    head, edge = attempts.advantage(re.sub(r"(?i)\b(?:при провале|иначе)\b:?", ",", head))
    manner = needed[0] if needed else ""
    (before, *after), abilities = attempts.around_abilities(call, head, 1)
    if not abilities or phrases.is_word("спасброс\\w+", before.rpartition(" ")[2]):
        before, after, abilities = head, [""], []
    who, before = effects.leading(call, re.sub(r"(?:^| )на$", "", before))
    if bonus := re.match(_BONUS, after[0]):
        manner, after = f"{manner} {bonus[0]}", [after[0][bonus.end() :]]
    if abilities and before and not (effects.entry(call, before) or _is_a_thing(before)):
        raise lookup.unknown(before)
    if bare := re.match(r"[\s,]*(\d+)(?:$|,|\s+\d)", after[0]):
        raise Mistake(says.BARE_NUMBER.format(bare[1]))
    more, trap = _trap(call, f"{before}, {after[0]}".strip(" ,:") + bracket + inside)
    who = lookup.without(call, who + more or list(call.game.party), left_out)
    if not (ability := abilities[0] if abilities else traits_of(trap, call.ruleset).save):
        ability = attempts.asked_ability(call, says.WHICH_SAVE)
    if not who:
        call.usage(says.WHO_IS_TRAPPED)
    checks = tuple(attempts.wish(each, ability, manner, edge).check for each in who)
    call.do(*leftovers.caption(call, ""), AskRolls(checks, trap))


def _trap(call: Call, text: str) -> tuple[list[Character], str]:
    """«1д6, яд», «Яма (1д6)», or a trap of «Справочник»; and whoever is named among that."""
    who, name, own = list[Character](), "", list[str]()
    for each in (part for listed in split_list(text) for part in _joined(call, listed)):
        title, inside = split_tags(each)
        known = None if inside else effects.entry(call, title)
        if inside or not (known or _is_tag(each)):
            named, rest = effects.leading(call, title)
            sure = lookup.quality(call, lookup.split_name(call, title)[0]) >= Quality.DECLINED
            named, title = (named, rest) if sure else effects.trailing(call, title)
            who += named
            effects.require_no_tags(call, title, says.TRAP_EXAMPLE)
            leftovers.new_names(call, [title])
            own += [*inside, *([title] if name and title else [])]
            name = name or effects.unquoted(title)
        elif known and not name and traits_of(known.name, call.ruleset).harms:
            name, own = known.name, own + list(split_list(known.tags))
        else:
            own.append(known.name if known else each.strip("()"))
    name = name[:1].upper() + name[1:] or says.UNNAMED_TRAP
    trap = conditions.checked(tagged(name, [*own, "тайно"] if call.secret else own))
    if idle := traits_of(trap, call.ruleset).about(Topic.TARGETS, Topic.USES):
        call.warn(tags.idle_words(says.UNNAMED_TRAP, idle, says.OF_A_TRAP))
    return who, trap


def _joined(call: Call, text: str) -> list[str]:
    """«1д6 и яд» is two things, and «стоек к огню и яду» one."""
    parts = text.split(" и ")
    if not all(_is_tag(each) or effects.entry(call, each) for each in parts):
        parts = [text]
    return [piece for part in parts for piece in _around_damage(call, part)]


def _around_damage(call: Call, text: str) -> list[str]:
    """«1д3 яма» and «шипы 2 урона яд» lack their commas."""
    words = [] if "(" in text or effects.entry(call, text) else text.split()
    spans = combinations(range(min(len(words), 16) + 1), 2)
    for start, end in sorted(spans, key=lambda span: span[0] - span[1]):
        traits = conditions.alone(tag := " ".join(words[start:end]))
        if traits.harms and re.search(r"\d", tag) and not traits.about(Topic.OTHER, Topic.UNCLEAR):
            before, after = " ".join(words[:start]), words[end:]
            riders = [after.pop()] if after and effects.entry(call, after[-1]) else []
            return list(filter(None, [before, tag, " ".join(after), *riders]))
    return [text]


def _is_a_thing(text: str) -> bool:
    """«яма» or «волчья яма», and not somebody's name."""
    head = (word for word in text.lower().split() if is_thing(word))
    return any("inan" in readings(word)[0].tag for word in head)


def _is_tag(text: str) -> bool:
    return not conditions.alone(text).about(Topic.OTHER)


@command(manual.OWED, acts=True, bare=ask.Show("owed"))
def on_owed(call: Call) -> None:
    if phrases.is_word(_CANCEL, call.text):
        call.do(WaiveRolls())
    else:
        call.usage(says.HOW_TO_ROLL_OWED.format(clip(call.text, 60)))
