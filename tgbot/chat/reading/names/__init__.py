"""Names as people say them: declined, shortened or slightly mistyped."""

from tgbot.chat.reading.names.likeness import Quality
from tgbot.chat.reading.names.matching import Match, match

__all__ = ["Match", "Quality", "match"]
