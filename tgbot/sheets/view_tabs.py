"""The contents of «Бой», «Журнал» and «Справка»."""

from rules.russian.text import clip
from sheets_sync.tabs.read_only import TITLES, ReadOnlyTab
from tgbot.campaign.reports import JournalListed
from tgbot.campaign.seen import Audience
from tgbot.game.change import Change
from tgbot.store import journal
from tgbot.views.battle.scene import roster_rows
from tgbot.views.effects.house import differences
from tgbot.views.journal import told
from tgbot.views.rulebook import topics

JOURNAL_ROWS = 50

_BATTLE_HEADER = ["Боец", "Здоровье", "Сторона и место"]
_ABOUT_THE_SHEET = {
    "Как править": (
        "Меняйте ячейки на вкладках «Персонажи», «Бестиарий» и «Справочник»: бот примет правку и "
        "скажет о ней в чате. Серые ячейки он ведёт сам. У каждого заголовка есть подсказка в "
        "примечании."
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
        "/sheet карточки даёт каждому герою свой столбец, /sheet строки возвращает как было. В "
        "строках скорость, меткость, блок и защиты свёрнуты: их откроют стрелки над столбцами."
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


def view_tabs(change: Change) -> tuple[ReadOnlyTab, ...]:
    """Whoever has the sheet may read these, so they show what the group sees."""
    latest = journal.latest(change.db, change.campaign_id, JOURNAL_ROWS)
    seen = change.view(Audience.GROUP)
    record, (listed,) = seen.record, seen.told([JournalListed(tuple(latest), False)])
    assert isinstance(listed, JournalListed)
    battle_title, journal_title, help_title = TITLES
    roster = [
        [name, health, _lines(f"{side}, {place}", state)]
        for name, side, health, place, state in roster_rows(record)[1:]
    ]
    entries = [
        [
            _lines(f"{entry.at.astimezone(record.settings.tz):%d.%m.%Y %H:%M}", entry.author),
            _lines(
                clip(entry.line, 200),
                ("(отменено) " if entry.undone else "") + clip(told(entry), 600),
            ),
        ]
        for entry in reversed(listed.entries)
    ]
    own = {"Домашние правила": "\n".join(differences(change.ruleset))}
    guide = [
        ["" if number else topic, paragraph]
        for topic, text in (own | _ABOUT_THE_SHEET | topics(change.ruleset)).items()
        for number, paragraph in enumerate(text.splitlines())
    ]
    # Each is as wide as a phone.
    return (
        ReadOnlyTab(
            battle_title, (12, 10, 17), [_BATTLE_HEADER, *(roster or [["Сейчас боя нет"]])]
        ),
        ReadOnlyTab(journal_title, (11, 28), [["Когда и кто", "Что было"], *entries]),
        ReadOnlyTab(help_title, (13, 26), [["Тема", "Памятка"], *guide]),
    )


def _lines(*texts: str) -> str:
    return "\n".join(filter(None, texts))
