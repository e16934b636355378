"""A cell's note: people's own, then what the bot keeps for them, then why it refused a value."""

from rules.russian.text import clip
from sheets_sync.merge.merging import Problem
from sheets_sync.tabs.grid import Cell

# What follows the first goes when the cell's value next changes. The second is people's to delete.
SIGNATURE, KEPT = "Привал: ", "Привал сохранил "
RETYPED = 200  # characters: the chat shows this much of a cell, and more is not typed twice
_LONGEST = 50_000  # Google's limit on a cell


def note_for(old: Cell, new: Cell, problem: Problem | None) -> str:
    """For a cell that holds `old`, and is to hold `new`."""
    lasting, signed, passing = old.note.partition(SIGNATURE)
    remains = f"Осталось: {clip(new.text, 60) or 'пусто'}."
    replaced = old.entered != new.entered
    keeps = ""
    if replaced and old.formula:
        keeps = f"{KEPT}формулу: {old.formula}"
    elif problem and problem.header and len(problem.typed) > RETYPED:
        keeps = f"{KEPT}текст: {problem.typed}"

    if problem and problem.header:
        typed = f"«{clip(problem.typed, RETYPED)}»" if problem.typed else "пустая ячейка"
        passing = f"{typed} — {problem.reason}. {remains}"
    elif problem:
        passing = f"{problem.reason}."
    elif not passing.strip().endswith(remains):
        passing = ""
    elif not keeps:
        return old.note
    if not (signed or passing or keeps):
        return old.note
    # Were the signature among the kept words, all after it would pass for a passing remark.
    keeps = keeps.replace(SIGNATURE, SIGNATURE.replace(" ", "\xa0"))
    parts = [lasting.rstrip(), "" if keeps in lasting else keeps]
    note = "\n\n".join(filter(None, [*parts, SIGNATURE + passing if passing else ""]))
    return note if len(note) <= _LONGEST else "\n\n".join(filter(None, parts))[-_LONGEST:]
