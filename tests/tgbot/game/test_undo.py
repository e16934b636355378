import pytest

from tests.playing import DUEL, Chat
from tgbot.actions import Undo
from tgbot.campaign.denial import Denied
from tgbot.chat.dispatch import Dispatcher
from tgbot.store import journal
from tgbot.transports.terminal import CHAT


@pytest.mark.parametrize(
    "line",
    [
        "Мастер: /xp 3",
        "Мастер: /hp Торин -20",
        "Вера: /new Ольга 1 0 2",
        "Аня: /new Бран 1 0 2",
        "Аня: /kit воин",
        "Аня: /levelup атака",
        "Мастер: /rest полный",
        "Мастер: /safe да",
        "Мастер: /battle 3 гоблина",
        "Мастер: /field орк",
        "Мастер: /npc Барон 12",
        "Мастер: /npc гоблин здоровье 12",
        "Мастер: /remove Мира",
        "Мастер: /settings пауза да",
        "Мастер: /gm Аня",
    ],
)
def test_any_command_is_taken_back_whole(party, line):
    before = party.record
    party.play(line)
    assert party.record != before
    assert line.partition(": ")[2] in party.play("Мастер: /undo")
    after = party.record
    assert after.game.evolve(issued=0) == before.game.evolve(issued=0)
    assert (after.settings, after.gms) == (before.settings, before.gms)
    assert after.calendar.next_night == before.calendar.next_night


def test_a_repeat_goes_further_back_and_passes_over_rolls(party):
    party.play("Аня: /coins +1\nАня: /coins +2\nАня: /r д20\nМастер: /undo")
    assert party["Торин"].coins == 1
    party.play("Мастер: /undo")
    assert party["Торин"].coins == 0


def test_a_killing_blow_is_taken_back_with_its_battle_and_turn(party):
    party.play("Мастер: /hp Мира 1\n" + DUEL + ":dice 6 6\nАня: /attack Миру")
    assert party.battle is None
    assert "Ход: Торин" in party.play("Мастер: /undo")
    assert party["Мира"].health == 1


def test_sheet_edits_and_nights_to_other_fields_stay(party):
    party.play("Аня: /coins +5")
    party.edit_in_sheet("Торин", notes="из таблицы")
    party.play(":wait 24h\nМастер: /undo")
    assert (party["Торин"].coins, party["Торин"].notes, party["Торин"].health) == (
        0,
        "из таблицы",
        21,
    )
    assert party.play(":wait 1h") == ""


@pytest.mark.parametrize(
    ("line", "edit", "field"),
    [
        ("Аня: /coins +5", {"coins": 9}, "Монеты"),
        ("Аня: /hp -15", {"max_health": 10}, "Макс. здоровье"),
    ],
)
def test_a_field_changed_again_stops_it_and_is_named(party, line, edit, field):
    party.play(line)
    party.edit_in_sheet("Торин", **edit)
    assert f"«{field}» (Торин)" in party.refused("Мастер: /undo")


def test_a_hero_edited_since_creation_is_not_removed(party):
    party.play("Вера: /new Ольга 1 0 2")
    party.edit_in_sheet("Ольга", coins=3)
    assert "«Монеты» (Ольга)" in party.refused("Мастер: /undo")


def test_an_id_is_never_issued_twice(party):
    party.play("Вера: /new Ольга 1 0 2")
    first = party["Ольга"].id
    party.play("Мастер: /undo\nВера: /new Ольга 1 0 2")
    assert party["Ольга"].id != first


def test_nor_after_going_back_to_an_older_database(tmp_path):
    first = Chat(tmp_path / "db")
    first.play("Мастер: /start")
    first.door.db.execute("VACUUM INTO ?", (str(tmp_path / "older"),))
    restored = Chat(tmp_path / "older")
    for chat in (first, restored):
        chat.play("Вера: /new Ольга 1 0 2")
    assert first["Ольга"].id != restored["Ольга"].id


def test_deleting_a_campaign_takes_the_gms_own_confirmation(party):
    party.refused("Мастер: /forget")
    party.refused("Аня: [удалить навсегда]")
    party.play("Мастер: [удалить навсегда]")
    for table in ("campaigns", "journal", "keyboards"):
        assert party.door.db.execute(f"SELECT count(*) FROM {table}").fetchone() == (0,)


def test_a_sheet_edit_has_a_button_that_takes_it_back_once_and_for_the_gm_alone(party):
    party.edit_in_sheet("Торин", health=0, coins=9)
    party.play("Боря: /coins +1")
    party.refused("Аня: [Вернуть как было]")
    party.play("Мастер: [Вернуть как было]")
    assert (party["Торин"].health, party["Торин"].coins, party["Мира"].coins) == (20, 0, 1)
    party.refused("Мастер: [Вернуть как было]")


def test_that_button_refuses_once_the_field_has_changed_again(party):
    party.edit_in_sheet("Торин", coins=9)
    party.play("Аня: /coins +1")
    assert "«Монеты» (Торин)" in party.refused("Мастер: [Вернуть как было]")


def test_a_takeover_is_never_undone(party):
    party.play("Мастер: /gm Боря")
    Dispatcher(party.door).handle(party.incoming("Аня", "/start", is_admin=True, gms_gone=True))
    assert "список мастеров" in party.refused("Аня: /undo")


def test_an_undo_does_not_unseat_whoever_asks_for_it(party):
    party.play("Мастер: /gm Боря\nМастер: /gm нет\nБоря: /undo")
    assert "/gm" in party.refused("Боря: /undo")


def test_a_counter_that_only_nights_have_changed_goes_back_by_its_difference(party):
    party.play("Аня: /coins +3\nМастер: /hp Торин -2\n:wait 48h")
    assert party["Торин"].health == 20
    assert "Отменено" in party.play("Мастер: /undo")
    assert party["Торин"].health == 22
    party.play("Мастер: /undo")
    assert party["Торин"].coins == 0


def test_the_difference_stays_between_life_and_the_maximum(party):
    party.play("Мастер: /hp Торин 30\nМастер: /hp Торин -1\n:wait 24h\nМастер: /undo")
    assert party["Торин"].health == 30
    party.play(
        "Мастер: /effect Мира Хворь (5 урона за ночь)\nМастер: /hp Мира 2\nМастер: /hp Мира +9"
    )
    party.play(":wait 24h\nМастер: /undo")
    assert party["Мира"].health == 1


@pytest.mark.parametrize(
    "line",
    [
        "/effect Мира Хворь (сила -1, 3 ночи)",
        "/dinner Мира нет",
        "/give Мире паёк x3",
        "/new Ян 2 1 0",
    ],
)
def test_a_night_is_no_obstacle_to_any_undo(party, line):
    party.play("Мастер: /settings пайки да")
    before = party.record.game.characters
    party.play(f"Мастер: {line}\n:wait 24h")
    assert "Отменено" in party.play("Мастер: /undo")
    after = party.record.game.characters
    assert [hero.evolve(health=20) for hero in after] == list(before)


def test_a_sheet_edit_beside_the_night_still_is_one(party):
    party.play("Мастер: /hp Торин -2\n:wait 24h")
    party.edit_in_sheet("Торин", health=7)
    assert "Не могу отменить" in party.refused("Мастер: /undo")


def test_a_removed_hero_comes_back_to_their_place(party):
    party.play("Мастер: /remove Торин\nМастер: /undo")
    assert [hero.name for hero in party.record.game.party] == ["Торин", "Мира"]


def test_the_making_of_someone_who_is_in_a_battle_now_is_not_undone(party):
    party.play("Вера: /new Эльга 0 1 2")
    made = journal.revision(party.door.db, party.door.campaign_in(CHAT))
    party.play("Мастер: /battle орк")
    with pytest.raises(Denied), party.door.request(party.incoming("Мастер"), "") as change:
        change.do(Undo((made,)))
    assert party["Эльга"].alive


def test_a_gm_does_not_take_back_a_players_private_order(party):
    party.play(
        ":dice 6 1\nМастер: /battle орк против партии\nМастер: /xp 1\n"
        "Аня (лично): /order атака орка"
    )
    assert "Опыт" in party.play("Мастер (лично): /undo")
    assert party.record.orders
