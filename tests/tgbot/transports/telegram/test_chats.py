"""Upgrades, administrators and strangers."""

import pytest

from tests.servers.telegram import person
from tests.tgbot.transports.telegram.running import ANYA, BORYA, GM

STRANGER = person(666, "Чужак")


def has_campaign(bot, chat):
    return bot.inside(lambda door: door.campaign_in(chat.id)) is not None


@pytest.mark.parametrize("announce", [True, False], ids=["told", "found out by a failed send"])
def test_a_campaign_follows_its_upgraded_group(bot, announce):
    chat = bot.party(type="group")
    bot.stop()
    for _ in range(120):  # more than one poll brings
        chat.post(ANYA, "/coins +1")
    chat.upgrade(GM, announce)
    bot.start()
    chat.wait(122)
    chat.ask(ANYA, "/coins +1")
    assert bot.thorin(chat).coins == 121


def test_only_an_administrator_starts_a_campaign(bot, telegram):
    chat = telegram.group(GM, ANYA)
    chat.ask(ANYA, "/start")
    assert not has_campaign(bot, chat)
    chat.ask(GM, "/start")
    assert bot.record(chat).gms == (GM["id"],)


def test_an_administrator_takes_over_only_from_a_gm_who_has_left(bot):
    chat = bot.party()
    chat.statuses |= {BORYA["id"]: "administrator", GM["id"]: "member"}
    chat.ask(BORYA, "/gm")
    assert BORYA["id"] not in bot.record(chat).gms
    chat.statuses[GM["id"]] = "left"
    chat.ask(BORYA, "/gm")
    assert BORYA["id"] in bot.record(chat).gms


def test_a_gm_whom_telegram_will_not_look_up_keeps_the_game_until_seen_leaving(bot):
    chat = bot.party()
    chat.statuses |= {BORYA["id"]: "administrator", GM["id"]: "member"}
    chat.members_hidden = True
    chat.ask(BORYA, "/gm")
    assert bot.record(chat).gms == (GM["id"],)
    chat.remove(GM)
    chat.ask(BORYA, "/gm")
    assert bot.record(chat).gms == (BORYA["id"],)


def test_hidden_members_of_an_allowed_group_are_let_in_if_they_play(idle_bot, telegram):
    ours = telegram.group(GM, ANYA)
    ours.members_hidden = True
    idle_bot.start(allowed_chats=str(ours.id))
    ours.ask(GM, "/start")
    assert "= " in telegram.private(GM).ask(GM, "/r 2д6")["text"]
    assert "закрытый" in telegram.private(STRANGER).ask(STRANGER, "/r 2д6")["text"]


def test_strangers_are_kept_out(idle_bot, telegram):
    ours, theirs = telegram.group(GM, ANYA), telegram.group(STRANGER)
    bot = idle_bot.start(allowed_chats=str(ours.id))
    assert str(theirs.id) in theirs.ask(STRANGER, "/start")["text"]
    assert not has_campaign(bot, theirs)
    assert "закрытый" in telegram.private(STRANGER).ask(STRANGER, "/r 2д6")["text"]
    assert not telegram.inline(STRANGER, "2д6").get("results")
    assert "= " in telegram.private(ANYA).ask(ANYA, "/r 2д6")["text"]
    assert telegram.inline(ANYA, "2д6")["results"]


def test_an_allowed_group_stays_allowed_after_its_upgrade(idle_bot, telegram):
    chat = telegram.group(GM, type="group")
    allowed = str(chat.id)
    idle_bot.start(allowed_chats=allowed)
    chat.upgrade(GM)
    chat.ask(GM, "/r 2д6")
    idle_bot.stop()
    idle_bot.start(allowed_chats=allowed)
    assert "= " in chat.ask(GM, "/r 2д6")["text"]
