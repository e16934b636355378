"""A cursor over the typed line, with its many spellings brought to one."""

import re

from rules.notation.errors import NotationError, Reason
from rules.notation.expression import Notice
from rules.notation.limits import MAX_EXPRESSION

# One character for one, so that a place in the plain text is the same place in the typed one.
_SIGNS = {
    "-": "‐‑‒–—―−﹣－➖",
    "+": "＋➕",
    "*": "×·∙✕✖",
    "/": "÷",
    " ": "\t\u00a0\u2009\u200b\u202f\ufe0f\ufeff",
}
# «к» stays itself: unlike «д», it is also a word.
_LETTERS = {
    "d": "DдД",
    "к": "КkK",
    "f": "FфФ",
    "x": "XхХ",
    "l": "LлЛ",
    "h": "H",
    "r": "R",
    "o": "O",
}
_PLAIN_SIGNS = {ord(other): plain for plain, others in _SIGNS.items() for other in others}
_PLAIN = _PLAIN_SIGNS | {
    ord(other): plain for plain, others in _LETTERS.items() for other in others
}

_STORY = re.compile(r'«(?:[^«»]|«[^«»]*»)*+»|"[^"]*"|[„“][^„“”]*[“”]')
_PIECE = re.compile(r"\s*(?:[-+*/<>=≤≥%^]+\s*)?\S?[^\s+*/()-]*")


def plain_signs(typed: str, table: dict[int, str] = _PLAIN_SIGNS) -> str:
    """The same length of text, with quotations blanked so that nothing in them is a keyword."""
    return _STORY.sub(lambda story: f'"{"_" * (len(story[0]) - 2)}"', typed).translate(table)


class Scanner:
    notices: tuple[Notice, ...] = ()

    def __init__(self, typed: str, place: int = 0) -> None:
        self.typed = typed
        self.plain = plain_signs(typed, _PLAIN)
        self.place = place or len(typed) - len(self.plain.lstrip())
        self.limit = place + MAX_EXPRESSION

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.plain, self.place)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.plain, self.place)
        if found:
            self.place = found.end()
            if self.place > self.limit:
                raise NotationError(Reason.EXPRESSION_LENGTH)
        return found

    def since(self, start: int) -> str:
        return self.typed[start : self.place].strip()

    def rest(self) -> str:
        return self.typed[self.place :].strip()

    def error(self, reason: Reason, pattern: re.Pattern[str] = _PIECE) -> NotationError:
        """A refusal that names what stands at the cursor."""
        found = self.peek(pattern)
        return NotationError(reason, self.typed[self.place : found and found.end()].strip())
