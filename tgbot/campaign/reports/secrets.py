"""What an asker is told of who knows what."""

from rules.model.fact import BaseFact


class SentToGm(BaseFact):
    """What the group has seen in part, or not at all, the GM who asked gets whole."""

    partly: bool


class KnownToGmAlone(BaseFact):
    """The answer to a player's question."""


class KeptSecret(BaseFact):
    """What /reveal can open."""

    name: str
    creature: str = ""  # its id; none for an entry or a condition


class LeftOpen(BaseFact):
    """An entry that the group knew has been changed out of its sight."""

    name: str


class GroupTold(BaseFact):
    pass


class SecretsListed(BaseFact):
    kept: tuple[KeptSecret, ...]


SecretReport = SecretsListed | SentToGm | KnownToGmAlone | KeptSecret | LeftOpen | GroupTold
