"""Refusals for a page, where the way out is a button nearby and not a command to type."""

import re
from functools import cache

from rules.model.refusal import Refusal
from tgbot.campaign.denial import Denied
from tgbot.views import denials, refusals


def cause(refused: Refusal | Denied) -> str:
    if isinstance(refused, Denied):
        return denials.worded(refused, _without_commands)
    return refusals.explain(refused, _without_commands)


@cache
def _without_commands(template: str) -> str:
    """Of our own wording, before anybody's words are put into it."""
    first, *rest = re.split(r"(?<=\.) (?=[А-ЯЁ{])", re.sub(r" \(/[^)]*\)", "", template))
    kept = (sentence for sentence in rest if "/" not in sentence and not sentence.startswith("{"))
    return " ".join([re.sub(r": /.*", ".", first), *kept])
