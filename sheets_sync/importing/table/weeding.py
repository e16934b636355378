"""Which lines of a table are not heroes, though they stand where names do."""

from sheets_sync.importing import values
from sheets_sync.importing.blocks import Block, Entry
from sheets_sync.importing.vocabulary import NUMBERS, TAKEN, THINGS, Vocabulary


def weed(block: Block, bare: list[Entry], words: Vocabulary) -> None:
    """A line that says far less than the others do is a caption or a remark, unless a name."""
    usual = max((len(entry.numbers) for entry in block.entries), default=0)
    kept: list[Entry] = []
    captioned = False  # a caption has come since the last hero
    for entry in block.entries:
        told = entry.fitting - {"coins", "notes", "status", *THINGS}
        if not entry.fitting - {"notes", "status"}:
            known = any(f.meaning == "other" for f in entry.facts) or entry in bare
            is_hero = known and entry.fit >= 0 and values.is_proper(entry.name)
        elif entry.fit <= 0 or entry.name.rstrip().endswith(":"):
            is_hero = entry.fit > 0 and bool(told)
        else:
            is_hero = bool(told) or usual < 2 or values.is_proper(entry.name)
        if not is_hero or _is_sum(entry, kept, words) or _is_vacant(entry, words):
            block.skipped.append(entry.name)
            captioned |= not entry.facts
        elif captioned and kept and _has_no_player(entry, kept):
            block.strangers.append(entry.name)
        else:
            kept.append(entry)
            captioned = False
    block.entries = kept
    facts = (fact for entry in kept for fact in entry.facts if fact.meaning not in TAKEN)
    block.unused = list(dict.fromkeys(fact.header for fact in facts))


def _is_vacant(entry: Entry, words: Vocabulary) -> bool:
    """«свободно» or «Игрок 5» with nothing but zeros is a place kept for somebody."""
    unnamed = entry.name.islower() or bool(words.meaning(entry.name))
    return unnamed and not entry.fitting - NUMBERS and not any(_figures(entry).values())


def _has_no_player(entry: Entry, heroes: list[Entry]) -> bool:
    return "player" not in entry.fitting and all("player" in hero.fitting for hero in heroes)


def _is_sum(entry: Entry, heroes: list[Entry], words: Vocabulary) -> bool:
    """Whatever it is called, a line that adds up those above it."""
    if len(heroes) < 2 or "player" in entry.fitting:
        return False
    own, above = _figures(entry), [_figures(hero) for hero in heroes]
    adds_up = all(number == sum(each.get(key, 0) for each in above) for key, number in own.items())
    named = words.speaks_of("party", entry.name) and entry.name.split()[-1].islower()
    return named or (adds_up and sum(own.values()) > 9 and not values.is_proper(entry.name))


def _figures(entry: Entry) -> dict[str, int]:
    read = (
        (f.meaning, values.figure(f.cell, f.meaning)) for f in entry.facts if f.meaning in NUMBERS
    )
    return {meaning: figure.number for meaning, figure in read if figure}
