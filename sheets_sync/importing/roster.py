"""Gathering what the lists say of each name, wherever it is written."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from sheets_sync.importing import values
from sheets_sync.importing.accounting import Account
from sheets_sync.importing.destinations import place_of
from sheets_sync.importing.findings import Ambiguity, Choice
from sheets_sync.importing.listings import (
    Candidate,
    Detail,
    Listing,
    Rank,
    is_just_names,
    owners,
    shortened,
)
from sheets_sync.importing.vocabulary import LISTS, NUMBERS, TAKEN, THINGS, Vocabulary


def by_name(rows: Iterable[Candidate], account: Account) -> dict[str, Candidate]:
    """Of one name written twice, the last counts, unless the two differ in their lists alone."""
    kept: dict[str, Candidate] = {}
    beaten: dict[str, list[Candidate]] = defaultdict(list)
    for row in rows:
        earlier = kept.setdefault(row.key, row)
        if earlier is row:
            continue
        if earlier.name == row.name and _agree(earlier, row):
            own = {(detail.meaning, detail.cell) for detail in earlier.details}
            earlier.details += [d for d in row.details if (d.meaning, d.cell) not in own]
            _tell(Ambiguity.JOINED_ROWS, earlier, [row], account)
        elif earlier.destination and not row.destination:  # the GM has picked that one
            beaten[row.key].append(row)
        else:
            beaten[row.key].append(earlier)
            kept[row.key] = row
    for key, others in beaten.items():
        _tell(Ambiguity.TWICE, kept[key], others, account)
        for row in others:
            row.destination = "nothing"
    return kept


def _tell(kind: Ambiguity, row: Candidate, others: list[Candidate], account: Account) -> None:
    is_elsewhere = any(each.at.tab != row.at.tab for each in others)
    here, *there = (x.at.tab if is_elsewhere else x.at.a1 for x in (row, *others))
    choice = Choice(kind, "", here, tuple(there), values.split_name(row.name)[0])
    account.note(choice, (at for each in others for at in each.cells))


def _agree(one: Candidate, other: Candidate) -> bool:
    said = {d.heading: d.cell.text for d in one.details if d.meaning not in LISTS | {"count"}}
    return all(said.get(d.heading, d.cell.text) == d.cell.text for d in other.details)


def supplement(
    heroes: dict[str, Candidate], main: Listing, rest: Sequence[Listing], account: Account
) -> None:
    """Other tables of the same heroes add what the first lacks. Any other people are a rival."""
    rivals: dict[Ambiguity, list[Listing]] = {Ambiguity.COPIES: [], Ambiguity.PARTIES: []}
    for listing in (each for each in rest if each.candidates):
        known = {row: whose for row in listing.candidates if (whose := owners(row.name, heroes))}
        if 2 * len(known) < len(listing.candidates):
            rivals[Ambiguity.PARTIES] += [listing] if listing.stands_alone else []
        elif not listing.meanings or (listing.foreign and listing.meanings & NUMBERS):
            continue  # nothing that we know, or a log of what came and went
        elif not (added := _add(listing, known)):
            rivals[Ambiguity.COPIES].append(listing)
        elif listing.shape != "form" and listing.at != main.at:
            title = listing.caption or (listing.tab if listing.tab != main.tab else listing.title)
            if unasked := _unasked(title, added, account.words):
                account.note(Choice(Ambiguity.ADDED, shortened(title), "", unasked))
    for kind, listings in rivals.items():
        if listings:
            others = tuple(dict.fromkeys(place_of(each, main) for each in listings))
            account.note(Choice(kind, "", place_of(main, listings[0]), others))


def _unasked(title: str, added: list[Detail], words: Vocabulary) -> tuple[str, ...]:
    """The headers that its title does not promise: «Атака» on «Оружие», anything on «Хотелки»."""
    promised = words.meaning(title)
    kin = THINGS | {"coins", "armor"} if promised in THINGS else frozenset({promised})
    if promised == "group" or words.speaks_of("party", title):  # «Статы»
        kin = TAKEN - {"notes", "status"}
    return tuple(dict.fromkeys(each.heading.text for each in added if each.meaning not in kin))


def _add(listing: Listing, known: dict[Candidate, list[Candidate]]) -> list[Detail]:
    """What is news; with none, nothing is added."""
    said = {d.meaning for whose in known.values() for hero in whose for d in hero.details}
    if listing.meanings & NUMBERS & said and said & THINGS:
        said |= THINGS  # an older copy of the same table
    if not (news := [d for row in known for d in row.details if d.meaning in TAKEN - said]):
        return []
    listing.destination = "party"
    for row in listing.candidates:
        if row not in known:
            row.destination = "nothing"
            continue
        listing.rows.remove(row)
        spare = {d: d._replace(rank=Rank.SPARE) for d in row.details if d.meaning in said}
        for hero in known[row]:
            hero.details += [spare.get(d, d) if d.rank is Rank.USUAL else d for d in row.details]
            hero.names += row.names if is_just_names(row.name, known[row]) else []
    return news
