"""/sheet, /sync, /import and /export."""

import re

from rules.russian.text import fold, tidy
from sheets_sync.google.links import spreadsheet_id
from tgbot import actions as ask
from tgbot.campaign.seen import Audience
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import leftovers, phrases
from tgbot.chat.registry import command
from tgbot.sheets.export import prepare_export
from tgbot.views import manual
from tgbot.views.mistakes import campaign as says
from tgbot.views.sheet import links

_OFF = {"нет", "отвязать", "выкл", "выключить", "off"}
_CARDS = dict.fromkeys(["карточки", "карточка", "карточками", "столбцы", "cards"], True)


_CARDS |= dict.fromkeys(["строки", "строка", "строками", "rows"], False)
_GMS_OWN = re.compile(r"(?<!\S)(?:для )?(?:мастер\w{0,4}|гм|gm|тайн\w{1,2}):?(?!\S)", re.IGNORECASE)


@command(manual.SHEET, gm=True, alone=True)
def on_sheet(call: Call) -> None:
    text, marked = _GMS_OWN.subn("", call.text)
    text, audience = tidy(text), Audience.GM if marked else Audience.GROUP
    if not text:
        call.do(ask.ShowSheet(audience))
    elif fold(text) in _OFF:
        call.do(ask.Unlink(audience))
    elif fold(text) in _CARDS and not marked:
        call.do(ask.TurnSheet(_CARDS[fold(text)]))
    elif spreadsheet := spreadsheet_id(text):
        # A mistyped «мастер» must not put a GM's spreadsheet before the group.
        words = [word for word in text.split() if spreadsheet not in word]
        if words and call.change.seat.out_of_sight and not marked:
            raise Mistake(links.WHOSE)
        leftovers.caption(call, " ".join(words))
        call.do(ask.LinkSheet(spreadsheet, audience))
    else:
        raise Mistake(links.NOT_A_LINK)


@command(manual.SYNC)
def on_sync(call: Call) -> None:
    call.require_no_words()
    call.do(ask.SyncSheets())


@command(manual.EXPORT, alone=True)
def on_export(call: Call) -> None:
    if phrases.is_word(r"тетрад\w+|notebook|md", call.text):
        call.do(ask.ExportNotebook())
        return
    if not phrases.is_word(r"xlsx|excel|файл\w*", call.text):
        call.require_no_words()
    call.do(ask.Export())
    call.reply.attachment = prepare_export(call.change)


@command(manual.IMPORT, gm=True, bare=ask.SeekImport())
def on_import(call: Call) -> None:
    if (answer := fold(call.text)) in ("да", "yes", "нет", "no"):
        call.do(ask.AnswerImport(accepted=answer in ("да", "yes")))
    elif spreadsheet := spreadsheet_id(call.text):
        call.do(ask.LinkSheet(spreadsheet))
    else:
        raise Mistake(says.SEND_A_FILE)
