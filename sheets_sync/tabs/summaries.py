"""What /me works out for a hero, each in one cell."""

from rules.effects import powers
from rules.model import gear
from rules.model.character import Character, Place
from rules.model.effects.stats import stat
from rules.model.ruleset import Ruleset
from rules.model.tags import Stat
from rules.russian.text import counted

_FIELD = {
    Stat.SPEED: "скорость",
    Stat.ACCURACY: "меткость",
    Stat.BLOCK: "блок",
    Stat.ENDURANCE: "выносливость",
    Stat.REACTION: "реакция",
    Stat.WILL_DEFENCE: "воля",
}


def standing(hero: Character, ruleset: Ruleset) -> str:
    if hero.is_npc or not hero.alive:
        return ""
    growth, lines = ruleset.growth, []
    if hero.picks:
        lines.append("ждёт выбор: /levelup")
    if hero.level < growth.top_level:
        left = counted(growth.xp_for(hero.level + 1) - hero.xp, "опыт", "опыта", "опыта")
        lines.append(f"до ур. {hero.level + 1}: {left}")
    load = gear.load(hero.backpack, Place.BACKPACK, ruleset)
    lines.append(f"рюкзак {load} из {gear.capacity(Place.BACKPACK, ruleset)}")
    spent = (each.name for each in powers.known(hero, ruleset) if powers.is_spent(hero, each))
    if names := ", ".join(dict.fromkeys(spent)):
        lines.append(f"потрачено: {names}")
    return "\n".join(lines)


def on_the_field(hero: Character, ruleset: Ruleset) -> str:
    weapon = gear.weapon(hero, ruleset)
    totals = ((word, stat(hero, which, ruleset, weapon).total) for which, word in _FIELD.items())
    return ", ".join(f"{word}\xa0{total}" for word, total in totals)
