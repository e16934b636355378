"""Making a hero, and the choices that a new hero or a new level brings."""

from itertools import permutations

from rules import growth
from rules.effects import powers
from rules.model import actions as do
from rules.model import limits
from rules.model.character import Ability, Character, Pick, Talent
from tgbot.messages.controls import Hole, Reads
from tgbot.transports.web.parts import (
    Block,
    Button,
    Input,
    Panel,
    Variant,
    Where,
    form,
    rows,
    strip,
)
from tgbot.transports.web.viewer import Viewer
from tgbot.views import words
from tgbot.views.buttons import MOST_IN_A_LIST


def making(viewer: Viewer) -> list[Block]:
    user, spreads = viewer.seat.person.id, list[Variant]()
    for dealt in dict.fromkeys(permutations(viewer.ruleset.character.abilities)):
        named = zip(words.ABILITIES.values(), map(words.signed, dealt), strict=True)
        label = " · ".join(map(" ".join, named))
        spreads.append(Variant(label, ",".join(map(str, dealt)), chosen=not spreads))
    holes = Hole("name"), Hole("abilities", Reads.IDS)
    creating = viewer.offer("Создать", do.CreateHero("", (), user), *holes, tone="primary")
    ready: list[Button] = []
    for hero in viewer.game.roster:
        if hero.alive and not hero.is_npc and hero is not viewer.hero:
            note = f"Уровень {hero.level}, {'в запасе' if hero.owner else 'без игрока'}"
            if hero.owner in (None, user):
                ready += viewer.offer(hero.name, do.PlayAs(hero.id, user), note=note)
    for button in creating + ready:
        button.go = Where(screen="hero")
    name = Input("name", "Имя", most=limits.NAME_LENGTH)
    spread = Input("abilities", "Бонусы к броскам опасности", "one", options=tuple(spreads))
    new = form("new", creating, name, spread, title="Новый герой")
    return rows("Готовые герои", ready[:MOST_IN_A_LIST]) + new


def heroes_panel(viewer: Viewer, _: str) -> Panel:
    return Panel("Другой герой", making(viewer))


def steps(viewer: Viewer, hero: Character) -> list[Block]:
    first_kits = [] if hero.belongings else kits(viewer, hero)
    return _picks(viewer, hero) + first_kits + _learning(viewer, hero)


def _picks(viewer: Viewer, hero: Character) -> list[Block]:
    def pick(label: str, choice: Ability | Talent) -> list[Button]:
        return viewer.offer(label, do.Choose(hero.id, choice), tone="warn")

    blocks = []
    if left := hero.picks.count(Pick.ABILITY):
        raised = [b for each, name in words.ABILITIES.items() for b in pick(f"{name} +1", each)]
        blocks += strip(f"Улучшение способности, осталось: {left}", raised)
    if left := hero.picks.count(Pick.TALENT):
        talents = pick("Атака +1", Talent.ATTACK) + pick("Слот заклинания", Talent.SPELL_SLOT)
        blocks += strip(f"Улучшение на выбор, осталось: {left}", talents)
        named = viewer.offer("Выбрать", do.Choose(hero.id, Talent.SPECIALISATION), Hole("text"))
        name = Input("text", "Или специализация", most=limits.NAME_LENGTH)
        blocks += form(f"talent-{hero.id}", named, name)
    return blocks


def kits(viewer: Viewer, hero: Character) -> list[Block]:
    buttons = []
    for name, kit in viewer.ruleset.kits.items() if growth.awaits_kit(hero) else ():
        note = words.things(kit.hands + kit.worn + kit.belt + kit.backpack)
        buttons += viewer.offer(name, do.Equip(hero.id, name), note=note, greyed=False)
    return rows("Набор снаряжения", buttons)


def _learning(viewer: Viewer, hero: Character) -> list[Block]:
    if not powers.empty_slots(hero):
        return []
    return form(
        f"learn-{hero.id}",
        viewer.offer("Выучить", do.Learn(hero.id, ""), Hole("spells")),
        Input("spells", "Название", most=limits.ITEM_LENGTH),
        title="Пустой слот заклинания",
        note="Например: Огненный шар (1д6, дальний, магия)",
    )
