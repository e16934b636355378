"""Which of a spreadsheet's tabs are ours. People rename them, so each is followed by its id."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import NamedTuple

from sheets_sync.tabs.grid import Sheet


class Address(NamedTuple):
    id: int
    title: str  # as last seen: Google reads a tab only by its title


Addresses = dict[str, Address]  # by our own title


def ours(sheets: Mapping[str, Sheet], titles: Iterable[str], known: Addresses) -> dict[str, Sheet]:
    """By our own titles. To Google, «персонажи» and «Персонажи» are one tab."""
    by_id = {sheet.id: sheet for sheet in sheets.values()}
    followed = {
        title: by_id.pop(address.id) for title, address in known.items() if address.id in by_id
    }
    rest = {sheet.title.casefold(): sheet for sheet in by_id.values()}
    named = {title: rest[title.casefold()] for title in titles if title.casefold() in rest}
    return named | followed


def free_title(title: str, sheets: Mapping[str, Sheet]) -> str:
    """People may have given a missing tab's title to another of ours."""
    taken = {sheet.title.casefold() for sheet in sheets.values()}
    titles = (f"{title} {n}" if n > 1 else title for n in count(1))
    return next(each for each in titles if each.casefold() not in taken)
