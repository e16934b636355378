"""From typed words to a character, an item or a power. When several fit, buttons ask."""

import re
from collections.abc import Collection, Mapping, Sequence

from rules import bestiary, powers
from rules.character import Character, Items, Role
from rules.items import stacks
from rules.tags import Power
from rules.text import bare_name, fold
from tgbot.chat.call import Call, Mistake
from tgbot.chat.names import Match, Quality, match
from tgbot.chat.views.buttons import MOST_IN_A_LIST, THING
from tgbot.chat.views.words import clip

_LONGEST_NAME = 8  # in words
_EDGES = " ,;.:!"


def _pick(
    call: Call, typed: str, found: Match, keys: Mapping[str, str], prefer: Collection[str]
) -> str:
    """`keys` gives the label of each name that was matched against, in their order."""
    fitting = [list(keys)[index] for index in found.indexes]
    if (answered := call.choices.get(fold(typed))) in fitting:
        return answered
    fitting = [key for key in fitting if key in prefer] or fitting
    if len(fitting) == 1 and found.quality > Quality.DOUBTFUL:
        return fitting[0]
    options = (call.again(clip(keys[key], 48), **{fold(typed): key}) for key in fitting)
    raise Mistake(f"Уточните: «{clip(typed, 60)}» — это…", list(options)[:MOST_IN_A_LIST])


def choose(call: Call, typed: str, names: Sequence[str], missing: str) -> str:
    """One of these names. `missing` is the answer when none fits."""
    typed, keys = thing(call, typed), {name: name for name in names}
    found = match(typed, list(keys))
    if found.quality < Quality.EXACT:
        found = max(match(typed, [bare_name(key) for key in keys]), found, key=lambda m: m.quality)
    if not found.indexes:
        raise Mistake(missing.replace("{}", clip(typed, 60)))
    return _pick(call, typed, found, keys, ())


def thing(call: Call, typed: str) -> str:
    typed = typed.strip(_EDGES)
    return call.choices.get(THING, typed) if typed == THING else typed


def item(call: Call, typed: str, owner: Character, among: Items | None = None) -> str:
    names = [name for name, _ in stacks(owner.belongings if among is None else among)]
    return choose(call, typed, names, f"{owner.name}: вещи «{{}}» нет. Что есть, покажет /inv.")


def power(call: Call, typed: str, caster: Character) -> Power:
    known = {each.name: each for each in reversed(powers.known(caster))}
    missing = f"{caster.name} не знает «{{}}». Что можно применить, покажет /cast."
    return known[choose(call, typed, list(known), missing)]


def _search(call: Call, typed: str, templates: bool) -> tuple[Sequence[Character], Match]:
    pools = [call.game.characters, bestiary.entries(call.game, call.ruleset) if templates else ()]
    if typed.startswith("#"):
        same = [c for pool in pools for c in pool if c.id == typed[1:]]
        return same, Match((0,), Quality.EXACT) if same else Match((), Quality.NONE)
    present = match(typed, [c.name for c in pools[0]])
    # «гоблина» is one of the goblins on the scene before it is the bestiary's entry.
    copies = any(pools[0][index].role is Role.NPC for index in present.indexes)
    if not templates or present.quality >= (Quality.PARTIAL if copies else Quality.EXACT):
        return pools[0], present
    written = match(typed, [c.name for c in pools[1]])
    return (pools[1], written) if written.quality > present.quality else (pools[0], present)


def quality(call: Call, typed: str, templates: bool = False) -> Quality:
    return _search(call, typed.strip(_EDGES), templates)[1].quality


def character(
    call: Call, typed: str, prefer: Collection[str] = (), templates: bool = False
) -> Character:
    """Where several fit, those preferred, or else the living, are all that is asked about."""
    typed = typed.strip(_EDGES)
    pool, found = _search(call, typed, templates)
    return among(call, typed, pool, found, prefer)


def among(
    call: Call, typed: str, pool: Sequence[Character], found: Match, prefer: Collection[str] = ()
) -> Character:
    if not found.indexes and typed.startswith("#"):
        raise Mistake("Этого персонажа уже нет в игре. Список: /party.")
    if not found.indexes:
        raise Mistake(
            f"Не знаю имени «{clip(typed, 60)}». Герои — в /party, существа — в /bestiary."
        )
    prefer = prefer or [c.id for c in pool if c.alive]
    chosen = _pick(call, typed, found, {c.id: c.name for c in pool}, prefer)
    return next(c for c in pool if c.id == chosen)


def rank(found: Quality, length: int) -> tuple[int, int]:
    """Of two readings of a name the longer wins, unless it is also the more doubtful."""
    return min(found, Quality.DECLINED), length


def split_name(
    call: Call, text: str, from_end: bool = False, templates: bool = False, spare: int = 0
) -> tuple[str, str]:
    """The name at one end of the text, or "", and the rest: at least `spare` words."""
    words, best, split = text.split(), rank(Quality.NONE, _LONGEST_NAME), ("", text)
    for length in range(1, min(len(words) - spare, _LONGEST_NAME) + 1):
        name, rest = (
            (words[-length:], words[:-length]) if from_end else (words[:length], words[length:])
        )
        if (score := rank(quality(call, " ".join(name), templates), length)) > best:
            best, split = score, (" ".join(name), " ".join(rest))
    return split


def characters(call: Call, text: str, templates: bool = False) -> list[Character]:
    """«Торину и Мире», «Торин, Мира» or «Торин Мира»."""
    found = []
    while text := re.sub(r"^(?:[\s,;]|и\s)+", "", text, flags=re.IGNORECASE):
        name, rest = split_name(call, text, templates=templates)
        found.append(character(call, name or text, templates=templates))
        text = rest
    return found


def take_stand_in(call: Call) -> None:
    """Move «за <имя>» out of the text. A «за» before anything but a name is left alone."""
    for found in reversed(list(re.finditer(r"(?:^|[\s,]+)за\s+", call.text, re.IGNORECASE))[-3:]):
        name, rest = split_name(call, call.text[found.end() :], templates=call.is_gm)
        least = Quality.TYPO if call.is_gm else Quality.PARTIAL
        if call.text[found.end() :].startswith("#"):
            name, _, rest = call.text[found.end() :].partition(" ")
        elif quality(call, name) < least and quality(call, name, call.is_gm) < Quality.DECLINED:
            continue
        fighting = [f.id for f in call.game.battle.standing()] if call.game.battle else ()
        call.stand_in = call.require_control(character(call, name, fighting, templates=True))
        call.text = f"{call.text[: found.start()]}{',' * name.endswith(',')} {rest}".strip()
        return
