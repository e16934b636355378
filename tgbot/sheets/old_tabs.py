"""After an import by link, the first edit of a tab that it copied is told that it is in vain."""

from collections.abc import Sequence

from sheets_sync.tabs.grid import Sheet
from sheets_sync.tabs.pages import digest
from tgbot.campaign.seen import Audience
from tgbot.game.door import Door
from tgbot.sheets import announce
from tgbot.store import imports
from tgbot.store.imports import OldTab
from tgbot.store.sheets import Link
from tgbot.views.sheet.imports.outcome import old_tab_edited


def look_at(door: Door, campaign_id: int, tabs: Sequence[OldTab], read: Sequence[Sheet]) -> None:
    sheets = {sheet.id: sheet for sheet in read}
    for tab in tabs:
        sheet = sheets.get(tab.id)
        now = sheet and tab._replace(title=sheet.title, digest=digest(sheet.grid))
        if now == tab:
            continue
        link = Link(campaign_id, Audience.GM if tab.private else Audience.GROUP)
        with announce.change_by(door, link) as change:
            if now and tab.digest in ("", now.digest):
                imports.watch(door.db, campaign_id, now)
                continue
            imports.stop_watching(door.db, campaign_id, tab)
            if now:
                change.reply.say(old_tab_edited(now.title, tab.destination, tab.private))
