"""The words of one tag. Patterns are matched against lower case with «е» for «ё»."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from rules.model import limits
from rules.model.character import Ability
from rules.model.tags.description import qualifies
from rules.model.tags.traits import (
    Area,
    Defence,
    Harm,
    ItemKind,
    Resistance,
    Stat,
    Tick,
    Topic,
    Unrolled,
    Until,
    Uses,
)
from rules.notation.dice import Amount
from rules.russian import secrecy

Fields = dict[str, Any]


class Meaning(NamedTuple):
    topic: Topic
    fields: Fields  # of `Traits`


_STATS = {
    r"брон[яеюи]": Stat.ARMOR,
    r"атак[аеуи]": Stat.ATTACK,
    r"урон[уа]?": Stat.DAMAGE,
    r"сил[аеуы]": Stat.STRENGTH,
    r"ловкост[ьи]": Stat.DEXTERITY,
    r"вол[яеюи]": Stat.WILL,
    r"скорост[ьи]": Stat.SPEED,
    r"меткост[ьи]": Stat.ACCURACY,
    r"блок[уа]?|блокировани[еюя]": Stat.BLOCK,
    r"(?:защит[аеуы] )?выносливост[ьи]": Stat.ENDURANCE,
    r"(?:защит[аеуы] )?реакци[яию]": Stat.REACTION,
    r"защит[аеуы] воли": Stat.WILL_DEFENCE,
}
_ABILITIES = {
    r"сил[аыеуо]й?|выносливост[ьи]": Ability.STRENGTH,
    r"ловкост[ьи]ю?|реакци[яию]": Ability.DEXTERITY,
    r"вол[яиею]й?": Ability.WILL,
}
_DEFENCES = {
    r"выносливост[ьи]": Defence.ENDURANCE,
    r"реакци[яи]": Defence.REACTION,
    r"вол[яи]": Defence.WILL,
}
_RESISTANCES = {
    r"сто[ей]к\w*|устойчив\w*|сопротивлени\w+": Resistance.HALF,
    r"неуязвим\w*|невосприимчив\w*|иммун\w*": Resistance.IMMUNE,
    r"уязвим\w*": Resistance.DOUBLE,
}

_UNITS = {
    r"(?:раунд|ход)(?:а|ов)?": ("rounds", 1),
    r"ноч(?:ь|и|ей)|день|дня|дней|сут(?:ки|ок)": ("nights", 1),
    r"недел[яюиь]": ("nights", 7),
    r"месяц(?:а|ев)?": ("nights", 30),
}

_STAT = "|".join(_STATS)
_DEFENCE = "|".join(_DEFENCES)
_ABILITY = rf"(?:на |по )?(?P<ability>{'|'.join(_ABILITIES)})"
_SIGNED = r"(?P<sign>[+\-–—−]) ?(?P<n>\d{1,2})"
_COUNT = r"(?P<n>[1-9]\d?)"
_AMOUNT = r"(?P<amount>(?:\d|[dдк]\d)(?:[\d +\-–—−]|[dдк](?= ?\d))*?)"
_EACH = r"(?: (?:за|в|кажд\w\w) |/)(?P<each>раунд|ход|ночь|день|сутки)"
_HEALS = r"(?:лечит|лечение|исцеляет|восстанавливает|регенерация):? ?(?:на )?\+?"
_TO = r"(?P<to>[а-я][а-я -]*)"
_ELEMENTS = "огнем|холодом|льдом|ядом|кислотой|молнией|светом|тьмой|серебром|громом"
# «1д6 дней» and «2 зарядами» are no damage, so a rare kind needs dice or the word «урон».
_ELEMENT = rf"(?P<element>{_ELEMENTS}|[а-я]+(?:ом|ем|ой|ью|ием|ией)|от [а-я]+)"


def _of(table: dict[str, Any], word: str) -> Any:
    return next(value for pattern, value in table.items() if re.fullmatch(pattern, word))


def _modifier(found: re.Match[str]) -> Fields:
    value = int(found["n"]) * (1 if found["sign"] == "+" else -1)
    return {"modifiers": ((_of(_STATS, found["stat"]), value),)}


def _repeated(found: re.Match[str], amount: Amount, element: str, heals: bool) -> Fields:
    return {"ticks": (Tick(amount, element, heals, found["each"] not in ("раунд", "ход")),)}


def _healing(found: re.Match[str]) -> Fields | None:
    if not (amount := Amount.parse(found["amount"])):
        return None
    return _repeated(found, amount, "", True) if found["each"] else {"heals": amount}


def _regeneration(found: re.Match[str]) -> Fields | None:
    amount = Amount.parse(found["amount"])
    return {"ticks": (Tick(amount, "", heals=True, nightly=False),)} if amount else None


def _resistance(found: re.Match[str]) -> Fields | None:
    if qualifies(found["to"]):
        return None
    how = _of(_RESISTANCES, found["how"])
    return {"resistances": tuple((to, how) for to in found["to"].split(" и "))}


def _damage(found: re.Match[str]) -> Fields | None:
    amount, element = Amount.parse(found["amount"]), found["element"] or ""
    if not amount or qualifies(element.removeprefix("от ")):
        return None
    if element and not (amount.dice or "урон" in found[0] or re.fullmatch(_ELEMENTS, element)):
        return None
    element = element.replace("огнем", "огнём")
    if found["each"]:
        return _repeated(found, amount, element, False)
    return {"harms": (Harm(amount, element),)}


def _term(found: re.Match[str]) -> Fields | None:
    unit, times = _of(_UNITS, found["unit"])
    if not (amount := Amount.parse(found["amount"] or "1")):
        return None
    if amount.dice:
        return {"unrolled": (Unrolled(unit, amount, times),)}
    return {unit: count} if 0 < (count := amount.bonus * times) <= limits.TERM else None


def _price(found: re.Match[str]) -> Fields | None:
    return {"price": price} if (price := int(found["n"])) <= limits.PRICE else None


def _uses(found: re.Match[str]) -> Fields:
    return {"uses": Uses(int(found["n"] or 1), daily=found["per"] not in ("бой", "сцену"))}


def _charges(found: re.Match[str]) -> Fields:
    return {"charges": int(found["n"])}


_Reader = Callable[[re.Match[str]], Fields | None]
_WORDS: dict[Topic, dict[str, Fields | _Reader]] = {
    Topic.THING: {
        r"легк\w+ (брон|доспех)\w*|брон\w+ легк\w+": {"kind": ItemKind.LIGHT_ARMOR},
        r"тяжел\w+ (брон|доспех)\w*|брон\w+ тяжел\w+": {"kind": ItemKind.HEAVY_ARMOR},
        r"легк\w+( оружие)?|оружие": {"kind": ItemKind.LIGHT},
        r"одноручн\w+( оружие)?": {"kind": ItemKind.LIGHT, "one_handed": True},
        r"(тяжел|двуручн)\w+( оружие)?": {"kind": ItemKind.HEAVY},
        r"щит": {"kind": ItemKind.SHIELD},
        r"зелье": {"kind": ItemKind.POTION},
        r"лекарство": {"kind": ItemKind.MEDICINE},
        r"паек|еда": {"kind": ItemKind.RATION},
        r"вещь": {"kind": ItemKind.GEAR},
        r"свиток|одноразов\w+": {"single_use": True},
        r"мелочь": {"trifle": True},
        r"природн\D*": lambda found: None if qualifies(found[0]) else {"innate": True},
    },
    Topic.LASTING: {
        rf"(?P<stat>{_STAT}):? ?{_SIGNED}": _modifier,
        rf"{_SIGNED} (?:к )?(?P<stat>{_STAT})": _modifier,
        r"броня:? ?(?P<n>\d\d?)": lambda found: {"natural_armor": int(found["n"])},
        rf"(?P<how>{'|'.join(_RESISTANCES)}) (?:ко?|от|для) {_TO}": _resistance,
        rf"(?P<how>сопротивлени\w+) {_TO}": _resistance,
        rf"регенерация:? ?\+?{_AMOUNT}": _regeneration,
        rf"{_HEALS}{_AMOUNT}(?: ?(?:здоровья|хп|hp))?{_EACH}": _healing,
        rf"(?:урон:? ?)?{_AMOUNT}(?: ?урона?)?(?: {_ELEMENT})?{_EACH}": _damage,
        r"пропуск ход(?:а|ов)|(?:пропускает|теряет) ходы?": {"skips": True},
        r"(?:с )?преимуществом?": {"advantage": True},
    },
    Topic.AT_ONCE: {
        rf"{_HEALS}{_AMOUNT}(?: ?(?:здоровья|хп|hp))?(?P<each>)": _healing,
        rf"(?:урон:? ?)?{_AMOUNT}(?: ?урона?)?(?: {_ELEMENT})?(?P<each>)": _damage,
        rf"(?:урон )?(?P<element>{_ELEMENTS})": lambda found: {
            "element": found["element"].replace("огнем", "огнём")
        },
        rf"урон {_ELEMENT}": lambda f: (
            None if qualifies(f["element"]) else {"element": f["element"]}
        ),
    },
    Topic.DURATION: {
        rf"(?:на )?{_AMOUNT} ?(?P<unit>{'|'.join(_UNITS)})": _term,
        r"на (?P<amount>)(?P<unit>раунд|ход|ночь|день|сутки|неделю|месяц)": _term,
        r"(?P<amount>)(?P<unit>сутки|недел[яю])": _term,
        r"(?:до конца (?:боя|битвы|схватки|сцены)|на (?:весь )?бой|на (?:всю )?сцену)": {
            "until": (Until.BATTLE_END,)
        },
        r"до (?:ночи|утра|рассвета|отдыха|конца дня)": {"until": (Until.NIGHT,)},
        r"до (?:первого )?урона": {"until": (Until.WOUND,)},
        r"до (?:первого |следующего )?броска": {"until": (Until.ROLL,)},
        rf"до спасброска {_ABILITY}": lambda f: {"until_save": _of(_ABILITIES, f["ability"])},
    },
    Topic.TARGETS: {
        r"(?:по всем|на всех)(?: враг\w+)?": {"area": Area.ALL},
        r"(?:по всем|на всех|всем) союзник\w+": {"area": Area.ALL, "ally": True},
        r"по фронту": {"area": Area.FRONT},
        r"по ряду": {"area": Area.ROW},
        r"на себя": {"area": Area.SELF},
        r"(?:до )?(?P<n>[1-9]) цел(?:ь|и|ей)": lambda found: {"targets": int(found["n"])},
        r"(?:на |по )?союзник(?:и|а|у|ам|ов)?": {"ally": True},
    },
    Topic.USES: {
        rf"(?:{_COUNT} |один )?раза? (?:за|в) (?P<per>бой|сцену|день|сутки)": _uses,
        rf"{_COUNT} ?(?:заряд|применени|использовани)\w*": _charges,
        rf"заряд(?:ы|ов):? ?{_COUNT}": _charges,
        r"осталось:? ?(?P<n>\d\d?)": lambda found: {"left": int(found["n"])},
    },
    Topic.SAVE: {
        rf"спасбросок:? {_ABILITY}": lambda found: {"save": _of(_ABILITIES, found["ability"])},
        r"половина(?: урона)?": {"half": True},
    },
    Topic.PRICE: {r"цена:? ?(?P<n>\d{1,9})(?: ?(?:монет\w?|зм))?": _price},
    Topic.MANNER: {
        r"(дальн|стрелков|дистанционн)\w*( оружие| бо[йя])?": {
            "kind": ItemKind.RANGED,
            "ranged": True,
        },
        r"ближн\w+( оружие| бо[йя])?": {"ranged": False},
        r"маги\w*": {"magical": True},
        r"физическ\w+|не ?маги\w*": {"magical": False},
        rf"(?:против |по |защита:? |проверка |сила )?(?P<defence>{_DEFENCE})": lambda f: {
            "defence": _of(_DEFENCES, f["defence"])
        },
    },
}
_PATTERNS = [
    (re.compile(pattern), topic, fields)
    for topic, words in _WORDS.items()
    for pattern, fields in words.items()
]

_LIKE_A_RULE = re.compile(
    r"(?<![а-яa-z])\d*[dдк]\d"  # dice
    r"|(?:^|\s)(?:\+|[\-–—−]\d)|[а-я]\+"  # a sign
    rf"|^(?:{_STAT}|здоровье|защита|цена):? ?[\-–—−x×х*]?\d|^(?:{_STAT}) [\-–—−][а-я]"
    r"|\d ?(?:урон|цел[ьие]|час|минут|секунд|недел|ноч|ход|раз\b)|\bраунд|спасброс|\bза ход"
    r"|^(?:лечит|урон|пропуск ход|помеха|преимуществ|регенерац|раз (?:в|за) )"
    r"|^(?:сто[ей]к\w* к|сопротивлени|(?:не)?уязвим|иммун)"
    r"|^до (?:конца|начала|следующ|перв)|^по всем|\b(?:сложност\w+|сл|dc|порог):? ?\d"
)


def meaning(tag: str) -> Meaning | None:
    """Of a folded tag."""
    if secrecy.is_a_tag(tag):
        return Meaning(Topic.SECRECY, {"secret": True})
    for pattern, topic, reader in _PATTERNS:
        if (found := pattern.fullmatch(tag)) and (
            fields := reader(found) if callable(reader) else reader
        ):
            return Meaning(topic, fields)
    return None


def looks_like_a_rule(tag: str) -> bool:
    """Whether it is an attempt at the vocabulary. `description.sort` judges all that is left."""
    return _LIKE_A_RULE.search(tag) is not None
