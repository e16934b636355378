"""Running a battle: the GM's commands."""

import re

from rules.battle import fighters, morale, system
from rules.characters import bestiary
from rules.model import actions as do
from rules.model.battle import Battlefield, Out
from rules.model.draft import battle_of
from tgbot.actions import PlayOn
from tgbot.campaign import menus
from tgbot.campaign.denial import Denial
from tgbot.chat.call import Call
from tgbot.chat.commands.battle.orders import set_autopilot
from tgbot.chat.reading import encounter, lookup, phrases
from tgbot.chat.registry import LONG, Takes, command
from tgbot.views import manual
from tgbot.views.battle import foes
from tgbot.views.mistakes import battle as says


def _start(call: Call, on_field: bool) -> None:
    call.require_gm(Denial.GM_BATTLE)
    if call.game.battle:
        call.change.check(do.StartBattle(()))  # whoever is named, the answer is the same
    call.do(encounter.read(call, call.text, on_field))


# With no words, the battle that is on is shown to anyone, or the GM picks a foe.
@command(manual.BATTLE, longest=LONG, takes=Takes.LIST, bare=menus.Foes())
def on_battle(call: Call) -> None:
    _start(call, on_field=False)


@command(manual.FIELD, longest=LONG, takes=Takes.LIST, bare=menus.Foes())
def on_field(call: Call) -> None:
    _start(call, on_field=True)


@command(manual.JOIN, acts=True, takes=Takes.LIST)
def on_join(call: Call) -> None:
    game, battle = call.game, battle_of(call.game)
    hero = call.stand_in or call.own_hero
    if not call.text and call.is_gm and (not hero or game.fighter(hero.id)):
        call.do(menus.Reinforcements())
        return
    text, *stance = re.split(
        r"(?:^|\s)(против|ко?|на сторону)\s", call.text, maxsplit=1, flags=re.I
    )
    slot = re.fullmatch(r"(?:на\s+)?(\d{1,9})", text.strip())
    recruits = [] if slot else encounter.recruits(call, text, isinstance(battle, Battlefield))
    if recruits and call.stand_in:
        call.usage(says.JOINER_NAMED_TWICE)
    recruits = recruits or [do.Recruit(call.actor.id, int(slot[1]) if slot else None)]
    newcomers = [bestiary.lookup(game, r.id, call.ruleset) for r in recruits]
    for newcomer in newcomers:
        call.require_control(newcomer)
    if stance:
        other = fighters.fighting(game, lookup.character(call, stance[1]).id)
        side = 1 - other.side if stance[0].lower() == "против" else other.side
    elif (usual := system.usual_side(game, newcomers[0].id, newcomers[0].is_npc)) is not None:
        side = usual
    else:
        options = {str(side): name for side, name in enumerate(foes.sides(game))}
        side = int(call.ask("?side", call.with_example(says.WHICH_SIDE), options))
    call.do(do.Join(tuple(recruits), side))


@command(manual.ALERT, gm=True)
def on_alert(call: Call) -> None:
    leader = lookup.character(call, call.text).id if call.text else None
    call.do(do.NoticeAmbush(leader))


@command(manual.NEXT, gm=True)
def on_next(call: Call) -> None:
    battle_of(call.game)
    call.do(do.Skip(tuple(who.id for who in lookup.characters(call, call.text))))


@command(manual.AUTO, gm=True)
def on_auto(call: Call) -> None:
    if phrases.yes_or_no(call.text) is not None:
        call.usage(says.WHOSE_AUTOPILOT)
    if call.text:
        set_autopilot(call)
    else:
        call.do(PlayOn())


@command(manual.MORALE, gm=True)
def on_morale(call: Call) -> None:
    game = call.game
    text, flee = phrases.flag(call.text, r"бег\w*|бежать|убега\w+")
    text, surrender = phrases.flag(text, r"сда\w+|плен")
    named = [fighters.fighting(game, c.id) for c in lookup.characters(call, text)]
    side = named[0].side if named else morale.shaken_side(game)
    if flee and surrender:
        call.usage(says.FLEE_OR_SURRENDER)
    if flee or surrender:
        ids = tuple(dict.fromkeys(fighter.id for fighter in named or morale.npcs_of(game, side)))
        call.do(do.Withdraw(ids, Out.FLED if flee else Out.SURRENDERED))
    elif any(fighter.side != side for fighter in named):
        call.usage(says.MORALE_OF_ONE_SIDE)
    else:
        call.do(do.RollMorale(side))


@command(manual.STOP, gm=True)
def on_stop(call: Call) -> None:
    if not phrases.is_word("бо[йя]", call.text):
        call.require_no_words()
    call.do(do.StopBattle())
