"""Each menu's view."""

from rules.characters import bestiary
from rules.model.ruleset import Ruleset
from tgbot.campaign import menus
from tgbot.campaign.reports import MenuOpened
from tgbot.campaign.seen import Seen
from tgbot.messages.reply import Reply
from tgbot.views import help
from tgbot.views.battle import foes
from tgbot.views.characters import growth, heroes
from tgbot.views.effects import book, conditions, house
from tgbot.views.things import menus as things


def word(reply: Reply, opened: MenuOpened, seen: Seen, ruleset: Ruleset) -> None:
    game, menu = seen.game, opened.menu
    match menu:
        case menus.Help(topic):
            help.commands(reply, topic, opened, seen)
        case menus.Rules(topic):
            help.rules(reply, topic, ruleset)
        case menus.HeroNames():
            growth.names(reply, opened.asker, game)
        case menus.HeroBonuses(name):
            growth.bonuses(reply, name, opened.asker, ruleset)
        case menus.Kits(by):
            growth.kits(reply, by, ruleset)
        case menus.Picks(by):
            growth.picks(reply, game.character(by), ruleset)
        case menus.ShieldHabits(by):
            heroes.shield_habits(reply, game.character(by))
        case menus.Bestiary(page):
            foes.bestiary(reply, page, game, ruleset)
        case menus.Foes():
            foes.bestiary(reply, 0, game, ruleset)
        case menus.Fights(creature):
            foes.fights(reply, creature, game)
        case menus.Reinforcements():
            foes.reinforcements(reply, game, ruleset)
        case menus.Conditions():
            conditions.choice(reply, menu, game, ruleset)
        case menus.Book():
            book.listing(reply, menu, ruleset)
        case menus.HouseRules():
            house.listing(reply, menu, ruleset)
        case menus.Things(by):
            things.choice(reply, menu, bestiary.on_scene(game, by, ruleset))
        case menus.Thing():
            things.thing(reply, menu, game, ruleset)
        case menus.Recipients():
            things.recipients(reply, menu, game)
        case menus.Purse():
            things.purse(reply, game)
