"""Nights by hand, dinner, safe places and medicine."""

from rules.adventure import healing
from rules.adventure.edits import edit
from rules.model import gear
from rules.model.actions import Drink
from rules.model.draft import living
from rules.model.refusal import Refusal, Why
from rules.model.tags import Kind
from tgbot.campaign import calendar
from tgbot.chat.call import Call
from tgbot.chat.commands.turns import play
from tgbot.chat.reading import lookup, phrases
from tgbot.chat.registry import Section, command
from tgbot.messages.reply import Button


@command(
    "rest",
    "отдых",
    about="Ночь проходит прямо сейчас",
    example="/rest\n/rest полный — сутки в безопасном месте",
    section=Section.REST,
    gm=True,
)
def on_rest(call: Call) -> None:
    if phrases.is_word(r"полн\w+|сутки|full", call.text):
        call.reply.say("🏕 Сутки в безопасном месте.")
        call.apply(healing.full_rest(call.game))
    elif phrases.is_word("ночь|", call.text):
        call.reply.say("🌙 Проходит ночь.")
        call.apply(healing.night(call.game, call.ruleset, call.record.settings.rations))
    else:
        call.usage("Отдых бывает обычный или полный: /rest полный.")
    if len(call.reply.lines) == 1:
        call.reply.say("Лечить некого.")


@command(
    "dinner",
    "ужин",
    about="Отметить, был ли ужин",
    example="/dinner нет\n/dinner да",
    section=Section.REST,
    acts=True,
)
def on_dinner(call: Call) -> None:
    heroes, answer = lookup.leading(call, call.text)
    if (had := phrases.yes_or_no(answer or "да")) is None:
        call.usage("Нужно «да» или «нет».")
    for hero in map(living, map(call.require_control, heroes or [call.actor])):
        call.change.apply(edit(call.game, hero.id, {"dinner": had}, call.ruleset), worded=False)
        fate = "ужинает" if had else "остаётся без ужина: ближайшая ночь не вылечит"
        call.reply.say(f"🍲 {hero.name} {fate}.")


@command(
    "safe",
    "убежище",
    about="Партия в безопасном месте",
    example="/safe да\n/safe нет",
    section=Section.REST,
    gm=True,
)
def on_safe(call: Call) -> None:
    if (inside := phrases.yes_or_no(call.text or "да")) is None:
        call.usage("Нужно «да» или «нет».")
    if not inside:
        call.update(game=call.game.evolve(safe_since=None))
        call.reply.say("🏕 Партия покидает безопасное место.")
        return
    call.update(game=healing.shelter(call.game, call.door.clock()))
    if end := calendar.safe_day_end(call.record, call.ruleset):
        when = f"{end.astimezone(call.record.settings.tz):%d.%m в %H:%M}"
        call.reply.say(f"🏕 Партия в безопасном месте. Если не будет боя, {when} все поправятся.")
    call.reply.offer([Button(label="⏩ Сутки прошли", line="rest полный", watches=("safe_since",))])


@command(
    "medicine",
    "лекарство",
    about="Принять или дать дозу лекарства",
    example="/medicine\n/medicine Мире",
    section=Section.REST,
    acts=True,
)
def on_medicine(call: Call) -> None:
    owner = call.actor
    patient = lookup.character(call, call.text) if call.text else owner
    if not (dose := gear.of_kind(owner.belongings, Kind.MEDICINE, call.ruleset)):
        raise Refusal(Why.NO_MEDICINE, who=owner.name)
    if not call.game.fighter(owner.id) and not call.game.fighter(patient.id):
        call.apply(healing.dose(call.game, owner.id, dose, patient.id, call.ruleset, call.dice))
    elif patient.id == owner.id:
        play(call, Drink(owner.id, dose))
    else:
        call.usage("В бою лекарство принимают сами. Его можно передать: /give.")
