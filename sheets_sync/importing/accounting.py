"""Which cells are taken, doubted or left. Every reader gets its cells from here."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from rules.russian.nominative import nominative
from rules.russian.text import split_list
from rules.things.doubts import Doubt
from sheets_sync.importing import values
from sheets_sync.importing.corrections import Corrections
from sheets_sync.importing.findings import (
    Ambiguity,
    Choice,
    Findings,
    Heading,
    Location,
    Omission,
    ReadCell,
)
from sheets_sync.importing.labelled import LabelledPage
from sheets_sync.importing.listings import Candidate, Detail, Listing, Rank, shortened
from sheets_sync.importing.omissions import left_on, quoted
from sheets_sync.importing.vocabulary import (
    LISTS,
    NUMBERS,
    THINGS,
    Vocabulary,
)
from sheets_sync.tabs.grid import Cell

_OWNED = THINGS | {"coins"}  # by one hero, whereas a level may be everybody's
_TELLING = NUMBERS | (LISTS - {"notes"}) | {"price"}  # a header misread here changes the game


class Account:
    def __init__(
        self,
        pages: Sequence[LabelledPage],
        findings: Findings,
        words: Vocabulary,
        corrections: Corrections,
    ) -> None:
        self._pages = {page.source.title: page for page in pages}
        self._findings, self.words, self.corrections = findings, words, corrections
        self._covered: set[Location] = set()
        self._used_tabs: set[str] = set()
        self._opened: dict[Heading, set[Location]] = defaultdict(set)
        self._left: dict[Heading, set[Location]] = defaultdict(set)
        self._owners: dict[Location, str] = {}
        self._guesses: set[Heading] = set()

    def note(self, choice: Choice, about: Iterable[Location] = ()) -> None:
        self._findings.choices.setdefault(choice, set()).update(about := list(about))
        self._covered.update(about)

    def unread(self, who: str, detail: Detail, taken: str = "", part: str = "") -> None:
        """Only `taken` of it is understood, or all but `part`."""
        text = shortened(part or values.written(detail.cell))
        self.note(Choice(Ambiguity.UNREAD, detail.heading.text, taken, (text,), who))
        self.doubt(who, detail)

    def doubt(self, who: str, detail: Detail) -> None:
        whole = self._cell(detail.at)
        is_plain = whole.text == detail.cell.text and detail.meaning not in LISTS - {"shield"}
        readings = values.readings_of(whole) if is_plain else []
        self._findings.cells[detail.at] = ReadCell(who, detail.heading.text, whole.text, readings)

    def offer_sum(self, whose: str, field: str) -> None:
        if (whose, field) not in self._findings.sums:
            self._findings.sums.append((whose, field))

    def _cell(self, at: Location) -> Cell:
        return self._pages[at.tab].cell(at.row, at.column)

    def doubt_things(self, doubts: Iterable[Doubt]) -> None:
        self._findings.doubts += doubts

    def leave(self, detail: Detail) -> None:
        self._left[detail.heading].add(detail.at)

    def concealment(self, at: Location) -> Ambiguity | None:
        page = self._pages[at.tab].source
        if at.row in page.hidden_rows or at.column in page.hidden_columns:
            return Ambiguity.HIDDEN
        return Ambiguity.STRUCK if page.struck.get(at.row, {}).get(at.column) == "" else None

    def doubt_colours(self, rows: Sequence[Candidate]) -> None:
        """A colour for each hero, or for every other row, means nothing."""
        colours = [
            self._pages[tab].source.colours.get(row, {}).get(column, "")
            for tab, row, column in (each.at for each in rows)
        ]
        usual = max(["", *dict.fromkeys(colours)], key=colours.count)
        is_striped = len(rows) > 3 and colours[2:] == colours[:-2]
        odd = tuple(shortened(r.name) for r, x in zip(rows, colours, strict=True) if x != usual)
        if odd and not is_striped and 2 * len(odd) + bool(usual) <= len(rows):
            self.note(Choice(Ambiguity.COLOURED, others=odd))

    def open(self, row: Candidate, wanted: Collection[str]) -> list[Detail]:
        """The details that a reader must take, doubt or leave. All others are left out here."""
        self._covered |= row.cells
        self._used_tabs |= {at.tab for at in (row.at, *row.cells)}
        name, found = values.split_name(row.name)[0], []
        for detail in row.details:
            heading, meaning = detail.heading, detail.meaning
            if meaning not in wanted or (detail.rank is Rank.SPARE and meaning not in NUMBERS):
                self._findings.headings.setdefault(heading, "")
                self.leave(detail)
                continue
            if not (values.written(detail.cell) or meaning == "dinner"):
                continue
            self._findings.headings[heading] = meaning
            self._opened[heading].add(detail.at)
            is_asked_for = detail.rank is Rank.CORRECTED or self.concealment(row.at)
            shown = detail if is_asked_for else self._in_plain_sight(detail, name)
            if shown and self._is_own(shown, name):
                found += self._spelled_out(shown)
                read = ReadCell(name, heading.text, self._cell(detail.at).text)
                self._findings.cells.setdefault(detail.at, read)
        if row.at in row.names:
            self._findings.cells.setdefault(row.at, ReadCell(name, "имя", self._cell(row.at).text))
        return found

    def _is_own(self, detail: Detail, who: str) -> bool:
        owner = self._owners.setdefault(detail.at, who) if detail.meaning in _OWNED else who
        if owner != who:
            text = shortened(detail.cell.text)
            self.note(Choice(Ambiguity.SHARED, detail.heading.text, text, who=owner))
        return owner == who

    def _spelled_out(self, detail: Detail) -> list[Detail]:
        """Over ticks or counts, the header itself is the thing, the spell or the condition."""
        words, meaning = self.words, detail.meaning
        entry = detail._replace(cell=Cell(detail.header.strip(" :").rpartition(": ")[2]))
        if meaning == "supplies":
            self._guesses.add(detail.heading)
            entry = entry._replace(
                meaning="things", cell=Cell(nominative(entry.cell.text.lower(), 2))
            )
        elif (
            meaning not in LISTS - {"notes", "shield"}
            or words.meaning(detail.header) in LISTS - {"shield"}
            or not values.is_tally(detail.cell)
        ):
            if detail.rank is not Rank.CORRECTED and meaning in _TELLING:
                self._guesses.add(detail.heading)
            return [detail]
        if entry.meaning in THINGS:
            self._findings.headings[detail.heading] = "supplies"
            return [entry, detail._replace(meaning="count")]
        if values.is_mark(detail.cell):
            return [detail]
        return [entry] if values.count_in(detail.cell) else []

    def _in_plain_sight(self, detail: Detail, who: str) -> Detail | None:
        at, header, text = detail.at, detail.heading.text, shortened(detail.cell.text)
        page = self._pages[at.tab].source
        if at.column in page.hidden_columns:
            self.note(Choice(Ambiguity.HIDDEN, header))
            return None
        if why := self.concealment(at):
            self.note(Choice(why, header, "", (text,), who))
            return None
        rest = page.struck.get(at.row, {}).get(at.column)
        if rest is None:
            return detail
        if detail.cell.text != self._pages[at.tab].text(at.row, at.column):  # a part of the cell
            rest = detail.cell.text if detail.cell.text in rest else ""
        if rest != detail.cell.text:
            kept = shortened(", ".join(split_list(rest)))
            self.note(Choice(Ambiguity.STRUCK, header, kept, (text,), who))
        return detail._replace(cell=Cell(rest)) if rest else None

    def close(self, listings: Sequence[Listing]) -> None:
        """Name all that is filled and has not been opened."""
        findings = self._findings
        for heading, where in self._left.items():
            page, first = self._pages[min(where).tab], min(where)
            if is_whole := self._opened[heading] <= where:
                findings.headings[heading] = ""
            if is_whole and heading.text not in page.line_names(first):
                findings.omissions.append(Omission("column", *heading, frozenset(where)))
            else:
                findings.omissions.append(quoted(sorted(where), self._cell))
        self._name_guesses()
        for title, page in self._pages.items():
            if title in self._used_tabs:
                own = [each for each in listings if each.tab == title]
                findings.omissions += left_on(page, own, self._covered, findings.headings)
            else:
                findings.omissions.append(Omission("tab", title, title))
        for at in (at for each in findings.omissions for at in sorted(each.cells)):
            if text := self._cell(at).text:
                findings.cells.setdefault(at, ReadCell("", "", text))

    def _name_guesses(self) -> None:
        findings = self._findings
        told = {text for each in findings.choices for text in (each.chosen, *each.others)}
        for heading, meaning in findings.headings.items():
            is_news = meaning and heading in self._guesses and heading.text not in told
            if is_news and self.words.is_guess(heading.text, meaning):
                self.note(Choice(Ambiguity.GUESSED, meaning, heading.text))
