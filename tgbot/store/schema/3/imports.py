"""A preview keeps its source, and the GM may have one of their own beside the group's.

Format 2 kept only the heroes that it had found. They become a source with our own headers.
"""

import json
import sqlite3
from collections import Counter
from typing import Any

_TABLE = """
CREATE TABLE import_offers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    private INTEGER NOT NULL,
    state TEXT NOT NULL, -- tgbot.campaign.reports.Offer
    UNIQUE (campaign_id, private) ON CONFLICT REPLACE
)"""
_OLD_TABS = """
-- The tabs that an import by link has copied, until somebody first edits each.
CREATE TABLE old_tabs (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    spreadsheet TEXT NOT NULL,
    id INTEGER NOT NULL,
    title TEXT NOT NULL,
    digest TEXT NOT NULL,
    destination TEXT NOT NULL,
    private INTEGER NOT NULL,
    PRIMARY KEY (campaign_id, spreadsheet, id) ON CONFLICT REPLACE
) WITHOUT ROWID"""
_TAB = "Партия"
_ALL_ARE_HEROES = [
    {"subject": "list", "tab": _TAB, "key": "", "value": "party"},
    {"subject": "names", "tab": _TAB, "key": "", "value": "A"},
]
_HEADERS = {
    "name": "Имя",
    "player": "Игрок",
    "health": "Здоровье",
    "max_health": "Макс. здоровье",
    "level": "Уровень",
    "xp": "Опыт",
    "coins": "Монеты",
    "strength": "Сила",
    "dexterity": "Ловкость",
    "will": "Воля",
    "attack": "Атака",
    "spell_slots": "Слоты заклинаний",
    "speed": "Скорость",
    "accuracy": "Меткость",
    "block": "Блок",
    "endurance_defence": "Защита выносливости",
    "reaction_defence": "Защита реакции",
    "will_defence": "Защита воли",
    "hands": "Руки",
    "worn": "Надето",
    "belt": "Пояс",
    "backpack": "Рюкзак",
    "specialisations": "Специализации",
    "spells": "Заклинания",
    "techniques": "Приёмы",
    "conditions": "Состояния",
    "notes": "Заметки",
    "dinner": "Ужин",
}


def migrate(db: sqlite3.Connection) -> None:
    waiting = db.execute("SELECT id, campaign_id, state FROM import_offers").fetchall()
    # Old buttons name a preview by its number, so no number may come again.
    last = db.execute("SELECT seq FROM sqlite_sequence WHERE name = 'import_offers'").fetchall()
    db.execute("DROP TABLE import_offers")
    db.execute(_TABLE)
    db.execute(_OLD_TABS)
    db.executemany("INSERT INTO sqlite_sequence VALUES ('import_offers', ?)", last)
    for number, campaign_id, stored in waiting:
        state = json.dumps(_offer(json.loads(stored)), ensure_ascii=False)
        db.execute("INSERT INTO import_offers VALUES (?, ?, 0, ?)", (number, campaign_id, state))


def _offer(old: dict[str, Any]) -> dict[str, Any]:
    kept = {key: old[key] for key in ("spreadsheet", "moved", "replacing") if key in old}
    if not (party := old.get("party")):
        return kept | {"pages": [], "too_many_tabs": True}
    heroes = [hero["values"] | {"player": hero.get("player", "")} for hero in party["heroes"]]
    rows = [_HEADERS, *({key: _cell(key, value) for key, value in h.items()} for h in heroes)]
    grid = {
        r: {c: [row[key]] for c, key in enumerate(_HEADERS) if row.get(key, "") != ""}
        for r, row in enumerate(rows)
    }
    return kept | {"pages": [[_TAB, grid]], "corrections": _ALL_ARE_HEROES}


def _cell(field: str, value: Any) -> Any:
    if field in ("strength", "dexterity", "will"):
        return f"{value:+}"  # or a large one would be taken for a d20 score
    if not isinstance(value, list):
        return value
    counted = Counter(value).items()
    return ", ".join(text if count == 1 else f"{text} x{count}" for text, count in counted)
