"""Reading who rolls what: «Торин сила преимущество», «Торин сила Мира ловкость скрытность»."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from rules.model.actions import AskRolls, Check
from rules.model.character import Ability, Character
from rules.russian.text import fold, split_list
from tgbot.actions import Action, Remark
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import leftovers, lookup, phrases
from tgbot.chat.reading.names import Quality, match
from tgbot.game import permissions
from tgbot.views.mistakes import rolls as says
from tgbot.views.words import ABILITIES

DIFFICULTY = r"(?:со?\s+)?(?:сложност\w+|сл|порог\w*|dc)\.?[\s:=]*(\d{1,3})(?![.,]\d)"
_BONUS = (
    r"(?:([+\-‐‑‒–—−])\s?|(?:(?:с\s+)?бонус\w*|плюс)\s+\+?|((?:со\s+)?штраф\w*|минус)\s+[-–—−]?)"
    r"(\d{1,2})(?![.,]\d)"
)
_AGAINST = r"против\s+(\d{1,2})(?![.,]\d|\s*\w)"
_WHOSE = r"(?:(мне)|(?:у|для)\s+(\w+(?:\s\d+)?))"


@dataclass(frozen=True)
class Wish:
    who: Character
    check: Check
    label: str


def around_abilities(call: Call, text: str, most: int = 2) -> tuple[list[str], list[Ability]]:
    """The first abilities named, and the text before, between and after them."""
    words = re.sub(r"(?<=[^\W\d])(?=[+−]\d)", " ", text).split()
    names = {fold(c.name) for c in call.game.characters}
    found = {i: ability for i, word in enumerate(words) if (ability := phrases.ability(word))}
    for index in [i for i in found if fold(words[i]) in names][: max(len(found) - most, 0)]:
        del found[index]  # a hero called «Воля»
    cuts = [-1, *list(found)[:most], len(words)]
    parts = [" ".join(words[start + 1 : end]) for start, end in pairwise(cuts)]
    return parts, list(found.values())[:most]


def advantage(text: str) -> tuple[str, bool]:
    if phrases.flag(text, phrases.DISADVANTAGE)[1]:
        raise Mistake(says.NO_DISADVANTAGE)
    edge = f"(?:{phrases.ADVANTAGE})"
    text, denied = phrases.flag(text, rf"(?:без|нет|не)\s+{edge}|{edge}\s+нет")
    text, asked = phrases.flag(text, edge)
    return text, asked and not denied


def wish(who: Character, ability: Ability, extras: str, edge: bool = False) -> Wish:
    """Advantage, a bonus, a difficulty and a specialisation are obeyed; the rest is a label."""
    label, said = advantage(extras)
    label, needed = phrases.peel(label, DIFFICULTY)
    label, needed = (label, needed) if needed else phrases.peel(label, _AGAINST)
    bonus = 0
    while (peeled := phrases.peel(label, _BONUS))[1]:
        label, found = peeled[0], peeled[1]
        bonus += int(found[3]) * (-1 if found[2] or found[1] not in (None, "+") else 1)
    special = specialisation(who, lookup.bare(label))
    check = Check(who.id, ability, edge or said, special, bonus, int(needed[1]) if needed else None)
    return Wish(who, check, label)


def caption(call: Call, wishes: list[Wish]) -> list[Remark]:
    """None where the words only name the specialisation."""
    labels = {lookup.bare(each.label): each.check.specialisation for each in wishes}
    said = (label for label, special in labels.items() if len(label.split()) > len(special.split()))
    return leftovers.caption(call, " ".join(said))


def specialisation(who: Character, text: str) -> str:
    known, words = split_list(who.specialisations), text.replace(",", " ").split()[:12]
    starts = (i for i in range(len(words)) if not (i and phrases.is_word("без|не", words[i - 1])))
    spans = (" ".join(words[i:j]) for i in starts for j in range(i + 1, len(words) + 1))
    for span in spans if known else ():
        found = match(span, known)
        # Part of a name counts only when nothing else was said.
        if found.quality >= (Quality.TYPO if span == " ".join(words) else Quality.DECLINED):
            return known[found.indexes[0]]
    return ""


def dangers(call: Call) -> tuple[list[Wish], bool]:
    """One roll for each character, and whether they were named. Reads «за <имя>» itself."""
    call.text, left_out = lookup.excluded(call, call.text)
    named, _ = lookup.leading(call, around_abilities(call, call.text, 1)[0][0], call.is_gm)
    if not named:
        lookup.take_stand_in(call, after=r"|".join([*phrases.ABILITY_WORDS, phrases.ADVANTAGE]))
    (before, *after), abilities = around_abilities(call, call.text, 1)
    if not abilities:
        before, after, abilities = call.text, [""], [asked_ability(call, says.NAME_THE_ABILITY)]
    named, before = lookup.leading(call, re.sub(r"(?:^| )на$", "", before), call.is_gm)
    extras = f"{before} {after[0]}".strip()
    rival = re.search(r"(?i)\bпротив\s+(\S+)", extras)
    if rival and lookup.quality(call, rival[1], templates=True):
        raise Mistake(says.AGAINST_ANOTHER)
    if not named:
        last, rest = lookup.leading(call, extras)
        if last and _only_names(call, extras, rest):
            named, extras = last, rest
    if not named and call.is_gm and not call.stand_in and before[:1].isupper():
        lookup.character(call, before)  # it is reported as an unknown name
    named = lookup.without(call, named, left_out)
    return [wish(who, abilities[0], extras) for who in call.whom(named)], bool(named)


def roll(call: Call, secret: bool, *actions: Action) -> None:
    if not secret or (call.incoming.private and not call.record.gms):
        call.do(*actions)
        return
    permissions.require_campaign(call.change)
    call.change.do_in_secret(*actions)


def roll_or_ask(call: Call, wishes: list[Wish], named: bool, secret: bool) -> None:
    """A player's hero whom the GM has named gets a button, unless the roll is secret."""
    for each in wishes:
        call.require_control(each.who)
    others = [w for w in wishes if not w.who.is_npc and w.who.owner not in (None, call.user)]
    asked = tuple(each.check for each in others if named and not secret)
    rolled = [each.check for each in wishes if each.check not in asked]
    roll(call, secret, *caption(call, wishes), *rolled)
    if asked:
        call.do(AskRolls(asked))


def asked_ability(call: Call, question: str) -> Ability:
    options = {ability.value: name for ability, name in ABILITIES.items()}
    return Ability(call.ask("?ability", call.with_example(question), options))


def _only_names(call: Call, text: str, rest: str) -> bool:
    """«воля Мира и Торин» names who rolls, while «сила Миру держу» is story."""
    first = lookup.split_name(call, text)[0] or text.split()[0]
    as_listed = lookup.quality(call, first) is Quality.EXACT or first.startswith("@")
    return not rest and (as_listed or (call.is_gm and not call.stand_in))


def pair(call: Call, text: str) -> tuple[Wish, Wish]:
    """«у меня преимущество» is for that side, wherever it stands."""
    edge = f"(?:{phrases.ADVANTAGE})"
    rest, said = phrases.peel(text, rf"{_WHOSE}\s+{edge}|{edge}\s+{_WHOSE}")
    if not said:
        return _pair(call, text)
    both, name = _pair(call, rest), next(filter(None, said.groups()))
    own = phrases.is_word("мне|меня", name)
    whose = both[0].who if own else lookup.character(call, name, [w.who.id for w in both], True)
    if all(each.who.id != whose.id for each in both):
        call.usage(says.ADVANTAGE_OF_A_THIRD)
    first, second = (
        replace(w, check=replace(w.check, advantage=True)) if w.who.id == whose.id else w
        for w in both
    )
    return first, second


def _pair(call: Call, text: str) -> tuple[Wish, Wish]:
    """The actor may be left out, and one ability serves both."""
    if phrases.flag(text, DIFFICULTY)[1]:
        call.usage(says.NO_DIFFICULTY_IF_OPPOSED)
    text, _ = phrases.peel(text, "против|vs")
    parts, abilities = around_abilities(call, text)
    if not abilities:
        call.usage(says.NAME_BOTH)
    if len(abilities) == 1:
        rest, edge = advantage(" ".join(parts))
        if not 1 <= len(named := lookup.characters(call, rest, templates=True)) <= 2:
            call.usage(says.NAME_BOTH)
        actor, defender = named if named[1:] else (call.actor, named[0])
        return wish(actor, abilities[0], "", edge), wish(defender, abilities[0], "")
    if not parts[0] and (last := lookup.leading(call, parts[2], templates=True))[0]:
        # «сила Торина против ловкости Миры»
        named, extras = lookup.leading(call, parts[1], templates=True)
        if named[1:] or last[0][1:]:
            call.usage(says.TWO_ARE_OPPOSED)
        first = wish(named[0] if named else call.actor, abilities[0], extras)
        return first, wish(last[0][0], abilities[1], last[1])
    actor = lookup.character(call, parts[0], templates=True) if parts[0] else call.actor
    name, extras = lookup.split_name(call, parts[1], from_end=True, templates=True)
    if not parts[1]:
        call.usage(says.AGAINST_WHOM)
    defender = lookup.character(call, name or parts[1], templates=True)
    return wish(actor, abilities[0], extras), wish(defender, abilities[1], parts[2])
