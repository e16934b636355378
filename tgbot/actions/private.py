"""Whispers, and a private chat's choice of game."""

from rules.model.actions.base import BaseAction, Manner, May, Via


class Whisper(BaseAction, may=May.ANYONE, manner=Manner.QUIET, via=Via.CHAT):
    to: tuple[str, ...]  # characters, whose players get it; none: the GMs
    text: str


class ListGames(BaseAction, may=May.STRANGER, manner=Manner.OWN_LOOK, via=Via.CHAT):
    pass


class ChooseGame(BaseAction, may=May.STRANGER, manner=Manner.QUIET, via=Via.CHAT):
    campaign_id: int | None  # None: the solo game, which is started if there is none


SeatAction = ListGames | ChooseGame  # these need no campaign
