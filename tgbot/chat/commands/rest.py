"""Nights by hand, dinner, safe places and medicine."""

from rules.model.actions import adventure as do
from tgbot.chat.call import Call
from tgbot.chat.reading import lookup, phrases
from tgbot.chat.registry import Section, command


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
        call.do(do.FullRest())
    elif phrases.is_word("ночь|", call.text):
        call.do(do.Night(call.record.settings.rations))
    else:
        call.usage("Отдых бывает обычный или полный: /rest полный.")


@command(
    "dinner",
    "ужин",
    about="Отметить, был ли ужин",
    example="/dinner нет\n/dinner да",
    section=Section.REST,
    acts=True,
)
def on_dinner(call: Call) -> None:
    text, left_out = lookup.excluded(call, call.text)
    heroes, answer = lookup.leading(call, text)
    heroes = lookup.without(call, heroes, left_out)
    if (had := phrases.yes_or_no(answer or "да")) is None:
        call.usage("Нужно «да» или «нет».")
    call.do(*(do.Dine(hero.id, had) for hero in call.whom(heroes)))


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
    call.do(do.Shelter(call.change.now if inside else None))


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
    call.do(do.GiveMedicine(owner.id, patient.id))
