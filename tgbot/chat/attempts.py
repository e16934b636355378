"""Reading who rolls what: «Торин сила преимущество», «Торин сила Мира ловкость скрытность»."""

from dataclasses import dataclass

from rules.character import Ability, Character
from rules.rolls import Try
from rules.text import split_list
from tgbot.chat import lookup, phrases
from tgbot.chat.call import Call
from tgbot.chat.names import Quality, match


@dataclass(frozen=True)
class Wish:
    who: Character
    ability: Ability
    advantage: bool
    specialisation: str
    label: str

    @property
    def trying(self) -> Try:
        return self.who, self.ability, self.advantage or bool(self.specialisation)


def around_abilities(text: str) -> tuple[list[str], list[Ability]]:
    """The first two abilities named, and the text before, between and after them."""
    parts: list[list[str]] = [[]]
    abilities: list[Ability] = []
    for word in text.split():
        if len(abilities) < 2 and (found := phrases.ability(word)):
            abilities.append(found)
            parts.append([])
        else:
            parts[-1].append(word)
    return [" ".join(part) for part in parts], abilities


def wish(call: Call, who: Character, ability: Ability, extras: str) -> Wish:
    """Of the extra words, those that are not advantage or a specialisation are a label."""
    label, advantage = phrases.flag(extras, phrases.ADVANTAGE)
    if label.startswith(tuple("+-–—−")) and label[1:].strip()[:1].isdigit():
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


def single(call: Call, text: str) -> tuple[Wish, bool]:
    """The roll, and whether its character was named."""
    parts, abilities = around_abilities(text)
    if not abilities:
        names = {"Сила": "сила", "Ловкость": "ловкость", "Воля": "воля"}
        head, _, tail = call.line.partition(" за #")
        lines = {label: f"{head} {word}{tail and ' за #'}{tail}" for label, word in names.items()}
        call.usage("Назовите способность.", (call.again(k, v) for k, v in lines.items()))
    before, after = (
        parts[0],
        text.split(maxsplit=len(parts[0].split()) + 1)[len(parts[0].split()) + 1 :],
    )
    extras = after[0] if after else ""
    before, advantage = phrases.flag(before.removesuffix(" на"), phrases.ADVANTAGE)
    name, rest = lookup.split_name(call, before, templates=call.is_gm)
    if not before and lookup.quality(call, extras) is Quality.EXACT:
        name, extras = extras, ""
    own = call.stand_in or call.own_hero
    if not name and before not in ("", "на") and not (own and specialisation(own, before)):
        name = before  # it is reported as unknown
    who = lookup.character(call, name, templates=True) if name else call.actor
    extras = " ".join(filter(None, [rest.removeprefix("на"), "преимущество" * advantage, extras]))
    return wish(call, who, abilities[0], extras), bool(name)


def pair(call: Call, text: str) -> tuple[Wish, Wish]:
    """The actor may be left out, and one ability serves both."""
    text, _ = phrases.peel(text, "против|vs")
    parts, abilities = around_abilities(text)
    if not abilities:
        call.usage("Назовите обоих и их способности.")
    if len(abilities) == 1:
        rest, advantage = phrases.flag(" ".join(parts), phrases.ADVANTAGE)
        if not 1 <= len(named := lookup.characters(call, rest, templates=True)) <= 2:
            call.usage("Назовите обоих и их способности.")
        actor, defender = named if named[1:] else (call.actor, named[0])
        extras = "преимущество" * advantage
        return wish(call, actor, abilities[0], extras), wish(call, defender, abilities[0], "")
    actor = lookup.character(call, parts[0], templates=True) if parts[0] else call.actor
    name, extras = lookup.split_name(call, parts[1], from_end=True, templates=True)
    if not parts[1]:
        call.usage("Назовите, против кого бросок.")
    defender = lookup.character(call, name or parts[1], templates=True)
    return wish(call, actor, abilities[0], extras), wish(call, defender, abilities[1], parts[2])
