"""Rows that go to «Справочник» and to «Общак»."""

from collections.abc import Collection, Sequence

from rules.model import limits
from rules.model.character import Items
from rules.model.ruleset import Ruleset
from rules.russian.text import fold, tidy
from sheets_sync.importing import values
from sheets_sync.importing.accounting import Account
from sheets_sync.importing.belongings import CARRIED, Belongings
from sheets_sync.importing.findings import Ambiguity, Choice
from sheets_sync.importing.listings import UNHEADED_COUNT, Candidate, Detail
from sheets_sync.tabs.grid import Cell
from sheets_sync.tabs.tab import Row

_PRICES = ("price", "coins", UNHEADED_COUNT)


def prices_of(rows: Sequence[Candidate], account: Account) -> list[Row]:
    """A row with neither a price nor tags is a caption. Of one name twice, the last counts."""
    found: dict[str, tuple[Candidate, Row]] = {}
    for row in rows:
        name = tidy(row.name)
        entry: Row = {}
        said = (detail for detail in row.details if detail.meaning in (*_PRICES, "tags"))
        if any(values.written(detail.cell) for detail in said):
            entry = _entry(name, account.open(row, (*_PRICES, "tags")), account)
        if not entry:
            row.destination = "nothing"
            continue
        if fold(name) in found:
            earlier = found[fold(name)][0]
            account.note(Choice(Ambiguity.TWICE, "", row.at.a1, (earlier.at.a1,), name))
        found[fold(name)] = row, {"name": name, **entry}
    return [entry for _, entry in found.values()]


def _entry(name: str, details: Sequence[Detail], account: Account) -> Row:
    entry: Row = {}
    if tags := [values.written(detail.cell) for detail in details if detail.meaning == "tags"]:
        entry["tags"] = ", ".join(tags)
    prices = sorted((each for each in details if each.meaning != "tags"), key=lambda d: d.rank)
    if prices:
        *others, last = prices
        price = values.number_in(last.cell, "coins")
        if price and 0 <= price.number <= limits.PRICE:
            entry["price"] = price.number
        if not (price and price.is_all and "price" in entry):
            account.unread(name, last, str(entry.get("price", "")))
        if headers := tuple(each.heading.text for each in others):
            account.note(Choice(Ambiguity.COLUMNS, "price", last.heading.text, headers))
    return entry


def purse_of(
    rows: Sequence[Candidate], goods: Collection[Candidate], account: Account, ruleset: Ruleset
) -> tuple[Items, int]:
    """Its things and coins. Of `goods` the name is the thing; any other row is called «Общак»."""
    things: Items = ()
    coins = 0
    for row in rows:
        held = Belongings("Общак", account, ruleset)
        details = account.open(row, (CARRIED - {"armor"}) | {"coins"})
        if row in goods:
            details.insert(0, Detail("things", "Что", Cell(row.name), row.at))
        elif len(row.name.split()) > 1:
            account.note(Choice(Ambiguity.PURSE, tidy(row.name)))
        held.take([detail for detail in details if detail.meaning != "coins"])
        things, coins = things + held.everything, coins + (held.coins or 0)
        for detail in (each for each in details if each.meaning == "coins"):
            read = values.number_in(detail.cell, "coins")
            taken = read.number if read and 0 <= read.number <= limits.BOUNDS["coins"][1] else None
            coins += taken or 0
            if not (read and read.is_all) or taken is None:
                account.unread("Общак", detail, str(taken or ""))
    return things, coins
