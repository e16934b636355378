"""A tap on a page: a button's command line, run as if its person had typed it in the group."""

import logging
import re
import sqlite3
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from http import HTTPStatus

from itsdangerous import BadData, URLSafeSerializer

from rules.model.refusal import Refusal
from rules.model.value import Value
from tgbot.campaign.denial import Denied
from tgbot.chat import posts
from tgbot.chat.call import Mistake
from tgbot.chat.dispatch import Dispatcher
from tgbot.chat.obeying import explain
from tgbot.game.door import Door
from tgbot.messages.controls import Control, Say
from tgbot.messages.envelopes import Incoming
from tgbot.messages.reply import Reply
from tgbot.store import campaigns, journal, updates
from tgbot.transports.web.gates import NO_GAME, TurnedAway, Visitor

log = logging.getLogger(__name__)

# A button may watch this in place of journal paths: then any new entry makes it stale.
ANYTHING = "*"

_HOLE = re.compile(r"\{(\w+)(?:\|([^}]*))?\}")
_STALE = "Пока вы выбирали, в игре кое-что изменилось. Ничего не сделано: посмотрите ещё раз."
_BLANK = "Сначала впишите или выберите, о чём речь."
_REPEAT = "Это нажатие уже засчитано."
_FAULT = "Что-то сломалось у меня, а не у вас. Ничего не изменилось; попробуйте иначе."


class Seal:
    """Signs what a page sends back, so that only a command that we offered is ever run."""

    def __init__(self, secret: str, visitor: Visitor) -> None:
        salt = f"{visitor.campaign_id}:{visitor.person.id}"
        self._signer = URLSafeSerializer(
            secret, salt=salt, serializer_kwargs={"ensure_ascii": False}
        )

    def version(self, revision: int) -> str:
        return self._signer.dumps(revision)

    def revision(self, version: str) -> int | None:
        opened = self._open(version)
        return opened if isinstance(opened, int) else None

    def tap(self, button: Control, aside: bool = False) -> str:
        """The answer to an `aside` is for the page alone."""
        return self._signer.dumps([button.json(), aside])

    def button(self, tap: str) -> tuple[Control, bool] | None:
        if not isinstance(opened := self._open(tap), list):
            return None
        return Control.of(opened[0]), opened[1]

    def _open(self, sealed: str) -> object:
        try:
            return self._signer.loads(sealed)
        except BadData:
            return None


class Tap(Value):
    """As a page sends it."""

    tap: str
    version: str
    fields: dict[str, str] = {}  # noqa: RUF012 - pydantic copies it


@dataclass(frozen=True)
class Tapped:
    done: bool
    reply: Reply
    for_gm: Reply = field(default_factory=Reply)
    aside: bool = False


def incoming(door: Door, visitor: Visitor) -> Incoming:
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
        unseen=True,
    )


class Taps:
    def __init__(self, door: Door) -> None:
        self._door, self._dispatcher = door, Dispatcher(door)

    def run(self, visitor: Visitor, seal: Seal, tap: Tap) -> Tapped:
        opened, revision = seal.button(tap.tap), seal.revision(tap.version)
        if opened is None or revision is None:
            return Tapped(False, Reply([_STALE]))
        db, (button, aside), sender = self._door.db, opened, incoming(self._door, visitor)
        # One button on one state of the page is one deed, however many times it arrives.
        digest = blake2b(tap.model_dump_json().encode(), digest_size=7).digest()
        identity = -int.from_bytes(digest)  # Telegram's own are positive
        if updates.has_run(db, identity):
            return Tapped(True, Reply([_REPEAT]))
        try:
            with db.transaction():
                self._require_fresh(visitor.campaign_id, revision, button)
                label = "[📱]"
                if isinstance(said := button.does, Say):
                    order = _order(said.text, tap.fields)
                    button = Control("", Say(order.whole, said.answers))
                    label = f"[📱 {order.command.names[1]}]"
                change = self._dispatcher.use(sender, button, tap.fields, label, quiet=aside)
                if change.entry is not None:
                    updates.claim(db, identity, change.now)
        except (Mistake, Refusal, Denied) as refused:
            return Tapped(False, explain(refused), aside=aside)
        except sqlite3.OperationalError:
            text = "Не получается сохранить игру. Ничего не изменилось."
            raise TurnedAway(HTTPStatus.SERVICE_UNAVAILABLE, text) from None
        except Exception:
            log.exception("A tap failed in chat %s", sender.chat_id)
            return Tapped(False, Reply([_FAULT]))
        return Tapped(True, change.reply, change.private if change.seat.is_gm else Reply(), aside)

    def _require_fresh(self, campaign_id: int, revision: int, button: Control) -> None:
        db = self._door.db
        if ANYTHING in button.seen:
            stale = journal.revision(db, campaign_id) != revision
        else:
            stale = journal.touched_since(db, campaign_id, revision, button.seen)
        if stale:
            raise Mistake(_STALE)


def _order(line: str, fields: dict[str, str]) -> posts.TypedCommand:
    """Typed text goes in place of «{name}», or of «{name|this if it is blank}».

    Its further lines are never commands of their own.
    """

    def typed(hole: re.Match[str]) -> str:
        if not (text := fields.get(hole[1], "").strip()) and hole[2] is None:
            raise Mistake(_BLANK)
        return text or hole[2]

    first, *below = (_HOLE.sub(typed, line) if fields else line).splitlines()
    if not (order := posts.command_in(first.strip())):
        raise Mistake(_STALE)
    return replace(order, below=tuple(below))
