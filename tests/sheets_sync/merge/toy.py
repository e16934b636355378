"""A tab, its hidden copy and what people do to them, for the state machine.

It knows the shape of a plan, and nothing of how one is made.
"""

from dataclasses import dataclass
from itertools import zip_longest

from sheets_sync.tabs.grid import EMPTY, Cell, Sheet

HEADERS = ("имя", "монеты", "надето", "заметки", "уровень", "id")
# People treat these columns as they do the ones named on the right.
ALIKE = {"название": "имя", "свойства": "заметки", "цена": "монеты", "состояния": "надето"}
ALIKE |= {"что": "имя", "сколько": "монеты"}
RENAMED = "иначе"  # «иначе монеты 7» is what people have made of «монеты»


@dataclass
class Letter:
    """A write on its way to Google."""

    plan: object
    fence: int | None  # the copy that it deletes
    creates: bool
    shape: int  # how often rows or columns had moved when it was planned
    seen: Sheet | None  # the tab, at that time


class Toy:
    """`rows` are as people think of them: with `cards`, each is a column of the tab."""

    def __init__(self, headers=HEADERS):
        self.spelling = {ALIKE.get(header, header): header for header in headers}
        self.headers, self.cards = list(self.spelling), False
        self.id, self.rows = None, []
        self.copy = None
        self.shape = 0

    def sheet(self):
        if self.id is None:
            return None
        grid = {
            r: {c: cell for c, cell in enumerate(row) if cell != EMPTY}
            for r, row in enumerate(self._across() if self.cards else self.rows)
        }
        return Sheet(self.id, grid, 1000, 1000)

    def _across(self):
        return [list(line) for line in zip_longest(*self.rows, fillvalue=EMPTY)]

    def _look_the_other_way(self):
        self.rows, self.cards = self._across(), not self.cards

    @property
    def token(self):
        return self.copy and self.copy.id

    def land(self, letter):
        """Apply a batch as Google does: whole, or not at all."""
        plan = letter.plan
        if letter.fence != self.token or self.id != (None if letter.creates else plan.sheet_id):
            return False
        self.id = plan.sheet_id
        self.copy = Sheet(plan.token, {} if plan.plain else self.sheet().grid, 1000, 1000)
        self.write(plan)
        return True

    def write(self, plan):
        if plan.kind in ("rewrite", "turn"):
            self.rows = []
        if crosswise := plan.turned != self.cards:
            self._look_the_other_way()
        if plan.placement and plan.placement.inserts_header:
            self.rows.insert(plan.placement.header_row, [])
        for row, column, old, new in plan.writes:
            cell = self.cell(row, column)
            if new.value != old.value:
                cell = cell._replace(value=new.value)
            if new.note != old.note:
                cell = cell._replace(note=new.note)
            self.put(row, column, cell)
        if crosswise and plan.kind == "update" and self.top is None:
            self._look_the_other_way()

    def cell(self, row, column):
        inside = row < len(self.rows) and column < len(self.rows[row])
        return self.rows[row][column] if inside else EMPTY

    def put(self, row, column, cell):
        self.rows += [[] for _ in range(row + 1 - len(self.rows))]
        self.rows[row] += [EMPTY] * (column + 1 - len(self.rows[row]))
        self.rows[row][column] = cell

    def type(self, row, column, value):
        self.put(row, column, Cell(value or None, note=self.cell(row, column).note))

    def words(self, row):
        return [word.split()[1] if word.startswith(RENAMED) else word for word in self.texts(row)]

    def texts(self, row):
        texts = (str(cell.value or "").strip().lower() for cell in self.rows[row])
        return [ALIKE.get(text, text) for text in texts]

    @property
    def top(self):
        """The header row as a person sees it, or None."""
        counts = [len(set(self.words(r)) & set(self.headers)) for r in range(len(self.rows))]
        return counts.index(max(counts)) if counts and max(counts) > 2 else None

    def columns(self, header):
        top = self.top
        return [] if top is None else [c for c, w in enumerate(self.words(top)) if w == header]

    def named_rows(self):
        """(row, name) for each row below the header that has a name."""
        for column in self.columns("имя")[:1]:
            for row in range(self.top + 1, len(self.rows)):
                if isinstance(name := self.cell(row, column).value, str) and name.startswith("Г"):
                    yield row, name

    @property
    def width(self):
        return max(map(len, self.rows), default=0)

    def change_columns(self, change):
        width = self.width
        for row in self.rows:
            row += [EMPTY] * (width - len(row))
            change(row)
