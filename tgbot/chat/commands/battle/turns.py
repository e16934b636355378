"""A fighter's turn, in either system."""

from functools import partial

from rules.battle import backpack_search, skirmish
from rules.model import actions as do
from rules.model.battle import Out
from rules.model.character import ShieldHabit
from rules.model.draft import battle_of
from rules.russian.text import clip
from tgbot import actions as ask
from tgbot.campaign import menus
from tgbot.chat.call import Call
from tgbot.chat.reading import lookup, moves, phrases
from tgbot.chat.registry import command
from tgbot.views import manual
from tgbot.views.mistakes import battle as says

_HABITS = {
    ShieldHabit.ASK: r"спрашива\w+|спросить",
    ShieldHabit.LETHAL: r"(?:только )?(?:от )?смерт\w+",
    ShieldHabit.NEVER: "никогда",
}


def _make_move(name: str, call: Call) -> None:
    call.do(moves.read(call, name))


_BLOWS = manual.ATTACK, manual.AIM, manual.CAST
for move in (*_BLOWS, manual.DEFEND, manual.MOVE, manual.DRINK, manual.END):
    command(move, acts=True)(partial(_make_move, move.name))


@command(manual.FETCH, acts=True)
def on_fetch(call: Call) -> None:
    backpack_search.require_battle(call.game)
    if phrases.is_word("отмена|отменить|стоп|нет|бросить|хватит", call.text):
        call.do(do.AbandonSearch(call.actor.id))
    else:
        call.do(moves.read(call, "fetch"))


@command(manual.SHIELD, acts=True)
def on_shield(call: Call) -> None:
    habit = next((h for h, said in _HABITS.items() if phrases.is_word(said, call.text)), None)
    if (sacrifice := phrases.yes_or_no(call.text)) is not None:
        call.stand_in = call.stand_in or call.game.character(skirmish.question(call.game).target)
        call.do(do.AnswerShield(call.actor.id, sacrifice))
    elif habit:
        call.do(do.SetShieldHabit(call.actor.id, habit))
    elif call.game.question and not call.text:
        call.do(ask.Show("scene"))
    elif call.text:
        call.usage(says.NOT_UNDERSTOOD.format(clip(call.text, 60)))
    else:
        call.do(menus.ShieldHabits(call.actor.id))


@command(manual.FLEE, acts=True)
def on_flee(call: Call) -> None:
    battle_of(call.game)
    listed = lookup.characters(call, call.text)
    named = tuple(c.id for c in (call.whom(listed) if listed else [call.fighter]))
    if call.is_gm:
        call.do(do.Withdraw(named, Out.FLED))
    else:
        call.do(*map(do.Flee, named))


@command(manual.TURN, acts=True)
def on_turn(call: Call) -> None:
    named = call.require_control(lookup.one(call)) if call.text else call.stand_in
    call.do(ask.ShowTurn(named.id if named else None))
