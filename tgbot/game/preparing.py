"""What a GM means by an action that touches a secret."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import cast

from rules.characters import bearing
from rules.model import actions as do
from rules.model import events as ev
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.definitions import as_given, entries
from rules.model.effects import conditions
from rules.model.ruleset import Ruleset
from rules.model.secrets import is_concealed, lists_of, rewritten
from rules.russian.text import bare_name, fold, split_list, split_tags
from tgbot.actions import Action
from tgbot.campaign.reports import Fact, KeptSecret, LeftOpen
from tgbot.campaign.seen import Audience
from tgbot.game.request import Request

_MOST_REMINDERS = 3


def as_meant(request: Request, action: Action) -> Action:
    """Out of the group's sight it makes secrets, and anywhere it may name them."""
    if request.seat.audience is Audience.GM:
        action = action.prepared()
    elif not request.seat.is_gm:
        return action
    if isinstance(action, do.PutOn):
        return _staying_secret(request, action)
    if not request.game.secret_definitions:
        return action

    def given(texts: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(as_given(text, request.ruleset) for text in texts)

    def listed(held: object) -> object:
        if not isinstance(held, str):
            return given(cast(tuple[str, ...], held))
        return held if (new := given(old := split_list(held))) == old else ", ".join(new)

    def fields(values: Mapping[str, object]) -> dict[str, object]:
        return {k: listed(v) if k in lists_of(Character) else v for k, v in values.items()}

    match action:
        case do.Grant() | do.Take() | do.FillPurse():
            return replace(action, items=given(action.items))
        case do.AskRolls() if split_tags(action.trap)[1]:
            return replace(action, trap=as_given(action.trap, request.ruleset))
        case do.Learn():
            return replace(action, spells=str(listed(action.spells)))
        case do.SetFields() | do.Admit():
            return replace(action, values=fields(action.values))
        case _:
            return action


def _staying_secret(request: Request, action: do.PutOn) -> do.PutOn:
    borne = filter(is_concealed, request.character(action.who).conditions)
    if conditions.key(action.condition) not in map(conditions.key, borne):
        return action
    return replace(action, condition=bearing.in_secret(action.condition, request.ruleset))


def reminders(facts: Iterable[Fact]) -> list[Fact]:
    """Of what has just become a secret, with the way to show it."""
    kept: dict[str, Fact] = {}
    for fact in facts:
        match fact:
            case ev.Created(who) | ev.Edited(who) if who.secret:
                kept[who.id] = KeptSecret(who.name, who.id)
            case ev.Defined(entry) if entry.secret:
                kept[entry.id] = KeptSecret(entry.name)
            case ev.Defined(entry):
                kept[entry.id] = LeftOpen(entry.name)
            case ev.ConditionPut(_, text) if is_concealed(text):
                kept[conditions.key(text)] = KeptSecret(bare_name(text))
            case _:
                pass
    return list(kept.values())[:_MOST_REMINDERS]


def still_secret(game: Campaign, ruleset: Ruleset) -> list[KeptSecret]:
    """A copy on the scene opens with its entry of the bestiary, if it still has one."""
    creatures = [each for each in game.creatures if each.secret]
    stems = {each.name for each in creatures}
    on_scene = (each for each in game.characters if each.secret)
    creatures += [each for each in on_scene if each.name.rstrip("0123456789 ") not in stems]
    names = [each.name for each in entries(ruleset).values() if each.secret]

    def note(text: str) -> str:
        if is_concealed(text):
            names.append(bare_name(text))
        return text

    rewritten(game, note)
    effects = {fold(name): KeptSecret(name) for name in reversed(names)}
    return [*(KeptSecret(each.name, each.id) for each in creatures), *reversed(effects.values())]
