"""Reading whom an action is aimed at, with what, and the move that follows it."""

import re
from collections.abc import Iterable

from rules.battle import system
from rules.battle.battlefield import slots
from rules.effects import powers
from rules.model.actions import FISTS, Move
from rules.model.battle import Battlefield
from rules.model.character import Character
from rules.model.tags import Power, Traits
from rules.russian.text import bare_name, clip, fold
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import lookup, phrases
from tgbot.chat.reading.names import Quality, match
from tgbot.views.mistakes import battle as says

_BARE_HANDS = r"кулак\w*|без\s+оружия|(?:голыми\s+)?руками|ногой"
_THEN = re.compile(r"(?:^|[\s,]+)(?:(?:а|и)\s+)?(?:затем|потом|и(?=\s+назад))\s+", re.IGNORECASE)
_AT = re.compile(r"^(?:в|во|на|по|к|ко|для)\s+", re.IGNORECASE)


def side(call: Call, me: Character, hostile: bool) -> list[str]:
    battle, fighter = call.game.battle, call.game.fighter(me.id)
    if not battle or not fighter:
        return []
    return [f.id for f in battle.standing(1 - fighter.side if hostile else fighter.side)]


def take_named_attacker(call: Call) -> None:
    """«Гоблин 5 Торина», «Миру гоблином 7»: of two names, the attacker is the one awaited."""
    first, rest = lookup.split_name(call, call.text.replace("→", " "))
    second, extras = lookup.split_name(call, _AT.sub("", rest))
    names = (first, second)
    if call.stand_in or min(lookup.quality(call, name) for name in names) < Quality.PARTIAL:
        return
    awaited = system.awaited(call.game)
    both = [lookup.character(call, name, awaited) for name in names]
    index = int(both[0].id not in awaited and both[1].id in awaited)
    call.stand_in, call.text = call.require_control(both[index]), f"{names[1 - index]} {extras}"


def take_named_walker(call: Call) -> None:
    """«гоблин 3 назад», «гоблин 3 к Торину», «Торин на 5»: a name before the way is who goes."""
    name, rest = lookup.split_name(call, call.text, spare=1)
    way = re.match(r"(?i)назад|впер[её]д|(?:к|ко|от)\s", rest) or (
        isinstance(call.game.battle, Battlefield) and re.search(r"\d", rest)
    )
    if way and not call.stand_in and lookup.quality(call, name) >= Quality.PARTIAL:
        call.stand_in, call.text = call.require_control(lookup.character(call, name)), rest


def read_slot(call: Call, me: Character) -> int | None:
    """A number, or the slot ahead or behind."""
    if (way := fold(call.text)) in ("назад", "вперед") and call.game.fighter(me.id):
        return next_slot(call, me, back=way == "назад")
    if not (found := re.fullmatch(r"(?i)(?:(?:на|в)\s+)?(?:слот\s+)?(\d{1,9})", call.text)):
        raise Mistake(says.STEP_ON_FIELD)
    return int(found[1])


def next_slot(call: Call, me: Character, back: bool) -> int | None:
    fighter = call.game.fighter(me.id)
    slot = fighter.place + (slots.ROWS if back else -slots.ROWS) if fighter else None
    return slot if slot in slots.SLOTS else None


def foe(call: Call, name: str, me: Character, templates: bool = False) -> Character:
    return lookup.character(call, name, side(call, me, True), templates)


def target_and_weapon(
    call: Call, text: str, me: Character, templates: bool = False
) -> tuple[Character | None, str | None]:
    """«орка», «орка мечом» or «мечом по орку»."""
    text, bare = phrases.flag(text, _BARE_HANDS)
    text = _AT.sub("", text.strip(" ,"))
    readings = [lookup.split_name(call, text, end, templates) for end in (False, True)]
    name, rest = max(readings, key=lambda r: lookup.quality(call, r[0], templates))
    rest = re.sub(r"^(?:из|с)\s+|(?:^|\s+)(?:в|во|на|по)$", "", rest.strip(" ,"), flags=re.I)
    if rest and not lookup.carries(me, rest):
        if name:
            on_field = isinstance(call.game.battle, Battlefield)
            way = says.STRIKE_ON_FIELD if on_field else says.STRIKE_IN_SKIRMISH
            raise Mistake(says.NO_SUCH_WEAPON.format(clip(rest, 60), way))
        name, rest = rest, ""  # it is reported as an unknown name
    target = foe(call, name, me, templates) if name else None
    if bare and rest:
        raise Mistake(says.FIST_OR_WEAPON)
    if not rest:
        return target, FISTS if bare else None
    return target, lookup.item(call, rest, me)


def _begins_with(text: str, names: Iterable[str], sure: bool = False) -> bool:
    words, listed = text.split()[:8], list(names)
    fits = (match(" ".join(words[: n + 1]), listed).quality for n in range(len(words)))
    return any(fit >= Quality.DECLINED if sure else fit for fit in fits)


def names_a_power(call: Call, text: str, me: Character) -> bool:
    return _begins_with(text, (each.name for each in powers.known(me, call.ruleset)), sure=True)


def power_and_targets(
    call: Call, text: str, me: Character, templates: bool = False
) -> tuple[Power, list[Character]]:
    """«Огненный шар в орка», «лечение на себя», «Молния в орка и волка»."""
    known = {power.name: power for power in reversed(powers.known(me, call.ruleset))}
    if not _begins_with(text, known):  # what a thing does may be a secret, found out by trying
        tried = (bare_name(item) for item in me.belongings)
        known |= {n: Power(n, False, Traits()) for n in tried if _begins_with(text, [n], sure=True)}
    words, names = text.split(), list(known)

    def said(length: int) -> str:
        return bare_name(lookup.bare(" ".join(words[:length])))

    def fit(length: int) -> tuple[int, int]:
        return lookup.rank(match(said(length), names).quality, length)

    length = max(range(1, min(len(words), 8) + 1), key=fit, default=0)
    spoken = said(length) if fit(length)[0] else re.split(r" (?:в|на) ", said(length))[0]
    missing = says.NO_SUCH_POWER.format(me.name)
    power = known[lookup.choose(call, spoken, names, missing)]
    return power, of_power(call, " ".join(words[length:]), me, power, templates)


def of_power(
    call: Call, text: str, me: Character, power: Power, templates: bool = False
) -> list[Character]:
    typed, likely = _AT.sub("", text), side(call, me, not power.friendly)
    if not typed or (power.traits.area and phrases.is_word(r"вс(?:ех|ем)(?: \w+)?|фронту?", typed)):
        return []
    if phrases.peel(typed, phrases.EXCEPT)[1]:
        raise Mistake(says.AREA_SPARES_NOBODY)
    whole = lookup.quality(call, typed, templates) >= Quality.DECLINED
    listed = [typed] if whole else [_AT.sub("", part) for part in re.split(r",\s*|\sи\s", typed)]
    return [
        me if phrases.is_word("себ[яе]", each) else lookup.character(call, each, likely, templates)
        for each in listed
    ]


def split_move(call: Call, text: str, me: Character) -> tuple[str, Move | None]:
    """«орка, затем назад»."""
    action, *then = _THEN.split(text, maxsplit=1)
    return action, read_move(call, then[0], me) if then else None


def read_move(call: Call, text: str, me: Character) -> Move:
    text, length = phrases.peel(text, r"(?:на\s+)?(\d{1,9})\s*(?:м|метр\w*)\.?|на\s+(\d{1,9})")
    metres = int(length[1] or length[2]) if length else None
    text, away = phrases.flag(text, r"назад|отход|отойти|отступ\w+|прочь")
    text, ahead = phrases.flag(text, r"впер[её]д")
    if (away or ahead) and text.isdecimal() and len(text) < 10:
        text, metres = "", int(text)
    found = re.fullmatch(r"(?:(от)|ко?)\s+(.+)", text, re.IGNORECASE)
    name = found[2] if found else text
    from_other = bool(found and found[1])
    at_odds = (ahead and (away or from_other)) or (away and found and not from_other)
    if at_odds or (not (away or ahead) and (not name or name.isdecimal())):
        raise Mistake(says.WHICH_WAY)
    other = foe(call, name, me).id if name else None
    return Move(me.id, other, away or from_other, metres)
