"""Picking whom to fight, and who joins in."""

from rules.battle import system
from rules.characters.bestiary import with_named
from rules.model import actions as do
from rules.model.campaign import Campaign
from rules.model.ruleset import Ruleset
from tgbot import actions as ask
from tgbot.campaign import menus
from tgbot.campaign.seen import Veiled
from tgbot.messages.controls import Control
from tgbot.messages.reply import Reply
from tgbot.views import buttons

_ON_A_PAGE, _COUNTS = 30, (1, 2, 3)


def bestiary(reply: Reply, page: int, game: Campaign, ruleset: Ruleset) -> None:
    reply.say("📖 Выберите противника. Или сразу: /battle 3 гоблина, орк")
    _offer_creatures(reply, page, game, ruleset)


def reinforcements(reply: Reply, game: Campaign, ruleset: Ruleset) -> None:
    reply.say("Кто вступает в бой? Или сразу: /join 2 волка")
    outside = [hero for hero in game.party if not game.fighter(hero.id)]
    joins = [c for hero in outside for c in _joins(hero.name, (hero.id,), game, is_npc=False)]
    buttons.offer_list(reply, joins)
    _offer_creatures(reply, 0, game, ruleset)


def _offer_creatures(reply: Reply, page: int, game: Campaign, ruleset: Ruleset) -> None:
    """The GM's own come first."""
    own = {creature.id for creature in game.creatures + game.named}
    ready = (c for c in with_named(game, ruleset) if not (isinstance(c, Veiled) and c.secret))
    listed = sorted(ready, key=lambda each: each.id not in own)
    cards = [Control(c.name, (ask.ShowCharacter(c.id), menus.Fights(c.id))) for c in listed]
    buttons.offer_page(reply, cards, menus.Bestiary(page), _ON_A_PAGE)


def fights(reply: Reply, creature: str, game: Campaign) -> None:
    counts = (1,) if any(each.id == creature for each in game.named) else _COUNTS
    if game.battle:
        joins = (_joins(f"➕ В бой ×{n}", (creature,) * n, game, is_npc=True) for n in counts)
        reply.offer((control for each in joins for control in each), per_row=3)
        return
    for label, on_field in (("⚔️ Бой", False), ("🗺 Поле", True)):
        starts = {n: do.StartBattle(((do.Recruit(creature),) * n, ()), on_field) for n in counts}
        reply.offer((Control(f"{label} ×{n}", s, group="start") for n, s in starts.items()), 3)


def _joins(label: str, ids: tuple[str, ...], game: Campaign, is_npc: bool) -> list[Control]:
    """One control, or where the side is not obvious one for each."""
    recruits, usual = tuple(map(do.Recruit, ids)), system.usual_side(game, ids[0], is_npc)
    if usual is not None:
        return [Control(label, do.Join(recruits, usual), seen=buttons.BATTLE)]
    return [
        Control(f"{label} → {name}", do.Join(recruits, side), seen=buttons.BATTLE)
        for side, name in enumerate(sides(game))
    ]


def sides(game: Campaign) -> list[str]:
    """Each by its first fighter's name."""
    return [side[0].name for side in game.sides]
