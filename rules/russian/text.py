"""Comparing and splitting what people type."""

import re

_TAGGED = re.compile(r"([^(\[]*)[(\[](.*?)[)\]]?")
# Not the commas of «факел x3,2 пайка», «1д6,2 цели» or «лечит 2,1д6».
_DECIMAL = re.compile(r"(?<![\w×*+,])(?<![xх×*] )\d{1,9}(,)\d{1,9}+(?![dдк]\d|,\d)", re.IGNORECASE)


def tidy(text: str) -> str:
    return " ".join(text.split())


def fold(text: str) -> str:
    """The form in which two spellings are compared: no case, no ё, single spaces."""
    return tidy(text.casefold().replace("ё", "е"))


def clip(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def counted(count: int, one: str, few: str, many: str) -> str:
    """«1 раунд», «3 раунда», «11 раундов»."""
    tens, units = divmod(abs(count) % 100, 10)
    return f"{count} {many if tens == 1 or not 1 <= units <= 4 else one if units == 1 else few}"


def split_list(text: str) -> tuple[str, ...]:
    """Split at commas, semicolons and line ends that stand outside brackets and outside «0,5»."""
    parts, start, depth = [], 0, 0
    decimals = {found.start(1) for found in _DECIMAL.finditer(text)}
    for index, char in enumerate(text):
        if char in "([":
            depth += 1
        elif char in ")]":
            depth = max(depth - 1, 0)
        elif char in ",;\n\r" and not depth and index not in decimals:
            parts.append(text[start:index])
            start = index + 1
    return tuple(filter(None, map(tidy, [*parts, text[start:]])))


def split_tags(text: str) -> tuple[str, tuple[str, ...]]:
    """«Коготь (тяжёлое, 1д8)» is the name «Коготь» with two tags."""
    match = _TAGGED.fullmatch(text)
    if not match or not match[1].strip():
        return text, ()
    return match[1].strip(), split_list(re.sub(r"[()\[\]]", ",", match[2]))


def bare_name(text: str) -> str:
    return split_tags(text)[0]
