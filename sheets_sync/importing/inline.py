"""Labels that share a cell with their values: «Сила: 2», «ХП 5/8, золото 35», or a whole form."""

import re

from rules.russian.text import split_list
from sheets_sync.importing import values
from sheets_sync.importing.findings import Location
from sheets_sync.importing.listings import Detail
from sheets_sync.importing.vocabulary import NAMES, NUMBERS, TAKEN, Vocabulary
from sheets_sync.tabs.grid import Cell

COLON = re.compile(r"([^:=]{1,30}?) ?(?:[:=]| [-–—] ) ?(.+)", re.DOTALL)
_FIGURE = re.compile(
    r"(?P<label>[^\d+−:=,;|/-]{1,24}?)[:= ]*(?P<value>[+−-]?\d+(?: ?(?:/|из) ?\d+)?(?: ?зм)?)"
)
_COUNTED = re.compile(r"(?P<value>[+−-]?\d+(?:/\d+)?) ?(?P<label>[^\W\d]+)\.?")  # «8 хп»
_FIGURES = re.compile(rf"(?:{_FIGURE.pattern}[\s,;|./·]*+)++")
_BREAK = re.compile(r"[\n,;]")
_MOST_CLAUSES = 30


def details_within(text: str, at: Location, words: Vocabulary) -> list[Detail]:
    """Of a cell that has any: a line that says nothing known is a detail too, and is left out."""
    first = text.partition("\n")[0]
    if len(text) > 2000 or not any(map(words.may_begin_label, _BREAK.split(text, 3))):
        return []
    lines = {line: _of_line(line, words) for line in text.splitlines() if line.strip()}
    if not (said := {meaning for found in lines.values() for meaning, _, _ in found}):
        return []
    is_name = values.is_namelike(first) and not words.meaning(first) and not first.islower()
    if is_name and not lines.get(first) and said & NUMBERS and not said & NAMES:
        lines[first] = [("name", "Имя", first)]
    return [
        Detail(meaning, label, Cell(value), at, labelled=True)
        for line, found in lines.items()
        for meaning, label, value in found or [("other", line, line)]
    ]


def _of_line(line: str, words: Vocabulary) -> list[tuple[str, str, str]]:
    """Meanings, labels and values."""
    line, meaning = line.strip(), words.meaning
    parts = _FIGURE.findall(line) if len(line) < 200 and _FIGURES.fullmatch(line) else []
    parts = [(label.strip(" ,;|./·"), value) for label, value in parts]
    if any(meaning(label) in NUMBERS for label, _ in parts):
        return [(meaning(label) or "other", label, value) for label, value in parts]
    if (pair := COLON.fullmatch(line)) and meaning(pair[1]) in TAKEN | {"other"}:
        return [(meaning(pair[1]), pair[1], pair[2])]
    if (
        not 1
        < len(clauses := split_list(re.sub(" [-–—] |: ", ", ", line, count=1)))
        < _MOST_CLAUSES
    ):
        return []
    found = [_of_clause(clause, words) for clause in clauses]
    if sum(each[0] in NUMBERS for each in found) < 2:
        return []
    is_name = found[0][0] == "other" and line[0].isupper() and values.is_namelike(clauses[0])
    return [("name", "Имя", clauses[0]), *found[1:]] if is_name else found


def _of_clause(clause: str, words: Vocabulary) -> tuple[str, str, str]:
    found = _FIGURE.fullmatch(clause) or _COUNTED.fullmatch(clause)
    if found and (meaning := words.meaning(found["label"])) in NUMBERS:
        return meaning, found["label"].strip(), found["value"]
    return "other", clause, clause
