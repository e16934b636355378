"""A mark in any one filled cell of any layout arrives, or its place is named."""

import os
from collections import Counter
from random import Random

import pytest

from sheets_sync.importing.findings import Location
from sheets_sync.tabs.grid import Cell, cells
from tests.sheets_sync.importing import test_habits, test_layouts, test_loose_layouts
from tests.sheets_sync.importing.drawing import find, pages_of
from tests.sheets_sync.importing.random_sheets import random_party, random_spreadsheet
from tests.sheets_sync.importing.test_destinations import MONSTERS, SHOP

CASES = int(os.environ.get("PRIVAL_IMPORT_CASES", "400"))
BATCHES = 4
MARK, FIGURE = "щъж", "73"
DRAWN = [
    *test_layouts.WITHOUT_THINGS.values(),
    *test_layouts.WITH_THINGS.values(),
    *test_loose_layouts.WITHOUT_THINGS.values(),
    *test_loose_layouts.WITH_THINGS.values(),
    *test_habits.FIGURES.values(),
    *test_habits.THINGS.values(),
    {"Монстры": MONSTERS, "Лавка": SHOP, "Общак": "Что | Сколько\nМонеты | 120\nфакел | 2"},
]
WAYS = ["{mark}", "{text} {mark}", "{mark} {text}", "{text} ({mark})", "{text}\n{mark}"]
FIGURED_WAYS = [
    "{text}/{mark}",
    "{text} из {mark}",
    "{text} ({mark})",
    "{text} +{mark}",
    "{mark}/{text}",
]


def is_accounted_for(found, at, mark):
    taken = (found.heroes, found.creatures, found.prices, found.purse_things)
    headers = [heading for heading, meaning in found.headings.items() if meaning]
    quoted = [each.name for each in found.omissions]
    carried = [x for hero in found.heroes for x in hero.values.values() if isinstance(x, tuple)]
    counts = Counter(item for items in (*carried, found.purse_things) for item in items)
    if any(count >= int(FIGURE) for count in counts.values()):
        return True
    if mark in repr((taken, headers, list(found.choices), found.doubts, quoted)).lower():
        return True
    return any(
        at in each.cells or (each.kind == "tab" and each.tab == at.tab) for each in found.omissions
    ) or any(at in where for where in found.choices.values())


@pytest.mark.parametrize("batch", range(BATCHES))
@pytest.mark.parametrize("kind", ["word", "figure", "note"])
def test_a_marked_cell_arrives_or_is_named(batch, kind):
    mark, ways = (FIGURE, FIGURED_WAYS) if kind == "figure" else (MARK, WAYS)
    for seed in range(batch, CASES, BATCHES):
        random = Random(seed)
        is_drawn = random.random() < 0.7
        pages = (
            pages_of(random.choice(DRAWN))
            if is_drawn
            else random_spreadsheet(random, random_party(random))
        )
        page, row, column = random.choice([(p, r, c) for p in pages for r, c, _ in cells(p.grid)])
        cell = page.grid[row][column]
        text = random.choice(ways).format(text=cell.text, mark=mark)
        page.grid[row][column] = cell._replace(note=mark) if kind == "note" else Cell(text)
        at = Location(page.title, row, column)
        found = find(pages)
        if kind == "note":
            found.omissions = [each for each in found.omissions if each.kind in ("note", "tab")]
        assert is_accounted_for(found, at, mark), f"seed {seed}: {text!r} in {at}"
