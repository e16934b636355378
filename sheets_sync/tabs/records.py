"""A campaign as the rows of its tabs, and the way back: accepted cells become actions."""

from collections.abc import Mapping

from rules import play
from rules.model import house
from rules.model.actions import IssueId, RuleAction
from rules.model.campaign import Campaign
from rules.model.draft import Outcome
from rules.model.events import Event
from rules.model.ruleset import Ruleset
from sheets_sync.tabs.tab import Row, Tab, View


class _NoDice:
    def roll(self, sides: int) -> int:
        raise AssertionError("An edit is tried before it is carried out, so it cannot roll")


class Records:
    """Collects one pass's changes. `edit`, `vet` and `admit` raise the rules' `Refusal`."""

    def __init__(self, campaign: Campaign, ruleset: Ruleset, players: Mapping[int, str]) -> None:
        self.campaign, self._host, self._players = campaign, ruleset, players
        self.events: list[Event] = []
        self.actions: list[RuleAction] = []  # what takes the stored campaign to `campaign`

    @property
    def view(self) -> View:
        return View(self.campaign, house.in_force(self.campaign, self._host), self._players)

    def draft(self) -> "Records":
        """To try a merge on."""
        return Records(self.campaign, self._host, self._players)

    def rows(self, tab: Tab) -> dict[str, Row]:
        return tab.rows(self.view)

    def fresh_id(self) -> str:
        self.campaign, record_id = self.campaign.fresh_id()
        self.actions.append(IssueId())
        return record_id

    def edit(self, tab: Tab, record_id: str, values: Row) -> None:
        self._do(tab.edit(self.view, record_id, values))

    def vet(self, tab: Tab, values: Row) -> None:
        """Try `admit`, and keep nothing."""
        self._try(tab.admit(self.view, "", values))

    def admit(self, tab: Tab, record_id: str, values: Row) -> None:
        self._do(tab.admit(self.view, record_id, values))

    def _try(self, action: RuleAction) -> Outcome:
        ruleset = house.in_force(self.campaign, self._host)
        return play.apply(self.campaign, action, ruleset, _NoDice())

    def _do(self, action: RuleAction) -> None:
        campaign, events = self._try(action)
        if campaign != self.campaign:  # another spelling of the same is no news
            self.campaign = campaign
            self.events += events
            self.actions.append(action)
