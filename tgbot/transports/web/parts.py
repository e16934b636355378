"""What screens are made of. Templates get these, and never the game itself."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal
from urllib.parse import urlencode

from pydantic import StringConstraints

from rules.model.value import Value
from tgbot.messages.controls import Control

Screen = Literal["hero", "battle", "party", "gm"]
Tone = Literal["", "primary", "good", "warn", "bad"]
_Short = Annotated[str, StringConstraints(max_length=300)]


class Where(Value):
    """The reader's place. It is only a wish: a screen shows what this seat may see there."""

    screen: Screen | None = None  # None: wherever the game is
    who: _Short = ""  # whose card is open, or who acts in the battle
    panel: _Short = ""  # what slides up over the screen, as «kind:subject»

    @property
    def query(self) -> str:
        return urlencode(self.model_dump(exclude_defaults=True))


@dataclass
class Button:
    """With no control it only leads somewhere."""

    label: str
    control: Control | None = None
    go: Where | None = None  # for a control: once it is done
    note: str = ""
    why: str = ""  # not allowed now
    tone: Tone = ""
    value: str = ""  # set large, beside the label
    switch: bool | None = None  # the state of what it turns on and off
    repeats: bool = False  # a quick second tap is meant
    asks: bool = False  # what is typed in its form is the subject of the panel that it leads to


@dataclass(frozen=True)
class Variant:
    label: str
    value: str
    note: str = ""
    chosen: bool = False
    why: str = ""  # cannot be picked


@dataclass(frozen=True)
class Input:
    """Its value fills the hole of this name."""

    name: str
    label: str
    kind: Literal["text", "lines", "number", "one", "some", "counts"] = "text"
    value: str = ""
    most: int = 0  # characters, or the greatest number
    options: tuple[Variant, ...] = ()  # for text, these are suggestions
    least: int = 1  # for text, 0 makes it optional


@dataclass
class Block:
    title: str
    buttons: list[Button]
    inputs: tuple[Input, ...] = ()
    key: str = ""  # what is typed here is kept under it
    note: str = ""
    compact: bool = False  # short labels, side by side

    @property
    def rows(self) -> list[Button]:
        """What is refused for one reason shares a row, after all that is allowed."""
        if self.shared_why:
            return self.buttons
        refused: dict[str, list[str]] = {}
        for button in self.buttons:
            if button.why and not button.note:
                refused.setdefault(button.why, []).append(button.label)
        rows = [button for button in self.buttons if not button.why or button.note]
        return rows + [Button(" · ".join(labels), why=why) for why, labels in refused.items()]

    @property
    def shared_why(self) -> str:
        """One reason for all is said once."""
        reasons = {button.why for button in self.buttons}
        return reasons.pop() if len(reasons) == 1 else ""


def rows(title: str, buttons: list[Button], note: str = "") -> list[Block]:
    """Like the two below, it gives no block where there is nothing to tap."""
    return [Block(title, buttons, note=note)] if buttons else []


def strip(title: str, buttons: list[Button], note: str = "") -> list[Block]:
    return [Block(title, buttons, note=note, compact=True)] if buttons else []


def form(
    key: str, buttons: list[Button], *inputs: Input, title: str = "", note: str = ""
) -> list[Block]:
    return [Block(title, buttons, inputs, key, note, compact=True)] if buttons else []


@dataclass(frozen=True)
class Badge:
    """A condition, or a state in a battle."""

    label: str
    tone: Tone = ""
    left: str = ""
    count: str = ""  # the same, where there is room for a number only


@dataclass
class Portrait:
    """A character at a glance."""

    id: str
    name: str
    hue: int
    about: str
    health: str
    bar: tuple[int, int]
    tone: Tone
    alive: bool
    badges: list[Badge]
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


@dataclass(frozen=True)
class JournalRow:
    key: str
    heading: str
    text: str
    undone: bool


@dataclass
class Passage:
    """A part of a page of the notebook."""

    kind: Literal["text", "quotation", "remark", "buttons"]
    text: str = ""
    buttons: list[Button] = field(default_factory=list)


@dataclass
class Panel:
    title: str
    blocks: list[Block]
    about: str = ""
    portrait: Portrait | None = None
    stats: dict[str, str] = field(default_factory=dict)
    journal: list[JournalRow] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    picture: str = ""  # as a «data:» address


_Part = str | int | Where | Button | Block | Portrait | JournalRow | None
Shown = Mapping[str, "_Part | Shown | Sequence[_Part | Shown]"]  # by the names in a template
