"""Reading who fights: «Торин на 1, Мира против 3 гоблинов, вожак орк, дистанция 30»."""

import re
from collections.abc import Callable
from functools import cache

from rules.characters import bestiary
from rules.model import limits
from rules.model.actions import Recruit, StartBattle
from rules.model.character import Character, Role
from rules.model.refusal import Refusal, Why
from rules.notation.dice import Amount
from rules.russian.morphology import known_readings
from rules.russian.text import clip, fold, split_list
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import lookup, phrases
from tgbot.chat.reading.names import Match, Quality, match
from tgbot.views.mistakes import battle as says

_Search = Callable[[str, int | None], tuple[list[Character], Match]]

_VERSUS = re.compile(r"(?:^|[\s,]+)(?:против|vs\.?)(?:[\s,]+|$)", re.IGNORECASE)
_DISTANCE = (
    r"(?:на\s+)?(?:дистанци[яи]|расстояни[еи]):?\s*(\d{1,9})(?:\s*(?:м|метр\w*))?"
    r"|(?:(?:в|на)\s+)?(\d{1,9})\s*(?:м|метр\w*)|вплотную"
)
_AMBUSH = r"(?:(?:напада|атаку)\w+\s+)?(?:(?:из|в)\s+)?засад[аые]"
_SECOND_IN_AMBUSH = re.compile(r"\w\s+против\s.*\w\s+(?:из|в)\s+засад", re.IGNORECASE)
_USUAL_COUNTS = (1, 2, 3, 4, 5, 6)
_SLOT = re.compile(r"\s*(?:(?:на|в)\s+(?:слот\w?\s+)?|слот\s+)(\d{1,9})(?!\S)", re.IGNORECASE)
_TIMES = re.compile(
    r"\s*[xх×*]?\s*(\d{1,9})(?:\s*шт(?:\.|ук[аи]?)?)?$|\s*[xх×*]\s*(\d{1,9})\b", re.IGNORECASE
)
_DICE = re.compile(r"(?i)\d*[dдк]\d+(?:\s*[-+–—−]\s*(?:\d*[dдк])?\d+)*\s+")
_SEPARATED = re.compile(r"(?:[и+в]|на|слот)\s", re.IGNORECASE)
_LEADER = r"\(?(?:вожак|лидер)\)?"


def read(call: Call, text: str, on_field: bool) -> StartBattle:
    """A side that is left out is the party."""
    text, distance = phrases.peel(text, _DISTANCE)
    if phrases.flag(text, "дистанци[яи]|расстояни[еи]")[1]:
        raise Refusal(Why.BAD_DISTANCE, limit=limits.DISTANCE)
    doubtful = _SECOND_IN_AMBUSH.search(text)
    text, ambush = phrases.flag(text, _AMBUSH)
    text, in_slots = phrases.flag(text, r"на\s+поле(?:\s+боя)?")
    on_field = on_field or in_slots
    text, left_out = _excluded(call, text)
    parts = _VERSUS.split(re.sub(r"(?i)^со?\s+", "", text))
    if len(parts) > 2:
        call.usage(says.TWO_SIDES)
    first, second = (recruits(call, part, on_field) for part in [*parts, ""][:2])
    first, second = ([r for r in side if r.id not in left_out] for side in (first, second))
    if not first and not second:
        call.usage(says.NAME_THE_FOES)
    named = {recruit.id for recruit in first + second}
    if len(parts) == 1 and named & {hero.id for hero in call.game.party}:
        raise Mistake(says.WHO_AGAINST_WHOM)
    party = [Recruit(hero.id) for hero in call.game.party if hero.id not in named | left_out]
    close = call.ruleset.skirmish.reach
    metres = int(distance[1] or distance[2] or close) if distance else None
    sides = tuple(first or party), tuple(second or party)
    if doubtful and not on_field and _second_ambushes(call):
        sides = sides[1], sides[0]
    return StartBattle(sides, on_field, metres, ambush, tuple(sorted(left_out)))


def _second_ambushes(call: Call) -> bool:
    """In «партия против волков из засады», either side may be the one that hides."""
    sides = {"first": says.FIRST_SIDE, "second": says.SECOND_SIDE}
    return call.ask("?ambush", says.WHO_AMBUSHES, sides) == "second"


def _excluded(call: Call, text: str) -> tuple[str, set[str]]:
    """«партия без Миры» leaves out heroes of the party, or its allies, wherever it stands."""
    rest, left_out = lookup.excluded(call, text)
    if left_out:
        lookup.without(call, [*call.game.party, *call.game.allies], left_out)
    return rest, {hero.id for hero in left_out}


def recruits(call: Call, text: str, on_field: bool) -> list[Recruit]:
    listed, search = list[Recruit](), _searcher(call)
    for entry in split_list(text.replace(",", ", ")):  # «Мира на 4,2 орка» has no fraction
        if phrases.is_word(phrases.EVERYONE, entry):
            listed += [Recruit(hero.id) for hero in call.game.party]
            continue
        while entry := re.sub(r"^(?:[и+]\s+)", "", entry.strip(), flags=re.IGNORECASE):
            entry = _read_one(call, search, entry, listed, on_field)
    return listed


def _read_one(
    call: Call, search: _Search, entry: str, listed: list[Recruit], on_field: bool
) -> str:
    """Add the first fighter or group of the entry to the list, and return what follows it."""
    leader = False
    if search(entry, None)[1].quality < Quality.DECLINED:
        entry, leader = phrases.flag(entry, _LEADER)
    if dice := _DICE.match(entry):
        entry = f"1 {entry[dice.end() :]}"
    if vague := re.match(r"[-−]\d+(?=\s)|\d+[-–—.,]\d+(?=\s)", entry):
        raise Mistake(says.COUNT_IS_VAGUE.format(clip(vague[0], 20)))
    entry, count = phrases.leading_count(entry)
    words = entry.split()
    length = lookup.name_length(lambda n: search(" ".join(words[:n]), count)[1].quality, len(words))
    length = length or len(words)
    name, rest = " ".join(words[:length]), " ".join(words[length:])
    character = lookup.among(call, name, *search(name, count))
    if rest.isdecimal() and (on_field or character.role is not Role.TEMPLATE):
        raise Mistake(says.SLOT_OR_COUNT)
    if count is None and (times := _TIMES.match(rest)):
        count, rest = int(times[1] or times[2]), rest[times.end() :]
    elif character.role is Role.TEMPLATE and not _is_separate(rest):
        if len(rest.split()) == 1 and _is_a_being(rest):
            raise lookup.unknown(entry)  # «скелет лучник» is neither a skeleton nor an archer
        way = says.PLACE_IS_A_SLOT if on_field else ""
        raise Mistake(says.AFTER_A_CREATURE.format(character.name, clip(rest, 60), way))
    if count is None and character.role is Role.TEMPLATE and _is_plural(name, character):
        count = _asked_count(call, character)
    if count == 0:
        call.usage(says.COUNT_IS_ZERO)
    if on_field and count and count > limits.FIGHTERS:
        raise Refusal(Why.SIDE_FULL, have=count)
    count = min(count or 1, limits.FIGHTERS + 1)  # enough for the rules to refuse
    rolled = "".join(dice[0].lower().split()) if dice else ""
    if dice and (character.role is not Role.TEMPLATE or not Amount.parse(rolled)):
        raise Mistake(says.BAD_DICE_IN_COUNT.format(clip(rolled, 20), character.name))
    slot = _SLOT.match(rest)
    if slot and (count > 1 or dice) and on_field:
        raise Mistake(says.ONE_IN_A_SLOT)
    place = int(slot[1]) if slot else None
    listed += [Recruit(character.id, place, leader and not n, rolled) for n in range(count)]
    return rest[slot.end() :] if slot else rest


def _is_plural(typed: str, creature: Character) -> bool:
    """«гоблины» and «волков» are, while «крысы» may be one rat after «против»."""
    forms = known_readings(fold(typed).rpartition(" ")[2])
    several = bool(forms) and all(reading.tag.number == "plur" for reading in forms)
    return several and match(typed, [creature.name]).quality is Quality.DECLINED


def _asked_count(call: Call, creature: Character) -> int:
    counts = {str(count): f"×{count}" for count in _USUAL_COUNTS}
    question = says.HOW_MANY.format(creature.name)
    return int(call.ask(f"?count {creature.id}", question, counts, per_row=3))


def _is_a_being(word: str) -> bool:
    forms = known_readings(fold(word))
    return not forms or any(each.tag.animacy == "anim" or "ADJF" in each.tag for each in forms)


def _is_separate(rest: str) -> bool:
    counted = _DICE.match(rest) or phrases.leading_count(rest)[1]
    return not rest or bool(_SEPARATED.match(rest) or counted)


def _searcher(call: Call) -> _Search:
    """A creature's name calls up a fresh copy; one from before answers only to its number."""
    known = [*call.game.characters, *bestiary.entries(call.game, call.ruleset)]
    entries = {c.name for c in known if c.role is Role.TEMPLATE}

    @cache
    def pool(numbered: bool, counted: bool) -> tuple[list[Character], list[str]]:
        def answers(copy: Character) -> bool:
            renamed = copy.name.rstrip("0123456789 ") not in entries
            return copy.named or (
                copy.alive and (numbered or renamed or (copy.ally and not counted))
            )

        found = [c for c in known if c.role is not Role.NPC or answers(c)]
        allies = {c.name for c in found if c.ally}
        found = [c for c in found if c.role is not Role.TEMPLATE or c.name not in allies]
        return found, [c.name for c in found]

    def search(typed: str, count: int | None) -> tuple[list[Character], Match]:
        characters, names = pool(typed[-1:].isdigit() and count is None, count is not None)
        return characters, match(typed, names)

    return search
