"""Fields drawn as text, with the fronts facing each other:

    7 4 1 | 1 4 7
    8 5 2 | 2 5 8
    9 6 3 | 3 6 9

A small letter is a hero and a capital an NPC. A drawing may leave out empty rows at the bottom.
"""

from itertools import count
from types import SimpleNamespace

from rules.battle import battlefield
from rules.model.actions import Recruit
from tests.rules.scenes import Scene, hero, npc, ran

HIT, MISS = (15, 5), (5, 15)

_CELLS = [
    (side, slot + row)
    for row in range(3)
    for side, slots in enumerate([(7, 4, 1), (1, 4, 7)])
    for slot in slots
]


def cells(drawing):
    marks = drawing.replace("|", " ").split()
    return {mark: cell for mark, cell in zip(marks, _CELLS, strict=False) if mark != "."}


def standing(scene):
    return {fighter.id: (fighter.side, fighter.place) for fighter in scene.battle.standing()}


def field(drawing, **fields):
    """At equal speed the left side goes first, and each side in the order of the alphabet."""
    placed = sorted(cells(drawing).items())
    scene = Scene(*((hero if n.islower() else npc)(n, **fields.get(n, {})) for n, _ in placed))
    sides = [[Recruit(n, slot) for n, (side, slot) in placed if side == own] for own in (0, 1)]
    faces = count(20, -1)
    dice = SimpleNamespace(roll=lambda sides: next(faces))
    return scene.take(ran(battlefield.start, scene.game, sides, dice=dice))


def duel(a=None, x=None):
    return field(". . a | X . .", a=a or {}, X=x or {})
