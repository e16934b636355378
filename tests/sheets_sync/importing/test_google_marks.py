"""What Google says is struck out, hidden, coloured or shown with a unit."""

from sheets_sync.google import survey


def text(value, whole=False, runs=()):
    cell = {"effectiveValue": {"stringValue": value}, "formattedValue": value}
    cell["userEnteredFormat"] = {"textFormat": {"strikethrough": whole}}
    cell["textFormatRuns"] = [{"startIndex": at, "format": format_} for at, format_ in runs]
    return cell


def test_struck_cells_and_hidden_lines():
    partly = text("🗡 меч, лом, мел", runs=[(8, {"strikethrough": True}), (13, {})])
    data = {
        "rowData": [{"values": [text("Торин"), text("Бран", whole=True), partly]}],
        "rowMetadata": [{}, {"hiddenByUser": True}, {"hiddenByFilter": True}],
        "columnMetadata": [{"hiddenByUser": False}, {"hiddenByUser": True}],
    }
    page = survey._page({"properties": {"title": "Отряд"}, "data": [data]}, 100)
    assert page.struck == {0: {1: "", 2: "🗡 меч, мел"}}
    assert (page.hidden_rows, page.hidden_columns) == ({1, 2}, {1})


def test_colours_and_units():
    red, white = text("Бран"), text("Мира")
    red["userEnteredFormat"]["backgroundColor"] = {"red": 1}
    white["userEnteredFormat"]["backgroundColor"] = {"red": 1, "green": 1, "blue": 1}
    silver = {"effectiveValue": {"numberValue": 35}, "formattedValue": "35 см"}
    silver["userEnteredFormat"] = {"numberFormat": {"type": "NUMBER", "pattern": '0" см"'}}
    data = {"rowData": [{"values": [red, white, silver]}]}
    page = survey._page({"properties": {"title": "Отряд"}, "data": [data]}, 100)
    assert (list(page.colours[0]), page.shown) == ([0], {0: {2: "35 см"}})
