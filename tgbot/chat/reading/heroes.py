"""Reading a new hero: a name, and perhaps the bonuses too."""

import re

from rules.characters.edits import free_name
from rules.model.actions import CreateHero
from rules.model.character import Ability
from tgbot.campaign import menus
from tgbot.chat.call import Call
from tgbot.chat.reading import leftovers, phrases

_BONUS = r"[+-]?\d{1,3}"


def new(call: Call, text: str) -> CreateHero | menus.HeroNames | menus.HeroBonuses:
    """The hero, or the menu of what is still to be chosen."""
    name, bonuses = _name_and_bonuses(text.replace("−", "-"))
    if bonuses:
        leftovers.new_names(call, [name], numbers=False)
        return CreateHero(name, tuple(bonuses), call.user)
    if name:
        return menus.HeroBonuses(free_name(call.game, name, None, call.ruleset))
    return menus.HeroNames()


def _name_and_bonuses(text: str) -> tuple[str, list[int]]:
    """«Торин 2 1 0», «2/1/0 Торин» or «Торин сила 2 ловкость 1 воля 0». «Агент 7» is a name."""
    name = text
    labelled: dict[Ability, int] = {}
    for ability, word in zip(Ability, phrases.ABILITY_WORDS, strict=True):
        name, found = phrases.peel(name, rf"(?:{word}):?\s*({_BONUS})")
        labelled |= {ability: int(found[1])} if found else {}
    if len(labelled) > 1:
        return name, [labelled[ability] for ability in Ability if ability in labelled]
    run = rf"{_BONUS}(?:[\s,/]+{_BONUS}){{1,2}}|[012]{{3}}"
    found = re.search(rf"(?<![^\s,:])(?:{run})$", text) or re.match(rf"(?:{run})(?![^\s,])", text)
    if not found:
        return text, []
    numbers = found[0] if found[0].isdecimal() else re.findall(_BONUS, found[0])
    return (text[: found.start()] + text[found.end() :]).strip(" ,:"), list(map(int, numbers))
