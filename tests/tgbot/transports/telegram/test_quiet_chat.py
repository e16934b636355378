"""A tap edits its own message, and a new one comes only to call somebody."""

import pytest

from tests.servers.telegram import person
from tests.tgbot.transports.telegram.running import ANYA, BORYA, GM

VERA = person(104, "Вера")


def labels(sent):
    rows = (sent.get("reply_markup") or {}).get("inline_keyboard", [])
    return [key["text"] for row in rows for key in row]


def edit_by(chat, user, sent, label):
    """Tap, and wait until the message that the button is on has changed."""
    made = len(chat.edits)
    assert not chat.press(user, sent, label).get("text")
    chat.server.until(lambda: len(chat.edits) > made, lambda: f"an edit in {chat.texts}")
    assert chat.edits[-1] is sent


@pytest.fixture
def chat(bot):
    chat = bot.party()
    chat.statuses[VERA["id"]] = "member"
    chat.ask(BORYA, "/new Мира 0 2 1")
    chat.ask(VERA, "/new Ольга 1 0 2")
    chat.ask(GM, "/npc Истукан здоровье 500")
    return chat


@pytest.fixture
def opening(chat):
    return chat.ask(GM, "/battle партия против Истукана, засада")


def test_a_turns_rolls_gather_in_one_message(bot, chat, opening):
    assert opening["called"] == ["Аня", "Боря", "Вера"]
    for player, faces in ((ANYA, [6, 5, 1]), (BORYA, [4, 4, 1])):
        bot.dice.load(faces)
        edit_by(chat, player, opening, "Истукан")
    text = opening["text"]
    assert text.index("Засада!") < text.index("= 11") < text.index("= 8") < text.index("👉")
    assert text.count("👉") == 1
    assert text.endswith("Ольга (Вера)")
    assert chat.heard[-1] is opening


def test_the_next_side_gets_a_message_of_its_own_and_old_buttons_go(chat, opening):
    for player in (ANYA, BORYA):
        edit_by(chat, player, opening, "Конец хода")
    seen = len(chat.heard)
    chat.press(VERA, opening, "Конец хода")
    assert chat.wait(seen + 1)[seen]["called"] == ["Мастер"]
    chat.server.until(lambda: not labels(opening))


def test_a_typed_move_calls_nobody_again_and_takes_the_old_buttons_away(chat, opening):
    answer = chat.ask(ANYA, "/end")
    assert "Мира (Боря)" in answer["text"]
    assert answer["called"] == []
    chat.server.until(lambda: not labels(opening))
    assert labels(answer)


def test_a_menu_opens_in_place_and_leads_back(chat, opening):
    shared = labels(opening)
    edit_by(chat, BORYA, opening, "Мои действия")
    assert "Мира: что делаем?" in opening["text"]
    edit_by(chat, ANYA, opening, "К бою")
    assert "что делаем" not in opening["text"]
    assert "Засада!" in opening["text"]
    assert labels(opening) == shared


def test_a_refused_edit_becomes_a_message(bot, chat, opening):
    opening["deleted"] = True
    bot.dice.load([6, 5, 1])
    chat.press(ANYA, opening, "Истукан")
    answer = chat.wait_for("= 11")
    assert answer is not opening
    edit_by(chat, BORYA, answer, "Конец хода")


def test_a_picture_keeps_the_turns_rolls_in_its_caption(bot, chat):
    chat.ask(GM, "/set Торин скорость 3")
    field = chat.ask(GM, "/field Торин против Истукана")
    assert "photo" in field
    for _ in range(2):
        edit_by(chat, ANYA, field, "⚔️ Истукан")
    assert field["text"].count("Торин → Истукан") == 2


def test_buttons_that_others_still_need_stay(chat):
    request = chat.ask(GM, "/check все воля")
    edit_by(chat, BORYA, request, "Мира")
    assert "Мира, Воля" in request["text"]
    assert [name for name in ("Торин", "Мира", "Ольга") if name in str(labels(request))] == [
        "Торин",
        "Ольга",
    ]


def test_a_roll_from_an_old_card_is_told_at_the_bottom_of_the_chat(bot, chat):
    card = chat.ask(ANYA, "/me")
    chat.ask(BORYA, "/r д6")
    bot.dice.load([6, 6])
    chat.press(ANYA, card, "Сила")
    assert chat.wait_for("= 14") is chat.heard[-1] is not card


def test_one_person_browses_in_place_and_another_gets_their_own(chat):
    chat.ask(ANYA, "/take факел")
    things = chat.ask(ANYA, "/inv")
    seen = len(chat.heard)
    chat.press(GM, things, "факел")
    assert "Выбросить" in labels(chat.wait(seen + 1)[seen])
    edit_by(chat, ANYA, things, "факел")
    assert "Выбросить" in labels(things)


def test_old_buttons_stay_when_the_budget_is_short(idle_bot):
    chat = idle_bot.start(group_messages_per_minute=8).party()
    chat.ask(GM, "/battle Торин против орка, засада")
    chat.ask(ANYA, "/end")
    chat.ask(ANYA, "/r д6")
    assert chat.server.calls["editMessageReplyMarkup"] == 0


class TestUndoInReply:
    def undo(self, chat, message):
        chat.ask(GM, "/r д6")  # by its answer, the bot has noted all that it sent before
        return chat.ask(GM, "/undo", reply_to_message=message)["text"]

    def test_it_takes_back_that_command(self, bot, chat):
        answer = chat.ask(ANYA, "/coins +5")
        chat.ask(ANYA, "/take факел")
        assert "/coins +5" in self.undo(chat, answer["message"])
        assert (bot.thorin(chat).coins, bot.thorin(chat).backpack) == (0, ("факел",))
        assert "уже отменено" in self.undo(chat, answer["message"])

    def test_the_command_itself_will_do(self, bot, chat):
        command = chat.post(ANYA, "/coins +5")["message"]
        chat.wait_for("0 → 5")
        chat.ask(ANYA, "/take факел")
        self.undo(chat, command)
        assert (bot.thorin(chat).coins, bot.thorin(chat).backpack) == (0, ("факел",))

    def test_it_says_what_has_changed_since(self, bot, chat):
        answer = chat.ask(ANYA, "/coins +5")
        chat.ask(ANYA, "/coins +1")
        assert "«Монеты» (Торин)" in self.undo(chat, answer["message"])
        assert bot.thorin(chat).coins == 6

    def test_a_view_has_nothing_to_take_back(self, bot, chat):
        chat.ask(ANYA, "/coins +5")
        assert "нечего" in self.undo(chat, chat.ask(ANYA, "/me")["message"])
        assert bot.thorin(chat).coins == 5

    def test_of_a_turns_rolls_the_last_goes_first(self, bot, chat, opening):
        for player in (ANYA, BORYA):
            edit_by(chat, player, opening, "Конец хода")
        assert "(Боря)" in self.undo(chat, opening["message"]).splitlines()[0]
        assert "(Аня)" in self.undo(chat, opening["message"]).splitlines()[0]
