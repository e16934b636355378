"""A party that waits for «Импорт» in a database of format 2."""

import json
import runpy
from pathlib import Path

import tgbot.store
from tests.tgbot.sheets.stage import GM, Stage
from tgbot.store import imports

SCHEMA = Path(tgbot.store.__file__).with_name("schema")
THORIN = {"name": "Торин", "health": 4, "max_health": 6, "strength": 9, "dinner": True}
THORIN |= {"hands": ["меч"], "backpack": ["латы", "факел", "факел"]}
HEROES = [{"values": THORIN, "player": "Аня"}, {"values": {"name": "Мира", "coins": 12}}]


def test_it_arrives_as_it_was_shown():
    stage = Stage()
    stage.say(GM, "/start")
    db, party = stage.door.db, {"heroes": HEROES, "tabs": ["Лист1"], "shape": "rows"}
    db.execute("DROP TABLE import_offers")
    db.execute("DROP TABLE old_tabs")
    db.execute((SCHEMA / "2" / "imports.sql").read_text().partition(";")[0])
    row = (stage.campaign_id, json.dumps({"party": party, "spreadsheet": "", "cut": []}))
    db.execute("INSERT INTO import_offers VALUES (7, ?, ?)", row)

    runpy.run_path(str(SCHEMA / "3" / "imports.py"))["migrate"](db._connection)

    assert imports.waiting(db, stage.campaign_id, private=False)[0] == 7  # as old buttons name it
    assert "В игре: Торин, Мира" in stage.say(GM, "/import да")
    thorin = stage.hero().model_dump(mode="json", include=set(THORIN))
    assert (thorin, stage.hero("Мира").coins) == (THORIN, 12)
