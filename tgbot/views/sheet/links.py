"""Answers to /sheet and /sync."""

from collections.abc import Iterable

from rules.russian.text import clip
from sheets_sync.google.links import address
from sheets_sync.tabs.cards import Losses
from tgbot import actions as ask
from tgbot.campaign.seen import Audience
from tgbot.messages.controls import Control
from tgbot.messages.reply import Reply

MOVED_AWAY = (
    "📊 Таблицу этой игры привязали к другому чату. Игра здесь идёт дальше без неё, и всё в ней "
    "цело. Привязать снова или взять другую: /sheet ссылка"
)
OWN_MOVED_AWAY = "📊 Таблицу мастера привязали к другой игре. Взять другую: /sheet мастер ссылка"
OWNER_LEFT = (
    "📊 Таблицу мастера я отвязал: тот, кто её привязал, эту игру больше не ведёт. "
    "Завести свою: /sheet мастер ссылка"
)
RULES_CAME = "📚 Бестиарий, справочник и домашние правила переношу из прежней игры."
IN_STEP = {
    Audience.GROUP: "✅ Таблица сверена с игрой.",
    Audience.GM: "✅ Таблица мастера сверена.",
}
# By the audience that it is asked for.
OF_THE_OTHER_AUDIENCE = {
    Audience.GROUP: "Эту таблицу нельзя сделать общей. Создайте новую и пришлите: /sheet ссылка",
    Audience.GM: (
        "Эта таблица была общей, и игроки увидели бы в ней тайны. Создайте новую, откройте её "
        "только мне и пришлите: /sheet мастер ссылка"
    ),
}
NOTHING_OF_THEIRS = "Кроме моих вкладок, в таблице пусто. Можно прислать файл .xlsx или .csv."
WHOSE = "Чья это таблица? Общая: /sheet ссылка. Ваша, с тайнами: /sheet мастер ссылка"
NOT_A_LINK = (
    "Это не ссылка на Google-таблицу. Скопируйте её адрес из браузера: "
    "/sheet https://docs.google.com/spreadsheets/d/…/edit"
)
_COMMANDS = {Audience.GROUP: "/sheet", Audience.GM: "/sheet мастер"}
_FORMATTING = {
    "merges": "объединения ячеек",
    "filter": "фильтр",
    "chips": "чипы в ячейках",
    "rules": "ваши правила раскраски и проверки данных",
}
_MOST_FORMULAS = 5


def status(audience: Audience, spreadsheet: str | None, email: str) -> str:
    own = audience is Audience.GM
    if spreadsheet:
        return f"📊 {'Таблица мастера' if own else 'Таблица этой игры'}: {address(spreadsheet)}"
    how = (
        "Создайте Google-таблицу, в «Настройках доступа» добавьте редактором "
        f"{email} и пришлите мне ссылку: {_COMMANDS[audience]} ссылка"
    )
    if own:
        return f"Таблицы мастера нет. В ней будут «Бестиарий» и «Справочник» с тайнами. {how}"
    return f"Таблица не привязана. {how}\nБез Google: /export"


def beside_the_groups(own: str | None) -> str:
    """For a GM in private."""
    if own:
        return f"🔒 Таблица мастера: {address(own)}"
    return "🔒 Для тайн можно завести свою: /sheet мастер"


def linked(title: str, spreadsheet: str, remarks: Iterable[str], private: bool) -> str:
    where = "в чате игры. Она общая; своя, с тайнами: /sheet мастер" if private else "здесь."
    opening = (
        f"📊 Таблица «{title}» привязана, заполняю. Правьте в ней героев, существ и "
        f"справочник — я замечу и скажу {where}"
    )
    return "\n".join([opening, *remarks, address(spreadsheet)])


def own_linked(title: str, spreadsheet: str) -> str:
    return (
        f"🔒 Таблица мастера «{title}» привязана, заполняю: в ней «Бестиарий» и «Справочник» со "
        "всеми тайнами. Что впишете туда, останется тайной до /reveal. Игрокам доступ не давайте.\n"
        f"{address(spreadsheet)}"
    )


def for_audience(remedy: str, audience: Audience) -> str:
    return remedy.replace("/sheet ссылка", f"{_COMMANDS[audience]} ссылка")


def try_again(cause: str, audience: Audience) -> str:
    if "/sheet" in cause:
        return for_audience(cause, audience)
    return f"{cause}\nПотом повторите {_COMMANDS[audience]} со ссылкой."


def proof_wanted(code: str, spreadsheet: str, audience: Audience, again: bool) -> Reply:
    """It tells nothing of the spreadsheet or of its game."""
    why = (
        "🔒 Вкладки с этим кодом я пока не вижу."
        if again
        else "🔒 Это таблица другой игры. Перенести её сюда может мастер той игры или тот, кто "
        "покажет, что может её править."
    )
    reply = Reply([why, f"Добавьте в таблицу пустую вкладку с таким названием: {code}"])
    reply.say("Потом нажмите кнопку. После привязки вкладку можно удалить.")
    reply.offer([Control("✅ Вкладка добавлена", ask.LinkSheet(spreadsheet, audience))])
    return reply


def turn_command(cards: bool) -> str:
    return f"/sheet {'карточки' if cards else 'строки'}"


def turn_would_lose(losses: Losses, cards: bool) -> Reply:
    reply = Reply([f"⚠️ Если записать «Персонажей» {'карточками' if cards else 'строками'}:"])
    if formulas := losses.formulas:
        named = [f"«{clip(title, 40)}» {cell}" for title, cell in formulas[:_MOST_FORMULAS]]
        more = f" и ещё {len(formulas) - len(named)}" if len(formulas) > len(named) else ""
        reply.say(f"• формулы станут смотреть не в те ячейки: {', '.join(named)}{more}")
    if losses.formatting:
        reply.say(f"• пропадут: {', '.join(_FORMATTING[each] for each in losses.formatting)}")
    reply.say("Пока оставляю как есть.")
    reply.offer(
        [Control("Всё равно повернуть", ask.TurnSheet(cards, anyway=True), seen=("settings",))]
    )
    return reply
