"""The private seat: picking a game, and whispers."""

import re

from rules.model.character import Character
from tgbot import actions as ask
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import lookup, phrases
from tgbot.chat.reading.names import Quality
from tgbot.chat.registry import LONG, Takes, command
from tgbot.game import private
from tgbot.views import manual
from tgbot.views.mistakes import campaign as says
from tgbot.views.private import title

_LONGEST_LIST = 200


@command(manual.GAME, campaign=False, takes=Takes.TITLE, alone=True)
def on_game(call: Call) -> None:
    if not call.incoming.private:
        call.require_no_words()
    if not call.text:
        call.do(ask.ListGames())
    elif phrases.is_word(r"(?:одиночн\w+|соло|solo|нов\w+)(?: игр\w)?", call.text):
        call.do(ask.ChooseGame(None))
    else:
        games = private.listed(call.change).games
        name = lookup.choose(call, call.text, [*map(title, games)], says.NO_SUCH_GAME)
        same = [game.id for game in games if title(game) == name]
        call.do(ask.ListGames() if same[1:] else ask.ChooseGame(same[0]))


@command(manual.WHISPER, takes=Takes.TEXT, longest=LONG, alone=True, secret=True)
def on_whisper(call: Call) -> None:
    """Without a colon only the first name is an addressee: «Торин Мира врёт» is not for Мира."""
    to: list[Character]
    head, colon, text = call.text.partition(":")
    if to_gm := re.match(r"(?i)(?:мастеру?|гму?|gm)\b[\s,:]*", call.text):
        to, text = [], call.text[to_gm.end() :]
    elif colon and len(head) <= _LONGEST_LIST and _is_a_list(call, head):
        to = lookup.characters(call, head)
    else:
        to, text = _first(call)
    if not (text := text.strip()) or not (to or to_gm):
        call.usage(says.WHAT_TO_WHISPER)
    call.do(ask.Whisper(tuple(who.id for who in to), text))


def _is_a_list(call: Call, head: str) -> bool:
    named, rest = lookup.leading(call, head)
    return bool(named) and (not rest or bool(re.match(rf"(?i){phrases.EXCEPT}|без\s", rest)))


def _first(call: Call) -> tuple[list[Character], str]:
    to_all = rf"(?i)(?:{phrases.EVERYONE})[\s,]+"
    if everyone := re.match(rf"{to_all}(?!{phrases.EXCEPT}|без\b)", call.text):
        return list(call.game.party), call.text[everyone.end() :]
    if re.match(rf"{to_all}\w", call.text):
        raise Mistake(says.COLON_AFTER_NAMES)
    name, _ = lookup.split_name(call, " ".join(call.text.split()[:8]))
    if not name or lookup.quality(call, name) < Quality.DOUBTFUL:
        call.usage(says.WHISPER_TO_WHOM)
    rest = [*call.text.split(maxsplit=len(name.split())), ""][len(name.split())]
    if re.match(r"(?i)и\s", rest) and lookup.leading(call, " ".join(rest.split()[:9]))[0]:
        raise Mistake(says.COLON_AFTER_NAMES)
    return [lookup.character(call, name)], rest.lstrip(",: ")
