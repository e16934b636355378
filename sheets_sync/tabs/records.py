"""The campaign as rows of a tab, and the way back: accepted cells become edits by the rules."""

from collections.abc import Mapping

from rules.characters import bestiary, edits
from rules.effects import book
from rules.model import definitions, house
from rules.model.actions import Admit, CharacterAction, Define, IssueId, SetFields
from rules.model.campaign import Campaign
from rules.model.character import Character, Place, Role
from rules.model.draft import Outcome
from rules.model.effects import conditions, stats
from rules.model.events import Event
from rules.model.ruleset import Ruleset
from sheets_sync.tabs import overlong
from sheets_sync.tabs.cells import Value
from sheets_sync.tabs.columns import BESTIARY, DEFINITIONS, Tab

Row = dict[str, Value]


def status(character: Character, campaign: Campaign) -> str:
    if not character.alive:
        return "мёртв"
    if campaign.fighter(character.id):
        return "в бою"
    if character.role is Role.RETIRED:
        return "на покое"
    return "в запасе" if character.benched else "в игре"


class Records:
    """Collects one pass's changes. `edit`, `vet` and `admit` raise the rules' `Refusal`."""

    def __init__(self, campaign: Campaign, ruleset: Ruleset, players: Mapping[int, str]) -> None:
        self.campaign, self._host, self._players = campaign, ruleset, players
        self.events: list[Event] = []
        self.actions: list[
            CharacterAction | Define
        ] = []  # what takes the stored campaign to `campaign`

    @property
    def _ruleset(self) -> Ruleset:
        return house.in_force(self.campaign, self._host)

    def draft(self) -> "Records":
        """To try a merge on."""
        return Records(self.campaign, self._host, self._players)

    def rows(self, tab: Tab) -> dict[str, Row]:
        campaign, ruleset = self.campaign, self._ruleset
        if tab is DEFINITIONS:
            return {key: entry._asdict() for key, entry in definitions.entries(ruleset).items()}
        shown = bestiary.entries(campaign, ruleset) if tab is BESTIARY else campaign.roster
        return {character.id: self._row(tab, character, ruleset) for character in shown}

    def row(self, tab: Tab, record_id: str) -> Row:
        """Of a record that has just been made."""
        if entry := definitions.entries(self._ruleset).get(record_id):
            return entry._asdict()
        return self._row(tab, self.campaign.character(record_id), self._ruleset)

    def is_built_in(self, record_id: str) -> bool:
        """An entry of the bestiary or of «Справочник» that the GM has never changed."""
        if entry := definitions.entries(self._ruleset).get(record_id):
            return entry == definitions.built_in(self._ruleset).get(record_id)
        return self.campaign.find(record_id) is None

    def fresh_id(self) -> str:
        self.campaign, record_id = self.campaign.fresh_id()
        self.actions.append(IssueId())
        return record_id

    def edit(self, record_id: str, values: Row) -> None:
        campaign, ruleset = self.campaign, self._ruleset
        if record_id in definitions.entries(ruleset):
            self._define(record_id, values)
            return
        stored = bestiary.lookup(campaign, record_id, ruleset)
        for place in Place:
            if isinstance(shown := values.get(place), tuple):
                values = values | {place.value: shown + overlong.tail(stored.items(place))}
        self._keep(edits.edit(campaign, record_id, values, ruleset))
        self.actions.append(SetFields(record_id, dict(values), spill=True))

    def vet(self, tab: Tab, values: Row) -> None:
        """Try `admit`, and keep nothing."""
        if tab is DEFINITIONS:
            book.define(self.campaign, "", values, self._ruleset)
        else:
            self._admitted(tab, "", values)

    def admit(self, tab: Tab, record_id: str, values: Row) -> None:
        if tab is DEFINITIONS:
            self._define(record_id, values)
            return
        self._keep(self._admitted(tab, record_id, values))
        self.actions.append(Admit(dict(values), self.campaign.character(record_id).role, record_id))

    def _admitted(self, tab: Tab, record_id: str, values: Row) -> Outcome:
        role = Role.TEMPLATE if tab is BESTIARY else Role.HERO
        return edits.admit(self.campaign, record_id, values, self._ruleset, role)

    def _define(self, record_id: str, values: Row) -> None:
        outcome = book.define(self.campaign, record_id, values, self._ruleset)
        if outcome[0] != self.campaign:  # another spelling of the same is no news
            self._keep(outcome)
            self.actions.append(Define(dict(values), record_id))

    def _keep(self, outcome: Outcome) -> None:
        self.campaign, events = outcome
        self.events += events

    def _row(self, tab: Tab, character: Character, ruleset: Ruleset) -> Row:
        values: Row = character.__dict__ | {
            "armor": stats.armor(character, ruleset),
            "conditions": conditions.public(character),
            "player": "" if character.owner is None else self._players.get(character.owner, ""),
            "status": status(character, self.campaign),
        }
        return {field: overlong.head(values[field]) for field in tab.by_field}
