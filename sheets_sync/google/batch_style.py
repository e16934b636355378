"""Styling as Google's requests. Each column gets it once, so people's own formatting stays."""

from collections.abc import Iterator

from sheets_sync.google.client import Json
from sheets_sync.merge.state import Plan
from sheets_sync.tabs import read_only, style
from sheets_sync.tabs.columns import HEALTH, MAX_HEALTH, NAME, CellKind, Column
from sheets_sync.tabs.grid import Grid, Sheet, at, is_blank
from sheets_sync.tabs.tab import Tab

_PIXELS_PER_LETTER = 8
_STYLED_ROWS = 130


def dress_tab(tab: Tab, plan: Plan, live: Sheet | None, whole: bool) -> Iterator[Json]:
    """Style the columns that the plan makes or turns. With `whole`, equip the existing ones too,
    leaving their widths, fonts and colours as people had them."""
    if not (placement := plan.placement):
        return
    sheet_id, top, columns = plan.sheet_id, placement.header_row, placement.columns
    cards, turning = plan.turned, plan.kind == "turn"
    shaped = list(columns) if turning else plan.added
    anew = len(shaped) == len(columns)

    def area(field: str, first: int, end: int | None = None) -> Json:
        return _area(sheet_id, columns[field], first, end, turned=cards)

    # Google sends something for every formatted cell, so a long tab is not styled to its end.
    grid, last = live.grid if live else {}, top + _STYLED_ROWS
    bottom = last if live and last < (live.width if cards else live.height) else None
    for field in columns if whole else shaped:
        column, index = tab.by_field[field], columns[field]
        header, body = area(field, top, top + 1), area(field, top + 1, bottom)
        noted = at(grid, index, top).note if cards else at(grid, top, index).note
        if placement.inserts_header or not (noted or turning):
            yield {"repeatCell": {"range": header, "cell": {"note": column.hint}, "fields": "note"}}
        if field in shaped:
            yield _format(header, _header_format(column.editable, centred=not cards))
        if placement.restores_header:
            continue
        if field in shaped:
            yield _format(body, _body_format(column, cards))
            hidden = {"hiddenByUser": True} if anew and style.folds(column) else {}
            if not cards:
                yield _lines(sheet_id, "COLUMNS", index, index + 1, _size(column.width) | hidden)
            elif hidden:
                yield _lines(sheet_id, "ROWS", index, index + 1, hidden)
        elif column.kind in (CellKind.ITEMS, CellKind.CONDITIONS):
            yield _format(body, {"wrapStrategy": "WRAP"})
        if not (column.editable or turning):
            yield _warning(area(field, top + 1))

    made = set(columns if whole else () if placement.restores_header else plan.added)
    if made & {HEALTH.field, MAX_HEALTH.field}:
        for index, (formula, fill) in enumerate(style.health_colours(columns, top + 1, cards)):
            condition = {"type": "CUSTOM_FORMULA", "values": [{"userEnteredValue": f"={formula}"}]}
            rule = {
                "ranges": [area(HEALTH.field, top + 1)],
                "booleanRule": {"condition": condition, "format": {"backgroundColor": _rgb(fill)}},
            }
            yield {"addConditionalFormatRule": {"rule": rule, "index": index}}
    if cards and NAME.field in shaped:
        if top:
            yield _lines(sheet_id, "COLUMNS", 0, top, _size(style.MARGIN_WIDTH))
        yield _lines(sheet_id, "COLUMNS", top, top + 1, _size(style.LABEL_WIDTH))
        yield _lines(sheet_id, "COLUMNS", top + 1, None, _size(style.CARD_WIDTH))
    if (whole or NAME.field in shaped) and any(frozen := style.frozen(top, columns, cards)):
        yield _freeze(sheet_id, *frozen)


def dress_view(view: read_only.ReadOnlyTab, sheet_id: int, grid: Grid) -> Iterator[Json]:
    top, width = read_only.HEADER_ROW, len(view.widths)
    if (former := read_only.width_of(view, grid)) > width:
        yield _format(_area(sheet_id, width, top, top + 1, former - width), {})
    for index, letters in enumerate(view.widths):
        yield _lines(sheet_id, "COLUMNS", index, index + 1, _size(letters))
    muted = {
        "italic": True,
        "fontSize": style.BANNER_SIZE,
        "foregroundColor": _rgb(style.MUTED_INK),
    }
    yield _format(_area(sheet_id, 0, 0, top), {"textFormat": muted})
    yield _format(_area(sheet_id, 0, top, top + 1, width), _header_format(True, centred=False))
    yield _format(_area(sheet_id, 0, top + 1, None, width), _aligned(False, "TOP"))
    yield _freeze(sheet_id, top + 1, 0)
    if is_blank(grid):
        yield _warning(_area(sheet_id, 0, 0, None, width))


def _area(
    sheet_id: int, column: int, top: int, bottom: int | None, width: int = 1, turned: bool = False
) -> Json:
    down, across = ("Column", "Row") if turned else ("Row", "Column")
    area = {"sheetId": sheet_id, f"start{across}Index": column, f"end{across}Index": column + width}
    end = {} if bottom is None else {f"end{down}Index": bottom}
    return area | {f"start{down}Index": top} | end


def _rgb(colour: str) -> Json:
    parts = (round(part / 255, 3) for part in bytes.fromhex(colour))
    return dict(zip(("red", "green", "blue"), parts, strict=True))


def _aligned(centred: bool, vertically: str = "MIDDLE") -> Json:
    side = "CENTER" if centred else "LEFT"
    return {"horizontalAlignment": side, "verticalAlignment": vertically, "wrapStrategy": "WRAP"}


def _header_format(editable: bool, centred: bool) -> Json:
    return _aligned(centred) | {
        "backgroundColor": _rgb(style.HEADER_FILL if editable else style.BOT_HEADER_FILL),
        "textFormat": {"bold": True, "foregroundColor": _rgb(style.HEADER_INK)},
    }


def _body_format(column: Column, cards: bool) -> Json:
    wanted = style.of_column(column, cards)
    found = _aligned(wanted.centred)
    if wanted.bold:
        found["textFormat"] = {"bold": True}
    if wanted.shaded:
        found["backgroundColor"] = _rgb(style.BOT_FILL)
        found["textFormat"] = {"foregroundColor": _rgb(style.BOT_INK)}
    return found


def _format(area: Json, parts: Json) -> Json:
    """No parts at all make the cells plain."""
    fields = f"userEnteredFormat({','.join(parts)})" if parts else "userEnteredFormat"
    return {"repeatCell": {"range": area, "cell": {"userEnteredFormat": parts}, "fields": fields}}


def _size(letters: int) -> Json:
    return {"pixelSize": letters * _PIXELS_PER_LETTER}


def _lines(sheet_id: int, dimension: str, first: int, end: int | None, properties: Json) -> Json:
    area = {"sheetId": sheet_id, "dimension": dimension, "startIndex": first}
    area |= {} if end is None else {"endIndex": end}
    change = {"range": area, "properties": properties, "fields": ",".join(properties)}
    return {"updateDimensionProperties": change}


def _warning(area: Json) -> Json:
    protection = {"range": area, "warningOnly": True, "description": style.BOT_WARNING}
    return {"addProtectedRange": {"protectedRange": protection}}


def _freeze(sheet_id: int, rows: int, columns: int) -> Json:
    counts = {"frozenRowCount": rows, "frozenColumnCount": columns}
    frozen = {name: count for name, count in counts.items() if count}
    fields = ",".join(f"gridProperties.{name}" for name in frozen)
    properties = {"sheetId": sheet_id, "gridProperties": frozen}
    return {"updateSheetProperties": {"properties": properties, "fields": fields}}
