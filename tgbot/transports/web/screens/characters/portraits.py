"""A character at a glance, and the controls for their health."""

import zlib
from collections.abc import Iterable
from dataclasses import replace

from rules.battle.battlefield import stats
from rules.model import actions as do
from rules.model import gear, limits
from rules.model.battle import Out
from rules.model.character import Character, Role
from rules.model.effects.stats import stat
from rules.model.tags import Stat
from tgbot import actions as ask
from tgbot.campaign.seen import Veiled
from tgbot.messages.controls import Hole, Reads
from tgbot.transports.web.parts import (
    Badge,
    Block,
    Button,
    Input,
    Panel,
    Portrait,
    Tone,
    Variant,
    Where,
    form,
    rows,
    strip,
)
from tgbot.transports.web.screens import effects
from tgbot.transports.web.viewer import Viewer
from tgbot.views import words
from tgbot.views.cards import health

_HUES = 7  # as many as the style sheet has


def of(viewer: Viewer, who: Character, go: Where | None = None) -> Portrait:
    share = who.health / who.max_health
    tone: Tone = "good" if share > 0.5 else "warn" if share > 0.25 else "bad"
    hue = zlib.crc32(who.name.rstrip("0123456789 ").encode()) % _HUES
    bar = (who.health, who.max_health)
    shown = (_about(viewer, who), health(who), bar, tone, who.alive, _badges(viewer, who))
    return Portrait(who.id, who.name, hue, *shown, go)


def _about(viewer: Viewer, who: Character) -> str:
    if who.role is Role.RETIRED:
        return "на покое"
    if who.is_npc:
        return "союзник" if who.ally else "НПС"
    about = f"Уровень {who.level} · {viewer.seen.player_name(who) or 'без игрока'}"
    return f"{about} · в запасе" if who.benched and who.alive else about


def _badges(viewer: Viewer, who: Character) -> list[Badge]:
    if not who.alive:
        return [Badge("💀 среди павших", "bad")]
    fighter = viewer.game.battle.find(who.id) if viewer.game.battle else None
    states = {Badge("плен"): who.captive, Badge("в отлучке"): who.id in viewer.seen.away}
    if fighter:
        states |= {
            Badge("бегство"): fighter.out is Out.FLED,
            Badge("оборона", "good"): fighter.guard > 0,
            Badge("теряет ход", "warn"): fighter.skips,
            Badge("ищет вещь", "warn"): fighter.search is not None,
            Badge("вожак"): fighter.leader,
        }
    return effects.badges(viewer, who) + [badge for badge, holds in states.items() if holds]


def ticks(label: str, everyone: Iterable[Character]) -> Input:
    options = tuple(Variant(who.name, who.id, chosen=True) for who in everyone)
    return Input("heroes", label, "some", options=options)


def in_force(viewer: Viewer, who: Character, which: Stat) -> int:
    return stat(who, which, viewer.ruleset, gear.weapon(who, viewer.ruleset)).total


def main_stats(viewer: Viewer, who: Character) -> dict[str, str]:
    if isinstance(who, Veiled):
        return {}
    armor, attack = (in_force(viewer, who, which) for which in (Stat.ARMOR, Stat.ATTACK))
    return {"Броня": words.number(armor), "Атака": words.signed(attack)}


def field_stats(viewer: Viewer, who: Character) -> dict[str, str]:
    if isinstance(who, Veiled):
        return {}
    blow = stats.blow(who, gear.weapon(who, viewer.ruleset), viewer.ruleset)
    return {
        "Скорость": words.number(in_force(viewer, who, Stat.SPEED)),
        "Меткость": words.number(in_force(viewer, who, Stat.ACCURACY)),
        "Урон": words.amount(blow.amount) if blow else "—",
    } | {
        name.capitalize(): words.number(in_force(viewer, who, Stat(defence)))
        for defence, name in words.DEFENCES.items()
    }


def tending(viewer: Viewer, who: Character) -> list[Block]:
    change, loss, gain = do.ChangeHealth(who.id, 0), Reads.LOSS, Reads.GAIN
    buttons = viewer.offer("Урон", change, Hole("amount", loss), tone="bad", stays=True)
    buttons += viewer.offer("Лечение", change, Hole("amount", gain), tone="good", stays=True)
    amount = Input("amount", "Сколько", "number", "1", limits.BOUNDS["max_health"][1])
    health = form(f"health-{who.id}", buttons, amount, title="Здоровье")
    return health + effects.borne(viewer, who)


def autopilot(viewer: Viewer, who: Character) -> list[Block]:
    if who.is_npc or not who.alive:
        return []
    on, note = who.id in viewer.seen.away, "В бою за героя ходит бот"
    action = ask.SetAutopilot(who.id, not on)
    buttons = viewer.offer("В отлучке", action, note=note, seen=(), stays=True)
    return rows("", [replace(button, switch=on) for button in buttons])


def links(viewer: Viewer, who: Character) -> list[Block]:
    if isinstance(who, Veiled):
        return []
    buttons = [Button("Открыть лист", go=Where(screen="hero", who=who.id))]
    if who.secret:
        buttons += viewer.offer("Показать группе", do.RevealCreature(who.id), stays=True)
    return strip("", buttons)


def panel(viewer: Viewer, who_id: str) -> Panel | None:
    if not (who := next((c for c in viewer.game.characters if c.id == who_id), None)):
        return None
    blocks = tending(viewer, who)
    if viewer.where.screen != "hero":
        blocks += autopilot(viewer, who) + links(viewer, who)
    return Panel(who.name, blocks, portrait=of(viewer, who), stats=main_stats(viewer, who))
