"""The field of slots or the line of metres, whose turn it is, and what a tap on either opens."""

from dataclasses import dataclass
from itertools import groupby

from rules.battle import fighters, morale, system
from rules.battle.battlefield import slots
from rules.model import actions as do
from rules.model.actions import Attack
from rules.model.battle import Battle, Battlefield, Fighter, Out, Skirmish
from rules.model.character import Character
from rules.model.draft import Draft
from tgbot import actions as ask
from tgbot.actions import PlayOn
from tgbot.campaign import reports as rp
from tgbot.campaign import timers
from tgbot.campaign.seen import Veiled
from tgbot.messages.field_picture import LINES
from tgbot.transports.web.look import Look, group
from tgbot.transports.web.parts import Deed, Figure, Group, Happening, Panel, Where
from tgbot.transports.web.screens import conditions, figures, moves, orders, party
from tgbot.transports.web.screens.moves import in_battle
from tgbot.views import words
from tgbot.views.battle.events import side_names

_EVENTS = 5
_MOST_WEIGHED = 9  # with more enemies in reach, the odds wait for a tap on one


@dataclass(frozen=True)
class Slot:
    number: int
    figure: Figure | None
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
    figures: list[tuple[int, Figure]]  # with their sides


@dataclass(frozen=True)
class Fight:
    round: int
    title: str
    hint: str
    own_turn: bool
    actors: list[Deed]
    sides: list[Side]
    spots: list[Spot]
    out: list[Figure]
    quick: list[Deed]


@dataclass(frozen=True)
class BattleScreen:
    fight: Fight | None
    urgent: list[Group]
    tools: list[Group]
    happenings: list[Happening]


def actor(look: Look) -> Character | None:
    """Who was picked, if they are awaited; or the first who is; or one's own hero."""
    awaited = look.seat.awaited(look.game)
    if look.where.who in system.awaited(look.game):
        picked = look.game.character(look.where.who)
        if look.seat.controls(picked):
            return picked
    own = look.hero if look.hero and look.game.fighter(look.hero.id) else None
    return awaited[0] if awaited else own


def screen(look: Look) -> BattleScreen:
    happenings = look.happenings(_EVENTS)
    if not (battle := look.game.battle):
        start = [Deed("Собрать бой", go=Where(screen="gm"), tone="primary")]
        tools = group("", start if look.may(do.StartBattle(())) else [], compact=True)
        return BattleScreen(None, [], tools + party.looting(look), happenings)
    tools = tools_of(look)
    if (hero := look.hero) and look.game.fighter(hero.id):
        tools = orders.standing(look, hero) + tools + orders.autopilot(look, hero)
    return BattleScreen(_fight(look, battle), _urgent(look, battle), tools, happenings)


def _fight(look: Look, battle: Battle) -> Fight:
    game, me = look.game, actor(look)
    awaited = [game.character(each) for each in system.awaited(game)]
    question = isinstance(battle, Skirmish) and battle.question
    ready = me if me in awaited and not question else None
    chances = _chances(look, battle, ready) if ready else {}

    def token(fighter: Fighter) -> Figure:
        who = game.character(fighter.id)
        shown = figures.figure(look, who, look.to(panel=f"fighter:{who.id}"))
        shown.active, shown.chance = who in awaited, chances.get(who.id, "")
        return shown

    tokens = {fighter.id: token(fighter) for fighter in battle.fighters}
    own = look.seat.awaited(game)
    actors = [Deed(c.name, go=look.to(who=c.id), tone="primary" if c is me else "") for c in own]
    quick = []
    if ready:
        more = Deed("Ещё…", go=look.to(panel=f"fighter:{ready.id}"))
        quick = [*(deed for deed in moves.usual(look, ready) if not deed.why), more]
    whose = "Решает" if question else "Ход"
    return Fight(
        round=battle.round,
        title=f"Ваш ход: {ready.name}" if ready else f"{whose}: {words.names(awaited) or 'мастер'}",
        hint=_hint(look, battle, me, ready is not None),
        own_turn=ready is not None,
        actors=actors if len(actors) > 1 else [],
        sides=_sides(look, battle, tokens, me) if isinstance(battle, Battlefield) else [],
        spots=_spots(battle, tokens, look.ruleset.skirmish.reach)
        if isinstance(battle, Skirmish)
        else [],
        out=[tokens[fighter.id] for fighter in battle.fighters if fighter.out],
        quick=quick,
    )


def _hint(look: Look, battle: Battle, me: Character | None, ready: bool) -> str:
    parts = []
    if isinstance(battle, Battlefield):
        left = words.plural(battle.actions, "действие", "действия", "действий")
        later = (f.id for f in battle.fighters[battle.turn + 1 :] if not f.out)
        following = next((look.game.character(each).name for each in later), "новый раунд")
        parts.append(f"{left}, дальше — {following}")
    elif ready:
        parts.append("Выберите цель")
    if me and me.id not in system.awaited(look.game):
        parts.append("Нажмите на цель, чтобы оставить приказ")
    if deadline := timers.deadline(look.seen):
        parts.append(f"Срок — {words.moment(deadline, look.seen)}")
    return ". ".join(parts)


def _chances(look: Look, battle: Battle, me: Character) -> dict[str, str]:
    """Of hitting each enemy who is in reach of the weapon in hand."""
    side = fighters.fighting(look.game, me.id).side
    attacks = [Attack(me.id, enemy.id) for enemy in battle.standing(1 - side)]
    legal = [attack for attack in attacks if look.allows(attack)]
    exact = [a for a in legal if not isinstance(look.game.character(a.target), Veiled)]
    facts = look.ask(*map(ask.WeighAttack, exact if len(exact) <= _MOST_WEIGHED else []))
    weighed = (fact for fact in facts if isinstance(fact, rp.AttackChances))
    odds = {fact.target.id: words.percent(fact.odds.hit) for fact in weighed}
    return {attack.target: odds.get(attack.target, "цель") for attack in legal}


def _sides(
    look: Look, battle: Battlefield, tokens: dict[str, Figure], me: Character | None
) -> list[Side]:
    """As in the chat's picture, but without the empty lines that nobody can step into."""
    mine, names, sides = (
        me and battle.find(me.id),
        side_names(fighters.sides_of(Draft(look.game))),
        [],
    )
    for side in (1, 0):
        standing = {fighter.place: tokens[fighter.id] for fighter in battle.standing(side)}
        walker = me if mine and mine.side == side else None
        near = slots.neighbours(mine.place) if mine and walker else []
        deepest = (max([*standing, *near], default=1) - 1) // slots.ROWS
        laid = []
        for number in (n for row in LINES[side] for n in row if (n - 1) // slots.ROWS <= deepest):
            go = look.to(panel=f"slot:{number}") if walker else None
            steps = moves.step(look, walker, number) if walker and number in near else []
            laid.append(Slot(number, standing.get(number), go, any(not s.why for s in steps)))
        sides.append(Side(side, names[side], laid))
    return sides


def _spots(battle: Skirmish, tokens: dict[str, Figure], reach: int) -> list[Spot]:
    spots: list[Spot] = []
    previous = None
    standing = sorted(battle.standing(), key=lambda fighter: (fighter.place, fighter.side))
    for place, there in groupby(standing, lambda fighter: fighter.place):
        gap = 0 if previous is None else place - previous
        figures = [(fighter.side, tokens[fighter.id]) for fighter in there]
        sides = {side for side, _ in figures + (spots[-1].figures if spots else [])}
        spots.append(Spot(gap, gap <= reach and len(sides) > 1, figures))
        previous = place
    return spots


def _urgent(look: Look, battle: Battle) -> list[Group]:
    groups = conditions.owed_rolls(look, None)
    if isinstance(battle, Skirmish) and battle.question:
        target = look.game.character(battle.question.target)
        note = f"{target.name}: урон {battle.question.damage}. Щит примет его весь, но сломается."
        groups += group("Удар!", moves.shield_answers(look, target), note=note, compact=True)
    if (hero := look.hero) and not battle.find(hero.id):
        heroic = [
            any(not look.game.character(f.id).is_npc for f in battle.standing(s)) for s in (0, 1)
        ]
        joining = []
        for side in (s for s in (0, 1) if heroic[s] or not any(heroic)):
            ally = look.game.character(battle.standing(side)[0].id)
            action, command = do.Join((do.Recruit(hero.id),), side), f"join к #{ally.id}"
            label = f"Вступить в бой, рядом: {ally.name}"
            joining += look.offer(label, in_battle(command, hero), action, greyed=False)
        groups += group("", joining)
    return groups


def tools_of(look: Look) -> list[Group]:
    """The GM's, since nobody else is permitted."""
    if not (battle := look.game.battle):
        return []

    def tool(label: str, text: str, action: do.BattleAction) -> list[Deed]:
        return look.offer(label, in_battle(text), action, greyed=False)

    deeds = tool("Сыграть за НПС", "auto", do.PlayNpcs())
    if not deeds and {*system.awaited(look.game)} & {*look.seen.away}:
        deeds = look.form("Продолжить автоигру", in_battle("auto"), PlayOn())
    for deed in deeds:
        deed.tone = "primary"
    deeds += tool("Пропустить ход", "next", do.Skip())
    deeds += tool("Заметить засаду", "alert", do.NoticeAmbush())
    for side in (0, 1):
        npcs = tuple(fighter.id for fighter in morale.npcs_of(look.game, side))
        named = ", ".join(f"#{each}" for each in npcs)
        if battle.morale[side].broken:
            deeds += tool("НПС бегут", f"morale бегство {named}", do.Withdraw(npcs, Out.FLED))
            deeds += tool(
                "НПС сдаются", f"morale сдача {named}", do.Withdraw(npcs, Out.SURRENDERED)
            )
        elif npcs and side == morale.shaken_side(look.game):
            deeds += tool("Бросок морали", "morale", do.RollMorale(side))
    deeds += look.offer("Закончить бой", in_battle("stop"), do.StopBattle(), tone="bad")
    return group("Ведение боя", deeds, compact=True)


def fighter_panel(look: Look, who_id: str) -> Panel | None:
    if not (battle := look.game.battle) or not battle.find(who_id):
        return None
    who, me, groups = look.game.character(who_id), actor(look), []
    if me:
        turn, ordering = orders.turn_of(look, me)
        groups += moves.own(turn, me, ordering or "Без цели") if me is who else []
        title = "На себя" if me is who else ordering or f"Действует {me.name}"
        groups += group(title, moves.against(turn, me, who))
    tools = []
    if who is not me and who_id in system.awaited(look.game) and look.seat.controls(who):
        tools.append(Deed("Ходить за этого бойца", go=look.to(who=who_id, panel="")))
    exits = {
        "Бежит": (f"flee #{who_id}", Out.FLED),
        "Сдаётся": (f"morale сдача #{who_id}", Out.SURRENDERED),
    }
    for label, (text, how) in exits.items():
        tools += look.offer(label, in_battle(text), do.Withdraw((who_id,), how), greyed=False)
    groups += figures.tending(look, who) + group("", tools, compact=True) + figures.card_link(who)
    stats = figures.field_stats if isinstance(battle, Battlefield) else figures.main_stats
    return Panel(who.name, groups, figure=figures.figure(look, who), stats=stats(look, who))


def slot_panel(look: Look, number: str) -> Panel | None:
    me = actor(look)
    if (
        not me
        or not isinstance(look.game.battle, Battlefield)
        or number not in map(str, slots.SLOTS)
    ):
        return None
    turn, ordering = orders.turn_of(look, me)
    return Panel(f"Слот {number}", group(ordering, moves.step(turn, me, int(number))))
