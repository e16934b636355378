"""Conditions as they come, go and stand in a list."""

from collections import Counter

from rules.effects.sections import BookSection, section_of
from rules.model import actions as do
from rules.model import events as ev
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.definitions import BLEEDING
from rules.model.ruleset import Ruleset
from rules.model.tags import Resistance, Topic, read
from rules.russian.text import bare_name
from tgbot import actions as ask
from tgbot.campaign import menus
from tgbot.campaign.seen import Veiled
from tgbot.messages.controls import Control, Hole
from tgbot.messages.reply import Reply
from tgbot.views import buttons, words
from tgbot.views.effects import book, tags

EXAMPLE = "Яд (1 урон за раунд, 2 раунда)"
_ENDINGS = {
    ev.Ending.EXPIRED: "проходит",
    ev.Ending.REMOVED: "больше не действует",
    ev.Ending.SPENT: "тратится на этот бросок",
    ev.Ending.WOUND: "проходит от раны",
    ev.Ending.SAVED: "проходит",
}
_RESISTANCES = {
    Resistance.HALF: "стойкость",
    Resistance.IMMUNE: "неуязвимость",
    Resistance.DOUBLE: "уязвимость",
}


def describe(event: ev.ConditionEvent, ruleset: Ruleset) -> list[str]:
    who = event.who
    match event:
        case ev.ConditionPut(_, text, stacks) if text == BLEEDING:
            return [f"🩸 {who.name} истекает кровью" + (f": ×{stacks}" if stacks > 1 else ".")]
        case ev.ConditionPut(Veiled(), text):
            return [f"🌀 {who.name}: «{bare_name(text)}»."]
        case ev.ConditionPut(_, text):
            return [f"🌀 {who.name}: «{bare_name(text)}» — {tags.of_condition(text, ruleset)}."]
        case ev.ConditionEnded(_, text, why):
            said = why in _ENDINGS and who.alive
            return [f"🌀 {who.name}: «{bare_name(text)}» {_ENDINGS[why]}."] if said else []
        case ev.ConditionKeptOff(_, text, outlasted=True):
            return [f"🌀 {who.name}: «{bare_name(text)}» уже есть, остаётся прежнее, более долгое."]
        case ev.ConditionKeptOff(_, text, by):
            reason = f"неуязвимость{words.source(by)}" if by else "состояний уже слишком много"
            return [f"🌀 {who.name}: «{bare_name(text)}» не действует — {reason}."]
        case ev.Resisted(_, before, after, ways):
            reasons = ", ".join(_RESISTANCES[how] + words.source(term) for how, term in ways)
            change = "" if isinstance(who, Veiled) else f", урон {before} → {after}"
            return [f"🔰 {who.name}: {reasons or 'задевает вполсилы'}{change}"]


def brief(character: Character) -> list[str]:
    """«Яд (2 раунда)», «Кровотечение ×2»."""
    return [_brief(text, stacks) for text, stacks in Counter(character.conditions).items()]


def _brief(text: str, stacks: int) -> str:
    notes = ", ".join(read(text).about(Topic.DURATION, Topic.SECRECY))
    return f"{_stacked(text, stacks)} ({notes})" if notes else _stacked(text, stacks)


def _stacked(text: str, stacks: int) -> str:
    return f"{bare_name(text)} ×{stacks}" if stacks > 1 else bare_name(text)


def in_full(character: Character, ruleset: Ruleset) -> list[str]:
    if isinstance(character, Veiled):
        return [f"🌀 {each}" for each in brief(character)]
    return [
        f"🌀 {_stacked(text, stacks)}: {tags.of_condition(text, ruleset)}."
        for text, stacks in Counter(character.conditions).items()
    ]


def listing(reply: Reply, listed: tuple[Character, ...], ruleset: Ruleset) -> None:
    if len(listed) == 1:
        _of_one(reply, listed[0], ruleset)
        return
    lines = [f"{who.name}: {', '.join(brief(who))}" for who in listed if who.conditions]
    reply.say("🌀 Состояния" if lines else "🌀 Состояний ни на ком нет.", *lines)
    reply.say("Мастер накладывает их кнопками или так: /effect Мира Яд (1 урон за раунд, 2 раунда)")
    controls = [Control(f"🌀 {c.name}", ask.ShowConditions((c.id,))) for c in listed]
    buttons.offer_list(reply, controls, per_row=3)


def _of_one(reply: Reply, who: Character, ruleset: Ruleset) -> None:
    lines = in_full(who, ruleset)
    reply.say(f"{who.name}: состояния" if lines else f"{who.name}: состояний нет.", *lines)
    names = map(bare_name, Counter(who.conditions))
    reply.offer(Control(f"✖️ Снять: {name}", do.TakeOff(who.id, name)) for name in names)
    if who.alive:
        reply.offer([Control("➕ Наложить (мастер)", menus.Conditions((who.id,)))])


def choice(reply: Reply, menu: menus.Conditions, game: Campaign, ruleset: Ruleset) -> None:
    def put_on(name: str) -> tuple[do.PutOn, ...]:
        return tuple(do.PutOn(each, name) for each in menu.who)

    known = (e for e in book.own_first(ruleset) if section_of(e, ruleset) is BookSection.CONDITION)
    reply.say(f"{words.names(filter(None, map(game.find, menu.who)))}: что наложить?")
    controls = [Control(each.name, put_on(each.name)) for each in known]
    buttons.offer_page(reply, controls, menu, buttons.MOST_IN_A_LIST)
    question = f"какое состояние? Ответьте на это сообщение, например: {EXAMPLE}"
    reply.offer([Control("✏️ Своё", put_on(""), (Hole("condition", question=question),))])
