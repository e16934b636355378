"""Putting pages into the notebook, and taking them out."""

from bisect import bisect, insort
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from rules.model import events as ev
from rules.russian.text import clip, fold, tidy
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.denial import Denial, Denied
from tgbot.campaign.notebook import markdown, tables
from tgbot.campaign.notebook.page import MOST_PAGES, NOTES, PAGE_LENGTH, SHOWN, TITLE_LENGTH, Page
from tgbot.campaign.reports import Fact
from tgbot.game.notebook import pages
from tgbot.game.request import Request


def perform(request: Request, action: ask.WritingAction) -> Iterator[Fact]:
    notebook = request.notebook
    match action:
        case ask.WritePages():
            written = _write(request, action)
            if action.counted:
                yield written
        case ask.SetPicture(title, picture):
            if not notebook.page(key := fold(title := clip(tidy(title), TITLE_LENGTH))):
                put(request, [Page(title, "")])
            notebook.put(page := replace(pages.named(request, key), picture=picture))
            yield rp.PictureSet(page.title, SHOWN in notebook.marks(key))
        case ask.AddSecretNote(text):
            put(request, [page := _with_note(request, f"- {tidy(text)}")])
            yield rp.NoteKept(page.title)
        case ask.RemovePages(keys):
            yield rp.PagesRemoved(tuple(pages.named(request, key).title for key in keys))
            for key in keys:
                notebook.remove(key)


def put(request: Request, written: Sequence[Page]) -> None:
    """A new page goes after the one that it follows in the text, or else to the end."""
    known = {page.key: page for page in request.notebook.pages(whole=False)}
    if len(known.keys() | {page.key for page in written}) > MOST_PAGES:
        raise Denied(Denial.TOO_MANY_PAGES, limit=MOST_PAGES)
    taken = [page.position for page in known.values()]
    first = next((known[page.key].position for page in written if page.key in known), None)
    at = max((each for each in taken if first is None or each < first), default=(first or 1) - 1)
    for page in written:
        if old := known.get(page.key):
            at = old.position
        else:
            following = bisect(taken, at)
            at = at + (taken[following] - at) / 8 if following < len(taken) else at + 1
            insort(taken, at)
        request.notebook.put(replace(page, position=at, picture=old.picture if old else ""))


def _write(request: Request, action: ask.WritePages) -> rp.PagesWritten:
    notebook, shown = request.notebook, request.notebook.shown()
    pairs = [(notebook.page(page.key), page) for page in action.pages]
    put(request, action.pages)
    made = []
    for event in (event for each in action.prepares for event in request.play(each.prepared())):
        if isinstance(event, ev.Created | ev.Edited):
            made.append(event.who.name)
        elif isinstance(event, ev.Defined):
            made.append(event.definition.name)
    for key, mark in action.used:
        notebook.mark(key, mark)
    changed = [(old, new) for old, new in pairs if old and old.text != new.text]
    listed = ((page, tables.table_in(page.text)) for page in action.pages)
    return rp.PagesWritten(
        tuple(page.title for page in action.pages),
        sum(not old for old, _ in pairs),
        len(changed),
        tuple(n.title for o, n in changed if n.key in shown and o.quotations != n.quotations),
        tuple(dict.fromkeys(made)),
        tuple(_dead_links(request, action.pages)),
        tuple(page.title for page, table in listed if table and table.is_uneven),
    )


def _dead_links(request: Request, written: Sequence[Page]) -> Iterator[rp.Flaw]:
    keys = {page.key for page in request.notebook.pages(whole=False)} | tables.built_in().keys()
    links = {
        link: page.title
        for page in written
        for line in markdown.lines_of(page.text)
        for link in line.links
    }
    for link, title in links.items():
        if keys.isdisjoint(map(fold, markdown.titles_meant(link))):
            yield rp.Flaw(title, link)


def _with_note(request: Request, line: str) -> Page:
    """A page that is full goes on in the next one."""
    for title in (f"{NOTES} {n}" if n > 1 else NOTES for n in count(1)):
        page = request.notebook.page(fold(title)) or Page(title, "")
        if not page.text or len(page.text) + len(line) < PAGE_LENGTH:
            break
    return markdown.page_of(page.title, f"{page.text}\n{line}", page.level)
