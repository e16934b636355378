"""Refusals for a page, where the way out is a button nearby and not a command to type."""

from rules.model.refusal import Refusal
from tgbot.campaign.denial import Denied
from tgbot.messages.text import Style
from tgbot.views import denials


def cause(refused: Refusal | Denied) -> str:
    said = "".join(span.text for span in denials.spans(refused) if span.style is not Style.HINT)
    return said.removesuffix(".") + "."
