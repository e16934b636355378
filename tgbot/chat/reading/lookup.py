"""From typed words to a character, an item or a power. When several fit, buttons ask."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence

from rules.characters import bestiary
from rules.model.character import Character, Role
from rules.model.items import stacks
from rules.russian.morphology import known_readings
from rules.russian.text import bare_name, clip, fold
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import phrases
from tgbot.chat.reading.names import Match, Quality, match
from tgbot.views.mistakes import characters as says

_LONGEST_NAME = 8  # in words
# Not the «за» of a tag in brackets, such as «1 урон за раунд».
_ON_BEHALF = re.compile(r"(?:^|[\s,]+)за\s+(?![^(]*\))", re.IGNORECASE)
_FOES = r"(?:враг|противник|монстр)(?:и|ы|ов|ам)|нпс"
_PLURAL = re.compile(r"(?:[ыи]|ов|ев|ей|[ая]м)\b", re.IGNORECASE)


def _pick(
    call: Call, typed: str, found: Match, keys: Mapping[str, str], prefer: Collection[str]
) -> str:
    """`keys` gives the label of each name that was matched against, in their order."""
    fitting = [list(keys)[index] for index in found.indexes]
    if (answered := call.answers.get(fold(typed))) in fitting:
        return answered
    fitting = [key for key in fitting if key in prefer] or fitting
    if len(fitting) == 1 and found.quality > Quality.DOUBTFUL:
        return fitting[0]
    question = says.WHICH_ONE.format(clip(typed, 60))
    return call.ask(fold(typed), question, {key: keys[key] for key in fitting})


def choose(call: Call, typed: str, names: Sequence[str], missing: str) -> str:
    """One of these names. `missing` is the answer when none fits."""
    typed, keys = bare(typed), {name: name for name in names}
    found = match(typed, list(keys))
    if found.quality < Quality.EXACT:
        found = max(match(typed, [bare_name(key) for key in keys]), found, key=lambda m: m.quality)
    if not found.indexes:
        raise Mistake(missing.replace("{}", clip(typed, 60)))
    return _pick(call, typed, found, keys, ())


def bare(typed: str) -> str:
    return typed.strip(" ,;.:!")


def item(call: Call, typed: str, owner: Character) -> str:
    names = [name for name, _ in stacks(owner.belongings)]
    return choose(call, typed, names, says.NO_SUCH_THING.format(owner.name))


def carries(owner: Character, typed: str) -> bool:
    names = [*owner.belongings, *map(bare_name, owner.belongings)]
    return match(typed, names).quality > Quality.NONE


def _by_role(call: Call, typed: str) -> list[Character]:
    """«вожака», or a player's name for their hero."""
    record, game = call.record, call.game
    if game.battle and phrases.is_word(r"(?:вожак|лидер)\w{0,2}", typed):
        return [game.character(f.id) for f in game.battle.standing() if f.leader]
    if match(typed, list(record.people.values())).quality < Quality.DECLINED:
        return []  # as for nearly every word, and listing the party takes longer
    players = match(typed, [record.player_name(hero) for hero in game.party])
    return [game.party[i] for i in players.indexes if players.quality >= Quality.DECLINED]


def _search(call: Call, typed: str, templates: bool) -> tuple[Sequence[Character], Match]:
    game, typed = call.game, bare(typed)
    if typed.startswith("@") or phrases.is_word(phrases.ONESELF, typed):
        user = call.record.usernames.get(typed[1:].lower()) if typed[0] == "@" else call.user
        own = [hero for hero in game.party if user and hero.owner == user]
        return own, Match(tuple(range(len(own))), Quality.DECLINED if own else Quality.NONE)
    present = match(typed, [c.name for c in game.characters])
    if present.quality < Quality.TYPO and (alias := _by_role(call, typed)):
        return alias, Match(tuple(range(len(alias))), Quality.TYPO)
    # «гоблина» is one of the goblins on the scene before it is the bestiary's entry.
    copies = any(game.characters[index].role is Role.NPC for index in present.indexes)
    if not templates or present.quality >= (Quality.PARTIAL if copies else Quality.EXACT):
        return game.characters, present
    entries = bestiary.entries(game, call.ruleset)
    written = match(typed, [c.name for c in entries])
    return (entries, written) if written.quality > present.quality else (game.characters, present)


def quality(call: Call, typed: str, templates: bool = False) -> Quality:
    return _search(call, typed, templates)[1].quality


def fitting(call: Call, typed: str) -> list[Character]:
    """All on the scene whom this may name."""
    pool, found = _search(call, typed, False)
    return [pool[index] for index in found.indexes]


def character(
    call: Call, typed: str, prefer: Collection[str] = (), templates: bool = False
) -> Character:
    """Where several fit, those preferred, or else the living, are all that is asked about."""
    typed = "себе" if phrases.is_word("(?:у )?меня|я", typed) else bare(typed)
    pool, found = _search(call, typed, templates)
    return among(call, typed, pool, found, prefer)


def one(call: Call, templates: bool = False) -> Character:
    """Whom the whole text names, or with no text whom the command is for."""
    return call.whom([character(call, call.text, templates=templates)] if call.text else [])[0]


def unknown(typed: str) -> Mistake:
    if typed.startswith("@"):
        return Mistake(says.UNKNOWN_PLAYER.format(clip(typed, 40)))
    if phrases.is_word(phrases.ONESELF, typed):
        return Mistake(says.NO_OWN_HERO)
    if phrases.is_word(_FOES, typed):
        return Mistake(says.FOES_BY_NAME.format(clip(typed, 40)))
    first = known_readings(fold(typed).partition(" ")[0])
    if first and not typed[0].isupper() and not any(r.tag.animacy == "anim" for r in first):
        return Mistake(says.NOT_A_NAME.format(clip(typed, 60)))
    return Mistake(says.UNKNOWN_NAME.format(clip(typed, 60)))


def among(
    call: Call, typed: str, pool: Sequence[Character], found: Match, prefer: Collection[str] = ()
) -> Character:
    if not found.indexes:
        raise unknown(typed)
    prefer = prefer or [c.id for c in pool if c.alive]
    heroes = {c.name for c in pool if not c.is_npc}
    labels = {c.id: c.name for c in pool}
    labels |= {c.id: says.AN_NPC.format(c.name) for c in pool if c.is_npc and c.name in heroes}
    chosen = _pick(call, typed, found, labels, prefer)
    return next(c for c in pool if c.id == chosen)


def rank(found: Quality, length: int) -> tuple[int, int]:
    """Of two readings of a name the longer wins, unless it is also the more doubtful."""
    return min(found, Quality.DECLINED), length


def name_length(fit: Callable[[int], Quality], most: int) -> int:
    """How many words make the best name; 0 if none do. `fit` judges that many."""
    best, chosen, misses = rank(Quality.NONE, _LONGEST_NAME), 0, 0
    for length in range(1, min(most, _LONGEST_NAME) + 1):
        found = fit(length)
        if rank(found, length) > best:
            best, chosen = rank(found, length), length
        misses = 0 if found else misses + 1
        if misses > 1 and length > 2:  # one is forgiven, for «гоблин номер два»
            break
    return chosen


def split_name(
    call: Call, text: str, from_end: bool = False, templates: bool = False, spare: int = 0
) -> tuple[str, str]:
    """The name at one end of the text, or "", and the rest: at least `spare` words."""
    words = text.split()

    def split(length: int) -> tuple[str, str]:
        if from_end:
            return " ".join(words[-length:]), " ".join(words[:-length])
        return " ".join(words[:length]), " ".join(words[length:])

    length = name_length(lambda n: quality(call, split(n)[0], templates), len(words) - spare)
    return split(length) if length else ("", text)


def leading(call: Call, text: str, templates: bool = False) -> tuple[list[Character], str]:
    """The names that the text begins with, «Торину и Мире» or «всем», and what follows them."""
    found: list[Character] = []
    while rest := re.sub(r"(?i)^(?:[\s,;]|и\s)*(?:(?:только|для)\s+)*", "", text):
        first, _, after = rest.partition(" ")
        name, following = split_name(call, rest, templates=templates)
        fit = quality(call, name, templates)
        everyone = fit < Quality.DECLINED and _is_everyone(first, after)
        if everyone and (crowd := _crowd(call, after))[0]:
            found, text = [*found, *crowd[0]], crowd[1]
        elif everyone and call.game.party:
            found, text = [*found, *call.game.party], after
        elif fit < Quality.EXACT and (crowd := _crowd(call, rest))[0]:
            found, text = [*found, *crowd[0]], crowd[1]
        elif first.startswith("@") and not fit:
            raise unknown(first)
        elif fit >= Quality.TYPO or (fit and name[:1].isupper()):
            found, text = [*found, character(call, name, templates=templates)], following
        else:
            break
    return found, text.strip(" ,;") if rest else ""


def _is_everyone(word: str, after: str) -> bool:
    """«каждый раунд» is nobody."""
    return phrases.is_word(phrases.EVERYONE + ("|кажд(?:ый|ого)" if not after else ""), word)


def _crowd(call: Call, text: str) -> tuple[list[Character], str]:
    """«гоблинам» or «врагов» at the start of the text is all of them who live."""
    game, (first, _, after) = call.game, text.partition(" ")
    if game.battle and phrases.is_word(_FOES, first):
        fighting = [(f, game.character(f.id)) for f in game.battle.standing()]
        ours = {f.side for f, who in fighting if who.ally or not who.is_npc}
        return [who for f, who in fighting if f.side not in ours], after
    name, rest = split_name(call, text) if _PLURAL.search(text) else ("", text)
    if not _PLURAL.search(name.rpartition(" ")[2]):
        return [], text
    pool, found = _search(call, name, False)
    fitting = [pool[index] for index in found.indexes if found.quality >= Quality.PARTIAL]
    kinds = {c.name.rstrip("0123456789 ") for c in fitting}
    if len(kinds) != 1 or not all(c.role is Role.NPC for c in fitting):
        return [], text
    return [c for c in fitting if c.alive], rest


def characters(call: Call, text: str, templates: bool = False) -> list[Character]:
    """A text of nothing but names."""
    text, left_out = excluded(call, text)
    found, rest = leading(call, text, templates)
    while bare(rest):
        name, following = split_name(call, rest, templates=templates)
        found.append(character(call, name or rest, templates=templates))
        more, rest = leading(call, following if name else "", templates)
        found += more
    return without(call, found, left_out)


def excluded(call: Call, text: str) -> tuple[str, list[Character]]:
    """Take «кроме Миры и Торина» out of the text. A «без» before anything but a name stays."""
    for found in re.finditer(rf"(?i)[\s,(]*(?<!\w)(?:({phrases.EXCEPT})|без)\s+", text):
        named, rest = leading(call, text[found.end() :])
        if named:
            rest, more = excluded(call, f"{text[: found.start()]} {rest}".strip())
            return rest, named + more
        if found[1]:
            character(call, text[found.end() :].split()[0])  # it is asked about, or refused
    return text, []


def without(call: Call, named: list[Character], left_out: list[Character]) -> list[Character]:
    """Those named, or with nobody named the party, less those left out."""
    if not left_out:
        return list({c.id: c for c in named}.values())
    among = {c.id: c for c in named or call.game.party}
    if absent := next((c for c in left_out if c.id not in among), None):
        raise Mistake(says.NOT_LISTED.format(absent.name))
    if not (kept := [c for c in among.values() if c not in left_out]):
        raise Mistake(says.NOBODY_LEFT)
    return kept


def take_stand_in(call: Call, after: str | None = None) -> None:
    """Move «за <имя>» out of the text. A «за» before anything but a name is left alone.

    In free text, such as «прячусь за Мирой», a player's «за» counts only straight `after` such
    a word.
    """
    for found in reversed(list(_ON_BEHALF.finditer(call.text))[-3:]):
        before, following = call.text[: found.start()], call.text[found.end() :]
        name, rest = split_name(call, following, templates=call.is_gm)
        if call.is_gm and following[:1].isupper() and not name:
            name, _, rest = following.partition(" ")
        elif not _is_stand_in(call, name, before, after):
            continue
        fighting = [f.id for f in call.game.battle.standing()] if call.game.battle else ()
        call.stand_in = call.require_control(character(call, name, fighting, templates=True))
        call.text = f"{before}{',' if name.endswith(',') else ''} {rest}".strip()
        return


def _is_stand_in(call: Call, name: str, before: str, after: str | None) -> bool:
    if call.is_gm:
        least = Quality.DOUBTFUL if name[:1].isupper() else Quality.TYPO
        return quality(call, name) >= least or quality(call, name, True) >= Quality.DECLINED
    in_place = after is None or not before or phrases.is_word(after, before.split()[-1])
    return in_place and quality(call, name) >= Quality.PARTIAL
