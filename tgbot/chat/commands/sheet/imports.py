"""/import."""

import re

from rules.russian.text import fold
from sheets_sync.google.links import spreadsheet_id
from tgbot import actions as ask
from tgbot.chat.call import Call, Mistake
from tgbot.chat.registry import command
from tgbot.views import manual
from tgbot.views.mistakes import campaign as says

_ANSWER = re.compile(r"(?:(?P<yes>да|yes)|нет|no)(?: (?P<number>[0-9]{1,15}))?")


@command(manual.IMPORT, gm=True)
def on_import(call: Call) -> None:
    if not call.text:
        call.do(ask.SeekImport())
    elif answer := _ANSWER.fullmatch(fold(call.text)):
        number = int(answer["number"]) if answer["number"] else None
        call.do(ask.AnswerImport(bool(answer["yes"]), number))
    elif spreadsheet := spreadsheet_id(call.text):
        call.do(ask.LinkSheet(spreadsheet))
    else:
        raise Mistake(says.SEND_A_FILE)
