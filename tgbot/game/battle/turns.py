"""What comes after a result: whose turn it is and what they can do, or what is left to settle."""

from collections.abc import Iterator, Sequence

from rules.battle import system
from rules.model import events as ev
from rules.model.battle import Skirmish
from rules.model.campaign import Campaign
from rules.model.ruleset import Ruleset
from rules.things import piles
from tgbot.campaign import calendar
from tgbot.campaign import reports as rp
from tgbot.campaign.record import Record
from tgbot.campaign.reports import Fact
from tgbot.game.battle import menu
from tgbot.game.request import Request
from tgbot.store import speech

# After these the whole scene is shown again, and not only whose turn it is.
_NEW_SCENE = (ev.BattleBegan, ev.RoundBegan, ev.InitiativeRolled)


def follow_up(
    was: Campaign, game: Campaign, facts: Sequence[Fact], ruleset: Ruleset
) -> Iterator[Fact]:
    def any_of(*kinds: type) -> bool:
        return any(isinstance(fact, kinds) for fact in facts)

    levelled = {f.who.id: game.character(f.who.id) for f in facts if isinstance(f, ev.LevelGained)}
    if living := tuple(hero for hero in levelled.values() if hero.alive):
        yield rp.PicksAwaited(living)
    if any_of(ev.BattleEnded):
        fought = {fighter.id for fighter in was.battle.fighters} if was.battle else set()
        fought |= {fact.who.id for fact in facts if isinstance(fact, ev.Died)}
        fallen = tuple(hero.id for hero in game.roster if hero.id in fought and not hero.alive)
        yield rp.Aftermath(any(body.is_npc for body in piles.lootable(game, ruleset)), fallen)
    if not game.battle:
        return
    awaited = system.awaited(game)
    moved_on = game.battle != was.battle or any_of(ev.MoraleRolled)
    if moved_on or any(_arms(game, each) != _arms(was, each) for each in awaited):
        new_half = isinstance(was.battle, Skirmish) and not {*awaited} & {*system.awaited(was)}
        yield turn(game, ruleset, whole=new_half or not was.battle or any_of(*_NEW_SCENE))


def newly_awaited(before: Record, after: Record) -> set[int]:
    """The people who have to be called: each one once a turn, and again for a question."""
    now = _awaited_people(after)
    if calendar.turn_of(before.game) != calendar.turn_of(after.game):
        return now
    return now - _awaited_people(before)


def teaches(request: Request, before: Record) -> bool:
    """Whether a player is called who has yet to be told that a reply is enough. It counts."""
    record = request.record
    if not record.settings.hints or record.game.question:
        return False
    players = {hero.owner for hero in map(record.game.character, system.awaited(record.game))}
    called = newly_awaited(before, record) & players
    return sum(speech.teach(request.db, request.campaign_id, user) for user in called) > 0


def _awaited_people(record: Record) -> set[int]:
    return {record.player_of(record.game.character(each)) for each in system.awaited(record.game)}


def turn(game: Campaign, ruleset: Ruleset, whole: bool) -> rp.Turn:
    awaited = system.awaited(game)
    heroes = [each for each in awaited if not game.character(each).is_npc]
    if heroes[1:]:  # they share their buttons
        blows = (rp.Moves(game.character(h), menu.strikes(game, h, ruleset)) for h in heroes)
        return rp.Turn(tuple(blows), whole)
    return rp.Turn(tuple(menu.moves(game, each, ruleset) for each in heroes or awaited[:1]), whole)


def _arms(game: Campaign, fighter_id: str) -> tuple[object, ...]:
    """What a fighter's buttons depend on, outside the battle itself."""
    fighter = game.character(fighter_id)
    return fighter.hands, fighter.belt, fighter.spells, fighter.techniques
