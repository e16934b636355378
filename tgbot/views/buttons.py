"""Controls that many views offer, and the ways to offer many of them."""

import math
from collections.abc import Sequence
from dataclasses import replace

from rules.model import actions as do
from rules.model.character import Character
from rules.model.ruleset import Ruleset
from tgbot.actions import ListPages
from tgbot.campaign import menus
from tgbot.campaign.person import Person
from tgbot.messages.controls import Control, Hole, Reads
from tgbot.messages.reply import Reply
from tgbot.messages.text import mention

MOST_IN_A_LIST = 24
BATTLE = ("battle",)  # seen by a control that lasts until anything in the battle changes
# The action is for whoever taps.
OWN_HERO, OWN_FIGHTER = (Hole("by", Reads.HERO),), (Hole("by", Reads.FIGHTER),)

Paged = ListPages | menus.Bestiary | menus.Conditions | menus.Book

NEW_HERO = Control("✨ Создать героя", menus.HeroNames())
NEW_BATTLE = Control("⚔️ Начать бой (мастер)", menus.Foes())
HELP = Control("❓ Команды", menus.Help())


def offer_list(reply: Reply, controls: Sequence[Control], per_row: int = 2) -> None:
    """As many as suit a phone, and a word on the rest."""
    reply.offer(controls[:MOST_IN_A_LIST], per_row)
    if len(controls) > MOST_IN_A_LIST:
        reply.say(f"На кнопках {MOST_IN_A_LIST} из {len(controls)}: остальное назовите в команде.")


def offer_page(reply: Reply, controls: Sequence[Control], menu: Paged, size: int) -> None:
    pages = max(math.ceil(len(controls) / size), 1)
    reply.offer(controls[menu.page % pages * size :][:size], per_row=3)
    offer_turning(reply, menu, pages)


def offer_turning(reply: Reply, menu: Paged, pages: int) -> None:
    if pages > 1:
        page = menu.page % pages
        reply.say(f"Страница {page + 1} из {pages}.")
        ways = {"‹ Назад": page - 1, "Дальше ›": page + 1}
        reply.offer(Control(k, replace(menu, page=n)) for k, n in ways.items() if 0 <= n < pages)


def claim(label: str, hero: Character) -> Control:
    return Control(label, do.PlayAs(hero.id, 0), (Hole("owner", Reads.PERSON),))


def prompt(reply: Reply, asker: Person, control: Control) -> None:
    reply.say([mention(asker), f", {control.holes[0].question}"])
    reply.prompt = control


def paths(character: Character, *fields: str) -> tuple[str, ...]:
    return tuple(f"characters/{character.id}/{field}" for field in fields)


def awards(ruleset: Ruleset) -> list[Control]:
    amounts = range(1, min(ruleset.growth.max_award, 8) + 1)
    return [Control(f"⭐ Опыт +{n}", do.Award(n), group="xp") for n in amounts]
