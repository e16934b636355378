"""Names as people say them: declined, shortened or slightly mistyped."""

from tgbot.chat.names.likeness import Quality
from tgbot.chat.names.matching import Match, match
from tgbot.chat.names.suggestions import suggest

__all__ = ["Match", "Quality", "match", "suggest"]
