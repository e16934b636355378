"""A character at a glance, and the controls for their health."""

import zlib

from rules.battle.battlefield import stats
from rules.model import actions as do
from rules.model import gear, limits
from rules.model.battle import Out
from rules.model.character import Character, Role
from rules.model.effects.stats import stat
from rules.model.tags import Stat
from tgbot.campaign.seen import Veiled
from tgbot.transports.web.look import Look, group, line
from tgbot.transports.web.parts import Deed, Field, Figure, Group, Mark, Panel, Tone, Where
from tgbot.transports.web.screens import conditions, orders
from tgbot.views import words
from tgbot.views.characters import health

_HUES = 7  # as many as the style sheet has


def figure(look: Look, who: Character, go: Where | None = None) -> Figure:
    share = who.health / who.max_health
    tone: Tone = "good" if share > 0.5 else "warn" if share > 0.25 else "bad"
    hue = zlib.crc32(who.name.rstrip("0123456789 ").encode()) % _HUES
    bar = (who.health, who.max_health)
    shown = (_about(look, who), health(who), bar, tone, who.alive, _marks(look, who))
    return Figure(who.id, who.name, hue, *shown, go)


def _about(look: Look, who: Character) -> str:
    if who.role is Role.RETIRED:
        return "на покое"
    if who.is_npc:
        return "союзник" if who.ally else "НПС"
    player = look.seen.player_name(who) or "без игрока"
    return " · ".join([f"Уровень {who.level}", player, *["в запасе"] * who.benched])


def _marks(look: Look, who: Character) -> list[Mark]:
    fighter = look.game.battle.find(who.id) if look.game.battle else None
    states = {Mark("плен"): who.captive, Mark("в отлучке"): who.id in look.seen.away}
    if fighter:
        states |= {
            Mark("бегство"): fighter.out is Out.FLED,
            Mark("оборона", "good"): fighter.guard > 0,
            Mark("теряет ход", "warn"): fighter.skips,
            Mark("ищет вещь", "warn"): fighter.search is not None,
            Mark("вожак"): fighter.leader,
        }
    shown = conditions.marks(look, who) + [mark for mark, holds in states.items() if holds]
    return shown if who.alive else []


def in_force(look: Look, who: Character, which: Stat) -> int:
    return stat(who, which, look.ruleset, gear.weapon(who, look.ruleset)).total


def main_stats(look: Look, who: Character) -> dict[str, str]:
    if isinstance(who, Veiled):
        return {}
    armor, attack = (in_force(look, who, which) for which in (Stat.ARMOR, Stat.ATTACK))
    return {"Броня": words.number(armor), "Атака": words.signed(attack)}


def field_stats(look: Look, who: Character) -> dict[str, str]:
    if isinstance(who, Veiled):
        return {}
    blow = stats.blow(who, gear.weapon(who, look.ruleset), look.ruleset)
    return {
        "Скорость": words.number(in_force(look, who, Stat.SPEED)),
        "Меткость": words.number(in_force(look, who, Stat.ACCURACY)),
        "Урон": words.amount(blow.amount) if blow else "—",
    } | {
        name.capitalize(): words.number(in_force(look, who, Stat(defence)))
        for defence, name in words.DEFENCES.items()
    }


def nudges(look: Look, who: Character) -> list[Deed]:
    """One point down, and one up."""
    return [
        deed
        for label, step in (("Здоровье −1", -1), ("Здоровье +1", 1))
        for deed in look.offer(
            label, line(f"hp {step:+}", who), do.ChangeHealth(who.id, step), stays=True
        )
    ]


def tending(look: Look, who: Character) -> list[Group]:
    like = do.ChangeHealth(who.id, 1)
    deeds = [
        *look.form("Урон", line("hp -{amount}", who), like, "bad", stays=True),
        *look.form("Лечение", line("hp +{amount}", who), like, "good", stays=True),
    ]
    amount = Field("amount", "Сколько", "number", "1", limits.BOUNDS["max_health"][1])
    return group(
        "Здоровье", deeds, amount, key=f"health-{who.id}", compact=True
    ) + conditions.borne(look, who)


def card_link(who: Character) -> list[Group]:
    link = Deed("Открыть лист", go=Where(screen="hero", who=who.id))
    return [] if isinstance(who, Veiled) else group("", [link], compact=True)


def panel(look: Look, who_id: str) -> Panel | None:
    if not (who := next((c for c in look.game.characters if c.id == who_id), None)):
        return None
    groups = tending(look, who)
    if look.where.screen != "hero":
        groups += orders.autopilot(look, who) + card_link(who)
    return Panel(who.name, groups, figure=figure(look, who), stats=main_stats(look, who))
