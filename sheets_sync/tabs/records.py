"""A campaign as the rows of its tabs, and the way back: accepted cells become actions."""

from collections.abc import Callable, Mapping

from rules import play
from rules.model import definitions, house
from rules.model.actions import IssueId, RuleAction
from rules.model.campaign import Campaign
from rules.model.draft import Outcome
from rules.model.events import Event
from rules.model.refusal import Refusal
from rules.model.ruleset import Ruleset
from rules.notation.dice import NO_DICE
from sheets_sync.tabs.cells import Unreadable, explain
from sheets_sync.tabs.columns import NAME
from sheets_sync.tabs.tab import Row, Tab, TabView


class Records:
    """Collects one pass's changes. `edit`, `vet` and `admit` raise `Unreadable`."""

    def __init__(
        self,
        campaign: Campaign,
        ruleset: Ruleset,
        players: Mapping[int, str],
        screen: Callable[[Campaign], TabView] | None = None,
        in_secret: bool = False,
    ) -> None:
        """`screen` gives the audience's view of a campaign. Without it, they see all of it.

        With `in_secret`, the edits are a GM's, made out of the group's sight.
        """
        self._in_secret = in_secret
        self.campaign, self._host, self._players = campaign, ruleset, players
        self._screen = screen or self._whole
        self._seen = campaign, self._screen(campaign)
        self.events: list[Event] = []
        self.actions: list[RuleAction] = []  # what takes the stored campaign to `campaign`

    @property
    def view(self) -> TabView:
        if self._seen[0] is not self.campaign:
            self._seen = self.campaign, self._screen(self.campaign)
        return self._seen[1]

    def draft(self) -> "Records":
        """To try a merge on."""
        return Records(self.campaign, self._host, self._players, self._screen, self._in_secret)

    def rows(self, tab: Tab) -> dict[str, Row]:
        return tab.rows(self.view)

    def all_names(self, tab: Tab, rows: Mapping[str, Row]) -> dict[str, str]:
        """By ID, the secret ones too: only so that a row which holds one is known and cleared."""
        if tab.holds_secrets and self.view.game is not self.campaign:
            rows = tab.rows(self._whole(self.campaign)) | dict(rows)
        return {record_id: str(row[NAME.field]) for record_id, row in rows.items()}

    def fresh_id(self) -> str:
        self.campaign, record_id = self.campaign.fresh_id(self._in_secret)
        self.actions.append(IssueId())
        return record_id

    def edit(self, tab: Tab, record_id: str, values: Row) -> None:
        if not self._in_secret and self._is_overridden_in_secret(record_id):
            raise Unreadable("эту запись сейчас правит только мастер")
        self._do(tab.edit(self.campaign, self.view.ruleset, record_id, values))

    def vet(self, tab: Tab, values: Row) -> None:
        """Try `admit`, and keep nothing."""
        self._try(tab.admit(self.campaign, self.view.ruleset, "", values))

    def admit(self, tab: Tab, record_id: str, values: Row) -> None:
        self._do(tab.admit(self.campaign, self.view.ruleset, record_id, values))

    def _is_overridden_in_secret(self, record_id: str) -> bool:
        """The group's row is then the built-in one, and an edit of it would land on the secret."""
        entries = definitions.entries(house.in_force(self.campaign, self._host))
        found = self.campaign.find(record_id) or entries.get(record_id)
        return bool(found and found.secret)

    def _whole(self, campaign: Campaign) -> TabView:
        return TabView(campaign, house.in_force(campaign, self._host), self._players)

    def _try(self, action: RuleAction) -> Outcome:
        """An edit is tried before it is carried out, so it cannot roll."""
        ruleset = house.in_force(self.campaign, self._host)
        action = action.prepared() if self._in_secret else action
        try:
            return play.apply(self.campaign, action, ruleset, NO_DICE)
        except Refusal as refusal:
            raise Unreadable(explain(refusal)) from None

    def _do(self, action: RuleAction) -> None:
        campaign, events = self._try(action)
        if campaign != self.campaign:  # another spelling of the same is no news
            self.campaign = campaign
            self.events += events
            self.actions.append(action)
