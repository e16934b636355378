"""/sheet, /sync and /export.

A command never waits for Google. /sheet and /sync leave a request, and `tgbot.sheets` answers it.
"""

from rules.russian.text import fold
from sheets_sync.google.links import spreadsheet_id
from tgbot.chat.call import Call, Mistake
from tgbot.chat.registry import Section, command
from tgbot.sheets.answers import TAKEN
from tgbot.sheets.export import prepare_export
from tgbot.store import sheets

_OFF = {"нет", "отвязать", "выкл", "выключить", "off"}
_NOT_A_LINK = (
    "Это не ссылка на Google-таблицу. Скопируйте её адрес из браузера: "
    "/sheet https://docs.google.com/spreadsheets/d/…/edit"
)


@command(
    "sheet",
    "таблица",
    about="Привязать Google-таблицу",
    example="/sheet ссылка",
    section=Section.SHEET,
    gm=True,
)
def on_sheet(call: Call) -> None:
    db, campaign_id, thread = call.door.db, call.change.campaign_id, call.incoming.thread_id
    if not call.text:
        sheets.ask(db, campaign_id, "status", thread)
    elif fold(call.text) in _OFF:
        sheets.unlink(db, campaign_id)
        call.reply.say("Таблица отвязана. Всё, что в ней записано, осталось на месте.")
    elif not (spreadsheet := spreadsheet_id(call.text)):
        raise Mistake(_NOT_A_LINK)
    elif sheets.linked_elsewhere(db, campaign_id, spreadsheet):
        raise Mistake(TAKEN)
    else:
        sheets.ask(db, campaign_id, "link", thread, spreadsheet)


@command("sync", "синк", about="Сверить таблицу сейчас", example="/sync", section=Section.SHEET)
def on_sync(call: Call) -> None:
    sheets.ask(call.door.db, call.change.campaign_id, "sync", call.incoming.thread_id)


@command(
    "export", "экспорт", about="Вся игра файлом .xlsx", example="/export", section=Section.SHEET
)
def on_export(call: Call) -> None:
    if call.record.settings.hidden:
        call.require_gm("Пока числа НПС скрыты, выгружать таблицу")
    call.reply.attachment = prepare_export(call.door, call.change)
    call.reply.say(
        "📊 Вся игра в одном файле. Мастер может поправить его и прислать сюда ответом на это "
        "сообщение: я внесу правки, а сыгранное за это время останется."
    )
