"""Odds and simulations in words."""

from dataclasses import replace
from fractions import Fraction
from math import ceil

from rules import rolls
from rules.forecast.simulation import FEW_RUNS, Tally
from rules.model.actions import Check
from rules.model.battle import Battlefield
from rules.model.character import Ability, Character
from rules.model.effects import stats
from rules.model.ruleset import Ruleset
from rules.model.tags import Stat
from tgbot.campaign import reports as rp
from tgbot.campaign.seen import Veiled
from tgbot.messages.envelopes import Simulation
from tgbot.messages.reply import Reply
from tgbot.views.rolls import terms
from tgbot.views.words import ABILITIES, among, decimal, percent, plural, source

_QUARTERS = ("низкие", "невысокие", "неплохие", "высокие")


def word(reply: Reply, report: rp.ForecastReport, ruleset: Ruleset) -> None:
    match report:
        case rp.DangerChances(who, ((check, chance),)):
            reply.say(f"📊 {_title(who, check, ruleset)}: {chance_of(chance, who)}")
        case rp.DangerChances(who, chances):
            reply.say(f"📊 {who.name}: успех без преимущества и с ним")
            for ability, name in ABILITIES.items():
                both = (chance_of(p, who) for check, p in chances if check.ability is ability)
                reply.say(f"{name}{_terms(who, ability, ruleset)}: {' и '.join(both)}")
        case rp.OpposedChance(sides, chance):
            reply.say("📊 " + " 🆚 ".join(_title(who, check, ruleset) for who, check in sides))
            actor, defender = (who for who, _ in sides)
            reply.say(f"Побеждает {actor.name}: {chance_of(chance, actor, defender)}")
        case rp.AttackChances(who, target, odds):
            dice = "2д6 с преимуществом" if odds.advantage else "2д6"
            system = "поле боя" if odds.on_field else dice
            reply.say(f"📊 {who.name} → {target.name} ({system})")
            for each, named in ((who, odds.own), (target, odds.theirs)):
                if among(named):
                    reply.say(f"С поправками: {each.name}{among(named)}")
            reply.say(f"Попадание: {chance_of(odds.hit, who, target)}")
            if not _any_veiled(who, target):
                reply.say(f"Средний урон с учётом промахов: {decimal(odds.mean_damage)}")
                reply.say(f"Смертельный урон: {percent(odds.kill)}")
        case rp.SimulationBegun(game, fight):
            listed = fight.sides if fight else ()
            reply.attachment = Simulation(
                game=game,
                sides=tuple(tuple((r.id, r.slot) for r in side) for side in listed),
                counts=tuple(r.count for side in listed for r in side),
                on_field=fight.on_field if fight else isinstance(game.battle, Battlefield),
                distance=fight.distance if fight else None,
                ambush=bool(fight and fight.ambush),
            )


def simulated(tally: Tally, on_field: bool) -> str:
    if not (runs := tally.runs):
        return "🔮 Не успеваю доиграть такой бой ни разу. Попробуйте с меньшим числом бойцов."
    rough = ["Прогонов мало, поэтому оценка грубая."] if runs < FEW_RUNS else []

    def share(count: int) -> str:
        return f"{round(100 * count / runs)}% ± {ceil(100 * tally.margin(count))}"

    winners = f"(сторона «{tally.champion}»)" if tally.champion else "героев"
    return "\n".join(
        [
            f"🔮 Симуляция ({'поле боя' if on_field else '2д6'}): "
            + plural(runs, "прогон", "прогона", "прогонов"),
            f"Победа {winners}: {share(tally.wins)}",
            *([f"Бой затягивается: {share(tally.draws)}"] if tally.draws else []),
            *(f"💀 {name}: {share(count)}" for name, count in tally.deaths.items()),
            f"Раундов в среднем: {decimal(tally.rounds / runs)}",
            *rough,
            "После «±» — погрешность. Все дерутся до конца, с заклинаниями и зельями, но без "
            "морали и хитростей.",
        ]
    )


def _any_veiled(*involved: Character) -> bool:
    return any(isinstance(each, Veiled) for each in involved)


def chance_of(chance: Fraction, *involved: Character) -> str:
    return f"шансы {_QUARTERS[int(4 * chance)]}" if _any_veiled(*involved) else percent(chance)


def _terms(who: Character, ability: Ability, ruleset: Ruleset) -> str:
    return among(stats.stat(who, Stat(ability), ruleset).terms)


def _title(who: Character, check: Check, ruleset: Ruleset) -> str:
    trying = rolls.Try(who, check.ability, check.advantage or bool(check.specialisation))
    advantage, lost, given = rolls.edge(trying, ruleset)
    edge = terms(replace(check, advantage=advantage))
    remark = " (тяжёлая броня отменяет преимущество)" if lost else source(given)
    named = _terms(who, check.ability, ruleset)
    return f"{who.name}, {ABILITIES[check.ability]}{named}{edge}{remark}"
