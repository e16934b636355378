"""Conditions, and the GM's entries of «Справочник». A new one is a secret until it is shown."""

from collections import Counter
from dataclasses import replace

from rules.characters import bearing
from rules.model import actions as do
from rules.model import definitions, limits
from rules.model.character import Character
from rules.model.definitions import Definition, traits_of
from rules.model.tags import Topic, read
from rules.russian.text import bare_name
from tgbot.campaign.seen import Veiled
from tgbot.messages.controls import Hole, Reads
from tgbot.transports.web.parts import Badge, Block, Button, Input, Panel, Tone, form, rows, strip
from tgbot.transports.web.viewer import Viewer
from tgbot.views.effects import book, tags


def badges(viewer: Viewer, who: Character) -> list[Badge]:
    listed = []
    for text, stacks in Counter(who.conditions).items():
        own, traits = read(text), traits_of(text, viewer.ruleset)
        tone: Tone = "bad" if traits.hinders else "good" if traits.about(Topic.LASTING) else "warn"
        stacked = f"×{stacks}" if stacks > 1 else ""
        left = stacked or ", ".join(own.about(Topic.DURATION, Topic.SECRECY))
        listed.append(Badge(bare_name(text), tone, left, stacked or str(own.rounds or "")))
    return listed


def borne(viewer: Viewer, who: Character) -> list[Block]:
    """What each one does. For the GM, a tap takes it off."""
    buttons = []
    for text in dict.fromkeys(who.conditions):
        name = bare_name(text)
        does = "" if isinstance(who, Veiled) else tags.of_condition(text, viewer.ruleset)
        removing = viewer.offer(f"Снять: {name}", do.TakeOff(who.id, name), note=does, stays=True)
        buttons += removing or [Button(name, note=does)]
        if read(text).secret:
            buttons += viewer.offer(f"Показать группе: {name}", do.RevealEffect(name), stays=True)
    if who.alive and viewer.may(do.PutOn(who.id, "")):
        buttons.append(Button("Наложить состояние", go=viewer.to(panel=f"condition:{who.id}")))
    return rows("Состояния", buttons)


def condition_panel(viewer: Viewer, subject: str) -> Panel | None:
    """Its subject is the bearer's id, and after a colon that of an entry that was picked."""
    who_id, _, entry_id = subject.partition(":")
    who = next((c for c in viewer.game.characters if c.id == who_id), None)
    if not who or not viewer.may(do.PutOn(who.id, "")):
        return None

    def ways(openly: str, secretly: str, *holes: Hole) -> list[Button]:
        hidden = (replace(hole, reads=Reads.SECRET) for hole in holes)
        buttons = viewer.offer("Наложить тайно", do.PutOn(who.id, secretly), *hidden)
        if openly and traits_of(openly, viewer.ruleset).secret:
            return buttons
        return viewer.offer("Наложить открыто", do.PutOn(who.id, openly), *holes) + buttons

    if entry := definitions.entries(viewer.ruleset).get(entry_id):
        meaning = tags.of_definition(entry, viewer.ruleset)
        buttons = ways(entry.name, bearing.in_secret(entry.name, viewer.ruleset))
        return Panel(entry.name, strip("", buttons, meaning), who.name)
    known = [
        _entry_row(viewer, each, f"condition:{who.id}:{each.id}")
        for each in book.own_first(viewer.ruleset)
        if tags.section_of(each, viewer.ruleset) == tags.SECTIONS[0]
    ]
    text = Input("condition", "Название и пометки", most=limits.EFFECT_LENGTH)
    note = "Например: Яд (1 урон за раунд, 2 раунда)"
    own = form(f"condition-{who.id}", ways("", "", Hole("condition")), text, note=note)
    return Panel("Наложить состояние", own + rows("Из справочника", known), who.name)


def _written(entry: Definition) -> str:
    price = "" if entry.price is None else f"цена {entry.price}"
    return ", ".join(filter(None, [entry.tags, price]))


def _entry_row(viewer: Viewer, entry: Definition, panel: str) -> Button:
    value = "секрет" if entry.secret else ""
    return Button(entry.name, go=viewer.to(panel=panel), note=_written(entry), value=value)


def book_panel(viewer: Viewer, _: str) -> Panel:
    usual = definitions.built_in(viewer.ruleset)
    own = [entry for entry in book.own_first(viewer.ruleset) if entry != usual.get(entry.id)]
    listed = [_entry_row(viewer, entry, f"entry:{entry.id}") for entry in own]
    new = Button("Новая запись…", go=viewer.to(panel="entry:"), tone="primary")
    return Panel("Справочник", strip("", [new]) + rows("Свои записи", listed))


def entry_panel(viewer: Viewer, entry_id: str) -> Panel | None:
    """With no id, of a new one."""
    known = definitions.entries(viewer.ruleset).get(entry_id)
    if entry_id and not known:
        return None
    entry = known or Definition("", "", "", secret=True)
    label = "Сохранить втайне" if entry.secret else "Сохранить"
    action = do.Define({"tags": "", "price": None}, entry_id or None)
    holes = Hole("values.name"), Hole("values.tags", optional=True)
    buttons, others = viewer.offer(label, action, *holes, tone="primary"), []
    if known and known.secret:
        others += viewer.offer("Показать группе", do.RevealEffect(known.name))
    if known:
        others += viewer.offer("Удалить", do.Undefine(known.id), tone="bad", greyed=False)
    for button in buttons + others:
        button.go = viewer.to(panel="book:")
    name = Input("values.name", "Название", "text", entry.name, limits.NAME_LENGTH)
    written = Input("values.tags", "Свойства", "lines", _written(entry), limits.EFFECT_LENGTH)
    note = "Например: броня +1, цена 30. С пометкой «тайно» герой узнает только название вещи."
    blocks = form(f"entry-{entry.id}", buttons, name, written, note=note) + strip("", others)
    about = tags.of_definition(entry, viewer.ruleset) if known else ""
    return Panel(entry.name or "Новая запись", blocks, about)
