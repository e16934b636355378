"""What can be asked for in a game over days."""

from dataclasses import dataclass
from typing import Literal

from rules.forecast.orders import Orderable


@dataclass(frozen=True, slots=True)
class GiveOrder:
    by: str
    deeds: tuple[Orderable, ...]
    more: bool = False  # added to the standing order, and not in its place


@dataclass(frozen=True, slots=True)
class CancelOrder:
    by: str


@dataclass(frozen=True, slots=True)
class ShowOrders:
    by: str
    more: bool = False
    recall: bool = True  # the standing order is spelt out


@dataclass(frozen=True, slots=True)
class SetAutopilot:
    by: str
    on: bool


@dataclass(frozen=True, slots=True)
class PlayOn:
    """Let automatic play go on; where there is none to go on, play the NPCs' turn."""


@dataclass(frozen=True, slots=True)
class PlayAutomatically:
    """Every move that waits for nobody."""


@dataclass(frozen=True, slots=True)
class PlayOverdue:
    pass


@dataclass(frozen=True, slots=True)
class SetScene:
    text: str


@dataclass(frozen=True, slots=True)
class AddNote:
    text: str


@dataclass(frozen=True, slots=True)
class RemoveNote:
    number: int  # from 1


@dataclass(frozen=True, slots=True)
class ShowStory:
    part: Literal["scene", "notes", "recap"]


@dataclass(frozen=True, slots=True)
class Whisper:
    to: tuple[str, ...]  # characters, whose players get it; none: the GMs
    text: str


@dataclass(frozen=True, slots=True)
class ListGames:
    pass


@dataclass(frozen=True, slots=True)
class ChooseGame:
    campaign_id: int | None  # None: the solo game, which is started if there is none


OrderAction = GiveOrder | CancelOrder | ShowOrders
AutomaticAction = SetAutopilot | PlayOn | PlayAutomatically | PlayOverdue
StoryAction = SetScene | AddNote | RemoveNote | ShowStory
SeatAction = ListGames | ChooseGame  # these need no campaign
SlowAction = OrderAction | AutomaticAction | StoryAction | SeatAction | Whisper

BY_ITS_PLAYER = OrderAction | SetAutopilot
BY_ANYONE = StoryAction | SeatAction | Whisper
BY_CLOCK = PlayAutomatically | PlayOverdue
LOOKS = ShowOrders | ShowStory | ListGames
