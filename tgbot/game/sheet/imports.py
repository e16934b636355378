"""Offering what a group's own sheet holds, the GM's corrections, and the answer."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from functools import cache

from config.vocabulary import load_vocabulary
from sheets_sync.importing.findings import Findings
from sheets_sync.importing.reading import read_source
from sheets_sync.importing.vocabulary import Vocabulary
from sheets_sync.tabs.pages import digest
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.denial import Denial, Denied
from tgbot.campaign.seen import Audience
from tgbot.game.audiences import secrets
from tgbot.game.request import Request
from tgbot.game.sheet import links
from tgbot.game.sheet.cargo import unload
from tgbot.store import imports, journal, sheets


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary(load_vocabulary("headers"))


def offer(request: Request, found: rp.Offer) -> rp.ImportOffered:
    """Keep it for the GM's answer, in place of any earlier one."""
    return _show(
        request, imports.put(request.db, request.campaign_id, _is_private(request), found), found
    )


def answer(request: Request, action: ask.ImportAction) -> Iterator[rp.Fact]:
    waiting = imports.waiting(request.db, request.campaign_id, _is_private(request))
    if isinstance(action, ask.SeekImport):
        yield from _seek(request, waiting[1] if waiting else None)
        return
    if not waiting or action.number not in (None, waiting[0]):
        raise Denied(Denial.STALE_IMPORT if action.number else Denial.NOTHING_TO_IMPORT)
    number, found = waiting
    if isinstance(action, ask.AnswerImport):
        yield _close(request, number, found, action.accepted)
    elif isinstance(action, ask.CorrectImport):
        kept = found.corrections if action.corrections else []
        for new in action.corrections:
            kept = [*(each for each in kept if not new.outdates(each)), new]
        found.corrections = kept
        yield _show(request, number, found)
    elif action.menu == "preview":
        yield _show(request, number, found)
    else:
        preview = _tried(request, number, found, unloading=action.menu == "remarks")
        yield rp.ImportBrowsed(preview, action.menu, action.picked, action.page)


def _is_private(request: Request) -> bool:
    return request.seat.audience is Audience.GM


def _seek(request: Request, found: rp.Offer | None) -> Iterator[rp.Fact]:
    db, campaign_id = request.db, request.campaign_id
    if found and found.spreadsheet:
        links.leave(request, "link", found.spreadsheet)
    elif found and not (found.tab_ids or found.too_many_tabs):
        yield offer(request, found)
    elif sheets.spreadsheet_of(db, campaign_id):
        links.leave(request, "import")
    else:
        raise Denied(Denial.NOTHING_TO_IMPORT)


def _read(request: Request, found: rp.Offer) -> Findings:
    return read_source(found.pages, found.corrections, vocabulary(), request.seen.ruleset)


def _tried(request: Request, number: int, found: rp.Offer, unloading: bool) -> rp.ImportOffered:
    """It is tried on the game as its readers know it, and nothing of that is kept."""
    findings, cargo = _read(request, found), rp.Cargo(private=_is_private(request))
    if unloading:
        game = request.game if cargo.private else secrets.taken_out(request.game)
        trial = copy(request)
        trial.update(game=game)
        cargo = unload(trial, findings, None)
    return rp.ImportOffered(number, found, findings, cargo)


def _show(request: Request, number: int, found: rp.Offer) -> rp.ImportOffered:
    preview = _tried(request, number, found, unloading=True)
    replaced = (each for each in preview.cargo.heroes if each.fate == "replaces")
    imports.amend(request.db, number, replace(found, replacing=[x.hero.id for x in replaced]))
    return preview


def _close(request: Request, number: int, found: rp.Offer, accepted: bool) -> rp.Fact:
    db, campaign_id = request.db, request.campaign_id
    imports.close(db, number)
    if found.spreadsheet:
        links.leave(request, "adopt", found.spreadsheet)
    if not accepted:
        return rp.ImportDeclined(linking=bool(found.spreadsheet))
    cargo = unload(request, findings := _read(request, found), found.replacing)
    _watch_old_tabs(request, found, findings)
    for arrival in cargo.heroes:
        if arrival.fate != "stays_out" and arrival.hero != arrival.namesake:
            imports.note_arrival(
                db, campaign_id, arrival.hero.id, journal.revision(db, campaign_id)
            )
    return rp.Imported(cargo)


def _watch_old_tabs(request: Request, found: rp.Offer, findings: Findings) -> None:
    db, campaign_id = request.db, request.campaign_id
    spreadsheet = found.spreadsheet or sheets.spreadsheet_of(db, campaign_id) or ""
    pages = {page.title: page for page in found.pages if page.title in found.tab_ids}
    for destination in ("party", "creatures", "prices", "purse"):
        for page in filter(None, (pages.pop(t, None) for t in findings.tabs_of(destination))):
            place = spreadsheet, found.tab_ids[page.title], found.moved.get(page.title, page.title)
            cells = "" if page.cut else digest(page.grid)
            tab = imports.OldTab(*place, cells, destination, _is_private(request))
            imports.watch(db, campaign_id, tab)
