"""Whose turn it is, and the buttons for it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.battle import morale, system
from rules.battle.skirmish.rounds import can_notice_ambush
from rules.model import actions as do
from rules.model.battle import Battlefield, Out, Skirmish
from rules.model.campaign import Campaign
from rules.model.draft import battle_of
from rules.model.ruleset import Ruleset
from tgbot import actions as ask
from tgbot.campaign import menus
from tgbot.campaign import reports as rp
from tgbot.campaign.seen import Seen
from tgbot.messages.controls import Control, Does
from tgbot.messages.envelopes import Colour
from tgbot.messages.reply import Reply
from tgbot.views import buttons
from tgbot.views.battle import menu, scene
from tgbot.views.words import RoundHeading


def _in_battle(label: str, does: Does, colour: Colour | None = None) -> Control:
    return Control(label, does, seen=buttons.BATTLE, colour=colour)


_SKIP, _UNDO = _in_battle("⏭ Пропустить", do.Skip()), _in_battle("↩️ Отменить", ask.Undo())
_REINFORCE = _in_battle("➕ Подкрепление…", menus.Reinforcements())
_CONDITIONS = _in_battle("🌀 Состояния", ask.ShowConditions())
TO_BATTLE = _in_battle("↩️ К бою", ask.Show("scene"))
_STOP = _in_battle("🏁 Закончить бой", do.StopBattle())


def word(reply: Reply, report: rp.TurnReport, seen: Seen, ruleset: Ruleset) -> None:
    game = seen.game
    match report:
        case rp.Turn(moves, whole):
            if reply.lines and not isinstance(reply.lines[-1], RoundHeading):
                reply.say("")
            if whole and isinstance(game.battle, Battlefield):
                reply.attachment = scene.picture(game.battle, seen, ruleset)
            elif whole and isinstance(game.battle, Skirmish) and not game.battle.question:
                reply.say(scene.line_up(game.battle, seen))
            if whole and game.battle:
                reply.say(*scene.afflicted(game.battle, seen))
            reply.say(scene.whose_turn(seen))
            _offer_turn(reply, game, moves)
        case rp.MovesListed():
            menu.word(reply, report, game)
        case rp.GmTools(besides):
            others = [game.character(each) for each in system.awaited(game) if each != besides]
            turns = [_in_battle(f"🎭 {other.name}…", ask.ShowTurn(other.id)) for other in others]
            buttons.offer_list(reply, turns)
            reply.offer([_SKIP, _REINFORCE, _UNDO, _CONDITIONS, *_morale("😨 Мораль", game), _STOP])
        case rp.Aftermath(loot):
            if loot and game.party:
                reply.offer([Control("💰 Собрать добычу", do.Loot(""), buttons.OWN_HERO)])
            playing = {hero.owner for hero in game.party}
            if any(game.character(each).owner not in playing for each in report.fallen):
                reply.offer([buttons.NEW_HERO])
            if game.party:
                reply.offer(buttons.awards(ruleset), per_row=4)
        case rp.Reminded():
            reply.say("⏰ Бой ждёт вашего хода.")


def shield_answers(by: str) -> list[Control]:
    take = _in_battle("Принять удар", do.AnswerShield(by, False), "primary")
    return [take, _in_battle("Пожертвовать щитом", do.AnswerShield(by, True))]


def _offer_turn(reply: Reply, game: Campaign, moves: Sequence[rp.Moves]) -> None:
    awaited = [game.character(each) for each in system.awaited(game)]
    if game.question:
        reply.offer(shield_answers(awaited[0].id))
        return
    if not awaited:
        reply.offer([replace(_SKIP, label="⏭ Пропустить раунд"), _CONDITIONS, _STOP])
        return
    if any(each.is_npc for each in awaited):
        reply.offer([_in_battle("🤖 Авто: ход за НПС", ask.PlayOn(), "primary")])
    if moves[1:]:
        _offer_shared(reply, game, moves)
    else:
        menu.offer(reply, moves[0], game, named=len(awaited) > 1)
    reply.offer(side_matters(game))


def _offer_shared(reply: Reply, game: Campaign, heroes: Sequence[rp.Moves]) -> None:
    """Several players may go in any order, so each button acts for whoever presses it."""

    def shared(label: str, action: do.FighterAction, colour: Colour | None = None) -> Control:
        return Control(label, action, buttons.OWN_FIGHTER, buttons.BATTLE, colour=colour)

    reached = dict.fromkeys(a.target for hero in heroes for a in hero.strikes if a.weapon is None)
    targets = [game.character(each) for each in reached][: menu.MOST_TARGETS]
    reply.offer(shared(f"⚔️ {each.name}", do.Attack("", each.id), "danger") for each in targets)
    advance = [] if all(hero.strikes for hero in heroes) else [shared("👣 Вперёд", do.Move(""))]
    own = _in_battle("⋯ Мои действия", ask.ShowTurn())
    reply.offer([*advance, own, shared("Конец хода", do.EndTurn(""))])


def side_matters(game: Campaign) -> Iterator[Control]:
    """What may be done at this moment, whoever is awaited."""
    battle = battle_of(game)
    if isinstance(battle, Skirmish) and can_notice_ambush(battle):
        yield _in_battle("👁 Заметить засаду (мастер)", do.NoticeAmbush())
    if broken := [side for side in (0, 1) if battle.morale[side].broken]:
        npcs = tuple(fighter.id for fighter in morale.npcs_of(game, broken[0]))
        yield _in_battle("🏃 НПС бегут", do.Withdraw(npcs, Out.FLED))
        yield _in_battle("🏳️ НПС сдаются", do.Withdraw(npcs, Out.SURRENDERED))
    elif any(nerve.offered for nerve in battle.morale):
        yield from _morale("😨 Мораль (мастер)", game)
    for searcher in (game.character(f.id) for f in battle.standing() if f.search):
        yield _in_battle(f"🔎 {searcher.name}: бросить поиски", do.AbandonSearch(searcher.id))


def _morale(label: str, game: Campaign) -> Iterator[Control]:
    if morale.npcs_of(game, 0) or morale.npcs_of(game, 1):
        yield _in_battle(label, do.RollMorale(morale.shaken_side(game)))
