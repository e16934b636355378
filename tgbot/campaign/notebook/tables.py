"""A page that is a random table, and the tables that come with the bot."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise

from rules.notation.dice import Dice
from rules.russian.text import fold, tidy
from tgbot.campaign.notebook import markdown
from tgbot.campaign.notebook.page import MOST_PAGES, LineKind, Page, mark_of

_NUMBERS = r"(\d{1,4})(?:\s*[-–—−]\s*(\d{1,4}))?"
_LISTED = re.compile(
    rf"\s{{0,3}}(?:[-*+]\s+)?{_NUMBERS}(?:[.):]\s*(?!\d)|[.):]\s+|\s+[–—]\s+)(\S.*)"
)
_IN_CELLS = re.compile(rf"\s*\|?\s*{_NUMBERS}\.?\s*\|((?:\\\||\[\[[^\]]*\]\]|[^|])+?)\|?\s*")
_HEADER = re.compile(r"\s*\|?[^|]*\|[^|]+\|?\s*")
_NO_REPEATS = re.compile(r"\W*без повтор(?:ов|ений)\W*")
_COMMAND = re.compile(rf"(?:^|\s)(?={markdown.COMMAND})")
_REROLLS = 3


@dataclass(frozen=True)
class Row:
    low: int
    high: int
    text: str
    mark: str = ""

    @property
    def parts(self) -> tuple[str, list[str]]:
        """Its words, and the commands that follow them."""
        words, *commands = _COMMAND.split(self.text)
        return words.strip(), [tidy(markdown.unlinked(each[1:])) for each in commands]


@dataclass(frozen=True)
class Table:
    rows: tuple[Row, ...]
    repeats: bool

    @property
    def dice(self) -> tuple[int, int]:
        """How many, and their sides. 11 to 66 is a d66, and any odd range is one die."""
        low, high = min(r.low for r in self.rows), max(r.high for r in self.rows)
        ends = "".join(f"{row.low}{row.high}" for row in self.rows)
        if (low, high) == (11, 66) and set(ends) <= set("123456"):
            return 1, 66
        if 1 < low <= 10 and not high % low and high // low >= 3:
            return low, high // low
        return 1, high

    @property
    def is_uneven(self) -> bool:
        """Whether some number is in two rows."""
        ordered = sorted(self.rows, key=lambda row: row.low)
        return any(a.high >= b.low for a, b in pairwise(ordered))

    def left(self, marks: Collection[str]) -> list[Row]:
        return [row for row in self.rows if self.repeats or row.mark not in marks]

    def draw(self, left: list[Row], dice: Dice) -> tuple[int, Row]:
        """A number with no row left is rolled again, and in the end among the rows that are."""
        count, sides = self.dice
        for _ in range(_REROLLS):
            if sides == 66:
                total = 10 * dice.roll(6) + dice.roll(6)
            else:
                total = sum(dice.roll(sides) for _ in range(count))
            if row := next((each for each in left if each.low <= total <= each.high), None):
                return total, row
        numbers = [(n, row) for row in left for n in range(row.low, row.high + 1)]
        return numbers[dice.roll(len(numbers)) - 1]


@lru_cache(maxsize=2 * MOST_PAGES)
def table_in(text: str) -> Table | None:
    """None unless a numbered list or a table of two columns is all that the page holds."""
    if not re.search(r"(?m)^[\s|*+-]{0,20}\d", text):
        return None
    rows, repeats, headers = list[Row](), True, 0
    if any(each.kind in (LineKind.QUOTATION, LineKind.CODE) for each in markdown.lines_of(text)):
        return None
    for line in filter(str.strip, markdown.uncommented(text).split("\n")):
        if found := _IN_CELLS.fullmatch(line) or _LISTED.fullmatch(line):
            low, high = (100 if n == "00" else int(n) for n in (found[1], found[2] or found[1]))
            rows.append(Row(min(low, high), max(low, high), tidy(found[3].replace("\\|", "|"))))
        elif _NO_REPEATS.fullmatch(fold(line)):
            repeats = False
        elif not rows and headers < 2 and _HEADER.fullmatch(line):
            headers += 1
        elif rows and line[0].isspace():
            rows[-1] = replace(rows[-1], text=f"{rows[-1].text} {tidy(line)}")
        elif not re.fullmatch(r"\s*([-*_])\1{2,}\s*", line):
            return None
    return Table(_marked(_numbered(rows)), repeats) if rows else None


def _numbered(rows: list[Row]) -> list[Row]:
    """Markdown counts «1. 1. 1.» as 1, 2, 3. No die shows a 0."""
    if len({(row.low, row.high) for row in rows}) == 1 and rows[0].low == rows[0].high:
        return [Row(n, n, row.text) for n, row in enumerate(rows, 1)]
    if min(row.low for row in rows):
        return rows
    return [Row(row.low + 1, row.high + 1, row.text) for row in rows]


def _marked(rows: list[Row]) -> tuple[Row, ...]:
    marked, repeats = [], Counter[str]()
    for row in rows:
        repeats[row.text] += 1
        marked.append(replace(row, mark=mark_of("drawn", row.text, repeats[row.text])))
    return tuple(marked)


def commands_in(text: str) -> list[tuple[str, str]]:
    """Each command of a page or of its rows, and the mark that it leaves."""
    if table := table_in(text):
        return [(command, row.mark) for row in table.rows for command in row.parts[1]]
    return [
        (line.text, line.mark) for line in markdown.lines_of(text) if line.kind is LineKind.COMMAND
    ]


@cache
def built_in() -> dict[str, Page]:
    text = files("config").joinpath("tables.md").read_text("utf-8")
    return {page.key: page for page in markdown.read(text).pages}
