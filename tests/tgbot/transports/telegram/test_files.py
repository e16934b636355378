"""The workbook's way out to the chat and back."""

from io import BytesIO

import openpyxl

from tests.tgbot.transports.telegram.running import GM
from tgbot.sheets.upload import MAX_UPLOAD_BYTES


def test_an_exported_workbook_comes_back_edited(bot, telegram):
    chat = bot.party()
    book = openpyxl.load_workbook(BytesIO(chat.ask(GM, "/export")["document"]))
    headers, row = list(book["Персонажи"].rows)[:2]
    row[[cell.value for cell in headers].index("Монеты")].value = 42
    book.save(edited := BytesIO())
    telegram.fail("getFile", 502)
    chat.upload(GM, "игра.xlsx", edited.getvalue())
    chat.wait(4)
    assert bot.thorin(chat).coins == 42


def test_only_a_workbook_of_fair_size_is_downloaded(bot, telegram):
    chat = bot.party()
    chat.upload(GM, "карта.pdf", b"%PDF")
    chat.upload(GM, "игра.xlsx", b"", size=MAX_UPLOAD_BYTES + 1)
    assert "МБ" in chat.wait(3)[2]["text"]
    assert not telegram.calls["getFile"]


def test_a_file_that_telegram_withholds_is_asked_for_again(bot, telegram):
    chat = bot.party()
    telegram.fail("getFile", 400, "Bad Request: invalid file_id")
    chat.upload(GM, "игра.xlsx", b"PK")
    chat.wait_for("ещё раз")


def test_a_gif_in_reply_to_the_bot_is_no_workbook(bot, telegram):
    chat = bot.party()
    chat.upload(GM, "ура.mp4", b"GIF", gif=True, reply_to_message=chat.heard[0]["message"])
    assert "= " in chat.ask(GM, "/r 2д6")["text"]
    assert not telegram.calls["getFile"]
