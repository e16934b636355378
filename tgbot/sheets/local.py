"""The terminal's spreadsheets: workbook files beside the database."""

import time
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from config.settings import GMS_WORKBOOK
from sheets_sync.tabs.cards import Losses
from sheets_sync.tabs.editable.characters import CHARACTERS
from sheets_sync.xlsx import reading, writing
from sheets_sync.xlsx.files import fresh_stamp, merge_file
from sheets_sync.xlsx.reading import BadWorkbook
from tgbot.campaign.seen import Audience
from tgbot.game.door import Door
from tgbot.sheets import announce, answers, contents
from tgbot.sheets.export import GMS_PREFIX
from tgbot.store import journal, sheets
from tgbot.store.sheets import FileState, Link, SheetRequest
from tgbot.views.sheet import files

_STAMP_PREFIXES = {
    Audience.GROUP: sheets.TERMINAL,
    Audience.GM: f"{GMS_PREFIX}-{sheets.TERMINAL}",
}
SAVING_SECONDS = (0.1, 0.2, 0.4)  # the waits for a program that is still saving the file


class _Synced(NamedTuple):
    revision: int
    data: bytes | None  # None: there is no file
    trouble: str


_synced: WeakKeyDictionary[Door, dict[Link, _Synced]] = WeakKeyDictionary()


def sync_workbook(door: Door, campaign_id: int, path: Path) -> None:
    """Merge the edits of this file and of the GM's beside it, and write the campaign back."""
    shared, own = Link(campaign_id, Audience.GROUP), Link(campaign_id, Audience.GM)
    for request in sheets.requests(door.db):
        _answer(door, request, path)
    _follow(door, shared, path)
    if (own_path := path.with_name(GMS_WORKBOOK)).exists() or _has_secrets(door, campaign_id):
        _follow(door, own, own_path)
        _follow(door, shared, path)


def _answer(door: Door, request: SheetRequest, path: Path) -> None:
    if request.kind in ("cards", "rows"):
        try:
            data = path.read_bytes()
            losses = writing.losses(reading.load(data), data)
        except (BadWorkbook, OSError):  # the sync that follows says what is wrong
            losses = Losses()
        answers.turn(door, request, losses)
    elif request.audience is Audience.GM:
        answers.answer(door, request, files.GMS_OWN.format(path.with_name(GMS_WORKBOOK)))
    else:
        answers.answer(door, request, files.IN_THE_TERMINAL.format(path))


def _has_secrets(door: Door, campaign_id: int) -> bool:
    record = door.record(campaign_id)
    shown, whole = (contents.records_for(each, record, door.ruleset) for each in Audience)
    tabs = contents.editable_tabs(Audience.GM) if shown.view != whole.view else ()
    return any(shown.rows(tab) != whole.rows(tab) for tab in tabs)


def _follow(door: Door, link: Link, path: Path) -> None:
    """A fault is told once."""
    known = _synced.setdefault(door, {})
    last, data, trouble = known.get(link), None, ""
    waits = () if last and last.trouble else SAVING_SECONDS
    for wait in (*waits, None):
        try:
            data = _bytes(path)
            if last == (journal.revision(door.db, link.campaign_id), data, ""):
                return
            data, trouble = _sync(door, link, path, data), ""
        except OSError:
            trouble = files.LOCKED.format(path)
        except BadWorkbook:
            trouble = files.UNREADABLE.format(path)
            if wait:
                time.sleep(wait)
                continue
        break
    known[link] = _Synced(journal.revision(door.db, link.campaign_id), data, trouble)
    if trouble and not (last and last.trouble == trouble):
        with announce.change_by(door, link) as change:
            change.reply.say(trouble)


def _bytes(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _sync(door: Door, link: Link, path: Path, data: bytes | None) -> bytes | None:
    book = writing.blank_workbook() if data is None else reading.load(data)
    found, tabs = reading.tabs_of(book, data or b""), contents.editable_tabs(link.audience)
    campaign_id, prefix = link.campaign_id, _STAMP_PREFIXES[link.audience]
    shared = CHARACTERS in tabs
    # Both bases are stored before the file changes, so a crash between the two loses nothing.
    with announce.change_by(door, link) as change:
        # A file that has lost its hidden tab is most likely the one that was written last.
        stamp = found.stamp or sheets.latest_stamp(door.db, campaign_id, prefix)
        known = sheets.file_state(door.db, campaign_id, stamp)
        state, records = known or FileState(), contents.records_of(change)
        cards, lying = shared and change.record.settings.cards, set(found.cards)
        if cards and CHARACTERS.title not in found.grids:
            lying.add(CHARACTERS.title)
        result = merge_file(found.grids, state.tabs, records, lying, tabs)
        announce.take(change, records, result.problems)
        if not shared and not stamp:
            change.reply.say(files.APPEARED.format(path))
        if known:
            sheets.save_file_state(door.db, campaign_id, stamp, state)
        if result.plans or not known:
            stamp = fresh_stamp(prefix)
            sheets.save_file_state(door.db, campaign_id, stamp, FileState(result.next_memories))

    for tab, plan in result.plans.items():
        writing.apply_plan(book, tab, plan, found.titles.get(tab.title, ""))
    if turns := shared and cards != (CHARACTERS.title in lying):
        title = found.titles.get(CHARACTERS.title, "")
        writing.turn(book, CHARACTERS, result.placements[CHARACTERS], cards, title)
    shown = [writing.apply_view(book, v) for v in contents.read_only_tabs(change)] if shared else []
    if stamp != found.stamp or turns or any(shown):
        fresh, draft = writing.to_bytes(book, stamp, cards), path.with_suffix(".tmp")
        draft.write_bytes(fresh)
        if _bytes(path) not in (None, data):
            draft.unlink()  # somebody has just saved it; the next sync takes that
        else:
            draft.replace(path)
            data = fresh
    # A death in the sheet can end a battle, which changes other rows.
    return data if change.game == records.campaign else _sync(door, link, path, data)
