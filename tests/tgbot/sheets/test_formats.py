"""Workbooks that were once given out must open whole for ever. Never regenerate these files.

workbook-v1.xlsx came from /export. The other is the same with «=4+6» typed into Торин's coins,
saved again by LibreOffice 7.4.
"""

import asyncio
from pathlib import Path

import pytest

from rules.model.character import Character
from sheets_sync.xlsx.reading import read_tabs
from tests.tgbot.sheets import workbooks
from tests.tgbot.sheets.stage import CHAT, GM, Stage
from tgbot.messages.envelopes import Incoming
from tgbot.sheets.local import sync_workbook
from tgbot.sheets.upload import receive_workbook

FIXTURES = Path(__file__).parents[2] / "fixtures"
FILES = [FIXTURES / "workbook-v1.xlsx", FIXTURES / "workbook-v1-libreoffice.xlsx"]
THORIN = Character(
    id="",
    name="Торин",
    health=24,
    max_health=34,
    xp=7,
    level=3,
    coins=10,
    dinner=False,
    strength=3,
    dexterity=-1,
    will=1,
    attack=2,
    hands=("меч", "щит"),
    worn=("кожаная броня",),
    belt=("зелье лечения",),
    backpack=("факел", "факел", "факел", "Коготь зари (тяжёлое, 1д8)"),
    specialisations="Скрытность",
    spell_slots=1,
    spells="Свет",
    techniques="Подсечка (1д4, реакция)",
    notes="=не формула",
    speed=3,
    accuracy=14,
    block=12,
    endurance_defence=11,
    reaction_defence=9,
    will_defence=13,
)


def upload(stage, data, _):
    asyncio.run(receive_workbook(stage.door, Incoming(CHAT, GM), data))


def open_in_the_terminal(stage, data, folder):
    (folder / "table.xlsx").write_bytes(data)
    for _ in range(2):
        sync_workbook(stage.door, stage.campaign_id, folder / "table.xlsx")
    assert workbooks.cell((folder / "table.xlsx").read_bytes(), "Торин", "Броня").value == 8


@pytest.mark.parametrize("way", [upload, open_in_the_terminal])
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_first_workbook_opens_whole(path, way, tmp_path):
    stage = Stage()
    stage.say(GM, "/start")
    way(stage, path.read_bytes(), tmp_path)
    assert stage.hero().evolve(id="") == THORIN
    assert (stage.hero("Мира").alive, stage.hero("Мира").dinner) == (False, True)
    slime = next(c for c in stage.game.creatures if c.name == "Слизень")
    assert (slime.health, slime.bloodless) == (9, True)


def test_the_stamp_survives_another_program():
    ours, theirs = (read_tabs(path.read_bytes()).stamp for path in FILES)
    assert ours == theirs != ""
