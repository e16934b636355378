"""Taking a party from a group's own sheet."""

from rules.model.actions.base import BaseAction, Manner, May


class SeekParty(BaseAction, may=May.GM, manner=Manner.ALOUD):
    """Show the party that waits to be imported again, or look for one in the linked sheet."""


class AnswerImport(BaseAction, may=May.GM, manner=Manner.ALOUD):
    accepted: bool
    number: int | None = None  # of the preview; None: whichever waits


ImportAction = SeekParty | AnswerImport
