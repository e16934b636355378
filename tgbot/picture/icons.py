"""Marks for a fighter's states. Each has its own shape, so none depends on its colour."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from tgbot.messages.field_picture import Token

SIZE = 28


class Icon(NamedTuple):
    meaning: str
    colour: str
    outline: Callable[[ImageDraw.ImageDraw], None]
    """Draws the shape on a square of 100 by 100."""


def _drop(pen: ImageDraw.ImageDraw) -> None:
    pen.ellipse((17, 33, 83, 99), fill=255)
    pen.polygon([(50, 0), (78, 49), (22, 49)], fill=255)


def _shield(pen: ImageDraw.ImageDraw) -> None:
    pen.polygon([(8, 12), (50, 2), (92, 12), (90, 52), (76, 80), (50, 99), (24, 80), (10, 52)], 255)
    pen.polygon([(50, 17), (78, 24), (76, 50), (66, 70), (50, 82)], fill=0)


def _pause(pen: ImageDraw.ImageDraw) -> None:
    pen.rectangle((16, 8, 40, 92), fill=255)
    pen.rectangle((60, 8, 84, 92), fill=255)


def _spark(pen: ImageDraw.ImageDraw) -> None:
    pen.polygon(
        [(50, 0), (63, 37), (100, 50), (63, 63), (50, 100), (37, 63), (0, 50), (37, 37)], 255
    )


AFFECTED = Icon("состояния", "#6a2c9c", _spark)
BLEEDING = Icon("кровотечение", "#b3141c", _drop)
DEFENDING = Icon("оборона", "#17479e", _shield)
SKIPPING = Icon("пропуск хода", "#3d3d3d", _pause)


def icons_of(token: Token) -> list[Icon]:
    states = (
        (AFFECTED, token.conditions),
        (BLEEDING, token.bleeding),
        (DEFENDING, token.defending),
        (SKIPPING, token.skipping),
    )
    return [icon for icon, shown in states if shown]


@cache
def mask(icon: Icon) -> Image.Image:
    # Pillow draws shapes with jagged edges; drawing large and scaling down smooths them.
    large = Image.new("L", (100, 100))
    icon.outline(ImageDraw.Draw(large))
    return large.resize((SIZE, SIZE), Image.Resampling.LANCZOS)
