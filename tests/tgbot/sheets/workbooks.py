"""Reading and editing an .xlsx file as another program would."""

from io import BytesIO

import openpyxl


def find(book, name, header, tab="Персонажи"):
    rows = list(book[tab].iter_rows())
    headers = [cell.value for cell in rows[0]]
    return next(row[headers.index(header)] for row in rows if row[0].value == name)


def cell(data, name, header, tab="Персонажи"):
    return find(openpyxl.load_workbook(BytesIO(data)), name, header, tab)


def changed(data, change):
    book = openpyxl.load_workbook(BytesIO(data))
    change(book)
    book.save(file := BytesIO())
    return file.getvalue()


def typed(data, name, header, value, number_format=None, tab="Персонажи"):
    def change(book):
        found = find(book, name, header, tab)
        found.value, found.number_format = value, number_format or found.number_format

    return changed(data, change)
