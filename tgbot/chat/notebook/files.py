"""A text file or a photo that a GM sends in private."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import PurePath

from rules.model.refusal import Refusal
from tgbot import actions as ask
from tgbot.campaign.denial import Denied
from tgbot.campaign.notebook import tables
from tgbot.campaign.notebook.markdown import Written
from tgbot.campaign.notebook.page import FILE_BYTES
from tgbot.campaign.seen import Audience
from tgbot.chat import obeying, posts
from tgbot.chat.call import Mistake
from tgbot.chat.notebook import intake
from tgbot.chat.notebook.dry_run import DryRun
from tgbot.game import permissions
from tgbot.game.change import Change
from tgbot.game.door import Door
from tgbot.game.notebook import pages
from tgbot.messages.envelopes import Incoming
from tgbot.sheets.gateway import in_thread
from tgbot.store import updates
from tgbot.views.notebook import writing as says

_TEXTS, _PICTURES = (".md", ".markdown", ".txt"), (".jpg", ".jpeg", ".png")
_ENCODINGS = ["utf_8", "cp1251", "utf_16"]


def wants(incoming: Incoming, name: str) -> bool:
    """In a group a file is nobody's secret, and never ours."""
    suffix, captioned = PurePath(name).suffix.lower(), _caption(incoming) is not None
    return incoming.private and (suffix in _TEXTS or (suffix in _PICTURES and captioned))


async def receive(door: Door, incoming: Incoming, data: bytes | None, name: str) -> None:
    """Other chats go on meanwhile. `data` is None for a file that was too big to download."""
    with _answering_refusals(door, incoming):
        asker, data = _permitted(door, incoming, data)
        if PurePath(name).suffix.lower() in _PICTURES:
            _store(door, incoming, lambda change: _take_picture(change, incoming, data))
            return
        title, taken = _title(incoming, name), pages.titles(asker, Audience.GM)
        written = await in_thread(_read, data, title, taken)
        dry_run = DryRun(asker, incoming, written.pages)
        for _ in dry_run.steps():
            await asyncio.sleep(0)
        if door.campaign_for(incoming) == asker.campaign_id:  # it may have been deleted meanwhile
            _store(door, incoming, lambda change: intake.write(change, written, dry_run))


def receive_at_once(door: Door, incoming: Incoming, data: bytes, name: str) -> None:
    """A text, where there are no other chats."""
    with _answering_refusals(door, incoming):
        asker, data = _permitted(door, incoming, data)
        written = _read(data, _title(incoming, name), pages.titles(asker, Audience.GM))
        _store(door, incoming, lambda change: intake.take(change, incoming, written))


@contextmanager
def _answering_refusals(door: Door, incoming: Incoming) -> Iterator[None]:
    try:
        yield
    except (Mistake, Refusal, Denied) as refused:
        with door.db.transaction():
            if updates.claim(door.db, incoming.update_id, door.clock()):
                door.answer(incoming, obeying.explain(refused), None)


def _permitted(door: Door, incoming: Incoming, data: bytes | None) -> tuple[Change, bytes]:
    permissions.require_campaign(asker := door.look(incoming))
    permissions.require_gm(asker)
    if data is None or len(data) > FILE_BYTES:
        raise Mistake(says.TOO_BIG)
    return asker, data


def _store(door: Door, incoming: Incoming, work: Callable[[Change], None]) -> None:
    with door.db.transaction():
        if updates.claim(door.db, incoming.update_id, door.clock()):
            with door.request(incoming, says.A_FILE) as change:
                work(change)


def _caption(incoming: Incoming) -> str | None:
    """What follows «/page», if that is there."""
    own = (each for each in posts.read(incoming.text).commands if each.command.name == "page")
    return next(("\n".join([each.text, *each.below]).strip() for each in own), None)


def _title(incoming: Incoming, name: str) -> str:
    said = (_caption(incoming) or "").partition("\n")[0].strip("# ")
    return said or PurePath(name).stem.replace("_", " ")


def _read(data: bytes, name: str, taken: list[str]) -> Written:
    import charset_normalizer

    decoded = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise Mistake(says.UNREADABLE)
    written = intake.read(text, name, taken)
    for page in written.pages:
        tables.table_in(page.text)  # it is remembered, and this thread holds nobody up
    return written


def _take_picture(change: Change, incoming: Incoming, data: bytes) -> None:
    """The caption's further lines are the page's text."""
    if not (title := _title(incoming, "")):
        raise Mistake(says.UNTITLED_PHOTO)
    if not data.startswith((b"\xff\xd8", b"\x89PNG")):
        raise Mistake(says.NOT_A_PICTURE)
    if text := intake.with_quotations(incoming, _caption(incoming) or "").partition("\n")[2]:
        intake.take(change, incoming, intake.read(text, title, []))
    change.do(ask.SetPicture(title, change.notebook.keep_picture(data)))
