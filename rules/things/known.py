"""The names that the catalogue and «Справочник» have for things."""

from functools import lru_cache

from rules.model import definitions, gear
from rules.model.ruleset import Ruleset
from rules.russian.morphology import same_phrase
from rules.russian.text import bare_name, fold


@lru_cache(maxsize=256)
def _names(ruleset: Ruleset) -> dict[str, str]:
    """By their folded form. The catalogue has a singular before its plural."""
    listed = [*ruleset.catalogue, *(each.name for each in definitions.entries(ruleset).values())]
    found: dict[str, str] = {}
    for name in listed:
        found.setdefault(fold(name), name)
    return found


def is_listed(name: str, ruleset: Ruleset) -> bool:
    """Letter for letter, so «Ключ 2» is one thing where «Справочник» has it."""
    return fold(name) in _names(ruleset)


def listed_form(name: str, ruleset: Ruleset) -> str | None:
    """«паёк» for «пайков», with the capital as it was typed."""
    typed = fold(name)
    for folded, listed in _names(ruleset).items():
        if folded[:2] == typed[:2] and same_phrase(typed, folded):
            return name[0] + listed[1:]
    return None


def is_known(item: str, ruleset: Ruleset) -> bool:
    """«ржавый меч» is, and so are «факелы»."""
    return bool(gear.usual(bare_name(item), ruleset) or listed_form(bare_name(item), ruleset))
