"""The field of slots or the line of metres, whose turn it is, and what a tap on either opens."""

from collections.abc import Iterable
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
from tgbot.transports.web.parts import Block, Button, Panel, Portrait, Shown, Where, rows, strip
from tgbot.transports.web.screens import journal, rolls, things
from tgbot.transports.web.screens.battle.moves import Mover, standing_order, takes_several
from tgbot.transports.web.screens.characters import portraits
from tgbot.transports.web.viewer import Viewer
from tgbot.views import words
from tgbot.views.battle.events import side_names
from tgbot.views.battle.menu import MenuEntry
from tgbot.views.battle.turn import shield_answers, side_matters
from tgbot.views.buttons import BATTLE

_MOST_WEIGHED = 9  # with more enemies in reach, the odds wait for a tap on one


def actor(viewer: Viewer) -> Character | None:
    """Who was picked, if they are awaited; or the first who is; or one's own hero."""
    awaited = viewer.seat.awaited(viewer.game)
    if viewer.where.who in system.awaited(viewer.game):
        picked = viewer.game.character(viewer.where.who)
        if viewer.seat.controls(picked):
            return picked
    own = viewer.hero if viewer.hero and viewer.game.fighter(viewer.hero.id) else None
    return awaited[0] if awaited else own


def screen(viewer: Viewer) -> Shown:
    latest = journal.latest(viewer)
    if not (battle := viewer.game.battle):
        start = Button("Собрать бой", go=Where(screen="gm", panel="encounter:"), tone="primary")
        blocks = strip("", [start] if viewer.seat.is_gm else []) + things.looting(viewer)
        return {"fight": None, "tools": blocks, "journal": latest}
    blocks = tools(viewer)
    if (hero := viewer.hero) and viewer.game.fighter(hero.id):
        blocks = standing_order(viewer, hero) + blocks + portraits.autopilot(viewer, hero)
    return {"fight": _fight(viewer, battle), "tools": blocks, "journal": latest}


def _fight(viewer: Viewer, battle: Battle) -> Shown:
    game, me = viewer.game, actor(viewer)
    awaited = [game.character(each) for each in system.awaited(game)]
    ready = me if me in awaited and not game.question else None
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
    out = [tokens[fighter.id] for fighter in battle.fighters if fighter.out]
    whose = "Решает" if game.question else "Ход"
    return {
        "round": battle.round,
        "title": f"Ваш ход: {ready.name}"
        if ready
        else f"{whose}: {words.names(awaited) or 'мастер'}",
        "hint": _hint(viewer, battle, me, ready is not None),
        "own_turn": ready is not None,
        "urgent": _urgent(viewer, battle),
        "actors": actors if len(actors) > 1 else [],
        "sides": _sides(viewer, battle, tokens, entries) if isinstance(battle, Battlefield) else [],
        "spots": _spots(viewer, battle, tokens) if isinstance(battle, Skirmish) else [],
        "out": out,
        "quick": quick,
    }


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
) -> list[Shown]:
    """As in the chat's picture, but without the empty lines that nobody can step into."""
    names, sides = side_names(viewer.game.sides), list[Shown]()
    for side in (1, 0):
        standing = {fighter.place: tokens[fighter.id] for fighter in battle.standing(side)}
        near = {
            step.slot: not entry.refusal
            for entry in entries
            if isinstance(step := entry.action, do.Step)
            and fighters.fighting(viewer.game, step.by).side == side
        }
        deepest = (max([*standing, *near], default=1) - 1) // slots.ROWS
        laid: list[Shown] = []  # three in a row; an open one is where the actor can step
        for number in (n for row in LINES[side] for n in row if (n - 1) // slots.ROWS <= deepest):
            go = viewer.to(panel=f"slot:{number}") if number in near else None
            there = standing.get(number)
            laid.append({"number": number, "portrait": there, "go": go, "open": near.get(number)})
        sides.append({"number": side, "name": names[side], "slots": laid})
    return sides


def _spots(viewer: Viewer, battle: Skirmish, tokens: dict[str, Portrait]) -> list[Shown]:
    """Places on the line, each with its metres from the one before, and whether foes meet there."""
    spots: list[Shown] = []
    before: list[Fighter] = []
    standing = sorted(battle.standing(), key=lambda fighter: (fighter.place, fighter.side))
    for there in (list(group) for _, group in groupby(standing, lambda fighter: fighter.place)):
        gap = there[0].place - before[0].place if before else 0
        near = gap <= viewer.ruleset.skirmish.reach and len({f.side for f in before + there}) > 1
        shown: list[Shown] = [{"side": f.side, "portrait": tokens[f.id]} for f in there]
        spots.append({"gap": gap, "near": near, "tokens": shown})
        before = there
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
    buttons += viewer.offer("Пропустить ход", do.Skip(), seen=BATTLE, greyed=False)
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
