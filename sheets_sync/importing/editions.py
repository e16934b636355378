"""A party that is written out anew for each session: only the latest copy counts."""

import re
from collections.abc import Sequence

from sheets_sync.importing.blocks import Block, key_of
from sheets_sync.importing.vocabulary import NUMBERS, Vocabulary

_DATE = re.compile(r"\b(\d\d?)\.(\d\d?)\.(?:20)?(\d\d)\b")
_NUMBER = re.compile(r"\d{1,4}")


def outdated(blocks: Sequence[Block], words: Vocabulary) -> list[tuple[Block, str]]:
    """The tables that a later one replaces, each with the title that dates it."""
    dated = [
        (block, *edition)
        for block in blocks
        if block.stands_alone and (edition := _edition(block, words))
    ]
    traits = [({*map(key_of, b.entries)}, b.meanings & NUMBERS, when) for b, _, when in dated]
    return [
        (block, title)
        for (block, title, _), (people, figures, when) in zip(dated, traits, strict=True)
        if any(
            len(later) == len(when)
            and later > when
            and 2 * len(people & others) >= len(people)
            and 3 * len(figures & said) >= 2 * len(figures)
            for others, said, later in traits
        )
    ]


def _edition(block: Block, words: Vocabulary) -> tuple[str, tuple[int, ...]] | None:
    for title in (block.caption, block.tab):
        if words.speaks_of("edition", title) and (number := _NUMBER.search(_DATE.sub("", title))):
            return title, (int(number[0]),)
        if date := _DATE.search(title):
            return title, tuple(map(int, reversed(date.groups())))
    return None
