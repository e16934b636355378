"""What the findings of a source come to in this game, tried out first or carried out."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rapidfuzz import fuzz

from rules import play
from rules.model import actions as do
from rules.model import events as ev
from rules.model.actions import Bring, Newcomer
from rules.model.campaign import Campaign
from rules.model.character import Character, Role
from rules.model.refusal import Refusal
from rules.russian.text import fold
from sheets_sync.importing.findings import Findings, Hero
from sheets_sync.tabs.tab import Row
from tgbot.campaign.reports import Arrival, Cargo
from tgbot.campaign.seen import Audience
from tgbot.game.request import Request
from tgbot.store import imports

_MISSPELT = 75  # the least likeness, of 100, of a name and its correction


def unload(request: Request, findings: Findings, shown: Sequence[str] | None) -> Cargo:
    """Change the request's game. What the rules refuse is named, and the rest goes on.

    `shown` are the heroes whom the preview said it would replace; None for the preview itself.
    """
    cargo = Cargo(private=request.seat.audience is Audience.GM)

    def attempt(name: str, step: Callable[[], None]) -> None:
        try:
            step()
        except Refusal as refusal:
            cargo.refused.append((name, refusal))

    for entry in findings.prices:  # first: what a name stands for decides a hero's armour and load
        attempt(str(entry["name"]), partial(_define, request, entry, cargo))
    attempt("", partial(_bring, request, findings, shown, cargo))
    known = {fold(each.name): each for each in reversed(request.seen.creatures)}
    for creature in findings.creatures:
        old = known.get(fold(creature.name))
        attempt(creature.name, partial(_admit, request, creature, old, cargo))
    if findings.has_purse and not (request.game.purse or request.game.purse_coins):
        attempt("Общак", partial(_fill_purse, request, findings, cargo))
    return cargo


def _fill_purse(request: Request, findings: Findings, cargo: Cargo) -> None:
    request.play(do.FillPurse(findings.purse_things, findings.purse_coins))
    cargo.purse = findings.purse_things, findings.purse_coins


def _play(request: Request, action: do.Define | do.Admit | do.SetFields) -> Sequence[ev.Event]:
    return request.play(action.prepared() if request.seat.audience is Audience.GM else action)


def _define(request: Request, entry: Row, cargo: Cargo) -> None:
    events = _play(request, do.Define(entry))
    cargo.prices += ((each.definition, each.old) for each in events if isinstance(each, ev.Defined))


def _admit(request: Request, creature: Hero, old: Character | None, cargo: Cargo) -> None:
    """An entry of that name takes the source's values, and keeps its others."""
    values = dict(creature.values)
    if creature.armor is not None:
        values["armor"] = creature.armor
    if "max_health" in values:
        values["health"] = values["max_health"]  # each copy comes out unhurt
    if old:
        _play(request, do.SetFields(old.id, values))
        cargo.creatures.append(Arrival(creature, request.character(old.id), "replaces", old))
        return
    events = _play(request, do.Admit(values, Role.TEMPLATE))
    made = next(event.who for event in events if isinstance(event, ev.Created))
    cargo.creatures.append(Arrival(creature, made, "new"))


def _bring(request: Request, party: Findings, shown: Sequence[str] | None, cargo: Cargo) -> None:
    """The game may have gone on since the preview: whoever has played meanwhile stays."""
    namesakes = _namesakes(request, party)
    fresh = [each.id for each in namesakes if each and _is_fresh(request, each)]
    replacing = [each for each in fresh if shown is None or each in shown]
    events = request.play(_action(party, namesakes, replacing))
    cargo.heroes = list(_arrivals(request, party, namesakes, replacing, events))


def _namesakes(request: Request, party: Findings) -> list[Character | None]:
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


def _action(
    party: Findings, namesakes: Sequence[Character | None], replacing: Sequence[str]
) -> Bring:
    pairs = zip(party.heroes, namesakes, strict=True)
    newcomers = (
        Newcomer(hero.values, old.id if old else None)
        for hero, old in pairs
        if not old or old.id in replacing
    )
    return Bring(tuple(newcomers), tuple(party.fields))


def _arrivals(
    request: Request,
    party: Findings,
    namesakes: Sequence[Character | None],
    replacing: Sequence[str],
    events: Sequence[ev.Event],
) -> Iterator[Arrival]:
    made = (event.who for event in events if isinstance(event, ev.Created))
    drops = [event for event in events if isinstance(event, ev.Dropped)]
    latest = {
        e.who.id: e.who for e in events if isinstance(e, ev.Created | ev.Dropped | ev.ConditionPut)
    }
    for written, old in zip(party.heroes, namesakes, strict=True):
        if old and old.id not in replacing:
            apart = Bring((Newcomer(written.values),), ())
            alone, _ = play.apply(Campaign(tag=""), apart, request.ruleset, request.dice)
            yield Arrival(written, alone.characters[0], "stays_out", old)
            continue
        hero = latest[next(made).id]
        dropped = tuple(item for drop in drops if drop.who.id == hero.id for item in drop.items)
        yield Arrival(written, hero, "replaces" if old else "new", old, dropped)
