"""Trying the commands of new pages on a copy of the game, to learn which will not work."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from rules.model import actions as do
from rules.model.character import Character
from rules.model.refusal import Refusal, Why
from tgbot import actions as ask
from tgbot.campaign.denial import Denied
from tgbot.campaign.notebook import tables
from tgbot.campaign.notebook.page import Page
from tgbot.campaign.record import Record
from tgbot.campaign.reports import Flaw
from tgbot.chat import obeying, posts
from tgbot.chat.call import Mistake
from tgbot.game.change import Change
from tgbot.game.dice import Dealt, SystemDice
from tgbot.game.notebook import writing
from tgbot.messages.controls import Say
from tgbot.messages.envelopes import Incoming
from tgbot.store.notebook import Notebook
from tgbot.views.mistakes.notebook import NOT_FOR_A_PAGE
from tgbot.views.notebook import pages as page_views
from tgbot.views.notebook import writing as says

MOST_TRIES = 1200
_EARLIER_LINES = 3  # of its page, after each of which a line is tried again
# The moment is wrong, and not the line.
_NOT_YET = (Why.NO_BATTLE, Why.FULL_HEALTH)
_SOMEBODY = Character(id="somebody", name=says.SOMEBODY, health=100, max_health=100)


class _Failed(Exception):
    pass


@dataclass
class DryRun:
    """Nothing of it is stored, and no die of the game is rolled."""

    asker: Change
    incoming: Incoming
    pages: Sequence[Page]
    prepares: list[ask.Preparation] = field(default_factory=list)
    used: list[tuple[str, str]] = field(default_factory=list)
    flaws: list[Flaw] = field(default_factory=list)
    unchecked: int = 0
    _tries: int = 0
    _record: Record = field(init=False)
    _notebook: Notebook = field(init=False)

    def steps(self) -> Iterator[None]:
        """Each is short, so that a caller can let other chats in between."""
        game = self.asker.game.evolve(battle=None)
        self._record = self.asker.record.evolve(game=game if game.party else game.put(_SOMEBODY))
        self._notebook = self.asker.notebook.copy()
        writing.put(trial := self._change(self._record), self.pages)
        self._notebook = trial.notebook
        lines = {page: tables.commands_in(page.text) for page in self.pages}
        yield
        for page, own in lines.items():
            for text, mark in own:
                if _prepares(page, text):
                    self._prepare(page, text, mark)
                    yield
        for text in dict.fromkeys(text for own in lines.values() for text, _ in own):
            if (typed := posts.command_in(text)) and typed.command.name == "clock":
                self._wind(text)
                yield
        works: dict[str, Record] = {}
        for page, own in lines.items():
            earlier: list[Record] = []
            for text in (text for text, _ in own if not _prepares(page, text)):
                if text not in works and (after := self._check(page, text, earlier)):
                    works[text] = after
                earlier += [works[text]] if text in works else []
                yield

    def _prepare(self, page: Page, text: str, mark: str) -> None:
        """A line that has run before leaves alone what it made: wounds, a death, being shown."""
        try:
            done = self._run(text, self._record)
        except _Failed as failure:
            self.flaws.append(Flaw(page.title, text, str(failure)))
            return
        actions = [action for action in done.done if not action.looks] if done else []
        if not done or not actions:
            return
        if mark in self._notebook.marks(page.key) and not all(map(_creates, actions)):
            return
        stays_open = done.game.definitions != self._record.game.definitions
        if stays_open or not all(isinstance(action, ask.Preparation) for action in actions):
            self.flaws.append(Flaw(page.title, text, says.STAYS_OPEN))
            return
        self._record = done.record
        self.prepares += (action for action in actions if isinstance(action, ask.Preparation))
        self.used.append((page.key, mark))

    def _wind(self, text: str) -> None:
        """A clock that one page makes, any other may move."""
        with suppress(_Failed):
            done = self._run(text, self._record)
            if done and any(isinstance(action, ask.SetClock) for action in done.done):
                self._record = done.record

    def _check(self, page: Page, text: str, earlier: list[Record]) -> Record | None:
        """The game after it. «/hp волк -2» works only below its «/battle волк»."""
        failures = []
        changed = [record for record in earlier if record is not self._record]
        for record in (self._record, *changed[-_EARLIER_LINES:]):
            try:
                return done.record if (done := self._run(text, record)) else record
            except _Failed as failure:
                failures.append(str(failure))
        self.flaws.append(Flaw(page.title, text, failures[0]))
        return None

    def _run(self, text: str, record: Record) -> Change | None:
        """None if there is no telling now: it asks back, or has to wait for its moment."""
        if not (typed := posts.command_in(text)):
            raise _Failed(says.UNKNOWN_COMMAND)
        if not typed.command.on_pages:
            raise _Failed(NOT_FOR_A_PAGE)
        self._tries += 1
        if self._tries > MOST_TRIES:
            self.unchecked += 1
            return None
        change = self._change(record)
        try:
            with change.db.trial():
                obeying.run(change, self.incoming, [typed], Say(""), Dealt(change.dice, {}))
        except (Mistake, Refusal, Denied) as refused:
            reply = obeying.explain(refused)
            asks_how_many = any(_is_a_choice(each.does) for row in reply.rows for each in row)
            waits = isinstance(refused, Refusal) and refused.why in _NOT_YET
            if waits or (asks_how_many and not page_views.prepares(text)):
                return None
            raise _Failed(reply.text) from None
        return change

    def _change(self, record: Record) -> Change:
        asker = self.asker
        seat = replace(asker.seat, home=asker.seat.home or asker.seat.chat_id)
        request = asker.db, asker.host, SystemDice(), asker.now, seat, record, asker.origin
        change = Change(*request, asker.blank)
        change.notebook = self._notebook.copy()
        return change


def _prepares(page: Page, text: str) -> bool:
    return page_views.prepares(text) and not tables.table_in(page.text)


def _creates(action: ask.Action) -> bool:
    return isinstance(action, do.Admit) or (isinstance(action, do.Define) and not action.id)


def _is_a_choice(does: object) -> bool:
    """For whom, or how many. A doubt about a name is a flaw."""
    return isinstance(does, Say) and any(key.startswith("?") for key, _ in does.answers)
