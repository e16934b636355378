"""The GM's desk: an encounter and its risk, everyone's health, experience, rest and undo."""

from dataclasses import dataclass

from rules.characters import bestiary
from rules.model import actions as do
from rules.model import limits
from rules.model.actions import AskRolls
from rules.model.character import Ability, Role
from rules.russian.text import clip
from tgbot import actions as ask
from tgbot.transports.web.look import Look, group, line
from tgbot.transports.web.parts import Deed, Field, Figure, Group, Option, Panel, Where
from tgbot.transports.web.screens import battle, conditions, figures
from tgbot.transports.web.taps import ANYTHING
from tgbot.views import words
from tgbot.views.journal import told

_MOST_AWARDS = 8


@dataclass(frozen=True)
class GmScreen:
    fighting: list[Group]
    figures: list[Figure]
    running: list[Group]


def screen(look: Look) -> GmScreen:
    game = look.game
    npcs = (c for c in game.characters if c.role is Role.NPC and c.alive)
    # Enemies who are fighting are a tap away on the battle's screen.
    present = [*game.party, *(c for c in npcs if c.ally or not game.fighter(c.id))]
    label = "Подкрепление…" if game.battle else "Собрать бой…"
    builder = Deed(label, go=look.to(panel="encounter:"), tone="" if game.battle else "primary")
    asking = [Deed("Попросить бросок…", go=look.to(panel="asking:"))] * bool(game.party)
    return GmScreen(
        battle.tools_of(look)
        + group("", [builder, *asking], compact=True)
        + conditions.owed_rolls(look, None),
        [figures.figure(look, who, look.to(panel=f"figure:{who.id}")) for who in present],
        _awards(look) + _rests(look) + _undo(look) + _settings(look),
    )


def _heroes(look: Look, label: str) -> Field:
    options = tuple(Option(hero.name, f"#{hero.id}", chosen=True) for hero in look.game.party)
    return Field("heroes", label, "some", options=options)


def encounter_panel(look: Look) -> Panel | None:
    if not look.may(do.StartBattle(())):
        return None
    own, creatures = {creature.id for creature in look.game.creatures}, []
    for entry in sorted(bestiary.entries(look.game, look.ruleset), key=lambda c: c.id not in own):
        armor, attack = figures.main_stats(look, entry).values()
        note = f"❤️ {entry.max_health} · 🛡 {armor} · ⚔️ {attack}"
        creatures.append(Option(entry.name, f"#{entry.id}", note))
    foes = Field("foes", "Противники", "counts", most=limits.FIGHTERS, options=tuple(creatures))
    to_battle = Where(screen="battle")
    if look.game.battle:
        joining = Deed("Ввести в бой", line("join {foes}"), go=to_battle, tone="primary")
        return Panel("Подкрепление", group("", [joining], foes, key="join", compact=True))
    grid, sides = look.where.grid, "{heroes} против {foes}"
    systems = [
        Deed(label, go=look.to(grid=each), tone="primary" if each == grid else "")
        for label, each in (("Бой на 2д6", False), ("Поле со слотами", True))
    ]
    start = line(f"{'field' if grid else 'battle'} {sides}")
    deeds = [
        Deed("Оценить риск", line(f"sim {sides}{' на поле' * grid}"), aside=True),
        Deed("Начать бой", start, go=to_battle, tone="primary"),
    ]
    building = group("", deeds, _heroes(look, "Герои"), foes, key="encounter", compact=True)
    return Panel("Новый бой", group("", systems, compact=True) + building)


def asking_panel(look: Look) -> Panel:
    deeds = []
    for ability in Ability:
        name = words.ABILITIES[ability]
        deeds += look.form(name, line(f"check {{heroes}} {name}"), AskRolls(()), "primary")
    groups = group("", deeds, _heroes(look, "Кто бросает"), key="asking", compact=True)
    return Panel("Бросок опасности", groups)


def _awards(look: Look) -> list[Group]:
    deeds = []
    for xp in range(1, min(look.ruleset.growth.max_award, _MOST_AWARDS) + 1):
        deeds += look.form(f"Опыт +{xp}", line(f"xp {xp} {{heroes}}"), do.Award(xp))
    heroes = _heroes(look, "Кому")
    return group("Опыт", deeds if heroes.options else [], heroes, key="xp", compact=True)


def _rests(look: Look) -> list[Group]:
    night, safe = do.Night(look.seen.settings.rations), look.game.safe_since
    shelter = ("Покинуть убежище", "нет", None) if safe else ("В убежище", "да", look.now)
    deeds = [
        *look.offer("Ночь", line("rest"), night),
        *look.offer("Полный отдых", line("rest полный"), do.FullRest()),
        *look.offer(shelter[0], line(f"safe {shelter[1]}"), do.Shelter(shelter[2])),
    ]
    return group("Отдых", deeds, compact=True)


def _undo(look: Look) -> list[Group]:
    if not (entry := look.last_command()):
        return []
    deeds = look.form("Отменить", line("undo", None, None, ANYTHING), ask.Undo(), "bad")
    note = f"{entry.author}: {clip(told(entry), 200)}"
    return group("Последняя команда", deeds, note=note, compact=True)


def _settings(look: Look) -> list[Group]:
    settings, deeds = look.seen.settings, []
    switches = {
        "скрывать": ("Скрывать числа НПС", "hidden", settings.hidden),
        "авто": ("НПС ходят сами", "auto", settings.auto),
        "пайки": ("Ужин тратит паёк", "rations", settings.rations),
        "пауза": ("Пауза", "paused", settings.paused),
    }
    for word, (label, name, on) in switches.items():
        command = line(f"settings {word} {'нет' if on else 'да'}")
        for deed in look.form(label, command, ask.ChangeSetting(name, not on)):
            deed.switch = on
            deeds.append(deed)
    return group("Настройки", deeds)
