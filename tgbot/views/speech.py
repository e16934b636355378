"""Answers to phrases without a slash: what one may mean, and how to say one."""

from collections.abc import Sequence
from typing import Final

from rules.forecast.orders import Orderable
from rules.model import actions as do
from rules.model.campaign import Pile
from rules.model.character import Items
from rules.russian.text import bare_name
from tgbot import actions as ask
from tgbot.actions import Action
from tgbot.campaign.person import Person
from tgbot.campaign.seen import Seen
from tgbot.messages.controls import Control
from tgbot.messages.reply import Reply
from tgbot.views import buttons, words
from tgbot.views.battle import orders
from tgbot.views.notation import formula

NOTHING_TO_SHOOT = "{}: стрелять не из чего. Возьмите в руки лук или бейте тем, что есть."
WITH_WHAT, WHICH_POWER, WHICH_DRINK = "Из чего стрелять?", "Что применить?", "Что выпить?"
OUT_OF_DATE = "С тех пор всё изменилось. Напишите заново, что делаете."
LESSON = "💬 Можно просто ответить на это сообщение: «атакую», «пью зелье», «пропускаю ход»."

_ICONS = {do.Attack: "⚔️", do.Cast: "✨", do.Drink: "🧪", do.Defend: "🛡", do.Flee: "🏃"}
IN_WORDS: Final = "🎲 {}"


def not_understood(in_game: bool, is_gm: bool) -> Reply:
    if not in_game:
        return Reply(["Не понял. Бросить кубики: «2д6+1». Начать игру: /start, все команды: /help"])
    examples = "«всем по 1 опыту», «все бросают волю»" if is_gm else "«бью гоблина», «пью зелье»"
    return Reply([f"Не понял. Скажите короче: {examples}, «2д6+1». Все команды: /help"])


def offer(author: Person, controls: Sequence[Control]) -> Reply:
    if all(each.actions and isinstance(each.actions[0], ask.GiveOrder) for each in controls):
        reply = Reply([f"{author.name}, сейчас не ваш ход. Оставить приказ?"], silent=True)
    else:
        reply = Reply([f"{author.name}, сделать это?"], silent=True)
    reply.offer(controls, per_row=1)
    return reply


def control(actions: tuple[Action, ...], seen: Seen, author: int) -> Control:
    """A move goes stale with the battle, and an owed roll once it is made."""
    first = actions[0]
    watched: tuple[str, ...] = ()
    if isinstance(first, do.FighterAction) and seen.game.battle:
        watched = buttons.BATTLE
    elif isinstance(first, do.Check) and (who := seen.game.find(first.by)):
        watched = buttons.paths(who, "owed")
    label = ", ".join(filter(None, (_label(action, seen) for action in actions)))
    return Control(label, actions, seen=watched, user=author, group="offer")


def _label(action: Action, seen: Seen) -> str:
    def names(*ids: str) -> str:
        return ", ".join(who.name for each in ids if (who := seen.game.find(each))) or "все"

    if isinstance(action, Orderable):
        said = orders.describe_action(action, seen)
        return f"{_ICONS.get(type(action), '👣')} {said[0].upper()}{said[1:]}"
    match action:
        case ask.GiveOrder(_, moves):
            return f"📌 Приказ: {orders.describe_action(moves[0], seen)}"
        case do.AnswerShield(_, sacrifice):
            return "🛡 Пожертвовать щитом" if sacrifice else "Принять удар"
        case do.Withdraw(fighters):
            return f"🏃 Бежать: {names(*fighters)}"
        case do.Check(by):
            return f"🎲 {names(by)}: {_check(action)}"
        case do.AskRolls(checks):
            return f"🎲 Попросить: {_check(checks[0])} — {names(*(each.by for each in checks))}"
        case ask.RollDice(request):
            return f"🎲 Бросить {formula(request)}"
        case do.ChangeHealth(by, amount):
            return f"❤️ {names(by)} {amount:+}"
        case do.ChangeCoins(by, amount):
            return f"💰 {names(by)}: монеты {amount:+}"
        case do.Award(xp, heroes):
            return f"⭐ Опыт +{xp}: {names(*heroes)}"
        case do.Night(_, only):
            return f"🌙 Ночной отдых: {names(*only)}"
        case do.FullRest(only):
            return f"🌙 Полный отдых: {names(*only)}"
        case do.Give(_, to, item, count):
            return f"🎁 {_things((item,) * count)} → {names(to)}"
        case do.Pay(_, to, coins):
            return f"🎁 {_things((), coins)} → {names(to)}"
        case do.Grant(to, items, _, coins):
            return f"🎁 {_things(items, coins)} → {names(to)}"
        case do.Take(items=items, coins=coins) | do.PickUp(items=items, coins=coins):
            return f"🎒 Взять: {_things(items, coins)}"
        case do.Drop(_, item, count, _, pile):
            return f"{'В общак' if pile is Pile.PURSE else 'Выбросить'}: {_things((item,) * count)}"
        case do.DropCoins(_, coins, pile):
            return f"{'В общак' if pile is Pile.PURSE else 'Выбросить'}: {_things((), coins)}"
        case do.Put(_, item, count, place):
            return f"🎒 {_things((item,) * count)} {words.INTO[place]}"
        case do.Buy(_, item, count):
            return f"💰 Купить: {_things((item,) * count)}"
        case do.Sell(_, item, count):
            return f"💰 Продать: {_things((item,) * count)}"
        case do.Spend(_, item, count):
            return f"Истратить: {_things((item,) * count)}"
        case do.Loot(_, bodies):
            return f"💰 Обыскать: {names(*bodies)}"
        case _:
            return ""  # a caption


def _check(check: do.Check) -> str:
    parts = [words.ABILITIES[check.ability], check.specialisation]
    parts += [f"{check.bonus:+}"] if check.bonus else []
    parts += ["с преимуществом"] if check.advantage else []
    parts += [f"сложность {check.needed}"] if check.needed else []
    return " ".join(filter(None, parts))


def _things(items: Items, coins: int = 0) -> str:
    money = words.coins(coins) if coins else ""
    return ", ".join(filter(None, [words.things(map(bare_name, items)), money]))
