"""Offering a party that was found in a group's own sheet, and the GM's answer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from rules.characters.arrivals import bring
from rules.model import events as ev
from rules.model import limits
from rules.model.actions import Bring, Newcomer
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.effects.events import ConditionPut
from rules.model.refusal import Refusal
from rules.russian.text import fold
from sheets_sync.importing.party import Party
from tgbot import actions as ask
from tgbot.campaign.denial import Denial, Denied
from tgbot.campaign.reports import Arrival, Fact, ImportDeclined, Offer, PartyImported, PartyOffered
from tgbot.game.request import Request
from tgbot.store import imports, journal, sheets

_MISSPELT = 75  # the least likeness, of 100, of a name and its correction


def offer(request: Request, found: Offer) -> PartyOffered:
    """Keep it for the GM's answer, in place of any earlier one."""
    party, arrivals, refusal = found.party, tuple[Arrival, ...](), None
    if party and len(party.heroes) <= limits.HEROES:
        namesakes = _namesakes(request, party)
        found = replace(found, replacing=[c.id for c in namesakes if c and _is_fresh(request, c)])
        action = _action(party, namesakes, found.replacing)
        try:
            _, events = bring(request.game, action.newcomers, action.fields, request.ruleset)
            arrivals = tuple(_arrivals(request, party, namesakes, found.replacing, events))
        except Refusal as error:
            refusal = error
    number = imports.put(request.db, request.campaign_id, found)
    return PartyOffered(number, found, arrivals, refusal)


def answer(request: Request, action: ask.ImportAction) -> Iterator[Fact]:
    db, campaign_id, thread_id = request.db, request.campaign_id, request.seat.thread_id
    waiting, asker = imports.waiting(db, campaign_id), request.seat.person.id
    if isinstance(action, ask.SeekParty):
        if waiting and waiting[1].spreadsheet:
            sheets.ask(db, campaign_id, "link", thread_id, waiting[1].spreadsheet, asker)
        elif waiting:
            yield offer(request, waiting[1])
        elif sheets.spreadsheet_of(db, campaign_id):
            sheets.ask(db, campaign_id, "import", thread_id)
        else:
            raise Denied(Denial.NOTHING_TO_IMPORT)
        return
    if not waiting or action.number not in (None, waiting[0]):
        raise Denied(Denial.STALE_IMPORT if action.number else Denial.NOTHING_TO_IMPORT)
    found = waiting[1]
    imports.close(db, campaign_id)
    if found.spreadsheet:
        sheets.ask(db, campaign_id, "adopt", thread_id, found.spreadsheet, asker)
    if action.accepted and found.party:
        yield _take(request, found.party, found.replacing)
    else:
        yield ImportDeclined(linking=bool(found.spreadsheet))


def _take(request: Request, party: Party, shown: Sequence[str]) -> PartyImported:
    """The game may have gone on since the preview: whoever has played meanwhile stays."""
    db, campaign_id, namesakes = request.db, request.campaign_id, _namesakes(request, party)
    replacing = [c.id for c in namesakes if c and c.id in shown and _is_fresh(request, c)]
    events = request.play(_action(party, namesakes, replacing))
    arrivals = tuple(_arrivals(request, party, namesakes, replacing, events))
    for arrival in arrivals:
        if arrival.fate != "stays_out" and arrival.hero != arrival.namesake:
            imports.note_arrival(
                db, campaign_id, arrival.hero.id, journal.revision(db, campaign_id)
            )
    return PartyImported(arrivals)


def _namesakes(request: Request, party: Party) -> list[Character | None]:
    """For each hero, whom the game has by that name, or by a misspelling in an earlier import."""
    by_name = {fold(c.name): c for c in request.game.characters}
    found = [by_name.pop(fold(hero.name), None) for hero in party.heroes]
    if not any(found):
        return found  # nothing says that this source corrects an earlier one
    earlier = imports.imported(request.db, request.campaign_id)
    missing = [c for c in by_name.values() if c.id in earlier and _is_fresh(request, c)]
    for index, hero in enumerate(party.heroes):
        alike = [c for c in missing if fuzz.ratio(fold(c.name), fold(hero.name)) > _MISSPELT]
        if not found[index] and len(alike) == 1:
            found[index] = alike[0]
            missing.remove(alike[0])
    return found


def _is_fresh(request: Request, character: Character) -> bool:
    if character.is_npc or request.game.fighter(character.id):
        return False
    came = imports.imported(request.db, request.campaign_id).get(character.id)
    return not imports.has_played(request.db, request.campaign_id, character.id, came)


def _action(party: Party, namesakes: Sequence[Character | None], replacing: Sequence[str]) -> Bring:
    pairs = zip(party.heroes, namesakes, strict=True)
    newcomers = (
        Newcomer(hero.values, old.id if old else None)
        for hero, old in pairs
        if not old or old.id in replacing
    )
    return Bring(tuple(newcomers), tuple(party.fields))


def _arrivals(
    request: Request,
    party: Party,
    namesakes: Sequence[Character | None],
    replacing: Sequence[str],
    events: Sequence[ev.Event],
) -> Iterator[Arrival]:
    made = (event.who for event in events if isinstance(event, ev.Created))
    drops = [event for event in events if isinstance(event, ev.Dropped)]
    latest = {
        e.who.id: e.who for e in events if isinstance(e, ev.Created | ev.Dropped | ConditionPut)
    }
    for written, old in zip(party.heroes, namesakes, strict=True):
        if old and old.id not in replacing:
            alone, _ = bring(Campaign(tag=""), [Newcomer(written.values)], (), request.ruleset)
            yield Arrival(written, alone.characters[0], "stays_out", old)
            continue
        hero = latest[next(made).id]
        dropped = tuple(item for drop in drops if drop.who.id == hero.id for item in drop.items)
        yield Arrival(written, hero, "replaces" if old else "new", old, dropped)
