"""A database of each released format opens whole. Its fixture is never made again.

Version 1 holds two campaigns. Chat -1 has a linked sheet, an export, and a skirmish that waits
for Торин's shield. Chat -2 has a battlefield, a question to Вера, an unsent picture and a
command in the inbox. Version 2 holds the same, and in chat -4 a slow game with effects.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from rules.model.character import Pick
from tests.playing import Chat
from tgbot.campaign import deltas
from tgbot.chat.dispatch import Dispatcher
from tgbot.messages.envelopes import Incoming
from tgbot.store import chats, journal, outbox, saved_rolls, sheets
from tgbot.store.database import MIGRATIONS
from tgbot.transports.telegram.arrivals import STORED
from tgbot.transports.terminal import CHAT, person

FIXTURES = sorted((Path(__file__).parents[2] / "fixtures").glob("database-v*.db"))


@pytest.fixture(params=FIXTURES, ids=lambda path: path.stem)
def old(request, tmp_path):
    chat = Chat(shutil.copy(request.param, tmp_path), now="2027-01-12T12:00+03:00")
    yield chat
    chat.door.db.close()


def test_every_earlier_format_has_a_fixture():
    assert len(FIXTURES) >= len(MIGRATIONS) - 1


def test_it_is_brought_up_to_date(old):
    assert old.door.db.execute("PRAGMA user_version").fetchone() == (len(MIGRATIONS),)


def test_characters_settings_and_the_journal(old):
    thorin, table = old["Торин"], old.record
    assert (thorin.health, thorin.max_health, thorin.xp, thorin.level) == (5, 6, 2, 2)
    assert (thorin.hands, thorin.backpack) == (("меч", "щит"), ("факел", "факел", "паёк", "паёк"))
    assert thorin.picks == (Pick.TALENT, Pick.ABILITY)
    assert old["Мира"].spells == "Искра (1д3, дальний, магия)"
    assert [(c.name, c.health) for c in table.game.creatures] == [("Барон", 12)]
    assert (table.game.ground, table.settings.rations) == (("верёвка",), True)
    assert table.gms == (person("Мастер").id,)
    assert journal.latest(old.door.db, old.door.campaign_in(CHAT))[0].line == "/new Торин 2 1 0"


def test_a_group_that_has_fought_on_the_field_is_known(old):
    records = (old.door.record(old.door.campaign_in(chat)) for chat in (-1, -2))
    assert [record.calendar.field_used for record in records] == [False, True]


def test_buttons_undo_saved_rolls_and_nights_go_on(old):
    old.play("Аня: [Принять удар]")
    assert old["Торин"].health == 2
    old.play("Мастер: /undo\n" * 3)
    assert (old.battle, old["Торин"].health) == (None, 5)
    assert "= 8" in old.play(":dice 3 4\nАня: /r урон")
    assert old.play(":wait 15h") == ""
    assert "Торин +1" in old.play(":wait 1h")


def test_the_battlefield_the_outbox_a_prompt_and_seen_updates(old):
    (unsent,) = outbox.drain(old.door.db)
    tokens = {token.name: token for token in unsent.attachment.tokens}
    assert (tokens["Гоблин 1"].bleeding, tokens["Торин"].defending) == (1, True)
    for who, text, update_id in (("Боря", "/end", 41), ("Боря", "/end", 42), ("Вера", "Ольга", 43)):
        Dispatcher(old.door).handle(Incoming(-2, person(who), text, update_id=update_id))
    ended, named = (message.text for message in outbox.drain(old.door.db))
    assert "Ход: Гоблин" in ended
    assert named.startswith("Ольга: выберите бонусы")


def test_the_inbox_and_an_upgraded_group(old):
    ((stored,),) = old.door.db.execute("SELECT arrival FROM inbox").fetchall()
    waiting = STORED.validate_json(stored).incoming
    assert (waiting.sender.name, waiting.text) == ("Аня", "/coins +1")
    assert chats.moves(old.door.db) == {-3: -2}


def test_sync_state(old):
    db = old.door.db
    (((campaign_id, _), spreadsheet, _),) = sheets.links(db)
    exported = sheets.file_state(db, campaign_id, sheets.latest_stamp(db, campaign_id, ""))
    for state in (sheets.link_state(db, campaign_id, spreadsheet), exported):
        assert state.tabs["Персонажи"].base[old["Торин"].id]["health"] == 5


def test_an_entry_of_the_first_format_is_hidden_if_it_may_hold_an_npcs_numbers(old):
    log = old.play("Мастер: /settings скрывать да\nАня: /log 20")
    assert "/new Торин 2 1 0" in log
    assert "Барон здоровье" not in log
    assert "Барон здоровье" in old.play("Мастер: /settings скрывать нет\nАня: /log 20")


def test_entries_of_the_first_format_are_undone_also_across_a_night(old):
    old.play("Мастер: /undo\n" * 4)
    game = old.record.game
    assert ([c.name for c in game.characters], game.creatures) == (["Торин", "Мира"], ())
    assert (game.battle, old.record.settings.rations) == (None, False)
    wounded = sum(hero.health for hero in game.party)
    assert "Отменено: /hp -2" in old.play("Мастер: /undo")
    assert sum(hero.health for hero in old.record.game.party) > wounded


def test_what_format_1_kept_for_a_gm_or_for_all_anonymous_administrators(tmp_path):
    path, gm = shutil.copy(FIXTURES[0], tmp_path), person("Мастер").id
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("INSERT INTO saved_rolls VALUES (1087968824, 'урон', '1д6')")
        for user in (gm, 5):
            kept = json.dumps({"chat_id": user, "text": "тайна", "mentions": [], "keep": True})
            db.execute("INSERT INTO outbox (chat_id, message) VALUES (?, ?)", (user, kept))
    door = Chat(path).door
    *_, to_gm, to_other = outbox.drain(door.db)
    assert gm in door.record(to_gm.secret.campaign_id).gms
    assert to_other.secret.campaign_id == 0
    assert not saved_rolls.of(door.db, 1087968824)
    door.db.close()


def test_the_effects_and_plans_of_format_2_go_on(tmp_path):
    chat = Chat(shutil.copy(FIXTURES[1], tmp_path), now="2027-01-12T13:00+03:00")
    outbox.drain(chat.door.db)

    def answer(who, text):
        Dispatcher(chat.door).handle(Incoming(-4, person(who), text))
        return "\n".join(each.text for each in outbox.drain(chat.door.db) if each.chat_id == -4)

    recap = answer("Даша", "/recap")
    assert all(part in recap for part in ("Старая мельница", "Найти мельника", "Воля", "Срок"))
    assert "Порча" not in recap + answer("Даша", "/me") + answer("Даша", "/log")
    assert "броня 7" in answer("Егор", "/me")
    assert "порог 9" in answer("Егор", "/house")
    assert "Клык" in answer("Егор", "/ally")
    ended = answer("Даша", "/end")
    assert all(part in ended for part in ("по приказу", "здоровье 19/20"))
    chat.door.db.close()


def test_bleeding_of_format_1_becomes_a_condition_and_is_undone_with_its_blow(old):
    def goblin():
        return old.door.record(old.door.campaign_in(-2)).game.character("zhzd-3")

    assert (goblin().health, goblin().conditions) == (2, ("Кровотечение",))
    for _ in range(2):  # the defence, then the blow
        assert not Dispatcher(old.door).handle(Incoming(-2, person("Мастер"), "/undo")).fault
    assert (goblin().health, goblin().conditions) == (3, ())


def test_an_entry_that_would_put_the_old_count_of_bleeding_back_is_refused(tmp_path):
    path = shutil.copy(FIXTURES[1], tmp_path)
    with closing(sqlite3.connect(path)) as db, db:
        query = "SELECT json_extract(state, '$.game.battle') FROM campaigns WHERE chat_id = -1"
        now = json.loads(db.execute(query).fetchone()[0])
        was = now | {"fighters": [now["fighters"][0] | {"bleeding": 1}, *now["fighters"][1:]]}
        db.execute(
            "INSERT INTO journal (campaign_id, at, kind, author, line, text, changes) "
            "VALUES (1, 0, 'command', 'Аня', '/end', '', ?)",
            (json.dumps({"battle": deltas.of_value(was, now)}),),
        )
    chat = Chat(path, now="2027-01-12T12:00+03:00")
    assert "с тех пор" in chat.refused("Мастер: /undo")
    chat.door.db.close()


def test_a_mention_that_format_1_queued_still_calls(old):
    (unsent,) = outbox.drain(old.door.db)
    assert unsent.text == "👉 Ход: Мира (Боря), 2 действия"
    assert [(s.text, s.user) for s in unsent.spans if s.user] == [("Боря", person("Боря").id)]


def test_entries_of_format_1_learn_their_authors(tmp_path):
    db = Chat(shutil.copy(FIXTURES[0], tmp_path)).door.db
    authors = dict(db.execute("SELECT DISTINCT author, user_id FROM journal"))
    assert authors["Аня"] == person("Аня").id
    assert None not in authors.values()
