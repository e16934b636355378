"""Things and coins: what a character carries, the shop, the common purse, and what lies around."""

from dataclasses import replace

from rules.model import actions as do
from rules.model import definitions, gear, limits
from rules.model.campaign import Pile
from rules.model.character import Character, Items, Place
from rules.model.items import count_of, stacks
from rules.model.tags import ItemKind
from rules.russian.text import bare_name, split_tags
from rules.things import treasure
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.messages.controls import Hole, Reads
from tgbot.transports.web.parts import (
    Block,
    Button,
    Input,
    Panel,
    Shown,
    Variant,
    form,
    rows,
    strip,
)
from tgbot.transports.web.screens.battle.moves import Mover
from tgbot.transports.web.viewer import Viewer
from tgbot.views import words
from tgbot.views.buttons import MOST_IN_A_LIST
from tgbot.views.denials import cause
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
_TITLES = {Pile.PURSE: "Общак", Pile.GROUND: "На земле"}
_AMOUNT = Input("amount", "Сколько", "number", "1", limits.BOUNDS["coins"][1])
_COINS = Hole("coins", Reads.GAIN, name="amount")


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


def thing_panel(viewer: Viewer, who: Character, subject: str) -> Panel | None:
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


def coins_panel(viewer: Viewer, who: Character, _: str) -> Panel | None:
    change, offer = do.ChangeCoins(who.id, 0), viewer.offer
    if not (buttons := offer("Получить", change, Hole("amount", Reads.GAIN), tone="good")):
        return None
    buttons += offer("Потратить", change, Hole("amount", Reads.LOSS), tone="bad")
    buttons += offer("В общак", do.DropCoins(who.id, 0, Pile.PURSE), _COINS)
    for other in companions(viewer, who):
        buttons += offer(f"Отдать: {other.name}", do.Pay(who.id, other.id, 0), _COINS)
    shop = rows("", [Button("Лавка", go=viewer.to(panel="shop:"))])
    blocks = form(f"coins-{who.id}", buttons, _AMOUNT) + shop
    return Panel("Кошелёк", blocks, f"{who.name}: {words.coins(who.coins)}")


def shop_panel(viewer: Viewer, who: Character, _: str) -> Panel:
    """A row keeps its place and its height, since it may be tapped again and again."""
    buttons, about = [], f"{who.name}: {words.coins(who.coins)}"
    count = Input("count", "Сколько штук", "number", "1", limits.ITEMS_IN_PLACE)
    for ware in definitions.public(viewer.ruleset):
        if ware.price is None:
            continue
        buying, price = do.Buy(who.id, ware.name), ("definitions",)
        for button in viewer.repeating(ware.name, buying, Hole("count", Reads.GAIN), seen=price):
            refusal, does = viewer.refusal(buying), tags.of_thing(ware.name, viewer.ruleset)
            why, value = cause(refusal) if refusal else "", f"{ware.price} мон."
            buttons.append(replace(button, note=does or "обычная вещь", value=value, why=why))
    return Panel("Лавка", [Block("", buttons, (count,), f"shop-{who.id}")], about)


def piles(viewer: Viewer) -> list[Shown]:
    found: list[Shown] = []
    for pile, title in _TITLES.items():
        items, coins = viewer.game.pile(pile)
        panel, sum_ = f"pile:{pile}" if viewer.hero else None, words.coins(coins) if coins else ""
        lying = shelf(viewer, title, items, panel, sum_)
        found.append({"shelf": lying, "coins": _coins_of(viewer, pile, coins) if coins else []})
    return found


def _coins_of(viewer: Viewer, pile: Pile, coins: int) -> list[Block]:
    buttons, seen = [], (f"{pile}_coins",)
    if hero := viewer.hero:
        buttons += viewer.offer("Взять монеты", do.PickUp(hero.id, pile), _COINS, seen=seen)
    if pile is Pile.PURSE:
        buttons += viewer.offer("Поделить", do.SplitPurse(), _COINS, seen=seen)
    return form(f"coins-{pile}", buttons, replace(_AMOUNT, value=str(coins), most=coins))


def looting(viewer: Viewer) -> list[Block]:
    (ground,) = viewer.ask(ask.Show("ground"))
    if not (hero := viewer.hero) or not isinstance(ground, rp.Ground):
        return []
    buttons = []
    for body in ground.bodies:
        buttons += viewer.offer(body.name, do.Loot(hero.id, (body.id,)), greyed=False)
    if len(buttons) > 1:
        seen = tuple(f"characters/{body.id}" for body in ground.bodies)
        buttons[:0] = viewer.offer("Всех", do.Loot(hero.id), seen=seen, greyed=False)
    return strip("Обыскать", buttons)


def pile_panel(viewer: Viewer, subject: str) -> Panel | None:
    """Its subject is the pile, and after a colon the thing's text."""
    named, _, item = subject.partition(":")
    pile, hero = next((pile for pile in Pile if pile == named), None), viewer.hero
    if not pile or not hero or not (total := count_of(viewer.game.pile(pile)[0], item)):
        return None
    buttons = []
    for place in Place:
        taking = do.PickUp(hero.id, pile, (item,), place)
        buttons += viewer.offer(f"Взять {words.INTO[place]}", taking)
    if total > 1:
        taking = do.PickUp(hero.id, pile, (item,) * total)
        buttons += viewer.offer(f"Взять все, {total} шт.", taking)
    return Panel(bare_name(item), rows("", buttons), tags.of_thing(item, viewer.ruleset))
