"""A character's card. Whoever may not act for them gets it without the buttons."""

from dataclasses import dataclass

from rules.battle import casting
from rules.effects import powers
from rules.model import actions as do
from rules.model import limits
from rules.model.actions import Cast
from rules.model.character import Ability, Character
from rules.model.tags import Power, Stat
from rules.russian.text import split_list
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.seen import Veiled
from tgbot.transports.web.look import Look, group, line
from tgbot.transports.web.parts import Deed, Field, Figure, Group, Option, Panel, Where
from tgbot.transports.web.screens import conditions, figures, growing, moves, orders, things
from tgbot.views import words
from tgbot.views.buttons import paths
from tgbot.views.effects import tags
from tgbot.views.forecasts import chance_of


@dataclass(frozen=True)
class Card:
    figure: Figure
    xp: str
    nudges: list[Deed]
    tend: Where | None
    stats: dict[str, str]
    coins: int
    purse: Where | None
    abilities: list[Deed]
    other_rolls: Where | None
    conditions: list[Group]
    powers: list[Deed]
    piles: list[things.Pile]
    taking: list[Group]
    field_stats: dict[str, str]
    texts: dict[str, str]
    rest: list[Group]


@dataclass(frozen=True)
class HeroScreen:
    card: Card | None
    pending: list[Group]  # what waits for this person's choice


def subject(look: Look) -> Character | None:
    named = (c for c in look.game.characters if c.id == look.where.who)
    return next((c for c in named if not isinstance(c, Veiled)), look.hero)


def screen(look: Look) -> HeroScreen:
    who = subject(look)
    pending: list[Group] = []
    if who and who.alive:
        pending += conditions.owed_rolls(look, who) + growing.steps(look, who)
    if not who or (who is look.hero and not who.alive):
        pending += growing.making(look)
    return HeroScreen(_card(look, who) if who else None, pending)


def _card(look: Look, who: Character) -> Card:
    own = look.may(do.ChangeHealth(who.id, 1))
    texts = {"specialisations": who.specialisations, "notes": "" if own else who.notes}
    return Card(
        figure=figures.figure(look, who),
        xp="" if who.is_npc else _xp(look, who),
        nudges=figures.nudges(look, who),
        tend=look.to(panel=f"figure:{who.id}") if own else None,
        stats=figures.main_stats(look, who),
        coins=who.coins,
        purse=look.to(panel="purse:") if own else None,
        abilities=_rolls(look, who, [do.Check(who.id, ability) for ability in Ability]),
        other_rolls=look.to(panel="rolls:") if own and who.alive else None,
        conditions=conditions.borne(look, who),
        powers=[
            _power(look, who, power, own)
            for power in dict.fromkeys(powers.known(who, look.ruleset))
        ],
        piles=things.carried(look, who),
        taking=things.taking(look, who) if who.alive else [],
        field_stats=figures.field_stats(look, who),
        texts={words.field_name(name): text for name, text in texts.items() if text},
        rest=_rest(look, who),
    )


def _xp(look: Look, who: Character) -> str:
    growth = look.ruleset.growth
    goal = f"\xa0из\xa0{growth.xp_for(who.level + 1)}" if who.level < growth.top_level else ""
    return f"опыт\xa0{who.xp}{goal}"


def _rolls(look: Look, who: Character, checks: list[do.Check]) -> list[Deed]:
    if not who.alive:
        return []
    (weighed,) = look.ask(ask.WeighChecks(tuple(checks)))
    deeds = []
    for check, odds in weighed.chances if isinstance(weighed, rp.DangerChances) else ():
        name, known = words.ABILITIES[check.ability], check.specialisation
        edge = " §" if known else " с преимуществом" * check.advantage
        offered = look.offer(name, line(f"check {name}{edge}", who, known or None), check)
        deed = offered[0] if offered else Deed(name)
        deed.figure, deed.note = (
            words.signed(figures.in_force(look, who, Stat(check.ability))),
            f"успех {chance_of(odds, who)}",
        )
        deeds.append(deed)
    return deeds


def _power(look: Look, who: Character, power: Power, own: bool) -> Deed:
    spent = powers.is_spent(who, power)
    go = look.to(panel=f"power:{power.name}") if own else None
    return Deed(power.name, go=go, note=_tags(power), figure="потрачено" * spent)


def _tags(power: Power) -> str:
    return ", ".join(tag for tag, _ in power.traits.written)


def _rest(look: Look, who: Character) -> list[Group]:
    command = line(f"set #{who.id} заметки {{notes|-}}", None, None, *paths(who, "notes"))
    saving = look.form("Сохранить", command, do.SetFields(who.id, {"notes": ""}))
    notes = Field("notes", "Приметы, цели, долги…", "lines", who.notes, limits.TEXT_LENGTH)
    label, answer = ("Сегодня без ужина", "нет") if who.dinner else ("Ужин всё же был", "да")
    command = line(f"dinner {answer}", who)
    other = look.offer(label, command, do.Dine(who.id, not who.dinner), greyed=False)
    if who is look.hero and who.alive:
        other.append(Deed("Другой герой…", go=look.to(panel="heroes:")))
    return [
        *group("Заметки", saving, notes, key=f"notes-{who.id}", compact=True),
        *orders.autopilot(look, who),
        *group("", other, compact=True),
    ]


def rolls_panel(look: Look, who: Character) -> Panel:
    groups = group("", _rolls(look, who, [do.Check(who.id, a, True) for a in Ability]))
    for known in split_list(who.specialisations):
        checks = [do.Check(who.id, ability, specialisation=known) for ability in Ability]
        groups += group(f"Специализация: {known}", _rolls(look, who, checks))
    return Panel("С преимуществом", groups, who.name)


def power_panel(look: Look, who: Character, name: str) -> Panel | None:
    if not (
        power := next((each for each in powers.known(who, look.ruleset) if each.name == name), None)
    ):
        return None
    if not look.may(Cast(who.id, power.name)):
        return None
    look, title = orders.turn_of(look, who)
    if look.game.fighter(who.id) and (battle := look.game.battle):
        targets = [look.game.character(fighter.id) for fighter in battle.standing()]
    else:
        targets = [c for c in look.game.characters if c.alive and not c.benched]
    targets = [each for each in targets if moves.suits(look, who, power, each)]
    targets = [each for each in targets if look.may(Cast(who.id, power.name, each.id))]
    if power.traits.targets > 1 and not power.traits.area and targets:
        options = tuple(_target(look, Cast(who.id, power.name, each.id), each) for each in targets)
        command = moves.in_battle("cast § в {targets}", who, name)
        deeds = look.form("Применить", command, Cast(who.id, power.name), "primary")
        chosen = Field("targets", f"Цели, до {power.traits.targets}", "some", options=options)
        groups = group("", deeds, chosen, key=f"cast-{who.id}", compact=True)
        return Panel(name, groups, tags.of_power(power))
    deeds = [deed for each in targets for deed in moves.casts(look, who, power, each, each.name)]
    if not deeds or not power.friendly:
        label = "Применить" if casting.picks_its_targets(power) else "Без цели"
        command = moves.in_battle("cast §", who, name)
        deeds += look.offer(label, command, Cast(who.id, power.name), greyed=not deeds)
    return Panel(name, group(title, moves.weighed(look, deeds)), tags.of_power(power))


def _target(look: Look, cast: Cast, who: Character) -> Option:
    hit, _ = moves.odds(look, cast) or ("", "")
    return Option(" · ".join(filter(None, [who.name, hit])), f"#{who.id}")
