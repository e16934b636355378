"""The one way to change a campaign.

A command, a button, a sheet edit and a night each open a `Change`. Its new state, its journal
entry and its message are stored in one transaction, with no network call inside.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from hashlib import blake2b

from rules.combat import system
from rules.model.campaign import Campaign
from rules.model.draft import Outcome
from rules.model.events import Event
from rules.model.ruleset import Ruleset
from rules.notation.dice import Dice
from tgbot.campaign import calendar, diff
from tgbot.campaign.record import CampaignSettings, Record
from tgbot.messages.envelopes import Outgoing, Person
from tgbot.messages.reply import Reply
from tgbot.store import buttons, campaigns, journal, outbox
from tgbot.store.database import Database
from tgbot.store.journal import Kind
from tgbot.views.follow_up import follow_up
from tgbot.views.narration import narrate


@dataclass
class Change:
    campaign_id: int
    chat_id: int
    record: Record
    ruleset: Ruleset
    kind: Kind
    thread_id: int | None
    reply: Reply = field(default_factory=Reply)
    events: list[Event] = field(default_factory=list)
    notable: bool = False  # journalled even if no field changes, as a roll is
    quiet: bool = False  # journalled, but not said in the chat

    @property
    def game(self) -> Campaign:
        return self.record.game

    def apply(self, outcome: Outcome, worded: bool = True) -> None:
        """Take a rule's outcome, and add its events to the reply unless the caller words them."""
        game, events = outcome
        if game is not self.record.game:
            self.record = self.record.evolve(game=game)
        self.events += events
        if worded:
            self.reply.say(*narrate(events, self.record, self.ruleset))


def _tag(run: bytes, campaign_id: int) -> str:
    """What new ids begin with: different for each campaign and each run of the bot.

    A restored backup counts from an older number, and its ids must not meet those in the sheet.
    Consonants only, so that a spreadsheet never takes an id for a date.
    """
    letters, digest = "bcdfghkmnpqrstvxz", blake2b(str(campaign_id).encode(), key=run).digest()
    return "".join(letters[byte % len(letters)] for byte in digest[:4])


class Door:
    def __init__(
        self, db: Database, ruleset: Ruleset, clock: Callable[[], datetime], dice: Dice, zone: str
    ) -> None:
        self.db, self.ruleset, self.clock, self.dice = db, ruleset, clock, dice
        self._zone = zone  # for new campaigns
        self._run = secrets.token_bytes(8)
        # Called after the commit: with a campaign whose journal has grown, and with a chat
        # whose outbox has.
        self.on_change: list[Callable[[int], None]] = []
        self.on_message: list[Callable[[int], None]] = []

    def campaign_in(self, chat_id: int) -> int | None:
        return campaigns.in_chat(self.db, chat_id)

    def record(self, campaign_id: int) -> Record:
        return campaigns.load(self.db, campaign_id)[1]

    def due(self) -> list[int]:
        return campaigns.due(self.db, self.clock())

    def found(self, chat_id: int, gm: Person) -> int:
        settings = CampaignSettings(night_at=self.ruleset.healing.night_at, zone=self._zone)
        record = Record(
            game=Campaign(tag=""), settings=settings, gms=(gm.id,), people={gm.id: gm.name}
        )
        first_night = calendar.night_after(self.clock(), record)
        record = record.evolve(calendar=record.calendar.evolve(next_night=first_night))
        return campaigns.create(self.db, chat_id, record, first_night)

    def move_chat(self, old: int, new: int) -> None:
        """Follow a group's upgrade to a supergroup. Repeating it is harmless."""
        with self.db.transaction():
            for store in (campaigns, buttons, outbox):
                store.move_chat(self.db, old, new)
            self._notify(self.on_message, new)

    @contextmanager
    def change(
        self, campaign_id: int, kind: Kind, author: str = "", line: str = ""
    ) -> Iterator[Change]:
        """An exception inside leaves everything as it was."""
        with self.db.transaction():
            chat_id, before = campaigns.load(self.db, campaign_id)
            if before.game.tag != (tag := _tag(self._run, campaign_id)):
                before = before.evolve(game=before.game.evolve(tag=tag))
            change = Change(campaign_id, chat_id, before, self.ruleset, kind, before.thread_id)
            yield change
            self._finish(change, before, author, line)

    def _finish(self, change: Change, before: Record, author: str, line: str) -> None:
        now, campaign_id = self.clock(), change.campaign_id
        if change.game is not before.game:
            # However someone died or rose, a battle goes on from there.
            change.apply(system.settle(change.game, self.ruleset, self.dice))
        record = calendar.follow(before, change.record, now)
        touched = diff.between(before, record)
        if touched or change.events or change.notable:
            change.notable, text = True, change.reply.text
            journal.add(self.db, campaign_id, now, change.kind, author, line, text, touched)
            self._notify(self.on_change, campaign_id)
            if record.thread_id != change.thread_id:
                record = record.evolve(thread_id=change.thread_id)
        if record is not before:
            campaigns.save(self.db, campaign_id, record, calendar.next_due(record, self.ruleset))
        if not change.quiet:
            follow_up(change.reply, before, record, change.events, self.ruleset)
            self.send(change.chat_id, change.reply, change.thread_id)

    def send(self, chat_id: int, reply: Reply, thread_id: int | None = None) -> None:
        """Queue a reply, unless it is empty."""
        if not reply.lines and not reply.attachment:
            return
        with self.db.transaction():
            message = Outgoing(
                chat_id=chat_id,
                text=reply.text,
                thread_id=thread_id,
                mentions=tuple(dict.fromkeys(reply.mentions)),
                silent=reply.silent,
                asks=reply.asks,
                attachment=reply.attachment,
            )
            if reply.rows:
                revision = journal.revision(self.db, self.campaign_in(chat_id) or 0)
                keyboard = buttons.add(self.db, chat_id, reply.rows, revision, self.clock())
                message = message.evolve(keyboard=keyboard)
            self.post(message)

    def post(self, message: Outgoing) -> None:
        with self.db.transaction():
            outbox.add(self.db, message)
            self._notify(self.on_message, message.chat_id)

    def _notify(self, listeners: list[Callable[[int], None]], subject: int) -> None:
        for listener in listeners:
            self.db.after_commit(partial(listener, subject))
