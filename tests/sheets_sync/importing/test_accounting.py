"""A mark in any one filled cell of any layout arrives, or its place is named."""

import os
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
MARK = "щъж"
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


def is_accounted_for(found, at):
    taken = (found.heroes, found.creatures, found.prices, found.purse_things)
    headers = [heading for heading, meaning in found.headings.items() if meaning]
    quoted = [each.name for each in found.omissions]
    if MARK in repr((taken, headers, found.choices, quoted)).lower():
        return True
    return any(
        at in each.cells or (each.kind == "tab" and each.tab == at.tab) for each in found.omissions
    ) or any(at in each.cells for each in found.choices)


@pytest.mark.parametrize("batch", range(BATCHES))
def test_a_marked_cell_arrives_or_is_named(batch):
    for seed in range(batch, CASES, BATCHES):
        random = Random(seed)
        is_drawn = random.random() < 0.7
        pages = (
            pages_of(random.choice(DRAWN))
            if is_drawn
            else random_spreadsheet(random, random_party(random))
        )
        page, row, column = random.choice([(p, r, c) for p in pages for r, c, _ in cells(p.grid)])
        text = random.choice(WAYS).format(text=page.grid[row][column].text, mark=MARK)
        page.grid[row][column] = Cell(text)
        at = Location(page.title, row, column)
        assert is_accounted_for(find(pages), at), f"seed {seed}: {text!r} in {at}"
