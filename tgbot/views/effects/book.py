"""«Справочник» and the shop."""

from collections.abc import Iterable

from rules.model import definitions
from rules.model import events as ev
from rules.model.definitions import Definition
from rules.model.ruleset import Ruleset
from rules.model.tags import tagged
from rules.russian.text import clip, split_list
from tgbot.campaign import menus
from tgbot.campaign.seen import Veiled
from tgbot.messages.controls import Control
from tgbot.messages.reply import Reply
from tgbot.views import buttons, words
from tgbot.views.effects import house, tags

_PAGE = 2000  # characters
_EXAMPLE = "/define Оберег (броня +1, цена 30)"


def describe(event: ev.BookEvent, ruleset: Ruleset) -> list[str]:
    match event:
        case ev.Defined(new, old):
            verdict = "новая запись" if not old else "без изменений" if old == new else "изменено"
            was = [f"Было: {old.text}"] if old and old.text != new.text else []
            idle = tags.idle_in_definition(new, ruleset)
            return [f"📚 Справочник, {verdict}: {entry(new, ruleset)}", *was, *idle]
        case ev.Undefined(usual, reset=True):
            return [f"📚 Правки сброшены: {entry(usual, ruleset)}"]
        case ev.Undefined(gone):
            return [f"📚 «{gone.name}» больше нет в справочнике. Передумали? /undo"]
        case ev.EffectRevealed(text, bearers):
            whose = f" Это касается: {', '.join(each.name for each in bearers)}." if bearers else ""
            return [f"👁 Тайна раскрыта: {text}.{whose}"]
        case ev.CreatureRevealed(Veiled() as who):
            return [f"👁 {who.name}: больше не тайна. Числа всех НПС пока скрывает /settings."]
        case ev.CreatureRevealed(who):
            return [f"👁 {who.name}: больше не тайна. Карточка: /me {who.name}"]
        case ev.HouseRuled():
            return house.ruled(event)
        case ev.Overfilled(who, place, load, room):
            return [
                f"🎒 {who.name}, {words.field_name(place).lower()}: занято {load} из {room}. "
                "Всё остаётся на месте, но нового туда не положить."
            ]


def entry(definition: Definition, ruleset: Ruleset) -> str:
    return f"«{definition.name}» — {tags.of_definition(definition, ruleset)}."


def own_first(ruleset: Ruleset) -> list[Definition]:
    usual = definitions.built_in(ruleset)
    return sorted(definitions.entries(ruleset).values(), key=lambda each: each.id in usual)


def listing(reply: Reply, menu: menus.Book, ruleset: Ruleset) -> None:
    listed, section = own_first(ruleset), menu.section
    if section:
        texts = (_as_typed(each) for each in listed if tags.section_of(each, ruleset) == section)
        pages = _pages(texts)
        reply.say(f"📚 {section}", *pages[menu.page % len(pages)], "Подробнее: /define и название.")
        buttons.offer_turning(reply, menu, len(pages))
        return
    usual = definitions.built_in(ruleset)
    own = [
        f"🤫 {each.name}" if each.secret else each.name
        for each in listed
        if usual.get(each.id) != each
    ]
    reply.say(f"📚 В справочнике {words.plural(len(listed), 'запись', 'записи', 'записей')}.")
    if own:
        reply.say(f"Свои: {clip(', '.join(own), 1000)}.")
    reply.say(f"Название из него работает без скобок. Мастер добавляет своё так: {_EXAMPLE}")
    reply.offer(Control(name, menus.Book(name)) for name in tags.SECTIONS)


def _pages(lines: Iterable[str]) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    for line in lines:
        if sum(map(len, pages[-1])) + len(line) > _PAGE:
            pages.append([])
        pages[-1].append(line)
    return pages


def _as_typed(definition: Definition) -> str:
    price = [] if definition.price is None else [f"цена {definition.price}"]
    return tagged(definition.name, [*split_list(definition.tags), *price])
