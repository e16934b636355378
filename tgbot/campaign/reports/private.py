"""Whispers, and a private chat's choice of game."""

from rules.model.fact import BaseFact


class Letter(BaseFact):
    """For one person's private chat, and no other audience."""

    user: int
    author: str
    text: str
    back: tuple[str, ...] | None  # whom an answer goes to, as in a `Whisper`; None: nobody


class Whispered(BaseFact):
    to: tuple[str, ...]
    overheard: bool  # it was typed in the group


class Game(BaseFact):
    id: int
    title: str  # of its chat
    gms: tuple[str, ...]
    hero: str
    solo: bool
    is_gm: bool


class GamesListed(BaseFact):
    games: tuple[Game, ...]
    current: int | None


PrivateReport = Letter | Whispered | GamesListed
