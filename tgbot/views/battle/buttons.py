"""A battle's buttons, made from the legal actions of whoever is awaited."""

from collections.abc import Sequence
from dataclasses import replace

from rules.battle import morale, system
from rules.battle.skirmish.rounds import can_notice_ambush
from rules.model.actions import Attack, Cast, Defend, Drink, Fetch, Flee, Move, Step
from rules.model.battle import Skirmish
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.draft import battle_of
from rules.russian.text import bare_name
from tgbot.campaign.reports import Moves
from tgbot.messages.controls import Control
from tgbot.messages.envelopes import Colour
from tgbot.messages.reply import Reply
from tgbot.views.buttons import act

_MOST_TARGETS = 12


def tap(label: str, line: str, actor: Character | None = None, thing: str | None = None) -> Control:
    """A button that lasts until anything in the battle changes."""
    return act(label, line, actor, thing, watches=("battle",))


def _coloured(colour: Colour, button: Control) -> Control:
    return replace(button, colour=colour)


def offer_turn(reply: Reply, game: Campaign, moves: Sequence[Moves]) -> None:
    battle, awaited = battle_of(game), [game.character(each) for each in system.awaited(game)]
    heroes = [character for character in awaited if not character.is_npc]
    if isinstance(battle, Skirmish) and battle.question:
        take = _coloured("primary", tap("Принять удар", "shield нет", awaited[0]))
        reply.offer([take, tap("Пожертвовать щитом", "shield да", awaited[0])])
        return
    if not awaited:
        ways = {"⏭ Пропустить раунд": "next", "🌀 Состояния": "effect", "🏁 Закончить бой": "stop"}
        reply.offer(tap(label, line) for label, line in ways.items())
        return
    if len(heroes) < len(awaited):
        reply.offer([_coloured("primary", tap("🤖 Авто: ход за НПС", "auto"))])
    if len(heroes) > 1:
        _offer_shared(reply, game, moves)
    else:
        _offer_own(reply, game, moves[0], named=len(awaited) > 1)
    _offer_side_matters(reply, game)


def offer_everything(reply: Reply, game: Campaign, moves: Moves) -> None:
    """One fighter's full menu: the usual buttons, then the rare ones."""
    battle, me, legal = battle_of(game), game.character(moves.by), moves.legal
    _offer_own(reply, game, moves, more=False)
    strikes = [action for action in legal if isinstance(action, Attack)]
    rare = [
        tap(f"⚔️ {bare_name(w)}…", "attack §", me, w)
        if w
        else tap("👊 Без оружия…", "attack кулаком", me)
        for w in dict.fromkeys(strike.weapon for strike in strikes)
        if w is not None
    ]
    if isinstance(battle, Skirmish):
        if any(strike.weapon is None for strike in strikes):
            rare.append(tap("⚔️ С преимуществом…", "attack преимущество", me))
            rare.append(tap("⚔️ Удар и отход…", "attack, затем назад", me))
        rare.append(tap("👣 Идти…", "move", me))
    if any(isinstance(action, Fetch) for action in legal):
        rare.append(tap("🔎 Достать из рюкзака…", "fetch", me))
    if any(isinstance(action, Flee) for action in legal):
        rare.append(tap("🏃 Бежать", "flee", me))
    reply.offer([*rare, act("🎒 Вещи", "inv", me)])


def offer_gm_tools(reply: Reply, game: Campaign, besides: str | None) -> None:
    others = [game.character(each) for each in system.awaited(game) if each != besides]
    reply.offer(tap(f"🎭 {other.name}…", "turn", other) for other in others[:_MOST_TARGETS])
    tools = {"⏭ Пропустить": "next", "➕ Подкрепление…": "join", "↩️ Отменить": "undo"}
    tools["🌀 Состояния"] = "effect"
    if morale.npcs_of(game, 0) or morale.npcs_of(game, 1):
        tools["😨 Мораль"] = "morale"
    reply.offer(tap(label, line) for label, line in (tools | {"🏁 Закончить бой": "stop"}).items())


def _offer_own(
    reply: Reply, game: Campaign, moves: Moves, named: bool = False, more: bool = True
) -> None:
    me, legal, strikes = game.character(moves.by), moves.legal, moves.strikes
    prefix = f"{me.name} → " if named else ""
    reply.offer(
        _coloured("danger", _strike(game, strike, prefix)) for strike in strikes[:_MOST_TARGETS]
    )
    buttons = [tap("⚔️ Другая цель…", "attack", me)] if len(strikes) > _MOST_TARGETS else []
    reachable = {strike.target for strike in strikes}
    for action in legal:
        match action:
            case Attack(weapon=None, aimed=True):
                buttons.append(tap("🎯 Прицельно", "aim", me))
            case Cast(power=power):
                cast = tap(f"✨ {power}", "cast §", me, power)
                buttons.append(_coloured("success", cast) if power in moves.healing else cast)
            case Drink(item=item):
                buttons.append(
                    _coloured("success", tap(f"🧪 {bare_name(item)}", "drink §", me, item))
                )
            case Defend():
                buttons.append(tap("🛡 Оборона", "defend", me))
            case Step(slot=slot):
                buttons.append(tap(f"👣 На слот {slot}", f"move {slot}", me))
            case Move(away=True):
                buttons.append(tap("👣 Назад", "move назад", me))
            case Move() if not reachable:
                buttons.append(tap("👣 Вперёд", "move вперёд", me))
    reply.offer(dict.fromkeys(buttons))
    reply.offer([*([tap("⋯ Ещё", "turn", me)] if more else []), tap("Конец хода", "end", me)])


def _strike(game: Campaign, strike: Attack, prefix: str) -> Control:
    me, label = game.character(strike.by), f"⚔️ {prefix}{game.character(strike.target).name}"
    if (weapon := strike.weapon) is None:
        return tap(label, f"attack #{strike.target}", me)
    if not weapon:
        return tap(f"{label} (кулаком)", f"attack #{strike.target} кулаком", me)
    return tap(f"{label} ({bare_name(weapon)})", f"attack #{strike.target} §", me, weapon)


def _offer_shared(reply: Reply, game: Campaign, heroes: Sequence[Moves]) -> None:
    """Several players may go in any order, so each button acts for whoever presses it."""
    legal = [action for hero in heroes for action in hero.legal]
    targets = dict.fromkeys(a.target for a in legal if isinstance(a, Attack) and a.weapon is None)
    named = [game.character(each) for each in targets][:_MOST_TARGETS]
    reply.offer(_coloured("danger", tap(f"⚔️ {c.name}", f"attack #{c.id}")) for c in named)
    all_reach = len({a.by for a in legal if isinstance(a, Attack)}) == len(heroes)
    advance = [] if all_reach else [tap("👣 Вперёд", "move вперёд")]
    reply.offer([*advance, tap("⋯ Мои действия", "turn"), tap("Конец хода", "end")])


def _offer_side_matters(reply: Reply, game: Campaign) -> None:
    battle, buttons = battle_of(game), []
    if isinstance(battle, Skirmish) and can_notice_ambush(battle):
        buttons.append(tap("👁 Заметить засаду (мастер)", "alert"))
    if any(nerve.broken for nerve in battle.morale):
        buttons += [tap("🏃 НПС бегут", "morale бегство"), tap("🏳️ НПС сдаются", "morale сдача")]
    elif any(nerve.offered for nerve in battle.morale):
        buttons.append(tap("😨 Мораль (мастер)", "morale"))
    for searcher in (game.character(f.id) for f in battle.standing() if f.search):
        buttons.append(tap(f"🔎 {searcher.name}: бросить поиски", "fetch отмена", searcher))
    reply.offer(buttons)
