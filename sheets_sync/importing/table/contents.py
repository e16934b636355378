"""What a column is, by the cells in it, where its header does not say."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from sheets_sync.importing import values
from sheets_sync.importing.labelled import LabelledPage
from sheets_sync.importing.listings import UNHEADED_COUNT
from sheets_sync.importing.table.headers import Head, Header, under
from sheets_sync.importing.vocabulary import (
    ABILITIES,
    LISTS,
    NAMES,
    NUMBERS,
    TAKEN,
    THINGS,
    words_of,
)
from sheets_sync.tabs.grid import Cell

_SAMPLE = 8
_ARMS = {"weapons", "armour", "armor", "shield"}


def sample(page: LabelledPage, header: Header, column: int) -> list[Cell]:
    return [page.cell(row, column) for row in header.body if page.text(row, column)][:_SAMPLE]


def name_head(page: LabelledPage, header: Header) -> Head | None:
    """«Персонаж» before «Имя»; without either, the column that looks most like names."""

    def likeness(head: Head) -> float:
        texts = [cell.text for cell in sample(page, header, head.column)]
        good = [t for t in texts if values.is_namelike(t) and not page.words.meaning(t)]
        return len({text for text in good if not text[0].islower()}) / (len(texts) + 0.5)

    first = {head.meaning: head for head in reversed(header.heads)}
    if "character" in first and "name" in first and not likeness(first["character"]):
        return first["name"] if likeness(first["name"]) else first["character"]
    if named := first.get("character") or first.get("name") or first.get("title"):
        return named
    edge = next((h.column for h in header.heads if h.meaning in NUMBERS | LISTS), 0)
    free = [h for h in header.heads if h.meaning in ("", "group", "holder") and h.column < edge]
    # Of two such columns, the one with everyday names holds the players.
    best = max(free, key=lambda h: likeness(h) - _first_names(page, header, h) / 5, default=None)
    if best and likeness(best) > 0.35:
        return best
    foreign = (head for head in header.heads if head.meaning not in THINGS)
    titles = (head for head in foreign if page.words.of_goods(head.text) == "title")
    if "health" in first and (title := next(titles, None)):
        return replace(title, meaning="title")
    return first.get("holder") or first.get("player")


def other_heads(page: LabelledPage, header: Header, name: Head) -> list[Head]:
    """Meanings for columns whose headers say nothing, or say «Имя» beside «Персонаж»."""
    own = takewhile(
        lambda h: h.column <= name.column or not _lists_goods(page, header, h), header.heads
    )
    heads = [head for head in own if head.column != name.column]
    said = {head.meaning for head in heads}
    result: list[Head] = []
    for head in _in_sections(page, header, heads) if page.turned else heads:
        meaning, before = head.meaning, result[-1] if result else None
        if meaning in NAMES:
            meaning = "player" if meaning == "name" and "player" not in said else "other"
        elif meaning == "things" and _holds_numbers(sample(page, header, head.column)):
            meaning = ""  # «Слот»
        elif meaning in ("", "group") and (cells := sample(page, header, head.column)):
            beside = before if before and before.column == head.column - 1 else None
            if beside and (found := _following(page, header, head, beside, cells)):
                head, meaning = found, found.meaning
            elif 2 * sum(page.words.meaning(cell.text) in TAKEN for cell in cells) > len(cells):
                is_sure = meaning == "group" and all(x.text.isalpha() for x in cells[:2])
                meaning = "labels" if is_sure or said.isdisjoint(NUMBERS) else ""
            elif not (name.text or head.text) and abs(head.column - name.column) == 1:
                is_players = _first_names(page, header, head) > 0.5 and "player" not in said
                meaning = "player" if is_players else ""
            meaning = "" if meaning in said & NUMBERS - set(ABILITIES) else meaning
            said.add(meaning)
        result.append(replace(head, meaning=meaning))
    return result


def _in_sections(page: LabelledPage, header: Header, heads: list[Head]) -> Iterator[Head]:
    """On its side, a table has its captions among its headers."""
    caption = ""
    for head in heads:
        if head.text and not sample(page, header, head.column):
            caption = head.text if page.words.of_others(head.text) else ""
        yield under(page, caption, head) if caption else head


def _holds_numbers(cells: list[Cell]) -> bool:
    return bool(cells) and all(values.fit("things", cell) < 0 for cell in cells)


def _lists_goods(page: LabelledPage, header: Header, head: Head) -> bool:
    """«Предмет | Кол-во | Вес» under heroes in columns begins a table that lies the other way."""
    if not page.turned or head.meaning not in THINGS:
        return False
    return page.label(header.bottom + 1, head.column) in ("count", "foreign", "holder")


def _first_names(page: LabelledPage, header: Header, head: Head) -> float:
    cells = sample(page, header, head.column)
    return sum(values.is_first_name(cell.text) for cell in cells) / (len(cells) or 1)


def _following(
    page: LabelledPage, header: Header, head: Head, beside: Head, cells: list[Cell]
) -> Head | None:
    """A column that only goes on with what the one before it says."""
    if beside.meaning == "labels":
        return replace(head, meaning="labelled")
    if beside.meaning in _ARMS and page.words.is_one_of("rest", head.text):
        figures = any(values.fit("things", x) < 0 for x in sample(page, header, beside.column))
        return None if figures else replace(head, meaning="things")
    if beside.meaning in LISTS and all(
        page.words.is_one_of("filler", word) for word in words_of(head.text)
    ):
        numeric = _holds_numbers(cells)
        if not (numeric and head.text):
            if numeric:
                return Head(head.column, f"{beside.text} (справа)", UNHEADED_COUNT)
            return Head(
                head.column, head.text if words_of(head.text) else beside.text, beside.meaning
            )
    if beside.meaning in ABILITIES and (not head.text or head.meaning):
        scores = sample(page, header, beside.column)
        if 2 * sum(map(values.is_bonus_of, cells, scores)) > len(cells):
            return Head(head.column, f"{beside.text} {head.text or '(справа)'}", beside.meaning)
    if beside.meaning in ("health", "out of") and not head.text:
        if cells[0].text in ("/", "из"):
            return Head(head.column, beside.text, "out of")
        if values.number_in(cells[0]):
            return Head(head.column, f"{beside.text} (справа)", "max_health")
    return None
