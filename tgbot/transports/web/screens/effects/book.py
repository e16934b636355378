"""The GM's entries of «Справочник». A new one that is made here is a secret until it is shown."""

from rules.model import actions as do
from rules.model import definitions, limits
from rules.model.definitions import Definition
from tgbot.messages.controls import Hole
from tgbot.transports.web.parts import Button, Input, Panel, form, rows, strip
from tgbot.transports.web.viewer import Viewer
from tgbot.views.effects import book, tags


def _written(entry: Definition) -> str:
    price = "" if entry.price is None else f"цена {entry.price}"
    return ", ".join(filter(None, [entry.tags, price]))


def row(viewer: Viewer, entry: Definition, panel: str) -> Button:
    value = "секрет" if entry.secret else ""
    return Button(entry.name, go=viewer.to(panel=panel), note=_written(entry), value=value)


def book_panel(viewer: Viewer, _: str) -> Panel:
    usual = definitions.built_in(viewer.ruleset)
    own = [entry for entry in book.own_first(viewer.ruleset) if entry != usual.get(entry.id)]
    listed = [row(viewer, entry, f"entry:{entry.id}") for entry in own]
    new = Button("Новая запись…", go=viewer.to(panel="entry:"), tone="primary")
    return Panel("Справочник", strip("", [new]) + rows("Свои записи", listed))


def panel(viewer: Viewer, entry_id: str) -> Panel | None:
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
