"""A cursor over the typed line, with its many spellings brought to one."""

import re

from rules.notation.errors import NotationError, Reason
from rules.notation.limits import MAX_EXPRESSION

# One character for one, so that a place in the plain text is the same place in the typed one.
# «к» stays itself: unlike «д», it is also a word.
_SPELLINGS = {
    "d": "DдД",
    "к": "КkK",
    "f": "FфФ",
    "x": "XхХ",
    "l": "LлЛ",
    "h": "H",
    "r": "R",
    "o": "O",
    "-": "‐‑‒–—―−﹣－➖",
    "+": "＋➕",
    "*": "×·∙✕✖",
    "/": "÷",
    " ": "\t\u00a0\u2009\u200b\u202f\ufe0f\ufeff",
}
_PLAIN = {ord(other): plain for plain, others in _SPELLINGS.items() for other in others}


class Scanner:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.plain = typed.translate(_PLAIN)
        self.place = len(typed) - len(self.plain.lstrip())

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.plain, self.place)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.plain, self.place)
        if found:
            self.place = found.end()
            if self.place > MAX_EXPRESSION:
                raise NotationError(Reason.EXPRESSION_LENGTH)
        return found

    def rest(self) -> str:
        return self.typed[self.place :].strip()

    def error(self, reason: Reason) -> NotationError:
        return NotationError(reason, self.rest())
