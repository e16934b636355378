"""From what is written about somebody to a character's fields."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from rules.model import limits
from rules.model.effects import conditions
from rules.model.refusal import Refusal
from rules.model.ruleset import Ruleset
from rules.russian.text import clip, split_list, tidy
from sheets_sync.importing import values
from sheets_sync.importing.accounting import Account
from sheets_sync.importing.belongings import CARRIED, Belongings
from sheets_sync.importing.figures import FIGURES, Figures, scores_among
from sheets_sync.importing.findings import Ambiguity, Choice, Hero
from sheets_sync.importing.listings import Candidate, Detail, Rank
from sheets_sync.importing.vocabulary import NAMES, NUMBERS, TAKEN, THINGS
from sheets_sync.tabs.grid import Cell

_OF_HEROES = (TAKEN - NAMES) | CARRIED | FIGURES
_OF_CREATURES = _OF_HEROES - {"level", "xp", "conditions", "dinner", "player", "status"}
_WORDED = ("conditions", "spells", "techniques", "specialisations")


def characters_of(
    rows: Sequence[Candidate],
    whose: Literal["party", "creatures"],
    account: Account,
    ruleset: Ruleset,
) -> list[Hero]:
    meanings = _OF_HEROES if whose == "party" else _OF_CREATURES
    for row in (row for row in rows if row.fitting & THINGS):
        row.details = [_beside_things(detail, account) for detail in row.details]
        _doubt_notes(row, account)
    opened = {row: account.open(row, meanings) for row in rows}
    scores = scores_among(opened.values(), account, whose)
    account.doubt_colours(rows)
    if whose == "party" and (sparse := _sparse(rows)):
        account.note(Choice(Ambiguity.SPARSE, others=sparse))
    return [_Reader(row, account, ruleset).read(opened[row], scores) for row in rows]


def _beside_things(detail: Detail, account: Account) -> Detail:
    is_place = detail.meaning == "foreign" and account.words.is_one_of("place", detail.header)
    return detail._replace(meaning="place") if is_place else detail


def _doubt_notes(row: Candidate, account: Account) -> None:
    """Where each thing has a row, a note in one of those may be about the thing."""
    lines = {d.at[:2] for d in row.details if d.meaning in THINGS and not d.labelled}
    for note in row.details if len(lines) > 1 else ():
        if note.meaning == "notes" and note.at[:2] in lines and note.rank is Rank.USUAL:
            account.note(Choice(Ambiguity.GUESSED, "notes", note.heading.text))


def _sparse(rows: Sequence[Candidate]) -> tuple[str, ...]:
    """Those without a player, or without half of the numbers, where as many others have them."""
    given = {row: {d.meaning for d in row.details} & (NUMBERS | {"player"}) for row in rows}
    times = Counter(meaning for said in given.values() for meaning in said)
    usual = {meaning for meaning in times if 2 * times[meaning] >= len(rows)}
    lacking = {row: usual - said for row, said in given.items() if usual - said}
    odd = (row for row, x in lacking.items() if "player" in x or 2 * len(x) >= len(usual))
    return tuple(values.split_name(row.name)[0] for row in odd)


class _Reader:
    def __init__(self, row: Candidate, account: Account, ruleset: Ruleset) -> None:
        self._account, self._words, self._ruleset = account, account.words, ruleset
        name, aside = values.split_name(row.name)
        self._hero = Hero({"name": clip(name, limits.NAME_LENGTH)})
        marks = (mark for mark in (aside, row.name.split()[-1]) if mark and mark != name)
        self._dead = any(self._words.is_one_of("dead", mark) for mark in marks)
        if (aside and not self._words.is_one_of("dead", aside)) or name != self._hero.name:
            self._unread(Detail("name", "имя", Cell(row.name), row.at), self._hero.name)
        self._borne: tuple[str, ...] = ()

    def read(self, details: Sequence[Detail], scores: set[Detail]) -> Hero:
        hero = self._hero
        figures = Figures(hero.name, self._account, self._ruleset)
        things = Belongings(hero.name, self._account, self._ruleset)
        things.take([detail for detail in details if detail.meaning in CARRIED])
        for detail in details:
            if detail.meaning in FIGURES:
                figures.take(detail, detail in scores)
            elif detail.meaning not in CARRIED:
                self._take(detail, values.written(detail.cell))
        for among in things.coins:
            figures.take(among._replace(rank=Rank.SPARE))
        hero.values |= figures.chosen()
        if self._dead:
            hero.values["health"] = 0
        if spells := split_list(str(hero.values.get("spells", ""))):
            hero.values.setdefault("spell_slots", min(len(spells), limits.BOUNDS["spell_slots"][1]))
        if self._borne:
            hero.values["conditions"] = self._borne
        hero.values |= {place.value: items for place, items in things.stowed().items() if items}
        hero.armor = things.armor
        return hero

    def _take(self, detail: Detail, text: str) -> None:
        hero, meaning, cell = self._hero, detail.meaning, detail.cell
        if (text.startswith(("=", "#")) and (cell.formula or cell.broken)) or (
            meaning in _WORDED and (values.fit(meaning, cell) < 1 or values.is_yes(cell))
        ):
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
                self._unread(detail, part=entry)
            else:
                self._borne += found

    def _text(self, detail: Detail, text: str) -> None:
        field, is_notes = detail.meaning, detail.meaning == "notes"
        parts = [
            self._hero.values.get(field),
            text if is_notes else ", ".join(values.entries(text)),
        ]
        joined = ("\n" if is_notes else ", ").join(str(part) for part in parts if part)
        if len(joined) > (most := limits.NOTES_LENGTH if is_notes else limits.TEXT_LENGTH):
            self._unread(detail, part=f"…{joined[most - 1 :]}")
        self._hero.values[field] = clip(joined, most)

    def _unread(self, detail: Detail, taken: str = "", part: str = "") -> None:
        self._account.unread(self._hero.name, detail, taken, part)
