"""Any list gives the same things by every way in, and no number in it passes in silence."""

import random
import re
from collections import Counter

import pytest

from rules.model import actions as do
from rules.model import gear
from rules.model.items import format_items, item_key
from rules.things import lists
from rules.things.counts import MEASURE, NUMBERED
from sheets_sync.tabs.grid import from_rows
from sheets_sync.tabs.pages import SheetPage
from tests.playing import CHAT, PARTY, Chat, default_rules
from tests.rules.things import random_lists
from tests.sheets_sync.importing import drawing
from tests.tgbot.sheets import workbooks
from tgbot.messages.controls import Control, Hole, Reads
from tgbot.sheets.local import sync_workbook

LISTS = 24


def lists_of(seed):
    chance, found = random.Random(seed), []
    while len(found) < LISTS:
        typed = random_lists.typed(chance, iter(chance.sample(range(2, 30), 9)))
        if not lists.read(typed, default_rules()).unread:
            found.append(typed)
    return found


def outcome(items, coins):
    return Counter(map(item_key, items)), coins


@pytest.fixture
def chat():
    chat = Chat()
    chat.play(f"{PARTY}Мастер: /house рюкзак 500")
    yield chat
    chat.door.db.close()


def by_chat(chat, way, typed):
    chat.play("Аня: /set рюкзак -\nАня: /coins 0")
    if way == "form":
        form = Control("", do.Take(chat["Торин"].id, ()), (Hole("items", Reads.THINGS),))
        return chat.terminal.dispatcher.use(chat.incoming("Аня"), form, {"items": typed}).reply.text
    return chat.play(way.format(typed))


@pytest.mark.parametrize(
    "way", ["Аня: /take {}", "Аня: /set рюкзак {}", "Мастер: /give Торину {}", "form"]
)
def test_by_a_command_or_a_form(chat, way):
    for typed in lists_of(way):
        listed, answer = lists.read(typed, default_rules()), by_chat(chat, way, typed)
        hero = chat["Торин"]
        assert outcome(hero.backpack, hero.coins) == outcome(listed.items, listed.coins), typed
        assert not listed.doubts or "⚠️" in answer, typed


def test_by_a_cell_which_is_then_left_alone(chat, tmp_path):
    path, campaign_id = tmp_path / "table.xlsx", chat.door.campaign_in(CHAT)
    typed = {f"Герой {number}": text for number, text in enumerate(lists_of("cell"))}
    with chat.door.request(chat.incoming("Мастер"), "", None) as change:
        change.do(*(do.Admit({"name": name}) for name in typed))
    sync_workbook(chat.door, campaign_id, path)

    def fill(book):
        for name, text in typed.items():
            workbooks.find(book, name, "Рюкзак").value = text

    path.write_bytes(workbooks.changed(path.read_bytes(), fill))
    for _ in range(2):
        sync_workbook(chat.door, campaign_id, path)
        for name, text in typed.items():
            listed, hero = lists.read(text, default_rules()), chat[name]
            assert outcome(hero.backpack, hero.coins) == outcome(listed.items, listed.coins), text
    assert "⚠️" in "".join(chat.terminal.feed(""))


def test_by_an_import():
    for typed in lists_of("import"):
        page = SheetPage("Лист1", from_rows([["Имя", "Сила", "Инвентарь"], ["Торин", 2, typed]]))
        (hero,) = drawing.find([page]).heroes
        items = [item for held in hero.values.values() if isinstance(held, tuple) for item in held]
        listed = lists.read(typed, default_rules())
        found = outcome(items, hero.values.get("coins", 0))
        assert found == outcome(listed.items, listed.coins), typed


def test_what_is_written_reads_back_and_every_number_is_used_or_flagged():
    rules = default_rules()
    for seed in range(400):
        chance = random.Random(seed)
        numbers = chance.sample(range(10, 40), 9)
        typed = random_lists.typed(chance, iter(numbers), wild=True)
        listed = lists.read(typed, rules)
        again = lists.read(format_items(listed.items), rules).checked()
        assert outcome(again.items, again.coins) == outcome(listed.items, 0), typed
        said = " ".join([*(d.words for d in listed.doubts), *(u.typed for u in listed.unread)])
        kept = " | ".join(dict.fromkeys(listed.items))
        for number in (n for n in numbers if re.search(rf"(?<!\d){n}(?!\d)", typed)):
            counts = any(each.times % number == 0 for each in listed.entries)
            before = kept.partition(f" {number}")[0].rpartition("|")[2].lower()
            names = re.search(rf"\b{number} (?:{MEASURE})", kept) or re.search(NUMBERED, before)
            assert counts or names or str(number) in said, typed
        for item in set(listed.items):
            assert not gear.traits(item, rules).harms or "1д8" in item, typed
