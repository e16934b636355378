"""Numbers below a thousand in words, in the cases that people use when they count things."""

import re

# Not «семью» or «сорока», which are nouns first of all.
_UNITS = {
    1: r"од(?:ин|на|но|ного|ному|ну|ним|ной)",
    2: r"дв(?:а|е|ух|ое|оих|умя)",
    3: r"тр(?:и|[её]х|ое|оих|емя)",
    4: r"четыр(?:е|[её]х|ьмя)|четвер(?:о|ых)",
    5: r"пят(?:ь|и|ью|еро)",
    6: r"шест(?:ь|и|ью|еро)",
    7: r"сем(?:ь|и|еро)",
    8: r"восемь|восьми",
    9: r"девят[ьи]",
}
_TEEN_STEMS = ("один", "две", "три", "четыр", "пят", "шест", "сем", "восем", "девят")
_TEENS = {10: r"десят[ьи]"} | {n: f"{stem}надцат[ьи]" for n, stem in enumerate(_TEEN_STEMS, 11)}
_TEN_WORDS = "двадцат[ьи] тридцат[ьи] сорок пятьдесят шестьдесят семьдесят восемьдесят девяносто"
_HUNDRED_WORDS = "сто двести триста четыреста пятьсот шестьсот семьсот восемьсот девятьсот"
_TENS = dict(zip(range(20, 100, 10), _TEN_WORDS.split(), strict=True))
_HUNDREDS = dict(zip(range(100, 1000, 100), _HUNDRED_WORDS.split(), strict=True))
_BATCHES = ((2, "пар[ауы]"), (10, "десяток"), (12, "дюжин[ауы]"), (100, "сотн[яю]"))
_WORDS = (*(_UNITS | _TEENS | _TENS | _HUNDREDS).items(), *_BATCHES)


def _any(words: dict[int, str]) -> str:
    return rf"(?:{'|'.join(words.values())})\b"


_BELOW_HUNDRED = rf"(?:{_any(_TENS)}(?: {_any(_UNITS)})?|{_any(_TEENS)}|{_any(_UNITS)})"
NUMERAL = rf"(?:{_any(_HUNDREDS)}(?: {_BELOW_HUNDRED})?|{_BELOW_HUNDRED}|{_any(dict(_BATCHES))})"
_NUMERAL = re.compile(rf"\b{NUMERAL}", re.IGNORECASE)


def value(numeral: str) -> int:
    """Of words that `NUMERAL` matches."""
    said = numeral.split()
    return sum(n for word in said for n, forms in _WORDS if re.fullmatch(forms, word, re.I))


def with_digits(text: str) -> str:
    """«двадцать два урона» as «22 урона»."""
    return _NUMERAL.sub(lambda found: str(value(found[0])), text)
