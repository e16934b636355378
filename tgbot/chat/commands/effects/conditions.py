"""/effect: conditions are listed, put on and taken off."""

import re

from rules.characters import bearing
from rules.model import definitions
from rules.model.actions import PutOn, TakeOff
from rules.model.character import Character
from rules.model.definitions import BLEEDING, Definition
from rules.model.effects import conditions
from rules.model.tags import Topic, read, tagged
from rules.russian import secrecy
from rules.russian.text import bare_name, split_list, split_tags
from tgbot import actions as ask
from tgbot.campaign import menus
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import effects, leftovers, lookup, phrases
from tgbot.chat.reading.names import Quality
from tgbot.chat.registry import Takes, command
from tgbot.views import manual, secrets
from tgbot.views.effects import tags
from tgbot.views.effects.conditions import EXAMPLE
from tgbot.views.mistakes import effects as says

_OFF = r"снять|сними|снимаю|убрать|убери"
_ON = r"наложить|наложи|добавить"
_ALL = r"вс[её](?: состояния)?"
# How people say that a built-in condition is on.
_SAID = {
    r"отравлен\w*": "Яд",
    r"оглушен[аоы]?": "Оглушение",
    r"парализован[аоы]?": "Паралич",
    r"горит|горят|подожжен[аоы]?": "Горение",
    r"(?:на|ис)пуган[аоы]?": "Страх",
    r"ослеплен[аоы]?|ослепл?[аио]?": "Слепота",
    r"замедлен[аоы]?": "Замедление",
    r"ослаблен[аоы]?": "Слабость",
}
_OUTSIDE = r"(?![^(]*\))"


@command(manual.EFFECT, takes=Takes.NAMES, secret=True)
def on_effect(call: Call) -> None:
    text, off = _verb(call.text, _OFF)
    text, on = _verb(text, _ON)
    if off and on:
        call.usage(says.ON_OR_OFF)
    if off or on:
        call.require_gm()
    if off and re.search(rf"(?i)\bвсё,? (?:{phrases.EXCEPT})", text):
        call.usage(says.NAME_EACH_TO_TAKE_OFF)
    text, count = re.subn(rf"(?i)(?<!\w){_ALL}(?=\s+(?:со?|у)\s|$)", "", text) if off else (text, 0)
    who, rest = effects.named(call, text.strip())
    if count:
        rest = f"{rest}, всё".strip(", ")
    if minus := re.match(r"[-−]\s*(?=[^\W\d])", rest):
        rest, off = rest[minus.end() :], True
    # Out of the group's sight, «тайное проклятие» is as good as the word itself.
    call.secret |= call.change.seat.out_of_sight and not off and secrecy.is_called_secret(rest)
    if not rest and call.secret:
        call.usage(secrets.NAME_THE_CONDITION)
    if not rest and not (on and who):
        call.do(ask.ShowConditions(tuple(each.id for each in who)))
        return
    call.require_gm()
    if not who:
        _refuse_a_template(call, rest)
        question = call.with_example(says.FROM_WHOM if off else says.ON_WHOM)
        options = {each.id: each.name for each in call.game.present}
        who = [call.game.character(call.ask("?bearer", question, options))]
    if off:
        _take_off(call, who, rest)
    elif rest:
        _put_on(call, who, rest)
    else:
        call.do(menus.Conditions(tuple(each.id for each in who)))


def _refuse_a_template(call: Call, text: str) -> None:
    name, _ = lookup.split_name(call, text.partition("(")[0], templates=True, spare=1)
    if lookup.quality(call, name, templates=True) >= Quality.DECLINED:
        name = lookup.character(call, name, templates=True).name
        raise Mistake(says.NOT_ON_A_TEMPLATE.format(name))


def _verb(text: str, pattern: str) -> tuple[str, bool]:
    rest, count = re.subn(rf"(?i)(?<!\w)(?:{pattern})(?!\w){_OUTSIDE}", " ", text, count=1)
    return rest.strip(), bool(count)


def _put_on(call: Call, who: list[Character], text: str) -> None:
    text, stacks = phrases.peel(lookup.bare(text), rf"{BLEEDING}\s*[xх×*]?\s*([1-9])(?! ?\w)")
    parts = re.split(r"\sи\s", text)
    text = ", ".join(parts) if all(_known(call, each) for each in parts) else text
    typed = [_understood(call, each, who) for each in effects.spelt(call, text)]
    if not (typed := typed + [BLEEDING] * int(stacks[1] if stacks else 0)):
        call.usage(says.NAME_THE_CONDITION)
    for each in typed:
        borne = bearing.in_secret(each, call.ruleset) if call.secret else each
        call.do(*(PutOn(bearer.id, borne) for bearer in who))


def _known(call: Call, name: str) -> Definition | None:
    said = (usual for pattern, usual in _SAID.items() if phrases.is_word(pattern, name))
    return effects.entry(call, name) or effects.entry(call, next(said, name))


def _borne(who: list[Character], name: str, changed: bool) -> Definition | None:
    """A secret that is on is all that this name can mean; an open one, when it is `changed`."""
    key = conditions.key(name)
    texts = (text for text in who[0].conditions if not who[1:] and conditions.key(text) == key)
    text = max(texts, key=conditions.is_secret, default="")
    if not text or text == BLEEDING or not (changed or conditions.is_secret(text)):
        return None
    return Definition("", bare_name(text), ", ".join(split_tags(text)[1]))


def _understood(call: Call, spelt: effects.Spelt, who: list[Character]) -> str:
    name, own, loose = spelt
    shorter, endless = phrases.flag(name, "навсегда|бессрочно|насовсем")
    changed = endless or bool(loose)
    if not own and (known := _borne(who, shorter, changed) or _known(call, shorter)):
        # «яд на 3 раунда» is the usual poison, but for how long it lasts.
        replaced = endless or conditions.alone(", ".join(loose)).about(Topic.DURATION)
        usual = read(known.text).written
        kept = (tag for tag, topic in usual if not (replaced and topic is Topic.DURATION))
        return tagged(known.name, [*kept, *loose]) if changed or not known.id else known.name
    effects.require_no_tags(call, name, EXAMPLE, bracketed=bool(own))
    own += loose
    traits = read(tagged(name, own))
    if traits.secret or call.secret:  # a warning would name it
        return tagged(name, own)
    leftovers.new_names(call, [name])
    inside = (_known(call, word) for word in name.split() if not own)
    if (meant := next(filter(None, inside), None)) and not meant.secret:
        call.warn(says.NEW_CONDITION.format(meant.name))
    if idle := traits.about(Topic.TARGETS, Topic.USES, Topic.SAVE, Topic.PRICE):
        call.warn(tags.idle_words(name, idle, says.OF_A_CONDITION))
    known = definitions.named(name, call.ruleset)
    if known and known.tags and not traits.about(Topic.LASTING, Topic.AT_ONCE):
        call.warn(says.BRACKETS_REPLACE.format(known.text))
    return tagged(name, own)


def _take_off(call: Call, who: list[Character], text: str) -> None:
    """From several, each loses what they have of it."""
    if phrases.is_word(_ALL, text):
        call.do(*(TakeOff(each.id) for each in [c for c in who if c.conditions] or who[:1]))
        return
    names = [bare_name(borne) for each in who for borne in each.conditions]
    if not (listed := split_list(re.sub(r"\sи\s", ", ", text))):
        raise Mistake(says.WHAT_TO_TAKE_OFF)
    for typed in listed:
        name = lookup.choose(call, effects.unquoted(bare_name(typed)), names, says.NOT_BORNE)
        bearers = (c for c in who if conditions.key(name) in map(conditions.key, c.conditions))
        call.do(*(TakeOff(bearer.id, name) for bearer in bearers))
