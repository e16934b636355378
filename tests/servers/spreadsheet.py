"""A spreadsheet in memory: what a person can do to it, and the API requests that the bot uses."""

import re
import threading
from dataclasses import dataclass, field, replace
from datetime import date

from openpyxl.utils import column_index_from_string

CHARACTERS = "Персонажи"


class Refused(Exception):
    def __init__(self, status, message):
        super().__init__(message)
        self.status = status


@dataclass
class Tab:
    """Cells are the API's own CellData, in rows of dicts; a cell is replaced, never changed."""

    id: int
    title: str
    rows: list = field(default_factory=list)
    height: int = 1000
    width: int = 26
    hidden: bool = False
    styling: tuple = ()
    merges: tuple = ()  # (top, left, bottom, right), half-open
    locked: bool = False  # protected, as a whole, against the bot
    table: bool = False  # converted to a table with typed columns
    rules: tuple = ()  # conditional formats
    warnings: tuple = ()  # protections that only warn
    columns: dict = field(default_factory=dict)  # their properties, by index
    frozen: tuple = (0, 0)
    names: tuple = ()  # named ranges

    def clone(self):
        return replace(self, rows=[list(row) for row in self.rows], columns=dict(self.columns))

    def cell(self, row, column):
        inside = row < len(self.rows) and column < len(self.rows[row])
        return self.rows[row][column] if inside else {}

    def put(self, row, column, cell):
        if row >= self.height or column >= self.width:
            raise Refused(400, f"{self.title}: ({row}, {column}) is outside the grid")
        self.rows += [[] for _ in range(row + 1 - len(self.rows))]
        self.rows[row] += [{}] * (column + 1 - len(self.rows[row]))
        self.rows[row][column] = cell

    def value(self, row, column):
        return next(iter(self.cell(row, column).get("effectiveValue", {}).values()), None)

    def values(self):
        return [[self.value(r, c) for c in range(len(row))] for r, row in enumerate(self.rows)]

    def type(self, row, column, text):
        """Enter text as a person in a Russian locale does."""
        kept = {k: v for k, v in self.cell(row, column).items() if not k.endswith("Value")}
        self.put(row, column, kept | _typed(str(text)))

    def find(self, name, header):
        table = self.values()
        for top, headers in enumerate(table):
            names = "Название" if "Название" in headers else "Имя"
            if names in headers and header in headers:
                for row in range(top + 1, len(table)):
                    if self.value(row, headers.index(names)) == name:
                        return row, headers.index(header)
        for left in range(self.width):
            labels = [self.value(row, left) for row in range(len(table))]
            if "Имя" in labels and header in labels and name in table[labels.index("Имя")]:
                return labels.index(header), table[labels.index("Имя")].index(name)
        raise LookupError(f"{self.title} has no cell for {name} / {header}")

    def resource(self, with_cells, height=None, width=None):
        grid = {"rowCount": self.height, "columnCount": self.width}
        found = {"properties": {"sheetId": self.id, "title": self.title, "gridProperties": grid}}
        if self.hidden:
            found["properties"]["hidden"] = True
        if self.merges:
            edges = ("startRowIndex", "startColumnIndex", "endRowIndex", "endColumnIndex")
            found["merges"] = [dict(zip(edges, merge, strict=True)) for merge in self.merges]
        lock = [{"protectedRangeId": 0, "range": {"sheetId": self.id}}] * self.locked
        parts = {
            "protectedRanges": [*lock, *self.warnings],
            "conditionalFormats": list(self.rules),
            "tables": [{"tableId": "1"}] * self.table,
        }
        found |= {name: part for name, part in parts.items() if part}
        if with_cells:
            rows = [{"values": row[:width]} if row else {} for row in self.rows[:height]]
            found["data"] = [{"rowData": rows} if rows else {}]
        return found


def _entered(value):
    return {"userEnteredValue": value, "effectiveValue": value}


def _typed(text):
    if not text:
        return {}
    if re.fullmatch(r"-?\d+(,\d+)?", text):
        return _entered(
            {"numberValue": float(text.replace(",", ".")) if "," in text else int(text)}
        )
    if text in ("TRUE", "FALSE"):
        return _entered({"boolValue": text == "TRUE"})
    if day := re.fullmatch(r"([12]?\d)/(1[0-2]|[1-9])", text):
        serial = (date(2027, int(day[2]), int(day[1])) - date(1899, 12, 30)).days
        shown = {"userEnteredFormat": {"numberFormat": {"type": "DATE", "pattern": "d/m"}}}
        return _entered({"numberValue": serial}) | shown | {"formattedValue": text}
    if text[0] in "=+":
        return _calculated("=" + text.removeprefix("="))
    return _entered({"stringValue": text})


def _calculated(formula):
    """Only sums of whole numbers work; any other formula is an error."""
    if re.fullmatch(r"=\+?\d+(\+\d+)*", formula):
        result = {"numberValue": sum(map(int, re.findall(r"\d+", formula)))}
    else:
        result = {"errorValue": {"type": "ERROR"}}
    return {"userEnteredValue": {"formulaValue": formula}, "effectiveValue": result}


def _range(text):
    """«'Title'» or «'Title'!A1:C9», as the title and the rows and columns to send."""
    if not (found := re.fullmatch(r"'((?:[^']|'')+)'(?:!A1:([A-Z]+)(\d+))?", text)):
        raise Refused(400, f"Unable to parse range: {text}")
    size = (int(found[3]), column_index_from_string(found[2])) if found[2] else ()
    return found[1].replace("''", "'"), size


class Spreadsheet:
    def __init__(self, key, role):
        self.id, self.role = key, role
        self.url = f"https://docs.google.com/spreadsheets/d/{key}/edit?gid=0#gid=0"
        self.tabs = [Tab(0, "Лист1")]
        self.office_file = False
        self.refuses = set()  # kinds of request that answer 400
        self.results = {}  # formulas that are calculated anew at each read, and how
        # What duplicating a tab does to its named ranges: "copies", "ignores" or "moves" them.
        self.duplicating = "copies"
        self.broken_names = []  # of deleted tabs; the API neither lists nor deletes them
        self.writes = 0
        self.lock = threading.RLock()

    @property
    def titles(self):
        return [tab.title for tab in self.tabs]

    def tab(self, title=CHARACTERS):
        """The tab as it is now: a write by the bot replaces the object."""
        return {tab.title: tab for tab in self.tabs}[title]

    def add_tab(self, title, rows=()):
        with self.lock:
            tab = Tab(max(tab.id for tab in self.tabs) + 1, title)
            for r, row in enumerate(rows):
                for c, text in enumerate(row):
                    tab.type(r, c, text)
            self.tabs.append(tab)

    def name_cell(self, name, row, column, title=CHARACTERS):
        area = {"startRowIndex": row, "endRowIndex": row + 1, "sheetId": self.tab(title).id}
        area |= {"startColumnIndex": column, "endColumnIndex": column + 1}
        self.tab(title).names += ({"namedRangeId": name, "name": name, "range": area},)

    def named_value(self, name):
        (found,) = ((t, n["range"]) for t in self.tabs for n in t.names if n["name"] == name)
        tab, area = found
        return tab.value(area.get("startRowIndex", 0), area.get("startColumnIndex", 0))

    def delete_tab(self, title):
        with self.lock:
            self.tabs.remove(self.tab(title))

    def read(self, name, header, title=CHARACTERS):
        """The value under a header in the row with this name; LookupError if there is none."""
        with self.lock:
            return self.tab(title).value(*self.tab(title).find(name, header))

    def note(self, name, header, title=CHARACTERS):
        with self.lock:
            return self.tab(title).cell(*self.tab(title).find(name, header)).get("note", "")

    def type(self, name, header, text, title=CHARACTERS):
        with self.lock:
            self.tab(title).type(*self.tab(title).find(name, header), text)

    def add_row(self, cells, title=CHARACTERS):
        """Type {header: text} into the row after the last one."""
        with self.lock:
            tab = self.tab(title)
            headers = next(row for row in tab.values() if "Имя" in row)
            row = 1 + max(r for r, values in enumerate(tab.values()) if any(values))
            for header, text in cells.items():
                tab.type(row, headers.index(header), text)

    def get(self, ranges):
        wanted = dict(map(_range, ranges))
        self._recalculate()
        for title in set(wanted) - set(self.titles):
            raise Refused(400, f"Unable to parse range: {title}")
        tabs = [tab for tab in self.tabs if not wanted or tab.title in wanted]
        sheets = [tab.resource(bool(wanted), *wanted.get(tab.title, ())) for tab in tabs]
        names = {"namedRanges": named} if (named := [n for t in tabs for n in t.names]) else {}
        return {"properties": {"title": "Кампания"}, "sheets": sheets} | names

    def _recalculate(self):
        """A result is a number, or the type of an error, such as "LOADING"."""
        for row in (row for tab in self.tabs for row in tab.rows if self.results):
            for index, cell in enumerate(row):
                formula = cell.get("userEnteredValue", {}).get("formulaValue")
                if formula in self.results:
                    result = self.results[formula]()
                    error = {"errorValue": {"type": result}}
                    value = error if isinstance(result, str) else {"numberValue": result}
                    row[index] = cell | {"effectiveValue": value}

    def update(self, requests):
        """Apply every request or none."""
        draft = _Batch([tab.clone() for tab in self.tabs], self.duplicating)
        for request in requests:
            ((kind, body),) = request.items()
            if kind in self.refuses:
                raise Refused(400, f"Invalid request {kind}")
            draft.apply(kind, body)
        self.tabs, self.writes = draft.tabs, self.writes + 1
        self.broken_names += draft.broken_names
        return {"replies": [{} for _ in requests]}


class _Batch:
    def __init__(self, tabs, duplicating):
        self.tabs, self.duplicating, self.broken_names = tabs, duplicating, []

    def apply(self, kind, body):
        match kind:
            case "addSheet":
                given = body["properties"]
                size = given["gridProperties"]
                tab = Tab(given["sheetId"], given["title"], hidden=given.get("hidden", False))
                tab.height, tab.width = size["rowCount"], size["columnCount"]
                self._add(tab, given.get("index"))
            case "duplicateSheet":
                copy = self._tab(body["sourceSheetId"]).clone()
                copy.id, copy.title = body["newSheetId"], body["newSheetName"]
                copy.locked, copy.warnings = False, ()
                self._duplicate_names(self._tab(body["sourceSheetId"]), copy)
                self._add(copy, body.get("insertSheetIndex", 0))
            case "deleteSheet":
                self.tabs.remove(tab := self._tab(body["sheetId"]))
                self.broken_names += [named["name"] for named in tab.names]
            case "addNamedRange":
                given = body["namedRange"]
                self._tab(given["range"]["sheetId"]).names += (
                    {"namedRangeId": given["name"]} | given,
                )
            case "updateNamedRange":
                given = body["namedRange"]
                tab, key = self._naming(given), given["namedRangeId"]
                tab.names = tuple(n | given if n["namedRangeId"] == key else n for n in tab.names)
            case "deleteNamedRange":
                tab = self._naming(body)
                tab.names = tuple(n for n in tab.names if n["namedRangeId"] != body["namedRangeId"])
            case "updateSheetProperties":
                tab = self._tab(body["properties"]["sheetId"])
                tab.hidden = body["properties"].get("hidden", tab.hidden)
                title = body["properties"].get("title", tab.title)
                if any(other.title == title for other in self.tabs if other is not tab):
                    raise Refused(400, f"A sheet named {title} already exists")
                tab.title = title
                grid = body["properties"].get("gridProperties", {})
                counts = zip(("frozenRowCount", "frozenColumnCount"), tab.frozen, strict=True)
                tab.frozen = tuple(grid.get(name, count) for name, count in counts)
            case "appendDimension":
                tab = self._tab(body["sheetId"])
                tab.height += body["length"] * (body["dimension"] == "ROWS")
                tab.width += body["length"] * (body["dimension"] == "COLUMNS")
            case "insertDimension":
                tab = self._tab(body["range"]["sheetId"])
                if body["range"]["dimension"] == "ROWS":
                    tab.rows.insert(body["range"]["startIndex"], [])
                    tab.height += 1
                else:
                    for row in tab.rows:
                        row.insert(body["range"]["startIndex"], {})
                    tab.width += 1
            case "updateCells":
                self._update_cells(body)
            case "addConditionalFormatRule":
                tab = self._styled(kind, body["rule"]["ranges"][0])
                tab.rules += (body["rule"],)
            case "updateConditionalFormatRule":
                tab, index = self._styled(kind, body["rule"]["ranges"][0]), body["index"]
                tab.rules = (*tab.rules[:index], body["rule"], *tab.rules[index + 1 :])
            case "addProtectedRange":
                tab = self._styled(kind, body["protectedRange"]["range"])
                tab.warnings += (
                    body["protectedRange"] | {"protectedRangeId": len(tab.warnings) + 1},
                )
            case "updateProtectedRange":
                given = body["protectedRange"]
                tab, key = self._styled(kind, given["range"]), given["protectedRangeId"]
                tab.warnings = tuple(
                    w | given if w["protectedRangeId"] == key else w for w in tab.warnings
                )
            case "updateDimensionProperties":
                tab, area = self._styled(kind, body["range"]), body["range"]
                span = range(area.get("startIndex", 0), area.get("endIndex", tab.width))
                for index in span if area["dimension"] == "COLUMNS" else ():
                    tab.columns[index] = tab.columns.get(index, {}) | body["properties"]
            case "unmergeCells":
                self._styled(kind, body["range"]).merges = ()
            case "repeatCell" | "setDataValidation":
                self._styled(kind, body["range"])
            case "updateSpreadsheetProperties":
                pass
            case _:
                raise Refused(400, f"Unknown request {kind}")

    def _tab(self, sheet_id):
        for tab in self.tabs:
            if tab.id == sheet_id:
                return tab
        raise Refused(400, f"No sheet with id: {sheet_id}")

    def _naming(self, given):
        for tab in self.tabs:
            if any(named["namedRangeId"] == given["namedRangeId"] for named in tab.names):
                return tab
        raise Refused(400, f"No named range with id: {given['namedRangeId']}")

    def _duplicate_names(self, source, copy):
        copy.names = tuple(
            {
                "namedRangeId": f"{named['namedRangeId']}-{copy.id}",
                "name": f"'{copy.title}'!{named['name']}",
                "range": named["range"] | {"sheetId": copy.id},
            }
            for named in source.names
            if self.duplicating != "ignores"
        )
        if self.duplicating == "moves":
            source.names = ()

    def _styled(self, kind, area):
        tab = self._open(area["sheetId"])
        if (
            area.get("startRowIndex", 0) >= tab.height
            or area.get("startColumnIndex", 0) >= tab.width
        ):
            raise Refused(400, f"{tab.title}: {area} is outside the grid")
        tab.styling += (kind,)
        return tab

    def _open(self, sheet_id):
        if (tab := self._tab(sheet_id)).locked:
            raise Refused(400, "You are trying to edit a protected cell or object")
        return tab

    def _add(self, tab, index):
        if any(other.id == tab.id or other.title == tab.title for other in self.tabs):
            raise Refused(400, f"A sheet like {tab.title} already exists")
        if index is not None and index > len(self.tabs):
            raise Refused(400, "The new sheet index is out of range")
        self.tabs.insert(len(self.tabs) if index is None else index, tab)

    def _update_cells(self, body):
        start = body.get("start") or body["range"]
        tab = self._open(start["sheetId"])
        parts = {name.split(".")[0] for name in body["fields"].split(",")}
        if tab.table and "dataValidation" in parts:
            raise Refused(400, "This operation is not allowed on cells in typed columns")
        if "userEnteredValue" in parts:
            parts |= {"effectiveValue", "formattedValue", "textFormatRuns"}

        def without_parts(cell):
            return {name: part for name, part in cell.items() if name not in parts}

        if "range" in body:
            tab.rows = [[without_parts(cell) for cell in row] for row in tab.rows]
        for r, row in enumerate(body.get("rows", ()), start.get("rowIndex", 0)):
            for c, given in enumerate(row.get("values", ()), start.get("columnIndex", 0)):
                if value := given.get("userEnteredValue"):
                    if len(value.get("stringValue", "")) > 50_000:
                        raise Refused(400, "More than 50000 characters in a single cell")
                    formula = value.get("formulaValue")
                    given = given | (_calculated(formula) if formula else _entered(value))
                new = {name: part for name, part in given.items() if name in parts}
                tab.put(r, c, without_parts(tab.cell(r, c)) | new)
