"""A tap on a page. It names a control, which runs only if the page would offer it just so now."""

import logging
import sqlite3
from dataclasses import dataclass
from http import HTTPStatus
from typing import Annotated

from pydantic import StringConstraints

from rules.model.refusal import Refusal
from rules.model.value import Value
from tgbot.campaign.denial import Denied
from tgbot.chat.call import Mistake
from tgbot.chat.dispatch import Dispatcher
from tgbot.game.door import Door
from tgbot.messages.envelopes import Attachment, Incoming
from tgbot.messages.text import Line, compose
from tgbot.store import campaigns, taps
from tgbot.transports.web import pages
from tgbot.transports.web.gates import NO_GAME, TurnedAway, Visitor
from tgbot.transports.web.parts import Where
from tgbot.transports.web.viewer import Viewer
from tgbot.views.denials import cause
from tgbot.views.mistakes.requests import FAULT

log = logging.getLogger(__name__)

_STALE = "Пока вы выбирали, в игре кое-что изменилось. Ничего не сделано: посмотрите ещё раз."
_LINE = "[📱 в приложении]"  # for the journal: a label may hold a hidden number or a secret name


class PageTap(Value):
    """As a page sends it."""

    id: Annotated[str, StringConstraints(max_length=64)]  # the same on a retry
    control: str
    where: str
    go: str | None = None
    fields: dict[str, str] = {}  # noqa: RUF012 - pydantic copies it


@dataclass(frozen=True)
class Tapped:
    done: bool
    html: str
    looked: bool = False  # it changed nothing, and is answered on the page alone
    attachment: Attachment | None = None


def page_for(door: Door, visitor: Visitor, where: Where) -> pages.WebPage:
    return pages.page(Viewer(door.look(_incoming(door, visitor)), where))


def _incoming(door: Door, visitor: Visitor) -> Incoming:
    """In the campaign's chat, and in the forum topic of its latest play.

    Never `private`, even for a solo game: that would be a seat in whichever game /game picked.
    """
    try:
        chat_id, record = campaigns.load(door.db, visitor.campaign_id)
    except KeyError:
        raise TurnedAway(HTTPStatus.FORBIDDEN, NO_GAME) from None
    return Incoming(
        chat_id,
        visitor.person,
        thread_id=record.thread_id,
        username=visitor.username,
        gm_screen=True,
    )


class Taps:
    def __init__(self, door: Door) -> None:
        self._door, self._dispatcher = door, Dispatcher(door)

    def run(self, visitor: Visitor, tap: PageTap) -> Tapped:
        door, identity = self._door, (visitor.campaign_id, visitor.person.id, tap.id)
        if (earlier := taps.answer(door.db, *identity)) is not None:
            return Tapped(True, earlier)
        offered = page_for(door, visitor, pages.place(tap.where)).controls
        if not (control := offered.get(tap.control)):
            return _refused(_STALE)
        sender = _incoming(door, visitor)
        looks = bool(control.actions) and all(action.looks for action in control.actions)
        try:
            with door.db.transaction():
                change = self._dispatcher.use(sender, control, tap.fields, _LINE, quiet=looks)
                # What comes next is on the page itself.
                told = change.reply.lines[: change.reply.results or None]
                html = pages.answer(compose(told))
                if not looks:
                    taps.add(door.db, *identity, html, change.now)
        except Mistake as mistake:
            return _refused(*mistake.reply.lines)
        except (Refusal, Denied) as refused:
            return _refused(cause(refused))
        except sqlite3.OperationalError:
            text = "Не получается сохранить игру. Ничего не изменилось."
            raise TurnedAway(HTTPStatus.SERVICE_UNAVAILABLE, text) from None
        except Exception:
            log.exception("A tap failed in chat %s", sender.chat_id)
            return _refused(FAULT)
        return Tapped(True, html, looks, change.reply.attachment)


def _refused(*lines: Line) -> Tapped:
    return Tapped(False, pages.answer(compose(lines)))
