"""A button in the chat or a control in the app: what it does, as values that are never parsed."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any

from pydantic import TypeAdapter

from rules.model.actions.base import stored_by
from tgbot.actions import Action, codec
from tgbot.messages.envelopes import Colour


@dataclass(frozen=True)
class Say:
    """A command that a person wrote, without its slash, or their phrase."""

    text: str
    answers: tuple[tuple[str, str], ...] = ()  # to the questions that were asked back
    line: tuple[str, ...] = ()  # of the notebook, if it is one: its page's key, and its mark
    phrase: bool = False


class Reads(StrEnum):
    """What fills a hole."""

    TEXT = "text"  # as it is; also a form's choice of an id, a member of an enum or a flag
    NUMBER = "number"
    LOSS = "loss"  # a number, taken as negative
    GAIN = "gain"  # a number, taken as positive
    IDS = "ids"  # a form's ticks, separated by commas
    FIRST_ID = "first_id"
    OTHER_IDS = "other_ids"
    THINGS = "things"  # a list of them; for a `Take`, with coins and places
    NEW_HERO = "new_hero"  # a name, with which the bonuses may come
    SECRET = "secret"  # a condition, which gets the tag that hides it
    NOW = "now"  # the moment of the tap
    PERSON = "person"  # the id of whoever taps
    HERO = "hero"  # of whoever taps
    FIGHTER = "fighter"  # the one whose move is awaited of whoever taps


@dataclass(frozen=True)
class Hole:
    """A field of the action, such as «amount» or «values.notes», and the name of a form's input."""

    field: str
    reads: Reads = Reads.TEXT
    optional: bool = False  # a blank leaves what the action has
    question: str = ""  # asked in the chat, where the reply fills it
    name: str = ""  # of the input, where it is not the field's
    blank: str = ""  # what to say if it is left so


Does = Action | tuple[Action, ...] | Say
_SAY = TypeAdapter(Say)


def _read(stored: Any) -> Does:
    if isinstance(stored, list):
        return tuple(map(codec.decode, stored))
    if "text" in stored:
        return _SAY.validate_python(stored)
    return codec.decode(stored)


def _written(does: Does) -> object:
    if isinstance(does, tuple):
        return list(map(codec.encode, does))
    return vars(does) if isinstance(does, Say) else codec.encode(does)


@dataclass(frozen=True)
class Control:
    """It runs under the permissions of whoever taps. Several actions run all or none."""

    label: str
    does: Annotated[Does, stored_by(_read, _written)] = ()  # pydantic would try every action
    holes: tuple[Hole, ...] = ()
    seen: tuple[str, ...] = ()  # journal paths; a change to one makes it stale
    user: int | None = None  # only this person may press
    each: bool = False  # everybody may use it once
    group: str = ""  # controls of one group are used up together
    url: str = ""  # a link, which does nothing else
    colour: Colour | None = None
    apart: bool = False  # its answer leaves the message that it is on alone
    redraws: bool = False  # its answer takes that message's place

    @property
    def actions(self) -> tuple[Action, ...]:
        if isinstance(self.does, Say):
            return ()
        return self.does if isinstance(self.does, tuple) else (self.does,)

    @property
    def in_battle(self) -> bool:
        return "battle" in self.seen

    def json(self) -> str:
        return _CONTROL.dump_json(self, exclude_defaults=True).decode()

    @staticmethod
    def of(json: str) -> "Control":
        return _CONTROL.validate_json(json)


_CONTROL = TypeAdapter(Control)
