"""Roll a parsed request, keeping every face so that the sum can be shown."""

import operator
from collections.abc import Callable
from typing import NamedTuple

from rules.notation.dice import Dice
from rules.notation.expression import Brackets, Expression, Operation, Pool, Request, Selection
from rules.notation.limits import MAX_CHAIN

_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class Face(NamedTuple):
    value: int
    rerolled: tuple[int, ...] = ()
    """What this die showed before."""
    exploded: bool = False
    dropped: bool = False
    success: bool = False


class Throw(NamedTuple):
    total: int
    pools: tuple[tuple[Face, ...], ...]
    """The faces of each pool in the expression, from left to right."""


class Result(NamedTuple):
    request: Request
    throws: tuple[Throw, ...]
    """One for each repeat."""


def roll(request: Request, dice: Dice) -> Result:
    """Draw from left to right; a die's rerolls and explosions come before the next die."""
    throws = []
    for _ in range(request.repeats):
        pools: list[tuple[Face, ...]] = []
        total = _evaluate(request.expression, dice, pools)
        throws.append(Throw(total, tuple(pools)))
    return Result(request, tuple(throws))


def _evaluate(node: Expression, dice: Dice, pools: list[tuple[Face, ...]]) -> int:
    if isinstance(node, int):
        return node
    if isinstance(node, Pool):
        faces = _roll_pool(node, dice)
        pools.append(tuple(faces))
        return sum(f.success if node.target else f.value for f in faces if not f.dropped)
    if isinstance(node, Operation):
        left = _evaluate(node.left, dice, pools)
        return _OPERATIONS[node.sign](left, _evaluate(node.right, dice, pools))
    inner = _evaluate(node.inner, dice, pools)
    return inner if isinstance(node, Brackets) else -inner


def _roll_pool(pool: Pool, dice: Dice) -> list[Face]:
    faces = []
    for _ in range(pool.number):
        face = _roll_die(pool, dice)
        explosions = 0
        while pool.explode and face.value == pool.sides and explosions < MAX_CHAIN:
            faces.append(face._replace(exploded=True))
            face = _roll_die(pool, dice)
            explosions += 1
        faces.append(face)
    if pool.selection:
        faces = _select(faces, pool.selection)
    if pool.target:
        hits = pool.target.faces(pool.sides)
        faces = [face._replace(success=face.value in hits and not face.dropped) for face in faces]
    return faces


def _roll_die(pool: Pool, dice: Dice) -> Face:
    value = dice.roll(pool.sides)
    if not pool.reroll:
        return Face(value - 2 if pool.fate else value)
    unwanted = pool.reroll.condition.faces(pool.sides)
    earlier: list[int] = []
    while value in unwanted and len(earlier) < (1 if pool.reroll.once else MAX_CHAIN):
        earlier.append(value)
        value = dice.roll(pool.sides)
    return Face(value, tuple(earlier))


def _select(faces: list[Face], selection: Selection) -> list[Face]:
    ranked = sorted(range(len(faces)), key=lambda i: faces[i].value, reverse=selection.highest)
    named = set(ranked[: selection.number])
    return [face._replace(dropped=(i in named) != selection.keep) for i, face in enumerate(faces)]
