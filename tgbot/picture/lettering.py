"""The picture's font, and fitting people's text into the room that it has."""

import re
import unicodedata
from bisect import bisect_right
from functools import lru_cache
from pathlib import Path

from PIL import ImageFont
from PIL.ImageFont import FreeTypeFont

_FONTS = Path(__file__).with_name("fonts")
_COPY_NUMBER = re.compile(r" ?[№#]?\d{1,4}$")
_MOST_LETTERS = 80
"""More than any line holds; the rest is not worth measuring."""


def load_font(size: int, bold: bool = False) -> FreeTypeFont:
    """A fresh font, since FreeType's must not be shared between threads."""
    file = _FONTS / ("PTS75F.ttf" if bold else "PTS55F.ttf")
    return FreeTypeFont(file, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def _has_glyph(char: str) -> bool:
    font = load_font(16)
    return bytes(font.getmask(char)) != bytes(font.getmask("\uffff"))


def printable(text: str) -> str:
    """One line without emoji and whatever else the font would draw as a box."""
    chars = (c for c in unicodedata.normalize("NFC", text) if c.isspace() or _has_glyph(c))
    return " ".join("".join(chars).split()) or "?"


def one_line(text: str, font: FreeTypeFont, width: float) -> str:
    """Shorten to the width, keeping the number that tells one goblin from another."""
    if len(text) <= _MOST_LETTERS and font.getlength(text) <= width:
        return text
    stem, number = _split_number(text)
    kept = _letters_that_fit(stem, font, width - font.getlength(f"…{number}"))
    return f"{stem[:kept].rstrip(' -')}…{number}"


def two_lines(text: str, font: FreeTypeFont, width: float) -> tuple[str, ...]:
    """Break at a space or a hyphen, or inside a word that is too long; shorten what is left."""
    fitting = _letters_that_fit(text, font, width)
    if fitting == len(text):
        return (text,)
    if cut := max(text.rfind(" ", 0, fitting + 1), text.rfind("-", 0, fitting)) + 1:
        first = text[:cut].rstrip()
    else:
        cut = _letters_that_fit(_split_number(text)[0][:-2], font, width - font.getlength("-"))
        first = f"{text[:cut]}-"
    return first, one_line(text[cut:], font, width)


def _split_number(name: str) -> tuple[str, str]:
    number = _COPY_NUMBER.search(name)
    return (name[: number.start()], number[0]) if number else (name, "")


def _letters_that_fit(text: str, font: FreeTypeFont, width: float) -> int:
    lengths = range(1, min(len(text), _MOST_LETTERS) + 1)
    return bisect_right(lengths, width, key=lambda length: font.getlength(text[:length]))
