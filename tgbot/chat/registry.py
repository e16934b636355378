"""The command table. It gives the menu, /help and the permissions, for every transport."""

import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import cache

from rules.russian.text import fold
from tgbot.chat.call import Call
from tgbot.chat.reading.story import Takes

Handler = Callable[[Call], None]

# Finding names in a text is slow enough to need a bound. Free text and rosters get a longer one.
USUAL_LENGTH, LONG = 400, 2500


class Section(Enum):
    START = "Начало"
    ROLLS = "Броски"
    HERO = "Персонаж"
    THINGS = "Вещи"
    BATTLE = "Бой"
    REST = "Отдых"
    STORY = "Долгая игра"
    GM = "Мастеру"
    SHEET = "Таблица"


@dataclass(frozen=True)
class Command:
    names: tuple[str, ...]  # the Latin one for the menu, the Russian one, then any others
    about: str
    example: str  # one for each line
    section: Section
    handler: Handler
    gm: bool
    campaign: bool  # needs one
    acts: bool  # takes «за <имя>»
    longest: int  # of its arguments, in characters
    roster: bool  # needs to know who administers the chat
    takes: Takes
    alone: bool  # shares a message with no other command

    @property
    def name(self) -> str:
        return self.names[0]


_registered: list[Command] = []


def command(
    *names: str,
    about: str,
    example: str,
    section: Section,
    gm: bool = False,
    campaign: bool = True,
    acts: bool = False,
    roster: bool = False,
    longest: int = USUAL_LENGTH,
    takes: Takes = Takes.WORDS,
    alone: bool = False,
) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        traits = (gm, campaign, acts, longest, roster, takes, alone)
        _registered.append(Command(names, about, example, section, handler, *traits))
        return handler

    return register


@cache
def commands() -> tuple[Command, ...]:
    """Every module of `tgbot.chat.commands` adds its own."""
    package = importlib.import_module("tgbot.chat.commands")
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        importlib.import_module(module.name)
    order = list(Section)
    return tuple(sorted(_registered, key=lambda c: (order.index(c.section), c.handler.__module__)))


@cache
def by_name() -> dict[str, Command]:
    return {fold(name): each for each in commands() for name in each.names}
