"""Text becomes pages: from /page, a form, or a file that a GM sends in private."""

import asyncio
from collections.abc import Callable
from itertools import count
from pathlib import PurePath

from rules.model.refusal import Refusal
from rules.russian.text import fold
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.denial import Denial, Denied
from tgbot.campaign.notebook import markdown, tables
from tgbot.campaign.notebook.markdown import Written
from tgbot.campaign.notebook.page import FILE_BYTES, MOST_PAGES
from tgbot.campaign.seen import Audience
from tgbot.chat import obeying, posts
from tgbot.chat.call import Mistake
from tgbot.chat.notebook.rehearsal import Rehearsal
from tgbot.game import permissions
from tgbot.game.change import Change
from tgbot.game.door import Door
from tgbot.game.notebook import pages
from tgbot.messages.envelopes import Incoming
from tgbot.sheets.gateway import in_thread
from tgbot.store import updates
from tgbot.views.notebook import writing as says

TEXTS, PICTURES = (".md", ".markdown", ".txt"), (".jpg", ".jpeg", ".png")
_ENCODINGS = ["utf_8", "cp1251", "utf_16"]


def read(text: str, name: str, taken: list[str]) -> Written:
    """Text with no title never replaces a page."""
    keys = set(map(fold, taken))
    names = (f"{says.UNNAMED} {n}" if n > 1 else says.UNNAMED for n in count(1))
    try:
        written = markdown.read(text, name, next(each for each in names if fold(each) not in keys))
    except markdown.TooManyPages:
        raise Denied(Denial.TOO_MANY_PAGES, limit=MOST_PAGES) from None
    if not written.pages:
        raise Mistake(says.EMPTY)
    return written


def take(change: Change, incoming: Incoming, written: Written, *then: ask.Action) -> None:
    """At once, for a text as short as a message."""
    rehearsal = Rehearsal(change, incoming, written.pages)
    for _ in rehearsal.steps():
        pass
    _write(change, written, rehearsal, *then)


def _write(change: Change, written: Written, tried: Rehearsal, *then: ask.Action) -> None:
    change.do(ask.WritePages(written.pages, tuple(tried.prepares), tuple(tried.used)), *then)
    if tried.flaws or tried.unchecked or written.renamed or written.has_properties:
        checked = tuple(tried.flaws), tried.unchecked, written.renamed, written.has_properties
        change.tell([rp.TextChecked(*checked)], unheard=True)


def wants(incoming: Incoming, name: str) -> bool:
    """In a group a file is nobody's secret, and never ours."""
    suffix = PurePath(name).suffix.lower()
    return incoming.private and (suffix in TEXTS or (suffix in PICTURES and is_captioned(incoming)))


def is_captioned(incoming: Incoming) -> bool:
    return any(typed.command.name == "page" for typed in posts.read(incoming.text).commands)


async def receive(door: Door, incoming: Incoming, data: bytes | None, name: str) -> None:
    """`data` is None for a file that was too big to download."""
    path, commands = PurePath(name), posts.read(incoming.text).commands
    caption = commands[0].whole.split(maxsplit=1)[1:] if is_captioned(incoming) else []
    title, *below = caption[0].strip().splitlines() if caption else [""]
    try:
        asker = door.look(incoming)
        permissions.require_campaign(asker)
        permissions.require_gm(asker)
        if data is None or len(data) > FILE_BYTES:
            raise Mistake(says.TOO_BIG)
        if path.suffix.lower() in PICTURES:
            _store(door, incoming, lambda change: _picture(change, incoming, data, title, below))
            return
        taken = pages.titles(asker, Audience.GM)
        written = await in_thread(_read_file, data, title or path.stem.replace("_", " "), taken)
        rehearsal = Rehearsal(asker, incoming, written.pages)
        for _ in rehearsal.steps():
            await asyncio.sleep(0)
        if door.campaign_for(incoming) == asker.campaign_id:  # it may have been deleted meanwhile
            _store(door, incoming, lambda change: _write(change, written, rehearsal))
    except (Mistake, Refusal, Denied) as refused:
        with door.db.transaction():
            if _is_new(door, incoming):
                door.answer(incoming, obeying.explain(refused), None)


def _store(door: Door, incoming: Incoming, work: Callable[[Change], None]) -> None:
    with door.db.transaction():
        if _is_new(door, incoming):
            with door.request(incoming, says.A_FILE) as change:
                work(change)


def _is_new(door: Door, incoming: Incoming) -> bool:
    return incoming.update_id is None or updates.claim(door.db, incoming.update_id, door.clock())


def _read_file(data: bytes, name: str, taken: list[str]) -> Written:
    import charset_normalizer

    decoded = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise Mistake(says.UNREADABLE)
    written = read(text, name, taken)
    for page in written.pages:
        tables.table_in(page.text)  # it is remembered, and this thread holds nobody up
    return written


def _picture(change: Change, incoming: Incoming, data: bytes, title: str, below: list[str]) -> None:
    """The caption's further lines are the page's text."""
    if not (title := title.lstrip("# ")):
        raise Mistake(says.UNTITLED_PHOTO)
    if not data.startswith((b"\xff\xd8", b"\x89PNG")):
        raise Mistake(says.NOT_A_PICTURE)
    if text := "\n".join(below).strip():
        take(change, incoming, read(text, title, []))
    change.do(ask.SetPicture(title, change.notebook.keep_picture(data)))
