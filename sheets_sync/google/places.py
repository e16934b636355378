"""Which of a spreadsheet's tabs are ours. People rename them, so each is followed by its id."""

from collections.abc import Mapping
from itertools import count
from typing import NamedTuple

from sheets_sync.tabs import views
from sheets_sync.tabs.columns import TABS
from sheets_sync.tabs.grid import Sheet

TITLES = (*(title for tab in TABS for title in (tab.title, tab.copy_title)), *views.TITLES)


class Place(NamedTuple):
    id: int
    title: str  # as last seen: Google reads a tab only by its title


Places = dict[str, Place]  # by our own title


def titles_of(places: Places) -> list[str]:
    return [places[title].title if title in places else title for title in TITLES]


def ours(sheets: Mapping[str, Sheet], places: Places) -> dict[str, Sheet]:
    """By our own titles. To Google, «персонажи» and «Персонажи» are one tab."""
    by_id = {sheet.id: sheet for sheet in sheets.values()}
    followed = {title: by_id.pop(place.id) for title, place in places.items() if place.id in by_id}
    rest = {sheet.title.casefold(): sheet for sheet in by_id.values()}
    return {
        title: rest[title.casefold()] for title in TITLES if title.casefold() in rest
    } | followed


def are_all_there(sheets: Mapping[str, Sheet], places: Places) -> bool:
    return {place.id for place in places.values()} <= {sheet.id for sheet in sheets.values()}


def free_title(title: str, sheets: Mapping[str, Sheet]) -> str:
    """People may have given a missing tab's title to another of ours."""
    taken = {sheet.title.casefold() for sheet in sheets.values()}
    titles = (f"{title} {n}" if n > 1 else title for n in count(1))
    return next(each for each in titles if each.casefold() not in taken)
