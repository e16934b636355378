"""A spreadsheet's address, as people paste it."""

import re

_LINK = re.compile(
    r"(?:docs|drive)\.google\.com/(?:\S*?/)?(?:(?:spreadsheets|file)/(?:u/\d+/)?d/|open\?id=)"
    r"(?P<id>[\w-]{25,100})|^(?P<bare>[\w-]{40,100})$",
    re.ASCII | re.IGNORECASE,
)


def spreadsheet_id(link: str) -> str | None:
    match = _LINK.search(link.strip())
    return (match["id"] or match["bare"]) if match else None


def address(spreadsheet: str) -> str:
    return f"https://docs.google.com/spreadsheets/d/{spreadsheet}/edit"
