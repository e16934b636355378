"""The command table. It gives the menu and the permissions, for every transport."""

import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from rules.russian.text import fold
from tgbot.actions import Action
from tgbot.chat.call import Call
from tgbot.chat.reading.story import Takes as Takes
from tgbot.views.manual import SECTIONS, Described

Handler = Callable[[Call], None]

# Finding names in a text is slow enough to need a bound. Free text and rosters get a longer one.
USUAL_LENGTH, LONG = 400, 2500
CommandList = list[tuple[str, str]]

_FOR_ALL = "me check roll inv party turn attack recap shop new help start"
# These refuse nobody, since a player may look, but it is a GM who works with them.
_FOR_GMS = "battle field effect set hp give coins scene note whisper bestiary define sim settings"


@dataclass(frozen=True)
class Command(Described):
    handler: Handler
    gm: bool
    campaign: bool  # needs one
    acts: bool  # takes «за <имя>»
    longest: int  # of its arguments, in characters
    roster: bool  # needs to know who administers the chat
    takes: Takes
    alone: bool  # shares a message with no other command
    secret: bool  # obeys «тайно»; any other refuses it

    @property
    def on_pages(self) -> bool:
        """Whether a line of the notebook may be this. Those that stand alone are about the bot."""
        return not self.alone or self.name in ("page", "whisper")


_registered: list[Command] = []


def command(
    described: Described,
    *,
    gm: bool = False,
    campaign: bool = True,
    acts: bool = False,
    roster: bool = False,
    longest: int = USUAL_LENGTH,
    takes: Takes = Takes.WORDS,
    alone: bool = False,
    secret: bool = False,
    bare: Action | None = None,
) -> Callable[[Handler], Handler]:
    """With no words after it, a command does `bare`, if it has one, and not its handler."""

    def register(handler: Handler) -> Handler:
        def handle(call: Call) -> None:
            return call.do(bare) if bare and not call.text else handler(call)

        traits = (gm, campaign, acts, longest, roster, takes, alone, secret)
        entry = Command(described.names, described.about, described.example, handle, *traits)
        _registered.append(entry)
        return handler

    return register


@cache
def commands() -> tuple[Command, ...]:
    """Every module of `tgbot.chat.commands` adds its own."""
    package = importlib.import_module("tgbot.chat.commands")
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        importlib.import_module(module.name)
    order = [each.name for section in SECTIONS for each in section.commands]
    _registered.sort(key=lambda each: order.index(each.name))
    return tuple(_registered)


@cache
def by_name() -> dict[str, Command]:
    return {fold(name): each for each in commands() for name in each.names}


def players_menu(private: bool, app: bool) -> CommandList:
    """What Telegram offers on «/». The rest can still be typed, and /help has them all."""
    names = _FOR_ALL.split()
    if private:
        names += ["whisper", "game"]
    return _menu(["app", *names] if app else names)


def gms_menu(private: bool, app: bool) -> CommandList:
    own = [command.name for command in commands() if command.gm]
    shared = [name for name, _ in players_menu(private, app)]
    return _menu([*_FOR_GMS.split(), *own, *shared, "gm", "export"])


def _menu(names: list[str]) -> CommandList:
    return [(name, by_name()[name].about) for name in dict.fromkeys(names)]
