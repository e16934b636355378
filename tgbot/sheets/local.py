"""The terminal's sheet: a workbook file beside the database."""

from pathlib import Path
from weakref import WeakKeyDictionary

from sheets_sync.tabs.editable.characters import CHARACTERS
from sheets_sync.xlsx import reading, writing
from sheets_sync.xlsx.files import fresh_stamp, merge_file
from sheets_sync.xlsx.reading import BadWorkbook
from tgbot.campaign.journal import Origin
from tgbot.game.door import Door
from tgbot.sheets import announce
from tgbot.sheets.answers import answer
from tgbot.sheets.view_tabs import view_tabs
from tgbot.store import journal, sheets
from tgbot.store.sheets import FileState

_STAMP_PREFIX = "terminal"

# The campaign, its revision and the file as of the last sync, and what was then wrong.
_synced: WeakKeyDictionary[Door, tuple[tuple[int, int, bytes], str]] = WeakKeyDictionary()


def sync_workbook(door: Door, campaign_id: int, path: Path) -> None:
    """Merge the file's edits and write the campaign back. A fault is told in the chat, once."""
    for request in sheets.requests(door.db):
        answer(door, request, f"📊 В терминале таблица — это файл {path}. Правьте и сохраняйте.")
    last, told = _synced.get(door, (None, ""))
    data, trouble = b"", ""
    try:
        data = path.read_bytes() if path.exists() else b""
        if last == (campaign_id, journal.revision(door.db, campaign_id), data) and not told:
            return
        data = _sync(door, campaign_id, path, data)
    except BadWorkbook as error:
        trouble = f"Не читается файл {path}: {error}. Удалите его, и я запишу новый."
    except OSError:
        trouble = f"Нет доступа к файлу {path}. Если он открыт в Excel, сохраните и закройте его."
    _synced[door] = ((campaign_id, journal.revision(door.db, campaign_id), data), trouble)
    if trouble and trouble != told:
        with door.change(campaign_id, Origin.SHEET) as change:
            change.reply.say(f"⚠️ {trouble}")


def _sync(door: Door, campaign_id: int, path: Path, data: bytes) -> bytes:
    book = reading.load(data) if data else writing.blank_workbook()
    found = reading.tabs_of(book, data)
    # Both bases are stored before the file changes, so a crash between the two loses nothing.
    with door.change(campaign_id, Origin.SHEET, announce.AUTHOR) as change:
        # A file that has lost its hidden tab is most likely the one that was written last.
        stamp = found.stamp or sheets.latest_stamp(door.db, campaign_id, _STAMP_PREFIX)
        known = sheets.file_state(door.db, campaign_id, stamp)
        state, records = known or FileState(), announce.records_of(change)
        cards, lying = change.record.settings.cards, set(found.cards)
        if cards and CHARACTERS.title not in found.grids:
            lying.add(CHARACTERS.title)
        result = merge_file(found.grids, state.tabs, records, lying)
        announce.take(change, records, result.problems)
        if known:
            sheets.save_file_state(door.db, campaign_id, stamp, state)
        if result.plans or not known:
            stamp = fresh_stamp(_STAMP_PREFIX)
            sheets.save_file_state(door.db, campaign_id, stamp, FileState(result.next_memories))

    for tab, plan in result.plans.items():
        writing.apply_plan(book, tab, plan, found.titles.get(tab.title, ""))
    if turns := cards != (CHARACTERS.title in lying):
        title = found.titles.get(CHARACTERS.title, "")
        writing.turn(book, CHARACTERS, result.placements[CHARACTERS], cards, title)
    shown = [writing.apply_view(book, v) for v in view_tabs(change)]
    if stamp != found.stamp or turns or any(shown):
        fresh, draft = writing.to_bytes(book, stamp, cards), path.with_suffix(".tmp")
        draft.write_bytes(fresh)
        if path.exists() and path.read_bytes() != data:
            draft.unlink()  # somebody has just saved it; the next sync takes that
        else:
            draft.replace(path)
            data = fresh
    # A death in the sheet can end a battle, which changes other rows.
    return data if change.game == records.campaign else _sync(door, campaign_id, path, data)
