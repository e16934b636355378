"""What a character carries, and what can be done with each thing."""

from dataclasses import dataclass

from rules.model import actions as do
from rules.model import definitions, gear, limits
from rules.model.actions import Buy, Drink, Fetch, Spend
from rules.model.character import Character, Items, Place
from rules.model.items import count_of, stacks
from rules.model.tags import ItemKind
from rules.russian.text import bare_name, split_tags
from tgbot.messages.controls import Control
from tgbot.transports.web.look import Look, group, line
from tgbot.transports.web.parts import Deed, Field, Group, Option, Panel, Where
from tgbot.views import words
from tgbot.views.buttons import MOST_IN_A_LIST, paths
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


@dataclass(frozen=True)
class Thing:
    name: str
    tags: str
    count: int
    icon: str
    go: Where | None


@dataclass(frozen=True)
class Pile:
    title: str
    things: list[Thing]
    filled: str = ""
    more: int = 0  # not shown


def pile(look: Look, title: str, items: Items, panel: str | None, filled: str = "") -> Pile:
    things, listed = [], stacks(items)
    for item, count in listed[:_MOST_SHOWN]:
        name, own = split_tags(item)
        icon = _ICONS.get(gear.traits(item, look.ruleset).kind, "bag")
        go = look.to(panel=f"{panel}:{item}") if panel else None
        things.append(Thing(name, ", ".join(own), count, icon, go))
    return Pile(title, things, filled, len(listed) - len(things))


def carried(look: Look, who: Character) -> list[Pile]:
    piles, panel = [], "thing" if look.may(do.Drop(who.id, "", 1)) else None
    for place in Place:
        items, room = who.items(place), gear.capacity(place, look.ruleset)
        filled = "" if room is None else f"{gear.load(items, place, look.ruleset)} из {room}"
        piles.append(pile(look, words.field_name(place), items, panel, filled))
    return piles


def taking(look: Look, who: Character) -> list[Group]:
    deeds = look.form("Взять", line("take {thing}", who), do.Take(who.id, ()))
    known = tuple(Option(name, name) for name in look.ruleset.catalogue)
    thing = Field("thing", "Новая вещь", most=limits.ITEM_LENGTH, options=known)
    return group("", deeds, thing, key=f"take-{who.id}", compact=True)


def companions(look: Look, who: Character) -> list[Character]:
    return [other for other in look.game.party + look.game.allies if other.id != who.id][
        :MOST_IN_A_LIST
    ]


def panel(look: Look, who: Character, item: str) -> Panel | None:
    if not (total := count_of(who.belongings, item)):
        return None

    def about(text: str) -> Control:
        return line(text, who, item, *paths(who, *Place))

    def moving(count: int) -> list[Deed]:
        some, deeds = f"§ x{count}", []
        for place in Place:
            if total - count_of(who.items(place), item) >= count:
                command = about(f"put {some} {words.INTO[place]}")
                label = words.INTO[place].capitalize()
                deeds += look.offer(label, command, do.Put(who.id, item, count, place))
        for other in companions(look, who):
            gift = do.Give(who.id, other.id, item, count, Place.BACKPACK)
            deeds += look.offer(f"Отдать: {other.name}", about(f"give {some} #{other.id}"), gift)
        deeds += look.offer("Истратить", about(f"spend {some}"), Spend(who.id, item, count))
        dropped = do.Drop(who.id, item, count)
        return deeds + look.offer("Выбросить", about(f"drop {some}"), dropped, tone="bad")

    uses: list[Deed] = []
    if gear.traits(item, look.ruleset).kind in (ItemKind.POTION, ItemKind.MEDICINE):
        uses += look.offer("Выпить", about("drink §"), Drink(who.id, item), tone="primary")
    if gear.traits(item, look.ruleset).kind is ItemKind.MEDICINE:
        for other in companions(look, who):
            command, dose = about(f"medicine #{other.id}"), do.GiveMedicine(who.id, other.id)
            uses += look.offer(f"Дать дозу: {other.name}", command, dose)
    if power := gear.power_of(item, look.ruleset):
        uses.append(Deed("Применить", go=look.to(panel=f"power:{power.name}")))
    if look.game.fighter(who.id):
        uses += look.offer("Искать в рюкзаке", about("fetch §"), Fetch(who.id, item), greyed=False)
    groups = group("", uses) + group("Одну штуку" if total > 1 else "", moving(1))
    if total > 1:
        groups += group(f"Все, {total} шт.", [deed for deed in moving(total) if not deed.why])
    return Panel(bare_name(item), groups, tags.of_thing(item, look.ruleset))


def purse(look: Look, who: Character) -> Panel:
    like = do.ChangeCoins(who.id, 1)
    deeds = [
        *look.form("Получить", line("coins +{amount}", who), like, "good"),
        *look.form("Потратить", line("coins -{amount}", who), like, "bad"),
    ]
    for other in companions(look, who):
        command = line(f"give {{amount}} монет #{other.id}", who)
        deeds += look.form(f"Отдать: {other.name}", command, do.Pay(who.id, other.id, 1))
    amount = Field("amount", "Сколько", "number", "1", limits.BOUNDS["coins"][1])
    groups = group("", deeds, amount, key=f"coins-{who.id}", compact=True)
    groups += group("", [Deed("Лавка", go=look.to(panel="shop:"))])
    return Panel("Кошелёк", groups, f"{who.name}: {words.coins(who.coins)}")


def shop(look: Look, who: Character) -> Panel:
    deeds = []
    for ware in definitions.public(look.ruleset):
        if ware.price is not None:
            command, note = line("buy §", who, ware.name), words.coins(ware.price)
            deeds += look.offer(ware.name, command, Buy(who.id, ware.name), note, stays=True)
    return Panel("Лавка", group("", deeds), f"{who.name}: {words.coins(who.coins)}")
