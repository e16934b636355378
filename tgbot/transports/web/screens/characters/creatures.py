"""The GM's own creatures. What is made or changed here is a secret until it is shown."""

from rules.model import actions as do
from rules.model import limits
from rules.model.character import Character, Role
from rules.model.items import format_items
from tgbot.messages.controls import Hole, Reads
from tgbot.transports.web.parts import Button, Input, Panel, form, rows, strip
from tgbot.transports.web.screens.characters import portraits
from tgbot.transports.web.viewer import Viewer

_HOLES = (
    Hole("values.name"),
    Hole("values.health", Reads.NUMBER),
    Hole("values.attack", Reads.NUMBER),
    Hole("values.hands", Reads.THINGS, optional=True),
    Hole("values.worn", Reads.THINGS, optional=True),
    Hole("values.notes", optional=True),
)


def outline(viewer: Viewer, who: Character) -> str:
    armor, attack = portraits.main_stats(viewer, who).values()
    numbers = f"❤️ {who.max_health} · 🛡 {armor} · ⚔️ {attack}"
    return f"{numbers} · секрет" if who.secret else numbers


def bestiary_panel(viewer: Viewer, _: str) -> Panel:
    listed = [
        Button(who.name, go=viewer.to(panel=f"creature:{who.id}"), note=outline(viewer, who))
        for who in viewer.game.creatures
    ]
    new = Button("Новое существо…", go=viewer.to(panel="creature:"), tone="primary")
    return Panel("Бестиарий", strip("", [new]) + rows("Свои существа", listed))


def panel(viewer: Viewer, creature_id: str) -> Panel | None:
    """With no id, of a new one."""
    known = next((each for each in viewer.game.creatures if each.id == creature_id), None)
    if creature_id and not known:
        return None
    who = known or Character(id="", name="", health=5, max_health=5)
    blank: dict[str, object] = {"hands": (), "worn": (), "notes": ""}
    action = do.SetFields(who.id, blank) if known else do.Admit(blank, Role.TEMPLATE)
    seen = (f"creatures/{who.id}",)
    buttons = viewer.offer("Сохранить втайне", action, *_HOLES, tone="primary", seen=seen)
    others = []
    if known:
        others += viewer.offer("Показать группе", do.RevealCreature(who.id), greyed=False)
        others += viewer.offer("Удалить", do.Remove(who.id), tone="bad")
    for button in buttons + others:
        button.go = viewer.to(panel="bestiary:")
    (least, most), length = limits.BOUNDS["attack"], limits.TEXT_LENGTH
    inputs = (
        Input("values.name", "Имя", "text", who.name, limits.NAME_LENGTH),
        Input("values.health", "Здоровье", "number", str(who.max_health), 9999),
        Input("values.attack", "Атака", "number", str(who.attack), most, least=least),
        Input(
            "values.hands", "В руках: когти (1д6)", "text", format_items(who.hands), length, (), 0
        ),
        Input("values.worn", "Надето: кольчуга", "text", format_items(who.worn), length, (), 0),
        Input("values.notes", "Заметки мастера", "lines", who.shown_notes, limits.NOTES_LENGTH),
    )
    blocks = form(f"creature-{who.id}", buttons, *inputs) + strip("", others)
    return Panel(who.name or "Новое существо", blocks, outline(viewer, who) if known else "")
