"""Choosing the party among everything that the tabs could be read as."""

from collections.abc import Iterable, Iterator, Sequence

from rules.model.ruleset import Ruleset
from rules.russian.text import clip, fold, tidy
from sheets_sync.importing import values
from sheets_sync.importing.blocks import Block, Entry, key_of, namesake
from sheets_sync.importing.editions import outdated
from sheets_sync.importing.forms import forms
from sheets_sync.importing.heroes import hero_of
from sheets_sync.importing.lists import add_lists
from sheets_sync.importing.names import part_names
from sheets_sync.importing.party import Party
from sheets_sync.importing.plane import Plane, Spot
from sheets_sync.importing.table.rows import tables
from sheets_sync.importing.vocabulary import (
    ABILITIES,
    LISTS,
    NUMBERS,
    PLACES,
    TAKEN,
    THINGS,
    Vocabulary,
)
from sheets_sync.tabs.columns import header_key
from sheets_sync.tabs.editable.characters import CHARACTERS
from sheets_sync.tabs.pages import Page

_USUAL_PARTY = 10
_FULL_FIT = 15  # five figures that fit; more make a list no likelier to be the party
_MOST_NAMED = 100  # of what is left out
# What a player keeps track of, and a GM does not write down for a goblin.
_TELLING = {"player": 10, "xp": 3, "level": 2, "coins": 1, "backpack": 1, "things": 1}
_TOGETHER = (("health", "max_health"), ("level", "xp"))


def find_party(pages: Sequence[Page], words: Vocabulary, ruleset: Ruleset) -> Party | None:
    planes = [Plane.of(page, words) for page in pages if not page.hidden]
    blocks = [block for plane in planes for block in _readings(plane, ruleset)]
    earlier = outdated(blocks, words)
    blocks = [block for block in blocks if not any(block is old for old, _ in earlier)]
    ours = [block for block in blocks if block.entries and not _of_others(block, words)]
    ranked = sorted((b for b in ours if b.stands_alone), key=lambda b: -_promise(b, words))
    if not ranked:
        return None
    main, chosen = ranked[0], [ranked[0]]
    entries = {key_of(entry): entry for entry in main.entries}
    for block in ranked[1:]:
        if _is_more_of(main, block, words) and not entries.keys() & map(key_of, block.entries):
            chosen.append(block)
            entries |= {key_of(entry): entry for entry in block.entries}
    chosen = [block for block in ours if any(block is other for other in chosen)]
    part_names([entry for block in chosen for entry in block.entries], main.name_header, words)
    entries = {key_of(entry): entry for block in chosen for entry in block.entries}
    rest = [block for block in blocks if not any(block is other for other in chosen)]
    adding = [b for b in rest if not _of_others(b, words) and _add_from(b, entries)]
    tabs = [block.tab for block in (*chosen, *adding)]
    explained = {(block.tab, spot) for block in (*chosen, *adding) for spot in block.spots}
    tabs += [plane.page.title for plane in planes if add_lists(plane, entries, explained)]
    party = _party(list(entries.values()), words, ruleset, list(dict.fromkeys(tabs)), main)
    for block in chosen:
        if block.name_header and header_key(block.name_header) != "имя":
            party.taken_for = {_short(block.name_header): "name"} | party.taken_for
    unused = [header for block in chosen for header in block.unused]
    party.unused = _listed([*unused, *(title for _, title in earlier)])
    party.skipped = _listed(
        line for block in chosen for line in block.skipped if line.strip("-–— ")
    )
    lists = [
        b for b in rest if b.stands_alone and not entries.keys() >= set(map(key_of, b.entries))
    ]
    people = [e.name for b in lists if b.tab in tabs for e in b.entries if key_of(e) not in entries]
    party.other_tabs = _listed(
        b.tab for b in lists if b.tab not in tabs and not _of_others(b, words)
    )
    party.strangers = _listed([*(name for block in chosen for name in block.strangers), *people])
    return party


def _readings(plane: Plane, ruleset: Ruleset) -> list[Block]:
    """The readings of a tab that fit best and share no cell."""
    found = [*tables(plane, ruleset), *tables(plane.turn(), ruleset)]
    kept: list[Block] = []
    taken: set[Spot] = set()

    def keep(blocks: Iterable[Block]) -> None:
        for block in sorted(blocks, key=lambda b: -b.fit):
            if block.fit > 0 and taken.isdisjoint(block.spots):
                kept.append(block)
                taken.update(block.spots)

    # The first hero of any table also reads as a form, so a clear table goes first.
    keep(b for b in found if len(b.entries) + len(b.strangers) > 1 and _is_clear(b))
    keep([*found, *forms(plane, taken)])
    return sorted(kept, key=lambda block: min(block.spots))


def _is_clear(block: Block) -> bool:
    wrong = sum(
        values.fit(f.meaning, f.cell) < 0
        for e in block.entries
        for f in e.facts
        if f.meaning in NUMBERS
    )
    return 4 * (wrong + block.strays) <= sum(len(entry.numbers) for entry in block.entries)


def _of_others(block: Block, words: Vocabulary) -> bool:
    if words.of_others(block.caption):
        # A party's table may well be headed «Сокровища Чёрной башни».
        return "player" not in block.meanings or len(block.caption.split()) == 1
    own = block.shape == "form" and key_of(block.entries[0]) == fold(block.tab)
    vouched = words.speaks_of("party", block.caption) or "player" in block.meanings
    return words.of_others(block.tab) and not (vouched and not own and block.shape != "form")


def _is_stale(block: Block, words: Vocabulary) -> bool:
    return words.speaks_of("stale", block.tab) and key_of(block.entries[0]) != fold(block.tab)


def _promise(block: Block, words: Vocabulary) -> float:
    """How much it looks like the party. Length counts for little: bestiaries are longer."""
    meanings, size = block.meanings, len(block.entries)
    score = min(sum(entry.fit for entry in block.entries) / size, _FULL_FIT)
    score += sum(_TELLING.get(meaning, 0) for meaning in meanings)
    score += 3 * (block.name_meaning == "character") + 2 * bool(block.name_meaning)
    score += 6 * any(words.speaks_of("party", title) for title in (block.tab, block.caption))
    score -= 8 * _is_stale(block, words) + 5 * block.foreign
    score += len(meanings) / 10  # of two that are alike, the fuller
    return score + 2 * (size > 1) - 4 * (size > _USUAL_PARTY)


def _is_more_of(main: Block, block: Block, words: Vocabulary) -> bool:
    """Another form like the first, or the same table going on under a repeated header."""
    ours, theirs = main.meanings, block.meanings
    if block.foreign > main.foreign or _is_stale(block, words) > _is_stale(main, words):
        return False
    if len(main.entries) == 1 and len(block.entries) == 1:
        return 2 * len(ours & theirs) >= min(len(ours), len(theirs)) and 3 * len(theirs) >= len(
            ours
        )
    alike = 3 * len(ours & theirs) >= 2 * len(ours | theirs) and ("player" in ours) == (
        "player" in theirs
    )
    if block.tab != main.tab:
        return alike and all(words.speaks_of("party", b.tab) for b in (main, block))
    vouched = not block.caption or "player" in theirs or words.speaks_of("party", block.caption)
    return alike and (
        vouched
        or (bool(main.caption) and not words.speaks_of("party", main.caption) and ours == theirs)
    )


def _add_from(block: Block, entries: dict[str, Entry]) -> bool:
    """Take from another table about the same heroes whatever the first does not speak of."""
    known = [(hero, entry) for entry in block.entries if (hero := namesake(entry.name, entries))]
    if 2 * len(known) < len(block.entries) or (block.foreign and block.meanings & NUMBERS):
        return False
    said = {fact.meaning for hero, _ in known for fact in hero.facts}
    if block.meanings & NUMBERS & said and said & THINGS:
        said |= THINGS  # an older copy of the same table
    added = False
    for hero, entry in known:
        facts = [fact for fact in entry.facts if fact.meaning in TAKEN - said]
        hero.facts += facts
        added |= bool(facts)
    return added


def _party(
    entries: list[Entry], words: Vocabulary, ruleset: Ruleset, tabs: list[str], main: Block
) -> Party:
    facts = [fact for entry in entries for fact in entry.facts if fact.meaning in TAKEN]
    said = {fact.meaning for fact in facts}
    one_list = said & THINGS == {"backpack"} and not main.places
    party = Party([hero_of(e, words, ruleset, one_list) for e in entries], tabs, main.shape)
    for fact in facts:
        own = CHARACTERS.by_header.get(header_key(fact.header))
        if not (own and own.field == fact.meaning):
            party.taken_for.setdefault(_short(fact.header) or "без заголовка", fact.meaning)
    purse = {"coins" for hero in party.heroes if "coins" in hero.values}  # perhaps among things
    party.fields = sorted(set(_fields(said | purse)))
    party.sorted_things = one_list or "things" in said
    return party


def _fields(said: set[str]) -> Iterator[str]:
    yield from said & (NUMBERS | (LISTS - THINGS) | {"dinner"})
    yield from PLACES if said & THINGS else ()
    yield from ABILITIES if "abilities" in said else ()
    yield from (field for pair in _TOGETHER if said & set(pair) for field in pair)


def _short(text: str) -> str:
    return clip(tidy(text), 40)


def _listed(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(_short, texts))))[:_MOST_NAMED]
