"""Reading whom an action is aimed at, with what, and the move that follows it."""

import re

from rules import gear, powers
from rules.actions import Move
from rules.character import Character
from rules.gear import Weapon
from rules.refusal import Refusal, Why
from rules.tags import Power
from rules.text import bare_name
from tgbot.chat import lookup, phrases
from tgbot.chat.call import Call, Mistake
from tgbot.chat.names import Quality, match
from tgbot.chat.views.buttons import THING

_BARE_HANDS = r"кулак\w*|без\s+оружия|(?:голыми\s+)?руками|ногой"
_THEN = re.compile(r"(?:^|[\s,]+)(?:(?:а|и)\s+)?(?:затем|потом|и(?=\s+назад))\s+", re.IGNORECASE)
_AT = re.compile(r"^(?:в|во|на|по|к|ко|для)\s+", re.IGNORECASE)


def _side(call: Call, me: Character, hostile: bool) -> list[str]:
    battle, fighter = call.game.battle, call.game.fighter(me.id)
    if not battle or not fighter:
        return []
    return [f.id for f in battle.standing(1 - fighter.side if hostile else fighter.side)]


def target_and_weapon(
    call: Call, text: str, me: Character, templates: bool = False
) -> tuple[Character | None, Weapon | None]:
    """«орка», «орка мечом» or «мечом по орку»."""
    text, bare = phrases.flag(text, _BARE_HANDS)
    text = _AT.sub("", text.strip(" ,"))
    readings = [lookup.split_name(call, text, end, templates) for end in (False, True)]
    name, rest = max(readings, key=lambda r: lookup.quality(call, r[0], templates))
    rest = re.sub(r"^(?:из|с)\s+|(?:^|\s+)(?:в|во|на|по)$", "", rest.strip(" ,"), flags=re.I)
    carried = [bare_name(item) for item in me.belongings]
    if rest and not name and rest != THING and match(rest, carried).quality < Quality.TYPO:
        name, rest = rest, ""  # it is reported as an unknown name
    target = lookup.character(call, name, _side(call, me, True), templates) if name else None
    if bare or not rest:
        return target, gear.UNARMED if bare else None
    item = lookup.item(call, rest, me)
    if weapon := gear.as_weapon(item, call.ruleset):
        return target, weapon
    raise Refusal(Why.NOT_A_WEAPON, what=bare_name(item))


def power_and_target(
    call: Call, text: str, me: Character, templates: bool = False
) -> tuple[Power, Character | None]:
    """«Огненный шар в орка», «лечение на себя»."""
    words, names = text.split(), [power.name for power in powers.known(me)]

    def fit(length: int) -> tuple[int, int]:
        typed = lookup.thing(call, " ".join(words[:length]))
        return lookup.rank(match(typed, names).quality, length)

    length = max(range(1, min(len(words), 8) + 1), key=fit, default=0)
    power = lookup.power(call, " ".join(words[:length]), me)
    typed = _AT.sub("", " ".join(words[length:]))
    if not typed or phrases.is_word("себ[яе]", typed):
        return power, me if typed else None
    return power, lookup.character(call, typed, _side(call, me, not power.heals), templates)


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
    if not (away or ahead) and (not name or name.isdecimal()):
        raise Mistake("Куда идти? Например: /move к орку, /move назад, /move вперёд 5")
    other = lookup.character(call, name, _side(call, me, True)).id if name else None
    return Move(me.id, other, away or bool(found and found[1]), metres)
