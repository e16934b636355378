"""A message as words, clauses and sentences. Nothing here needs the game."""

import re
from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from tgbot.chat.speech.lexicon import Form, lexicon, mistyped_verb

SHORT = 16  # words: a longer message is a story
DICE = r"\d{0,3}[dдк](?:\d{1,5}|%)(?:k[hl]\d{1,2})?"
_TOKEN = re.compile(
    rf"(?P<word>{DICE}(?: ?[-+*] ?(?:{DICE}|\d+))*(?!\w)|\d+[.,:/]\d+"
    r"|\d+-?(?:[ыои]?й|[ое]?го|[ое]?му|у?ю)\b"
    r"|\d+|[xх×]\d+|@?[^\W\d_]+\d*|\+(?= ?\d)|(?<!\w)[-−–—](?=\d)|(?<=\s)[-−](?= \d))"
    r"|(?P<quote>[«»“”„\"`])|(?P<stop>[.!?…\n]+)|(?P<pause>[,;:()\[\]—–]|(?<!\w)-|-(?!\w))",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"\s*(?:>|//|\(\()")  # a quotation, or words out of character
_JOINTS = frozenset({"и", "а", "но", "затем"})
# After a comma, these go on with the same action.
_MODIFIER = re.compile(r"(?:с )?(?:преим|сложност|бонус|штраф|кроме|тайно$)|[-+−] \d")


class Word(NamedTuple):
    text: str
    key: str  # folded
    verbs: Mapping[str, Form]  # the lists that it is in
    sentence: int
    stretch: int  # between two marks of punctuation
    quoted: bool


class Utterance(NamedTuple):
    words: list[Word]
    questions: set[int]  # sentences
    plain: bool  # it may be one phrase and nothing else

    def clauses(self) -> list[range]:
        """Split at punctuation, and at an «и» that joins more than names or things."""
        words, starts = self.words, [0]
        for at in range(1, len(words)):
            word, before, ahead = words[at], words[at - 1], words[at : at + 4]
            if word.stretch != before.stretch:
                goes_on = _MODIFIER.match(" ".join(each.key for each in ahead))
                if word.sentence != before.sentence or not goes_on:
                    starts.append(at)
            elif word.key in _JOINTS and "aim" not in before.verbs:  # «целюсь и стреляю» is one
                rest = [each for each in ahead[1:] if each.stretch == word.stretch]
                names = rest and rest[0].text.istitle() and before.text.istitle()
                if any(each.verbs for each in rest[:2]) or (rest[2:] and not names):
                    starts.append(at)
        return [range(*ends) for ends in zip(starts, [*starts[1:], len(words)], strict=True)]

    def sentences(self) -> dict[int, list[Word]]:
        return {number: list(run) for number, run in groupby(self.words, lambda w: w.sentence)}


def read(text: str, skipped: frozenset[int] = frozenset(), typos: bool = True) -> Utterance:
    """`skipped` are the lines that Telegram shows as a quotation or as code."""
    lines = text.splitlines()
    own = [line for at, line in enumerate(lines) if at not in skipped and not _ASIDE.match(line)]
    verbs, words, questions = lexicon().verbs, [], set()
    sentence, stretch, quoted = 0, 0, False
    for token in _TOKEN.finditer("\n".join(own)):
        kind, said = token.lastgroup, token[0]
        if kind == "word":
            key = said.lower().replace("ё", "е")
            lists = {} if quoted else verbs.get(key, {})
            words.append(Word(said, key, lists, sentence, stretch, quoted))
        elif kind == "quote":
            quoted = said in "«„" or (said != "»" and not quoted)
        elif not quoted or "\n" in said:
            questions |= {sentence} if "?" in said else set()
            sentence, stretch, quoted = sentence + (kind == "stop"), stretch + 1, False
    short = len(words) <= SHORT
    if short and typos:
        words = [
            w if w.verbs or w.quoted else w._replace(verbs=mistyped_verb(w.key)) for w in words
        ]
    spoken = text.lstrip().startswith(("—", "– ", "- "))  # a line of dialogue
    doubtful = bool(questions) or "❓" in text or "🤔" in text
    return Utterance(words, questions, short and own == lines and not spoken and not doubtful)
