"""Orders and automatic play."""

from rules.forecast.orders import Orderable
from rules.model.actions.base import BaseAction, Manner, May, Via


class GiveOrder(BaseAction, may=May.PLAYER, manner=Manner.QUIET, via=Via.CHAT):
    by: str
    deeds: tuple[Orderable, ...]
    more: bool = False  # added to the standing order, and not in its place


class CancelOrder(BaseAction, may=May.PLAYER, manner=Manner.QUIET):
    by: str


class ShowOrders(BaseAction, may=May.PLAYER, manner=Manner.OWN_LOOK, via=Via.CHAT):
    by: str
    more: bool = False
    recall: bool = True  # the standing order is spelt out, even in the group


OrderAction = GiveOrder | CancelOrder | ShowOrders


class SetAutopilot(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    by: str
    on: bool


class PlayOn(BaseAction, may=May.GM, manner=Manner.ALOUD):
    """Let automatic play go on; where there is none to go on, play the NPCs' turn."""


class PlayAutomatically(BaseAction, may=May.CLOCK, manner=Manner.ALOUD, via=Via.NONE):
    """Every move that waits for nobody."""


class PlayOverdue(BaseAction, may=May.CLOCK, manner=Manner.ALOUD, via=Via.NONE):
    pass


AutomaticAction = SetAutopilot | PlayOn | PlayAutomatically | PlayOverdue
