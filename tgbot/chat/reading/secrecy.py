"""«тайно» on a command: obeyed by those that declare it, and refused by all the others."""

import re

from rules.russian import secrecy
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import fields, story
from tgbot.chat.reading.story import Takes
from tgbot.views import secrets

_QUOTED = re.compile(r'«[^»]*»|[“„][^”“]*[”“]|"[^"]*"')
_TAGS = re.compile(r"\([^)]*\)")


def take(call: Call, takes: Takes, obeys: bool) -> None:
    """Move the word out of the text, into `call.secret`. Among tags it is the rules' to read."""
    if takes is Takes.MARKDOWN:  # a page is secret anyway
        return
    prose = _start_of_prose(text := call.text, takes)
    has_tags = takes in (Takes.NAMES, Takes.LIST, Takes.FIELDS) or (obeys and takes is Takes.TITLE)
    own = _blanked(_QUOTED, _blanked(_TAGS, text[:prose]) if has_tags else text[:prose])
    while said := secrecy.found_in(own):
        if not obeys:
            raise Mistake(secrets.not_obeyed(said[0], in_prose=False))
        call.secret, gap = True, " " * len(said[0])
        own, text = (each[: said.start()] + gap + each[said.end() :] for each in (own, text))
    if call.secret:
        head = re.sub(r"\(\s*\)|(?<=,)\s*,", "", text[:prose])
        call.text = f"{re.sub(' +', ' ', head).strip(' ,:;')} {text[prose:]}".strip()
    elif not obeys and (said := in_prose(call, text[prose:])):
        raise Mistake(secrets.not_obeyed(said[0], in_prose=True))


def in_prose(call: Call, text: str) -> re.Match[str] | None:
    """Inside a sentence that the group has read anyway, it is a word of the story."""
    said = secrecy.found_in(_blanked(_QUOTED, text))
    return said if said and (call.change.seat.out_of_sight or is_at_an_end(said)) else None


def is_at_an_end(said: re.Match[str]) -> bool:
    around = said.string[: said.start()], said.string[said.end() :]
    return not all(re.search(r"\w", each) for each in around)


def _start_of_prose(text: str, takes: Takes) -> int:
    """Of the words that are kept as typed."""
    if takes is Takes.TEXT or not story.is_verbatim(text, takes):
        return 0 if takes is Takes.TEXT else len(text)
    notes = next(each for each in fields.readings(text) if each.column.field == "notes")
    return len(text) - len(notes.after)


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda found: "_" * len(found[0]), text)
