"""Where we are, what we mean to do, and what a returning person has missed."""

from collections.abc import Iterator

from rules.model.battle import Skirmish
from rules.russian.text import fold
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.denial import Denial, Denied
from tgbot.campaign.reports import Fact, OwedListed, PicksAwaited
from tgbot.game import recap
from tgbot.game.battle import orders, turns
from tgbot.game.request import Request

SCENE_LENGTH, NOTE_LENGTH, MOST_NOTES = 600, 300, 20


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
            yield recap.read(request)
            yield from list(_awaited(request)) or [rp.NothingAwaited()]


def _fitting(text: str, limit: int) -> str:
    if len(text) > limit:
        raise Denied(Denial.TEXT_TOO_LONG, limit=limit)
    return text


def _awaited(request: Request) -> Iterator[Fact]:
    record, game, hero = request.record, request.game, request.seat.hero(request.game)
    if any(each.owed and each.alive for each in game.characters):
        yield OwedListed()
    if hero and hero.alive and hero.picks:
        yield PicksAwaited((hero,))
    if away := tuple(c for c in game.characters if c.id in record.away and c.alive):
        yield rp.Autopilot(away, on=True)
    if hero and request.seat.out_of_sight and (order := orders.of(record, hero.id)):
        yield rp.OrderStands(hero, order)
    if game.battle:
        yield turns.turn(game, request.ruleset, whole=isinstance(game.battle, Skirmish))
