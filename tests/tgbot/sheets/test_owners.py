"""A spreadsheet stays its campaign's: who may take it to another chat, and what comes with it."""

import re

import pytest

from rules.model.character import Role
from tests.tgbot.sheets.stage import ANYA, BORYA, CHAT, GM
from tgbot.campaign.person import Person
from tgbot.chat.dispatch import Dispatcher
from tgbot.messages.envelopes import Incoming
from tgbot.store import buttons, campaigns, chats, sheets
from tgbot.store.database import MIGRATIONS

NEW, STRANGER = -200, Person(id=9, name="Чужой")


def start(stage, person, chat=NEW):
    Dispatcher(stage.door).handle(Incoming(chat, person, "/start", is_admin=True))
    stage.heard()


def link(live, person, chat=NEW):
    live.stage.say(person, f"/sheet {live.book.url}", chat)
    return live.poll(4)


def tap(live, person, label):
    data = buttons.newest_labelled(live.stage.door.db, NEW, label)
    Dispatcher(live.stage.door).handle(Incoming(NEW, person, press=data))
    return live.poll(4)


def heroes(stage, chat=NEW):
    return {hero.name: hero for hero in stage.door.record(stage.door.campaign_in(chat)).game.roster}


def linked_chats(stage):
    return [
        campaigns.chat_of(stage.door.db, each.campaign_id)
        for each, _, _ in sheets.links(stage.door.db)
    ]


def unlink(stage):
    stage.say(GM, "/sheet нет")


def forget(stage):
    campaigns.delete(stage.door.db, stage.campaign_id)


def unlink_under_format_1(stage):
    unlink(stage)
    stage.door.db.execute("DELETE FROM sheet_owners")
    (script,) = (step for step in MIGRATIONS[2] if step.name == "sheet_owners.sql")
    stage.door.db.execute(script.read_text("utf-8"))


@pytest.mark.parametrize("then", [lambda stage: None, unlink, forget, unlink_under_format_1])
def test_a_stranger_with_the_link_learns_nothing_and_changes_nothing(live, stage, then):
    then(stage)
    start(stage, STRANGER)
    writes, before = live.book.writes, linked_chats(stage)
    heard = link(live, STRANGER) + tap(live, STRANGER, "Вкладка добавлена")
    assert "таблица другой игры" in heard
    assert "пока не вижу" in heard
    assert not re.search("Торин|Кампания|Персонажи|Мастер", heard)
    assert (live.book.writes, linked_chats(stage), heroes(stage)) == (writes, before, {})


def test_naming_its_gm_a_gm_of_ones_own_chat_does_not_help(live, stage):
    start(stage, STRANGER)
    Dispatcher(stage.door).handle(Incoming(NEW, STRANGER, "/gm", reply_to=GM))
    assert GM.id in stage.door.record(stage.door.campaign_in(NEW)).gms
    assert "другой игры" in link(live, STRANGER)


def test_a_gm_who_was_removed_from_the_old_chat_is_a_stranger(live, stage):
    chats.mark_left(stage.door.db, CHAT, GM.id, gone=True)
    start(stage, GM)
    assert "другой игры" in link(live, GM)


def test_telegram_is_asked_whether_the_gm_is_still_there(live, stage):
    async def is_member(campaign_id, user_id):
        return (campaign_id, user_id) != (stage.campaign_id, GM.id)

    live.sync.is_member = is_member
    start(stage, GM)
    assert "другой игры" in link(live, GM)


def test_a_sheet_that_waits_for_its_import_is_taken_already(unlinked, stage):
    unlinked.book.add_tab("Герои", [["Герой", "ХП", "Золото"], ["Гимли", "5/8", "3"]])
    assert "Гимли" in unlinked.link()
    start(stage, STRANGER)
    assert "Гимли" not in link(unlinked, STRANGER)


def test_an_editor_proves_it_with_a_tab_and_the_code_serves_once(live, stage):
    start(stage, STRANGER)
    code = re.search(r"prival-\w+", link(live, STRANGER))[0]
    live.book.add_tab(f" {code.capitalize()}")
    assert "к другому чату" in tap(live, STRANGER, "Вкладка добавлена")
    assert (heroes(stage)["Торин"].coins, linked_chats(stage)) == (10, [NEW])

    theirs = re.search(r"prival-\w+", link(live, GM, CHAT))[0]
    assert theirs != code
    live.book.add_tab(theirs)
    link(live, GM, CHAT)
    assert linked_chats(stage) == [CHAT]
    assert "другой игры" in link(live, STRANGER)


def test_the_gm_moves_it_with_whole_heroes_and_an_edit_that_was_not_read_yet(live, stage):
    for line in ("/xp 3 Торин", "/set Гоблин здоровье 8", "/sheet карточки", "/set Мира опыт 42"):
        stage.say(GM, line)
    stage.say(BORYA, "/retire")
    stage.say(BORYA, "/retire да")
    live.poll(4)
    start(stage, GM)
    stage.say(ANYA, "/r 1д6", NEW)
    stage.say(ANYA, "/coins +1")
    live.book.type("Торин", "Монеты", 15)
    stage.say(GM, f"/sheet {live.book.url}", NEW)
    heard = live.poll(seconds=0) + live.poll(4)  # before a pass of the old campaign is due
    torin, old = heroes(stage)["Торин"], stage.hero()
    assert "⚠️" not in heard
    assert (torin.coins, old.coins, live.book.read("Торин", "Монеты")) == (16, 11, 16)
    assert (torin.id, torin.owner, torin.picks) == (old.id, ANYA.id, old.picks)
    assert old.picks
    assert (heroes(stage)["Мира"].role, heroes(stage)["Мира"].owner) == (Role.RETIRED, None)
    new = stage.door.record(stage.door.campaign_in(NEW))
    assert ([c.health for c in new.game.creatures], new.settings.cards) == ([8], True)
    assert linked_chats(stage) == [NEW]


def test_house_rules_definitions_and_secret_conditions_move_with_the_heroes(live, stage):
    for line in (
        "/house рюкзак 12",
        "/define Оберег (броня +1)",
        "/set Торин надето Оберег",
        "/set Торин рюкзак камень x12",
        "/effect Торин Сглаз (тайно, воля -1)",
    ):
        stage.say(GM, line)
    live.poll(3)
    start(stage, GM)
    assert "⚠️" not in link(live, GM)
    assert [sent.chat_id for sent in stage.sent if "Сглаз" in sent.text] == [GM.id]
    assert heroes(stage)["Торин"] == stage.hero().evolve(owner=None)
    assert (len(stage.hero().backpack), len(stage.hero().conditions)) == (12, 1)
    assert live.book.read("Торин", "Броня") == 7


@pytest.mark.parametrize("then", [unlink, forget, unlink_under_format_1])
def test_the_gm_brings_an_unlinked_sheet_as_it_stands(live, stage, then):
    then(stage)
    live.book.type("Торин", "Монеты", 15)
    start(stage, GM)
    link(live, GM)
    assert {name: hero.coins for name, hero in heroes(stage).items()} == {"Торин": 15, "Мира": 10}


def test_a_namesake_in_the_new_chat_overwrites_nothing(live, stage):
    start(stage, GM)
    stage.say(ANYA, "/new Торин 0 1 2", NEW)
    assert "Нашёл 2 героев" in link(live, GM)
    assert linked_chats(stage) == [CHAT]
    tap(live, GM, "Импорт")
    torin = heroes(stage)["Торин"]
    assert (torin.max_health, torin.strength, torin.owner) == (30, 2, ANYA.id)
    assert live.book.read("Торин", "Макс. здоровье", "Персонажи (исходная)") == 30
    assert (live.book.read("Мира", "Монеты"), linked_chats(stage)) == (10, [NEW])


def test_moving_back_does_not_turn_the_heroes_back(live, stage):
    start(stage, GM)
    link(live, GM)
    stage.say(GM, "/set Торин монеты 99", NEW)
    live.poll(2)
    assert "Нашёл 2 героев" in link(live, GM, CHAT)
    assert live.book.read("Торин", "Монеты") == 99


def test_of_two_chats_that_ask_at_once_one_gets_the_spreadsheet(unlinked, stage):
    start(stage, STRANGER)
    stage.say(STRANGER, f"/sheet {unlinked.book.url}", NEW)
    heard = unlinked.link()
    assert (heard.count("привязана, заполняю"), heard.count("другой игры")) == (1, 1)
