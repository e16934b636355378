"""Reading a fighter's move, for this turn or for an order. No words for it ask for a menu."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rules.battle import backpack_search, casting
from rules.forecast.orders import Orderable
from rules.model import actions as do
from rules.model import tags
from rules.model.battle import Battlefield
from rules.model.character import Character
from rules.model.tags import Topic
from rules.russian.text import bare_name
from tgbot.actions import ShowMoves
from tgbot.campaign.reports import When
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import attempts, lookup, phrases, targets, things
from tgbot.game.battle import menu
from tgbot.views.mistakes import battle as says

Read = Orderable | ShowMoves


def read(call: Call, name: str, when: When = When.NOW) -> Read:
    return completed(call, READERS[name](call), when)


def completed(call: Call, move: Read, when: When) -> Read:
    """With no target named, a move gets the only one that it can have, or else a question."""
    if isinstance(move, ShowMoves):
        return replace(move, when=when)
    if not isinstance(move, do.Attack | do.Cast) or move.target:
        return move
    game, ruleset = menu.rehearsal(call.record, move.by, when, call.ruleset), call.ruleset
    if isinstance(move, do.Cast):
        power = casting.power_of(game, move, ruleset)
        for_oneself = power.friendly and not power.traits.area
        if for_oneself or menu.is_told(game, move, ruleset):
            return move
    if not menu.takes_target(game, move, ruleset):
        return move
    options = menu.unless_all_refused(menu.at_each(game, move, ruleset))
    legal = [each.action for each in options if not each.refusal]
    ids = [each.target or "" for each in legal if isinstance(each, do.Attack | do.Cast)]
    names = {each: game.character(each).name for each in ids}
    question = says.PICK_A_TARGET.format(game.character(move.by).name)
    return replace(move, target=call.ask("?target", question, names) if ids[1:] else ids[0])


def _strike(call: Call, aimed: bool) -> Read:
    targets.take_named_attacker(call)
    me = call.fighter
    text, advantage = attempts.advantage(call.text)
    text, then = targets.split_move(call, text, me)
    target, weapon = targets.target_and_weapon(call, text, me)
    return do.Attack(me.id, target.id if target else "", weapon, advantage, aimed, then)


def _performed(call: Call) -> tuple[Character, str, do.Move | None]:
    """For what can be done both in a battle and outside one."""
    if not call.game.battle:
        return call.actor, call.text, None
    return call.fighter, *targets.split_move(call, call.text, call.fighter)


def _cast(call: Call) -> Read:
    me, text, then = _performed(call)
    if not text:
        return ShowMoves(me.id, "cast")
    power, named = targets.power_and_targets(call, text, me)
    first, *more = [each.id for each in named] or [""]
    return do.Cast(me.id, power.name, first or None, then, tuple(more))


def _drink(call: Call) -> Read:
    me, text, then = _performed(call)
    if not text:
        return ShowMoves(me.id, "drink")
    if not lookup.carries(me, text) and lookup.split_name(call, text, from_end=True, spare=1)[0]:
        raise Mistake(says.POTION_FOR_ANOTHER)
    return do.Drink(me.id, _opened(text, me) or lookup.item(call, text, me), then)


def _opened(typed: str, owner: Character) -> str | None:
    """Of flasks that differ only in what is left in them, the one to finish first."""
    alike = {item: tags.read(item) for item in things.lookalikes(typed, owner.belongings)}
    others = {tuple(each.about(*set(Topic) - {Topic.USES})) for each in alike.values()}
    if len(others) != 1 or len(set(map(bare_name, alike))) != 1:
        return None
    return min(alike, key=lambda item: (alike[item].left == 0, alike[item].charges or math.inf))


def _fetch(call: Call) -> Read:
    backpack_search.require_battle(call.game)
    me, text, then = _performed(call)
    return do.Fetch(me.id, lookup.item(call, text, me), then) if text else ShowMoves(me.id, "fetch")


def _move(call: Call) -> Read:
    targets.take_named_walker(call)
    me = call.fighter
    if call.text and not isinstance(call.game.battle, Battlefield):
        return targets.read_move(call, call.text, me)
    slot = targets.read_slot(call, me) if call.text else None
    return ShowMoves(me.id, "walk") if slot is None else do.Step(me.id, slot)


def _named_fighter(call: Call) -> str:
    """For a move whose only possible word is the fighter's name."""
    if call.text and not phrases.is_word("ход[а]?", call.text):
        call.stand_in = lookup.one(call)
    return call.fighter.id


# By the names of their commands.
READERS: dict[str, Callable[[Call], Read]] = {
    "attack": partial(_strike, aimed=False),
    "aim": partial(_strike, aimed=True),
    "cast": _cast,
    "drink": _drink,
    "fetch": _fetch,
    "move": _move,
    "defend": lambda call: do.Defend(_named_fighter(call)),
    "flee": lambda call: do.Flee(_named_fighter(call)),
    "end": lambda call: do.EndTurn(_named_fighter(call)),
}
