"""The one way to change a campaign.

Words, a button, a sheet edit and a timer each open a `Change` from their seat. Its new state, its
journal entry and its messages are stored in one transaction, with no network call inside.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from datetime import datetime
from functools import lru_cache, partial
from hashlib import blake2b
from typing import Any

from rules.model.campaign import Campaign
from rules.model.ruleset import Ruleset
from rules.notation.dice import Dice
from tgbot.actions import PlayAutomatically
from tgbot.campaign import calendar, diff, timers
from tgbot.campaign.journal import Origin
from tgbot.campaign.person import Person
from tgbot.campaign.record import CampaignSettings, Record
from tgbot.campaign.seen import Audience
from tgbot.game import audiences, seating
from tgbot.game.battle import automatic
from tgbot.game.change import Change
from tgbot.game.dice import SystemDice
from tgbot.game.entries import entry_of
from tgbot.game.seats import Seat, SeatRole, seat_of
from tgbot.messages.controls import Control
from tgbot.messages.envelopes import Incoming, Outgoing, Secret
from tgbot.messages.reply import Reply, opens_battle_menu, tap_of
from tgbot.messages.text import compose, plain
from tgbot.store import buttons, campaigns, chats, journal, outbox, seats
from tgbot.store.database import Database
from tgbot.store.notebook import Notebook
from tgbot.views import journal as journal_views
from tgbot.views import private as private_views
from tgbot.views.battle.turn import TO_BATTLE

_ROLES = {Origin.SHEET: SeatRole.SHEET, Origin.CLOCK: SeatRole.CLOCK, Origin.AUTO: SeatRole.CLOCK}
AUTOMATIC = "автоигра"  # the author of such entries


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
        # False while messages that were sent earlier may still be on their way: timers wait.
        self.listening = True

    def campaign_in(self, chat_id: int) -> int | None:
        return campaigns.in_chat(self.db, chat_id)

    def campaign_for(self, incoming: Incoming) -> int | None:
        return seating.campaign_for(self.db, incoming)

    def record(self, campaign_id: int) -> Record:
        return campaigns.load(self.db, campaign_id)[1]

    def due(self) -> list[int]:
        return campaigns.due(self.db, self.clock())

    def move_chat(self, old: int, new: int) -> None:
        """Follow a group's upgrade to a supergroup."""
        with self.db.transaction():
            chats.move(self.db, old, new)
            self._notify(self.on_message, new)

    def look(self, incoming: Incoming) -> Change:
        """A person's seat, to read from and to try actions at. Nothing of it is stored."""
        campaign_id = self.campaign_for(incoming)
        home, record = self._load(campaign_id) if campaign_id else (incoming.chat_id, self._blank)
        change = self._open(seat_of(incoming, campaign_id, home, record), record, Origin.COMMAND)
        if incoming.sent_at and not self.listening:  # it waited, and counts from when it was sent
            change.now = min(change.now, incoming.sent_at)
        return change

    @contextmanager
    def request(
        self, incoming: Incoming, line: str, button: Control | None = None
    ) -> Iterator[Change]:
        """A person's way in. An exception inside leaves everything as it was."""
        with self.db.transaction():
            change = self.look(incoming)
            change.line, change.pressed, before = line, bool(incoming.press), change.record
            if change.campaign_id and not incoming.anonymous:
                seating.remember(change, incoming)
            yield change
            self._finish(change, before)
            if not change.quiet and not (incoming.gm_screen and change.seat.out_of_sight):
                self.answer(incoming, change.reply, button, change.looked_at)

    @contextmanager
    def change(
        self,
        campaign_id: int,
        origin: Origin,
        author: str = "",
        line: str = "",
        audience: Audience = Audience.GROUP,
    ) -> Iterator[Change]:
        """The sheet's and the clock's way in. The GM's own spreadsheet is answered in private."""
        with self.db.transaction():
            chat_id, before = self._load(campaign_id)
            nobody = Person(id=0, name=author)
            home = chat_id if audience is Audience.GM else None
            seat = Seat(campaign_id, _ROLES[origin], nobody, chat_id, before.thread_id, home=home)
            change = self._open(seat, before, origin)
            change.line = line
            yield change
            self._finish(change, before)
            if home and not change.quiet:
                for gm in change.record.gms:
                    self.confide(gm, change.reply, Secret(campaign_id=campaign_id))
            elif not change.quiet:
                self.send(chat_id, change.reply, change.seat.thread_id)

    @contextmanager
    def as_the_group_knows(self, campaign_id: int) -> Iterator["Door"]:
        """A door to the campaign without its secrets, to try a request at. Nothing of it stays."""
        record, trial = self.record(campaign_id), copy(self)
        shown = record.evolve(settings=record.settings.evolve(hidden=False))
        seen = audiences.view(Audience.GROUP, shown, self.ruleset).record
        trial.dice = SystemDice()
        with self.db.trial():
            campaigns.save(self.db, campaign_id, seen.evolve(settings=record.settings), None)
            Notebook(self.db, campaign_id).drop_unshown()
            yield trial

    def _load(self, campaign_id: int) -> tuple[int, Record]:
        chat_id, record = campaigns.load(self.db, campaign_id)
        if record.game.tag != (tag := _tag(self._run, campaign_id)):
            record = record.evolve(game=record.game.evolve(tag=tag))
        return chat_id, record

    def _open(self, seat: Seat, record: Record, origin: Origin) -> Change:
        request = self.db, self.ruleset, self.dice, self.clock(), seat, record, origin
        return Change(*request, self._blank, self.app_link)

    def _finish(self, change: Change, before: Record) -> None:
        seat = change.seat
        if change.game is not before.game:
            change.settle()
        if seat.campaign_id:
            self._store(change, before)
            undone = change.origin is Origin.UNDO
            if not undone and automatic.is_due(before, change.record, change.done):
                self._play_on(change)
        for user, letter in change.letters.items():
            self.confide(user, letter, Secret(campaign_id=change.campaign_id, for_gm=False))
        if change.private.lines or change.private.attachment:
            for gm in (seat.person.id,) if seat.is_gm else change.record.gms:
                self.confide(gm, change.private, Secret(campaign_id=change.campaign_id))
        aloud = change.conclude(before)
        if aloud and seat.home:
            self.send(seat.home, aloud, change.record.thread_id)

    def _play_on(self, change: Change) -> None:
        seat, before = change.seat, change.record
        nobody, chat_id = Person(id=0, name=AUTOMATIC), seat.home or seat.chat_id
        clock = Seat(seat.campaign_id, SeatRole.CLOCK, nobody, chat_id, before.thread_id)
        sequel = self._open(clock, before, Origin.AUTO)
        facts = sequel.do(PlayAutomatically())
        self._store(sequel, before)
        change.go_on_with(sequel, facts)

    def _store(self, change: Change, before: Record) -> None:
        seat, campaign_id = change.seat, change.campaign_id
        record = automatic.tidied(change.record, change.done)
        record = calendar.follow(before, record, change.now, self.clock(), bool(seat.person.id))
        touched = diff.between(before, record) | change.notebook.save()
        if touched or change.notable:
            entry = entry_of(change, before)
            change.entry = journal.add(
                self.db, campaign_id, entry, touched, seat.person.id, seat.out_of_sight
            )
            change.reply.entries += [change.entry] if touched else []
            self._notify(self.on_change, campaign_id)
            if touched and change.origin in (Origin.SHEET, Origin.CLOCK):
                journal_views.offer_taking_back(change.reply, [change.entry])
            # Play moves to the thread where this was done. A battle follows only its own moves.
            moves_play = "battle" in touched if before.game.battle else bool(touched)
            if moves_play and record.thread_id != seat.thread_id and not seat.out_of_sight:
                record = record.evolve(thread_id=seat.thread_id)
        if record is not before:
            campaigns.save(self.db, campaign_id, record, timers.next_due(record, change.ruleset))
            seats.add(self.db, campaign_id, record.people.keys() - before.people.keys())
        change.record = record

    def answer(
        self, incoming: Incoming, reply: Reply, button: Control | None, view: str | None = None
    ) -> None:
        """Queue the reply to what a person typed or tapped.

        `view` is None for a result. Anything else may be overtaken when the chat is busy, and
        yields to a newer reply with the same `view`, or, if that is empty, to its own repeat.
        """
        about: dict[str, Any] = {"asker": incoming.sender.id, "thread_id": incoming.thread_id}
        if not button:
            about["cause"] = incoming.message_id
        elif incoming.message_id:
            about["tap"] = tap_of(button, incoming.message_id, reply)
            if opens_battle_menu(button, reply) and button != TO_BATTLE:
                reply.offer([TO_BATTLE])
        campaign_id = self.campaign_for(incoming) if reply.rows or incoming.private else None
        if campaign_id and incoming.private:
            about["campaign_id"] = campaign_id
            if not button:
                reply = self._naming_the_game(reply, incoming.sender.id, campaign_id)
        if view is not None:
            about["view"] = _digest(incoming.thread_id, view or reply)
        self._queue(incoming.chat_id, campaign_id, reply, **about)

    def send(self, chat_id: int, reply: Reply, thread_id: int | None = None) -> None:
        """Queue news for a campaign's own chat."""
        self._queue(chat_id, self.campaign_in(chat_id), reply, thread_id=thread_id)

    def _queue(self, chat_id: int, campaign_id: int | None, reply: Reply, /, **about: Any) -> None:
        """An empty reply is not sent. `about` holds further fields of its envelope."""
        if not reply.lines and not reply.attachment:
            return
        with self.db.joined():
            keyboard = buttons.add(self.db, chat_id, campaign_id or 0, reply.rows, self.clock())
            kept = reply.lines[: reply.results] if keyboard or "tap" in about else []
            message = Outgoing(
                chat_id=chat_id,
                spans=reply.spans,
                keyboard=keyboard,
                silent=reply.silent,
                asks=reply.asks,
                attachment=reply.attachment,
                lasting=len(plain(compose(kept))) if kept else 0,
                entries=tuple(reply.entries),
                **about,
            )
            self.post(message)

    def confide(self, user_id: int, reply: Reply, secret: Secret) -> None:
        """To a private chat, now or whenever its person opens it."""
        named = self._naming_the_game(reply, user_id, secret.campaign_id)
        self._queue(user_id, secret.campaign_id, named, keep=True, secret=secret)

    def _naming_the_game(self, reply: Reply, user_id: int, campaign_id: int) -> Reply:
        if not reply.lines or reply.of_no_game or len(seats.held(self.db, user_id)) < 2:
            return reply
        title = private_views.of_game(self.record(campaign_id))
        results = reply.results + 1 if reply.results else 0
        return replace(reply, lines=[title, *reply.lines], results=results)

    def post(self, message: Outgoing) -> None:
        with self.db.joined():
            outbox.add(self.db, message)
            self._notify(self.on_message, message.chat_id)

    def _notify(self, listeners: list[Callable[[int], None]], subject: int) -> None:
        for listener in listeners:
            self.db.after_commit(partial(listener, subject))
