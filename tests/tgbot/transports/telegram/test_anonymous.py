"""Anonymous administrators."""

from tests.servers.telegram import BOT, HIDDEN_ADMIN, person
from tests.tgbot.transports.telegram.running import ANYA, BORYA, GM
from tgbot.store import saved_rolls

OWNER = person(7, "Инкогнито")


def own_up(chat, user, text, **more):
    question = chat.ask(user, text, **more)
    seen = len(chat.heard)
    chat.press(user, question, "Это я")
    return chat.wait(seen + 1)[-1]


def test_an_owner_runs_a_game_and_nothing_is_stored_under_the_shared_user(bot, telegram):
    chat = telegram.group(OWNER, ANYA)
    chat.anonymous.add(OWNER["id"])
    own_up(chat, OWNER, "/start")
    own_up(chat, OWNER, "/save урон 1д6+100")
    assert "100" in own_up(chat, OWNER, "/r урон")["text"]
    own_up(chat, OWNER, "/gm", reply_to_message=chat.message(ANYA, text="я"))
    question = own_up(chat, OWNER, "/new")
    assert "Торин" in own_up(chat, OWNER, "Торин", reply_to_message=question["message"])["text"]

    assert bot.record(chat).gms == (OWNER["id"], ANYA["id"])
    assert bot.inside(lambda door: saved_rolls.of(door.db, OWNER["id"])) == {"урон": "1д6+100"}
    assert "Инкогнито" not in "".join(chat.texts)
    stored = bot.inside(lambda door: "".join(door.db.execute("SELECT 1").connection.iterdump()))
    assert str(HIDDEN_ADMIN["id"]) not in stored


def test_a_plain_roll_needs_no_button(bot):
    chat = bot.party()
    chat.anonymous.add(GM["id"])
    assert "= " in chat.ask(GM, "/r 2д6")["text"]


def test_the_button_is_for_administrators_and_works_once(bot):
    chat = bot.party()
    chat.anonymous.add(GM["id"])
    question = dict(chat.ask(GM, "/xp 1"))  # as a phone that has not yet seen the buttons go
    assert "администратора" in chat.press(ANYA, question, "Это я")["text"]
    chat.press(GM, question, "Это я")
    assert "уже" in chat.press(GM, question, "Это я")["text"]
    assert bot.thorin(chat).xp == 1


def test_an_administrator_gains_no_gms_right_by_it(bot):
    chat = bot.party()
    chat.statuses[BORYA["id"]] = "administrator"
    chat.anonymous |= {GM["id"], BORYA["id"]}
    own_up(chat, BORYA, "/xp 1")
    assert bot.thorin(chat).xp == 0


def test_a_workbook_waits_for_the_button(bot, telegram):
    chat = bot.party()
    book = chat.ask(GM, "/export")["document"]
    chat.anonymous.add(GM["id"])
    chat.upload(GM, "игра.xlsx", book)
    question = chat.wait_for("Не вижу")
    assert not telegram.calls["getFile"]
    chat.press(GM, question, "Это я")
    chat.wait_for("нет новых правок")


def test_the_only_one_is_known_to_a_bot_that_is_an_administrator(bot, telegram):
    chat = telegram.group(OWNER)
    chat.anonymous.add(OWNER["id"])
    chat.statuses[BOT["id"]] = "administrator"
    sent = chat.ask(OWNER, "/start")
    assert bot.record(chat).gms == (OWNER["id"],)
    assert "Инкогнито" not in str(sent)
    assert not any("user" in entity for entity in sent.get("entities", ()))
