"""Each audience's view of a campaign and of what happened. Nothing else hides anything.

The GM's view is the record itself. The group's lacks what `secrets` takes out, and has the NPCs
whose numbers are hidden as `veil` leaves them. Messages, readers of names, pictures, pages, tabs
and files are made from a view, so none of them can leak by forgetting a check.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.characters import bestiary
from rules.model import house
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.ruleset import Ruleset
from tgbot.campaign.record import Record
from tgbot.campaign.reports import Fact
from tgbot.campaign.seen import Audience, Seen
from tgbot.game.audiences import notebook, secrets, veil
from tgbot.store.notebook import Notebook


@dataclass(frozen=True)
class View:
    audience: Audience
    record: Seen
    ruleset: Ruleset  # in force, as far as this audience knows «Справочник»

    @property
    def game(self) -> Campaign:
        return self.record.game

    @property
    def creatures(self) -> tuple[Character, ...]:
        """The bestiary's patterns, the built-in ones included."""
        listed = bestiary.entries(self.game, self.ruleset)
        return veil.over(listed, self._hides_numbers) if self._hides_numbers else listed

    def told(self, facts: Iterable[Fact]) -> list[Fact]:
        """One for each: the same object if it hides nothing, `Withheld` if nothing is left."""
        if self.audience is Audience.GM:
            return list(facts)
        hidden = self._hides_numbers
        return [veil.told(secrets.told(fact), hidden) for fact in facts]

    @property
    def _hides_numbers(self) -> bool:
        return self.audience is Audience.GROUP and self.record.settings.hidden


def view(audience: Audience, record: Record, ruleset: Ruleset) -> View:
    """`ruleset` is the host's, or any made from it."""
    game = record.game
    if audience is Audience.GROUP:
        record = notebook.without_secret_clocks(record)
        game = veil.over_all(secrets.taken_out(game), record.settings.hidden)
    seen = Seen(record if game is record.game else record.evolve(game=game))
    return View(audience, seen, house.in_force(game, ruleset))


def for_a_gm_in_the_group(record: Record, ruleset: Ruleset) -> View:
    """To read names against. Things go by their shown text, which any answer may repeat."""
    if (game := secrets.with_things_shown(record.game)) is not record.game:
        record = record.evolve(game=game)
    return view(Audience.GM, record, ruleset)


def has_secrets(record: Record, pages: Notebook) -> bool:
    game = record.game
    marked = any(c.secret for c in game.characters) or any(c.secret for c in record.clocks)
    return marked or secrets.taken_out(game) is not game or not pages.is_empty
