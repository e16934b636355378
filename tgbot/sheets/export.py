"""The workbook that /export sends."""

from rules.model.ruleset import Ruleset
from sheets_sync.tabs.editable.characters import CHARACTERS
from sheets_sync.tabs.records import Records
from sheets_sync.xlsx.files import fresh_stamp, merge_file
from tgbot.game.change import Change
from tgbot.messages.envelopes import Workbook
from tgbot.sheets.announce import records_of
from tgbot.sheets.view_tabs import view_tabs
from tgbot.store import sheets

FILE_PREFIX = "prival"


def prepare_export(change: Change) -> Workbook:
    """Store what the file will show, as the base for when it is sent back."""
    stamp, record = fresh_stamp(FILE_PREFIX), change.record
    state = sheets.FileState(merge_file({}, {}, records_of(change)).next_memories)
    sheets.save_file_state(change.db, change.campaign_id, stamp, state)
    return Workbook(
        filename=f"{FILE_PREFIX}-{change.now.astimezone(record.settings.tz):%Y-%m-%d-%H%M}.xlsx",
        stamp=stamp,
        game=record.game,
        people=record.people,
        views=view_tabs(change),
        cards=record.settings.cards,
    )


def render_workbook(workbook: Workbook, ruleset: Ruleset) -> bytes:
    from sheets_sync.xlsx import writing  # openpyxl would slow every start

    book, records = writing.blank_workbook(), Records(workbook.game, ruleset, workbook.people)
    cards = [CHARACTERS.title] if workbook.cards else []
    for tab, plan in merge_file({}, {}, records, cards).plans.items():
        writing.apply_plan(book, tab, plan)
    for view in workbook.views:
        writing.apply_view(book, view)
    return writing.to_bytes(book, workbook.stamp, workbook.cards)
