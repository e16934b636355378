"""Answering /sheet and /sync."""

from tgbot.campaign.journal import Kind
from tgbot.game.door import Door
from tgbot.store import sheets
from tgbot.store.sheets import Request

TAKEN = (
    "Эта таблица уже привязана к другому чату. Отвяжите её там (/sheet нет) "
    "или пришлите ссылку на её копию: «Файл → Создать копию»."
)


def answer(door: Door, request: Request, text: str) -> bool:
    """Close the request with these words, unless it is no longer open."""
    with door.db.transaction():
        if is_open := sheets.close_request(door.db, request):
            say(door, request, text)
    return is_open


def say(door: Door, request: Request, text: str) -> None:
    with door.change(request.campaign_id, Kind.SHEET) as change:
        change.answer_in(request.thread_id)
        change.reply.say(text)
