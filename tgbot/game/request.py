"""What an action is carried out with."""

from dataclasses import dataclass, field
from datetime import datetime

from rules import play
from rules.characters import bestiary
from rules.model import house
from rules.model.actions import RuleAction
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.events import Event
from rules.model.ruleset import Ruleset
from rules.notation.dice import Dice
from tgbot.campaign.journal import Origin
from tgbot.campaign.record import Record
from tgbot.game.seats import Seat
from tgbot.store.database import Database


@dataclass
class Request:
    db: Database
    host: Ruleset
    dice: Dice
    now: datetime
    seat: Seat
    record: Record  # a blank one, which is never stored, in a chat with no game
    kind: Origin  # of the journal's entry
    blank: Record  # what a new campaign begins with
    _in_force: tuple[Campaign, Ruleset] | None = field(default=None, init=False, repr=False)

    @property
    def ruleset(self) -> Ruleset:
        """The campaign's own, which any action may change."""
        game, known = self.record.game, self._in_force
        if not known or known[0] is not game:
            same = known and (known[0].house, known[0].definitions) == (
                game.house,
                game.definitions,
            )
            known = game, known[1] if known and same else house.in_force(game, self.host)
            self._in_force = known
        return known[1]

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
        game, events = play.apply(self.game, action, self.ruleset, self.dice)
        if game is not self.game:
            self.update(game=game)
        return events
