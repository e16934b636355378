"""Reading who rolls what: «Торин сила преимущество», «Торин сила Мира ловкость скрытность»."""

import re
from dataclasses import dataclass
from itertools import pairwise

from rules.model.actions.adventure import Check
from rules.model.character import Ability, Character
from rules.russian.text import fold, split_list
from tgbot.chat.call import Call
from tgbot.chat.reading import lookup, phrases
from tgbot.chat.reading.names import Quality, match
from tgbot.views.words import ABILITIES


@dataclass(frozen=True)
class Wish:
    who: Character
    ability: Ability
    advantage: bool
    specialisation: str
    label: str

    @property
    def check(self) -> Check:
        return Check(self.who.id, self.ability, self.advantage, self.specialisation)


def around_abilities(call: Call, text: str, most: int = 2) -> tuple[list[str], list[Ability]]:
    """The first abilities named, and the text before, between and after them."""
    words, names = text.split(), {fold(c.name) for c in call.game.characters}
    found = {i: ability for i, word in enumerate(words) if (ability := phrases.ability(word))}
    for index in [i for i in found if fold(words[i]) in names][: max(len(found) - most, 0)]:
        del found[index]  # a hero called «Воля»
    cuts = [-1, *list(found)[:most], len(words)]
    parts = [" ".join(words[start + 1 : end]) for start, end in pairwise(cuts)]
    return parts, list(found.values())[:most]


def wish(call: Call, who: Character, ability: Ability, extras: str) -> Wish:
    """Of the extra words, those that are not advantage or a specialisation are a label."""
    label, advantage = phrases.advantage(extras)
    if re.match(r"[+\-–—−]\s*\d", label):
        call.usage("К броску опасности прибавляют только способность; остальное — через /roll.")
    return Wish(who, ability, advantage, specialisation(who, lookup.thing(call, label)), label)


def specialisation(who: Character, text: str) -> str:
    known, words = split_list(who.specialisations), text.replace(",", " ").split()[:12]
    spans = (" ".join(words[i:j]) for i in range(len(words)) for j in range(i + 1, len(words) + 1))
    for span in spans if known else ():
        found = match(span, known)
        # Part of a name counts only when nothing else was said.
        if found.quality >= (Quality.TYPO if span == " ".join(words) else Quality.DECLINED):
            return known[found.indexes[0]]
    return ""


def dangers(call: Call) -> tuple[list[Wish], bool]:
    """One roll for each character, and whether they were named. Reads «за <имя>» itself."""
    named, _ = lookup.leading(call, around_abilities(call, call.text, 1)[0][0], call.is_gm)
    if not named:
        lookup.take_stand_in(call, after=r"|".join([*phrases.ABILITY_WORDS, phrases.ADVANTAGE]))
    (before, *after), abilities = around_abilities(call, call.text, 1)
    if not abilities:
        head, tail = call.line.split()[0], f" за #{call.stand_in.id}" if call.stand_in else ""
        lines = {name: f"{head} {call.text} {name}{tail}" for name in ABILITIES.values()}
        call.usage("Назовите способность.", (call.again(*each) for each in lines.items()))
    named, before = lookup.leading(call, re.sub(r"(?:^| )на$", "", before), call.is_gm)
    extras = f"{before} {after[0]}".strip()
    if not named and lookup.quality(call, extras) is Quality.EXACT:
        named, extras = [lookup.character(call, extras)], ""
    if not named and call.is_gm and not call.stand_in and before[:1].isupper():
        lookup.character(call, before)  # it is reported as an unknown name
    rolling = {who.id: who for who in named or [call.actor]}.values()
    return [wish(call, who, abilities[0], extras) for who in rolling], bool(named)


def pair(call: Call, text: str) -> tuple[Wish, Wish]:
    """The actor may be left out, and one ability serves both."""
    text, _ = phrases.peel(text, "против|vs")
    parts, abilities = around_abilities(call, text)
    if not abilities:
        call.usage("Назовите обоих и их способности.")
    if len(abilities) == 1:
        rest, advantage = phrases.advantage(" ".join(parts))
        if not 1 <= len(named := lookup.characters(call, rest, templates=True)) <= 2:
            call.usage("Назовите обоих и их способности.")
        actor, defender = named if named[1:] else (call.actor, named[0])
        extras = "преимущество" * advantage
        return wish(call, actor, abilities[0], extras), wish(call, defender, abilities[0], "")
    if not parts[0] and (last := lookup.leading(call, parts[2], templates=True))[0]:
        # «сила Торина против ловкости Миры»
        named, extras = lookup.leading(call, parts[1], templates=True)
        first = wish(call, named[0] if named else call.actor, abilities[0], extras)
        return first, wish(call, last[0][0], abilities[1], last[1])
    actor = lookup.character(call, parts[0], templates=True) if parts[0] else call.actor
    name, extras = lookup.split_name(call, parts[1], from_end=True, templates=True)
    if not parts[1]:
        call.usage("Назовите, против кого бросок.")
    defender = lookup.character(call, name or parts[1], templates=True)
    return wish(call, actor, abilities[0], extras), wish(call, defender, abilities[1], parts[2])
