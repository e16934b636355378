"""A fighter's moves as controls: one menu for a turn, for an order and for the app."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Literal

from rules.forecast.orders import Orderable
from rules.model import actions as do
from rules.model.campaign import Campaign
from rules.model.refusal import Refusal
from rules.russian.text import bare_name
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.reports import Moves, Option, When
from tgbot.campaign.seen import Veiled
from tgbot.messages.controls import Control
from tgbot.messages.envelopes import Colour
from tgbot.messages.reply import Reply
from tgbot.views import buttons

MOST_TARGETS = 12
_QUESTIONS = {
    "cast": "что применить?",
    "drink": "что выпить?",
    "fetch": "что искать?",
    "walk": "куда идти?",
    "target": "выберите цель.",
}


class Group(Enum):
    STRIKE = auto()  # with what is in hand
    USUAL = auto()
    RARE = auto()
    WALK = auto()
    FETCH = auto()
    END = auto()


@dataclass(frozen=True)
class MenuEntry:
    control: Control  # it makes the move, gives it as an order, or asks for its target
    title: str  # in full, where there is more room than on a button
    group: Group
    action: do.FighterAction
    refusal: Refusal | None


def entries(moves: Moves, game: Campaign) -> Iterator[MenuEntry]:
    for option in moves.options:
        action = option.action
        if moves.when is When.NOW or isinstance(action, Orderable):
            group, label, title = _named(action, game)
            heals = isinstance(action, do.Cast) and action.power in moves.healing
            colour: Colour | None = "success" if heals or isinstance(action, do.Drink) else None
            control = replace(_control(label, option, moves), colour=colour)
            yield MenuEntry(control, title, group, action, option.refusal)


def _named(action: do.FighterAction, game: Campaign) -> tuple[Group, str, str]:
    match action:
        case do.Attack(aimed=True):
            return Group.USUAL, "🎯 Прицельно", "Прицельный удар"
        case do.Attack(advantage=True):
            return Group.RARE, "⚔️ С преимуществом…", "С преимуществом"
        case do.Attack(then=do.Move()):
            return Group.RARE, "⚔️ Удар и отход…", "Удар и отход"
        case do.Attack(weapon=do.FISTS):
            return Group.RARE, "👊 Без оружия…", "Атака: без оружия"
        case do.Attack(weapon=str(item)):
            return Group.RARE, f"⚔️ {bare_name(item)}…", f"Атака: {bare_name(item)}"
        case do.Attack():
            return Group.STRIKE, "⚔️ Другая цель…", "Атака"
        case do.Cast(_, power):
            return Group.USUAL, f"✨ {power}", power
        case do.Drink(_, item):
            return Group.USUAL, f"🧪 {bare_name(item)}", f"Выпить: {bare_name(item)}"
        case do.Fetch(_, item):
            return Group.FETCH, bare_name(item), bare_name(item)
        case do.Move(_, str(other)):
            return Group.WALK, f"👣 → {game.character(other).name}", "Подойти"
        case do.Move(_, _, away, metres):
            way = "Назад" if away else "Вперёд"
            if metres:
                return Group.WALK, f"👣 {way} на {metres} м", f"{way} на {metres} м"
            return Group.USUAL, f"👣 {way}", way
        case do.Step(_, slot):
            return Group.USUAL, f"👣 На слот {slot}", f"Шагнуть на слот {slot}"
        case do.Defend():
            return Group.USUAL, "🛡 Оборона", "Оборона"
        case do.Flee():
            return Group.RARE, "🏃 Бежать", "Бежать из боя"
        case do.AbandonSearch():
            return Group.RARE, "🔎 Бросить поиски", "Бросить поиски"
        case do.EndTurn():
            return Group.END, "Конец хода", "Конец хода"
        case do.AnswerShield() | do.Hand():
            raise ValueError(f"No menu offers {action}")


def _control(label: str, option: Option, moves: Moves) -> Control:
    action = option.action
    if option.open and isinstance(action, do.Attack | do.Cast):
        return _opening(label, ask.ShowMoves(moves.by, action, moves.when))
    if moves.when is not When.NOW and isinstance(action, Orderable):
        order = ask.GiveOrder(moves.by, (action,), moves.when is When.MORE)
        return Control(label, order, group="order")  # it outlasts other people's moves
    return Control(label, action, seen=buttons.BATTLE)


def _opening(label: str, part: ask.ShowMoves) -> Control:
    if part.when is When.NOW:
        return Control(label, part, seen=buttons.BATTLE)
    return Control(label, part, group="order")


def word(reply: Reply, report: rp.MovesListed, game: Campaign) -> None:
    moves, me = report.moves, game.character(report.moves.by)
    if report.part:
        reply.say(f"{me.name}: {_QUESTIONS[report.part]}")
        legal = [entry for entry in entries(moves, game) if not entry.refusal]
        label = _target if report.part == "target" else lambda entry, _: entry.control.label
        buttons.offer_list(reply, [replace(e.control, label=label(e, game)) for e in legal])
        return
    if moves.when is not When.MORE:
        now = moves.when is When.NOW
        reply.say(f"{me.name}: что делаем?" if now else "Что сделать, когда придёт ход?")
    offer(menu := Reply(), moves, game, whole=True)
    reply.rows[:0] = menu.rows


def _target(entry: MenuEntry, game: Campaign) -> str:
    target = entry.action.target if isinstance(entry.action, do.Attack | do.Cast) else None
    return game.character(target).name if target else "Без цели"


def offer(
    reply: Reply, moves: Moves, game: Campaign, whole: bool = False, named: bool = False
) -> None:
    """The usual moves, and with `whole` the rare ones under them."""
    me, legal = game.character(moves.by), [e for e in entries(moves, game) if not e.refusal]

    def of(group: Group) -> list[Control]:
        near = do.Move(me.id) if moves.strikes else None  # no need to advance
        return [entry.control for entry in legal if entry.group is group and entry.action != near]

    def blind(label: str, part: Literal["cast", "drink", "fetch"]) -> list[Control]:
        """Whether a veiled NPC has any such move, only its GM learns, in private."""
        opening = _opening(label, ask.ShowMoves(me.id, part, moves.when))
        return [opening] if isinstance(me, Veiled) else []

    reply.offer(_strikes(moves, game, f"{me.name} → " if named else ""))
    others = of(Group.STRIKE) if moves.strikes[MOST_TARGETS:] else []
    reply.offer(others + blind("✨ Приём…", "cast") + of(Group.USUAL))
    if not whole:
        more = Control("⋯ Ещё", ask.ShowTurn(me.id), seen=buttons.BATTLE)
        reply.offer([more, *of(Group.END)])
        return
    rare = of(Group.RARE) + blind("🧪 Выпить…", "drink") + blind("🔎 Достать…", "fetch")
    if of(Group.WALK):
        rare.append(_opening("👣 Идти…", ask.ShowMoves(me.id, "walk", moves.when)))
    if of(Group.FETCH):
        rare.append(_opening("🔎 Достать из рюкзака…", ask.ShowMoves(me.id, "fetch", moves.when)))
    if moves.when is When.NOW:
        rare.append(Control("🎒 Вещи", ask.ShowCharacter(me.id, "things")))
    reply.offer(of(Group.END))
    reply.offer(rare)


def _strikes(moves: Moves, game: Campaign, prefix: str) -> Iterable[Control]:
    for strike in moves.strikes[:MOST_TARGETS]:
        label = f"⚔️ {prefix}{game.character(strike.target).name}"
        if strike.weapon is not None and not isinstance(moves.who, Veiled):
            label += f" ({bare_name(strike.weapon) or 'кулаком'})"
        yield replace(_control(label, Option(strike), moves), colour="danger")
