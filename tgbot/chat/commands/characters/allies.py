"""/ally."""

import re

from rules.model import actions as do
from rules.model.character import Character
from tgbot import actions as ask
from tgbot.chat.call import Call
from tgbot.chat.reading import effects, leftovers, lookup, phrases
from tgbot.chat.registry import Takes, command
from tgbot.views import manual
from tgbot.views.characters import allies

_COMPANIONS = ("bandit", "guard", "archer", "knight", "wolf", "bear")


@command(manual.ALLY, takes=Takes.TITLE)
def on_ally(call: Call) -> None:
    if not call.text:
        call.do(ask.Show("allies"))
        return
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
        call.usage(allies.ONE_ALLY)
    known = (
        call.ruleset.bestiary[key].template(key)
        for key in _COMPANIONS
        if key in call.ruleset.bestiary
    )
    models = {each.id: each for each in known}
    labels = {key: each.name for key, each in models.items()}
    return models[call.ask("?model", allies.like_whom(name), labels)]
