"""Limits hold in a cell, an upload and an import, and a full game goes out and comes back."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules.model import limits
from rules.model.character import Character, Role
from tests.tgbot.sheets.stage import GM, Stage, upgrade
from tests.tgbot.sheets.test_upload import send
from tests.tgbot.sheets.workbooks import changed, typed
from tgbot.store import campaigns, journal
from tgbot.transports.deferred import render


def export(stage):
    stage.say(GM, "/export")
    return render(stage.sent[0], stage.door.ruleset).file


def store(stage, game):
    """As an earlier version may have left it, past today's limits."""
    record = stage.door.record(stage.campaign_id).evolve(game=game)
    campaigns.save(stage.door.db, stage.campaign_id, record, None)


def trinkets(count, length=100):
    words = ("".join("бвгджзкл"[n >> shift & 7] for shift in (0, 3, 6, 9)) for n in range(count))
    return tuple(f"{word} ".ljust(length, "я") + " (мелочь)" for word in words)


def fill(stage):
    game = stage.game.evolve(ground=("камень",) * limits.ITEMS_ON_GROUND)
    roles = [Role.HERO] * (limits.HEROES - 2) + [Role.TEMPLATE] * limits.CREATURES
    for number, role in enumerate(roles):
        game, new_id = game.fresh_id()
        game = game.put(
            Character(id=new_id, name=f"Имя {number}", role=role, health=4, max_health=4)
        )
    lines = (f"kqzb-{n}|Оберег {n}|броня +1|{n}" for n in range(limits.DEFINITIONS))
    store(stage, game.evolve(definitions=tuple(lines)))


def test_the_export_of_a_full_game_comes_back_as_nothing_new(stage):
    fill(stage)
    overfull = {"hands": ("меч",) * 9, "belt": trinkets(600, 6), "backpack": trinkets(500)}
    store(stage, stage.game.put(stage.hero().evolve(**overfull, spells="Свет, " * 7000 + "Тьма")))
    upgrade(stage, "overlong.py")
    before = stage.game
    assert send(stage, export(stage)) == "В файле нет новых правок."
    assert stage.game == before


def test_neither_a_cell_nor_a_file_overfills_the_ground(live, stage):
    store(stage, stage.game.evolve(ground=("камень",) * limits.ITEMS_ON_GROUND))
    before, data = stage.game, export(stage)
    live.book.type("Торин", "Рюкзак", "бревно x40")
    assert "не помещаются даже на земле" in live.poll(2)
    assert "не помещаются даже на земле" in send(stage, typed(data, "Мира", "Рюкзак", "бревно x40"))
    heard = send(stage, "Герой;ХП;Вещи\nГимли;5;бревно x40\n".encode())
    assert "Не могу взять партию" in heard
    assert "земл" in heard
    assert stage.game == before


@pytest.mark.parametrize(
    ("header", "text", "cause"),
    [
        ("Рюкзак", "стрела x501", "вещей больше 500"),
        ("Рюкзак", ", ".join(trinkets(320)), "длиннее 32767"),
        ("Заметки", "я" * 10_001, "длиннее 10000"),
        ("Состояния", ", ".join(f"Хворь {n}" for n in range(13)), "больше 12"),
        ("Состояния", f"Хворь ({'я' * 240})", "длиннее 240"),
    ],
    ids=range(5),
)
def test_a_cell_past_a_limit_gets_its_value_back(live, stage, header, text, cause):
    before = stage.game
    live.book.type("Торин", header, text)
    assert cause in live.poll(2)
    assert (stage.game, live.book.read("Торин", header)) == (before, None)
    assert text in live.book.note("Торин", header)


def test_a_file_brings_no_more_heroes_than_a_game_takes(stage):
    def add(book):
        for number in range(70):
            book["Персонажи"].append([f"Гость {number}"])

    assert "не может быть больше 60" in send(stage, changed(export(stage), add))
    assert len(stage.game.roster) == limits.HEROES


def test_what_outgrew_its_cell_under_format_1_is_cut_to_it_and_kept(live, stage):
    things, spells = trinkets(480), "Свет, " * 7000 + "Тьма"
    store(stage, stage.game.put(stage.hero().evolve(backpack=things, spells=spells)))
    upgrade(stage, "overlong.py")
    assert live.poll(3) == ""
    assert 32_600 < len(live.book.read("Торин", "Рюкзак")) <= 32_767
    assert stage.hero().backpack + stage.game.ground == things
    rest = journal.latest(stage.door.db, stage.campaign_id, 1)[0].text.partition(": ")[2]
    assert stage.hero().spells + rest == spells


ODD = [
    "_x000D_",
    "_x005F_",
    "_x0041_",
    "\r\n",
    "\r",
    "\n",
    "\t",
    " ",
    "\xa0",
    "=",
    "'",
    "+1",
    "TRUE",
]
ODD += [
    "#N/A",
    "<b>",
    "&amp;",
    "😀",
    "\x0b",
    "\x85",
    "\u2028",
    "007",
    "1,5",
    "3/6",
    " x2",
    "(",
    ")",
    "а",
]


@settings(max_examples=12, deadline=None, derandomize=True)
@given(
    st.lists(
        st.lists(st.sampled_from(ODD), min_size=1, max_size=4).map("".join),
        min_size=12,
        max_size=12,
    )
)
def test_whatever_was_typed_in_the_chat_comes_back_as_nothing_new(texts):
    stage = Stage()
    stage.gather_party()
    untouched = stage.game
    fields = ("заметки", "заклинания", "приёмы", "рюкзак", "состояния", "имя")
    for number, text in enumerate(texts):
        hero = stage.game.characters[number % 2]
        stage.say(GM, f"/set {hero.name} {fields[number // 2]} {text}")
    before = stage.game
    assume(before != untouched)
    assert send(stage, export(stage)) == "В файле нет новых правок."
    assert stage.game == before
    stage.door.db.close()
