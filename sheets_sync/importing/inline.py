"""Labels that share a cell with their values: «Сила: 2», «ХП 5/8, золото 35», or a whole form."""

import re

from sheets_sync.importing import values
from sheets_sync.importing.findings import Location
from sheets_sync.importing.listings import Detail
from sheets_sync.importing.vocabulary import NAMES, NUMBERS, TAKEN, Vocabulary
from sheets_sync.tabs.grid import Cell

COLON = re.compile(r"([^:=]{1,30}?) ?(?:[:=]| [-–—] ) ?(.+)", re.DOTALL)
_FIGURE = re.compile(r"([^\d+−:=,;|/-]{1,24}?)[:= ]*([+−-]?\d+(?: ?(?:/|из) ?\d+)?(?: ?зм)?)")
_COUNTED = re.compile(r"([+−-]?\d+(?:/\d+)?) ?([^\W\d]+)\.?")  # «8 хп»
_FIGURES = re.compile(rf"(?:{_FIGURE.pattern}[\s,;|./·]*+)++")


def details_within(text: str, at: Location, words: Vocabulary) -> list[Detail]:
    """Of a cell that has any: a line that says nothing known is a detail too, and is left out."""
    first, _, rest = text.partition("\n")
    if len(text) > 2000 or not (words.may_begin_label(first) or words.may_begin_label(rest)):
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
    counted = [_COUNTED.fullmatch(part.strip()) for part in re.split("[,;]", line)]
    if len(counted) > 1 and all(each and meaning(each[2]) in NUMBERS for each in counted):
        return [(meaning(each[2]), each[2], each[1]) for each in counted if each]
    if (pair := COLON.fullmatch(line)) and meaning(pair[1]) in TAKEN | {"other"}:
        return [(meaning(pair[1]), pair[1], pair[2])]
    return []
