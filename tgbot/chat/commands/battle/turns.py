"""A fighter's turn, in either system."""

from collections.abc import Callable
from dataclasses import replace

from rules.battle import backpack_search, casting, skirmish, system
from rules.battle.battlefield import stats
from rules.effects import powers
from rules.model import actions as do
from rules.model import gear
from rules.model.actions import (
    AbandonSearch,
    AnswerShield,
    Attack,
    Cast,
    Defend,
    Drink,
    EndTurn,
    Fetch,
    FighterAction,
    Flee,
    Move,
    Step,
)
from rules.model.battle import Battlefield, Out, Skirmish
from rules.model.character import Character, ShieldHabit
from rules.model.draft import battle_of
from rules.model.refusal import Refusal
from rules.model.tags import ItemKind
from rules.russian.text import clip
from tgbot import actions as ask
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import attempts, lookup, phrases, targets
from tgbot.chat.registry import Section, command
from tgbot.views import buttons, heroes
from tgbot.views.battle.buttons import tap

_TARGET = "?target"  # the key of that answer among a call's choices
_HABITS = {
    ShieldHabit.ASK: r"спрашива\w+|спросить",
    ShieldHabit.LETHAL: r"(?:только )?(?:от )?смерт\w+",
    ShieldHabit.NEVER: "никогда",
}


def _performer(call: Call) -> Character:
    """For what can be done both in a battle and outside one."""
    return call.fighter if call.game.battle else call.actor


def _named_fighter(call: Call) -> Character:
    """For a command whose only possible word is the fighter's name."""
    if call.text and not phrases.is_word("ход[а]?", call.text):
        call.stand_in = lookup.one(call)
    return call.fighter


def _play_at(
    call: Call, me: Character, aimed_at: Callable[[str], FighterAction], hostile: bool
) -> None:
    """With no target named: the only one that the action can have, or else a question."""
    game, legal, refusals = call.game, [], []
    if _TARGET in call.choices:
        call.do(aimed_at(call.choices[_TARGET]))
        return
    own = game.fighter(me.id)
    for fighter in battle_of(game).standing():
        if not own or (fighter.side != own.side) == hostile:
            try:
                call.change.check(aimed_at(fighter.id))
                legal.append(game.character(fighter.id))
            except Refusal as refusal:
                refusals.append(refusal)
    if not legal:
        raise refusals[0]
    if len(legal) > 1:
        raise Mistake(
            f"{me.name}: выберите цель.", (call.again(c.name, **{_TARGET: c.id}) for c in legal)
        )
    call.do(aimed_at(legal[0].id))


def _strike(call: Call, aimed: bool) -> None:
    targets.take_named_attacker(call)
    me = call.fighter
    text, advantage = attempts.advantage(call.text)
    text, then = targets.split_move(call, text, me)
    target, weapon = targets.target_and_weapon(call, text, me)
    attack = Attack(me.id, target.id if target else "", weapon, advantage, aimed, then)
    if target:
        call.do(attack)
    else:
        _play_at(call, me, lambda each: replace(attack, target=each), hostile=True)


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
    _strike(call, aimed=False)


@command(
    "aim",
    "прицел",
    about="Прицельный удар на поле боя",
    example="/aim орка",
    section=Section.BATTLE,
    acts=True,
)
def on_aim(call: Call) -> None:
    _strike(call, aimed=True)


@command(
    "defend",
    "оборона",
    about="Глухая оборона на поле боя",
    example="/defend",
    section=Section.BATTLE,
    acts=True,
)
def on_defend(call: Call) -> None:
    call.do(Defend(_named_fighter(call).id))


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
    me, game = _performer(call), call.game
    if not (known := powers.known(me, call.ruleset)):
        raise Mistake(f"{me.name} не знает ни заклинаний, ни приёмов. См. /rules заклинания")
    if not call.text:
        names = list(dict.fromkeys(power.name for power in known))[: buttons.MOST_IN_A_LIST]
        call.reply.say(f"{me.name}: что применить?")
        call.reply.offer(tap(f"✨ {name}", "cast §", me, name) for name in names)
        return
    text, then = targets.split_move(call, call.text, me) if game.battle else (call.text, None)
    power, named = targets.power_and_targets(call, text, me)
    first, *more = [each.id for each in named] or [""]
    cast, own = Cast(me.id, power.name, first or None, then, tuple(more)), power.traits
    settled = named or casting.picks_its_targets(power) or own.targets > 1
    if (
        not game.fighter(me.id)
        or settled
        or (power.friendly and not call.incoming.press and not own.area)
    ):
        call.do(cast)
    elif power.friendly or casting.is_hostile(power) or stats.damage(me, power, call.ruleset):
        _play_at(call, me, lambda each: replace(cast, target=each), hostile=not power.friendly)
    elif call.incoming.press and _TARGET not in call.choices:
        # What it does is the GM's to tell, so anybody may be its target, or nobody.
        standing = [game.character(fighter.id) for fighter in battle_of(game).standing()]
        options = {"Без цели": ""} | {c.name: c.id for c in standing}
        asked = (call.again(label, **{_TARGET: each}) for label, each in options.items())
        raise Mistake(f"{me.name}: выберите цель.", asked)
    else:
        call.do(replace(cast, target=call.choices.get(_TARGET) or None))


@command(
    "move",
    "шаг",
    about="Передвинуться",
    example="/move к орку\n/move назад\n/move вперёд 5\n/move 5 — на поле боя это слот",
    section=Section.BATTLE,
    acts=True,
)
def on_move(call: Call) -> None:
    targets.take_named_walker(call)
    me, game = call.fighter, call.game
    if not call.text:
        _offer_moves(call, me)
    elif not isinstance(game.battle, Battlefield):
        call.do(targets.read_move(call, call.text, me))
    elif (slot := targets.read_slot(call, me)) is not None:
        call.do(Step(me.id, slot))
    else:
        _offer_moves(call, me)


def _offer_moves(call: Call, me: Character) -> None:
    game, in_force, options = call.game, system.of(call.game), []
    call.change.check(EndTurn(me.id))
    for action in in_force.legal_actions(game, me.id, call.ruleset):
        if isinstance(action, Step):
            options.append(tap(f"👣 На слот {action.slot}", f"move {action.slot}", me))
        elif isinstance(action, Move) and action.other:
            name = game.character(action.other).name
            options.append(tap(f"👣 → {name}", f"move к #{action.other}", me))
        elif isinstance(action, Move):
            half = (call.ruleset.skirmish.move + 1) // 2
            ways = ("Назад", f"Назад на {half} м", f"Вперёд на {half} м")
            options += [tap(f"👣 {way}", f"move {way}", me) for way in ways]
    raise Mistake(f"{me.name}: куда идти?" if options else "Все соседние слоты заняты.", options)


@command(
    "drink",
    "выпить",
    about="Выпить зелье",
    example="/drink зелье лечения",
    section=Section.BATTLE,
    acts=True,
)
def on_drink(call: Call) -> None:
    me, game = _performer(call), call.game
    text, then = targets.split_move(call, call.text, me) if game.battle else (call.text, None)
    if not text:
        potions = [i for i in me.belongings if gear.traits(i, call.ruleset).kind is ItemKind.POTION]
        question = "Что выпить?" if potions else f"{me.name}: зелий нет."
        call.usage(question, buttons.for_items(tuple(potions), "drink §", me))
    if not lookup.carries(me, text) and lookup.split_name(call, text, from_end=True, spare=1)[0]:
        raise Mistake("Зелье пьют сами. Другому его передают: /give.")
    call.do(Drink(me.id, lookup.item(call, text, me), then))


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
        call.do(AbandonSearch(call.actor.id))
        return
    me = call.fighter
    text, then = targets.split_move(call, call.text, me)
    if not text:
        question = "Что искать?" if me.backpack else f"{me.name}: рюкзак пуст."
        call.usage(question, buttons.for_items(me.backpack, "fetch §", me))
    call.do(Fetch(me.id, lookup.item(call, text, me), then))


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
        call.do(AnswerShield(call.actor.id, sacrifice))
    elif habit:
        call.do(do.SetShieldHabit(call.actor.id, habit))
    elif question and not call.text:
        call.do(ask.Show("scene"))
    else:
        if call.text:
            call.usage(f"Не понимаю «{clip(call.text, 60)}».")
        me, ways = call.actor, heroes.HABITS.values()
        call.reply.say(heroes.shield_habit(me))
        call.reply.offer(buttons.act(way.capitalize(), f"shield {way}", me) for way in ways)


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
        call.do(*map(Flee, named))


@command(
    "end", "конец", about="Закончить свой ход", example="/end", section=Section.BATTLE, acts=True
)
def on_end(call: Call) -> None:
    call.do(EndTurn(_named_fighter(call).id))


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
