"""Formulas that never rest. Google recalculates on every write, and every edit leads to a write,
so taking each result of «=RANDBETWEEN(3;18)» as an edit would go on for ever."""

import re

from sheets_sync.merge.merging import Merging, Problem
from sheets_sync.merge.state import Formula
from sheets_sync.tabs.cells import is_silent
from sheets_sync.tabs.columns import NAME

# In passes running. A person who edits what a formula refers to pauses sooner than that.
MOST_CHANGES = 5
RESTLESS = "формула меняется после каждой моей записи, и я заменил её значением"

_RANDOM = re.compile(r"\b(RAND|RANDBETWEEN|RANDARRAY|СЛЧИС|СЛУЧМЕЖДУ)\(", re.IGNORECASE)


def watch(merging: Merging) -> None:
    """A restless formula counts one last time. Then it is hushed until a write has replaced it."""
    before, merging.memory.formulas = merging.memory.formulas, {}
    columns = [column for column in merging.columns if column.editable]
    for row, line in merging.lines.items():
        for column in columns if line.kind in ("known", "born") else ():
            if not (cell := merging.cell(row, column)).formula:
                continue
            seen = before.get(line.id, {}).get(column.field)
            if not seen or seen.text != cell.formula:
                seen = Formula(cell.formula, "", 0)
            # The hidden copy calculates its formulas anew, and no person has seen those results.
            if seen.changes >= MOST_CHANGES or (merging.source == "copy" and seen.result):
                merging.hushed.add((row, column.field))
            elif not is_silent(cell):
                has_changed = merging.source != "file" and cell.text != seen.result
                changes = seen.changes + 1 if has_changed else 0
                random = _RANDOM.search(cell.formula)
                seen = Formula(cell.formula, cell.text, MOST_CHANGES if random else changes)
            merging.memory.formulas.setdefault(line.id, {})[column.field] = seen
            if seen.changes >= MOST_CHANGES:
                merging.restless.add((row, column.field))
                problem = Problem(merging.cell(row, NAME).text, column.header, "", RESTLESS)
                merging.tell((line.id, column.field, cell.formula), problem)
                merging.notes[row, column.field] = problem._replace(header="")
