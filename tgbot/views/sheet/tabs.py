"""The contents of «Сцена», «Бой», «Журнал» and «Справка»."""

from collections.abc import Sequence

from rules.model.ruleset import Ruleset
from rules.russian.text import clip
from sheets_sync.tabs.read_only import TITLES, ReadOnlyTab
from tgbot.campaign.journal import Entry
from tgbot.campaign.seen import Seen
from tgbot.views import words
from tgbot.views.battle.scene import roster_rows
from tgbot.views.cards import health
from tgbot.views.effects.house import differences
from tgbot.views.journal import told
from tgbot.views.rulebook import topics

_LONGEST_LIST = 5000
_BATTLE_HEADER = ["Боец", "Здоровье", "Сторона и место"]
_ABOUT_THE_SHEET = {
    "Как править": (
        "Меняйте ячейки на вкладках «Персонажи», «Общак», «Бестиарий» и «Справочник»: бот примет "
        "правку и скажет о ней в чате. Серые ячейки он ведёт сам. У каждого заголовка есть "
        "подсказка в примечании."
    ),
    "Новый персонаж": (
        "Впишите имя следом за последним, остальное — по желанию. Забрать его себе: /claim Имя. "
        "Так же в «Бестиарий» добавляют существ."
    ),
    "Состояния и справочник": (
        "В «Состояния» пишите через запятую: Яд, Кора (броня +2, 3 раунда). Стёртое снимается. "
        "Тайных состояний в таблице нет.\n"
        "Название без скобок берёт свойства из «Справочника». Там же вещи, заклинания и цены."
    ),
    "С телефона": (
        "/sheet карточки даёт каждому герою свой столбец, /sheet строки возвращает как было. "
        "Скорость, меткость, блок и защиты свёрнуты: их откроют стрелки после «Чисел на поле»."
    ),
    "Что можно": (
        "Сортировать, ставить фильтры, двигать столбцы, добавлять свои столбцы и вкладки, писать "
        "формулы, переименовывать вкладки и заголовки. "
        "Удалённую строку или столбец бот вернёт: удаление ничего не стирает из игры."
    ),
    "Правка не прошла": (
        "Бот вернул прежнее значение и оставил в ячейке примечание: что там было и что не так."
    ),
}


def read_only(record: Seen, journal: Sequence[Entry], ruleset: Ruleset) -> tuple[ReadOnlyTab, ...]:
    scene_title, battle_title, journal_title, help_title = TITLES
    roster = roster_rows(record) or [["Сейчас боя нет"]]
    entries = [
        [
            _lines(f"{entry.at.astimezone(record.settings.tz):%d.%m.%Y %H:%M}", entry.author),
            _lines(
                clip(entry.line, 200),
                ("(отменено) " if entry.undone else "") + clip(told(entry), 600),
            ),
        ]
        for entry in reversed(journal)
    ]
    own = {"Домашние правила": "\n".join(differences(ruleset))}
    guide = [
        ["" if number else topic, paragraph]
        for topic, text in (own | _ABOUT_THE_SHEET | topics(ruleset)).items()
        for number, paragraph in enumerate(text.splitlines())
    ]
    # Each is as wide as a phone.
    return (
        ReadOnlyTab(scene_title, (10, 29), [["Что", "Сейчас"], *_scene(record)]),
        ReadOnlyTab(battle_title, (12, 10, 17), [_BATTLE_HEADER, *roster]),
        ReadOnlyTab(journal_title, (11, 28), [["Когда и кто", "Что было"], *entries]),
        ReadOnlyTab(help_title, (13, 26), [["Тема", "Памятка"], *guide]),
    )


def _scene(record: Seen) -> list[list[str]]:
    game = record.game
    coins = [words.coins(game.ground_coins)] if game.ground_coins else []
    ground = ", ".join(filter(None, [*coins, words.things(game.ground)]))
    allies = ", ".join(f"{ally.name} ({health(ally)})" for ally in game.allies)
    rows = [
        ["Сцена", record.scene or "Не записана: /scene Старая мельница"],
        ["На земле", clip(ground, _LONGEST_LIST)],
        ["Союзники", allies],
        *([f"Заметка {number}", text] for number, text in enumerate(record.notes, 1)),
    ]
    return [row for row in rows if row[1]]


def _lines(*texts: str) -> str:
    return "\n".join(filter(None, texts))
