"""What the GM has said about a source. A correction beats every guess."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from sheets_sync.importing.findings import Destination, Heading

ALSO_PARTY = "also party"  # beside the party that was found; "party" takes its place
DESTINATIONS: dict[str, Destination] = {
    "party": "party",
    ALSO_PARTY: "party",
    "creatures": "creatures",
    "prices": "prices",
    "purse": "purse",
    "nothing": "nothing",
}

Subject = Literal["list", "row", "column", "names", "scores"]


@dataclass(frozen=True)
class Correction:
    """| subject | key | value |
    |---|---|---|
    | list | its first cell, or nothing for the whole tab | a destination |
    | row | the cell of its name | a destination |
    | column | its heading | a meaning |
    | names | | the letter of their column, or the number of their row |
    | scores | "party" or "creatures" | "yes" if abilities are d20 scores, else "no" |
    """

    subject: Subject
    tab: str
    key: str
    value: str

    def outdates(self, earlier: "Correction") -> bool:
        if self.subject == earlier.subject == "list" and self.value == earlier.value == "party":
            return True
        if self.tab != earlier.tab:
            return False
        if self.subject == "list" and not self.key:  # all that was said of the tab's parts
            return earlier.subject in ("list", "row")
        if self.subject == "names" and earlier.subject == "row":
            return True
        return (self.subject, self.key) == (earlier.subject, earlier.key)


class Corrections:
    def __init__(self, given: Iterable[Correction] = ()) -> None:
        self._said = {(each.subject, each.tab, each.key): each.value for each in given}

    def about(self, subject: Subject, tab: str = "", key: str = "") -> str:
        return self._said.get((subject, tab, key), "")

    def meaning_of(self, heading: Heading) -> str:
        return self.about("column", *heading)

    @property
    def name_the_party(self) -> bool:
        return any(key[0] == "list" and said == "party" for key, said in self._said.items())

    @property
    def labels(self) -> dict[str, str]:
        """Meanings of the labels of forms."""
        said = self._said.items()
        return {
            key: value for (subject, tab, key), value in said if subject == "column" and not tab
        }
