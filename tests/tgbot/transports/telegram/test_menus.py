"""The menus of commands, and the word about privacy mode."""

import pytest

from tests.servers.telegram import BOT
from tests.tgbot.transports.telegram.running import ANYA, GM
from tgbot.chat import registry
from tgbot.transports.telegram import menus


def test_players_get_few_commands_and_none_that_refuses_them():
    names = [name for name, _ in registry.players_menu(private=True, app=True)]
    assert len(names) <= 16
    assert not any(registry.by_name()[name].gm for name in names)
    for_gms = dict(registry.gms_menu(private=True, app=True))
    assert {*names, *(c.name for c in registry.commands() if c.gm)} <= for_gms.keys()


def test_a_gm_has_their_own_menu_for_as_long_as_they_are_one(idle_bot, telegram, monkeypatch):
    def scope(user):
        return "chat_member", chat.id, user["id"]

    monkeypatch.setattr(menus, "PAUSE_SECONDS", 0)
    chat = idle_bot.start().party()
    chat.ask(GM, "/gm Аня")
    telegram.private(ANYA).ask(ANYA, "/me")
    own = {scope(GM), scope(ANYA), ("chat", ANYA["id"])}
    telegram.until(lambda: own <= telegram.menus.keys())
    assert {where for where, names in telegram.menus.items() if "xp" in names} == own

    chat.ask(GM, "/undo")
    telegram.private(ANYA).ask(ANYA, "/me")
    telegram.until(lambda: own & telegram.menus.keys() == {scope(GM)})
    assert telegram.calls["setMyCommands"] == 2 + 3


@pytest.mark.parametrize(
    ("how", "times"), [("on", 1), ("on, for an administrator", 0), ("switched off since", 0)]
)
def test_a_group_is_told_of_privacy_mode_once(idle_bot, telegram, how, times):
    telegram.me["can_read_all_group_messages"] = False
    chat = telegram.group(GM, ANYA)
    if "administrator" in how:
        chat.statuses[BOT["id"]] = "administrator"
    idle_bot.start()
    chat.ask(GM, "/r д6")
    telegram.me["can_read_all_group_messages"] = "off" in how
    for line in ("/start", "/start", "/r д6 конец"):
        chat.post(GM, line)
    chat.wait_for("конец")
    assert sum("приватности" in text for text in chat.texts) == times
