"""What screens are made of. Templates get these, and never the game itself."""

from dataclasses import dataclass, field
from typing import Annotated, Literal
from urllib.parse import urlencode

from pydantic import StringConstraints

from rules.model.value import Value
from tgbot.actions import Action
from tgbot.messages.controls import Control

Screen = Literal["hero", "battle", "party", "gm"]
Tone = Literal["", "primary", "good", "warn", "bad"]
_Short = Annotated[str, StringConstraints(max_length=300)]


class Where(Value):
    """The reader's place. It is only a wish: a screen shows what this seat may see there."""

    screen: Screen | None = None  # None: wherever the game is
    who: _Short = ""  # whose card is open, or who acts in the battle
    panel: _Short = ""  # what slides up over the screen, as «kind:subject»
    grid: bool = False  # the GM's encounter is for the field of slots

    @property
    def query(self) -> str:
        return urlencode(self.model_dump(exclude_defaults=True))


@dataclass
class Deed:
    """A button. With no command it only leads somewhere."""

    label: str
    command: Control | None = None
    action: Action | None = None  # what the command comes to, unless that depends on typed text
    go: Where | None = None  # for a command: once it is done
    note: str = ""
    figure: str = ""  # set large, beside the label
    why: str = ""  # not allowed now
    tone: Tone = ""
    switch: bool | None = None  # the state of what it turns on and off
    aside: bool = False  # changes nothing, and is answered on the page alone


@dataclass(frozen=True)
class Option:
    label: str
    value: str
    note: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class Field:
    """Its value goes in place of «{name}» in a command's line."""

    name: str
    label: str
    kind: Literal["text", "lines", "number", "one", "some", "counts"] = "text"
    value: str = ""
    most: int = 0  # characters, or the greatest number
    options: tuple[Option, ...] = ()  # for text, these are suggestions


@dataclass
class Group:
    title: str
    deeds: list[Deed]
    key: str = ""  # what is typed here is kept under it
    fields: tuple[Field, ...] = ()
    note: str = ""
    compact: bool = False  # short labels, side by side

    @property
    def rows(self) -> list[Deed]:
        """What is refused for one reason shares a row, after all that is allowed."""
        rows = [deed for deed in self.deeds if not deed.why or deed.note or self.shared_why]
        refused: dict[str, list[str]] = {}
        for deed in (deed for deed in self.deeds if deed not in rows):
            refused.setdefault(deed.why, []).append(deed.label)
        return rows + [Deed(" · ".join(labels), why=why) for why, labels in refused.items()]

    @property
    def shared_why(self) -> str:
        """One reason for all is said once."""
        reasons = {deed.why for deed in self.deeds}
        return reasons.pop() if len(reasons) == 1 else ""


@dataclass(frozen=True)
class Mark:
    """A condition, or a state in a battle."""

    label: str
    tone: Tone = ""
    left: str = ""
    count: str = ""  # the same, where there is room for a number only


@dataclass
class Figure:
    """A character at a glance."""

    id: str
    name: str
    hue: int
    about: str
    health: str
    bar: tuple[int, int]
    tone: Tone
    alive: bool
    marks: list[Mark]
    go: Where | None = None
    active: bool = False
    chance: str = ""  # of hitting them

    @property
    def number(self) -> str:
        """Of a copy. It is what tells two goblins apart, so it is never cut off."""
        last = self.name.rpartition(" ")[2]
        return last if last.isdecimal() and len(last) < 4 else ""

    @property
    def stem(self) -> str:
        return self.name.removesuffix(self.number).rstrip()

    @property
    def initial(self) -> str:
        return next(filter(str.isalpha, self.name), "?").upper()


@dataclass
class Panel:
    title: str
    groups: list[Group]
    about: str = ""
    figure: Figure | None = None
    stats: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Happening:
    id: int
    at: str
    author: str
    text: str
    undone: bool
