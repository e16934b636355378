"""Making a hero, and the choices that a new hero or a new level brings."""

from itertools import permutations

from rules.effects import powers
from rules.model import actions as do
from rules.model import limits
from rules.model.character import Ability, Character, Pick, Place, Talent
from tgbot.transports.web.look import Look, group, line
from tgbot.transports.web.parts import Deed, Field, Group, Option, Where
from tgbot.views import words
from tgbot.views.buttons import MOST_IN_A_LIST, paths


def making(look: Look) -> list[Group]:
    user, spreads = look.seat.person.id, list[Option]()
    for dealt in dict.fromkeys(permutations(look.ruleset.character.abilities)):
        bonuses = list(map(words.signed, dealt))
        label = " · ".join(map(" ".join, zip(words.ABILITIES.values(), bonuses, strict=True)))
        spreads.append(Option(label, " ".join(bonuses), chosen=not spreads))
    creating = look.form("Создать", line("new {name} {spread}"), do.CreateHero("", (), user))
    ready: list[Deed] = []
    for hero in look.game.roster:
        if hero.alive and not hero.is_npc and hero is not look.hero and hero.owner in (None, user):
            command = line(f"{'use' if hero.owner else 'claim'} #{hero.id}")
            note = f"Уровень {hero.level}, {'в запасе' if hero.owner else 'без игрока'}"
            ready += look.offer(hero.name, command, do.PlayAs(hero.id, user), note)
    for deed in creating + ready:
        deed.go = Where(screen="hero")
    for deed in creating:
        deed.tone = "primary"
    return [
        *group("Готовые герои", ready[:MOST_IN_A_LIST]),
        *group(
            "Новый герой",
            creating,
            Field("name", "Имя", most=limits.NAME_LENGTH),
            Field("spread", "Бонусы к броскам опасности", "one", options=tuple(spreads)),
            key="new",
            compact=True,
        ),
    ]


def steps(look: Look, hero: Character) -> list[Group]:
    return _picks(look, hero) + _kits(look, hero) + _learning(look, hero)


def _picks(look: Look, hero: Character) -> list[Group]:
    def pick(label: str, word: str, choice: Ability | Talent) -> list[Deed]:
        command = line(f"levelup {word}", hero, None, *paths(hero, "picks"))
        return look.offer(label, command, do.Choose(hero.id, choice), tone="warn")

    groups = []
    if Pick.ABILITY in hero.picks:
        raised = [d for a, name in words.ABILITIES.items() for d in pick(f"{name} +1", name, a)]
        groups += group("Улучшение: способность", raised, compact=True)
    if Pick.TALENT in hero.picks:
        talents = pick("Атака +1", "атака", Talent.ATTACK)
        talents += pick("Слот заклинания", "слот", Talent.SPELL_SLOT)
        groups += group("Улучшение: выберите одно", talents, compact=True)
        command = line("levelup специализация {name}", hero, None, *paths(hero, "picks"))
        named = look.form("Выбрать", command, do.Choose(hero.id, Talent.SPECIALISATION))
        name = Field("name", "Или специализация", most=limits.NAME_LENGTH)
        groups += group("", named, name, key=f"talent-{hero.id}", compact=True)
    return groups


def _kits(look: Look, hero: Character) -> list[Group]:
    deeds = []
    for name, kit in look.ruleset.kits.items() if not (hero.xp or hero.belongings) else ():
        command = line("kit §", hero, name, *paths(hero, *Place))
        note = words.things(kit.hands + kit.worn + kit.belt + kit.backpack)
        deeds += look.offer(name, command, do.Equip(hero.id, name), note, greyed=False)
    return group("Набор снаряжения", [] if hero.is_npc else deeds)


def _learning(look: Look, hero: Character) -> list[Group]:
    if not powers.empty_slots(hero):
        return []
    deeds = look.form("Выучить", line("learn {spell}", hero), do.Learn(hero.id, ""))
    spell = Field("spell", "Название", most=limits.ITEM_LENGTH)
    note = "Например: Огненный шар (1д6, дальний, магия)"
    return group(
        "Пустой слот заклинания", deeds, spell, key=f"learn-{hero.id}", note=note, compact=True
    )
