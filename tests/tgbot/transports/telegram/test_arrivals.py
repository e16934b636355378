import pytest
from telegram import User

from tests.servers.telegram import BOT, person
from tgbot.campaign.person import Person
from tgbot.transports.telegram.arrivals import STORED, read_message
from tgbot.transports.telegram.wire import ChatMessage

ANYA, BORYA = person(1, "Аня"), person(2, "Боря")
CHAT = {"id": -5, "type": "supergroup"}
CHANNEL = {"id": -9, "type": "channel", "title": "Вести"}


def raw(author=ANYA, **content):
    return {"message_id": 10, "date": 1, "chat": CHAT, "from": author} | content


def read(**content):
    return read_message(77, ChatMessage.model_validate(raw(**content)), User.de_json(BOT))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("/r@Prival_Bot 2д6", "/r 2д6"),
        ("/бросок@prival_bot", "/бросок"),
        ("@prival_bot /me", "/me"),
        ("/r@prival_bot2 2д6", "/r@prival_bot2 2д6"),
    ],
)
def test_only_our_own_username_is_dropped(typed, meant):
    assert read(text=typed).incoming.text == meant


def test_a_command_in_a_caption_counts():
    assert read(caption="/r д20").incoming.text == "/r д20"


@pytest.mark.parametrize(
    "content",
    [
        {"forward_origin": {"type": "user", "date": 1, "sender_user": BORYA}},
        {"via_bot": BOT},
        {"author": BOT | {"id": 3}},
        {"sender_chat": CHANNEL, "is_automatic_forward": True},
    ],
)
def test_what_the_person_did_not_type_is_not_run(content):
    assert read(text="/xp 3", **content) is None


def test_the_opening_of_a_topic_is_not_a_reply():
    opening = raw(BORYA, forum_topic_created={"name": "Игра", "icon_color": 0})
    incoming = read(
        text="/gm", reply_to_message=opening, message_thread_id=4, is_topic_message=True
    ).incoming
    assert (incoming.reply_to, incoming.thread_id) == (None, 4)


def test_a_reply_outside_a_forum_is_not_a_topic():
    incoming = read(text="/gm", reply_to_message=raw(BORYA), message_thread_id=4).incoming
    assert (incoming.reply_to, incoming.thread_id) == (Person(id=2, name="Боря"), None)


def test_a_reply_to_the_bot_can_still_mention_someone():
    entity = {"type": "text_mention", "offset": 4, "length": 4, "user": BORYA}
    incoming = read(text="/gm Боря", entities=[entity], reply_to_message=raw(BOT)).incoming
    assert (incoming.reply_to.id, incoming.replies_to_bot) == (2, True)


def test_someone_who_writes_as_a_channel_is_unknown_for_now():
    incoming = read(text="/me", author=BOT | {"id": 136817688}, sender_chat=CHANNEL).incoming
    assert (incoming.sender, incoming.anonymous) == (Person(id=-9, name="Вести"), True)


def test_an_arrival_is_stored_whole():
    document = {"file_id": "f", "file_unique_id": "u", "file_name": "игра.xlsx", "file_size": 9}
    arrival = read(document=document, caption="/sync", reply_to_message=raw(BORYA))
    assert arrival.upload.name == "игра.xlsx"
    assert STORED.validate_json(STORED.dump_json(arrival)) == arrival
