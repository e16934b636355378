"""What a header, a label or a caption means."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache

from rapidfuzz import fuzz, process

from rules.russian.text import fold
from sheets_sync.tabs.editable.characters import CHARACTERS

# A meaning is a character's field or another key of [fields] in config/headers.toml.
NAMES = frozenset({"name", "character"})
ABILITIES = ("strength", "dexterity", "will")
NUMBERS = frozenset(
    {"health", "max_health", "level", "xp", "coins", "attack", "spell_slots", *ABILITIES}
    | {"speed", "accuracy", "block", "endurance_defence", "reaction_defence", "will_defence"}
)
PLACES = ("hands", "worn", "belt", "backpack")
THINGS = frozenset({*PLACES, "things", "weapons", "armour", "shield"})
LISTS = THINGS | {"spells", "techniques", "specialisations", "conditions", "notes"}
TAKEN = NAMES | NUMBERS | LISTS | {"abilities", "armor", "dinner", "player", "status", "wounds"}
HALVES = {"maximum": "max_health", "current": "health"}  # «макс.» and «тек.» on their own

LONGEST_LABEL = 48
_WORD = re.compile(r"[^\W\d_]+")
_FIGURE = re.compile(r"\W*\d++(?![.)] |-\w)")  # «35 зм» is a value, and «1. Имя» a header
_ASIDE = re.compile(r"[(\[].*|,.*", re.DOTALL)
_GRID_LINE = re.compile(r"[^][]{1,200}\[([^][]{1,24})]")  # as Google Forms heads one
_LATIN = re.compile("[a-zA-Z]")
_MIXED = re.compile(r"[a-zA-Z][а-яА-Я]|[а-яА-Я][a-zA-Z]")  # «Cила», begun in the wrong layout
_LOOKALIKES = str.maketrans("ABCEHKMOPTXaceopxy", "АВСЕНКМОРТХасеорху")
_CAPTIONS = ("party", "others", "creatures", "prices", "purse", "stale", "edition")
# One header may well have words of several of these.
_KINDRED = (
    THINGS | {"armor", "supplies"},
    {"health", "max_health"},
    {"abilities", *ABILITIES},
    {"armor", "will", "endurance_defence", "reaction_defence", "will_defence"},
)
_QUALIFIED = {"things", "weapons", "armour", "spells", "techniques", "specialisations"}


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.casefold().replace("ё", "е"))


def _in_one_alphabet(text: str) -> list[str]:
    is_mixed = _LATIN.search(text) and _MIXED.search(text)
    return words_of(text.translate(_LOOKALIKES) if is_mixed else text)


def _key(text: str) -> str:
    return "".join(words_of(text)) or text.strip(" :\ufe0f")


class Vocabulary:
    def __init__(self, data: Mapping[str, Mapping[str, Sequence[str]]]) -> None:
        words = data["words"]
        self._meanings = {_key(column.header): column.field for column in CHARACTERS.columns}
        for lists in (data["fields"], {half: words[half] for half in HALVES}):
            self._meanings |= {_key(w): meaning for meaning, said in lists.items() for w in said}
        self._meanings = {
            key: meaning if meaning in {*TAKEN, *data["fields"], *HALVES} else "other"
            for key, meaning in self._meanings.items()
        }
        self._initials = {w: field for field, said in data["initials"].items() for w in said}
        self._sets = {kind: {_key(w) for w in said} for kind, said in words.items()}
        self._patterns = {kind: _beginnings(words[kind]) for kind in _CAPTIONS}
        self._totals = re.compile(rf"(?:{'|'.join(map(fold, words['totals']))})\b")
        self._wording: dict[str, set[str]] = defaultdict(set)  # the words of a meaning's headers
        for meaning, said in (*data["fields"].items(), *data["initials"].items()):
            self._wording[meaning].update(words_of(" ".join(said)))
        for column in CHARACTERS.columns:
            self._wording[column.field].update(words_of(column.header))
        self._wording["price"].update(self._sets["price"], self._wording["coins"])
        self._idle = {"и", "and"}.union(*(self._sets[kind] for kind in ("filler", *HALVES)))
        self._known = self._idle.union(self._meanings, *self._wording.values())
        self.meaning = lru_cache(maxsize=4096)(self._meaning)

    def _meaning(self, text: str) -> str:
        """Of a whole cell as a header; empty if it is none."""
        part = text.endswith("]") and _GRID_LINE.fullmatch(text)
        if part and self.meaning(part[1]) in ABILITIES:
            return self.meaning(part[1])
        if len(text) > LONGEST_LABEL or _FIGURE.match(text):
            return ""
        if not (words := _in_one_alphabet(text)):
            return self._meanings.get(_key(text), "")
        if found := self._meanings.get("".join(words)):
            return found
        if not self._known.issuperset(words) and not _ASIDE.search(text):
            return ""
        if [self._initials.get(w) or self._meanings.get(w) for w in words] == list(ABILITIES):
            return "abilities"
        if words[0] not in self._known:
            return ""
        plain = self._plain(words) or self._plain(words_of(_ASIDE.sub("", text)))
        top, now = (not self._sets[half].isdisjoint(words) for half in HALVES)
        if plain == "name" and not {"персонажа", "героя"}.isdisjoint(words):
            return "character"
        if plain == "health" and top and not now and not re.search(r"\w\.? ?/", text):
            return "max_health"
        return plain

    def _plain(self, words: list[str]) -> str:
        kept = [word for word in words if word not in self._idle]
        if found := self._meanings.get("".join(kept)):
            return found
        # «Оружие и доспехи», «Ур./опыт»: only lists can share a cell.
        parts = {self._meanings.get(word, "") for word in kept}
        if len(parts) == 1 and parts <= NAMES | {"health", "coins"}:
            return parts.pop()
        if len(parts) == 2 and "character" in parts and parts <= NAMES | {"player"}:
            return "character"  # «Игрок / Персонаж»
        return "things" if parts and parts <= THINGS | {"armor"} else ""

    def may_begin_label(self, text: str) -> bool:
        first = _WORD.search(text)
        return first is not None and first[0].casefold().replace("ё", "е") in self._known

    def nearest(self, text: str) -> str:
        """For a cell that is known to be a header: it may be mistyped, cut short or wordy."""
        if len(key := _key(text)) < 5:
            return ""
        near = process.extractOne(key, list(self._meanings), scorer=fuzz.ratio, score_cutoff=85)
        return self._meanings[near[0]] if near else self._among_words(text)

    def _among_words(self, text: str) -> str:
        """«Дальнобойное оружие», «ХП 12.03», or a form's «Сколько у него здоровья?»."""
        words = [word for word in words_of(text) if word not in self._sets["filler"]]
        said = {self._meanings.get(word, "") for word in words} - {""}
        if len(said) != 1 or self.is_total(text) or self.of_others(text):
            return ""
        if said <= NUMBERS and self._meanings.get(words[0]) and re.search(r"\d", text):
            return said.pop()
        fitting = TAKEN - NAMES if text.endswith("?") else _QUALIFIED if len(words) <= 3 else ()
        return meaning if (meaning := said.pop()) in fitting else ""

    def of_goods(self, header: str) -> str:
        """What it heads in a list of things: "title", "price", "tags" or "count"."""
        if (meaning := self.meaning(header)) == "count":
            return meaning
        first = next(iter(words_of(header[:LONGEST_LABEL])), "")
        found = next((kind for kind in ("title", "price", "tags") if first in self._sets[kind]), "")
        return found or ("title" if meaning in THINGS else "")

    def puts_maximum_first(self, header: str) -> bool:
        """«ХП (макс/тек)»."""
        halves = [h for word in words_of(header) for h in HALVES if word in self._sets[h]]
        return halves == ["maximum", "current"]

    def initial(self, text: str) -> str:
        return self._initials.get(_key(text), "")

    def says_nothing_new(self, header: str) -> bool:
        """«Макс. ХП» and «Слот 2» do not, unlike «ХП (с кольцом)»."""
        return self._known.issuperset(words_of(header))

    def is_guess(self, header: str, meaning: str) -> bool:
        """Whether a word of it goes unused: «Золото (долг)», «Здаровье», «Прочее»."""
        if self.is_one_of("unsure", header):
            return True
        if self._meanings.get("".join(words := _in_one_alphabet(header))) != meaning:
            kin = next((each for each in _KINDRED if meaning in each), {meaning})
            spare = set(words).difference(self._idle, *(self._wording[m] for m in (*kin, "group")))
            if spare or (meaning != "max_health" and words and self._idle.issuperset(words)):
                return True
        return meaning in NUMBERS and re.search(r"[^\W\d].*\d", header) is not None

    def is_total(self, text: str) -> bool:
        return self._totals.match(" ".join(words_of(text))) is not None

    def is_one_of(self, kind: str, text: str) -> bool:
        return _key(text) in self._sets[kind]

    def speaks_of(self, kind: str, text: str) -> bool:
        """Whether a caption has a word of this list of config/headers.toml."""
        return self._patterns[kind].search(" ".join(words_of(text))) is not None

    def of_others(self, caption: str) -> bool:
        """«Персонажи мастера» and «НПС» are; «Герои и спутники» and «Поход за сокровищем» not."""
        words = words_of(caption)
        found = self._patterns["others"].search(text := " ".join(words))
        if not found or len(words) > 6:
            return False
        before = text[: found.start()].split()
        if len(before) > 2 or not _LINKS.isdisjoint(before):
            return False
        return not ("и" in words and self.speaks_of("party", text))


_LINKS = frozenset({"за", "на", "в", "из", "к", "о", "против", "of", "for", "the"})


def _beginnings(words: Sequence[str]) -> re.Pattern[str]:
    return re.compile(r"\b(?:" + "|".join(fold(w).replace(".", r"\b") for w in words) + ")")
