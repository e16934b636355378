"""Facts in words and buttons. The type checker catches a fact that has none."""

from collections.abc import Sequence
from itertools import groupby
from typing import assert_never

from rules.model import events as ev
from rules.model.effects.events import EffectEvent
from rules.model.ruleset import Ruleset
from tgbot.campaign import reports as rp
from tgbot.campaign.effect_reports import EffectReport
from tgbot.campaign.imports import ImportReport
from tgbot.campaign.reports import Fact
from tgbot.campaign.seen import Seen
from tgbot.campaign.slow_reports import SlowReport
from tgbot.messages.reply import Reply
from tgbot.views import forecasts, heroes, narration, rolls, tags
from tgbot.views.battle import turn
from tgbot.views.effects import reports as effects
from tgbot.views.running import campaign, imports, journal
from tgbot.views.slow import reports as slow


def word(reply: Reply, seen: Seen, facts: Sequence[Fact], ruleset: Ruleset) -> None:
    for edited, run in groupby(facts, lambda fact: isinstance(fact, ev.Edited) and fact.who.id):
        if edited:
            reply.say(narration.edits([fact for fact in run if isinstance(fact, ev.Edited)]))
            continue
        for fact in run:
            if isinstance(fact, EffectEvent):
                effects.word(reply, fact, seen, ruleset)
            elif isinstance(fact, ev.Event):
                reply.say(*narration.describe(fact, seen, ruleset))
            else:
                _report(reply, fact, seen, ruleset)


def _report(reply: Reply, report: rp.Report, seen: Seen, ruleset: Ruleset) -> None:
    if isinstance(report, EffectReport):
        effects.word(reply, report, seen, ruleset)
    elif isinstance(report, rp.TurnReport):
        turn.word(reply, report, seen, ruleset)
    elif isinstance(report, rp.HeroReport):
        heroes.word(reply, report, seen, ruleset)
    elif isinstance(report, rp.RollReport):
        rolls.word(reply, report, seen)
    elif isinstance(report, rp.ForecastReport):
        forecasts.word(reply, report, ruleset)
    elif isinstance(report, rp.JournalReport):
        journal.word(reply, report, seen)
    elif isinstance(report, rp.CampaignReport):
        campaign.word(reply, report, seen)
    elif isinstance(report, ImportReport):
        imports.word(reply, report, ruleset)
    elif isinstance(report, SlowReport):
        slow.word(reply, report, seen)
    elif isinstance(report, rp.TagsUnclear):
        reply.say(tags.unclear(report.name, report.tags))
    else:
        assert_never(report)
