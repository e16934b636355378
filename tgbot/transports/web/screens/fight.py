"""The field of slots or the line of metres, whose turn it is, and what a tap on either opens."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, groupby

from rules.battle import casting, fighters, morale, system
from rules.battle.battlefield import slots
from rules.model import actions as do
from rules.model.battle import Battle, Battlefield, Fighter, Out, Skirmish
from rules.model.character import Character
from tgbot import actions as ask
from tgbot.campaign import timers
from tgbot.campaign.seen import Veiled
from tgbot.messages.controls import Control
from tgbot.messages.field_picture import LINES
from tgbot.transports.web.parts import (
    Block,
    Button,
    JournalRow,
    Panel,
    Portrait,
    Where,
    rows,
    strip,
)
from tgbot.transports.web.screens import journal, rolls
from tgbot.transports.web.screens.battle import orders
from tgbot.transports.web.screens.battle.casting import takes_several
from tgbot.transports.web.screens.battle.moves import Mover
from tgbot.transports.web.screens.characters import portraits
from tgbot.transports.web.screens.things import treasure
from tgbot.transports.web.viewer import Viewer
from tgbot.views import words
from tgbot.views.battle.events import side_names
from tgbot.views.battle.menu import MenuEntry
from tgbot.views.battle.turn import shield_answers, side_matters
from tgbot.views.buttons import BATTLE

_ENTRIES = 5
_MOST_WEIGHED = 9  # with more enemies in reach, the odds wait for a tap on one


@dataclass(frozen=True)
class Slot:
    number: int
    portrait: Portrait | None
    go: Where | None  # for an empty one
    open: bool = False  # the actor can step here


@dataclass(frozen=True)
class Side:
    number: int
    name: str
    slots: list[Slot]  # as they are laid out, three in a row


@dataclass(frozen=True)
class Spot:
    """A place on the line."""

    gap: int  # metres from the one before
    near: bool  # within reach of it
    portraits: list[tuple[int, Portrait]]  # with their sides


@dataclass(frozen=True)
class Fight:
    round: int
    title: str
    hint: str
    own_turn: bool
    actors: list[Button]
    sides: list[Side]
    spots: list[Spot]
    out: list[Portrait]
    quick: list[Button]


@dataclass(frozen=True)
class BattleScreen:
    fight: Fight | None
    urgent: list[Block]
    tools: list[Block]
    journal: list[JournalRow]


def actor(viewer: Viewer) -> Character | None:
    """Who was picked, if they are awaited; or the first who is; or one's own hero."""
    awaited = viewer.seat.awaited(viewer.game)
    if viewer.where.who in system.awaited(viewer.game):
        picked = viewer.game.character(viewer.where.who)
        if viewer.seat.controls(picked):
            return picked
    own = viewer.hero if viewer.hero and viewer.game.fighter(viewer.hero.id) else None
    return awaited[0] if awaited else own


def screen(viewer: Viewer) -> BattleScreen:
    latest = journal.latest(viewer, _ENTRIES)
    if not (battle := viewer.game.battle):
        start = Button("Собрать бой", go=Where(screen="gm", panel="encounter:"), tone="primary")
        blocks = strip("", [start] if viewer.seat.is_gm else []) + treasure.looting(viewer)
        return BattleScreen(None, [], blocks, latest)
    blocks = tools(viewer)
    if (hero := viewer.hero) and viewer.game.fighter(hero.id):
        blocks = orders.standing(viewer, hero) + blocks + portraits.autopilot(viewer, hero)
    return BattleScreen(_fight(viewer, battle), _urgent(viewer, battle), blocks, latest)


def _fight(viewer: Viewer, battle: Battle) -> Fight:
    game, me = viewer.game, actor(viewer)
    awaited = [game.character(each) for each in system.awaited(game)]
    question = isinstance(battle, Skirmish) and battle.question
    ready = me if me in awaited and not question else None
    turn = Mover(viewer, me) if me else None
    entries = turn.entries() if turn else []
    chances = _chances(turn, battle) if turn and ready else {}

    def token(fighter: Fighter) -> Portrait:
        who = game.character(fighter.id)
        shown = portraits.of(viewer, who, viewer.to(panel=f"fighter:{who.id}"))
        shown.active, shown.chance = who in awaited, chances.get(who.id, "")
        return shown

    tokens = {fighter.id: token(fighter) for fighter in battle.fighters}
    own = viewer.seat.awaited(game)
    actors = [
        Button(c.name, go=viewer.to(who=c.id), tone="primary" if c is me else "") for c in own
    ]
    quick = []
    if turn and ready:
        usual = do.Defend(ready.id), do.Move(ready.id, away=True), do.EndTurn(ready.id)
        more = Button("Ещё…", go=viewer.to(panel=f"fighter:{ready.id}"))
        quick = [*(turn.button(e) for e in entries if e.action in usual and not e.refusal), more]
    whose = "Решает" if question else "Ход"
    return Fight(
        round=battle.round,
        title=f"Ваш ход: {ready.name}" if ready else f"{whose}: {words.names(awaited) or 'мастер'}",
        hint=_hint(viewer, battle, me, ready is not None),
        own_turn=ready is not None,
        actors=actors if len(actors) > 1 else [],
        sides=_sides(viewer, battle, tokens, entries) if isinstance(battle, Battlefield) else [],
        spots=_spots(battle, tokens, viewer.ruleset.skirmish.reach)
        if isinstance(battle, Skirmish)
        else [],
        out=[tokens[fighter.id] for fighter in battle.fighters if fighter.out],
        quick=quick,
    )


def _hint(viewer: Viewer, battle: Battle, me: Character | None, ready: bool) -> str:
    parts = []
    if isinstance(battle, Battlefield):
        left = words.plural(battle.actions, "действие", "действия", "действий")
        later = (f.id for f in battle.fighters[battle.turn + 1 :] if not f.out)
        following = next((viewer.game.character(each).name for each in later), "новый раунд")
        parts.append(f"{left}, дальше — {following}")
    elif ready:
        parts.append("Выберите цель")
    if me and me.id not in system.awaited(viewer.game):
        parts.append("Нажмите на цель, чтобы оставить приказ")
    if deadline := timers.deadline(viewer.seen):
        parts.append(f"Срок — {words.moment(deadline, viewer.seen)}")
    return ". ".join(parts)


def _chances(turn: Mover, battle: Battle) -> dict[str, str]:
    """Of hitting each enemy who is in reach of the weapon in hand."""
    game, me = turn.viewer.game, turn.me.id
    foes = battle.standing(1 - fighters.fighting(game, me).side)
    legal = [a for a in (do.Attack(me, foe.id) for foe in foes) if not turn.viewer.refusal(a)]
    exact = [a for a in legal if not isinstance(game.character(a.target), Veiled)]
    odds = {a.target: turn.odds(a)[0] for a in exact} if len(exact) <= _MOST_WEIGHED else {}
    return {attack.target: odds.get(attack.target, "цель") for attack in legal}


def _sides(
    viewer: Viewer, battle: Battlefield, tokens: dict[str, Portrait], entries: list[MenuEntry]
) -> list[Side]:
    """As in the chat's picture, but without the empty lines that nobody can step into."""
    names, sides = side_names(viewer.game.sides), []
    for side in (1, 0):
        standing = {fighter.place: tokens[fighter.id] for fighter in battle.standing(side)}
        near = {
            step.slot: not entry.refusal
            for entry in entries
            if isinstance(step := entry.action, do.Step)
            and fighters.fighting(viewer.game, step.by).side == side
        }
        deepest = (max([*standing, *near], default=1) - 1) // slots.ROWS
        laid = []
        for number in (n for row in LINES[side] for n in row if (n - 1) // slots.ROWS <= deepest):
            go = viewer.to(panel=f"slot:{number}") if number in near else None
            laid.append(Slot(number, standing.get(number), go, near.get(number, False)))
        sides.append(Side(side, names[side], laid))
    return sides


def _spots(battle: Skirmish, tokens: dict[str, Portrait], reach: int) -> list[Spot]:
    spots: list[Spot] = []
    previous = None
    standing = sorted(battle.standing(), key=lambda fighter: (fighter.place, fighter.side))
    for place, there in groupby(standing, lambda fighter: fighter.place):
        gap = 0 if previous is None else place - previous
        portraits = [(fighter.side, tokens[fighter.id]) for fighter in there]
        sides = {side for side, _ in portraits + (spots[-1].portraits if spots else [])}
        spots.append(Spot(gap, gap <= reach and len(sides) > 1, portraits))
        previous = place
    return spots


def _offered(viewer: Viewer, controls: Iterable[Control]) -> list[Button]:
    """Those of the chat's own that this person can use."""
    offers = (viewer.offer(c.label, c.actions[0], seen=c.seen, greyed=False) for c in controls)
    return list(chain.from_iterable(offers))


def _urgent(viewer: Viewer, battle: Battle) -> list[Block]:
    game, blocks = viewer.game, rolls.owed(viewer, None)
    if isinstance(battle, Skirmish) and battle.question:
        target = game.character(battle.question.target)
        note = f"{target.name}: урон {battle.question.damage}. Щит примет его весь, но сломается."
        blocks += strip("Удар!", _offered(viewer, shield_answers(target.id)), note)
    if (hero := viewer.hero) and not battle.find(hero.id):
        heroic = [any(not game.character(f.id).is_npc for f in battle.standing(s)) for s in (0, 1)]
        joining = []
        for side in (s for s in (0, 1) if heroic[s] or not any(heroic)):
            label = f"Вступить в бой, рядом: {game.character(battle.standing(side)[0].id).name}"
            action = do.Join((do.Recruit(hero.id),), side)
            joining += viewer.offer(label, action, seen=BATTLE, greyed=False)
        blocks += rows("", joining)
    return blocks


def tools(viewer: Viewer) -> list[Block]:
    if not (game := viewer.game).battle:
        return []
    buttons, awaited = [], [game.character(each) for each in system.awaited(game)]
    if any(who.is_npc or who.id in viewer.seen.away for who in awaited):
        label = "Сыграть за НПС" if any(who.is_npc for who in awaited) else "Продолжить автоигру"
        buttons += viewer.offer(label, ask.PlayOn(), tone="primary", seen=BATTLE)
    matters = {control.does: control for control in side_matters(game)}
    if morale.npcs_of(game, 0) or morale.npcs_of(game, 1):
        roll = do.RollMorale(morale.shaken_side(game))
        matters[roll] = Control("Бросок морали", roll, seen=BATTLE)
    buttons += _offered(viewer, [Control("Пропустить ход", do.Skip(), seen=BATTLE)])
    buttons += _offered(viewer, matters.values())
    buttons += viewer.offer("Закончить бой", do.StopBattle(), tone="bad", seen=BATTLE)
    return strip("Ведение боя", buttons)


def _against(turn: Mover, who: Character) -> list[Button]:
    viewer, buttons = turn.viewer, []
    for entry in turn.entries(who):
        cast = entry.action if isinstance(entry.action, do.Cast) else None
        power = cast and casting.power_of(viewer.game, cast, viewer.ruleset)
        button = turn.button(entry, None if power and power.friendly else who)
        if power and takes_several(power):
            button.control, button.go = None, viewer.to(who=turn.me.id, panel=f"power:{power.name}")
        buttons.append(button)
    return buttons


def fighter_panel(viewer: Viewer, who_id: str) -> Panel | None:
    if not (battle := viewer.game.battle) or not battle.find(who_id):
        return None
    who, me, blocks = viewer.game.character(who_id), actor(viewer), []
    if me and viewer.game.fighter(who_id):
        turn = Mover(viewer, me)
        blocks += turn.untargeted() if me is who else []
        title = "На себя" if me is who else turn.heading or f"Действует {me.name}"
        blocks += rows(title, _against(turn, who))
    buttons = []
    if who is not me and who_id in system.awaited(viewer.game) and viewer.seat.controls(who):
        buttons.append(Button("Ходить за этого бойца", go=viewer.to(who=who_id, panel="")))
    for label, how in (("Бежит", Out.FLED), ("Сдаётся", Out.SURRENDERED)):
        buttons += viewer.offer(label, do.Withdraw((who_id,), how), seen=BATTLE, greyed=False)
    blocks += portraits.tending(viewer, who) + strip("", buttons) + portraits.links(viewer, who)
    stats = portraits.field_stats if isinstance(battle, Battlefield) else portraits.main_stats
    return Panel(who.name, blocks, portrait=portraits.of(viewer, who), stats=stats(viewer, who))


def slot_panel(viewer: Viewer, number: str) -> Panel | None:
    if not (me := actor(viewer)):
        return None
    turn = Mover(viewer, me)
    for entry in turn.entries():
        if isinstance(entry.action, do.Step) and str(entry.action.slot) == number:
            return Panel(f"Слот {number}", rows(turn.heading, [turn.button(entry)]), me.name)
    return None
