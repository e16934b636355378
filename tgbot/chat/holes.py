"""Using a control. What was typed in a hole becomes the value of a field, and never grammar."""

import re
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import ValidationError

from rules.characters.bearing import in_secret
from rules.model.actions import Take
from rules.model.actions.base import May
from rules.russian.numerals import with_digits
from rules.russian.text import clip
from rules.things import lists
from tgbot.actions import Action, BeginAdventure, WritePages, codec
from tgbot.chat import obeying
from tgbot.chat.call import Call, Mistake
from tgbot.chat.notebook import intake
from tgbot.chat.reading import heroes
from tgbot.game import permissions
from tgbot.game.dice import Dealt
from tgbot.messages.controls import Control, Hole, Reads
from tgbot.views.mistakes import requests as says


def use(control: Control, typed: Mapping[str, str], dice: Dealt, call: Call) -> None:
    if obeying.needs_game(control):
        permissions.require_campaign(call.change)
    control = _filled(call, control, typed)
    if control.holes:
        for action in control.actions:  # nobody is asked a question only to be denied
            permissions.permit(call.change, action)
        call.prompt(control)
        return
    first = control.actions[0]
    if May.PLAYER in first.may:
        call.stand_in = next(map(call.game.find, first.actors()), None)
    dice.begin(type(first).__name__)
    match control.actions:  # the commands in a page are tried before it is written
        case [WritePages([page])]:
            intake.take_form(call, page)
        case [BeginAdventure(anyway=anyway)]:
            intake.take_adventure(call, anyway)
        case actions:
            call.do(*actions)


def _filled(call: Call, control: Control, typed: Mapping[str, str]) -> Control:
    """The holes that are left begin with one whose question has to be asked."""
    for hole in control.holes:
        text = typed.get(hole.name or hole.field, "").strip()
        if hole.question and not text:
            break
        call.refill = partial(_with, replace(control, holes=control.holes[1:]), hole.field)
        if hole.reads is Reads.THINGS and isinstance(taking := control.actions[0], Take):
            control = replace(control, does=_takings(taking, _listed(call, hole, text)))
        elif hole.reads is Reads.NEW_HERO:
            control = replace(control, does=heroes.new(call, text))
        elif text or not hole.optional:
            control = _with(control, hole.field, _value(call, hole, text))
        control = replace(control, holes=control.holes[1:])
    return control


def _value(call: Call, hole: Hole, text: str) -> object:
    match hole.reads:
        case Reads.PERSON:
            return call.user
        case Reads.HERO:
            return call.actor.id
        case Reads.FIGHTER:
            return call.fighter.id
        case Reads.TEXT | Reads.NEW_HERO:
            return _given(hole, text)
        case Reads.IDS:
            return _ids(hole, text)
        case Reads.FIRST_ID:
            return _ids(hole, text)[0]
        case Reads.OTHER_IDS:
            return _ids(hole, text)[1:]
        case Reads.THINGS:
            listed = _listed(call, hole, text)
            if stray := next((e for e in listed.entries if e.coins or e.place), None):
                raise Mistake(says.ONLY_THINGS.format(clip(stray.typed, 60)))
            return listed.items
        case Reads.SECRET:
            return in_secret(_given(hole, text), call.ruleset)
        case Reads.NOW:
            return call.change.now
        case Reads.GAIN:
            return abs(_number(_given(hole, text)))
        case Reads.NUMBER:
            return _number(_given(hole, text))
        case Reads.LOSS:
            return -abs(_number(_given(hole, text)))


def _listed(call: Call, hole: Hole, text: str) -> lists.Listed:
    return lists.read(_given(hole, text), call.ruleset).checked()


def _takings(usual: Take, listed: lists.Listed) -> tuple[Take, ...]:
    takings = (Take(usual.by, items, place, n) for place, items, n in listed.by_place(usual.place))
    return tuple(takings) or (usual,)


def _ids(hole: Hole, text: str) -> list[str]:
    return _given(hole, text.replace(",", " ").strip()).split()


def _given(hole: Hole, text: str) -> str:
    if not text:
        raise Mistake(hole.blank or says.BLANK)
    return text


def _number(text: str) -> int:
    digits = re.sub(r"[−–—]", "-", with_digits(text))
    if not re.fullmatch(r"[+-]?\s*(?:\d{1,9}|\d{1,3}(?:\s\d{3}){1,2})", digits):
        raise Mistake(says.NOT_A_NUMBER.format(clip(text, 60)))
    return int("".join(digits.split()))


def _with(control: Control, field: str, value: object) -> Control:
    path = field.split(".")

    def filled(action: Action) -> Action:
        if not hasattr(action, path[0]):
            return action
        stored = codec.encode(action)
        _put(stored, path, value)
        try:
            return codec.decode(stored)
        except ValidationError:
            raise Mistake(says.NOT_UNDERSTOOD.format(clip(str(value), 60))) from None

    return replace(control, does=tuple(map(filled, control.actions)))


def _put(stored: Any, path: list[str], value: object) -> None:
    """A step is a field, a key or an index; «*» is every item of a list, and «+» its one item,
    repeated for each of the values."""
    if isinstance(stored, dict) and len(stored) == 1 and (name := next(iter(stored)))[0].isupper():
        stored = stored[name]  # an action, under its name
    step, *rest = path
    if step == "+" and isinstance(value, list):
        stored[:] = [deepcopy(stored[0]) for _ in value]
        for item, each in zip(stored, value, strict=True):
            _put(item, rest, each)
        return
    if not isinstance(stored, list):
        keys: list[Any] = [step]
    else:
        keys = [*range(len(stored))] if step == "*" else [int(step)]
    for key in keys:
        if rest:
            _put(stored[key], rest, value)
        else:
            stored[key] = value
