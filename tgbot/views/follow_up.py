"""What comes after a result in the same message: whose turn it is, and the next buttons."""

from collections.abc import Sequence

from rules.adventure import inventory
from rules.combat import system
from rules.model import events as ev
from rules.model.battle import Battlefield, Skirmish
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.ruleset import Ruleset
from tgbot.campaign.record import Record
from tgbot.messages.reply import Button, Reply
from tgbot.views import battle_buttons, buttons, scene, words

# After these the whole scene is shown again, and not only whose turn it is.
_NEW_SCENE = (ev.BattleBegan, ev.RoundBegan, ev.InitiativeRolled)


def follow_up(
    reply: Reply, before: Record, record: Record, events: Sequence[ev.Event], ruleset: Ruleset
) -> None:
    if record.game is before.game:
        return
    was, game = before.game, record.game
    levelled = {e.who.id: game.character(e.who.id) for e in events if isinstance(e, ev.LevelGained)}
    _offer_picks(reply, list(levelled.values()), ruleset)
    if any(isinstance(event, ev.BattleEnded) for event in events):
        _offer_aftermath(reply, record, ruleset)
    awaited = system.awaited(game)
    if game.battle != was.battle or any(_arms(game, each) != _arms(was, each) for each in awaited):
        new_half = isinstance(was.battle, Skirmish) and not {*awaited} & {*system.awaited(was)}
        new_scene = not was.battle or any(isinstance(event, _NEW_SCENE) for event in events)
        prompt_turn(reply, record, ruleset, whole=new_scene or new_half)


def _arms(game: Campaign, fighter_id: str) -> tuple[object, ...]:
    """What a fighter's buttons depend on, outside the battle itself."""
    fighter = game.character(fighter_id)
    return fighter.hands, fighter.belt, fighter.spells, fighter.techniques


def prompt_turn(reply: Reply, record: Record, ruleset: Ruleset, whole: bool = True) -> None:
    if not (battle := record.game.battle):
        return
    if reply.lines and not reply.lines[-1].startswith("\n"):
        reply.say("")
    if whole and isinstance(battle, Battlefield):
        reply.attachment = scene.picture(battle, record)
    elif whole and isinstance(battle, Skirmish) and not battle.question:
        reply.say(scene.line_up(battle, record))
    line, players = scene.whose_turn(record)
    reply.say(line)
    reply.mentions += players
    battle_buttons.offer_turn(reply, record.game, ruleset)


def _offer_picks(reply: Reply, heroes: list[Character], ruleset: Ruleset) -> None:
    if living := [hero for hero in heroes if hero.alive]:
        reply.say(f"{words.names(living)}: выберите улучшение кнопкой или позже, через /levelup.")
    if len(living) > 2:
        buttons.offer_shared_picks(reply, living, ruleset)
        return
    for hero in living:
        buttons.offer_picks(reply, hero, ruleset, named=len(living) > 1)


def _offer_aftermath(reply: Reply, record: Record, ruleset: Ruleset) -> None:
    game = record.game
    if any(body.is_npc for body in inventory.lootable(game, ruleset)) and game.party:
        reply.offer([Button(label="💰 Собрать добычу", line="loot всех")])
    if any(not hero.alive and not hero.benched for hero in game.roster):
        reply.offer([buttons.NEW_HERO])
    if game.party:
        reply.offer(buttons.awards(ruleset), per_row=4)
