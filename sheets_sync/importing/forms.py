"""A hero as a form: labels with their values beside, below or in the same cell."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.russian.text import fold
from sheets_sync.importing import values
from sheets_sync.importing.labelled import LabelledPage
from sheets_sync.importing.listings import Candidate, Detail, Listing, Spot
from sheets_sync.importing.pairs import Pair, pairs
from sheets_sync.importing.table.remarks import remark
from sheets_sync.importing.vocabulary import NAMES, NUMBERS, words_of

_HEADING_ROWS = 4
_UNNAMED_TAB = re.compile(r"(?:лист|sheet|вкладка|таблица|tab)\W*\d*")
_SHEET_OF = re.compile(
    r"^(?:лист|карточка|анкета)(?: персонажа| героя)?\W+|^character sheet\W+", re.I
)


@dataclass
class _Form:
    anchor: Pair  # its name, or else its first figure
    pairs: list[Pair] = field(default_factory=list)


def forms(page: LabelledPage, taken: set[Spot]) -> Iterator[Listing]:
    """`taken` are the cells that tables have explained."""
    found = pairs(page, taken)
    if not (anchors := _anchors(found)):
        return
    grouped = _grouped(anchors, found)
    used = taken | {spot for pair in found for spot in pair.spots}
    for form in grouped:
        if listing := _listing(page, form, used, alone=len(grouped) == 1):
            yield listing


def _anchors(found: list[Pair]) -> list[Pair]:
    """One pair from each form."""
    times = Counter(pair.meaning for pair in found)
    figures = [pair for pair in found if pair.meaning in NUMBERS]
    # Three labels that each come again mean more forms, whatever names there are.
    counts = sorted((times[meaning] for meaning in NUMBERS), reverse=True)
    for meaning in ("character", "name"):
        if times[meaning] and times[meaning] >= min(counts[2], times["name"] or counts[2]):
            return [pair for pair in found if pair.meaning == meaning]
    if not figures:
        return []
    usual = counts[1] or counts[0]
    first = next(pair for pair in figures if times[pair.meaning] == usual)
    return [pair for pair in figures if pair.meaning == first.meaning]


def _grouped(anchors: list[Pair], found: list[Pair]) -> list[_Form]:
    """Forms repeat, so each begins as far above and left of its anchor as the first one does."""
    result = [_Form(anchor) for anchor in anchors]
    top, left = anchors[0].row, min(anchor.column for anchor in anchors)
    up = top - min(pair.row for pair in found if pair.row >= top - _HEADING_ROWS)
    back = left - min(pair.column for pair in found if pair.column >= left - _HEADING_ROWS)
    for pair in found:
        before = [
            form
            for form in result
            if form.anchor.row - up <= pair.row and form.anchor.column - back <= pair.column
        ]
        if before:
            lowest = max(form.anchor.row for form in before)
            beside = max(form.anchor.column for form in before)
            # Forms side by side need not be level, nor those below one another flush.
            column = [form for form in before if form.anchor.column >= beside - 1]
            band = [form for form in before if form.anchor.row >= lowest - 1]
            both = [form for form in column if form in band]
            (both or column)[-1].pairs.append(pair)
        elif len(result) == 1:
            result[0].pairs.append(pair)
    return [form for form in result if form.pairs]


def _listing(page: LabelledPage, form: _Form, used: set[Spot], alone: bool) -> Listing | None:
    anchor, at = form.anchor, form.anchor.details[0].at
    headings = {spot: page.text(*spot) for spot in _headings(page, form, used)}
    if named := anchor.meaning in NAMES:
        hero = Candidate(anchor.details[0].cell.text, at, names=[at])
    else:
        name = _unlabelled_name(page, list(headings.values()), alone)
        own = [page.locate(*s) for s, text in headings.items() if _SHEET_OF.sub("", text) == name]
        hero = Candidate(name, own[0] if own else at, names=own)
    if not values.is_namelike(hero.name) or page.words.is_total(hero.name):
        return None
    rows = [hero]
    for pair in form.pairs:
        if pair.caption:
            over = page.locate(pair.row - 1, pair.column)
            rows.append(
                remark(Candidate(pair.caption, over, pair.details, names=[over]), page.words)
            )
        elif pair is not anchor or not named:
            hero.details += [_beside_the_name(detail, anchor) for detail in pair.details]
    captions = (t for t in headings.values() if t != hero.name or page.words.of_others(t))
    return Listing(
        at,
        "form",
        rows,
        {spot for pair in form.pairs for spot in pair.spots},
        {(pair.row, pair.column) for pair in form.pairs},
        anchor.details[0].header if named else "",
        anchor.meaning if named else "",
        next(captions, ""),
        sum(pair.meaning == "foreign" for pair in form.pairs),
    )


def _beside_the_name(detail: Detail, anchor: Pair) -> Detail:
    if detail.meaning not in NAMES:
        return detail
    is_player = detail.meaning == "name" and anchor.meaning == "character"
    return detail._replace(meaning="player" if is_player else "other")


def _headings(page: LabelledPage, form: _Form, used: set[Spot]) -> Iterator[Spot]:
    """Free texts to the left of the form's first line and above it, the nearest first."""
    top, left = min(p.row for p in form.pairs), min(p.column for p in form.pairs)
    right = max(column for pair in form.pairs for _, column in pair.spots)
    for row in range(top, max(top - _HEADING_ROWS, 0) - 1, -1):
        columns = range(max(left - 1, 0), left if row == top else right + 1)
        if row < top and any((row, column) in used for column in columns):
            return  # the form above
        free = (c for c in page.filled(row, columns) if (row, c) not in used)
        yield from ((row, column) for column in free if not page.label(row, column))


def _unlabelled_name(page: LabelledPage, headings: list[str], alone: bool) -> str:
    """A heading over the form, or the title of its tab."""
    words, title = page.words, page.source.title
    bare = (_SHEET_OF.sub("", text) for text in headings)
    names = [
        text for text in bare if values.is_namelike(text) and not words.speaks_of("party", text)
    ]
    names = [text for text in names if not text[0].islower()] or names
    titled = not _UNNAMED_TAB.fullmatch(fold(title)) and not words.speaks_of("party", title)
    if not (alone and titled and values.is_namelike(title)):
        return next(filter(values.is_proper, names), names[0] if names else "")
    own = set(words_of(values.split_name(title)[0]))
    if any(own <= set(words_of(values.split_name(text)[0])) for text in names):
        return title
    return next(filter(values.is_proper, names), title)
