"""Where we are, what we mean to do, and what a returning person has missed."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from rules.model import events as ev
from rules.model.battle import Skirmish
from rules.russian.text import fold
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.denial import Denial, Denied
from tgbot.campaign.reports import Fact, OwedListed, PicksAwaited, SettingsListed
from tgbot.game.battle import orders, turns
from tgbot.game.request import Request
from tgbot.store import journal

SCENE_LENGTH, NOTE_LENGTH, MOST_NOTES = 600, 300, 20
_RECALLED = 5  # entries of the journal in a recap
_HEADLINES = ev.BattleBegan | ev.BattleEnded | ev.Joined | ev.Left | ev.Died | ev.Revived
# A recap shows these as they stand now.
_ROUTINE = (
    ev.BattleEvent
    | ev.SkirmishEvent
    | ev.FieldEvent
    | SettingsListed
    | rp.OrderReport
    | rp.AutomaticReport
    | rp.StoryReport
)
_FOLLOWED = ("health", "level", "xp", "coins")


def perform(request: Request, action: ask.StoryAction) -> Iterator[Fact]:
    notes = request.record.notes
    match action:
        case ask.SetScene(text):
            request.update(scene=_fitting(text, SCENE_LENGTH))
            yield rp.SceneShown(changed=True)
        case ask.AddNote(text):
            if fold(text) in (known := list(map(fold, notes))):
                raise Denied(Denial.SAME_NOTE, number=known.index(fold(text)) + 1)
            if len(notes) >= MOST_NOTES:
                raise Denied(Denial.TOO_MANY_NOTES, limit=MOST_NOTES)
            request.update(notes=(*notes, _fitting(text, NOTE_LENGTH)))
            yield rp.NoteChanged(text, len(notes) + 1, added=True)
        case ask.RemoveNote(number):
            if not 1 <= number <= len(notes):
                raise Denied(Denial.NO_SUCH_NOTE)
            request.update(notes=notes[: number - 1] + notes[number:])
            yield rp.NoteChanged(notes[number - 1], number, added=False)
        case ask.ShowStory("scene"):
            yield rp.SceneShown(changed=False)
        case ask.ShowStory("notes"):
            yield rp.NotesListed()
        case ask.ShowStory():
            yield _recap(request)
            yield from list(_awaited(request)) or [rp.NothingAwaited()]
        case _:
            assert_never(action)


def gist_of(facts: Sequence[Fact]) -> list[Fact] | None:
    """What a recap tells of a move in battle and the like. None: all that the chat was told."""
    if not any(isinstance(fact, _ROUTINE) for fact in facts):
        return None
    return [fact for fact in facts if isinstance(fact, _HEADLINES)]


def _fitting(text: str, limit: int) -> str:
    if len(text) > limit:
        raise Denied(Denial.TEXT_TOO_LONG, limit=limit)
    return text


def _recap(request: Request) -> rp.Recap:
    db, campaign_id, person = request.db, request.campaign_id, request.seat.person
    own = journal.last_by(db, campaign_id, person.id, person.name)
    missed, earlier = journal.after(db, campaign_id, own.id if own else 0, _FOLLOWED)
    entries = journal.headlines(db, campaign_id, own.id if own and missed else 0, _RECALLED)
    shifts = tuple(
        rp.Shift(hero, field, was)
        for hero in (request.game.roster if own else ())
        for field in _FOLLOWED
        if (was := earlier.get(f"characters/{hero.id}/{field}")) is not None
        and was != getattr(hero, field)
        and not hero.is_npc
    )
    return rp.Recap(own.at if own else None, missed, tuple(entries), shifts)


def _awaited(request: Request) -> Iterator[Fact]:
    record, game, hero = request.record, request.game, request.seat.hero(request.game)
    if any(each.owed and each.alive for each in game.characters):
        yield OwedListed()
    if hero and hero.alive and hero.picks:
        yield PicksAwaited((hero,))
    if away := tuple(c for c in game.characters if c.id in record.away and c.alive):
        yield rp.Autopilot(away, on=True)
    if hero and request.seat.aside and (order := orders.of(record, hero.id)):
        yield rp.OrderStands(hero, order)
    if game.battle:
        yield turns.turn(game, request.ruleset, whole=isinstance(game.battle, Skirmish))
