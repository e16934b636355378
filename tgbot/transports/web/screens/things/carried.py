"""What a character carries, and what can be done with each thing."""

from rules.model import actions as do
from rules.model import gear, limits
from rules.model.campaign import Pile
from rules.model.character import Character, Items, Place
from rules.model.items import count_of, stacks
from rules.model.tags import ItemKind
from rules.russian.text import bare_name, split_tags
from rules.things import treasure
from tgbot.messages.controls import Hole, Reads
from tgbot.transports.web.parts import Block, Button, Input, Panel, Shown, Variant, form, rows
from tgbot.transports.web.screens.battle.moves import Mover
from tgbot.transports.web.viewer import Viewer
from tgbot.views import words
from tgbot.views.buttons import MOST_IN_A_LIST
from tgbot.views.effects import tags

_ICONS = {
    ItemKind.LIGHT: "sword",
    ItemKind.HEAVY: "sword",
    ItemKind.RANGED: "bow",
    ItemKind.SHIELD: "shield",
    ItemKind.LIGHT_ARMOR: "armor",
    ItemKind.HEAVY_ARMOR: "armor",
    ItemKind.POTION: "flask",
    ItemKind.MEDICINE: "flask",
    ItemKind.RATION: "bowl",
}
_MOST_SHOWN = 60  # different things in one list


def shelf(viewer: Viewer, title: str, items: Items, panel: str | None, filled: str = "") -> Shown:
    """The things of one place or pile."""
    things, listed = list[Shown](), stacks(items)
    for item, count in listed[:_MOST_SHOWN]:
        name, own = split_tags(item)
        icon = _ICONS.get(gear.traits(item, viewer.ruleset).kind, "bag")
        go = viewer.to(panel=f"{panel}:{item}") if panel else None
        things.append(
            {"name": name, "tags": ", ".join(own), "count": count, "icon": icon, "go": go}
        )
    return {"title": title, "things": things, "filled": filled, "more": len(listed) - len(things)}


def shelves(viewer: Viewer, who: Character) -> list[Shown]:
    found, own = [], viewer.seat.controls(who)
    for place in Place:
        items, room = who.items(place), gear.capacity(place, viewer.ruleset)
        filled = "" if room is None else f"{gear.load(items, place, viewer.ruleset)} из {room}"
        panel = f"thing:{place}" if own or (who.ally and viewer.hero) else None
        found.append(shelf(viewer, words.field_name(place), items, panel, filled))
    return found


def taking(viewer: Viewer, who: Character) -> list[Block]:
    buttons = viewer.offer("Взять", do.Take(who.id, ()), Hole("items", Reads.THINGS), seen=())
    known = tuple(Variant(name, name) for name in viewer.ruleset.catalogue)
    things = Input("items", "Новая вещь", most=limits.TEXT_LENGTH, options=known)
    return form(f"take-{who.id}", buttons, things)


def companions(viewer: Viewer, who: Character) -> list[Character]:
    others = [other for other in viewer.game.party + viewer.game.allies if other.id != who.id]
    return others[:MOST_IN_A_LIST]


def panel(viewer: Viewer, who: Character, subject: str) -> Panel | None:
    """Its subject is the thing's place, and after a colon its text."""
    named, _, item = subject.partition(":")
    source = next((place for place in Place if place == named), None)
    if not source or not (total := count_of(who.items(source), item)):
        return None
    blocks = rows("", _uses(viewer, who, item)) if viewer.seat.controls(who) else []
    blocks += rows("Одну штуку" if total > 1 else "", _moving(viewer, who, item, 1, source))
    if total > 1:
        allowed = [each for each in _moving(viewer, who, item, total, source) if not each.why]
        blocks += rows(f"Все, {total} шт.", allowed)
    about = [words.field_name(source), tags.of_thing(item, viewer.ruleset)]
    return Panel(bare_name(item), blocks, " · ".join(filter(None, about)))


def _uses(viewer: Viewer, who: Character, item: str) -> list[Button]:
    turn, buttons = Mover(viewer, who), []
    for entry in turn.entries():
        if entry.action in (do.Drink(who.id, item), do.Fetch(who.id, item)):
            buttons.append(button := turn.button(entry))
            button.label = "Выпить" if isinstance(entry.action, do.Drink) else "Искать в рюкзаке"
            button.note = turn.heading
    if gear.traits(item, viewer.ruleset).kind is ItemKind.MEDICINE:
        for other in companions(viewer, who):
            buttons += viewer.offer(f"Дать дозу: {other.name}", do.GiveMedicine(who.id, other.id))
    if power := gear.power_of(item, viewer.ruleset):
        buttons.append(Button("Применить", go=viewer.to(panel=f"power:{power.name}")))
    return buttons


def _moving(viewer: Viewer, who: Character, item: str, count: int, source: Place) -> list[Button]:
    by, offer, buttons = who.id, viewer.offer, []
    if who.ally and (hero := viewer.hero):
        buttons += offer(f"Забрать: {hero.name}", do.TakeBack(hero.id, by, (item,) * count))
    for place in (place for place in Place if place is not source):
        buttons += offer(words.INTO[place].capitalize(), do.Put(by, item, count, place, source))
    for other in companions(viewer, who):
        gift = do.Give(by, other.id, item, count, Place.BACKPACK, source)
        buttons += offer(f"Отдать: {other.name}", gift)
    buttons += offer("В общак", do.Drop(by, item, count, source, Pile.PURSE))
    if (price := treasure.offer_for(item, count, viewer.ruleset)) is not None:
        buttons += offer("Продать", do.Sell(by, item, count, source), note=words.coins(price))
    buttons += offer("Истратить", do.Spend(by, item, count, source))
    return buttons + offer("Выбросить", do.Drop(by, item, count, source), tone="bad")
