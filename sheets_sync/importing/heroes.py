"""From what is written about somebody to a character's fields."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from rules.model import limits
from rules.model.effects import conditions
from rules.model.refusal import Refusal
from rules.model.ruleset import Ruleset
from rules.russian.text import clip, split_list, tidy
from sheets_sync.importing import values
from sheets_sync.importing.accounting import Account
from sheets_sync.importing.belongings import CARRIED, Belongings
from sheets_sync.importing.findings import Ambiguity, Choice, Hero
from sheets_sync.importing.listings import Candidate, Detail, Rank, is_bonus_of
from sheets_sync.importing.vocabulary import ABILITIES, NAMES, NUMBERS, TAKEN, Vocabulary, words_of
from sheets_sync.tabs.grid import Cell

HERO_MEANINGS = (TAKEN - NAMES) | CARRIED
CREATURE_MEANINGS = HERO_MEANINGS - {"level", "xp", "conditions", "dinner", "player", "status"}

_BOUNDS = limits.BOUNDS | {"health": (0, limits.BOUNDS["max_health"][1])}
_LOWEST_SCORE = 8  # that is usual in d20 games, and more than any bonus here


class _Given(NamedTuple):
    number: int
    detail: Detail


def characters_of(
    rows: Sequence[Candidate],
    account: Account,
    words: Vocabulary,
    ruleset: Ruleset,
    scores: bool | None,
    meanings: Collection[str] = HERO_MEANINGS,
) -> list[Hero]:
    """`scores`: whether abilities are those of a d20 game, if the GM has said."""
    opened = {row: account.open(row, meanings) for row in rows}
    bare = [(n, d) for details in opened.values() for d in details if (n := _score(d, details))]
    high = [(number, detail) for number, detail in bare if number >= _LOWEST_SCORE]
    as_scores = 2 * len(high) > len(bare) if scores is None else scores
    if high:
        number, detail = high[0]
        readings = f"{_bonus(number):+}", f"{number:+}"
        chosen, other = readings if as_scores else reversed(readings)
        kind = Ambiguity.SCORES if as_scores else Ambiguity.BONUSES
        whose = "party" if meanings is HERO_MEANINGS else "creatures"
        account.note(Choice(kind, f"{detail.heading.text} {number}", chosen, (other,), whose))
    converted = {detail for _, detail in bare} if as_scores else set()
    return [_Reader(row, account, words, ruleset, converted).read(opened[row]) for row in rows]


def _score(detail: Detail, others: Sequence[Detail]) -> int | None:
    """An ability that is a bare number, with no bonus beside it or score behind it."""
    text = values.written(detail.cell)
    if detail.meaning not in ABILITIES or not text.isdecimal() or len(text) > 2:
        return None
    paired = any(is_bonus_of(each, detail) or is_bonus_of(detail, each) for each in others)
    return None if paired else int(text)


def _bonus(score: int) -> int:
    return (score - 10) // 2


class _Reader:
    def __init__(
        self,
        row: Candidate,
        account: Account,
        words: Vocabulary,
        rules: Ruleset,
        scores: set[Detail],
    ) -> None:
        self._account, self._words, self._ruleset, self._scores = account, words, rules, scores
        name, aside = values.split_name(row.name)
        self._hero = Hero({"name": clip(name, limits.NAME_LENGTH)})
        marks = (mark for mark in (aside, row.name.split()[-1]) if mark and mark != name)
        self._dead = any(words.is_one_of("dead", mark) for mark in marks)
        if (aside and not words.is_one_of("dead", aside)) or name != self._hero.name:
            account.unread(self._hero.name, "имя", row.name, self._hero.name)
        self._given: dict[str, list[_Given]] = defaultdict(list)
        self._borne: tuple[str, ...] = ()

    def read(self, details: Sequence[Detail]) -> Hero:
        hero = self._hero
        things = Belongings(hero.name, self._account, self._words, self._ruleset)
        things.take([detail for detail in details if detail.meaning in CARRIED])
        for detail in details:
            if detail.meaning not in CARRIED:
                self._take(detail, values.written(detail.cell))
        if things.coins is not None:
            among = next(detail for detail in details if detail.meaning in CARRIED)
            cell = Cell(things.coins)
            self._give("coins", things.coins, among._replace(cell=cell, rank=Rank.SPARE))
        numbers = {field: self._choose(field, given) for field, given in self._given.items()}
        if health := numbers.get("health"):
            top = numbers.setdefault("max_health", health)
            if health > top:
                self._account.unread(hero.name, "здоровье выше максимума", str(health), str(top))
                numbers["health"] = top
        if self._dead:
            numbers["health"] = 0
        if spells := split_list(str(hero.values.get("spells", ""))):
            numbers.setdefault("spell_slots", min(len(spells), _BOUNDS["spell_slots"][1]))
        hero.values |= numbers
        if self._borne:
            hero.values["conditions"] = self._borne
        hero.values |= {place.value: items for place, items in things.stowed().items() if items}
        hero.armor = things.armor
        return hero

    def _take(self, detail: Detail, text: str) -> None:
        hero, meaning, cell = self._hero, detail.meaning, detail.cell
        if meaning in NUMBERS:
            self._number(detail)
        elif text.startswith(("=", "#")) and (cell.formula or cell.broken):
            self._unread(detail)
        elif meaning == "abilities":
            bonuses = [] if words_of(text) else values.three_bonuses(cell) or []
            given = [self._give(*each, detail) for each in zip(ABILITIES, bonuses, strict=False)]
            if not (given and all(given)):
                self._unread(detail)
        elif meaning == "conditions":
            self._conditions(detail, text)
        elif meaning == "dinner" and (values.is_yes(cell) or values.is_no(cell)):
            hero.values["dinner"] = values.is_yes(cell)
        elif meaning == "player" and hero.player in ("", player := clip(tidy(text), 40)):
            hero.player = player
        elif meaning == "status" and self._words.is_one_of("dead", text):
            self._dead = True
        elif meaning in ("status", "player", "dinner"):
            if not self._words.is_one_of("well", text):
                self._unread(detail)
        else:
            self._text(detail, text)

    def _number(self, detail: Detail) -> None:
        field = detail.meaning
        if not (read := values.number_in(detail.cell, field)):
            self._unread(detail)
            return
        number, top, whole = read
        if top is not None and self._words.puts_maximum_first(detail.header):
            number, top = top, number
        if top is not None and field in ("spell_slots", "max_health"):
            number = top  # of «1/2» slots one is spent, and two is how many there are
        if not self._give(field, _bonus(number) if detail in self._scores else number, detail):
            self._unread(detail)
            return
        if top is not None and field == "health":
            whole &= self._give("max_health", top, detail)
        elif top is not None and field not in ("spell_slots", "max_health", "xp"):
            whole = False
        if not whole:
            self._unread(detail, str(number))

    def _give(self, field: str, number: int, detail: Detail) -> bool:
        low, high = _BOUNDS.get(field) or (1, self._ruleset.growth.top_level)
        if fits := low <= number <= high:
            self._given[field].append(_Given(number, detail))
        return fits

    def _choose(self, field: str, given: list[_Given]) -> int:
        """The last column counts, and in it the hero's own row. A bonus beats its score."""
        order = list(dict.fromkeys(each.detail.heading for each in given))

        def weight(each: _Given) -> tuple[int, bool, int]:
            is_bonus = any(is_bonus_of(each.detail, other.detail) for other in given)
            return each.detail.rank, is_bonus, order.index(each.detail.heading)

        number, chosen = max(given, key=weight)
        others = [each for each in given if each.number != number]
        if chosen.rank is Rank.CORRECTED:
            for each in (each for each in others if each.detail.heading != chosen.heading):
                self._account.leave(each.detail)
                others = [other for other in others if other is not each]
        headers = tuple(dict.fromkeys(each.detail.heading.text for each in others))
        if chosen.heading.text in headers or any(x.detail.rank is Rank.SPARE for x in others):
            rest = tuple(dict.fromkeys(str(each.number) for each in others))
            self._account.note(Choice(Ambiguity.VALUES, field, str(number), rest, self._hero.name))
        elif others:
            self._account.note(Choice(Ambiguity.COLUMNS, field, chosen.heading.text, headers))
        return number

    def _conditions(self, detail: Detail, text: str) -> None:
        for entry in values.entries(text):
            try:
                found = () if self._words.is_one_of("well", entry) else conditions.parse(entry)
            except Refusal:
                found = None
            if (
                found is None
                or len({*map(conditions.key, self._borne + found)}) > limits.CONDITIONS
            ):
                self._account.unread(self._hero.name, detail.header, entry)
            else:
                self._borne += found

    def _text(self, detail: Detail, text: str) -> None:
        field, is_notes = detail.meaning, detail.meaning == "notes"
        if not is_notes and values.fit(field, detail.cell) < 0:
            self._unread(detail)
            return
        parts = [
            self._hero.values.get(field),
            text if is_notes else ", ".join(values.entries(text)),
        ]
        joined = ("\n" if is_notes else ", ").join(str(part) for part in parts if part)
        if len(joined) > (most := limits.NOTES_LENGTH if is_notes else limits.TEXT_LENGTH):
            self._account.unread(self._hero.name, detail.header, f"…{joined[most - 1 :]}")
        self._hero.values[field] = clip(joined, most)

    def _unread(self, detail: Detail, taken: str = "") -> None:
        self._account.unread(self._hero.name, detail.header, values.written(detail.cell), taken)
