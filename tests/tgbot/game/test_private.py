"""A member's seat in a private chat: what the group hears, whispers, and the choice of game."""

import pytest

from tests.playing import DUEL
from tgbot.actions import ChooseGame
from tgbot.campaign.denial import Denied
from tgbot.chat.dispatch import Dispatcher
from tgbot.messages.controls import Control
from tgbot.messages.envelopes import Incoming
from tgbot.store import chats, outbox
from tgbot.transports.terminal import CHAT, person

OTHER = -2


def heard(chat, line):
    """The texts that a script's line sends, by the name of the chat."""
    chat.terminal.play(line)
    assert not chat.terminal.faults
    names = {person(name).id: name for name in ("Мастер", "Аня", "Боря")} | {CHAT: "группа"}
    texts = {}
    for message in outbox.drain(chat.door.db):
        texts[names[message.chat_id]] = texts.get(names[message.chat_id], "") + message.text
    return texts


def second_game(chat):
    for who, text in (("Вера", "/start"), ("Аня", "/new Ильда 2 1 0")):
        incoming = Incoming(OTHER, person(who), text, is_admin=True, chat_title="Пираты")
        chat.terminal.dispatcher.handle(incoming)
    outbox.drain(chat.door.db)


def test_start_seats_a_member_and_starts_no_game(party):
    assert "ваш герой — Торин" in party.play("Аня (лично): /start")
    assert party.door.campaign_in(person("Аня").id) is None


def test_a_strangers_start_begins_a_solo_game(party):
    assert "Добро пожаловать" in party.play("Вера (лично): /start")
    assert "Ильда в игре" in party.play("Вера (лично): /new Ильда 2 1 0")
    assert len(party.record.game.characters) == 2


@pytest.mark.parametrize(
    "line",
    ["/me", "/inv", "/recap", "/odds сила", "/r 2д6", "/log", "/help", "/order атака Торина"],
)
def test_the_group_does_not_hear_a_look_or_a_plan(party, line):
    journal = party.play(DUEL + "Аня: /log")
    assert heard(party, f"Боря (лично): {line}").keys() == {"Боря"}
    assert party.play("Аня: /log") == journal


@pytest.mark.parametrize(
    "line", ["/coins +5", "/check сила", "/take факел", "/note Бежать", "/away"]
)
def test_the_group_hears_what_a_hero_does(party, line):
    texts = heard(party, f"Аня (лично): {line}")
    told, _, notice = texts["Аня"].rpartition("\n")
    assert texts["группа"].endswith(told)
    assert "группе" in notice


def test_a_move_made_in_private_calls_the_next_player_in_the_group(party):
    party.play(DUEL)
    party.terminal.play("Аня (лично): /end")
    called = {m.chat_id: [s.text for s in m.spans if s.user] for m in outbox.drain(party.door.db)}
    assert called == {CHAT: ["Боря"], person("Аня").id: []}


def test_a_player_who_is_not_awaited_is_offered_only_an_order(party):
    assert party.play(DUEL + "Боря (лично): /turn").endswith("\n  [📌 Приказ на свой ход]")


def test_the_role_is_the_one_in_the_group(party):
    assert "только мастер" in party.refused("Аня (лично): /xp 1")
    assert "только мастер" in party.refused("Аня (лично): /gm Аня")
    assert "в чате самой игры" in party.refused("Мастер (лично): /forget\nМастер (лично): [Да]")


@pytest.mark.parametrize(
    "line",
    [
        "/npc Истукан здоровье 500",
        "/set Орк заметки Истукан",
        "/define Истукан (броня +1)",
        "/effect Мира Истукан (атака -1, тайно)",
    ],
)
def test_what_the_gm_prepares_is_kept_from_the_group_and_undone_in_private(party, line):
    party.play("Аня: /coins +5")
    before = party.record.game
    assert heard(party, f"Мастер (лично): {line}").keys() == {"Мастер"}
    assert "Истукан" in party.play("Мастер (лично): /log")
    for look in ("Боря: /log", "Боря: /recap", "Боря (лично): /log", "Мастер: /undo"):
        assert "Истукан" not in heard(party, look).get(look[:4] if "лично" in look else "группа")
    assert heard(party, "Мастер (лично): /undo").keys() == {"Мастер"}
    assert party["Мира"].conditions == ()
    assert (party.record.game.creatures, party["Торин"].coins) == (before.creatures, 0)


def test_of_a_mixed_post_the_group_hears_its_own_part(party):
    gm = person("Мастер")
    post = "/npc Истукан здоровье 500\n/xp 1"
    party.terminal.dispatcher.handle(Incoming(gm.id, gm, post, private=True))
    told = next(m.text for m in outbox.drain(party.door.db) if m.chat_id == CHAT)
    assert "Опыт +1" in told
    assert "Истукан" not in told + party.play("Боря: /log") + party.play("Мастер: /undo")


def test_the_gm_sees_hidden_numbers_in_private_and_the_group_does_not(party):
    party.play("Мастер: /settings скрывать да\nМастер (лично): /npc Барон здоровье 777")
    party.play("Мастер (лично): /battle Барон")
    texts = heard(party, "Мастер (лично): /hp Барон -13")
    assert "764" in texts["Мастер"]
    assert "Барон" in texts["группа"]
    assert "764" not in texts["группа"] + party.play("Аня (лично): /me Барон")


def test_a_players_secret_roll_reaches_the_gm_alone(party):
    texts = heard(party, "Аня (лично): /secret 1д1+76")
    assert {name for name, text in texts.items() if "77" in text} == {"Мастер"}
    assert "группа" not in texts


def test_a_question_is_answered_where_it_was_asked(party):
    party.play("Аня (лично): /new")
    assert party.play("Аня: Привет") == ""
    assert "Ильда: выберите бонусы" in party.play("Аня (лично): Ильда")


@pytest.mark.parametrize(
    ("typed", "reached", "text"),
    [
        ("Торину сундук дышит", {"Аня"}, "сундук дышит"),
        ("Торин Мира врёт", {"Аня"}, "Мира врёт"),
        ("Торин, надпись: выхода нет", {"Аня"}, "надпись: выхода нет"),
        ("Торину и Мире: бегите", {"Аня", "Боря"}, "бегите"),
        ("всем бегите", {"Аня", "Боря"}, "бегите"),
        ("всем кроме Миры: бегите", {"Аня"}, "бегите"),
    ],
)
def test_a_whisper_reaches_those_named_and_is_not_journalled(party, typed, reached, text):
    texts = heard(party, f"Мастер (лично): /whisper {typed}")
    assert {name for name, told in texts.items() if f":\n{text}\nОтветить" in told} == reached
    assert texts.keys() == reached | {"Мастер"}
    assert text not in party.play("Мастер (лично): /log")


@pytest.mark.parametrize(
    "typed", ["", "Торин", "сундук дышит", "Торину и Мире бегите", "всем кроме Миры бегите"]
)
def test_a_whisper_with_no_clear_address_or_text_goes_nowhere(party, typed):
    assert heard(party, f"Мастер (лично): /whisper {typed}").keys() == {"Мастер"}


def test_a_player_whispers_to_the_gm_and_is_warned_in_the_group(party):
    texts = heard(party, "Аня: /whisper мастеру краду кольцо")
    assert "краду кольцо" in texts["Мастер"]
    assert "видят все" in texts["группа"]


def test_among_several_games_nothing_is_done_until_one_is_picked(party):
    second_game(party)
    assert "не выбрана игра" in party.refused("Аня (лично): /coins +5")
    party.play("Аня (лично): [Выбрать игру]\nАня (лично): [Пираты]")
    assert "Ильда" in party.play("Аня (лично): /me")
    assert "Торин" in party.play("Аня (лично): /game игра мастер\nАня (лично): /inv")


def test_a_button_acts_in_no_other_game(party):
    party.play("Аня (лично): /me\nАня (лично): /game одиночная")
    assert "из другой игры" in party.refused("Аня (лично): [🎲 Сила]")


def test_nobody_picks_a_game_that_is_not_theirs(party):
    stranger = Incoming(person("Вера").id, person("Вера"), private=True)
    with pytest.raises(Denied):
        Dispatcher(party.door).use(stranger, Control("", ChooseGame(party.door.campaign_in(CHAT))))
    assert "Торин" not in party.play("Вера (лично): /party")


def test_who_left_the_game_that_they_picked_is_moved_to_no_other(party):
    second_game(party)
    party.play("Аня (лично): /game Пираты")
    chats.mark_left(party.door.db, OTHER, person("Аня").id, gone=True)
    assert "не выбрана игра" in party.refused("Аня (лично): /coins +5")


@pytest.mark.parametrize(("solo", "hero"), [("", "Ольга"), ("/new Ильда 2 1 0", "Ильда")])
def test_a_solo_game_stays_the_default_only_with_a_hero(party, solo, hero):
    party.play(f"Вера (лично): /start\nВера (лично): {solo}\nВера: /new Ольга 2 1 0")
    assert hero in party.play("Вера (лично): /me")


def test_the_group_never_reads_the_label_of_a_button_pressed_in_private(party):
    party.play("Аня (лично): /me")
    party.play("Аня (лично): [Сила]")
    assert "[кнопка]" in party.play("Боря: /log")
