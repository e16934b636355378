"""What an asker is told of who knows what."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SentToGm:
    """What the group has seen in part, or not at all, the GM who asked gets whole."""

    partly: bool


@dataclass(frozen=True)
class KnownToGmAlone:
    """The answer to a player's question."""


@dataclass(frozen=True)
class KeptSecret:
    """What /reveal can open."""

    name: str
    creature: str = ""  # its id; none for an entry or a condition


@dataclass(frozen=True)
class LeftOpen:
    """An entry that the group knew has been changed out of its sight."""

    name: str


@dataclass(frozen=True)
class GroupTold:
    pass


@dataclass(frozen=True)
class SecretsListed:
    kept: tuple[KeptSecret, ...]


SecretReport = SecretsListed | SentToGm | KnownToGmAlone | KeptSecret | LeftOpen | GroupTold
