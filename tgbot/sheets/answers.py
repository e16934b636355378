"""Answering /sheet, /sync and /import."""

from sheets_sync.google.links import address
from tgbot.campaign.journal import Origin
from tgbot.campaign.reports import Offer
from tgbot.game.door import Door
from tgbot.game.sheet import imports
from tgbot.messages.controls import Control, Say
from tgbot.messages.reply import Reply
from tgbot.sheets.linking import Survey
from tgbot.store import sheets
from tgbot.store.sheets import SheetRequest
from tgbot.views.sheet.imports.terms import renamed, unread_tabs

MOVED_AWAY = (
    "📊 Таблицу этой игры привязали к другому чату. Игра здесь идёт дальше без неё, и всё в ней "
    "цело. Привязать снова или взять другую: /sheet ссылка"
)
NOTHING_OF_THEIRS = "Кроме моих вкладок, в таблице пусто. Можно прислать файл .xlsx или .csv."
RULES_CAME = "📚 Справочник и домашние правила переношу из прежней игры: /define, /house"


def answer(door: Door, request: SheetRequest, said: str | Reply | Offer) -> bool:
    """Close the request with these words or this preview, unless it is no longer open."""
    with door.db.transaction():
        if is_open := sheets.close_request(door.db, request):
            say(door, request, said)
    return is_open


def say(door: Door, request: SheetRequest, said: str | Reply | Offer) -> None:
    with door.change(request.campaign_id, Origin.SHEET) as change:
        change.answer_in(request.thread_id)
        if isinstance(said, str):
            change.reply.say(said)
        elif isinstance(said, Reply):
            change.reply = said
        else:
            change.tell([imports.offer(change, said)])


def linked(surveyed: Survey, spreadsheet: str) -> str:
    lines = [
        f"📊 Таблица «{surveyed.title}» привязана, заполняю. Правьте в ней героев, существ и "
        "справочник — я замечу и скажу здесь.",
        *renamed(surveyed.moved, done=True),
        *unread_tabs(surveyed.unread),
        address(spreadsheet),
    ]
    return "\n".join(lines)


def proof_wanted(code: str, spreadsheet: str, again: bool) -> Reply:
    """It tells nothing of the spreadsheet or of its game."""
    why = (
        "🔒 Вкладки с этим кодом я пока не вижу."
        if again
        else "🔒 Это таблица другой игры. Перенести её сюда может мастер той игры или тот, кто "
        "покажет, что может её править."
    )
    reply = Reply([why, f"Добавьте в таблицу пустую вкладку с таким названием: {code}"])
    reply.say("Потом нажмите кнопку. После привязки вкладку можно удалить.")
    reply.offer([Control("✅ Вкладка добавлена", Say(f"sheet {address(spreadsheet)}"))])
    return reply
