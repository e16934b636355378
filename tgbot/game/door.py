"""The one way to change a campaign.

Words, a button, a sheet edit and a timer each open a `Change` from their seat. Its new state, its
journal entry and its messages are stored in one transaction, with no network call inside.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import lru_cache, partial
from hashlib import blake2b

from rules.model.campaign import Campaign
from rules.model.ruleset import Ruleset
from rules.notation.dice import Dice
from tgbot.campaign import calendar, diff, timers
from tgbot.campaign.journal import Entry, Kind
from tgbot.campaign.record import CampaignSettings, Record
from tgbot.game import turns
from tgbot.game.change import Change
from tgbot.game.seats import Role, Seat, seat_of
from tgbot.messages.envelopes import Incoming, Key, Outgoing, Secret
from tgbot.messages.reply import Reply
from tgbot.messages.text import Person
from tgbot.store import buttons, campaigns, departures, journal, outbox
from tgbot.store.database import Database
from tgbot.views.running import journal as journal_views

_ONLOOKERS = 50  # how many people with no hero are remembered by name
_ROLES = {Kind.SHEET: Role.SHEET, Kind.CLOCK: Role.CLOCK}


@lru_cache(maxsize=4096)
def _tag(run: bytes, campaign_id: int) -> str:
    """What new ids begin with: different for each campaign and each run of the bot.

    A restored backup counts from an older number, and its ids must not meet those in the sheet.
    Consonants only, so that a spreadsheet never takes an id for a date.
    """
    letters, digest = "bcdfghkmnpqrstvxz", blake2b(str(campaign_id).encode(), key=run).digest()
    return "".join(letters[byte % len(letters)] for byte in digest[:4])


def _digest(*parts: object) -> str:
    return blake2b(repr(parts).encode(), digest_size=8).hexdigest()


class Door:
    def __init__(
        self, db: Database, ruleset: Ruleset, clock: Callable[[], datetime], dice: Dice, zone: str
    ) -> None:
        self.db, self.ruleset, self.clock, self.dice = db, ruleset, clock, dice
        settings = CampaignSettings(night_at=ruleset.healing.night_at, zone=zone)
        self._blank = Record(game=Campaign(tag=""), settings=settings, gms=(), people={})
        self._run = secrets.token_bytes(8)
        # Called after the commit: with a campaign whose journal has grown, and with a chat
        # whose outbox has.
        self.on_change: list[Callable[[int], None]] = []
        self.on_message: list[Callable[[int], None]] = []
        # The Mini App's address for a campaign and a person, while the app is served.
        self.app_link: Callable[[int, int], str] | None = None

    def campaign_in(self, chat_id: int) -> int | None:
        return campaigns.in_chat(self.db, chat_id)

    def record(self, campaign_id: int) -> Record:
        return campaigns.load(self.db, campaign_id)[1]

    def due(self) -> list[int]:
        return campaigns.due(self.db, self.clock())

    def move_chat(self, old: int, new: int) -> None:
        """Follow a group's upgrade to a supergroup. Repeating it is harmless."""
        with self.db.transaction():
            for store in (campaigns, buttons, departures, outbox):
                store.move_chat(self.db, old, new)
            self._notify(self.on_message, new)

    def look(self, incoming: Incoming) -> Change:
        """A person's seat, to read from and to try actions at. Nothing of it is stored."""
        campaign_id = self.campaign_in(incoming.chat_id)
        record = self._load(campaign_id)[1] if campaign_id else self._blank
        return self._open(seat_of(incoming, campaign_id, record), record, Kind.COMMAND)

    @contextmanager
    def request(self, incoming: Incoming, line: str) -> Iterator[Change]:
        """A person's way in. An exception inside leaves everything as it was."""
        with self.db.transaction():
            change = self.look(incoming)
            before = change.record
            if change.campaign_id and not incoming.anonymous:
                _remember(change, incoming.username.lower())
            yield change
            self._finish(change, before, line)

    @contextmanager
    def change(
        self, campaign_id: int, kind: Kind, author: str = "", line: str = ""
    ) -> Iterator[Change]:
        """The sheet's and the clock's way in."""
        with self.db.transaction():
            chat_id, before = self._load(campaign_id)
            nobody = Person(id=0, name=author)
            seat = Seat(campaign_id, _ROLES[kind], nobody, chat_id, before.thread_id)
            change = self._open(seat, before, kind)
            yield change
            self._finish(change, before, line)

    def _load(self, campaign_id: int) -> tuple[int, Record]:
        chat_id, record = campaigns.load(self.db, campaign_id)
        if record.game.tag != (tag := _tag(self._run, campaign_id)):
            record = record.evolve(game=record.game.evolve(tag=tag))
        return chat_id, record

    def _open(self, seat: Seat, record: Record, kind: Kind) -> Change:
        request = (self.db, self.ruleset, self.dice, self.clock(), seat, record, kind)
        return Change(*request, app_link=self.app_link)

    def _finish(self, change: Change, before: Record, line: str) -> None:
        seat, played = change.seat, change.game is not before.game
        if played:
            change.settle()
        if seat.campaign_id:
            self._store(change, before, line)
        if change.private.lines:
            for gm in (seat.person.id,) if seat.is_gm else change.record.gms:
                self.confide(gm, change.private, Secret(campaign_id=change.campaign_id))
        if not change.quiet:
            if played:
                change.tell(turns.follow_up(before.game, change.game, change.facts, self.ruleset))
            view = change.view if change.kind is Kind.COMMAND else None
            self.send(seat.chat_id, change.reply, seat.thread_id, view)

    def _store(self, change: Change, before: Record, line: str) -> None:
        seat, campaign_id = change.seat, change.campaign_id
        record = calendar.follow(before, change.record, change.now)
        if (touched := diff.between(before, record)) or change.notable:
            text, veiled = change.reply.text, change.veiled_text()
            # A GM's words may hold the very numbers that are hidden.
            wary = journal_views.without_arguments(line) if seat.is_gm else line
            hidden = None if veiled is None else (wary, veiled)
            entry = Entry(change.now, change.kind, seat.person.name, line, text, hidden)
            change.entry = journal.add(self.db, campaign_id, entry, touched)
            self._notify(self.on_change, campaign_id)
            if touched and seat.role is Role.SHEET:
                journal_views.offer_taking_back(change.reply, [change.entry])
            if record.thread_id != seat.thread_id:
                record = record.evolve(thread_id=seat.thread_id)
        if record is not before:
            campaigns.save(self.db, campaign_id, record, timers.next_due(record, self.ruleset))
        change.record = record

    def send(
        self, chat_id: int, reply: Reply, thread_id: int | None = None, view: str | None = None
    ) -> None:
        """Queue a reply, unless it is empty.

        `view` is None for a result. Anything else may be overtaken when the chat is busy, and
        yields to a newer reply with the same `view`, or, if that is empty, to its own repeat.
        """
        if not reply.lines and not reply.attachment:
            return
        with self.db.transaction():
            keyboard: tuple[tuple[Key, ...], ...] = ()
            if reply.rows:
                revision = journal.revision(self.db, self.campaign_in(chat_id) or 0)
                keyboard = buttons.add(self.db, chat_id, reply.rows, revision, self.clock())
            message = Outgoing(
                chat_id=chat_id,
                spans=reply.spans,
                thread_id=thread_id,
                keyboard=keyboard,
                silent=reply.silent,
                asks=reply.asks,
                attachment=reply.attachment,
                view="" if view is None else _digest(thread_id, view or reply),
            )
            self.post(message)

    def confide(self, user_id: int, reply: Reply, secret: Secret) -> None:
        """To a private chat, now or whenever its person opens it."""
        spans, attachment = reply.spans, reply.attachment
        self.post(
            Outgoing(chat_id=user_id, spans=spans, attachment=attachment, keep=True, secret=secret)
        )

    def post(self, message: Outgoing) -> None:
        with self.db.transaction():
            outbox.add(self.db, message)
            self._notify(self.on_message, message.chat_id)

    def _notify(self, listeners: list[Callable[[int], None]], subject: int) -> None:
        for listener in listeners:
            self.db.after_commit(partial(listener, subject))


def _remember(change: Change, username: str) -> None:
    """Keep the speaker's name current, and forget a question that they have moved on from."""
    record, sender = change.record, change.seat.person
    if record.people.get(sender.id) != sender.name:
        needed = {*record.gms, *(c.owner for c in record.game.characters)}
        onlookers = [user for user in record.people if user not in needed][:-_ONLOOKERS]
        kept = {user: name for user, name in record.people.items() if user not in onlookers}
        change.update(people=kept | {sender.id: sender.name})
    if username and record.usernames.get(username) != sender.id:
        known = change.record.people.keys() - {sender.id}
        others = {name: user for name, user in record.usernames.items() if user in known}
        change.update(usernames=others | {username: sender.id})
    if sender.id in record.prompts:
        change.update(prompts={k: v for k, v in record.prompts.items() if k != sender.id})
