"""Lists of things as format 2 stored them."""

import json
import runpy

import pytest

from rules.model import gear
from rules.model.actions import Admit, Drop, Remove, SetFields, Take
from rules.model.character import Role
from tests.playing import default_rules
from tgbot.store.database import MIGRATIONS
from tgbot.transports.terminal import CHAT

STEP = next(step for step in MIGRATIONS[2] if step.name == "things.py")
OLD = ("зелье лечения (3)", "стрелы 20", "50 монет", "лук (20)", "латы (надеты)", "факел (0)")


def store(chat, *actions):
    """Actions do not read their lists, so these are kept as they are, as commands of the GM."""
    for action in actions:
        with chat.door.request(chat.incoming("Мастер"), "/old", None) as change:
            change.do(action)


def migrate(chat):
    runpy.run_path(str(STEP))["migrate"](chat.door.db)


def test_they_are_read_again_with_nothing_lost(party):
    rat = {"name": "Крыс", "hands": ("зубы (лёгкое, 1, природные)",), "belt": ("меч и щит",)}
    store(party, SetFields(party["Торин"].id, {"backpack": OLD}), Admit(rat, Role.TEMPLATE))
    party.play("Аня: /coins +5")
    migrate(party)
    hero = party["Торин"]
    assert hero.backpack == ("зелье лечения",) * 3 + ("стрела",) * 20 + ("лук (20)", "факел (0)")
    assert (hero.worn, hero.coins, party["Крыс"].belt) == (("латы",), 55, ("меч", "щит"))
    assert gear.traits(party["Крыс"].hands[0], default_rules()).damage.bonus == 1
    party.play(":dice 1\nАня: /drink зелье")
    assert party["Торин"].health == 21


@pytest.mark.parametrize("undone_before", [0, 1])
def test_old_commands_are_still_undone(party, undone_before):
    blank, torin, mira = party.record.game, party["Торин"].id, party["Мира"].id
    store(party, Take(torin, OLD), Take(mira, ("два пайка", "7 зм")))
    party.play("Аня: /coins +5")
    store(party, Drop(torin, "50 монет", 1), Remove(mira), Take(torin, ("два пайка",)))
    party.play("Мастер: /undo\n" * undone_before)
    migrate(party)
    assert party.record.game.ground_coins == 57
    party.play("Мастер: /undo\n" * (3 - undone_before))
    assert (party["Торин"].coins, party["Мира"].backpack) == (55, ("паёк", "паёк"))
    party.play("Мастер: /undo\n" * 3)
    assert party.record.game == blank


def test_what_was_agreed_with_a_sheet_reads_as_its_cell_now_does(party):
    state = {"tabs": {"Персонажи": {"base": {"a": {"backpack": ["факел (2)", "50 зм"]}}}}}
    row = party.door.campaign_in(CHAT), json.dumps(state)
    party.door.db.execute(
        "INSERT INTO workbooks (campaign_id, stamp, state) VALUES (?, '', ?)", row
    )
    migrate(party)
    (stored,) = party.door.db.execute("SELECT state FROM workbooks").fetchone()
    assert 'факел", "факел", "50 монет' in json.dumps(json.loads(stored), ensure_ascii=False)


def test_a_wand_that_its_bearer_had_used_stays_used(party):
    party.play("Мастер: /give Жезл молний x2 Торину")
    store(party, SetFields(party["Торин"].id, {"used_today": ("жезл молний",)}))
    migrate(party)
    assert party["Торин"].backpack == ("Жезл молний (осталось 0)", "Жезл молний")
    party.play("Мастер: /undo")
    assert party["Торин"].backpack == ("Жезл молний",) * 2
