"""Coins, the shop, the common purse, and what lies around."""

from dataclasses import replace

from rules.model import actions as do
from rules.model import definitions, limits
from rules.model.campaign import Pile
from rules.model.character import Character, Place
from rules.model.items import count_of
from rules.russian.text import bare_name
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.messages.controls import Hole, Reads
from tgbot.transports.web.parts import Block, Button, Input, Panel, Shown, form, rows, strip
from tgbot.transports.web.screens.things import carried
from tgbot.transports.web.viewer import Viewer
from tgbot.views import words
from tgbot.views.denials import cause
from tgbot.views.effects import tags

_TITLES = {Pile.PURSE: "Общак", Pile.GROUND: "На земле"}
_AMOUNT = Input("amount", "Сколько", "number", "1", limits.BOUNDS["coins"][1])
_COINS = Hole("coins", Reads.GAIN, name="amount")


def coins_panel(viewer: Viewer, who: Character, _: str) -> Panel | None:
    change, offer = do.ChangeCoins(who.id, 0), viewer.offer
    if not (buttons := offer("Получить", change, Hole("amount", Reads.GAIN), tone="good")):
        return None
    buttons += offer("Потратить", change, Hole("amount", Reads.LOSS), tone="bad")
    buttons += offer("В общак", do.DropCoins(who.id, 0, Pile.PURSE), _COINS)
    for other in carried.companions(viewer, who):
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
        shelf = carried.shelf(viewer, title, items, panel, sum_)
        found.append({"shelf": shelf, "coins": _coins_of(viewer, pile, coins) if coins else []})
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
