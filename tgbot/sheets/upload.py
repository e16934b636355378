"""A file that the GM sends to the chat: our workbook coming back, or the group's own party."""

from hashlib import sha256
from pathlib import PurePath
from typing import NamedTuple

from rules.russian.text import clip, fold, tidy
from sheets_sync.importing import verdict
from sheets_sync.merge.layout import find_layout
from sheets_sync.tabs.columns import TAGS
from sheets_sync.tabs.editable import TABS
from sheets_sync.tabs.editable.characters import CHARACTERS
from sheets_sync.tabs.editable.definitions import DEFINITIONS
from sheets_sync.tabs.pages import SheetPage
from sheets_sync.xlsx import reading, survey
from sheets_sync.xlsx.files import merge_file
from sheets_sync.xlsx.reading import BadWorkbook, Tabs
from tgbot.campaign.journal import Origin
from tgbot.campaign.reports import Offer
from tgbot.campaign.seen import Audience
from tgbot.game.audiences import View
from tgbot.game.change import Change
from tgbot.game.door import Door
from tgbot.game.sheet import imports
from tgbot.messages.envelopes import Incoming
from tgbot.sheets import announce
from tgbot.sheets.contents import records_of
from tgbot.sheets.export import FILE_PREFIX, take_back
from tgbot.sheets.gateway import in_thread
from tgbot.store import campaigns, sheets, updates
from tgbot.views.sheet import files, news

MAX_UPLOAD_BYTES = reading.MAX_BYTES
_TABLES = (".xlsx", ".xlsm", ".csv", ".tsv")
_OTHER_TABLES = (".xls", ".xlsb", ".ods", ".numbers")
_ZIP = b"PK\x03\x04"


class _File(NamedTuple):
    tabs: Tabs  # to merge at once
    first: bool = False  # the bot has never written it


def wants_upload(door: Door, incoming: Incoming, filename: str) -> bool:
    """Groups share all kinds of files. Ours is a GM's workbook, or one that is plainly for us."""
    if (campaign_id := door.campaign_for(incoming)) is None:
        return False
    name = filename.lower()
    if name.startswith(FILE_PREFIX):
        return True
    signs = (name.endswith(_TABLES + _OTHER_TABLES), incoming.replies_to_bot)
    return any(signs) if incoming.sender.id in door.record(campaign_id).gms else all(signs)


async def receive_workbook(
    door: Door, incoming: Incoming, data: bytes | None, name: str = "файл.xlsx"
) -> None:
    """`data` is None for a file that was too big to download."""
    if (campaign_id := door.campaign_for(incoming)) is None:
        return
    asker = door.look(incoming)
    found: _File | Offer | str = files.NOT_YOURS
    if asker.seat.is_gm:
        found = await in_thread(_read, data, PurePath(name), asker.seen)
    if campaigns.chat_of(door.db, campaign_id) is None:  # deleted while its file was being read
        return
    if not isinstance(found, _File):
        with door.request(incoming, "файл") as change:
            if not updates.claim(door.db, incoming.update_id, door.clock()):
                return
            if isinstance(found, Offer):
                change.tell([imports.offer(change, found)])
            else:
                change.reply.say(found)
        return
    link = sheets.Link(campaign_id, asker.seat.audience)
    with announce.change_by(door, link, incoming.sender.name, news.FILE) as change:
        if not updates.claim(door.db, incoming.update_id, door.clock()):
            return
        change.answer_in(incoming.thread_id)
        if found.first:
            _take_first(change, found)
        else:
            take_back(change, found.tabs, sha256(data or b"").hexdigest())


def _read(data: bytes | None, name: PurePath, seen: View) -> _File | Offer | str:
    """What the file holds, or the words that refuse it."""
    try:
        if data is None:
            raise BadWorkbook(reading.TOO_BIG)
        if name.suffix.lower() in _OTHER_TABLES:
            return files.SAVE_AS.format(name.suffix.lower())
        if not data.startswith(_ZIP):
            page = survey.csv_page(data, clip(tidy(name.stem.replace("_", " ")), 60) or "Файл")
            return _foreign(Tabs("", {}), [page], seen)
        tabs = reading.read_tabs(data)
        own = [SheetPage(title, grid) for title, grid in tabs.grids.items()]
        if (tabs.stamp or CHARACTERS.title in verdict.our_tabs(own)) and _has_table(tabs):
            return _File(tabs)
        if tabs.stamp:
            raise BadWorkbook(files.NO_TABLE)
        return _foreign(tabs, survey.workbook_pages(data), seen)
    except BadWorkbook as error:
        return files.refused(str(error))


def _has_table(tabs: Tabs) -> bool:
    """«Название» alone heads too many lists to be taken for ours."""
    layouts = ((tab, find_layout(tab, tabs.grids.get(tab.title, {}))) for tab in TABS)
    return any(x and (tab is not DEFINITIONS or TAGS.field in x.columns) for tab, x in layouts)


def _foreign(tabs: Tabs, pages: list[SheetPage], seen: View) -> _File | Offer | str:
    found = verdict.judge(pages, imports.vocabulary(), seen.game, seen.ruleset)
    if not found.source:
        return files.NO_TABS
    # A live sheet keeps people's own tabs and columns. From a file they are dropped, so ask.
    plain = set(map(fold, found.synced)) & set(map(fold, tabs.grids))
    is_all_ours = all(fold(page.title) in plain for page in found.source)
    is_news = found.findings.omissions or found.findings.has_guesses
    if is_all_ours and not is_news and seen.audience is Audience.GROUP:
        return _File(tabs, first=True)
    return Offer(found.source)


def _take_first(change: Change, file: _File) -> None:
    """Tabs with our own headers need no preview. Like an import, this is the GM's to /undo."""
    change.origin, records = Origin.COMMAND, records_of(change)
    announce.take(change, records, merge_file(file.tabs.grids, {}, records).problems)
    if not records.events:
        change.reply.say(files.NOTHING_NEW)
