"""Whispers, and a private chat's choice of game."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Letter:
    """For one person's private chat, and no other audience."""

    user: int
    author: str
    text: str
    back: tuple[str, ...] | None  # whom an answer goes to, as in a `Whisper`; None: nobody


@dataclass(frozen=True)
class Whispered:
    to: tuple[str, ...]
    overheard: bool  # it was typed in the group


@dataclass(frozen=True)
class Game:
    id: int
    title: str  # of its chat
    gms: tuple[str, ...]
    hero: str
    solo: bool
    is_gm: bool


@dataclass(frozen=True)
class GamesListed:
    games: tuple[Game, ...]
    current: int | None


PrivateReport = Letter | Whispered | GamesListed
