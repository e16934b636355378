"""Styling as Google's requests. Each column gets it once, so people's own formatting stays."""

from collections.abc import Iterator

from sheets_sync.google.client import Json
from sheets_sync.merge.state import Plan
from sheets_sync.tabs import style, views
from sheets_sync.tabs.columns import HEALTH, MAX_HEALTH, NAME, Column, Kind, Tab
from sheets_sync.tabs.grid import Sheet, at

_PIXELS_PER_LETTER = 8
_STYLED_ROWS = 130


def dress_tab(tab: Tab, plan: Plan, live: Sheet | None, whole: bool) -> Iterator[Json]:
    """Style the columns that the plan makes. With `whole`, equip the existing ones too, leaving
    their widths, fonts and colours as people had them."""
    if not (placement := plan.placement):
        return
    sheet_id, top, columns = plan.sheet_id, placement.header_row, placement.columns
    # Google sends something for every formatted cell, so a long tab is not styled to its end.
    grid, last = live.grid if live else {}, top + _STYLED_ROWS
    bottom = last if live and last < live.height else None
    for field in columns if whole else plan.added:
        column, index = tab.by_field[field], columns[field]
        header, body = _area(sheet_id, index, top, top + 1), _area(sheet_id, index, top + 1, bottom)
        if placement.inserts_header or not at(grid, top, index).note:
            yield {"repeatCell": {"range": header, "cell": {"note": column.hint}, "fields": "note"}}
        if field in plan.added:
            yield _format(header, _header_format(column.editable))
        if placement.restores_header:
            continue
        if field in plan.added:
            yield _width(sheet_id, index, column.width)
            yield _format(body, _body_format(column))
        elif column.kind is Kind.ITEMS:
            yield _format(body, {"wrapStrategy": "WRAP"})
        if not column.editable:
            yield _warning(_area(sheet_id, index, top + 1))

    made = set(columns if whole else () if placement.restores_header else plan.added)
    if made & {HEALTH.field, MAX_HEALTH.field}:
        for index, (formula, fill) in enumerate(style.health_colours(columns, top + 1)):
            condition = {"type": "CUSTOM_FORMULA", "values": [{"userEnteredValue": f"={formula}"}]}
            rule = {
                "ranges": [_area(sheet_id, columns[HEALTH.field], top + 1)],
                "booleanRule": {"condition": condition, "format": {"backgroundColor": _rgb(fill)}},
            }
            yield {"addConditionalFormatRule": {"rule": rule, "index": index}}
    if (whole or NAME.field in plan.added) and top < style.MOST_FROZEN:
        # A title above the header is often merged across columns, which cannot then be frozen.
        names = columns[NAME.field] + 1
        yield _freeze(sheet_id, top + 1, names if names <= style.MOST_FROZEN and not top else 0)


def dress_view(view: views.View, sheet_id: int) -> Iterator[Json]:
    top, width = views.HEADER_ROW, len(view.widths)
    for index, letters in enumerate(view.widths):
        yield _width(sheet_id, index, letters)
    muted = {"italic": True, "foregroundColor": _rgb(style.MUTED_INK)}
    yield _format(_area(sheet_id, 0, 0, top), {"textFormat": muted})
    header = _header_format(editable=True) | {"horizontalAlignment": "LEFT"}
    yield _format(_area(sheet_id, 0, top, top + 1, width), header)
    body = {"wrapStrategy": "WRAP", "verticalAlignment": "TOP", "horizontalAlignment": "LEFT"}
    yield _format(_area(sheet_id, 0, top + 1, None, width), body)
    yield _freeze(sheet_id, top + 1, 0)
    yield _warning(_area(sheet_id, 0, 0, None, width))


def _area(sheet_id: int, column: int, top: int, bottom: int | None = None, width: int = 1) -> Json:
    rows = {"startRowIndex": top} | ({} if bottom is None else {"endRowIndex": bottom})
    return {
        "sheetId": sheet_id,
        "startColumnIndex": column,
        "endColumnIndex": column + width,
    } | rows


def _rgb(colour: str) -> Json:
    parts = (round(part / 255, 3) for part in bytes.fromhex(colour))
    return dict(zip(("red", "green", "blue"), parts, strict=True))


def _header_format(editable: bool) -> Json:
    return {
        "backgroundColor": _rgb(style.HEADER_FILL if editable else style.BOT_HEADER_FILL),
        "textFormat": {"bold": True, "foregroundColor": _rgb(style.HEADER_INK)},
        "horizontalAlignment": "CENTER",
        "verticalAlignment": "MIDDLE",
        "wrapStrategy": "WRAP",
    }


def _body_format(column: Column) -> Json:
    look = style.look_of(column)
    found: Json = {
        "horizontalAlignment": "CENTER" if look.centred else "LEFT",
        "verticalAlignment": "MIDDLE",
        "wrapStrategy": "WRAP",
    }
    if look.bold:
        found["textFormat"] = {"bold": True}
    if look.shaded:
        found["backgroundColor"] = _rgb(style.BOT_FILL)
        found["textFormat"] = {"foregroundColor": _rgb(style.BOT_INK)}
    return found


def _format(area: Json, parts: Json) -> Json:
    fields = f"userEnteredFormat({','.join(parts)})"
    return {"repeatCell": {"range": area, "cell": {"userEnteredFormat": parts}, "fields": fields}}


def _width(sheet_id: int, index: int, letters: int) -> Json:
    area = {"sheetId": sheet_id, "dimension": "COLUMNS", "startIndex": index, "endIndex": index + 1}
    size = {"properties": {"pixelSize": letters * _PIXELS_PER_LETTER}, "fields": "pixelSize"}
    return {"updateDimensionProperties": {"range": area} | size}


def _warning(area: Json) -> Json:
    protection = {"range": area, "warningOnly": True, "description": style.BOT_WARNING}
    return {"addProtectedRange": {"protectedRange": protection}}


def _freeze(sheet_id: int, rows: int, columns: int) -> Json:
    frozen = {"frozenRowCount": rows} | ({"frozenColumnCount": columns} if columns else {})
    fields = ",".join(f"gridProperties.{name}" for name in frozen)
    properties = {"sheetId": sheet_id, "gridProperties": frozen}
    return {"updateSheetProperties": {"properties": properties, "fields": fields}}
