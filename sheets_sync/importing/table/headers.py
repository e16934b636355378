"""The header of a table: one row or several, and perhaps beside the headers of other tables."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from sheets_sync.importing import values
from sheets_sync.importing.labelled import LabelledPage
from sheets_sync.importing.vocabulary import HALVES, LISTS, NAMES, NUMBERS, TAKEN, THINGS
from sheets_sync.tabs.pages import MAX_COLUMNS

_DEEPEST = 20
_SPARSEST = 6  # filled cells of a header below the first row, for each that is a known word
_NOT_VALUES = NAMES | NUMBERS | {"things", "foreign", "count"}
_LONGEST_LIST = 40  # blank headers that may continue one such as «Инвентарь»


@dataclass(frozen=True)
class Head:
    column: int
    text: str
    meaning: str


@dataclass
class Header:
    top: int
    bottom: int  # its last row
    heads: list[Head]  # one for every column, blank ones too
    body: range  # rows that surely belong to its table

    @property
    def columns(self) -> range:
        return range(self.heads[0].column, self.heads[-1].column + 1)


def headers_at(page: LabelledPage, row: int) -> Iterator[Header]:
    """Each table whose header has its first words in this row."""
    for columns in _segments(page, row):
        most = _SPARSEST * sum(column in columns for column in page.labels[row])
        if (row or len(columns) > MAX_COLUMNS) and len(
            list(islice(page.filled(row, columns), most + 1))
        ) > most:
            continue  # a line of notes that happens to hold a word such as «золото»
        bottom = row
        while bottom < row + 2 and _continues(page, bottom, columns):
            bottom += 1
        top = row - _groups(page, row - 1, columns)
        heads = _settled(page, [_head(page, top, bottom, c, columns.start) for c in columns])
        if any(head.meaning in TAKEN | {"holder"} for head in heads):
            yield Header(
                top, bottom, heads, range(bottom + 1, max(row + _depth(page, row), bottom + 1) + 1)
            )


def header_over(page: LabelledPage, names: int) -> Header:
    """Of the table that has its names in this column, whatever its headers say, if it has any."""
    columns = range(page.width)
    named = [row for row in range(page.height) if page.text(row, names)]
    wide = [row for row in named if len(list(page.filled(row, columns))) > 1] or named or [0]
    top = wide[0]

    def numbers(row: int) -> int:
        return sum(bool(values.number_in(page.cell(row, c))) for c in page.filled(row, columns))

    first, *others = (values.is_proper(page.text(row, names)) for row in wide[:4])
    is_odd = not numbers(top) and not first and any(others)
    if page.label(top, names) in NAMES or is_odd or 2 * numbers(top) < max(map(numbers, wide[:3])):
        bottom = top + _continues(page, top, columns)
    elif list(page.filled(top - 1, columns)) and not page.text(top - 1, names):
        top = bottom = top - 1
    else:
        blank = [Head(column, "", "") for column in columns]
        return Header(top, top - 1, blank, range(top, top + _DEEPEST))
    heads = _settled(page, [_head(page, top, bottom, column, 0) for column in columns])
    return Header(top, bottom, heads, range(bottom + 1, bottom + _DEEPEST))


def _segments(page: LabelledPage, row: int) -> Iterator[range]:
    """Runs of columns between blank ones, joined while they can be parts of one table."""
    table, seen = range(0), set[str]()
    for run in _runs(page, row):
        said = {page.label(row, column) for column in run} - {""}
        again = bool(said & NAMES and seen & NAMES) or bool(said & seen & NUMBERS)
        # What stands to the left with no header of ours may be the names.
        leading = not seen and not said & NAMES
        if table and (leading or (seen and said and not again and not _is_foreign(page, row, run))):
            table, seen = range(table.start, run.stop), seen | said
        elif said or not seen:
            yield from [table] * bool(seen)
            table, seen = run, said
    yield from [table] * bool(seen)


def _runs(page: LabelledPage, row: int) -> Iterator[range]:
    labels, rows = page.labels[row], range(row, row + 1 + _depth(page, row))
    start, seen = None, set[str]()
    for column in range(min(page.width, max(labels) + _LONGEST_LIST) + 1):
        filled = page.has(row, column) or any(page.has(r, column) for r in rows)
        if start is not None and (not filled or labels.get(column) in seen & NAMES):
            # With no blank between two tables, «Игрок» may stand before the second name.
            edge = column - (filled and labels.get(start) == labels.get(column - 1) == "player")
            yield range(start, edge)
            start, seen = edge if filled else None, set()
        elif filled and start is None:
            start = column
        seen.add(labels.get(column, ""))
    if start is not None:
        yield range(start, column + 1)


def _depth(page: LabelledPage, row: int) -> int:
    """How many rows below a header surely belong to its table."""
    columns, blanks = list(page.labels[row])[:_DEEPEST], 0
    for below in range(row + 1, row + 1 + _DEEPEST):
        if not any(page.has(below, column) for column in columns):
            blanks += 1
        elif blanks and (blanks > 1 or _NOT_VALUES & set(page.labels.get(below, {}).values())):
            return below - blanks - row - 1
        else:
            blanks = 0
    return _DEEPEST


def _is_foreign(page: LabelledPage, row: int, columns: range) -> bool:
    """Whether the headers after a gap are those of loot, a purse or strangers."""
    said = {page.label(row, column) for column in columns} | {page.label(row + 1, columns[0])}
    titles = (page.text(row, columns[0]), "" if page.turned else page.caption(row, columns))
    if any(map(page.words.of_others, titles)) or page.words.is_total(titles[0]):
        return True
    return bool(said & {"foreign", "holder", "count"}) and not said & (NUMBERS - {"coins"})


def _continues(page: LabelledPage, row: int, columns: range) -> bool:
    """Whether the next row is more of the header: «тек.», «макс.», «Сила», under blanks."""
    below = list(page.filled(row + 1, columns))
    if _divides(page, row, below, columns):
        return True
    labels = [c for c in below if page.label(row + 1, c) or _initial(page, row + 1, c)]
    if not labels or 2 * len(labels) < len(below):
        return False
    if any(page.label(row, c) in NAMES and c not in labels for c in below):
        return False
    if any(
        page.label(row, c) in NUMBERS and values.number_in(page.cell(row + 1, c)) for c in below
    ):
        return False
    return any(not page.text(row, column) for column in labels)


def _divides(page: LabelledPage, row: int, below: list[int], columns: range) -> bool:
    """Whether the next row has no name, and parts a header such as «ХП» into several columns."""
    names = [column for column in columns if page.label(row, column) in NAMES]
    if not names or not set(names).isdisjoint(below):
        return False
    return any(
        page.label(row, c) in NUMBERS and c + 1 in below and not page.text(row, c + 1)
        for c in below
    )


def _groups(page: LabelledPage, row: int, columns: range) -> bool:
    """Whether the row above holds headers too, as «Имя» and «Здоровье» over «тек.» and «макс.»."""
    above = list(page.filled(row, columns))
    labels = [column for column in above if page.label(row, column) not in ("", "foreign")]
    return bool(labels) and not any(values.number_in(page.cell(row, column)) for column in above)


def _initial(page: LabelledPage, row: int, column: int) -> str:
    def at(c: int) -> str:
        return page.words.initial(page.text(row, c))

    if not (found := at(column)):
        return ""
    return found if len({at(c) for c in range(column - 2, column + 3)} - {""}) == 3 else ""


def _head(page: LabelledPage, top: int, bottom: int, column: int, left: int) -> Head:
    words = page.words
    row = next((r for r in range(bottom, top - 1, -1) if page.text(r, column)), None)
    if row is None:
        return Head(column, "", "")
    text = page.text(row, column)
    meaning = page.label(row, column) or _initial(page, row, column) or words.nearest(text)
    # A header above stands over the blanks to its right as well.
    over = (c for c in range(column, max(left, column - 12) - 1, -1) if page.text(row - 1, c))
    if row == top or (start := next(over, None)) is None:
        return Head(column, text, meaning)
    parent, both = page.label(row - 1, start), f"{page.text(row - 1, start)} {text}"
    if start != column and not page.text(row, start):
        return Head(column, text, meaning)
    if meaning in HALVES:
        whole = parent if meaning == "current" or parent == "spell_slots" else "other"
        return Head(column, both, HALVES[meaning] if parent == "health" else whole or "other")
    if (joint := words.meaning(both)) and joint != "things":
        return Head(column, both, joint)
    if parent in ("armor", "group") and (joint := words.meaning(f"защита {text}")):
        is_defence = words.meaning(page.text(row - 1, start).rstrip("ыаЫА") + "а") == "armor"
        return Head(column, both, joint) if is_defence else Head(column, text, meaning)
    if meaning in ("", "group", "foreign") and parent in LISTS | NUMBERS:
        is_price = meaning == "foreign" and not text.casefold().startswith("назв")
        both = (
            f"{page.text(row - 1, start)}: {text}" if parent in LISTS else both
        )  # it may be an entry
        return Head(column, both, meaning if is_price else parent)
    return (
        Head(column, text, meaning)
        if parent
        else under(page, page.text(row - 1, start), Head(column, text, meaning))
    )


def under(page: LabelledPage, caption: str, head: Head) -> Head:
    """A caption that we do not know is a part of each header under it: «На старте», «Питомец»."""
    if head.meaning not in NUMBERS | LISTS or page.words.speaks_of("party", caption):
        return head
    meaning = "other" if page.words.of_others(caption) else head.meaning
    return Head(head.column, f"{caption} {head.text}", meaning)


def _settled(page: LabelledPage, heads: list[Head]) -> list[Head]:
    """Meanings that depend on the neighbours."""
    said = {head.meaning for head in heads}
    result: list[Head] = []
    for head in heads:
        before = result[-1] if result else Head(-1, "", "")
        meaning = head.meaning
        if meaning == "maximum":
            after_health = before.meaning == "health" or (not before.text and "health" in said)
            meaning = "max_health" if after_health else "other"
        elif meaning == "current":
            meaning = "other" if "health" in said and before.meaning != "health" else "health"
            if before.meaning == "health":  # «ХП» and «Сейчас»: the first is the maximum
                result[-1] = replace(before, meaning="max_health")
        elif meaning == "count" and before.meaning not in THINGS:
            meaning = "foreign"
        result.append(replace(head, meaning=meaning))
    # «ХП» and «Текущие ХП», in any order.
    health = [head for head in result if head.meaning == "health" or _is_current(page, head)]
    if (
        len(health) == 2
        and "max_health" not in said
        and sum(_is_current(page, h) for h in health) == 1
    ):
        for head in health:
            meaning = "health" if _is_current(page, head) else "max_health"
            result[result.index(head)] = replace(head, meaning=meaning)
    return result


def _is_current(page: LabelledPage, head: Head) -> bool:
    words = page.words
    now = any(words.is_one_of("current", word) for word in head.text.split())
    return now and words.meaning(head.text) == "health"
