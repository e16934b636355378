"""A fighter's turn, in either system."""

from rules.battle import backpack_search, skirmish
from rules.model import actions as do
from rules.model.battle import Out, Skirmish
from rules.model.character import ShieldHabit
from rules.model.draft import battle_of
from rules.russian.text import clip
from tgbot import actions as ask
from tgbot.campaign import menus
from tgbot.chat.call import Call
from tgbot.chat.reading import lookup, moves, phrases
from tgbot.chat.registry import Section, command
from tgbot.views.mistakes import battle as says

_HABITS = {
    ShieldHabit.ASK: r"спрашива\w+|спросить",
    ShieldHabit.LETHAL: r"(?:только )?(?:от )?смерт\w+",
    ShieldHabit.NEVER: "никогда",
}


@command(
    "attack",
    "атака",
    "удар",
    "атаковать",
    "ударить",
    about="Атаковать",
    example="/attack гоблина 2\n/attack орка кинжалом\n/attack орка преимущество\n"
    "/attack орка, затем назад",
    section=Section.BATTLE,
    acts=True,
)
def on_attack(call: Call) -> None:
    call.do(moves.read(call, "attack"))


@command(
    "aim",
    "прицел",
    about="Прицельный удар на поле боя",
    example="/aim орка",
    section=Section.BATTLE,
    acts=True,
)
def on_aim(call: Call) -> None:
    call.do(moves.read(call, "aim"))


@command(
    "defend",
    "оборона",
    about="Глухая оборона на поле боя",
    example="/defend",
    section=Section.BATTLE,
    acts=True,
)
def on_defend(call: Call) -> None:
    call.do(moves.read(call, "defend"))


@command(
    "cast",
    "приём",
    "заклинание",
    about="Заклинание или приём",
    example="/cast Огненный шар в орка",
    section=Section.BATTLE,
    acts=True,
)
def on_cast(call: Call) -> None:
    call.do(moves.read(call, "cast"))


@command(
    "move",
    "шаг",
    about="Передвинуться",
    example="/move к орку\n/move назад\n/move вперёд 5\n/move 5 — на поле боя это слот",
    section=Section.BATTLE,
    acts=True,
)
def on_move(call: Call) -> None:
    call.do(moves.read(call, "move"))


@command(
    "drink",
    "выпить",
    about="Выпить зелье",
    example="/drink зелье лечения",
    section=Section.BATTLE,
    acts=True,
)
def on_drink(call: Call) -> None:
    call.do(moves.read(call, "drink"))


@command(
    "fetch",
    "достать",
    about="Искать вещь в рюкзаке во время боя",
    example="/fetch зелье лечения\n/fetch отмена",
    section=Section.BATTLE,
    acts=True,
)
def on_fetch(call: Call) -> None:
    backpack_search.require_battle(call.game)
    if phrases.is_word("отмена|отменить|стоп|нет|бросить|хватит", call.text):
        call.do(do.AbandonSearch(call.actor.id))
    else:
        call.do(moves.read(call, "fetch"))


@command(
    "shield",
    "щит",
    about="Пожертвовать щитом или принять удар",
    example="/shield да\n/shield нет\n/shield только от смерти\n/shield никогда\n"
    "/shield спрашивать",
    section=Section.BATTLE,
    acts=True,
)
def on_shield(call: Call) -> None:
    battle = call.game.battle
    question = battle.question if isinstance(battle, Skirmish) else None
    habit = next((h for h, said in _HABITS.items() if phrases.is_word(said, call.text)), None)
    if (sacrifice := phrases.yes_or_no(call.text)) is not None:
        call.stand_in = call.stand_in or call.game.character(skirmish.question(call.game).target)
        call.do(do.AnswerShield(call.actor.id, sacrifice))
    elif habit:
        call.do(do.SetShieldHabit(call.actor.id, habit))
    elif question and not call.text:
        call.do(ask.Show("scene"))
    else:
        if call.text:
            call.usage(says.NOT_UNDERSTOOD.format(clip(call.text, 60)))
        call.do(menus.ShieldHabits(call.actor.id))


@command(
    "flee",
    "бежать",
    about="Сбежать из боя",
    example="/flee\n/flee Гоблин 2 — мастер выводит любого и не в его ход",
    section=Section.BATTLE,
    acts=True,
)
def on_flee(call: Call) -> None:
    battle_of(call.game)
    listed = lookup.characters(call, call.text)
    named = tuple(c.id for c in (call.whom(listed) if listed else [call.fighter]))
    if call.is_gm:
        call.do(do.Withdraw(named, Out.FLED))
    else:
        call.do(*map(do.Flee, named))


@command(
    "end", "конец", about="Закончить свой ход", example="/end", section=Section.BATTLE, acts=True
)
def on_end(call: Call) -> None:
    call.do(moves.read(call, "end"))


@command(
    "turn",
    "ход",
    about="Чей ход и все доступные действия",
    example="/turn",
    section=Section.BATTLE,
    acts=True,
)
def on_turn(call: Call) -> None:
    named = call.require_control(lookup.one(call)) if call.text else call.stand_in
    call.do(ask.ShowTurn(named.id if named else None))
