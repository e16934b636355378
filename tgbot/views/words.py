"""Small pieces of Russian that every view uses.

Names stay in the nominative and verbs in the present tense, so no sentence needs a name's case
or gender.
"""

from collections.abc import Iterable
from datetime import datetime
from enum import Enum
from fractions import Fraction
from typing import TypeVar

from rules.model.character import Ability, Character, Place
from rules.model.effects.stats import Sum, Term, Terms
from rules.model.items import stacks
from rules.model.tags import Defence, Stat
from rules.notation.dice import Amount, Roll
from rules.russian.text import counted
from sheets_sync.tabs.editable.bestiary import BESTIARY
from sheets_sync.tabs.editable.characters import CHARACTERS
from tgbot.campaign.person import Person
from tgbot.campaign.seen import UNNAMED, Faces, Seen

_Member = TypeVar("_Member", bound=Enum)
_Wording = TypeVar("_Wording")

ABILITIES = {Ability.STRENGTH: "Сила", Ability.DEXTERITY: "Ловкость", Ability.WILL: "Воля"}
INTO = {
    Place.HANDS: "в руки",
    Place.WORN: "на себя",
    Place.BELT: "на пояс",
    Place.BACKPACK: "в рюкзак",
}
DEFENCES = {
    Defence.BLOCK: "блок",
    Defence.ENDURANCE: "выносливость",
    Defence.REACTION: "реакция",
    Defence.WILL: "воля",
}
STATS = {
    Stat.ARMOR: "броня",
    Stat.ATTACK: "атака",
    Stat.DAMAGE: "урон",
    Stat.STRENGTH: "Сила",
    Stat.DEXTERITY: "Ловкость",
    Stat.WILL: "Воля",
    Stat.SPEED: "скорость",
    Stat.ACCURACY: "меткость",
    Stat.BLOCK: "блок",
    Stat.ENDURANCE: "защита выносливости",
    Stat.REACTION: "защита реакции",
    Stat.WILL_DEFENCE: "защита воли",
}
_LONGEST_RUN = 3
_FIELDS = {column.field: column.header for column in BESTIARY.columns + CHARACTERS.columns} | {
    "picks": "Улучшения",
    "spent_spells": "Потраченные заклинания",
    "dosed": "Лекарство",
    "shield_habit": "Щит",
    "owner": "Игрок",
    "secret_notes": "Тайные заметки",
    "conditions": "Состояния",
    "owed": "Несделанные броски",
    "ally": "Союзник",
    "named": "Именной",
    "coin_dice": "Монеты кубиками",
    "used_charges": "Потраченные заряды",
    "used_today": "Потраченные приёмы",
    "used_in_battle": "Потраченные приёмы",
}


class RoundHeading(str):
    """A line that opens a paragraph, so what follows it needs no blank line."""


def for_each_member(table: dict[_Member, _Wording]) -> dict[_Member, _Wording]:
    """With our plugin, mypy fails on a member of the enum that the table lacks."""
    return table


def field_name(field: str) -> str:
    return _FIELDS.get(field, "Статус")


def plural(count: int, one: str, few: str, many: str) -> str:
    return counted(count, one, few, many).replace("-", "−")


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def term(value: int, reason: str = "") -> str:
    """« + 2», « − 10 (строй)», and nothing for zero."""
    remark = f" ({reason})" if reason else ""
    return f" {'−' if value < 0 else '+'} {abs(value)}{remark}" if value else ""


def added(total: int, terms: Terms) -> str:
    """« + 2 − 1 (Хворь)»: what the terms leave of the total, then each of them by name."""
    rest = total - sum(each.value for each in terms)
    return term(rest) + "".join(term(each.value, each.name) for each in terms)


def among(terms: Terms) -> str:
    """« (Кора +2, Хворь −1)», after a number that includes them."""
    named = ", ".join(f"{each.name} {signed(each.value)}" for each in terms if each.value)
    return f" ({named})" if named else ""


def stat(found: Sum, sign: bool = False) -> str:
    return (signed if sign else number)(found.total) + among(found.terms)


def source(cause: Term | None) -> str:
    """« (Плащ)», unless it is a secret."""
    return f" ({cause.name})" if cause and cause.name != UNNAMED else ""


def rounds(count: int) -> str:
    return plural(count, "раунд", "раунда", "раундов")


def decimal(value: Fraction | float) -> str:
    """To one place, with halves rounded up as people do."""
    whole, tenths = divmod(int((20 * value + 1) // 2), 10)
    return f"{whole},{tenths}"


def percent(chance: Fraction | float) -> str:
    """Only what is certain shows as 0% or 100%."""
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    shown = decimal(100 * chance)
    return {"0,0": "меньше 0,1", "100,0": "больше 99,9"}.get(shown, shown) + "%"


def moment(at: datetime, seen: Seen) -> str:
    return f"{at.astimezone(seen.settings.tz):%d.%m в %H:%M}"


def faces(roll: Roll) -> str:
    """«[5, ✗1, 4]»: a dropped die is crossed out."""
    shown = [number(face) for face in roll.faces]
    if len(roll.kept) < len(roll.faces):
        lowest = roll.faces.index(min(roll.faces))
        shown[lowest] = f"✗{shown[lowest]}"
    return f"[{', '.join(shown)}]"


def arithmetic(roll: Roll, terms: Terms = ()) -> str:
    if not roll.faces and not terms:
        return number(roll.total)
    if isinstance(roll, Faces) or (len(roll.faces) == 1 and not roll.bonus and not terms):
        return faces(roll)
    summed = f"{faces(roll) if roll.faces else ''}{added(roll.bonus, terms)}".removeprefix(" + ")
    return f"{summed.strip()} = {number(roll.total)}"


def amount(value: Amount) -> str:
    dice = "".join(f"{signed(count)}д{sides}" for count, sides in value.dice)
    return (dice + (signed(value.bonus) if value.bonus or not dice else "")).removeprefix("+")


def names(characters: Iterable[Character]) -> str:
    """A long run of copies is «Гоблин 1–10»."""
    runs: list[list[str]] = []
    for character in characters:
        stem, _, count = runs[-1][-1].rpartition(" ") if runs else ("", "", "")
        if count.isdecimal() and character.name == f"{stem} {int(count) + 1}":
            runs[-1].append(character.name)
        else:
            runs.append([character.name])
    return ", ".join(
        f"{run[0]}–{run[-1].rpartition(' ')[2]}" if len(run) > _LONGEST_RUN else ", ".join(run)
        for run in runs
    )


def things(items: Iterable[str]) -> str:
    return ", ".join(item if count == 1 else f"{item} ×{count}" for item, count in stacks(items))


def coins(count: int) -> str:
    return plural(count, "монета", "монеты", "монет")


def player_of(character: Character, seen: Seen) -> Person:
    user = seen.player_of(character)
    return Person(id=user, name=seen.people.get(user, "мастер"))
