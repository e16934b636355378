"""Where an entry of a list says that its thing is, or goes."""

import re

from rules.model.character import Place
from rules.model.ruleset import Ruleset
from rules.model.tags import tagged
from rules.russian.morphology import readings
from rules.russian.text import fold, split_tags
from rules.things import known

_WHICH = r"(?:(?:лев|прав|друг|свободн|обе|дв)\w* )?"
_SAID = {
    Place.HANDS: rf"в {_WHICH}рук(?:[иуе]|ах)",
    Place.WORN: r"(?:и )?надеть|(?:на|о)дет[аоы]?|на себе",
    Place.BELT: r"(?:на|за) пояс(?:е|ом)?|в ножны",
    Place.BACKPACK: r"в (?:рюкзаке?|сумк[уе])|за спин(?:у|ой)",
}
# In brackets these words are a power's target.
_OUTSIDE_BRACKETS = _SAID | {Place.WORN: f"{_SAID[Place.WORN]}|на себя"}
_NAMES = {
    Place.HANDS: r"рук[иау]|руках",
    Place.WORN: r"надето",
    Place.BELT: r"пояс",
    Place.BACKPACK: r"рюкзак",
}
_ANY_WORD = re.compile(r"рук|дет|себ|пояс|ножн|рюкзак|сумк|спин", re.IGNORECASE)


def named(words: str) -> Place | None:
    """«рюкзак» or «в рюкзаке», and nothing else."""
    said = fold(words)
    return next(
        (p for p in Place if re.fullmatch(f"{_OUTSIDE_BRACKETS[p]}|{_NAMES[p]}", said)), None
    )


def split_heading(entry: str) -> tuple[str, Place | None]:
    """«Рюкзак: мел» or «в руки меч», which also holds for the entries after it."""
    if _ANY_WORD.search(entry):
        for place in Place:
            said = rf"(?:(?:{_OUTSIDE_BRACKETS[place]})(?::\s*|\s+|$)|(?:{_NAMES[place]}):\s*)"
            if found := re.fullmatch(rf"{said}([^\d\s(].*|\d+\D.*|)", entry, re.IGNORECASE):
                return found[1], place
    return entry, None


def split_place(entry: str, ruleset: Ruleset) -> tuple[str, Place | None]:
    """«меч в руки», «меч руки» or «латы (в рюкзаке)», but not «кожаный пояс»."""
    if not _ANY_WORD.search(entry) or known.is_listed(entry, ruleset):
        return entry, None
    name, tags = split_tags(entry)
    for place in Place:
        if found := re.fullmatch(
            rf"(.+?)[\s:–—-]{{1,4}}(?:{_OUTSIDE_BRACKETS[place]})", entry, re.I
        ):
            return found[1], place
        found = re.fullmatch(rf"(.+) (?:{_NAMES[place]})", entry, re.IGNORECASE)
        if found and _is_complete(found[1], place, ruleset):
            return found[1], place
        if kept := [tag for tag in tags if re.fullmatch(_SAID[place], fold(tag))]:
            return tagged(name, (tag for tag in tags if tag not in kept)), place
    return entry, None


def _is_complete(before: str, place: Place, ruleset: Ruleset) -> bool:
    """Whether the words name a thing without the place's word: «протез руки» does not."""
    last = before.split()[-1]
    if last.endswith(")") or re.fullmatch(r"[xх×]\d+", last):
        return True
    forms = readings(last.lower())
    if not forms or forms[0].tag.POS != "NOUN":
        return False
    return place is not Place.HANDS or bool(known.listed_form(last, ruleset))
