from io import BytesIO

import openpyxl
from openpyxl.worksheet._read_only import ReadOnlyWorksheet

from sheets_sync.tabs.grid import Cell
from sheets_sync.xlsx.reading import MAX_COLUMNS, MAX_ROWS, grid_of


def test_a_sparse_tab_is_read_without_making_up_its_blank_cells(monkeypatch):
    sheet = openpyxl.Workbook().active
    for row, column in ((1, 1), (MAX_ROWS, MAX_COLUMNS), (MAX_ROWS + 1, 1), (1, MAX_COLUMNS + 1)):
        sheet.cell(row, column, "угол")
    sheet.parent.save(file := BytesIO())
    monkeypatch.delattr(ReadOnlyWorksheet, "_cells_by_row")
    corners = {0: {0: Cell("угол")}, MAX_ROWS - 1: {MAX_COLUMNS - 1: Cell("угол")}}
    assert grid_of(openpyxl.load_workbook(file, read_only=True).active) == corners
    assert (grid_of(sheet), len(sheet._cells)) == (corners, 4)
