"""Finding the sheet's headers in a command, and reading a value as its cell would be read."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rules.model.character import Character, Place
from rules.model.items import without
from rules.russian.text import split_list
from sheets_sync.tabs.cells import Unreadable, Value, read_text
from sheets_sync.tabs.columns import CellKind, Column, header_key
from sheets_sync.tabs.editable.bestiary import BESTIARY
from sheets_sync.tabs.editable.characters import CHARACTERS
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import leftovers, things
from tgbot.views.mistakes import characters as says

_SYNONYMS = {
    "хп": "health",
    "hp": "health",
    "максхп": "max_health",
    "максимальноездоровье": "max_health",
    "максимумздоровья": "max_health",
    "слоты": "spell_slots",
    "заклинание": "spells",
    "прием": "techniques",
    "специализация": "specialisations",
    "заметка": "notes",
    "силу": "strength",
    "волю": "will",
    "атаку": "attack",
}
_HEADERS = (
    BESTIARY.by_header
    | CHARACTERS.by_header
    | {word: CHARACTERS.by_field[field] for word, field in _SYNONYMS.items()}
)
_LISTS = {*Place, "specialisations", "spells", "techniques"}
_WORD = re.compile(r"\([^)]*\)?|[^\s(:=]+")
_LONGEST_HEADER = 2  # in words


class HeaderSplit(NamedTuple):
    before: str
    column: Column
    after: str
    start: int  # of the header


def readings(text: str) -> list[HeaderSplit]:
    """The text split at each header that stands outside brackets."""
    words, found, index = list(_WORD.finditer(text)), [], 0
    while index < len(words):
        for length in range(min(_LONGEST_HEADER, len(words) - index), 0, -1):
            span = words[index : index + length]
            keys = [header_key(word[0]) for word in span if not word[0].startswith("(")]
            if len(keys) == length and all(keys) and (column := _HEADERS.get("".join(keys))):
                start, after = span[0].start(), text[span[-1].end() :]
                after = re.sub(r"^(?::|\s*=(?=\s)|=)", "", after).strip()
                found.append(HeaderSplit(text[:start].strip(" ,:"), column, after, start))
                break
        index += length
    return found


def value(call: Call, column: Column, text: str, of_creature: bool) -> Value:
    """Lists of things come in parts, as in a cell: see `belongings.sorted_out`."""
    if of_creature and not column.editable:
        column = BESTIARY.by_field.get(column.field, column)
    if not column.editable:
        raise Mistake(says.kept_by_the_bot(column))
    if column.field in _LISTS and re.match(r"[+\-–—−]\s*[^\W\d]", text):
        raise Mistake(says.LIST_IS_WHOLE.format(column.header))
    if column.field == "notes" and re.match(r"\+\s*[^\W\d]", text):
        raise Mistake(says.NOTES_ARE_WHOLE)
    if not text and column.kind is not CellKind.DERIVED:
        listed = column.kind in (CellKind.TEXT, CellKind.ITEMS, CellKind.CONDITIONS)
        call.usage((says.NO_VALUE_OR_DASH if listed else says.NO_VALUE).format(column.header))
    try:
        blank = column.kind is CellKind.TEXT and text in ("-", "–", "—")
        return read_text(column, "" if blank else text, call.ruleset)
    except Unreadable as error:
        call.usage(says.BAD_VALUE.format(column.header, error.reason))


def name_leftovers(call: Call, who: Character | None, values: Mapping[str, object]) -> None:
    """Warn of words in new names that were probably meant as more than a name."""
    for field, value in values.items():
        if isinstance(value, tuple):
            new = without(value, getattr(who, field, ()))
            name = things.name_leftovers if field in tuple(Place) else leftovers.new_names
            name(call, new)
        elif field == "name" or field in _LISTS:
            own = who.name if who and field == "name" else ""  # «Торин Дубощит» is nobody else
            text = str(value).replace(own, "")
            leftovers.new_names(call, split_list(text), numbers=False)
