"""The Google part of `prival doctor`. It leaves the spreadsheet as it found it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from sheets_sync.google import batch, batch_style
from sheets_sync.google.client import Fault, Google, GoogleError, Json
from sheets_sync.google.links import spreadsheet_id
from sheets_sync.google.spreadsheet import fresh_token
from sheets_sync.merge.state import Placement, Plan
from sheets_sync.tabs.editable.characters import CHARACTERS
from sheets_sync.tabs.grid import EMPTY, Cell, Sheet, Write, at, differences
from tgbot.sheets import troubles

Finding = tuple[bool, str]

_WEAKER = "Бот будет работать, но правка, совпавшая с его записью, может пропасть."


def check_sheet(google: Google, url: str | None) -> list[Finding]:
    """Each finding is whether all is well, and a line for the host."""
    findings: list[Finding] = []
    writing = False
    try:
        google.check_key()
        findings.append((True, f"Google принимает ключ. Адрес бота: {google.email}"))
        if url is None:
            return findings
        if not (spreadsheet := spreadsheet_id(url)):
            example = "https://docs.google.com/spreadsheets/d/…/edit"
            return [*findings, (False, f"Это не ссылка на Google-таблицу. Нужна такая: {example}")]
        findings.append((True, f"Таблица «{google.list_tabs(spreadsheet).title}» читается."))
        writing = True
        for finding in _try_writing(google, spreadsheet):
            findings.append(finding)
    except GoogleError as error:
        text = troubles.sentence(troubles.explain(error.fault, writing, google.email))
        if error.fault in (Fault.AWAY, Fault.QUOTA):
            text = f"Google не отвечает ({error}). Проверьте сеть и PRIVAL_PROXY, потом повторите."
        findings.append((False, text))
    return findings


def _try_writing(google: Google, spreadsheet: str) -> Iterator[Finding]:
    """Run the bot's own kinds of batch on a scratch tab."""
    tab = replace(CHARACTERS, title=f"Проверка {fresh_token()}")
    titles, sheet_id = [tab.title, tab.copy_title], fresh_token()

    def writing(text: str, plain: bool = False) -> Plan:
        write = Write(1, 0, EMPTY, Cell(text))
        return Plan("update", [write], token=fresh_token(), sheet_id=sheet_id, plain=plain)

    def accepted(requests: list[Json]) -> bool:
        try:
            google.write(spreadsheet, requests)
        except GoogleError as error:
            if error.fault is not Fault.INVALID:
                raise
            return False
        return True

    try:
        google.write(spreadsheet, list(batch.fenced(tab, first := writing("до", plain=True), {})))
        yield True, "Запись разрешена."
        first.placement = Placement(0, {field: i for i, field in enumerate(tab.by_field)}, {})
        first.added = list(tab.by_field)
        if not accepted(list(batch_style.dress_tab(tab, first, None, whole=True))):
            yield False, "Google отклоняет оформление. Бот будет работать без него."
        fenced = list(batch.fenced(tab, writing("=после"), google.read(spreadsheet, titles).sheets))
        if not accepted(fenced):
            yield False, f"Google не даёт копировать вкладку. {_WEAKER}"
            return
        repeated, found = accepted(fenced), google.read(spreadsheet, titles).sheets
        if [at(found[title].grid, 1, 0).entered for title in titles] != ["=после", "до"]:
            yield False, f"Копия вкладки не сохраняет прежнее значение. {_WEAKER}"
        elif repeated:
            yield False, "Google принял повтор записи, хотя должен был отклонить. Сообщите о сбое."
        else:
            yield True, "Защита от потери правок работает: копия верна, повтор записи отклонён."
        cell = {"sheetId": sheet_id, "startRowIndex": 1, "endRowIndex": 2, "endColumnIndex": 1}
        named = {"name": f"prival_{sheet_id}", "range": cell}
        if accepted([{"addNamedRange": {"namedRange": named}}]):
            before = _names(google.read(spreadsheet, titles).sheets[tab.title])
            # The first write duplicates the name, if anything does, and the second removes that.
            wrote = [
                accepted(
                    list(batch.fenced(tab, writing(text), google.read(spreadsheet, titles).sheets))
                )
                for text in ("раз", "два")
            ]
            found = google.read(spreadsheet, titles).sheets
            yield _named_ranges(all(wrote), before, found[tab.title], found[tab.copy_title])
        else:
            yield False, "Google не даёт создать именованный диапазон, так что их я не проверил."
        found = google.read(spreadsheet, titles, formats=True).sheets
        writes = differences({}, (live := found[tab.title]).grid)
        turn = replace(
            first, kind="turn", writes=writes, token=fresh_token(), plain=False, turned=True
        )
        if not accepted(
            [*batch.fenced(tab, turn, found), *batch_style.dress_tab(tab, turn, live, False)]
        ):
            yield False, "Google не даёт повернуть вкладку: /sheet карточки работать не будет."
    finally:
        with suppress(GoogleError):
            left = google.list_tabs(spreadsheet).sheets
            ours = [left[title] for title in titles if title in left]
            if ours and not accepted([r for sheet in ours for r in batch.removal(sheet)]):
                accepted([r for sheet in ours for r in batch.removal(sheet, with_names=False)])


def _names(sheet: Sheet) -> list[Json]:
    return list(sheet.given.get("namedRanges", ()))


def _named_ranges(wrote: bool, before: list[Json], live: Sheet, copy: Sheet) -> Finding:
    avoid = "Не заводите их на вкладках «Персонажи», «Бестиарий» и «Справочник»."
    if _names(live) != before:
        return False, f"Копирование вкладки портит её именованные диапазоны. {avoid}"
    if not wrote:
        return False, f"Google копирует именованные диапазоны и не даёт убрать копии. {avoid}"
    tidied = " Google их копирует, а бот убирает лишние." if _names(copy) else ""
    return True, f"Именованные диапазоны остаются целы.{tidied}"
