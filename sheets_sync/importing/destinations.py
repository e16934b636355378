"""Which list is the party, and where each of the others goes."""

from collections.abc import Callable, Iterator, Sequence

from rules.russian.text import fold
from sheets_sync.importing.corrections import DESTINATIONS, Corrections
from sheets_sync.importing.editions import outdated
from sheets_sync.importing.findings import Ambiguity, Choice, Destination
from sheets_sync.importing.listings import Listing, name_key
from sheets_sync.importing.vocabulary import Vocabulary

_USUAL_PARTY = 10
_FULL_FIT = 15  # five numbers that fit; more make a list no likelier to be the party
# What a player keeps track of, and a GM does not write down for a goblin.
_TELLING = {"player": 10, "xp": 3, "level": 2, "coins": 1, "backpack": 1, "things": 1}


def destine(
    listings: Sequence[Listing],
    corrections: Corrections,
    words: Vocabulary,
    note: Callable[[Choice], None],
) -> list[Listing]:
    """Set each one's destination. Those that may yet speak of the party's heroes are returned."""
    undecided, said = [], {x: _said_of(x, listings, corrections, words) for x in listings}
    for listing in listings:
        if destination := DESTINATIONS.get(said[listing]) or _plainly(listing, words):
            listing.destination = destination
            titles = (listing.caption, listing.tab)
            is_sure = said[listing] or destination == "nothing" or not listing.candidates
            if not (is_sure or any(words.speaks_of(destination, title) for title in titles)):
                note(Choice(Ambiguity.DESTINED, listing.caption or listing.tab, destination))
        elif listing.candidates:
            undecided.append(listing)
    if not undecided and all(listing.destination == "nothing" for listing in listings):
        # A file called «Квест» with nothing else in it.
        undecided = [x for x in listings if not said[x] and x.shape in ("rows", "columns")]
    if corrections.name_the_party:
        return undecided
    earlier = outdated(undecided, words)
    undecided = [listing for listing in undecided if listing not in earlier]
    standing = [listing for listing in undecided if listing.stands_alone]
    if not (main := max(standing, key=lambda each: _promise(each, words), default=None)):
        return undecided
    joined = [main, *(x for x in standing if x is not main and _is_more_of(main, x, words))]
    for listing in joined:
        listing.destination = "party"
    for choice in _choices(joined, earlier):
        note(choice)
    return [listing for listing in undecided if listing not in joined]


def place_of(listing: Listing, rival: Listing) -> str:
    """Enough to tell it from its rival."""
    return listing.title if listing.tab == rival.tab else listing.tab


def _choices(joined: list[Listing], earlier: list[Listing]) -> Iterator[Choice]:
    main = joined[0]
    if earlier:
        others = tuple(place_of(each, main) for each in earlier)
        yield Choice(Ambiguity.COPIES, "", place_of(main, earlier[0]), others)
    tables = (each for each in joined[1:] if each.at == main.at or len(each.candidates) > 1)
    if others := tuple(each.title for each in tables):
        yield Choice(Ambiguity.JOINED_LISTS, "", main.title, others)


def _said_of(
    listing: Listing, listings: Sequence[Listing], corrections: Corrections, words: Vocabulary
) -> str:
    """What is said of a tab goes for the lists on it that can be such, and no others."""
    if own := corrections.about("list", listing.tab, listing.key):
        return own
    if not (said := corrections.about("list", listing.tab)) or said == "nothing":
        return said
    if (listing.shape == "goods") != (said in ("prices", "purse")):
        return ""
    if DESTINATIONS[said] == "party" and words.of_others(listing.caption):
        people = (x for x in listings if x.tab == listing.tab and x.shape != "goods")
        return said if all(words.of_others(x.caption) for x in people) else ""
    return said


def _plainly(listing: Listing, words: Vocabulary) -> Destination | None:
    """By its caption, its tab's title or its headers; None if it may be the party."""
    titles = [listing.caption, listing.tab]
    said = {detail.meaning for row in listing.candidates for detail in row.details}
    if listing.shape == "goods":
        for title in titles:
            if words.speaks_of("purse", title):
                return "purse"
            if words.speaks_of("prices", title):
                return "prices"
            if words.of_others(title):
                return "nothing"
        return "nothing" if said & {"count", "holder"} else "prices"
    if not listing.candidates or not (title := _of_others(listing, words)):
        return "creatures" if listing.name_meaning == "title" else None
    is_fit_to_fight = listing.meanings & {"health", "max_health"}
    return "creatures" if is_fit_to_fight and words.speaks_of("creatures", title) else "nothing"


def _of_others(listing: Listing, words: Vocabulary) -> str:
    """The caption or the title that says so."""
    caption, played = listing.caption, "player" in listing.meanings
    if words.of_others(caption):
        # A party's table may well be headed «Сокровища Чёрной башни».
        is_title = played or (listing.shape == "form" and not words.speaks_of("creatures", caption))
        return "" if is_title and len(caption.split()) > 1 + (not played) else caption
    vouched = listing.shape != "form" and (played or words.speaks_of("party", caption))
    return listing.tab if words.of_others(listing.tab) and not vouched else ""


def _is_stale(listing: Listing, words: Vocabulary) -> bool:
    is_name = name_key(listing.rows[0].name) == fold(listing.tab)
    return words.speaks_of("stale", listing.tab) and not is_name


def _promise(listing: Listing, words: Vocabulary) -> float:
    """How much it looks like the party. Length counts for little: bestiaries are longer."""
    meanings, rows = listing.meanings, listing.candidates
    repeats = len(rows) - len({row.key for row in rows})  # a log names the same people often
    score = min(sum(row.fit for row in rows) / len(rows), _FULL_FIT)
    score += sum(_TELLING.get(meaning, 0) for meaning in meanings)
    score += 3 * (listing.name_meaning == "character") + 2 * bool(listing.name_meaning)
    score += 6 * any(words.speaks_of("party", title) for title in (listing.tab, listing.caption))
    score -= 8 * _is_stale(listing, words) + 5 * (listing.foreign + (repeats > 2))
    score += len(meanings) / 10  # of two that are alike, the fuller
    return score + 2 * (len(rows) > 1) - 4 * (len(rows) > _USUAL_PARTY)


def _is_more_of(main: Listing, other: Listing, words: Vocabulary) -> bool:
    """Another form like the first, or the same table going on under a caption or its header."""
    ours, theirs = main.meanings, other.meanings
    sizes = len(main.candidates), len(other.candidates)
    captions = {main.caption, other.caption}
    if other.at == main.at:
        named = (words.speaks_of("party", x) or words.is_one_of("band", x) for x in captions)
        rivals = min(sizes) > 1 and all(named)
        return not rivals and ("player" in theirs or "player" not in ours)
    shared = {row.key for row in main.candidates} & {row.key for row in other.candidates}
    if shared or other.foreign > main.foreign or _is_stale(other, words) > _is_stale(main, words):
        return False
    if sizes == (1, 1):
        alike = 2 * len(ours & theirs) >= min(len(ours), len(theirs))
        return alike and 3 * len(theirs) >= len(ours)
    return other.tab == main.tab and not other.caption and ours == theirs
