"""The bestiary, the GM's own creatures, and allies."""

import re

from rules.characters import bestiary
from rules.model import actions as do
from rules.model.character import Character, Role
from rules.model.ruleset import host_of
from rules.notation.dice import Amount
from rules.russian.text import clip, fold, tidy
from sheets_sync.tabs.belongings import sorted_out
from sheets_sync.tabs.cells import stated_maximum
from tgbot import actions as ask
from tgbot.campaign import menus
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import effects, fields, leftovers, lookup, phrases
from tgbot.chat.reading.names import match
from tgbot.chat.registry import LONG, Takes, command
from tgbot.views import manual
from tgbot.views.mistakes import characters as says

_NOT_COPIED = {"id", "name", "role", "max_health", "ally", "owed", "named", "unmet", "captive"}
_NUMBERED = re.compile(
    r"(?P<name>.*?)\s*(?:(?:\+|(?P<minus>[-‐‑‒–—−]))\s*|(?<![\w.,/]))(?P<size>\d{1,12})"
)
_NAMED = re.compile(
    r"(?i)[\s,]*(?<!\w)(?:\(именн(?:ой|ая|ое)\)|именн(?:ой|ая|ое)(?![^(]*\))(?:\s+да)?)(?!\w)"
)
_COMPANIONS = ("bandit", "guard", "archer", "knight", "wolf", "bear")


def _entry(call: Call, typed: str) -> Character:
    entries = bestiary.with_named(call.game, call.ruleset)
    return lookup.among(call, typed, entries, match(typed, [entry.name for entry in entries]))


@command(manual.BESTIARY, bare=menus.Bestiary())
def on_bestiary(call: Call) -> None:
    entry = _entry(call, call.text)
    call.do(ask.ShowCharacter(entry.id), menus.Fights(entry.id))


@command(manual.NPC, gm=True, longest=LONG, takes=Takes.FIELDS, secret=True)
def on_npc(call: Call) -> None:
    if not call.text:
        call.usage(says.NAME_THE_CREATURE)
    if re.search(r"(?i)\bурон\b(?![^(]*\))", call.text.partition("заметки")[0]):
        raise Mistake(says.DAMAGE_IS_A_WEAPONS)
    call.text = re.sub(r"^(?:нов(?:ый|ая|ое|ого)|созда(?:ть|й))\s+(?=[А-ЯЁA-Z])", "", call.text)
    is_named = _take_named(call)
    readings = [reading for reading in fields.readings(call.text) if reading.before]
    name, values = readings[0].before if readings else call.text, dict[str, object]()
    for reading, following in zip(readings, [*readings[1:], None], strict=False):
        field = reading.column.field
        # Notes are free text, where a header is just a word.
        ends = not following or field == "notes"
        cut = 0 if ends or not following else len(call.text) - following.start
        text = reading.after[: len(reading.after) - cut].strip(" ,;")
        text = text or ("да" if field == "bloodless" else "")
        if field == "coins" and (dice := Amount.parse(text)) and dice.dice:
            values |= {"coins": 0, "coin_dice": "".join(text.lower().split())}
        else:
            values[field] = fields.value(call, reading.column, text, of_creature=True)
        if field == "health" and (maximum := stated_maximum(text)):
            values["max_health"] = maximum
        if ends:
            break
    if phrases.flag(name, r"удали(?:ть)?|убрать|убери|стереть")[1]:
        raise Mistake(says.HOW_TO_REMOVE)
    name, _, model = tidy(name).partition(" как ")
    has_health = values.keys() & {"health", "max_health"}
    if (last := _NUMBERED.fullmatch(name)) and not has_health and not _known(call, last["name"]):
        name, values["health"] = last["name"], int(last["size"]) * (-1 if last["minus"] else 1)
    if _NUMBERED.fullmatch(name):
        call.usage(says.FIELD_BEFORE_NUMBER)
    known, original = _known(call, name), _entry(call, model) if model else None
    values = sorted_out(values, original or known, call.ruleset)
    fields.name_leftovers(call, None, values | ({} if known else {"name": name}))
    if original:
        copied = original.model_dump(exclude=_NOT_COPIED)
        copied["health"] = values.get("max_health", original.max_health)
        values = copied | ({"coin_dice": ""} if "coins" in values else {}) | values
    is_wounded = len({values[each] for each in ("health", "max_health") if each in values}) > 1
    if is_wounded and not (is_named or (known and known.named)):
        call.usage(says.ONE_FIGURE_FOR_HEALTH)
    if is_named:
        values["named"] = True
    if not known:
        call.do(do.Admit(values | {"name": name}, Role.TEMPLATE, secret=call.secret))
    elif values or call.secret:
        if is_named and not known.named and known.id in bestiary.built_in(host_of(call.ruleset)):
            raise Mistake(says.NAMED_NEEDS_A_NAME.format(known.name.lower()))
        if not (known.named or is_named or known.secret):
            call.reply.say(says.FOR_FUTURE_BATTLES)
        call.do(do.SetFields(known.id, bestiary.as_written(known, values), secret=call.secret))
    entry = known or (call.game.characters if is_named else call.game.creatures)[-1]
    call.do(ask.ShowCharacter(entry.id), menus.Fights(entry.id))


def _take_named(call: Call) -> bool:
    """«именной» may stand anywhere but in the notes, and in a thing's name: «именной меч»."""
    for found in _NAMED.finditer(call.text):
        before, after = call.text[: found.start()], call.text[found.end() :]
        headers = [reading.column.field for reading in fields.readings(before)]
        ends = not after.strip(" ,;") or any(not r.before for r in fields.readings(after))
        if "notes" not in headers and (ends or not headers):
            call.text = f"{before}{after}".strip()
            return True
    return False


def _known(call: Call, name: str) -> Character | None:
    entries = bestiary.with_named(call.game, call.ruleset)
    return next((entry for entry in entries if fold(entry.name) == fold(name)), None)


@command(manual.REMOVE, gm=True)
def on_remove(call: Call) -> None:
    if not call.text:
        call.usage(says.WHOM_TO_REMOVE)
    call.do(do.Remove(lookup.character(call, call.text, templates=True).id))


@command(manual.ALLY, takes=Takes.TITLE, bare=ask.Show("allies"))
def on_ally(call: Call) -> None:
    call.require_gm()
    text, leaves = phrases.flag(call.text, "нет|отпустить|убрать|уходит")
    if leaves:
        call.do(do.Dismiss(lookup.character(call, text, [c.id for c in call.game.allies]).id))
        return
    typed, name = [*re.split(r"(?i)\s(?:как|по имени)\s", text, maxsplit=1), ""][:2]
    if name and not lookup.quality(call, typed, True) and lookup.quality(call, name, True):
        typed, name = name, typed  # «Клык как волк», the way /npc has it
    if not name and not lookup.quality(call, typed, templates=True):
        who, name = _ask_what_they_are(call, typed), typed
    else:
        who = lookup.character(call, typed, templates=True)
    leftovers.new_names(call, [name], numbers=False)
    call.do(do.Enlist(who.id, effects.unquoted(name)))


def _ask_what_they_are(call: Call, name: str) -> Character:
    if re.search(r"\d|,|\sи\s", name):
        call.usage(says.ONE_ALLY)
    usual = call.ruleset.bestiary
    known = (usual[key].template(key) for key in _COMPANIONS if key in usual)
    models = {each.id: each for each in known}
    labels = {key: each.name for key, each in models.items()}
    return models[call.ask("?model", says.LIKE_WHOM.format(clip(name, 40)), labels)]
