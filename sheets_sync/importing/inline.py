"""Labels that share a cell with their values: «Сила: 2», «ХП 5/8, золото 35», or a whole form."""

import re

from sheets_sync.importing import values
from sheets_sync.importing.blocks import Fact
from sheets_sync.importing.vocabulary import NAMES, NUMBERS, TAKEN, Vocabulary
from sheets_sync.tabs.grid import Cell

COLON = re.compile(r"([^:=]{1,30}?) ?(?:[:=]| [-–—] ) ?(.+)", re.DOTALL)
_FIGURE = re.compile(r"([^\d+−:=,;|/-]{1,24}?)[:= ]*([+−-]?\d+(?: ?(?:/|из) ?\d+)?(?: ?зм)?)")
_COUNTED = re.compile(r"([+−-]?\d+(?:/\d+)?) ?([^\W\d]+)\.?")  # «8 хп»
_FIGURES = re.compile(rf"(?:{_FIGURE.pattern}[\s,;|./·]*+)++")


def facts_within(text: str, words: Vocabulary) -> list[Fact]:
    first, _, rest = text.partition("\n")
    if len(text) > 2000 or not (words.may_begin_label(first) or words.may_begin_label(rest)):
        return []
    heading, facts = _of_line(first, words), list[Fact]()
    for line in rest.splitlines():
        facts += _of_line(line, words)
    said = {fact.meaning for fact in facts}
    if not heading and said & NUMBERS and not said & NAMES and values.is_namelike(first):
        heading = [Fact("name", "Имя", Cell(first))] * (
            not words.meaning(first) and not first.islower()
        )
    return heading + facts


def _of_line(line: str, words: Vocabulary) -> list[Fact]:
    line, meaning = line.strip(), words.meaning
    parts = _FIGURE.findall(line) if len(line) < 200 and _FIGURES.fullmatch(line) else []
    parts = [(label.strip(" ,;|./·"), value) for label, value in parts]
    if any(meaning(label) in NUMBERS for label, _ in parts):
        return [Fact(meaning(label) or "other", label, Cell(value)) for label, value in parts]
    counted = [_COUNTED.fullmatch(part.strip()) for part in re.split("[,;]", line)]
    if len(counted) > 1 and all(each and meaning(each[2]) in NUMBERS for each in counted):
        return [Fact(meaning(each[2]), each[2], Cell(each[1])) for each in counted if each]
    if (pair := COLON.fullmatch(line)) and meaning(pair[1]) in TAKEN | {"other"}:
        return [Fact(meaning(pair[1]), pair[1], Cell(pair[2]))]
    return []
