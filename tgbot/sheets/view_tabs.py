"""The contents of «Бой», «Журнал» and «Справка»."""

from rules.russian.text import clip
from sheets_sync.tabs.views import TITLES, View
from tgbot.campaign.reports import JournalListed
from tgbot.game.change import Change
from tgbot.game.sight import Audience, see
from tgbot.store import journal
from tgbot.views.battle.scene import roster_rows
from tgbot.views.journal import told
from tgbot.views.rulebook import topics

JOURNAL_ROWS = 50

_ABOUT_THE_SHEET = {
    "Как править": (
        "Меняйте ячейки на вкладках «Персонажи» и «Бестиарий»: бот примет правку и скажет о ней "
        "в чате. Серые столбцы он ведёт сам. У каждого заголовка есть подсказка в примечании."
    ),
    "Новый персонаж": (
        "Впишите имя в свободную строку, остальное — по желанию. Забрать его себе: /claim Имя. "
        "Так же в «Бестиарий» добавляют существ."
    ),
    "Что можно": (
        "Сортировать, ставить фильтры, двигать столбцы, добавлять свои столбцы и вкладки, писать "
        "формулы. Удалённую строку или столбец бот вернёт: удаление ничего не стирает из игры."
    ),
    "Правка не прошла": (
        "Бот вернул прежнее значение и оставил в ячейке примечание: что там было и что не так."
    ),
}


def view_tabs(change: Change) -> tuple[View, ...]:
    """Whoever has the sheet may read these, so they show what the group sees."""
    latest = journal.latest(change.db, change.campaign_id, JOURNAL_ROWS)
    record, (listed,) = see(Audience.GROUP, change.record, [JournalListed(tuple(latest), False)])
    assert isinstance(listed, JournalListed)
    battle_title, journal_title, help_title = TITLES
    roster = roster_rows(record)
    if not record.game.battle:
        roster.append(["Сейчас боя нет"])
    entries = [
        [
            f"{entry.at.astimezone(record.settings.tz):%d.%m.%Y %H:%M}",
            entry.author,
            clip(entry.line, 200),
            ("(отменено) " if entry.undone else "") + clip(told(entry), 600),
        ]
        for entry in reversed(listed.entries)
    ]
    guide = _ABOUT_THE_SHEET | topics(change.ruleset)
    return (
        View(battle_title, (22, 22, 16, 10, 40), roster),
        View(journal_title, (17, 14, 28, 70), [["Когда", "Кто", "Команда", "Что вышло"], *entries]),
        View(help_title, (20, 100), [["Тема", "Коротко"], *map(list, guide.items())]),
    )
