"""A workbook that the GM sends back to the chat."""

from hashlib import sha256

from sheets_sync.merge.layout import find_layout
from sheets_sync.merge.state import Memory
from sheets_sync.tabs.columns import BESTIARY, CHARACTERS, TABS
from sheets_sync.xlsx import reading
from sheets_sync.xlsx.copies import with_earlier_edits
from sheets_sync.xlsx.files import merge_file
from sheets_sync.xlsx.reading import BadWorkbook, Tabs
from tgbot.campaign.journal import Kind
from tgbot.game.change import Change
from tgbot.game.door import Door
from tgbot.messages.envelopes import Incoming
from tgbot.sheets import announce
from tgbot.sheets.export import FILE_PREFIX
from tgbot.sheets.gateway import in_thread
from tgbot.store import sheets, updates

MAX_UPLOAD_BYTES = reading.MAX_BYTES
_REMEMBERED_FILES = 50

_NO_TABLE = f"в нём нет вкладки «{CHARACTERS.title}» или «{BESTIARY.title}» со строкой заголовков"
_UNKNOWN = (
    "Этот файл не из недавнего /export этого чата, так что мне не с чем его сравнить. "
    "Новых персонажей я добавлю, а прежних менять не стану."
)


def wants_upload(door: Door, incoming: Incoming, filename: str) -> bool:
    """Groups share all kinds of files. Ours is a GM's workbook, or one that is plainly for us."""
    if (campaign_id := door.campaign_in(incoming.chat_id)) is None:
        return False
    name = filename.lower()
    if name.startswith(FILE_PREFIX):
        return True
    signs = (name.endswith(".xlsx"), incoming.replies_to_bot)
    return any(signs) if incoming.sender.id in door.record(campaign_id).gms else all(signs)


async def receive_workbook(door: Door, incoming: Incoming, data: bytes | None) -> None:
    """`data` is None for a file that was too big to download."""
    if (campaign_id := door.campaign_in(incoming.chat_id)) is None:
        return
    found: Tabs | str = "Правки из файла вносит только мастер. Перешлите файл ему."
    if incoming.sender.id in door.record(campaign_id).gms:
        found = await in_thread(_read, data)
    if not _exists(door, campaign_id):
        return
    with door.change(campaign_id, Kind.SHEET, incoming.sender.name, "файл .xlsx") as change:
        update_id = incoming.update_id
        if update_id is not None and not updates.claim(door.db, update_id, door.clock()):
            return
        change.answer_in(incoming.thread_id)
        if isinstance(found, str):
            change.reply.say(found)
        else:
            _merge(door, change, found, sha256(data or b"").hexdigest())


def _exists(door: Door, campaign_id: int) -> bool:
    """A campaign may be deleted while its file is being read."""
    try:
        return bool(door.record(campaign_id))
    except KeyError:
        return False


def _read(data: bytes | None) -> Tabs | str:
    """The file's tabs, or the words that refuse it."""
    try:
        if data is None:
            raise BadWorkbook(reading.TOO_BIG)
        found = reading.read_tabs(data)
        if not any(find_layout(tab, found.grids.get(tab.title, {})) for tab in TABS):
            raise BadWorkbook(_NO_TABLE)
    except BadWorkbook as error:
        return f"Файл не принят: {error}. Возьмите книгу из /export и сохраните её как .xlsx."
    return found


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
