"""Every fact about effects, sent to the view that words it."""

from typing import assert_never

from rules.model.definitions import brings_a_secret, traits_of
from rules.model.effects import events as fx
from rules.model.ruleset import Ruleset
from rules.model.tags import Power
from rules.russian.text import bare_name
from tgbot.campaign import effect_reports as rp
from tgbot.campaign.seen import Seen
from tgbot.messages.reply import Reply
from tgbot.views import conditions, tags
from tgbot.views.effects import book, house, party

_IN_PLAIN_SIGHT = (
    "⚠️ Скобки у вещи читают все. Чтобы скрыть свойства, запишите её в справочник в личке "
    "(/define) и выдайте по названию."
)


def word(
    reply: Reply, fact: fx.EffectEvent | rp.EffectReport, seen: Seen, ruleset: Ruleset
) -> None:
    if isinstance(fact, fx.ConditionEvent):
        reply.say(*conditions.describe(fact, ruleset))
    elif isinstance(fact, fx.BookEvent):
        reply.say(*book.describe(fact, ruleset))
    elif isinstance(fact, fx.PartyEvent):
        party.word(reply, fact, seen, ruleset)
    else:
        _report(reply, fact, seen, ruleset)


def _report(reply: Reply, report: rp.EffectReport, seen: Seen, ruleset: Ruleset) -> None:
    match report:
        case rp.Withheld():
            pass
        case rp.TagsRead(_, item, "thing"):
            meaning = tags.of_thing(item, ruleset)
            reply.say(*[f"📎 «{bare_name(item)}» — {meaning}."] * bool(meaning))
            reply.say(*tags.idle_on_thing(item, ruleset))
            if item != bare_name(item) and brings_a_secret(item, ruleset):
                reply.say(_IN_PLAIN_SIGHT)
        case rp.TagsRead(_, text, what):
            power = Power(bare_name(text), what == "spell", traits_of(text, ruleset))
            reply.say(f"📎 «{power.name}» — {tags.of_power(power)}.")
        case rp.ConditionsListed(who):
            conditions.listing(reply, who, ruleset)
        case rp.BookListed():
            book.listing(reply, report, ruleset)
        case rp.EntryShown(definition):
            reply.say(f"📚 {book.entry(definition, ruleset)}")
            reply.say(*[f"Записано так: {definition.text}"] * bool(definition.tags))
        case rp.HouseListed():
            house.listing(reply, report, ruleset)
        case rp.ShopListed(buyer):
            book.shop(reply, buyer, ruleset)
        case rp.OwedListed() if owed := party.debts(seen):
            party.ask(reply, owed, seen, ruleset, call=False)
        case rp.OwedListed():
            reply.say("🎲 Никто не должен бросков.")
        case rp.AlliesListed():
            party.allies(reply, seen)
        case _:
            assert_never(report)
