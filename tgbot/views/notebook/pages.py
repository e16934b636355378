"""A page with its buttons, and lists of pages."""

import math
from base64 import b64encode
from collections.abc import Iterable, Iterator
from itertools import groupby

from rules.russian.text import clip, fold
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.notebook import markdown, tables
from tgbot.campaign.notebook.page import SHOWN, LineKind, Page, PageLine
from tgbot.campaign.seen import Seen
from tgbot.messages.controls import Control, Say
from tgbot.messages.envelopes import Photo
from tgbot.messages.reply import Reply
from tgbot.messages.text import Line, Span, bold, monospace, quote
from tgbot.views import buttons, words

_LISTED, _MOST_LINES, _MOST_LINKS = 16, 60, 36  # buttons; Telegram takes 100
HOW_TO_BEGIN = (
    "Пришлите мне в личку файл .md или .txt либо /page и текст. Каждый заголовок «# Название» "
    "начинает страницу, строки с «>» увидят игроки, а команды станут кнопками."
)
_WHERE_THE_GM_IS = (
    "Мастер ведёт его из лички со мной, первая страница уже там. Если личка ещё не открыта, "
    "нажмите на моё имя, а потом «Старт»."
)
NOTEBOOK = Control("📓 Тетрадь", ask.ListPages())
FIRST_EVENING = Control("🕯 Первое приключение (мастер)", ask.BeginAdventure(), apart=True)


def word(reply: Reply, report: rp.PageReport, seen: Seen) -> None:
    match report:
        case rp.PageOpened():
            _whole(reply, report)
        case rp.PageQuoted(title, quotations, picture, occasion):
            if occasion is not rp.Occasion.SCENE:
                reply.say(["📖 ", bold(title)])
            if quotations:
                reply.say(quote(quotations))
            _attach(reply, picture)
        case rp.PagesListed():
            _listed(reply, report, seen)
        case rp.AdventureBegun(title, has_heroes):
            reply.say(["🕯 ", bold(title), ": приключение на один вечер."], _WHERE_THE_GM_IS)
            if not has_heroes:
                reply.say("Игроки, пока мастер читает, создайте героев.")
            reply.offer([buttons.NEW_HERO])
        case rp.LineUsed(title):
            reply.offer([opening(title, "↩️ К странице: ")])


def opening(title: str, sign: str = "📖 ") -> Control:
    key = fold(title)
    return Control(f"{sign}{title}", ask.OpenPage(key), apart=True)


def drawing(title: str, label: str = "") -> Control:
    return Control(label or f"🎲 {title}", ask.Draw(fold(title)), apart=True)


def running(key: str, command: str, mark: str, used: bool = False) -> Control:
    """It is out of date once the line has run from another copy of the page."""
    label = f"{'✔️' if used else '▶️'} /{command}"
    said = Say(command, line=(key, mark))
    return Control(label, said, seen=(f"marks/{mark}/{key}",), apart=True)


def showing(page: Page, shown: bool) -> list[Control]:
    again = "👁 Показать ещё раз" if shown else "👁 Показать группе"
    return [
        Control("🎬 Сделать сценой", ask.RevealPage(page.key, as_scene=True), redraws=True),
        Control(again, ask.RevealPage(page.key), redraws=True),
    ]


def _attach(reply: Reply, picture: bytes | None) -> None:
    if picture:
        reply.attachment = Photo(data=b64encode(picture).decode())


def _whole(reply: Reply, report: rp.PageOpened) -> None:
    page, marks, table = report.page, report.marks, tables.table_in(report.page.text)
    if report.occasion is not rp.Occasion.SCENE:
        state = " · группа видела цитаты" if SHOWN in marks else ""
        reply.say(["📖 ", bold(page.title), state])
    _attach(reply, report.picture)
    if report.occasion is rp.Occasion.ASKED and (page.quotations or report.picture):
        reply.offer(showing(page, SHOWN in marks))
    if table:
        reply.say(*rows_of(table, marks))
        reply.offer([drawing(page.title, "🎲 Вытянуть")])
    else:
        reply.say(*_text(markdown.lines_of(page.text), marks))
        lines = [(text, mark, mark in marks) for text, mark in tables.commands_in(page.text)]
        offered = [each for each in lines if not (each[2] and prepares(each[0]))]
        reply.offer((running(page.key, *each) for each in offered[:_MOST_LINES]), per_row=1)
        if len(offered) > _MOST_LINES:
            reply.say(f"На кнопках {_MOST_LINES} команд из {len(offered)}: разделите страницу.")
    reply.offer(map(opening, report.links[:_MOST_LINKS]))


def rows_of(table: tables.Table, marks: frozenset[str]) -> Iterator[str]:
    left = table.left(marks)
    for row in table.rows:
        numbers = f"{row.low}–{row.high}" if row.high > row.low else row.low
        yield f"{'' if row in left else '✔️ '}{numbers}. {markdown.unlinked(row.text)}"
    if not table.repeats:
        yield f"Без повторов: осталось {len(left)} из {len(table.rows)}."


def prepares(command: str) -> bool:
    return fold(command).partition(" ")[0] in markdown.PREPARING


def _text(lines: tuple[PageLine, ...], marks: frozenset[str]) -> Iterator[Line]:
    for kind, run in groupby(lines, lambda line: line.kind):
        match LineKind(kind):
            case LineKind.QUOTATION:
                if said := "\n".join(line.text for line in run).strip():
                    yield quote(said)
            case LineKind.CODE:
                yield monospace("\n".join(line.text for line in run))
            case LineKind.COMMAND:
                yield commands((line.text, line.mark in marks) for line in run)
            case LineKind.COMMENT:
                yield from (f"💭 {line.text}" for line in run if line.text)
            case LineKind.TEXT:
                yield from (markdown.unlinked(line.text) for line in run)


def commands(listed: Iterable[tuple[str, bool]]) -> Span:
    """In plain text Telegram makes a link of «/rest», and a tap on that would run it."""
    return monospace("\n".join(f"{'✔️' if used else '▶️'} /{text}" for text, used in listed))


def _listed(reply: Reply, report: rp.PagesListed, seen: Seen) -> None:
    titles, shown, asked = report.titles, report.shown, clip(report.words, 60)
    if not titles:
        if asked and shown is not None:
            reply.say(f"📓 В тетради нет «{asked}». Все страницы: /page. {HOW_TO_BEGIN}")
        elif asked:
            reply.say(f"📖 Среди показанного нет «{asked}». Что мастер показывал: /page")
        elif shown is not None:
            reply.say(f"📓 Тетрадь пуста. {HOW_TO_BEGIN}")
            reply.offer([FIRST_EVENING])
        else:
            reply.say("📖 Мастер пока ничего не показывал. Его тетрадь открывается в личке: /page")
        return
    count = words.plural(len(titles), "страница", "страницы", "страниц")
    heading = f"«{asked}»" if asked else "Что показывал мастер" if shown is None else "Тетрадь"
    reply.say(["📓 ", bold(heading), f": {count}."])
    if shown and not asked:
        reply.say("👁 — группа видела цитаты, 🎬 — сцена.")

    def sign(title: str) -> str:
        return "🎬 " if title == seen.scene else "👁 " if shown and fold(title) in shown else ""

    turns = math.ceil(len(titles) / _LISTED)
    reply.offer(opening(t, sign(t)) for t in titles[report.page % turns * _LISTED :][:_LISTED])
    buttons.offer_turning(reply, ask.ListPages(report.words, report.page), turns)
