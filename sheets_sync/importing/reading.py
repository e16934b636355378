"""A whole source, read as the GM has corrected it."""

from collections.abc import Iterable, Iterator, Sequence

from rules.model.ruleset import Ruleset
from sheets_sync.importing import entries, values
from sheets_sync.importing.accounting import Account
from sheets_sync.importing.corrections import DESTINATIONS, Correction, Corrections
from sheets_sync.importing.destinations import destine
from sheets_sync.importing.finder import listings_of
from sheets_sync.importing.findings import Ambiguity, Choice, Destination, Findings, Part
from sheets_sync.importing.goods import loose_detail
from sheets_sync.importing.heroes import characters_of
from sheets_sync.importing.labelled import LabelledPage
from sheets_sync.importing.listings import Candidate, Detail, Listing, Rank, name_key, shortened
from sheets_sync.importing.lists import add_lists
from sheets_sync.importing.names import part_names
from sheets_sync.importing.roster import by_name, supplement
from sheets_sync.importing.vocabulary import ABILITIES, LISTS, NUMBERS, PLACES, THINGS, Vocabulary
from sheets_sync.tabs.grid import is_blank
from sheets_sync.tabs.pages import SheetPage

_RIVALRY = (Ambiguity.PARTIES, Ambiguity.COPIES)
_TOGETHER = (("health", "max_health"), ("level", "xp"))


def read_source(
    pages: Iterable[SheetPage], given: Iterable[Correction], words: Vocabulary, ruleset: Ruleset
) -> Findings:
    corrections = Corrections(given)
    parts = (part for page in pages if not page.hidden for part in corrections.parted(page))
    visible = [LabelledPage.of(part, words) for part in parts if not is_blank(part.grid)]
    return _Reading(visible, corrections, words, ruleset).read()


class _Reading:
    def __init__(
        self, pages: list[LabelledPage], corrections: Corrections, words: Vocabulary, rules: Ruleset
    ) -> None:
        self._pages, self._corrections, self._words, self._rules = pages, corrections, words, rules
        self._found = Findings()
        self._account = Account(pages, self._found, words, corrections)
        self._listings = [x for page in pages for x in listings_of(page, corrections) if x.rows]
        self._owners = corrections.all_about("owner")
        self._disown(row for listing in self._listings for row in listing.rows)

    def read(self) -> Findings:
        found, account, listings = self._found, self._account, self._listings
        keys = {listing: (listing.key, listing.title) for listing in listings}
        rest = destine(listings, self._corrections, self._words, account.note)
        self._destine_rows()
        self._read_party(rest)
        for listing in (x for x in listings if x.destination == "nothing" and x.candidates):
            for row in listing.rows:  # the purse of an earlier evening, or of another party
                if not self._corrections.about("row", listing.tab, row.at.a1):
                    row.destination = row.destination and "nothing"
        creatures = list(by_name(self._rows("creatures"), account).values())
        found.creatures = characters_of(creatures, "creatures", account, self._rules)
        goods = {row: x.name_header for x in listings if x.shape == "goods" for row in x.rows}
        found.prices = entries.prices_of(self._rows("prices"), goods, account)
        purse = [
            *self._rows("purse"),
            *(Candidate("Общак", d.at, [d]) for d in self._given("purse")),
        ]
        found.purse_things, found.purse_coins = entries.purse_of(purse, goods, account, self._rules)
        account.close(listings)
        found.turned = {
            x.tab for x in listings if x.shape == "columns" and x.destination != "nothing"
        }
        if self._corrections.name_the_party:
            found.choices = {c: x for c, x in found.choices.items() if c.kind not in _RIVALRY}
        found.lists = list(self._lists(keys))
        found.rows = [
            Part(x.tab, row.at.a1, shortened(row.name), row.destination or x.destination)
            for x in listings
            for row in x.rows
            if row.details or values.is_namelike(row.name)
        ]
        return found

    def _disown(self, rows: Iterable[Candidate]) -> None:
        for row in rows if self._owners else ():
            row.details = [detail for detail in row.details if detail.at not in self._owners]

    def _given(self, owner: str) -> Iterator[Detail]:
        """The cells that the GM has said are theirs. Each is a heading, and so can be any field."""
        for page in self._pages:
            for at, whose in self._owners.items():
                if at.tab == page.source.title and name_key(whose) == owner:
                    detail = loose_detail(page.cell(at.row, at.column), at)
                    own = detail._replace(header=at.a1, labelled=False, rank=Rank.CORRECTED)
                    yield self._corrections.applied(own)

    def _destine_rows(self) -> None:
        for listing in self._listings:
            for row in listing.rows:
                if said := self._corrections.about("row", listing.tab, row.at.a1):
                    row.destination = DESTINATIONS[said]
                elif (row.destination or listing.destination) != "nothing" and (
                    why := self._account.concealment(row.at)
                ):
                    row.destination = "nothing"
                    self._account.note(Choice(why, who=shortened(row.name)), row.cells)

    def _rows(self, destination: Destination) -> list[Candidate]:
        return [
            row
            for listing in self._listings
            for row in listing.rows
            if (row.destination or listing.destination) == destination
        ]

    def _read_party(self, rest: Sequence[Listing]) -> None:
        found, account, rows = self._found, self._account, self._rows("party")
        if not rows:
            return
        main = next(listing for listing in self._listings if rows[0] in listing.rows)
        part_names(rows, main.name_header, self._words)
        heroes = by_name(rows, account)
        supplement(heroes, main, rest, account)
        for page in self._pages:
            title = page.source.title
            used = (x for x in self._listings if x.tab == title and x.destination != "nothing")
            if self._corrections.about("list", title) != "nothing":
                add_lists(page, heroes, {spot for x in used for spot in x.spots}, self._corrections)
        self._disown(heroes.values())
        for key, hero in heroes.items():
            hero.details += self._given(key)
        details = [detail for hero in heroes.values() for detail in hero.details]
        said = {detail.meaning for detail in details}
        if said & THINGS == {"backpack"} and not main.places:  # all that the sheet has for things
            for hero in heroes.values():
                hero.details = [
                    d._replace(meaning="things") if d.meaning == "backpack" else d
                    for d in hero.details
                ]
            said.add("things")
        found.headings |= main.name_heading
        if main.name_header and not (main.name_meaning or self._words.meaning(main.name_header)):
            account.note(Choice(Ambiguity.GUESSED, "name", shortened(main.name_header)))
        found.heroes = characters_of(list(heroes.values()), "party", account, self._rules)
        coins = {"coins" for hero in found.heroes if "coins" in hero.values}  # perhaps among things
        found.fields = sorted(set(_fields(said | coins)))
        found.shape, found.sorted_things = main.shape, "things" in said

    def _lists(self, keys: dict[Listing, tuple[str, str]]) -> Iterator[Part]:
        """A tab, its lists if it has several, and its areas that nothing has read."""
        unused = {each.tab for each in self._found.omissions if each.kind == "tab"}
        for title in (page.source.title for page in self._pages):
            here = [x for x in self._listings if x.tab == title]
            own = [x for x in here if x.candidates or not x.rows]
            ways = [x.destination for x in own] + [row.destination for x in here for row in x.rows]
            going = [way for way in ways if way and way != "nothing"]
            lists_only: Destination = "party" if not own and title not in unused else "nothing"
            yield Part(title, "", title, going[0] if going else lists_only)
            if sum(listing.shape != "form" for listing in own) and len(own) > 1:
                yield from (Part(title, *keys[x], x.destination) for x in own)
            for kind, tab, name, where in self._found.omissions:
                if (kind, tab) == ("cells", title) and len(where) > 2 and "!" not in title:
                    yield Part(f"{title}!{name.split()[0]}", "", name, "nothing")


def _fields(said: set[str]) -> Iterator[str]:
    yield from said & (NUMBERS | (LISTS - THINGS) | {"dinner"})
    yield from PLACES if said & (THINGS | {"supplies"}) else ()
    yield from ABILITIES if "abilities" in said else ()
    yield from (field for pair in _TOGETHER if said & set(pair) for field in pair)
