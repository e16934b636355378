"""A hero and their player in one cell or one tab's title: «Торин (Аня)», «Аня / Торин»."""

import re
from collections.abc import Sequence

from sheets_sync.importing import values
from sheets_sync.importing.listings import Candidate, Detail
from sheets_sync.importing.vocabulary import NAMES, Vocabulary
from sheets_sync.tabs.grid import Cell


def part_names(heroes: Sequence[Candidate], header: str, words: Vocabulary) -> None:
    """The header says which of the two comes first, or else all the names together do."""
    if any("player" in hero.fitting for hero in heroes):
        return
    halves = [_halves(hero.name) for hero in heroes]
    if (side := _side_by_header(header, words)) is None:
        double = [both for both in halves if all(both)]
        side = _side_by_names(
            double if 2 * len(double) > len(halves) else [],
            bracketed=any("(" in hero.name for hero in heroes),
        )
    for hero, both in zip(heroes, halves, strict=True):
        if side is not None and all(both):
            hero.name = both[1 - side]
            hero.details.append(Detail("player", "Игрок", Cell(both[side]), hero.at))


def _halves(text: str) -> tuple[str, str]:
    return values.split_name(re.sub(r" ?[/\n] ?", " / ", text))


def _side_by_header(header: str, words: Vocabulary) -> int | None:
    said = [words.meaning(half) for half in _halves(header)]
    player = "name" if "character" in said and "player" not in said else "player"
    if player in said and said[1 - said.index(player)] in NAMES:
        return said.index(player)
    return None


def _side_by_names(halves: Sequence[tuple[str, str]], bracketed: bool) -> int | None:
    """Players all have everyday names. Where both sides do, the hero is taken to come first."""
    if len(halves) < 2 or not all(text[:1].isupper() for both in halves for text in both):
        return None
    if all(values.is_first_name(second) for _, second in halves):
        return 1
    if bracketed or not all(values.is_first_name(first) for first, _ in halves):
        return None  # «Иван (Дворф)» is a hero with a remark
    return 0 if 2 * sum(values.is_proper(second) for _, second in halves) >= len(halves) else None
