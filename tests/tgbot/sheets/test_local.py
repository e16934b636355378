"""The terminal's workbook file."""

from datetime import date
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import PIL.Image
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.drawing.image import Image

from sheets_sync.xlsx.reading import STAMP_TAB
from tests.tgbot.sheets import workbooks
from tests.tgbot.sheets.stage import ANYA, GM
from tgbot.sheets.local import sync_workbook


class File:
    def __init__(self, stage, path):
        self.stage, self.path = stage, path
        self.sync()

    def sync(self):
        sync_workbook(self.stage.door, self.stage.campaign_id, self.path)
        return self.stage.heard()

    def cell(self, header):
        return workbooks.cell(self.path.read_bytes(), "Торин", header)

    def type(self, header, value, number_format=None):
        data = workbooks.typed(self.path.read_bytes(), "Торин", header, value, number_format)
        self.path.write_bytes(data)


@pytest.fixture
def file(stage, tmp_path):
    return File(stage, tmp_path / "table.xlsx")


def test_changes_go_both_ways_and_then_the_file_is_left_alone(file, stage):
    file.type("Монеты", 15)
    stage.say(ANYA, "/coins -3")
    assert "монеты 7 → 12" in file.sync()
    assert file.cell("Монеты").value == 12
    written = file.path.stat()
    file.sync()
    assert file.path.stat().st_ino == written.st_ino


def test_peoples_pictures_and_charts_outlast_a_write(file, stage, tmp_path):
    PIL.Image.new("RGB", (4, 4)).save(tmp_path / "map.png")
    book, chart = openpyxl.load_workbook(file.path), BarChart()
    chart.add_data(Reference(book["Персонажи"], 2, 2, 2, 3))
    book["Персонажи"].add_chart(chart, "B9")
    book["Персонажи"].add_image(Image(tmp_path / "map.png"), "K9")
    book.save(file.path)
    stage.say(ANYA, "/coins -3")
    file.sync()
    assert file.cell("Монеты").value == 7
    assert {"xl/charts/chart1.xml", "xl/media/image1.png"} < set(ZipFile(file.path).namelist())


def test_a_program_that_kept_an_old_copy_open_undoes_nothing(file, stage):
    opened = file.path.read_bytes()
    for gain, typed in ((5, 11), (100, 13)):
        stage.say(ANYA, f"/coins +{gain}")
        file.sync()
        file.path.write_bytes(workbooks.typed(opened, "Торин", "Монеты", typed))
        file.sync()
    assert stage.hero().coins == file.cell("Монеты").value == 10 + 105 + 3


def test_a_file_that_cannot_be_replaced_is_told_once_and_nothing_doubles(file, stage, monkeypatch):
    def locked(*_):
        raise PermissionError

    file.type("Монеты", 15)
    stage.say(ANYA, "/coins -3")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", locked)
        assert (file.sync() + file.sync()).count("Нет доступа") == 1
    file.sync()
    assert stage.hero().coins == file.cell("Монеты").value == 12


def test_a_file_without_its_hidden_tab_still_brings_its_edits(file, stage):
    file.type("Монеты", 15)
    data = workbooks.changed(file.path.read_bytes(), lambda book: book.remove(book[STAMP_TAB]))
    file.path.write_bytes(data)
    file.sync()
    assert stage.hero().coins == 15


def test_a_file_that_is_still_being_saved_is_waited_for(file, stage, monkeypatch):
    file.type("Монеты", 15)
    whole = file.path.read_bytes()
    file.path.write_bytes(whole[:2000])
    monkeypatch.setattr("time.sleep", lambda _: file.path.write_bytes(whole))
    assert "⚠️" not in file.sync()
    assert stage.hero().coins == 15


@pytest.mark.parametrize("data", [b"not a workbook", b""])
def test_a_damaged_file_is_never_overwritten(file, data, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: None)
    file.path.write_bytes(data)
    assert (file.sync() + file.sync()).count("переименуйте его") == 1
    assert file.path.read_bytes() == data
    file.path.unlink()
    assert file.sync() == ""
    assert file.cell("Здоровье").value == 20


def test_chat_text_stays_text(file, stage):
    stage.say(ANYA, "/set Торин заметки =1+1")
    file.sync()
    assert (file.cell("Заметки").value, file.cell("Заметки").data_type) == ("=1+1", "s")


def test_a_date_in_health_becomes_a_number_and_junk_gets_a_comment(file):
    file.type("Здоровье", date(2027, 6, 3), "d-mmm")
    file.type("Сила", "могуч")
    assert "«могуч»" in file.sync()
    assert (file.cell("Здоровье").value, file.cell("Здоровье").is_date) == (3, False)
    assert "«могуч»" in file.cell("Сила").comment.text


def test_a_formula_that_nothing_has_calculated_is_left_as_it_is(file, stage):
    file.type("Монеты", "=5+5")
    stage.say(GM, "/xp 1")
    assert file.sync() == ""
    assert (file.cell("Монеты").value, stage.hero().coins) == ("=5+5", 10)


def test_a_death_in_the_file_ends_the_battle_in_every_row(file, stage):
    stage.say(GM, "/battle Торин против Мира")
    file.sync()
    file.path.write_bytes(workbooks.typed(file.path.read_bytes(), "Мира", "Здоровье", 0))
    file.sync()
    assert (stage.game.battle, file.cell("Статус").value) == (None, "в игре")


def test_sheet_names_the_file(file, stage):
    stage.say(GM, "/sheet")
    assert "table.xlsx" in file.sync()


@pytest.mark.parametrize("title", ["Персонажи", "Бестиарий", "Справочник", "Журнал"])
def test_a_renamed_tab_and_header_are_followed(file, stage, title):
    def rename(book):
        book["Персонажи"]["D1"], book["Персонажи"]["D2"] = "Золото", 15
        book[title].title = "Наше"

    file.path.write_bytes(workbooks.changed(file.path.read_bytes(), rename))
    stage.say(ANYA, "/coins -3")
    file.sync()
    book = openpyxl.load_workbook(file.path)
    heroes = book.worksheets[0]
    assert (title in book, heroes["D2"].value, heroes.max_column) == (False, 12, 33)
