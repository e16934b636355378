"""Which rows of a table are totals, captions or remarks, though they stand where names do."""

from sheets_sync.importing import values
from sheets_sync.importing.listings import Candidate, Listing
from sheets_sync.importing.vocabulary import NUMBERS, THINGS, Vocabulary, words_of


def remark(row: Candidate, words: Vocabulary) -> Candidate:
    """Mark it as nobody. What stands beside «Общак» is the party's own."""
    holds = row.fitting & {"coins", *THINGS} or len(row.details) == 1
    is_purse = holds and words.speaks_of("purse", row.name)
    is_common = words.is_one_of("common", row.name) and row.fitting & THINGS and not row.numbers
    row.destination = "purse" if is_purse or is_common else "nothing"
    return row


def mark_remarks(listing: Listing, bare: list[Candidate], words: Vocabulary) -> None:
    """A row that says far less than the others do is a caption or a remark, unless a name.

    `bare` are names with nothing beside them, next to a hero.
    """
    usual = max((len(row.numbers) for row in listing.candidates), default=0)
    above: list[Candidate] = []
    for row in listing.candidates:
        told = row.fitting - {"coins", "notes", "status", *THINGS}
        if not row.fitting - {"notes", "status"}:
            known = row in bare or any(
                detail.meaning == "other" or values.is_mark(detail.cell) for detail in row.details
            )
            is_hero = known and row.fit >= 0 and values.is_proper(row.name)
        elif row.fit <= 0 or row.name.rstrip().endswith(":"):
            is_hero = row.fit > 0 and bool(told)
        else:
            is_hero = bool(told) or usual < 2 or values.is_proper(row.name)
        if is_hero and not _is_sum(row, above, words):
            above.append(row)
        else:
            remark(row, words)


def mark_sections(listing: Listing, words: Vocabulary) -> None:
    """A caption stands over the rows below it. One such as «НПС» yields only to its like.

    A column that we do not know may sort the rows too: «Стол», «Сторона», «Жив».
    """
    section = listing.caption if words.of_others(listing.caption) else ""
    sorting = _sorting_column(listing.candidates, words)
    for row, following in zip(listing.rows, [*listing.rows[1:], None], strict=True):
        if row.destination and not row.details and following and following.details:
            plain = not (words.of_others(row.name) or words.speaks_of("party", row.name))
            section = section if plain and words.of_others(section) else row.name
        row.section = section if words.of_others(section) else sorting.get(row, section)


def _sorting_column(rows: list[Candidate], words: Vocabulary) -> dict[Candidate, str]:
    """Every row has one of two or three words in it."""
    columns: dict[str, dict[Candidate, str]] = {}
    for row in rows:
        for detail in (each for each in row.details if not each.meaning):
            is_word = words_of(detail.cell.text) and not detail.cell.text[0].isdigit()
            if is_word or words.is_one_of("band", detail.header):
                columns.setdefault(detail.header, {})[row] = f"{detail.header} {detail.cell.text}"
    whole = (said for said in columns.values() if len(said) == len(rows))
    return next((said for said in whole if 1 < len({*said.values()}) < min(len(rows), 4)), {})


def _is_sum(row: Candidate, heroes: list[Candidate], words: Vocabulary) -> bool:
    """Whatever it is called, a row that adds up those above it."""
    if len(heroes) < 2 or "player" in row.fitting:
        return False
    if words.speaks_of("party", row.name) and row.name.split()[-1].islower():
        return True
    if sum((own := _numbers(row)).values()) < 10 or values.is_proper(row.name):
        return False
    above = [_numbers(hero) for hero in heroes]
    return all(number == sum(each.get(key, 0) for each in above) for key, number in own.items())


def _numbers(row: Candidate) -> dict[str, int]:
    given = (detail for detail in row.details if detail.meaning in NUMBERS)
    read = ((detail.meaning, values.number_in(detail.cell, detail.meaning)) for detail in given)
    return {meaning: number.number for meaning, number in read if number}
