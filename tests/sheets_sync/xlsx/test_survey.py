from datetime import date
from io import BytesIO

import openpyxl
import pytest

from sheets_sync.xlsx.reading import BadWorkbook
from sheets_sync.xlsx.survey import csv_page, workbook_pages
from tests.sheets_sync.importing.drawing import heroes

THORIN = {"health": 4, "max_health": 6, "hands": ("меч",), "backpack": ("масло 0,5 л",)}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1251", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "Имя;ХП;Вещи\r\nТорин;4/6;меч, масло 0,5 л\r\n",
        'Имя,ХП,Вещи\nТорин,04.июн,"меч\nмасло 0,5 л"',
        "Поход, день третий\n\nИмя;ХП;Вещи\n;;\nТорин;4 из 6;меч, масло 0,5 л",
        "sep=;\nИмя;Торин\nХП;4/6\nВещи;меч, масло 0,5 л",
    ],
)
def test_a_csv(text, encoding):
    assert heroes([csv_page(text.encode(encoding), "партия")]) == {"Торин": THORIN}


def test_a_picture_is_no_csv():
    with pytest.raises(BadWorkbook, match="не таблица"):
        csv_page(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x98", "партия")


def saved(book):
    book.save(file := BytesIO())
    return file.getvalue()


def test_a_workbook_with_a_date_a_merge_a_formula_and_a_hidden_tab():
    book = openpyxl.Workbook()
    for row in (
        ["Имя", "ХП", "Ур.", "Золото"],
        ["Торин", date(2027, 6, 4), 2, "=30+5"],
        ["Мира", 3],
    ):
        book.active.append(row)
    book.active.merge_cells("C2:C3")
    book.active["B2"].number_format = "dd/mmm"
    secret = book.create_sheet("Партия")
    secret.sheet_state = "hidden"
    for row in (["Персонаж", "Игрок", "ХП"], ["Предатель", "Аня", 9]):
        secret.append(row)
    assert heroes(workbook_pages(saved(book))) == {
        "Торин": {"health": 4, "max_health": 6, "level": 2},  # nothing has calculated the formula
        "Мира": {"health": 3, "max_health": 3, "level": 2},
    }


def test_too_many_tabs():
    book = openpyxl.Workbook()
    for number in range(80):
        book.create_sheet(str(number))
    with pytest.raises(BadWorkbook, match="больше 80 вкладок"):
        workbook_pages(saved(book))
