"""Each denial in words: the cause, then the way out, as a button where one can be."""

from rules.model.refusal import Refusal, Why
from tgbot import actions as ask
from tgbot.campaign.denial import Denial, Denied
from tgbot.messages.controls import Control
from tgbot.messages.reply import Reply
from tgbot.messages.text import Line, Style, Text, hint, plain
from tgbot.views import buttons, refusals
from tgbot.views.words import field_name, for_each_member

_ASK_THE_GM = "может только мастер ({gms}). Попросите его."
# fmt: off
WORDING: dict[Denial, Line] = for_each_member({
    Denial.NO_CAMPAIGN: ["Здесь ещё нет игры.", hint(" Её начинает администратор чата: /start")],
    Denial.NOT_AN_ADMINISTRATOR: ["Игру начинает администратор чата: он отправит /start и станет "
        "мастером.", hint(" Кубики работают и так: /roll 2д6")],
    Denial.GM_ONLY: f"Это {_ASK_THE_GM}",
    Denial.GM_BATTLE: f"Начать бой {_ASK_THE_GM}",
    Denial.GM_SETTINGS: f"Менять настройки {_ASK_THE_GM}",
    Denial.GM_FIELD: f"Менять поле «{{field}}» командой {_ASK_THE_GM}",
    Denial.GM_HARM: f"Вне боя нанести урон другому {_ASK_THE_GM}",
    Denial.GM_WHILE_HIDDEN: f"Пока числа НПС скрыты, это {_ASK_THE_GM}",
    Denial.NOT_YOURS: "{who} — не ваш персонаж. За него действует игрок или мастер.",
    Denial.HAS_A_PLAYER: "{who}: у героя уже есть игрок, {player}. Передать может мастер.",
    Denial.LAST_GM: ["Без мастера нельзя.",
        hint(" Сначала назначьте другого: /gm в ответ на сообщение.")],
    Denial.NO_HEROES: ["Героев пока нет.", hint(" Создайте кнопкой или так: /new Торин 2 1 0")],
    Denial.TOO_MANY_SAVED_ROLLS: ["Заготовок уже {limit}.",
        hint(" Удалите лишнюю: /save урон нет")],
    Denial.NOTHING_TO_IMPORT: "Сначала пришлите таблицу с героями: файл .xlsx или .csv либо "
    "/sheet ссылка.",
    Denial.STALE_IMPORT: "На этот список уже ответили, или после него был новый. Ничего не меняю.",
    Denial.NOTHING_TO_UNDO: "Отменять нечего: команд, которые что-то меняли, не осталось.",
    Denial.ALREADY_UNDONE: ["Это уже отменено, или отменять там нечего.",
        hint(" Что было, покажет /log.")],
    Denial.CHANGED_SINCE: ["Не могу отменить {line}: с тех пор снова менялось {subject}.",
        hint(" {way_out}")],
    Denial.UNDO_UNSEATS: ["Эта отмена сняла бы вас с места мастера.",
        hint(" Мастеров меняет /gm.")],
    Denial.NO_SEAT: ["Здесь не выбрана игра, или вас уже нет в её группе.",
        hint(" Выберите: /game.")],
    Denial.ONLY_IN_PRIVATE: ["У группы игра одна.",
        hint(" Выбрать игру можно в личке со мной: /game.")],
    Denial.ONLY_IN_GROUP: "Это делают в чате самой игры. Отправьте команду туда.",
    Denial.GM_SHEET_IN_GROUP: ["О таблице мастера пишите мне в личку",
        hint(": /sheet мастер ссылка"), ". Если ссылка уже в чате, проверьте, что игрокам она не "
        "открывается."],
    Denial.NO_PLAYER: ["{who}: за этого персонажа сейчас никто не играет.",
        hint(" Список: /party.")],
    Denial.NPCS_MOVE_ALONE: ["{who}: сейчас сами ходят все НПС.",
        hint(" Выключить: /settings авто нет. Потом отдать боту одного из них: /auto и имя.")],
    Denial.NOT_AWAY: "{who}: автопилот и так выключен.",
    Denial.NO_POWERS: ["{who} не знает ни заклинаний, ни приёмов.", hint(" См. /rules заклинания")],
    Denial.NO_POTIONS: ["{who}: зелий нет.", hint(" Что есть, покажет /inv.")],
    Denial.EMPTY_BACKPACK: ["{who}: рюкзак пуст.", hint(" Что под рукой, покажет /inv.")],
    Denial.NOWHERE_TO_GO: ["Все соседние слоты заняты.", hint(" Что можно сейчас: /turn.")],
    Denial.ORDER_TOO_LONG: "Столько за один ход не успеть. Сократите приказ: он на один ход.",
    Denial.TEXT_TOO_LONG: "Слишком длинно: предел знаков — {limit}. Сократите.",
    Denial.SAME_NOTE: ["Такая заметка уже есть, номер {number}.", hint(" Все заметки: /note.")],
    Denial.TOO_MANY_NOTES: ["Заметок уже {limit}.", hint(" Вычеркните лишнюю: /note убрать 1")],
    Denial.NO_SUCH_NOTE: ["Заметки с таким номером нет.", hint(" Все заметки: /note.")],
    Denial.NOTEBOOK_IN_PRIVATE: "Тетрадь мастер открывает в личке со мной. Отправьте команду туда.",
    Denial.EMPTY_NOTEBOOK: ["Тетрадь пуста.", hint(" Как её начать, расскажет /page.")],
    Denial.NO_SUCH_PAGE: ["Такой страницы нет.", hint(" Какие есть: /page.")],
    Denial.NO_SUCH_LINE: ["Этой строки на странице больше нет.",
        hint(" Откройте страницу заново: /page.")],
    Denial.TOO_MANY_PAGES: ["Ничего не записано: в тетради не больше {limit} страниц.",
        hint(" Уберите лишние заголовки или старые страницы: /page убрать Мельница")],
    Denial.PAGE_TOO_LONG: "Ничего не записано: на странице «{title}» больше {limit} знаков. "
    "Разделите её заголовками.",
    Denial.NOT_A_TABLE: ["«{title}» — не таблица: на её странице должен быть только список с "
        "номерами.", hint(" Какие есть таблицы: /draw.")],
    Denial.TOO_MANY_ROWS: "За раз тянут от 1 до {limit} строк, считая вложенные таблицы.",
    Denial.TABLES_TOO_DEEP: "Таблицы вложены глубже {limit} уровней. Проверьте, не ссылаются ли "
    "они друг на друга по кругу.",
    Denial.NO_SUCH_CLOCK: ["Таких часов уже нет.", hint(" Какие есть: /clock.")],
    Denial.BAD_CLOCK: ["У часов от 1 до {limit} шагов, и заполнить можно не больше",
        hint(": /clock Ритуал 6")],
    Denial.TOO_MANY_CLOCKS: ["Часов уже {limit}.", hint(" Уберите лишние: /clock убрать Ритуал")],
})
# fmt: on
_WAYS_OUT: dict[Denial | Why, list[Control]] = {
    Denial.NO_CAMPAIGN: [Control("🔥 Начать игру", ask.StartGame())],
    Denial.NO_SEAT: [Control("🎮 Выбрать игру", ask.ListGames())],
    Denial.NO_HEROES: [buttons.NEW_HERO],
    Why.EMPTY_SIDE: [buttons.NEW_HERO],
    Why.NOBODY_TO_AWARD: [buttons.NEW_HERO],
}
_SUBJECTS = {
    "ground": "вещи на земле",
    "battle": "бой",
    "safe_since": "убежище",
    "settings": "настройки",
    "gms": "список мастеров",
    "orders": "приказы",
    "away": "автопилот",
    "overdue": "бой",
    "scene": "сцена",
    "notes": "заметки",
    "pages": "страницы тетради",
    "clocks": "часы",
    "rests": "день игры",
}


def explain(refused: Denied | Refusal) -> Reply:
    reply = Reply([plain(spans(refused))])
    reply.offer(_WAYS_OUT.get(refused.why, ()))
    return reply


def spans(denied: Denied | Refusal) -> Text:
    if isinstance(denied, Refusal):
        return refusals.spans(denied)
    facts = dict(denied.facts)
    if "field" in facts:
        facts["field"] = field_name(str(facts["field"]))
    if denied.why is Denial.CHANGED_SINCE:
        facts["line"] = f"«{facts['line']}»" if facts["line"] else "правку"
        facts["subject"] = f"поле «{facts['field']}» ({facts['who'] or 'персонаж убран'})"
        facts["way_out"] = "Поправьте вручную: /set."
        if facts["home"] not in ("characters", "creatures"):
            facts["way_out"] = "Сначала отмените то, что было позже: /undo."
            facts["subject"] = f"вот что — {_SUBJECTS.get(str(facts['home']), 'состояние игры')}"
    return refusals.filled(WORDING[denied.why], facts)


def cause(refused: Refusal | Denied) -> str:
    """For a page, where the way out is a button nearby and not a command to type."""
    said = "".join(span.text for span in spans(refused) if span.style is not Style.HINT)
    return said.removesuffix(".") + "."
