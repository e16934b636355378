"""Facts in words and buttons. The type checker catches a fact that has none."""

from collections.abc import Sequence
from itertools import groupby
from typing import assert_never

from rules.characters import bestiary
from rules.model import events as ev
from rules.model.definitions import traits_of
from rules.model.ruleset import Ruleset
from rules.model.tags import Power
from rules.russian.text import bare_name
from tgbot.campaign import menus
from tgbot.campaign import reports as rp
from tgbot.campaign.reports import Fact
from tgbot.campaign.seen import Seen
from tgbot.messages.reply import Reply
from tgbot.views import campaign, cards, help, journal, narration, private, rolls, secrets, story
from tgbot.views.battle import automatic, foes, forecasts, orders, turn
from tgbot.views.battle import events as battle_events
from tgbot.views.characters import growth, heroes
from tgbot.views.effects import book, conditions, house, owed, tags
from tgbot.views.notebook import clocks, draws, pages, writing
from tgbot.views.sheet import imports, news
from tgbot.views.things import doubts
from tgbot.views.things import events as thing_events
from tgbot.views.things import menus as thing_menus
from tgbot.views.things import menus as things


def word(reply: Reply, seen: Seen, facts: Sequence[Fact], ruleset: Ruleset) -> None:
    for edited, run in groupby(facts, lambda fact: isinstance(fact, ev.Edited) and fact.who.id):
        if edited:
            reply.say(narration.edits([fact for fact in run if isinstance(fact, ev.Edited)]))
            continue
        for fact in run:
            if isinstance(fact, ev.Event):
                _event(reply, fact, seen, ruleset)
            else:
                _report(reply, fact, seen, ruleset)
    reply.say(*doubts.about(facts, ruleset))


def _event(reply: Reply, event: ev.Event, seen: Seen, ruleset: Ruleset) -> None:
    if isinstance(event, ev.CharacterEvent):
        if line := narration.describe(event, seen):
            reply.say(line)
        if isinstance(event, ev.LevelAhead):
            reply.offer([narration.levels_back(event.who)])
    elif isinstance(event, ev.Equipped):
        reply.say(*cards.inventory(event.who, ruleset))
    elif isinstance(event, ev.Allied):
        reply.say(heroes.allied(event.who))
    elif isinstance(event, ev.ItemEvent):
        if line := thing_events.describe(event, ruleset):
            reply.say(line)
    elif isinstance(event, ev.RollEvent):
        reply.say(rolls.describe(event))
    elif isinstance(event, ev.ConditionEvent):
        reply.say(*conditions.describe(event, ruleset))
    elif isinstance(event, ev.BookEvent):
        reply.say(*book.describe(event, ruleset))
    elif isinstance(event, ev.OwedEvent):
        owed.word(reply, event, seen, ruleset)
    else:
        reply.say(battle_events.describe(event))


def _report(reply: Reply, report: rp.Report, seen: Seen, ruleset: Ruleset) -> None:
    if isinstance(report, rp.EffectReport):
        _listing(reply, report, seen, ruleset)
    elif isinstance(report, rp.TurnReport):
        turn.word(reply, report, seen, ruleset)
    elif isinstance(report, rp.HeroReport):
        heroes.word(reply, report, seen, ruleset)
    elif isinstance(report, rp.RollReport):
        rolls.word(reply, report)
    elif isinstance(report, rp.ForecastReport):
        forecasts.word(reply, report, ruleset)
    elif isinstance(report, rp.JournalReport):
        journal.word(reply, report, seen)
    elif isinstance(report, rp.CampaignReport):
        campaign.word(reply, report, seen)
    elif isinstance(report, rp.SheetReport):
        news.word(reply, report)
    elif isinstance(report, rp.ImportReport):
        imports.word(reply, report, ruleset)
    elif isinstance(report, rp.OrderReport):
        orders.word(reply, report, seen)
    elif isinstance(report, rp.AutomaticReport):
        automatic.word(reply, report, seen)
    elif isinstance(report, rp.StoryReport):
        story.word(reply, report, seen)
    elif isinstance(report, rp.PageReport):
        pages.word(reply, report, seen)
    elif isinstance(report, rp.WritingReport):
        writing.word(reply, report)
    elif isinstance(report, rp.TableReport):
        draws.word(reply, report)
    elif isinstance(report, rp.ClockReport):
        clocks.word(reply, report, seen)
    elif isinstance(report, rp.PrivateReport):
        private.word(reply, report)
    elif isinstance(report, rp.SecretReport):
        secrets.word(reply, report)
    elif isinstance(report, rp.MenuOpened):
        _menu(reply, report, seen, ruleset)
    else:
        assert_never(report)


def _listing(reply: Reply, report: rp.EffectReport, seen: Seen, ruleset: Ruleset) -> None:
    match report:
        case rp.Withheld():
            pass
        case rp.TagsUnclear(_, name, unclear):
            reply.say(tags.unclear(name, unclear))
        case rp.TagsRead(_, item, "thing"):
            if meaning := tags.of_thing(item, ruleset):
                reply.say(f"📎 «{bare_name(item)}» — {meaning}.")
            reply.say(*tags.idle_on_thing(item, ruleset))
        case rp.TagsRead(_, text, what):
            power = Power(bare_name(text), what == "spell", traits_of(text, ruleset))
            reply.say(f"📎 «{power.name}» — {tags.of_power(power)}.")
        case rp.ConditionsListed(who):
            conditions.listing(reply, who, ruleset)
        case rp.EntryShown(definition):
            reply.say(f"📚 {book.entry(definition, ruleset)}")
            if definition.tags:
                reply.say(f"Записано так: {definition.text}")
        case rp.ShopListed(buyer):
            thing_menus.shop(reply, buyer, ruleset)
        case rp.OwedListed() if debts := owed.debts(seen):
            owed.ask(reply, debts, seen, ruleset, call=False)
        case rp.OwedListed():
            reply.say("🎲 Никто не должен бросков.")
        case rp.AlliesListed():
            heroes.allies(reply, seen)


def _menu(reply: Reply, opened: rp.MenuOpened, seen: Seen, ruleset: Ruleset) -> None:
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
