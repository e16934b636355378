"""The journal, undo, and deleting a campaign."""

import re

from tgbot import actions as ask
from tgbot.chat.call import Call
from tgbot.chat.reading import phrases
from tgbot.chat.registry import command
from tgbot.views import manual
from tgbot.views.mistakes import campaign as says

_USUAL, _MOST = 8, 20  # entries in the chat


@command(manual.LOG, alone=True)
def on_log(call: Call) -> None:
    whole = phrases.is_word(r"файл\w*|весь|все|целиком|file|all", call.text)
    count = int(call.text) if re.fullmatch(r"\d{1,9}", call.text) else not call.text and _USUAL
    if not whole and not count:
        call.usage(says.HOW_MANY_ENTRIES)
    call.do(ask.ShowJournal(None if whole else min(count or _USUAL, _MOST)))


@command(manual.UNDO, gm=True, alone=True)
def on_undo(call: Call) -> None:
    call.require_no_words()
    call.do(ask.Undo())


@command(manual.FORGET, gm=True, alone=True)
def on_forget(call: Call) -> None:
    call.require_no_words()
    call.ask("confirmed", says.FORGET_FOR_GOOD, {"yes": says.YES_FORGET})
    call.do(ask.Forget())
