"""Finding, opening and showing pages."""

import re
from collections.abc import Iterator

from rules.characters import bestiary
from rules.russian.text import fold
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.denial import Denial, Denied
from tgbot.campaign.notebook import markdown, tables
from tgbot.campaign.notebook.page import SHOWN, Page
from tgbot.campaign.reports import Fact, Occasion
from tgbot.campaign.seen import Audience
from tgbot.game.audiences import notebook as visible
from tgbot.game.request import Request

_ENDING = re.compile(r"(?<=\w{3})(?:[ая]ми|[ое]го|[ое]му|[аоеыия][мхв]|[аеиоуыэюяьй]{1,2})$")


def perform(request: Request, action: ask.PageAction) -> Iterator[Fact]:
    notebook, whole = request.notebook, audience(request) is Audience.GM
    match action:
        case ask.ListPages(words, number):
            titles = tuple(page.title for page in search(request, words))
            yield rp.PagesListed(titles, notebook.shown() if whole else None, words, number)
        case ask.OpenPage(key) if whole:
            yield opened(request, linked(request, key) or named(request, key))
        case ask.OpenPage(key):
            if not (page := visible.page(Audience.GROUP, notebook, key)):
                raise Denied(Denial.NO_SUCH_PAGE)
            yield rp.PageQuoted(page.title, page.quotations, notebook.picture(page.picture))
        case ask.RevealPage(key, as_scene):
            page = named(request, key)
            notebook.mark(key, SHOWN)
            for who in request.game.named:
                if who.unmet and fold(who.name) == key:
                    request.update(game=bestiary.met(request.game, who))
            if as_scene:
                request.update(scene=page.title)
                yield rp.SceneShown(changed=True)
            yield opened(request, page, Occasion.SCENE if as_scene else Occasion.REVEALED)
        case ask.BeginAdventure(key):
            yield rp.AdventureBegun((page := named(request, key)).title, bool(request.game.party))
            yield opened(request, page)
        case ask.UseLine(key, mark):
            page = named(request, key)
            if mark not in (each for _, each in tables.commands_in(page.text)):
                raise Denied(Denial.NO_SUCH_LINE)
            notebook.mark(key, mark)
            request.for_the_group = True
            yield rp.LineUsed(page.title)
        case ask.ExportNotebook():
            require_privacy(request)
            if not (pages := notebook.pages()):
                raise Denied(Denial.EMPTY_NOTEBOOK)
            pictures = sum(bool(page.picture) for page in pages)
            yield rp.NotebookExported(markdown.written(pages), len(pages), pictures)


def audience(request: Request) -> Audience:
    """In a solo game, the game's own chat is the GM's private one."""
    seat = request.seat
    return Audience.GM if seat.is_gm and seat.private else seat.audience


def require_privacy(request: Request) -> None:
    if audience(request) is not Audience.GM:
        raise Denied(Denial.NOTEBOOK_IN_PRIVATE)


def titles(request: Request, for_whom: Audience) -> list[str]:
    return [page.title for page in visible.pages(for_whom, request.notebook, whole=False)]


def named(request: Request, key: str) -> Page:
    if not (page := request.notebook.page(key)):
        raise Denied(Denial.NO_SUCH_PAGE)
    return page


def linked(request: Request, link: str) -> Page | None:
    """A page of the notebook, or else a built-in table."""
    keys = list(map(fold, markdown.titles_meant(link)))
    own = next(filter(None, map(request.notebook.page, keys)), None)
    return own or next(filter(None, map(tables.built_in().get, keys)), None)


def opened(request: Request, page: Page, occasion: Occasion = Occasion.ASKED) -> rp.PageOpened:
    notebook = request.notebook
    links = dict.fromkeys(link for line in markdown.lines_of(page.text) for link in line.links)
    others = filter(None, (linked(request, link) for link in links))
    ways = dict.fromkeys(each.title for each in others if each.key != page.key)
    picture = notebook.picture(page.picture)
    return rp.PageOpened(page, notebook.marks(page.key), tuple(ways), picture, occasion)


def search(request: Request, words: str) -> list[Page]:
    """Those that the asker may see and that hold every word, in any case. Titles come first."""
    stems = [_ENDING.sub("", word) for word in re.findall(r"\w+", fold(words))[:10]]
    pages = visible.pages(audience(request), request.notebook, whole=bool(words))
    if not stems:
        return [] if words else pages
    patterns = [re.compile(rf"{stem}(?<!\w{stem})") for stem in stems]

    def holds(text: str) -> bool:
        text = text.casefold().replace("ё", "е")
        return all(pattern.search(text) for pattern in patterns)

    found = [page for page in pages if holds(f"{page.title}\n{page.text}")]
    return sorted(found, key=lambda page: not holds(page.title))
