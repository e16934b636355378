"""Lists of things with their controls. Each names the very thing, and the place that it is in."""

from rules.model import actions as do
from rules.model import definitions, gear
from rules.model.campaign import Campaign, Pile
from rules.model.character import Character, Place
from rules.model.items import count_of, stacks
from rules.model.ruleset import Ruleset
from rules.russian.text import bare_name, clip
from rules.things import treasure
from tgbot import actions as ask
from tgbot.actions import Action
from tgbot.campaign import menus
from tgbot.campaign.seen import Veiled
from tgbot.messages.controls import Control
from tgbot.messages.reply import Reply
from tgbot.views import buttons, cards, words
from tgbot.views.buttons import OWN_HERO, paths
from tgbot.views.effects import tags
from tgbot.views.things import questions
from tgbot.views.things.events import goods

_LONGEST_SHOP = 3500  # characters, so that it is one message
_WHAT_TO = {
    "put": "переложить",
    "drop": "выбросить",
    "give": "отдать",
    "spend": "истратить",
    "sell": "продать",
}


def inventory(reply: Reply, who: Character, ruleset: Ruleset) -> None:
    if isinstance(who, Veiled) and who.alive and who.ally:
        if who.belongings:
            reply.say(f"🎒 {who.name} несёт: {goods(who.belongings, 0)}.")
        reply.say(questions.carries_nothing(who))
        _offer_each(reply, who, "put")
        return
    if isinstance(who, Veiled) and who.alive:
        reply.say(f"{who.name}: вещи НПС скрыты. Их можно обыскать после боя: /loot.")
        return
    reply.say(*cards.inventory(who, ruleset))
    if who.alive:
        _offer_each(reply, who, "put")


def choice(reply: Reply, menu: menus.Things, owner: Character) -> None:
    if not owner.belongings:
        reply.say(questions.carries_nothing(owner))
        return
    reply.say(f"{owner.name}: что {_WHAT_TO[menu.verb]}?")
    _offer_each(reply, owner, menu.verb)


def _offer_each(reply: Reply, owner: Character, verb: str) -> None:
    """Things of one name are told apart by their places, or else by their tags."""
    held = [(item, place) for place in Place for item, _ in stacks(owner.items(place))]
    controls = []
    for item, place in held:
        label = bare_name(item)
        namesakes = [other for text, other in held if bare_name(text).lower() == label.lower()]
        if namesakes.count(place) > 1:
            label = item
        if len(set(namesakes)) > 1:
            label = f"{label} · {words.field_name(place).lower()}"
        actions: dict[str, Action] = {
            "put": menus.Thing(owner.id, item, place),
            "give": menus.Recipients(owner.id, item, place),
            "drop": do.Drop(owner.id, item, 1, place),
            "spend": do.Spend(owner.id, item, 1, place),
            "sell": do.Sell(owner.id, item, 1, place),
        }
        controls.append(Control(clip(label, 48), actions[verb], seen=paths(owner, *Place)))
    buttons.offer_list(reply, controls, per_row=3)


def thing(reply: Reply, menu: menus.Thing, game: Campaign, ruleset: Ruleset) -> None:
    """Everything that can be done with one thing."""
    owner, item, source = game.character(menu.who), menu.item, menu.source
    if not count_of(owner.items(source), item):
        reply.say(questions.not_carried(owner, bare_name(item)))
        return
    by, peaceful = owner.id, not game.fighter(owner.id)
    reply.say(f"{owner.name}, {words.field_name(source).lower()}: {item}. Что с этим сделать?")
    if meaning := tags.of_thing(item, ruleset):
        reply.say(f"📎 {meaning[0].upper()}{meaning[1:]}.")
    if owner.ally:
        back = do.TakeBack("", by, (item,))
        reply.offer([Control("🎒 Забрать себе", back, OWN_HERO, paths(owner, *Place))])
    moves: dict[str, Action] = {
        words.INTO[place].capitalize(): do.Put(by, item, 1, place, source)
        for place in Place
        if place is not source
    }
    if gear.drink_of(item, ruleset):
        moves["Выпить"] = do.Drink(by, item)
    if power := gear.power_of(item, ruleset):
        moves["Применить"] = ask.ShowMoves(by, do.Cast(by, power.name))
    moves["Отдать…"] = menus.Recipients(by, item, source)
    if peaceful and (offer := treasure.offer_for(item, 1, ruleset)):
        moves[f"Продать · {offer}"] = do.Sell(by, item, 1, source)
    moves |= {"Истратить": do.Spend(by, item, 1, source), "Выбросить": do.Drop(by, item, 1, source)}
    reply.offer((_move(label, move, owner, game) for label, move in moves.items()), per_row=3)


def recipients(reply: Reply, menu: menus.Recipients, game: Campaign) -> None:
    owner, item, source = game.character(menu.by), menu.item, menu.source
    others = (each for each in game.party + game.allies if each.id != owner.id)
    gifts: list[tuple[str, Action]] = [
        (each.name, do.Give(owner.id, each.id, item, 1, None, source)) for each in others
    ]
    if not game.fighter(owner.id):
        gifts.insert(0, (questions.TO_PURSE, do.Drop(owner.id, item, 1, source, Pile.PURSE)))
    reply.say(f"{owner.name}: кому отдать «{bare_name(item)}»?")
    buttons.offer_list(reply, [_move(label, gift, owner, game) for label, gift in gifts])


def _move(label: str, move: Action, owner: Character, game: Campaign) -> Control:
    """The buttons that led here go stale with a move, so out of battle it brings fresh ones."""
    afresh = isinstance(move, do.CarryingAction) and not game.battle
    does = (move, ask.ShowCharacter(owner.id, "things")) if afresh else move
    return Control(label, does, seen=paths(owner, *Place))


def ground(reply: Reply, game: Campaign, bodies: tuple[Character, ...]) -> None:
    reply.say(f"На земле: {goods(*game.pile(Pile.GROUND)) or 'пусто'}.")
    if bodies:
        reply.say(f"Можно обыскать: {words.names(bodies)}.")
    searches = [Control(f"💰 {c.name}", do.Loot("", (c.id,)), OWN_HERO) for c in bodies]
    buttons.offer_list(reply, searches)
    if coins := game.ground_coins:
        taking = do.PickUp("", Pile.GROUND, coins=coins)
        reply.offer(
            [Control(f"💰 Взять: {words.coins(coins)}", taking, OWN_HERO, ("ground_coins",))]
        )
    _offer_pile(reply, game, Pile.GROUND)


def purse(reply: Reply, game: Campaign) -> None:
    reply.say(f"💼 Общак: {goods(*game.pile(Pile.PURSE)) or 'пусто'}.")
    reply.say("Положить: /give 10 монет в общак. Взять: /take 5 монет из общака.")
    if game.purse_coins:
        reply.offer([Control("💰 Поделить монеты", do.SplitPurse(), seen=("purse_coins",))])
    _offer_pile(reply, game, Pile.PURSE)


def _offer_pile(reply: Reply, game: Campaign, pile: Pile) -> None:
    """They need no watching: the rules refuse what is no longer there."""
    listed = [item for item, _ in stacks(game.pile(pile)[0])]
    names = [bare_name(item) for item in listed]
    takes = [
        Control(
            clip(name if names.count(name) == 1 else item, 48),
            do.PickUp("", pile, (item,)),
            OWN_HERO,
            each=True,
        )
        for item, name in zip(listed, names, strict=True)
    ]
    buttons.offer_list(reply, takes, per_row=3)


def shop(reply: Reply, buyer: Character | None, ruleset: Ruleset) -> None:
    usual = definitions.built_in(ruleset)
    listed = sorted(definitions.public(ruleset), key=lambda each: each.id in usual)
    wares = [(each.name, each.price) for each in listed if each.price is not None]
    if not wares:
        reply.say("🛒 В лавке пусто. Мастер назначает цену так: /define Оберег (броня +1, цена 30)")
        return
    prices = " · ".join(f"{name} — {price}" for name, price in wares)
    reply.say(f"🛒 Лавка. {buyer.name}: {words.coins(buyer.coins)}." if buyer else "🛒 Лавка.")
    reply.say(clip(prices, _LONGEST_SHOP))
    if len(prices) > _LONGEST_SHOP:
        reply.say("Остальное — в таблице, на вкладке «Справочник»: /export.")
    reply.say("Купить: /buy факел x3. Продать: /sell лук. Что делает вещь: /define и название.")
    offers = [
        Control(clip(f"{name} · {price}", 48), do.Buy("", name), OWN_HERO, each=True)
        for name, price in wares
        if not buyer or price <= buyer.coins
    ]
    reply.offer(offers[: buttons.MOST_IN_A_LIST])
