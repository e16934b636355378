"""The workbook that /export sends, and its coming back with edits."""

from rules.model import house
from rules.model.ruleset import Ruleset
from sheets_sync.merge.state import Memory
from sheets_sync.tabs.editable import TABS
from sheets_sync.tabs.editable.characters import CHARACTERS
from sheets_sync.tabs.records import Records
from sheets_sync.tabs.tab import TabView
from sheets_sync.xlsx.files import fresh_stamp, merge_file, with_earlier_edits
from sheets_sync.xlsx.reading import Tabs
from tgbot.campaign.seen import Audience
from tgbot.game.change import Change
from tgbot.messages.envelopes import Workbook
from tgbot.sheets import announce
from tgbot.sheets.contents import read_only_tabs, records_of
from tgbot.store import sheets
from tgbot.views.sheet import files

FILE_PREFIX = "prival"
GMS_PREFIX = f"{FILE_PREFIX}-gm"  # of the name and the stamp of every file that holds secrets
_REMEMBERED_FILES = 50


def prepare_export(change: Change) -> Workbook:
    """Store what the file will show, as the base for when it is sent back."""
    prefix = GMS_PREFIX if change.seat.audience is Audience.GM else FILE_PREFIX
    stamp, settings, records = fresh_stamp(prefix), change.record.settings, records_of(change)
    state = sheets.FileState(merge_file({}, {}, records).next_memories)
    sheets.save_file_state(change.db, change.campaign_id, stamp, state)
    return Workbook(
        filename=f"{prefix}-{change.now.astimezone(settings.tz):%Y-%m-%d-%H%M}.xlsx",
        stamp=stamp,
        game=records.view.game,
        people=dict(records.view.players),
        veiled=tuple(sorted(records.view.veiled)),
        views=read_only_tabs(change),
        cards=settings.cards,
    )


def render_workbook(workbook: Workbook, host: Ruleset) -> bytes:
    from sheets_sync.xlsx import writing  # openpyxl would slow every start

    game, people = workbook.game, workbook.people
    view = TabView(game, house.in_force(game, host), people, frozenset(workbook.veiled))
    book, records = writing.blank_workbook(), Records(game, host, people, lambda _: view)
    cards = [CHARACTERS.title] if workbook.cards else []
    for tab, plan in merge_file({}, {}, records, cards).plans.items():
        writing.apply_plan(book, tab, plan)
    for each in workbook.views:
        writing.apply_view(book, each)
    return writing.to_bytes(book, workbook.stamp, workbook.cards)


def take_back(change: Change, found: Tabs, digest: str) -> None:
    """`digest` is the file's own, so that the same one twice changes nothing."""
    if found.stamp.startswith(GMS_PREFIX) and change.seat.audience is not Audience.GM:
        change.reply.say(files.GMS_OWN_IN_GROUP)
        return
    stamp = found.stamp[:64] or digest
    if not (state := sheets.file_state(change.db, change.campaign_id, stamp)):
        state = sheets.FileState()
        change.reply.say(files.UNKNOWN)
    if digest in state.taken:
        change.reply.say(files.TAKEN_ALREADY)
        return
    for memory in state.tabs.values():
        memory.told.clear()  # a file gets no notes, so what is still wrong is said again
    records, grids = records_of(change), dict(found.grids)
    for tab in TABS:
        taken = state.tabs.setdefault(tab.title, Memory()).base
        exported, grid = state.exported.setdefault(tab.title, taken), grids.get(tab.title, {})
        grids[tab.title] = with_earlier_edits(tab, grid, exported, taken, records.view.ruleset)
    announce.take(change, records, merge_file(grids, state.tabs, records).problems)
    if not change.reply.lines:
        change.reply.say(files.NO_EDITS)
    state.taken = [*state.taken[-_REMEMBERED_FILES:], digest]
    sheets.save_file_state(change.db, change.campaign_id, stamp, state)
