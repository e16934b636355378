"""What an action is carried out with."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime

from rules import play
from rules.characters import bestiary
from rules.model import house
from rules.model.actions import RuleAction
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.events import Event
from rules.model.refusal import Refusal
from rules.model.ruleset import Ruleset
from rules.notation.dice import Dice
from tgbot.campaign.journal import Origin
from tgbot.campaign.record import Record
from tgbot.campaign.seen import Audience
from tgbot.game import audiences
from tgbot.game.audiences import View, secrets, veil
from tgbot.game.seats import Seat
from tgbot.store.database import Database
from tgbot.store.notebook import Notebook


@dataclass
class Request:
    db: Database
    host: Ruleset
    dice: Dice
    now: datetime
    seat: Seat
    record: Record  # a blank one, which is never stored, in a chat with no game
    origin: Origin  # of the journal's entry
    blank: Record  # what a new campaign begins with
    app_link: Callable[[int, int], str] | None = None  # see `Door.app_link`
    for_the_group: bool = field(default=False, init=False)  # a line of the notebook is being run

    def __post_init__(self) -> None:
        self.notebook = Notebook(self.db, self.campaign_id)
        # Each with the value that it was made from.
        self._in_force: tuple[Campaign, Ruleset] | None = None
        self._groups_view: tuple[Record, View] | None = None
        self._known: tuple[Record, View] | None = None

    @property
    def ruleset(self) -> Ruleset:
        """The campaign's own, which any action may change."""
        if not self._in_force or self._in_force[0] is not self.game:
            self._in_force = self.game, house.in_force(self.game, self.host)
        return self._in_force[1]

    def view(self, audience: Audience) -> View:
        if audience is Audience.GM:
            return audiences.view(audience, self.record, self.ruleset)
        if not self._groups_view or self._groups_view[0] is not self.record:
            self._groups_view = self.record, audiences.view(audience, self.record, self.ruleset)
        return self._groups_view[1]

    @property
    def seen(self) -> View:
        """What may be shown where the request came from."""
        return self.view(self.seat.audience)

    @property
    def known(self) -> View:
        """What the asker's words are read against: a GM can name a secret anywhere."""
        record, seat = self.record, self.seat
        if not self._known or self._known[0] is not record:
            aloud = seat.is_gm and seat.audience is Audience.GROUP
            known = audiences.for_a_gm_in_the_group(record, self.ruleset) if aloud else self.seen
            self._known = record, known
        return self._known[1]

    @contextmanager
    def without_secrets(self) -> Iterator[None]:
        """For working out what the group is shown, such as odds and legal moves."""
        whole = self.record
        if (game := secrets.taken_out(whole.game)) is not whole.game:
            self.record = whole.evolve(game=game)
        try:
            yield
        finally:
            self.record = whole

    @property
    def game(self) -> Campaign:
        return self.record.game

    @property
    def campaign_id(self) -> int:
        return self.seat.campaign_id or 0

    def character(self, character_id: str) -> Character:
        """Any character or entry of the bestiary."""
        return bestiary.lookup(self.game, character_id, self.ruleset)

    def update(self, **changes: object) -> None:
        self.record = self.record.evolve(**changes)

    def play(self, action: RuleAction) -> tuple[Event, ...]:
        try:
            game, events = play.apply(self.game, action, self.ruleset, self.dice)
        except Refusal as refusal:
            raise veil.refused(refusal, self.known.game) from None
        if game is not self.game:
            self.update(game=game)
        return events
