"""/sheet, /sync and /export."""

from rules.russian.text import fold
from sheets_sync.google.links import spreadsheet_id
from tgbot import actions as ask
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import leftovers, phrases
from tgbot.chat.registry import Section, command
from tgbot.sheets.export import prepare_export

_OFF = {"нет", "отвязать", "выкл", "выключить", "off"}
_CARDS = dict.fromkeys(["карточки", "карточка", "карточками", "столбцы", "cards"], True)
_CARDS |= dict.fromkeys(["строки", "строка", "строками", "rows"], False)
_NOT_A_LINK = (
    "Это не ссылка на Google-таблицу. Скопируйте её адрес из браузера: "
    "/sheet https://docs.google.com/spreadsheets/d/…/edit"
)


@command(
    "sheet",
    "таблица",
    about="Привязать Google-таблицу",
    example="/sheet ссылка\n/sheet карточки\n/sheet строки",
    section=Section.SHEET,
    gm=True,
    alone=True,
)
def on_sheet(call: Call) -> None:
    if not call.text:
        call.do(ask.AskSheet("status"))
    elif fold(call.text) in _OFF:
        call.do(ask.Unlink())
    elif fold(call.text) in _CARDS:
        call.do(ask.TurnSheet(_CARDS[fold(call.text)]))
    elif spreadsheet := spreadsheet_id(call.text):
        leftovers.caption(call, " ".join(w for w in call.text.split() if spreadsheet not in w))
        call.do(ask.AskSheet("link", spreadsheet))
    else:
        raise Mistake(_NOT_A_LINK)


@command("sync", "синк", about="Сверить таблицу сейчас", example="/sync", section=Section.SHEET)
def on_sync(call: Call) -> None:
    call.require_no_words()
    call.do(ask.AskSheet("sync"))


@command(
    "export",
    "экспорт",
    about="Вся игра файлом .xlsx",
    example="/export",
    section=Section.SHEET,
    alone=True,
)
def on_export(call: Call) -> None:
    if not phrases.is_word(r"xlsx|excel|файл\w*", call.text):
        call.require_no_words()
    call.do(ask.Export())
    call.reply.attachment = prepare_export(call.change)
