"""A party that is written out anew for each session: only the latest copy counts."""

import re
from collections.abc import Sequence

from sheets_sync.importing.listings import Listing
from sheets_sync.importing.vocabulary import NUMBERS, Vocabulary

_DATE = re.compile(r"\b(\d\d?)\.(\d\d?)\.(?:20)?(\d\d)\b")
_NUMBER = re.compile(r"\d{1,4}")


def outdated(listings: Sequence[Listing], words: Vocabulary) -> list[Listing]:
    """The tables that a later one replaces."""
    dated = [
        (listing, {row.key for row in listing.candidates}, listing.meanings & NUMBERS, when)
        for listing in listings
        if listing.stands_alone and (when := _edition(listing, words))
    ]
    return [
        listing
        for listing, people, numbers, when in dated
        if any(
            len(later) == len(when)
            and later > when
            and 2 * len(people & others) >= len(people)
            and 3 * len(numbers & said) >= 2 * len(numbers)
            for _, others, said, later in dated
        )
    ]


def _edition(listing: Listing, words: Vocabulary) -> tuple[int, ...] | None:
    for title in (listing.caption, listing.tab):
        if words.speaks_of("edition", title) and (number := _NUMBER.search(_DATE.sub("", title))):
            return (int(number[0]),)
        if date := _DATE.search(title):
            return tuple(map(int, reversed(date.groups())))
    return None
