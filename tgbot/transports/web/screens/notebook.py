"""The notebook: what was shown for players, and for a GM all pages, to read, run and edit."""

from base64 import b64encode
from collections.abc import Iterator
from itertools import groupby

from rules.russian.text import clip, fold, tidy
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.denial import Denied
from tgbot.campaign.notebook import markdown, tables
from tgbot.campaign.notebook.page import PAGE_LENGTH, SHOWN, TITLE_LENGTH, LineKind, Page
from tgbot.messages.controls import Control, Hole
from tgbot.transports.web.parts import Block, Button, Input, Panel, Passage, form, rows, strip
from tgbot.transports.web.viewer import ANYTHING, Viewer
from tgbot.views import words
from tgbot.views.notebook import clocks, pages

_LISTED = 60


def for_the_party(viewer: Viewer) -> list[Block]:
    """The day, the clocks, and the way to what was shown."""
    day, dials = viewer.seen.day, []
    for clock in viewer.seen.clocks:
        filled, go = clock.filled(day), viewer.to(panel=f"clock:{clock.id}")
        note = clocks.dial(clock, filled)
        dials.append(Button(clock.name, go=go if viewer.seat.is_gm else None, note=note))
    if count := len(_listed(viewer, "").titles):
        label = "Тетрадь" if viewer.seat.is_gm else "Что показывал мастер"
        note = words.plural(count, "страница", "страницы", "страниц")
        dials.append(Button(label, go=viewer.to(panel="notebook:"), note=note))
    return rows("", dials)


def clock_panel(viewer: Viewer, clock_id: str) -> Panel | None:
    clock = next((each for each in viewer.seen.clocks if each.id == clock_id), None)
    if not clock:
        return None
    moves = [
        b for n in (-1, 1) for b in viewer.repeating(words.signed(n), ask.MoveClock(clock.id, n))
    ]
    others = viewer.offer("Показать группе", ask.RevealClock(clock.id)) if clock.secret else []
    others += viewer.offer("Убрать", ask.RemoveClock(clock.id), tone="bad")
    about = clocks.dial(clock, clock.filled(viewer.seen.day))
    return Panel(clock.name, strip("", moves) + strip("", others), about)


def _listed(viewer: Viewer, sought: str) -> rp.PagesListed:
    return next(f for f in viewer.ask(ask.ListPages(sought)) if isinstance(f, rp.PagesListed))


def _opened(viewer: Viewer, key: str) -> rp.PageOpened | rp.PageQuoted | None:
    try:
        (fact,) = viewer.ask(ask.OpenPage(key))
    except Denied:
        return None
    return fact if isinstance(fact, rp.PageOpened | rp.PageQuoted) else None


def _way_to(viewer: Viewer, title: str, note: str = "") -> Button:
    return Button(title, go=viewer.to(panel=f"page:{fold(title)}"), note=note)


def list_panel(viewer: Viewer, sought: str) -> Panel:
    listed, is_gm = _listed(viewer, sought := tidy(sought)), viewer.seat.is_gm
    search = Button("Найти", go=viewer.to(panel="notebook:"), asks=True)
    blocks = form(
        "search", [search], Input("words", "Название или слова", "text", sought, 100, (), 0)
    )
    titles = sorted(listed.titles, key=lambda title: title != viewer.seen.scene)

    def note(title: str) -> str:
        shown = listed.shown and fold(title) in listed.shown
        return "Сцена" if title == viewer.seen.scene else "Показана" if shown else ""

    more = f"Здесь первые {_LISTED}: остальные найдёт поиск." if titles[_LISTED:] else ""
    blocks += rows("", [_way_to(viewer, title, note(title)) for title in titles[:_LISTED]], more)
    if is_gm:
        adding = Button("Писать", go=viewer.to(panel="writing:"), asks=True)
        blocks += form("new-page", [adding], Input("title", "Новая страница", most=TITLE_LENGTH))
        built_in = [_way_to(viewer, page.title) for page in tables.built_in().values()]
        blocks += rows("Готовые таблицы", [] if sought else built_in)
    about = words.plural(len(titles), "страница", "страницы", "страниц")
    return Panel("Тетрадь" if is_gm else "Что показывал мастер", blocks, about)


def page_panel(viewer: Viewer, key: str) -> Panel | None:
    if not (opened := _opened(viewer, key)):
        return None
    picture = (
        f"data:image/jpeg;base64,{b64encode(opened.picture).decode()}" if opened.picture else ""
    )
    ways = [Button("Все страницы", go=viewer.to(panel="notebook:"))]
    if isinstance(opened, rp.PageQuoted):
        quoted = [Passage("quotation", opened.quotations)] if opened.quotations else []
        return Panel(opened.title, strip("", ways), passages=quoted, picture=picture)
    page, table = opened.page, tables.table_in(opened.page.text)
    first = []
    if table:
        first += viewer.repeating("Вытянуть себе", ask.Draw(page.key))
        first += viewer.repeating("Вытянуть при всех", ask.Draw(page.key, aloud=True))
        if len(table.left(opened.marks)) < len(table.rows):
            first += viewer.offer("Вернуть все строки", ask.Reshuffle(page.key), stays=True)
    elif page.quotations or picture:
        scene = ask.RevealPage(page.key, as_scene=True)
        first += viewer.offer("Сделать сценой", scene, tone="primary", stays=True)
        first += viewer.offer("Показать группе", ask.RevealPage(page.key), stays=True)
    passages = [Passage("buttons", buttons=first), *_passages(opened)]
    ways.append(Button("Править", go=viewer.to(panel=f"writing:{page.title}")))
    blocks = rows("Дальше", [_way_to(viewer, title) for title in opened.links]) + strip("", ways)
    about = "Группа видела цитаты" if SHOWN in opened.marks else "Группа не видела"
    return Panel(page.title, blocks, about, passages=passages, picture=picture)


def _passages(opened: rp.PageOpened) -> Iterator[Passage]:
    page, marks = opened.page, opened.marks

    def running(command: str, mark: str) -> Passage:
        used = mark in marks
        control = pages.running(page.key, command, mark, used)
        if used and pages.prepares(command):
            return Passage("remark", control.label)
        fresh = Control(control.label, control.does, seen=(ANYTHING,))
        return Passage(
            "buttons", buttons=[Button(control.label, fresh, tone="" if used else "good")]
        )

    if table := tables.table_in(page.text):
        yield Passage("text", "\n".join(pages.rows_of(table, marks)))
        yield from (running(*each) for each in tables.commands_in(page.text))
        return
    for kind, run in groupby(markdown.lines_of(page.text), lambda line: line.kind):
        if kind is LineKind.COMMAND:
            yield from (running(line.text, line.mark) for line in run)
        elif text := "\n".join(line.text for line in run).strip():
            if kind is LineKind.TEXT:
                yield Passage("text", markdown.unlinked(text))
            else:
                yield Passage("quotation" if kind is LineKind.QUOTATION else "remark", text)


def writing_panel(viewer: Viewer, title: str) -> Panel | None:
    if not (title := clip(tidy(title.strip("# ")), TITLE_LENGTH)):
        return None
    opened = _opened(viewer, fold(title))
    known = opened.page if isinstance(opened, rp.PageOpened) else None
    page = known if known and known.key == fold(title) else Page(title, "")
    writing = ask.WritePages((Page(page.title, "", level=page.level),))
    hole = Hole("pages.0.text", optional=True, name="text")
    (saving,) = viewer.offer("Сохранить", writing, hole, tone="primary")
    saving.go = viewer.to(panel=f"page:{page.key}")
    text = Input("text", "> Для игроков\nДля вас\n/battle 2 волка", "lines", page.text, PAGE_LENGTH)
    blocks = form(f"page-{page.key}", [saving], text)
    if page is known and page is not tables.built_in().get(page.key):
        blocks += strip(
            "", viewer.offer("Убрать страницу", ask.RemovePages((page.key,)), tone="bad")
        )
    return Panel(page.title, blocks, "Игроки увидят только строки с «>»")
