"""Files and photos for the notebook."""

import pytest

from tests.tgbot.transports.telegram.running import ANYA, GM

PAGE = "# Брод\r\n> Ёлки по пояс в воде.\r\nНа дне сундук."
PHOTO = b"\xff\xd8 a map"


@pytest.fixture
def chats(bot, telegram):
    group, private = bot.party(), telegram.private(GM)
    private.ask(GM, "/start")
    return group, private


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1251", "utf-16"])
def test_a_gms_private_file_becomes_pages(chats, encoding):
    chats[1].upload(GM, "Игра.TXT", PAGE.encode(encoding))
    chats[1].wait_for("1 страница")
    assert "Ёлки по пояс в воде.\nНа дне сундук." in chats[1].ask(GM, "/page брод")["text"]


def test_no_other_file_does(chats, telegram):
    group, player = chats[0], telegram.private(ANYA)
    group.upload(GM, "игра.md", PAGE.encode())
    player.ask(ANYA, "/start")
    player.upload(ANYA, "игра.md", PAGE.encode())
    player.wait_for("только мастер")
    assert "Тетрадь пуста" in chats[1].ask(GM, "/page")["text"]


def test_a_photo_is_a_pages_picture_and_is_shown_with_it(chats, telegram):
    group, private = chats
    telegram.files["small"], telegram.files["large"] = b"\xff\xd8", PHOTO
    sizes = [{"file_id": name, "file_size": 9} for name in telegram.files]
    telegram.push(message=private.message(GM, photo=sizes, caption="/page Брод"))
    private.wait_for("Картинка")
    private.ask(GM, f"/page {PAGE}")
    assert "photo" not in group.ask(ANYA, "/page Брод")
    private.post(GM, "/reveal Брод")
    assert group.wait_for("Ёлки")["photo"] == PHOTO


def test_a_text_that_telegram_cut_in_two_is_one(chats):
    group, private = chats
    private.ask(GM, f"/page # Яр\n{'Круто. ' * 500}")
    assert "2 страницы" in private.ask(GM, "/hp всем -1\n> Эхо.\n# Дно")["text"]
    seen = len(group.heard)
    private.ask(GM, "/reveal Яр")
    assert group.wait(seen + 1)[seen]["text"] == "📖 Яр\nЭхо."
