"""Somebody's numbers, from however many cells give each."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.model import limits
from rules.model.ruleset import Ruleset
from sheets_sync.importing import values
from sheets_sync.importing.accounting import Account
from sheets_sync.importing.findings import Ambiguity, Choice
from sheets_sync.importing.listings import Detail, Rank, is_bonus_of
from sheets_sync.importing.vocabulary import ABILITIES, NUMBERS, words_of

FIGURES = NUMBERS | {"abilities", "wounds", "expenses"}
_COUNTERS = ("coins", "xp")  # several cells of these may be meant to add up

_HEALTH = (0, limits.BOUNDS["max_health"][1])
_BOUNDS = limits.BOUNDS | {"health": _HEALTH, "wounds": _HEALTH}
_LOWEST_SCORE = 8  # that is usual in d20 games, and more than any bonus here


class _Given(NamedTuple):
    number: int
    detail: Detail


def scores_among(people: Iterable[Sequence[Detail]], account: Account, whose: str) -> set[Detail]:
    """The abilities that are those of a d20 game."""
    bare = [_Given(n, d) for details in people for d in details if (n := _score(d, details))]
    high = [each for each in bare if each.number >= _LOWEST_SCORE]
    said = account.corrections.about("scores", key=whose)
    as_scores = said == "yes" if said else 2 * len(high) > len(bare)
    if high:
        number, detail = high[0]
        readings = f"{values.bonus_of(number):+}", f"{number:+}"
        chosen, other = readings if as_scores else reversed(readings)
        kind = Ambiguity.SCORES if as_scores else Ambiguity.BONUSES
        account.note(Choice(kind, f"{detail.heading.text} {number}", chosen, (other,), whose))
    return {each.detail for each in bare if as_scores}


def _score(detail: Detail, others: Sequence[Detail]) -> int | None:
    """An ability that is a bare number, with no bonus beside it or score behind it."""
    text = values.written(detail.cell)
    if detail.meaning not in ABILITIES or not text.isdecimal() or len(text) > 2:
        return None
    paired = any(is_bonus_of(each, detail) or is_bonus_of(detail, each) for each in others)
    return None if paired else int(text)


class Figures:
    def __init__(self, who: str, account: Account, ruleset: Ruleset, whose: str = "") -> None:
        """`whose` is "purse" for the purse, which adds up or not apart from the heroes."""
        self._who, self._account, self._whose = who, account, whose
        self._bounds = _BOUNDS | {"level": (1, ruleset.growth.top_level)}
        self._growth = ruleset.growth
        self._given: dict[str, list[_Given]] = defaultdict(list)

    def take(self, detail: Detail, is_score: bool = False) -> None:
        field = detail.meaning
        if field == "abilities":
            bonuses = [] if words_of(detail.cell.text) else values.three_bonuses(detail.cell) or []
            given = [self.give(*each, detail) for each in zip(ABILITIES, bonuses, strict=False)]
            if not (given and all(given)):
                self._account.unread(self._who, detail)
            return
        if not (read := values.number_in(detail.cell, field)):
            self._account.unread(self._who, detail)
            return
        number, top, whole = read
        if field == "expenses":
            field, number = "coins", -abs(number)
        if top is not None and self._account.words.puts_maximum_first(detail.header):
            number, top = top, number
        if top is not None and field in ("spell_slots", "max_health"):
            number, top = top, number  # of «1/2» slots one is spent, and two is how many there are
        if not self.give(field, values.bonus_of(number) if is_score else number, detail):
            self._account.unread(self._who, detail)
            return
        if top is not None:
            whole &= self.give("max_health", top, detail) if field == "health" else top == number
        if not whole:
            self._account.unread(self._who, detail, str(number))

    def give(self, field: str, number: int, detail: Detail) -> bool:
        low, high = self._bounds[field]
        if fits := (-high if field in _COUNTERS else low) <= number <= high:
            self._given[field].append(_Given(number, detail))
        return fits

    def chosen(self) -> dict[str, int]:
        choices = {field: self._choose(field, given) for field, given in self._given.items()}
        numbers = {field: number for field, number in choices.items() if number is not None}
        if health := numbers.get("health"):
            top = numbers.setdefault("max_health", health)
            if health > top:
                self._account.note(
                    Choice(Ambiguity.CAPPED, "health", str(top), (str(health),), self._who)
                )
                numbers["health"] = top
        if (wounds := numbers.pop("wounds", 0)) and "max_health" in numbers:
            numbers["health"] = max(numbers["max_health"] - wounds, 0)
        elif wounds:
            self._account.unread(self._who, self._given["wounds"][0].detail)
        level, xp = numbers.get("level", 0), numbers.get("xp")
        if xp is not None and level > (earned := self._growth.level_at(xp)):
            self._account.note(
                Choice(Ambiguity.UNEARNED, "", str(level), (str(earned),), self._who)
            )
        elif not level and (xp or 0) > self._growth.xp_for(top_level := self._growth.top_level):
            self._account.note(Choice(Ambiguity.TOP_LEVEL, "", str(top_level)))
        return numbers

    def _choose(self, field: str, given: list[_Given]) -> int | None:
        """The last column counts, and in it the hero's own row. A bonus beats its score."""
        low, high = self._bounds[field]  # a ledger's expense is below, and only ever a term
        order = list(dict.fromkeys(each.detail.heading for each in given))

        def weight(each: _Given) -> tuple[bool, int, bool, int]:
            is_bonus = any(is_bonus_of(each.detail, other.detail) for other in given)
            return each.number >= low, each.detail.rank, is_bonus, order.index(each.detail.heading)

        is_ledger = self._whose or given[-1].detail.rank is Rank.CORRECTED  # its last line counts
        best = max(reversed(given) if is_ledger else given, key=weight)
        number, chosen = best

        def repeats(each: _Given) -> bool:
            """Two evenings may well bring the same XP."""
            is_term = field in _COUNTERS and each.detail.rank >= chosen.rank
            return each is best or (each.number == number and not (is_term and number))

        others = [each for each in given if not repeats(each)]
        if self._account.corrections.about("sum", self._whose, field):
            self._account.note(Choice(Ambiguity.SUMMED, field))
            total = number + sum(each.number for each in others)
            if (number := min(max(total, low), high)) != total:
                self._account.note(
                    Choice(Ambiguity.CAPPED, field, str(number), (str(total),), self._who)
                )
            return number
        if number < low:
            for each in given:
                self._account.unread(self._who, each.detail)
            return None
        if others and field in _COUNTERS:
            self._account.offer_sum(self._whose, field)
        headers = tuple(dict.fromkeys(each.detail.heading.text for each in others))
        if chosen.heading.text in headers or any(x.detail.rank is Rank.SPARE for x in others):
            rest = tuple(str(each.number) for each in others)
            self._account.note(Choice(Ambiguity.VALUES, field, str(number), rest, self._who))
        elif others:
            choice = Choice(Ambiguity.COLUMNS, field, chosen.heading.text, headers)
            self._account.note(choice, (each.detail.at for each in others))
        return number
