"""Rows that go to «Справочник» and to «Общак»."""

from collections.abc import Collection, Mapping, Sequence

from rules.model import limits
from rules.model.character import Items
from rules.model.ruleset import Ruleset
from rules.russian.text import fold, tidy
from sheets_sync.importing import values
from sheets_sync.importing.accounting import Account
from sheets_sync.importing.belongings import CARRIED, COUNTS, Belongings
from sheets_sync.importing.figures import Figures
from sheets_sync.importing.findings import Ambiguity, Choice
from sheets_sync.importing.goods import loose_detail
from sheets_sync.importing.labelled import LabelledPage
from sheets_sync.importing.listings import UNHEADED_COUNT, Candidate, Detail, Rank
from sheets_sync.tabs.grid import Cell
from sheets_sync.tabs.tab import Row

_PRICES = ("price", "coins")
_HELD = (CARRIED - {"armor"}) | {"coins", "expenses"}


def prices_of(
    rows: Sequence[Candidate], goods: Collection[Candidate], account: Account
) -> list[Row]:
    """A row with neither a price nor tags is a caption. Of one name twice, the last counts."""
    found: dict[str, tuple[Candidate, Row]] = {}
    for row in rows:
        name = tidy(row.name)
        entry: Row = {}
        if row not in goods and not any(each.meaning in _PRICES for each in row.details):
            row.details = [loose_detail(each.cell, each.at) for each in row.details]
        row.details = [
            each._replace(meaning="price") if each.meaning == UNHEADED_COUNT else each
            for each in row.details
        ]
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
    rows: Sequence[Candidate], goods: Mapping[Candidate, str], account: Account, ruleset: Ruleset
) -> tuple[Items, int]:
    """Its things and coins. Of `goods`, each with the header over its name, the name is the thing;
    any other row is called «Общак»."""
    things: Items = ()
    money = Figures("Общак", account, ruleset, "purse")
    account.doubt_colours([row for row in rows if row in goods])
    entered = [detail for row in rows if row in goods for detail in row.details]
    spent = sum(each.meaning == "expenses" or each.cell.text.startswith("-") for each in entered)
    is_ledger = 3 * spent >= len(rows)
    for row in rows:
        header = goods.get(row) or LabelledPage.line_names(row.at)[0]
        if row in goods and is_ledger:  # its names say what the sums were for
            row.details = [
                d._replace(meaning="coins") if d.meaning in COUNTS else d for d in row.details
            ]
            row.details.append(Detail("other", header, Cell(row.name), row.at))
        elif row in goods:
            name = Detail("things", header, Cell(row.name), row.at, rank=Rank.CORRECTED)
            row.details.insert(0, account.corrections.applied(name))
        elif row.names and not row.fitting & _HELD:  # whatever the headers above it say of heroes
            row.details = [loose_detail(each.cell, each.at) for each in row.details]
        is_loose = row.names and any(each.labelled for each in row.details)
        if row not in goods and (is_loose or len(row.name.split()) > 1):
            account.note(Choice(Ambiguity.PURSE, tidy(row.name), row.at.a1))
        held, details = Belongings("Общак", account, ruleset), account.open(row, _HELD)
        held.take([detail for detail in details if detail.meaning in CARRIED])
        things += held.everything
        for detail in (*details, *held.coins):
            if detail.meaning not in CARRIED:
                money.take(detail)
    return things, money.chosen().get("coins", 0)
