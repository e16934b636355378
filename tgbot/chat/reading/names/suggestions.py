"""Tell a mistyped command of ours from another bot's, which must get silence."""

from collections.abc import Sequence

from rapidfuzz.distance import OSA

from rules.russian.text import fold
from tgbot.chat.reading.names.likeness import SHORTEST_PREFIX, is_slip

_LATIN, _RUSSIAN = "qwertyuiop[]asdfghjkl;'zxcvbnm,.", "йцукенгшщзхъфывапролджэячсмитьбю"
_OTHER_LAYOUT = str.maketrans(_LATIN + _RUSSIAN, _RUSSIAN + _LATIN)

# Usual commands of other bots that happen to be one letter from ours.
_FOREIGN = frozenset({"stat", "стат", "стата", "coin", "rule", "ruler", "sleep", "file", "sheep"})


def suggest(typed: str, commands: Sequence[str]) -> str | None:
    """The command that `typed` was surely meant to be, as `commands` spells it."""
    word = fold(typed).removeprefix("/")
    if not word or word in _FOREIGN:
        return None
    known = {fold(command).removeprefix("/"): command for command in commands}
    near = [name for name in known if _is_typo(word, name)]
    if near:
        return known[min(near, key=lambda name: OSA.distance(word, name))]
    if len(word) < SHORTEST_PREFIX:
        return None
    # Telegram's own commands are Latin, so only a Russian word is taken for a shortened one.
    begun = [name for name in known if name.startswith(word) and not word.isascii()]
    return known[begun[0]] if len(begun) == 1 else known.get(word.translate(_OTHER_LAYOUT))


def _is_typo(word: str, command: str) -> bool:
    if word[0] != command[:1]:
        return False
    # Short words lie close together: /shop and /stop, /news and /new, /role and /roll.
    affordable = 2 if len(command) >= 8 else 1 if len(command) >= 5 else 0
    slip = len(command) >= SHORTEST_PREFIX and is_slip(word, command)
    return slip or OSA.distance(word, command) <= affordable
