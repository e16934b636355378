"""Limits hold in a cell, an upload and an import, and a full game goes out and comes back."""

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules.model import limits
from rules.model.character import Character, Role
from tests.tgbot.sheets.stage import GM, Stage
from tests.tgbot.sheets.test_upload import send
from tgbot.store import campaigns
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
    store(stage, game)


def test_the_export_of_a_full_game_comes_back_as_nothing_new(stage):
    fill(stage)
    overfull = {"hands": ("меч",) * 9, "belt": trinkets(600, 6), "backpack": trinkets(500)}
    store(stage, stage.game.put(stage.hero().evolve(**overfull, spells="Свет, " * 7000 + "Тьма")))
    before = stage.game
    assert send(stage, export(stage)) == "В файле нет новых правок."
    assert stage.game == before


def test_a_backpack_that_outgrew_its_cell_stops_nothing_and_loses_nothing(live, stage):
    things = trinkets(480)
    store(stage, stage.game.put(stage.hero().evolve(backpack=things)))
    stage.say(GM, "/set Мира монеты 3")
    assert live.poll(3) == ""
    shown = live.book.read("Торин", "Рюкзак")
    assert (32_600 < len(shown) <= 32_767, live.book.read("Мира", "Монеты")) == (True, 3)
    live.book.type("Торин", "Рюкзак", shown.partition(", ")[2])
    assert "⚠️" not in live.poll(3)
    assert stage.hero().backpack == things[1:]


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
    untouched, fields = stage.game, ("имя", "заметки", "заклинания", "приёмы", "рюкзак", "надето")
    for number, text in enumerate(texts):
        stage.say(GM, f"/set #{stage.game.characters[number % 2].id} {fields[number // 2]} {text}")
    before = stage.game
    assume(before != untouched)
    assert send(stage, export(stage)) == "В файле нет новых правок."
    assert stage.game == before
    stage.door.db.close()
