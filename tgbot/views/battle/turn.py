"""Whose turn it is, and the buttons for it."""

from typing import assert_never

from rules.model.battle import Battlefield, Skirmish
from rules.model.ruleset import Ruleset
from tgbot.campaign import reports as rp
from tgbot.campaign.seen import Seen
from tgbot.messages.controls import Control, Say
from tgbot.messages.reply import Reply
from tgbot.views import buttons
from tgbot.views.battle import buttons as battle_buttons
from tgbot.views.battle import scene


def word(reply: Reply, report: rp.TurnReport, seen: Seen, ruleset: Ruleset) -> None:
    game = seen.game
    match report:
        case rp.Turn(moves, whole):
            # A round's heading has its own blank line above it.
            if reply.lines and not str(reply.lines[-1]).startswith("\n"):
                reply.say("")
            if whole and isinstance(game.battle, Battlefield):
                reply.attachment = scene.picture(game.battle, seen, ruleset)
            elif whole and isinstance(game.battle, Skirmish) and not game.battle.question:
                reply.say(scene.line_up(game.battle, seen))
            if whole and game.battle:
                reply.say(*scene.afflicted(game.battle, seen))
            reply.say(scene.whose_turn(seen))
            battle_buttons.offer_turn(reply, game, moves)
        case rp.Menu(moves):
            reply.say(f"{game.character(moves.by).name}: что делаем?")
            battle_buttons.offer_everything(reply, game, moves)
        case rp.GmTools(besides):
            battle_buttons.offer_gm_tools(reply, game, besides)
        case rp.Aftermath(loot):
            if loot and game.party:
                reply.offer([Control("💰 Собрать добычу", Say("loot всех"))])
            if any(not hero.alive and not hero.benched for hero in game.roster):
                reply.offer([buttons.NEW_HERO])
            if game.party:
                reply.offer(buttons.awards(ruleset), per_row=4)
        case rp.Reminded():
            reply.say("⏰ Бой ждёт вашего хода.")
        case _:
            assert_never(report)
