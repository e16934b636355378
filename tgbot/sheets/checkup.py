"""The Google part of `prival doctor`. It leaves the spreadsheet as it found it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from sheets_sync.google import batch, batch_style
from sheets_sync.google.client import Fault, Google, GoogleError, Json
from sheets_sync.google.links import spreadsheet_id
from sheets_sync.google.spreadsheet import fresh_token
from sheets_sync.merge.state import Placement, Plan
from sheets_sync.tabs.editable.characters import CHARACTERS
from sheets_sync.tabs.grid import EMPTY, Cell, Sheet, Write, at, differences
from tgbot.views.sheet import checkup as said
from tgbot.views.sheet import troubles

Finding = tuple[bool, str]


def check_sheet(google: Google, url: str | None) -> list[Finding]:
    """Each finding is whether all is well, and a line for the host."""
    findings: list[Finding] = []
    writing = False
    try:
        google.check_key()
        findings.append((True, said.KEY_WORKS.format(google.email)))
        if url is None:
            return findings
        if not (spreadsheet := spreadsheet_id(url)):
            return [*findings, (False, said.NOT_A_LINK)]
        findings.append((True, said.READS.format(google.list_tabs(spreadsheet).title)))
        writing = True
        findings += _try_writing(google, spreadsheet)  # those before a failure stay
    except GoogleError as error:
        text = troubles.sentence(troubles.explain(error.fault, writing, google.email))
        if error.fault in (Fault.AWAY, Fault.QUOTA):
            text = said.NO_ANSWER.format(error)
        findings.append((False, text))
    return findings


def _try_writing(google: Google, spreadsheet: str) -> Iterator[Finding]:
    """Run the bot's own kinds of batch on a scratch tab."""
    tab = replace(CHARACTERS, title=said.SCRATCH_TAB.format(fresh_token()))
    titles, sheet_id = [tab.title, tab.copy_title], fresh_token()

    def writing(text: str, plain: bool = False) -> Plan:
        write = Write(1, 0, EMPTY, Cell(text))
        return Plan("update", [write], token=fresh_token(), sheet_id=sheet_id, plain=plain)

    def read(formats: bool = False) -> dict[str, Sheet]:
        return google.read(spreadsheet, titles, formats).sheets

    def accepted(requests: Iterable[Json]) -> bool:
        try:
            google.write(spreadsheet, list(requests))
        except GoogleError as error:
            if error.fault is not Fault.INVALID:
                raise
            return False
        return True

    try:
        first = writing("before", plain=True)
        google.write(spreadsheet, list(batch.fenced(tab, first, {})))
        yield True, said.WRITES
        first.placement = Placement(0, {field: i for i, field in enumerate(tab.by_field)}, {})
        first.added = list(tab.by_field)
        if not accepted(batch_style.dress_tab(tab, first, None, whole=True)):
            yield False, said.NO_STYLING
        fenced = list(batch.fenced(tab, writing("=after"), read()))
        if not accepted(fenced):
            yield False, said.NO_COPY
            return
        repeated, found = accepted(fenced), read()
        if [at(found[title].grid, 1, 0).entered for title in titles] != ["=after", "before"]:
            yield False, said.WRONG_COPY
        elif repeated:
            yield False, said.NO_FENCE
        else:
            yield True, said.FENCE_HOLDS
        cell = {"sheetId": sheet_id, "startRowIndex": 1, "endRowIndex": 2, "endColumnIndex": 1}
        named = {"name": f"prival_{sheet_id}", "range": cell}
        if accepted([{"addNamedRange": {"namedRange": named}}]):
            before = _names(read()[tab.title])
            # The first write duplicates the name, if anything does, and the second removes that.
            wrote = [accepted(batch.fenced(tab, writing(text), read())) for text in ("one", "two")]
            found = read()
            yield _named_ranges(all(wrote), before, found[tab.title], found[tab.copy_title])
        else:
            yield False, said.NO_NAMES
        found = read(formats=True)
        writes = differences({}, (live := found[tab.title]).grid)
        turn = replace(writing(""), kind="turn", writes=writes, turned=True)
        turn.placement, turn.added = first.placement, first.added
        dressing = batch_style.dress_tab(tab, turn, live, whole=False)
        if not accepted([*batch.fenced(tab, turn, found), *dressing]):
            yield False, said.NO_TURN
    finally:
        with suppress(GoogleError):
            left = google.list_tabs(spreadsheet).sheets
            ours = [left[title] for title in titles if title in left]
            if ours and not accepted([r for sheet in ours for r in batch.removal(sheet)]):
                accepted([r for sheet in ours for r in batch.removal(sheet, with_names=False)])


def _names(sheet: Sheet) -> list[Json]:
    return list(sheet.given.get("namedRanges", ()))


def _named_ranges(wrote: bool, before: list[Json], live: Sheet, copy: Sheet) -> Finding:
    if _names(live) != before:
        return False, said.NAMES_SPOILT
    if not wrote:
        return False, said.NAMES_PILE_UP
    return True, said.NAMES_TIDIED if _names(copy) else said.NAMES_HOLD
