"""Whispers, and a private chat's choice of game."""

from rules.model.actions.base import BaseAction, Manner, May


class Whisper(BaseAction, may=May.ANYONE, manner=Manner.QUIET):
    to: tuple[str, ...]  # characters, whose players get it; none: the GMs
    text: str


class ListGames(BaseAction, may=May.STRANGER, manner=Manner.OWN_LOOK):
    pass


class ChooseGame(BaseAction, may=May.STRANGER, manner=Manner.QUIET):
    campaign_id: int | None  # None: the solo game, which is started if there is none


SeatAction = ListGames | ChooseGame  # these need no campaign
