"""A campaign and its tabs, merged with nobody racing for them."""

from config.ruleset import load_ruleset
from rules import play
from rules.model import actions as do
from rules.model.campaign import Campaign
from sheets_sync.merge.layout import find_layout
from sheets_sync.tabs.editable.characters import CHARACTERS
from sheets_sync.tabs.grid import Cell, at, with_row_inserted, written
from sheets_sync.tabs.records import Records
from sheets_sync.xlsx.files import merge_file

RULESET = load_ruleset()


def after(game, action):
    return play.apply(game, action, RULESET, None)[0]


class Desk:
    """Торин and Мира, with 20 of 30 health and 10 coins each."""

    def __init__(self, **grids):
        self.game, self.memories, self.grids = Campaign(tag="kqz"), {}, grids
        for name in ("Торин", "Мира"):
            self.game, hero_id = self.game.fresh_id()
            values = {"name": name, "health": 20, "max_health": 30, "coins": 10}
            self.game = after(self.game, do.Admit(values, id=hero_id))
        self.problems = self.sync()

    @property
    def grid(self):
        return self.grids[CHARACTERS.title]

    def sync(self, lands=True):
        records = Records(self.game, RULESET, {})
        result = merge_file(self.grids, self.memories, records)
        self.game, self.plans = records.campaign, result.plans if lands else {}
        self.memories = result.next_memories if lands else self.memories
        for tab, plan in self.plans.items():
            grid = self.grids.get(tab.title, {})
            if plan.placement.inserts_header:
                grid = with_row_inserted(grid, plan.placement.header_row)
            self.grids[tab.title] = written(grid, plan.writes)
        return [problem for found in result.problems.values() for problem in found]

    def hero(self, name="Торин"):
        return next(c for c in self.game.characters if c.name == name)

    def set(self, **values):
        self.game = after(self.game, do.SetFields(self.hero().id, values))

    def spot(self, field, name="Торин"):
        columns = find_layout(CHARACTERS, self.grid).columns
        rows = [r for r in sorted(self.grid) if at(self.grid, r, columns["name"]).value == name]
        return rows[0], columns[field]

    def cell(self, field, name="Торин"):
        return at(self.grid, *self.spot(field, name))

    def type(self, field, value, name="Торин"):
        row, column = self.spot(field, name)
        cell = value if isinstance(value, Cell) else Cell(value)
        self.grid[row][column] = cell._replace(note=self.cell(field, name).note)

    def add_row(self, **values):
        columns = find_layout(CHARACTERS, self.grid).columns
        self.grid[max(self.grid) + 1] = {columns[f]: Cell(v) for f, v in values.items()}
