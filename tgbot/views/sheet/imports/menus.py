"""Correcting a preview by taps: first a tab, a column or a row, then what it is."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.model.ruleset import Ruleset
from rules.russian.text import clip, tidy
from sheets_sync.importing.corrections import ALSO_PARTY, FORMS, Correction, area_of
from sheets_sync.importing.findings import Destination, Heading, Location, Part, ReadCell
from sheets_sync.tabs.grid import at
from sheets_sync.tabs.pages import SheetPage
from tgbot import actions as ask
from tgbot.campaign.reports import ImportBrowsed
from tgbot.messages.controls import Control, Hole
from tgbot.messages.reply import Reply
from tgbot.views.sheet.imports import remarks
from tgbot.views.sheet.imports.terms import header, meaning_name, to_correct, to_menu

_BUTTONS, _REMARKS = 20, 8  # on a page
_MARKS: dict[Destination, str] = {
    "party": "🧙",
    "creatures": "👹",
    "prices": "🏷",
    "purse": "💰",
    "nothing": "🚫",
}
_LEGEND = "🧙 герои · 👹 существа · 🏷 цены · 💰 общак · 🚫 не беру"
_LISTS = {
    "party": "🧙 Это партия",
    ALSO_PARTY: "➕ Это ещё герои",
    "creatures": "👹 Это существа",
    "prices": "🏷 Это цены",
    "purse": "💰 Это общак",
    "nothing": "🚫 Не брать",
}
_ROWS = {
    "party": "🧙 Это герой",
    "nothing": "🚫 Не герой, не брать",
    "creatures": "👹 Это существо",
    "purse": "💰 Это общак",
    "prices": "🏷 Это цена",
}
# The first page has what most sheets have.
_FIELDS = (
    *("health", "max_health", "coins", "things", "strength", "dexterity", "will", "attack", "xp"),
    *("level", "wounds", "weapons", "player", "notes", "specialisations", "spells", "conditions"),
    *("price", "count", "expenses", "place", "armor", "hands", "worn", "belt", "backpack"),
    *("armour", "shield", "techniques", "spell_slots", "dinner", "status", "tags", "speed"),
    *("accuracy", "block", "endurance_defence", "reaction_defence", "will_defence"),
)


def show(reply: Reply, report: ImportBrowsed, ruleset: Ruleset) -> None:
    match report.menu:
        case "lists":
            _lists(reply, report)
        case "about":
            _about(reply, report)
        case "cells":
            _cells(reply, report)
        case "rows":
            _rows(reply, report)
        case "columns":
            _columns(reply, report)
        case "names":
            _names(reply, report)
        case "remarks":
            preview = report.preview
            lines = [*remarks.warnings(preview, ruleset), *remarks.left_out(preview.findings, None)]
            pages = _pages(lines)
            reply.say("📋 Где я выбирал и что оставил:", "", *pages[report.page % len(pages)])
            _offer_more(reply, report, len(pages))
    reply.offer([to_menu("↩️ Назад", report.preview.number, "preview")])


def _pages(lines: Sequence[str]) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    for line in lines:
        if sum(map(len, pages[-1])) + len(line) > 240 * _REMARKS:
            pages.append([])
        pages[-1].append(line)
    return pages


def _offer(reply: Reply, report: ImportBrowsed, controls: Sequence[Control], per_row: int) -> None:
    pages = max(1, -(-len(controls) // _BUTTONS))
    start = report.page % pages * _BUTTONS
    reply.offer(controls[start : start + _BUTTONS], per_row)
    _offer_more(reply, report, pages)


def _offer_more(reply: Reply, report: ImportBrowsed, pages: int) -> None:
    if pages > 1:
        label, following = f"Дальше ({report.page % pages + 1} из {pages}) ▸", report.page + 1
        reply.offer([to_menu(label, report.preview.number, report.menu, report.picked, following)])


def _picked(parts: Sequence[Part], report: ImportBrowsed) -> Part | None:
    return next((part for part in parts if (part.tab, part.key) == report.picked), None)


def _lists(reply: Reply, report: ImportBrowsed) -> None:
    number, findings = report.preview.number, report.preview.findings
    if not (part := _picked(findings.lists, report)):
        reply.say("Какую вкладку или список на ней я понял не так?", _LEGEND)
        labels = (
            f"{'└ ' if x.name != x.tab else ''}{_MARKS[x.destination]} {x.name}"
            for x in findings.lists
        )
        pairs = zip(labels, findings.lists, strict=True)
        _offer(reply, report, [to_menu(text, number, "lists", x[:2]) for text, x in pairs], 1)
        return
    reply.say(
        f"Что в списке «{part.name}»?"
        if part.name != part.tab
        else f"Что на вкладке «{part.name}»?"
    )
    if findings.heroes:
        reply.say("«Это партия» заменит найденных героев, «Это ещё герои» добавит к ним.")
    reply.offer(
        to_correct(label, number, Correction("list", part.tab, part.key, value))
        for value, label in _LISTS.items()
        if findings.heroes or value != ALSO_PARTY
    )
    if findings.heroes and not part.key and part.tab != findings.tabs_of("party")[0]:
        reply.offer([to_menu("📎 Тут ещё про тех же героев", number, "about", (part.tab, ""))])
    reply.offer([to_menu("🔤 Показать, где имена", number, "names", (part.tab, ""))])


def _about(reply: Reply, report: ImportBrowsed) -> None:
    tab = report.picked[0] if report.picked else ""
    reply.say(f"Что записано на вкладке «{tab}» возле имён героев или игроков?")
    _offer_fields(reply, report, Correction("about", tab, "", "other"), "Разное, по заголовкам")


def _offer_fields(
    reply: Reply, report: ImportBrowsed, none: Correction, label: str, *more: str
) -> None:
    labels = {field: meaning_name(field).capitalize() for field in (*more, *_FIELDS)}
    controls = [
        to_correct(text, report.preview.number, replace(none, value=field))
        for field, text in {none.value: label, **labels}.items()
    ]
    _offer(reply, report, controls, 2)


def _cells(reply: Reply, report: ImportBrowsed) -> None:
    number, findings = report.preview.number, report.preview.findings
    read = sorted(findings.cells.items(), key=lambda x: (x[1].readings is None, bool(x[1].who)))
    cells = {(at.tab, at.a1): cell for at, cell in read}
    if report.picked not in cells:
        reply.say("Какую ячейку прочесть иначе?", "⚠️ сомневаюсь · 🚫 не беру")
        controls = [to_menu(_label(at[1], cell), number, "cells", at) for at, cell in cells.items()]
        _offer(reply, report, controls, 1)
        return
    (tab, address), cell = report.picked, cells[report.picked]
    reply.say(f"Как читать «{clip(cell.text, 600)}» (вкладка «{tab}», {address}) и чьё это?")
    reply.say("Сама таблица не изменится.")
    blank = Correction("cell", tab, address, "—")
    readings = (cell.readings or ())[:8]
    reply.offer((to_correct(x, number, replace(blank, value=x)) for x in readings), per_row=4)
    hole = Hole("corrections.0.value", question=f"что прочесть вместо «{clip(cell.text, 60)}»?")
    typed = Control("✍️ Напишу", ask.CorrectImport(number, (blank,)), (hole,))
    reply.offer([typed, to_correct("🚫 Как пустую", number, blank)], per_row=2)
    owners = {"purse": "💰 В общак"} | {x.name: f"🧙 {x.name}" for x in findings.heroes}
    others = (each for each in owners.items() if each[0] != cell.who)
    moves = [to_correct(x, number, Correction("owner", tab, address, who)) for who, x in others]
    _offer(reply, report, moves, 2)


def _label(address: str, cell: ReadCell) -> str:
    if not cell.who:
        return f"🚫 {address}: {tidy(cell.text)}"
    mark = "" if cell.readings is None else "⚠️ "
    return f"{mark}{clip(cell.who, 12)}, {clip(cell.header, 12)}: {tidy(cell.text)}"


def _rows(reply: Reply, report: ImportBrowsed) -> None:
    number, rows = report.preview.number, report.preview.findings.rows
    if not (part := _picked(rows, report)):
        reply.say("Кого я понял не так?", _LEGEND)
        names = [row.name for row in rows]
        controls = []
        for row in sorted(rows, key=lambda row: row.destination in ("creatures", "prices")):
            where = f"{row.key} " if names.count(row.name) > 1 else ""
            label = f"{_MARKS[row.destination]} {where}{row.name}"
            controls.append(to_menu(label, number, "rows", row[:2]))
        _offer(reply, report, controls, 2)
        return
    reply.say(f"Кто или что «{part.name}» (вкладка «{part.tab}», {part.key})?")
    reply.offer(
        to_correct(label, number, Correction("row", part.tab, part.key, value))
        for value, label in _ROWS.items()
        if value != part.destination
    )


def _columns(reply: Reply, report: ImportBrowsed) -> None:
    number, findings = report.preview.number, report.preview.findings
    if report.picked is None:
        reply.say("Какой столбец или поле я понял не так?")
        several = len({heading.tab for heading in findings.headings}) > 1
        controls = []
        for (tab, text), meaning in findings.headings.items():
            where = f" ({clip(tab, 12)})" if several and tab else ""
            label = f"{header(text, 22)}{where} → {meaning_name(meaning)}"
            controls.append(to_menu(label, number, "columns", (tab, text)))
        _offer(reply, report, controls, 1)
        return
    tab, text = report.picked
    reply.say(f"Что записано под «{text}»?")
    correction = Correction("column", tab, text, "other")
    if not tab:  # a label of forms
        _offer_fields(reply, report, correction, "🚫 Не брать", "name")
        return
    reply.offer([to_menu("🔤 Имена здесь или в другом месте", number, "names", (tab, ""))])
    if findings.headings.get(Heading(tab, text)) not in ("name", "title"):
        _offer_fields(reply, report, correction, "🚫 Не брать")


def _names(reply: Reply, report: ImportBrowsed) -> None:
    preview, title = report.preview, report.picked[0] if report.picked else ""
    reply.say(f"Где на вкладке «{title}» имена или названия?")
    pages = (x if x.title == title else area_of(x, title) for x in preview.offer.pages)
    lines = (line for page in pages if page for line in _lines(page))
    # The tab stays what it is. One that has been nothing so far is the party.
    now = next((x.destination for x in preview.findings.lists if x[:2] == (title, "")), "nothing")
    of_tab = (x for x in preview.offer.corrections if (x.subject, x.tab) == ("list", title))
    said = any(x.value != "nothing" for x in of_tab)
    whole = Correction("list", title, "", "party" if now == "nothing" else now)
    first = [] if said else [whole]
    controls = [
        to_correct(label, preview.number, *first, Correction("names", title, "", line))
        for line, label in lines
    ]
    forms = Correction("names", title, "", FORMS)
    controls.append(to_correct("🗂 У каждого своя анкета", preview.number, *first, forms))
    _offer(reply, report, controls, 1)


def _lines(page: SheetPage) -> Iterator[tuple[str, str]]:
    """Each column that has words in it, then the first such rows, with how each begins."""
    rows = sorted(page.grid)[:_BUTTONS]
    columns = sorted({column for row in rows for column in page.grid[row]})

    def sample(spots: list[tuple[int, int]]) -> str:
        texts = (at(page.grid, *spot).text for spot in spots)
        return ", ".join(clip(text, 12) for text in texts if text[:3].strip("0123456789 /+-.,"))

    for column in columns:
        if shown := sample([(row, column) for row in rows]):
            letter = Location(page.title, 0, column).letter
            yield letter, f"Столбец {letter}: {shown}"
    for row in rows[:5]:
        if shown := sample([(row, column) for column in columns]):
            yield str(row + 1), f"Строка {row + 1}: {shown}"
