"""Roll a parsed request, keeping every face so that the sum can be shown."""

import math
import operator
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from rules.notation.dice import Dice
from rules.notation.expression import (
    Explosion,
    Expression,
    Negative,
    Operation,
    Pool,
    RollLine,
    Selection,
)
from rules.notation.limits import MAX_CHAIN

_Exact: TypeAlias = int | Fraction
_OPERATIONS: dict[str, Callable[[_Exact, _Exact], _Exact]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class Face(NamedTuple):
    value: int
    earlier: tuple[int, ...] = ()
    """What this die showed before it was rerolled, or brought within its bounds."""
    exploded: bool = False
    chain: tuple[int, ...] = ()
    """The faces that a compounding die added up."""
    dropped: bool = False
    success: bool = False
    failure: bool = False


class Throw(NamedTuple):
    total: int
    pools: tuple[tuple[Face, ...], ...]
    """The faces of each pool in the expression, from left to right."""


class Result(NamedTuple):
    request: RollLine
    throws: tuple[Throw, ...]
    """For each part of the request in turn, one for each of its repeats."""


def roll(request: RollLine, dice: Dice) -> Result:
    """Draw from left to right; a die's rerolls and explosions come before the next die."""
    throws = []
    for part in request.parts:
        for _ in range(part.repeats):
            pools: list[tuple[Face, ...]] = []
            total = math.floor(_evaluate(part.expression, dice, pools))
            throws.append(Throw(total, tuple(pools)))
    return Result(request, tuple(throws))


def _evaluate(node: Expression, dice: Dice, pools: list[tuple[Face, ...]]) -> _Exact:
    if isinstance(node, int):
        return node
    if isinstance(node, Pool):
        faces = _roll_pool(node, dice)
        pools.append(tuple(faces))
        if node.target:
            return sum(face.success - face.failure for face in faces)
        return sum([face.value for face in faces if not face.dropped])
    if isinstance(node, Operation):
        left = _evaluate(node.left, dice, pools)
        return _OPERATIONS[node.sign](left, _evaluate(node.right, dice, pools))
    if isinstance(node, Decimal):
        return Fraction(node)
    inner = _evaluate(node.inner, dice, pools)
    return -inner if isinstance(node, Negative) else inner


def _roll_pool(pool: Pool, dice: Dice) -> list[Face]:
    faces = []
    for _ in range(pool.number):
        if pool.explosion:
            faces += _explode(pool, pool.explosion, dice)
        else:
            faces.append(_roll_die(pool, dice))
    if pool.least or pool.most:
        faces = [_bound(face, pool) for face in faces]
    if pool.selection:
        faces = _select(faces, pool.selection)
    if pool.target:
        faces = [face if face.dropped else _judge(face, pool) for face in faces]
    return faces


_bare_face = lru_cache(maxsize=256)(Face)
"""Making a face takes longer than finding one that was made."""


def _roll_die(pool: Pool, dice: Dice) -> Face:
    value = dice.roll(pool.sides)
    if not pool.reroll:
        return _bare_face(value - 2 if pool.fate else value)
    unwanted = pool.reroll.condition.faces(pool.sides)
    earlier: list[int] = []
    while value in unwanted and len(earlier) < (1 if pool.reroll.once else MAX_CHAIN):
        earlier.append(value)
        value = dice.roll(pool.sides)
    return Face(value, tuple(earlier))


def _explode(pool: Pool, explosion: Explosion, dice: Dice) -> list[Face]:
    faces = [_roll_die(pool, dice)]
    most = 1 if explosion.once else MAX_CHAIN
    while explosion.condition.holds(faces[-1].value) and len(faces) <= most:
        faces[-1] = faces[-1]._replace(exploded=True)
        faces.append(_roll_die(pool, dice))
    if explosion.compound and len(faces) > 1:
        chain = tuple(face.value for face in faces)
        return [Face(sum(chain), faces[0].earlier, chain=chain)]
    return faces


def _bound(face: Face, pool: Pool) -> Face:
    value = min(max(face.value, pool.least or face.value), pool.most or math.inf)
    if value == face.value:
        return face
    return face._replace(value=int(value), earlier=(*face.earlier, face.value), chain=())


def _judge(face: Face, pool: Pool) -> Face:
    return face._replace(
        success=bool(pool.target and pool.target.holds(face.value)),
        failure=bool(pool.failure and pool.failure.holds(face.value)),
    )


def _select(faces: list[Face], selection: Selection) -> list[Face]:
    ranked = sorted(range(len(faces)), key=lambda i: faces[i].value, reverse=selection.highest)
    named = set(ranked[: selection.number])
    return [face._replace(dropped=(i in named) != selection.keep) for i, face in enumerate(faces)]
