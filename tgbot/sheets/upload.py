"""A file that the GM sends to the chat: our workbook coming back, or the group's own party."""

from hashlib import sha256
from typing import NamedTuple

from rules.model import house
from rules.model.campaign import Campaign
from rules.model.ruleset import Ruleset
from rules.russian.text import fold
from sheets_sync.importing import verdict
from sheets_sync.merge.layout import find_layout
from sheets_sync.merge.state import Memory
from sheets_sync.tabs.columns import TAGS
from sheets_sync.tabs.editable import TABS
from sheets_sync.tabs.editable.characters import CHARACTERS
from sheets_sync.tabs.editable.definitions import DEFINITIONS
from sheets_sync.tabs.pages import Page
from sheets_sync.xlsx import reading, survey
from sheets_sync.xlsx.copies import with_earlier_edits
from sheets_sync.xlsx.files import merge_file
from sheets_sync.xlsx.reading import BadWorkbook, Tabs
from tgbot.campaign.journal import Origin
from tgbot.campaign.reports import Offer
from tgbot.game.change import Change
from tgbot.game.door import Door
from tgbot.game.sheet import imports
from tgbot.messages.envelopes import Incoming
from tgbot.messages.reply import Reply
from tgbot.sheets import announce
from tgbot.sheets.export import FILE_PREFIX
from tgbot.sheets.gateway import in_thread
from tgbot.sheets.linking import vocabulary
from tgbot.store import sheets, updates
from tgbot.views.sheet.imports import HOW_TO_BE_FOUND, looked_at

MAX_UPLOAD_BYTES = reading.MAX_BYTES
_REMEMBERED_FILES = 50
_ZIP = b"PK\x03\x04"

_NO_TABLE = "в нём нет вкладки «Персонажи», «Бестиарий» или «Справочник» со строкой заголовков"
_WHAT_FITS = "Подойдёт книга из /export или ваша таблица, сохранённая как .xlsx или .csv."
_NOT_HERE = "Файлы я принимаю только в чате игры и только от мастера: правки должны видеть все."
_UNKNOWN = (
    "Этот файл не из недавнего /export этого чата, так что мне не с чем его сравнить. "
    "Новых персонажей я добавлю, а прежних менять не стану."
)


class _File(NamedTuple):
    tabs: Tabs  # to merge at once
    first: bool = False  # the bot has never written it
    offer: Offer | None = None


def wants_upload(door: Door, incoming: Incoming, filename: str) -> bool:
    """Groups share all kinds of files. Ours is a GM's workbook, or one that is plainly for us."""
    if (campaign_id := door.campaign_for(incoming)) is None:
        return False
    name = filename.lower()
    if name.startswith(FILE_PREFIX):
        return True
    signs = (name.endswith((".xlsx", ".csv")), incoming.replies_to_bot)
    return any(signs) if incoming.sender.id in door.record(campaign_id).gms else all(signs)


async def receive_workbook(door: Door, incoming: Incoming, data: bytes | None) -> None:
    """`data` is None for a file that was too big to download."""
    if (campaign_id := door.campaign_for(incoming)) is None:
        return
    if campaign_id != door.campaign_in(incoming.chat_id):
        with door.db.transaction():
            if _is_new(door, incoming):
                door.send(incoming.chat_id, Reply([_NOT_HERE]))
        return
    found: _File | str = "Правки из файла вносит только мастер. Перешлите файл ему."
    if incoming.sender.id in door.record(campaign_id).gms:
        game = door.record(campaign_id).game
        found = await in_thread(_read, data, game, house.in_force(game, door.ruleset))
    if not _exists(door, campaign_id):
        return
    with door.change(campaign_id, Origin.SHEET, incoming.sender.name, "файл .xlsx") as change:
        if not _is_new(door, incoming):
            return
        change.answer_in(incoming.thread_id)
        if isinstance(found, str):
            change.reply.say(found)
        elif found.first:
            _take_first(change, found)
        else:
            _merge(door, change, found.tabs, sha256(data or b"").hexdigest())


def _is_new(door: Door, incoming: Incoming) -> bool:
    return incoming.update_id is None or updates.claim(door.db, incoming.update_id, door.clock())


def _exists(door: Door, campaign_id: int) -> bool:
    """A campaign may be deleted while its file is being read."""
    try:
        return bool(door.record(campaign_id))
    except KeyError:
        return False


def _read(data: bytes | None, game: Campaign, ruleset: Ruleset) -> _File | str:
    """What the file holds, or the words that refuse it."""
    try:
        if data is None:
            raise BadWorkbook(reading.TOO_BIG)
        if not data.startswith(_ZIP):
            return _foreign(Tabs("", {}), [survey.csv_page(data)], game, ruleset)
        tabs = reading.read_tabs(data)
        own = [Page(title, grid) for title, grid in tabs.grids.items()]
        if (tabs.stamp or CHARACTERS.title in verdict.our_tabs(own)) and _has_table(tabs):
            return _File(tabs)
        if tabs.stamp:
            raise BadWorkbook(_NO_TABLE)
        return _foreign(tabs, survey.workbook_pages(data), game, ruleset)
    except BadWorkbook as error:
        return f"Файл не принят: {error}. {_WHAT_FITS}"


def _has_table(tabs: Tabs) -> bool:
    """«Название» alone heads too many lists to be taken for ours."""
    layouts = ((tab, find_layout(tab, tabs.grids.get(tab.title, {}))) for tab in TABS)
    return any(x and (tab is not DEFINITIONS or TAGS.field in x.columns) for tab, x in layouts)


def _foreign(tabs: Tabs, pages: list[Page], game: Campaign, ruleset: Ruleset) -> _File | str:
    found = verdict.judge(pages, vocabulary(), game, ruleset)
    if not found.party and _has_table(tabs):
        return _File(tabs)
    if not found.party:
        titles = list(filter(None, verdict.filled(pages)))
        where = f"{looked_at(titles)}, но партии" if titles else "Партии в файле я"
        return f"{where} не нашёл. {HOW_TO_BE_FOUND}"
    plain = {
        t: grid for t, grid in tabs.grids.items() if fold(t) not in map(fold, found.in_the_way)
    }
    # A live sheet keeps people's own columns; from a file they are dropped, and that is shown.
    if found.in_place and not found.party.unused:
        return _File(Tabs("", plain), first=True)
    plain.pop(CHARACTERS.title, None)
    offer = Offer(found.party, cut=[page.title for page in pages if page.cut])
    return _File(Tabs("", plain), first=True, offer=offer)


def _take_first(change: Change, file: _File) -> None:
    """Tabs with our own headers need no preview. Like an import, this is the GM's to /undo."""
    change.kind, records = Origin.COMMAND, announce.records_of(change)
    announce.take(change, records, merge_file(file.tabs.grids, {}, records).problems)
    if file.offer:
        change.tell([imports.offer(change, file.offer)])
    elif not records.events:
        change.reply.say("В файле нет ничего нового.")


def _merge(door: Door, change: Change, found: Tabs, digest: str) -> None:
    stamp = found.stamp[:64] or digest
    if not (state := sheets.file_state(door.db, change.campaign_id, stamp)):
        state = sheets.FileState()
        change.reply.say(_UNKNOWN)
    if digest in state.taken:
        change.reply.say("Этот файл я уже принял, ничего не меняю.")
        return
    for memory in state.tabs.values():
        memory.told.clear()  # a file gets no notes, so what is still wrong is said again
    records = announce.records_of(change)
    grids = dict(found.grids)
    for tab in TABS:
        taken = state.tabs.setdefault(tab.title, Memory()).base
        exported = state.exported.setdefault(tab.title, taken)
        grids[tab.title] = with_earlier_edits(tab, grids.get(tab.title, {}), exported, taken)
    problems = merge_file(grids, state.tabs, records).problems
    announce.take(change, records, problems)
    if not records.events and not any(problems.values()):
        change.reply.say("В файле нет новых правок.")
    state.taken = [*state.taken[-_REMEMBERED_FILES:], digest]
    sheets.save_file_state(door.db, change.campaign_id, stamp, state)
