"""What the commands about things ask back, and what they answer to words that they cannot use."""

from collections.abc import Sequence

from rules.model.campaign import Pile
from rules.model.character import Character, Items
from rules.model.refusal import Refusal, Why
from rules.russian.text import clip
from tgbot.campaign.seen import Veiled
from tgbot.views import refusals, words
from tgbot.views.things.events import goods

NAME_A_THING = "Назовите вещь."
WHERE_TO = "Куда переложить: в руки, на пояс, в рюкзак или на себя?"
HOW_MANY_COINS = "Сколько монет? Назовите число: 5 монет."
NOTHING_AFTER_EXCEPT = "После «кроме» ничего не осталось."
ONLY_OWN_TO_PURSE = "В общак кладут то, что уже у вас: /give верёвку в общак"
COINS_HAVE_NO_PLACE = "Монеты лежат в кошельке и места не занимают. Перекладывают только вещи."
COINS_ARE_NO_WARE = "Монеты не покупают и не продают. Их число меняет /coins."
ONE_PRICE = "Цена — одно целое число, и за что-то одно: /sell лук за 7"
PURSE_TAKES_NO_WORDS = (
    "Общак показывает /purse. Положить: /give 10 монет в общак. Взять: /take верёвку из общака. "
    "Поделить: /split общак."
)
PURSE_IS_NO_NAME = (
    "В общак кладут так: /give 10 монет в общак. Из него берут так: /take 5 монет из общака."
)
NUMBERS_ARE_NO_THINGS = (
    "Это не вещь. Опыт дают так: /xp 2 Торин, а здоровье меняют так: /hp Торин +3"
)
HOW_A_GM_TAKES = (
    "Отнять у героя вещь: /spend меч за Торина. Передать её другому: /give меч Мире за Торина. "
    "Отнять монеты: /coins Торин -5"
)
BUY_FOR_ONESELF = "Покупают себе, а другому потом передают: /give."
NOT_FOR_SALE = "«{}» не продаётся. Что есть в лавке, покажет /shop."
HOW_MUCH_TO_SPLIT = "Сколько монет поделить? Новые: /split 11. Общие: /split общак"
SPLIT_EVENLY = "Делю только монеты и только поровну. Остальное раздают через /give."
ONE_RECIPIENT = "Назовите либо получателя, либо общак."
TO_PURSE = "💼 В общак"

EMPTY = {
    Pile.GROUND: "На земле ничего нет. Новую вещь берут по названию: /take факел",
    Pile.PURSE: "В общаке ничего нет. Положить: /give 10 монет в общак",
}
# «{}» is for the words that were typed.
MISSING = {
    Pile.GROUND: "На земле нет «{}». Что там лежит, покажет /loot.",
    Pile.PURSE: "В общаке нет «{}». Что там лежит, покажет /purse.",
}


def not_carried(owner: Character, what: str = "{}") -> str:
    if isinstance(owner, Veiled) and owner.ally:
        return carries_nothing(owner)
    look = f"/inv {owner.name}" if owner.is_npc else "/inv"
    return f"{owner.name}: не нахожу «{what}» среди вещей. Список: {look}."


def carries_nothing(owner: Character) -> str:
    if isinstance(owner, Veiled) and owner.ally:
        return refusals.explain(Refusal(Why.THINGS_HIDDEN, who=owner.name))
    if owner.ally:
        return f"{owner.name} ничего не несёт. Вещи отдают так: /give и имя союзника."
    return f"{owner.name}: вещей пока нет. Взять: /take факел, целый набор: /kit."


def to_whom(what: str) -> str:
    return f"Кому отдать «{clip(what, 60)}»? Получателя в команде не нахожу."


def for_several(who: Sequence[Character]) -> str:
    return f"Получателей несколько: {words.names(who)}. Как отдать?"


def ways_to_give(items: Items, coins: int, divides: bool) -> dict[str, str]:
    gift = clip(goods(items, coins), 30)
    ways = {"each": f"Каждому: {gift}", "share": "Поделить на всех", "purse": TO_PURSE}
    return {way: label for way, label in ways.items() if divides or way != "share"}
