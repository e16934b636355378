"""Conditions as they come, go and stand in a list."""

from collections import Counter
from typing import assert_never

from rules.model.character import Character
from rules.model.definitions import BLEEDING
from rules.model.effects import conditions
from rules.model.effects import events as fx
from rules.model.effects.events import Ending
from rules.model.ruleset import Ruleset
from rules.model.tags import Resistance, Topic, read
from rules.russian.text import bare_name
from tgbot.campaign.seen import Veiled
from tgbot.messages.controls import Control, Say
from tgbot.messages.reply import Reply
from tgbot.views import buttons, words
from tgbot.views.effects import tags

_ENDINGS = {
    Ending.EXPIRED: "проходит",
    Ending.REMOVED: "больше не действует",
    Ending.SPENT: "тратится на этот бросок",
    Ending.WOUND: "проходит от раны",
    Ending.SAVED: "проходит",
}
_RESISTANCES = {
    Resistance.HALF: "стойкость",
    Resistance.IMMUNE: "неуязвимость",
    Resistance.DOUBLE: "уязвимость",
}


def describe(event: fx.ConditionEvent, ruleset: Ruleset) -> list[str]:
    who = event.who
    match event:
        case fx.ConditionPut(_, text, stacks) if text == BLEEDING:
            return [f"🩸 {who.name} истекает кровью" + (f": ×{stacks}" if stacks > 1 else ".")]
        case fx.ConditionPut(Veiled(), text):
            return [f"🌀 {who.name}: «{bare_name(text)}»."]
        case fx.ConditionPut(_, text):
            return [f"🌀 {who.name}: «{bare_name(text)}» — {tags.of_condition(text, ruleset)}."]
        case fx.ConditionEnded(_, text, why):
            said = why in _ENDINGS and who.alive
            return [f"🌀 {who.name}: «{bare_name(text)}» {_ENDINGS[why]}."] if said else []
        case fx.ConditionKeptOff(_, text, outlasted=True):
            return [f"🌀 {who.name}: «{bare_name(text)}» уже есть, остаётся прежнее, более долгое."]
        case fx.ConditionKeptOff(_, text, by):
            reason = f"неуязвимость{words.source(by)}" if by else "состояний уже слишком много"
            return [f"🌀 {who.name}: «{bare_name(text)}» не действует — {reason}."]
        case fx.Resisted(_, before, after, ways):
            reasons = ", ".join(_RESISTANCES[how] + words.source(term) for how, term in ways)
            change = "" if isinstance(who, Veiled) else f", урон {before} → {after}"
            return [f"🔰 {who.name}: {reasons or 'задевает вполсилы'}{change}"]
        case _:
            assert_never(event)


def borne(character: Character) -> Counter[str]:
    """Each condition that has a name here, with its stacks."""
    return Counter(character.conditions)


def brief(character: Character) -> list[str]:
    """«Яд (2 раунда)», «Кровотечение ×2»."""
    return [_brief(text, stacks) for text, stacks in borne(character).items()]


def _brief(text: str, stacks: int) -> str:
    notes = read(text).about(Topic.DURATION, Topic.SECRECY)
    return bare_name(text) + f" ×{stacks}" * (stacks > 1) + f" ({', '.join(notes)})" * bool(notes)


def in_full(character: Character, ruleset: Ruleset) -> list[str]:
    if isinstance(character, Veiled):
        return [f"🌀 {each}" for each in brief(character)]
    return [
        f"🌀 {bare_name(text)}{f' ×{stacks}' * (stacks > 1)}: {tags.of_condition(text, ruleset)}."
        for text, stacks in borne(character).items()
    ]


def listing(reply: Reply, listed: tuple[Character, ...], ruleset: Ruleset) -> None:
    if len(listed) == 1:
        _of_one(reply, listed[0], ruleset)
        return
    lines = [f"{who.name}: {', '.join(brief(who))}" for who in listed if borne(who)]
    reply.say("🌀 Состояния" if lines else "🌀 Состояний ни на ком нет.", *lines)
    reply.say("Мастер накладывает их кнопками или так: /effect Мира Яд (1 урон за раунд, 2 раунда)")
    chosen = listed[: buttons.MOST_IN_A_LIST]
    reply.offer((Control(f"🌀 {who.name}", Say(f"effect #{who.id}")) for who in chosen), 3)


def _of_one(reply: Reply, who: Character, ruleset: Ruleset) -> None:
    lines = in_full(who, ruleset)
    reply.say(f"{who.name}: состояния" if lines else f"{who.name}: состояний нет.", *lines)
    # A button's label goes to the journal, which everybody reads.
    names = [bare_name(text) for text in borne(who) if not conditions.is_secret(text)]
    line = f"effect #{who.id}"
    reply.offer(buttons.act(f"✖️ Снять: {name}", f"{line} снять §", None, name) for name in names)
    reply.offer([Control("➕ Наложить (мастер)", Say(f"{line} наложить"))] * who.alive)
