"""The passes over one linked Google spreadsheet: one read, one merge, at most one write."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from rules.model import events as ev
from sheets_sync.google import spreadsheet
from sheets_sync.google.addresses import Addresses
from sheets_sync.google.client import Contents, Fault, GoogleError, Json
from sheets_sync.google.spreadsheet import Omissions, Pass
from sheets_sync.merge import protocol
from sheets_sync.tabs import read_only
from sheets_sync.tabs.editable.characters import CHARACTERS
from sheets_sync.tabs.tab import Row
from tgbot.campaign.seen import Audience
from tgbot.game.change import Change
from tgbot.game.door import Door
from tgbot.sheets import announce, old_tabs
from tgbot.sheets.contents import editable_tabs, read_only_tabs, records_for, records_of
from tgbot.sheets.gateway import Gateway
from tgbot.store import campaigns, chats, imports, journal, sheets
from tgbot.store.sheets import Link, LinkState
from tgbot.views.sheet import links, troubles

log = logging.getLogger(__name__)

# By the number of writes refused in a row. One refusal is only the fence, or a tab deleted just
# then. After that, each try leaves out something that Google may be objecting to.
_OMISSIONS = (
    Omissions(),
    Omissions(),
    Omissions(bare=True),
    Omissions(plain=True),
    Omissions(True, True),
)
_PLAIN = _OMISSIONS.index(Omissions(plain=True))
PLAIN_SECONDS = TURN_SECONDS = 3600  # until what Google has refused is tried again
# The first edits of a burst are announced at once, and the rest together when it ends.
BURST_PASSES = 4
MOST_HELD = 15
_ROUTINE = ev.Edited | ev.PurseEdited | ev.Defined | ev.ConditionPut | ev.ConditionEnded


class LinkLost(Exception):
    """The campaign has been deleted, or has left this spreadsheet."""


@dataclass
class PassResult:
    fault: Fault | None = None
    writing: bool = False  # the fault came from the write
    edited: bool = False  # people are at work in the sheet
    unfinished: bool = False
    reads: int = 1
    tokens: tuple[int, ...] = ()  # of the plans that it stored


class LiveSheet:
    def __init__(
        self,
        door: Door,
        gateway: Gateway,
        link: Link,
        spreadsheet_id: str,
        clock: Callable[[], float],
    ) -> None:
        self._door, self._gateway, self._clock = door, gateway, clock
        self.link, self.campaign_id, self.spreadsheet = link, link.campaign_id, spreadsheet_id
        self._tabs, self._shared = editable_tabs(link.audience), link.audience is Audience.GROUP
        self._titles = [title for tab in self._tabs for title in (tab.title, tab.copy_title)]
        self._titles += read_only.TITLES if self._shared else ()
        self._shown: list[dict[str, Row]] | None = None  # the GM's rows, as last merged
        self._settled: tuple[bytes, int, bool] | None = None  # what was read when all agreed
        self._refusals, self._plain_until = 0, 0.0
        self._since_edit = BURST_PASSES
        self._troubled = True  # whether the stored state may name a trouble
        self._places: Addresses | None = None  # as stored, like whether «Персонажи» holds cards
        self._cards = self._turning = False
        self._no_turn_until = 0.0

    async def sync(self, merged: asyncio.Event) -> PassResult:
        """`merged` is set once the sheet's edits are in the campaign."""
        outcome = PassResult()
        try:
            self._require_link()
            places = self._recall()
            formats = self._turn_is_due()
            old = imports.old_tabs(self._door.db, self.campaign_id, self.spreadsheet)
            contents, outcome.reads = await self._gateway.read(
                self.spreadsheet, self._titles, places, formats, {x.id: x.title for x in old}
            )
            if old and not (self._settled and self._settled[0] == contents.digest):
                self._require_link()
                old_tabs.look_at(self._door, self.campaign_id, old, contents.others)
            omit = self._omissions()
            requests = self._merge(contents, omit, formats, outcome)
            merged.set()
            if requests:
                outcome.writing = outcome.unfinished = True
                await self._gateway.write(self.spreadsheet, requests)
                self._accepted(omit)
        except GoogleError as error:
            self._failed(error, outcome)
        else:
            self._recover(outcome.writing)
        return outcome

    def is_behind(self) -> bool:
        """Whether the game has anything new for it. Most of play changes none of the GM's tabs."""
        if self._shared or not sheets.spreadsheet_of(self._door.db, *self.link):
            return True
        records = records_for(Audience.GM, self._door.record(self.campaign_id), self._door.ruleset)
        return self._shown != [records.rows(tab) for tab in self._tabs]

    def _require_link(self) -> None:
        db = self._door.db
        if sheets.spreadsheet_of(db, *self.link) != self.spreadsheet:
            raise LinkLost
        if not self._shared and not self._is_still_a_gms():
            with self._change() as (change, _):
                sheets.unlink(db, self.link)
                change.reply.say(links.OWNER_LEFT)
            raise LinkLost

    def _is_still_a_gms(self) -> bool:
        db = self._door.db
        state = sheets.link_state(db, self.campaign_id, self.spreadsheet)
        chat_id, record = campaigns.load(db, self.campaign_id)
        return bool(state and state.gm in record.gms and not chats.has_left(db, chat_id, state.gm))

    def _recall(self) -> Addresses:
        if self._places is None:
            state = sheets.link_state(self._door.db, self.campaign_id, self.spreadsheet)
            tabs = state.tabs if state else {}
            self._places = state.places if state else {}
            self._cards = CHARACTERS.title in tabs and tabs[CHARACTERS.title].turned
        return self._places

    def _turn_is_due(self) -> bool:
        wanted = self._door.record(self.campaign_id).settings.cards
        return self._shared and wanted != self._cards and self._clock() >= self._no_turn_until

    def _omissions(self) -> Omissions:
        if self._plain_until and self._clock() > self._plain_until:
            self._refusals, self._plain_until = 0, 0.0
        return _OMISSIONS[self._refusals]

    def _merge(
        self, contents: Contents, omit: Omissions, formats: bool, outcome: PassResult
    ) -> list[Json]:
        door, campaign_id = self._door, self.campaign_id
        self._since_edit += 1
        if self._settled == (contents.digest, journal.revision(door.db, campaign_id), formats):
            return []
        found = contents.sheets
        with self._change() as (change, state):
            records = records_of(change)
            wanted, free = change.record.settings.cards, spreadsheet.can_turn(found)
            cards = wanted if formats and free else None
            result = spreadsheet.merge_and_plan(self._tabs, found, state.tabs, records, omit, cards)
            spreadsheet.note_views(result, found)
            change.reply.silent = True
            if result.restored:
                announce.tell_gm(change, troubles.RESTORED)
            announce.take(change, records, result.problems)
            outcome.edited = bool(change.facts or change.reply.lines)
            for title in result.foreign:
                _tell_once(change, state, title, troubles.FOREIGN_TAB.format(title))
            if self._shared:
                self._join_burst(change, state)
                self._cards, self._turning = state.tabs[CHARACTERS.title].turned, result.turns
                if wanted == self._cards:
                    state.said.discard("turn")
                elif not free:
                    _tell_once(change, state, "turn", troubles.NO_TURN)
            else:
                self._shown = [records.rows(tab) for tab in self._tabs]
        outcome.tokens = tuple(result.tokens)
        if self._shared and not omit.bare:
            spreadsheet.plan_views(result, found, read_only_tabs(change))
        self._keep_places(state, result)
        # A death in the sheet can end a battle, which changes rows that are already planned.
        outcome.unfinished = bool(state.held) or change.game != records.campaign
        outcome.unfinished |= not formats and self._turn_is_due()
        # After an edit, one more look tells whether the formula that made it has come to rest.
        quiet = not (result.requests or outcome.unfinished or records.events)
        revision = journal.revision(door.db, campaign_id)
        self._settled = (contents.digest, revision, formats) if quiet else None
        return result.requests

    def _keep_places(self, stored: LinkState, result: Pass) -> None:
        """The views are planned after the merge is stored, since «Журнал» shows it."""
        email = self._gateway.email
        locks = {f"locked {t}": troubles.LOCKED_TAB.format(t, email) for t in result.locked}
        if result.places != stored.places or not locks.keys() <= stored.said:
            with self._change() as (change, state):
                state.places = result.places
                for key, text in locks.items():
                    _tell_once(change, state, key, text)
        self._places = result.places

    def _join_burst(self, change: Change, state: LinkState) -> None:
        reply, in_burst = change.reply, self._since_edit < BURST_PASSES
        if change.facts:
            self._since_edit = 0
        reply.silent &= all(isinstance(fact, _ROUTINE) for fact in change.facts)
        if change.facts and reply.silent and in_burst and len(state.held) < MOST_HELD:
            if not state.held:
                state.held_since = journal.revision(change.db, self.campaign_id)
            state.held += reply.text.splitlines()[1:]
            change.quiet = True
        elif state.held:
            announce.tell_held(self._door, change, state.held, state.held_since)
            state.held, state.held_since = [], None

    def _accepted(self, omit: Omissions) -> None:
        self._refusals = _PLAIN if omit.plain else 0
        if omit.bare:
            with self._change() as (change, state):
                _tell_once(change, state, "bare", troubles.NO_VIEWS)
        if omit.plain and not self._plain_until:
            self._plain_until = self._clock() + PLAIN_SECONDS
            with self._change() as (change, state):
                _tell_once(change, state, "plain", troubles.PLAIN_WRITES)

    def _failed(self, error: GoogleError, outcome: PassResult) -> None:
        fault = outcome.fault = error.fault
        log.warning("The sheet of campaign %d: %s", self.campaign_id, error)
        if fault is Fault.AWAY:
            return  # the write may still land, so its plan stays
        lasting = fault not in (Fault.QUOTA, Fault.INVALID)
        if fault is Fault.INVALID and outcome.writing:
            self._refusals = (self._refusals + 1) % len(_OMISSIONS)
            lasting = not self._refusals
        with self._change() as (change, state):
            for memory in state.tabs.values():
                protocol.withdraw(memory, outcome.tokens)
            if lasting and fault is Fault.INVALID and outcome.writing and self._turning:
                lasting, self._no_turn_until = False, self._clock() + TURN_SECONDS
                _tell_once(change, state, "turn", troubles.NO_TURN)
            trouble = f"{fault.name} {'write' if outcome.writing else 'read'}"
            if lasting and state.trouble != trouble:
                state.trouble, self._troubled = trouble, True
                remedy = troubles.explain(fault, outcome.writing, self._gateway.email)
                remedy = links.for_audience(remedy, self.link.audience)
                announce.tell_gm(change, f"{remedy}\n{troubles.GAME_GOES_ON}")
            if fault is Fault.INVALID and not lasting and not state.trouble:
                outcome.fault, outcome.unfinished = None, True  # no reason to back off

    def _recover(self, wrote: bool) -> None:
        if self._troubled:
            with self._change() as (change, state):
                if state.trouble.endswith("read") or (state.trouble and wrote):
                    state.trouble = ""
                    change.reply.say(troubles.RECOVERED)
            self._troubled = bool(state.trouble)

    @contextmanager
    def _change(self) -> Iterator[tuple[Change, LinkState]]:
        door = self._door
        if not (state := sheets.link_state(door.db, self.campaign_id, self.spreadsheet)):
            raise LinkLost
        with announce.change_by(door, self.link) as change:
            yield change, state
            sheets.save_link_state(door.db, self.spreadsheet, state, door.clock())


def _tell_once(change: Change, state: LinkState, key: str, text: str) -> None:
    if key not in state.said:
        state.said.add(key)
        announce.tell_gm(change, text)
