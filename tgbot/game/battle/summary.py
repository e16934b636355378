"""A long run of automatic play, told by what came of it. Only its last moves keep their dice."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from rules.model import events as ev
from rules.model.effects.conditions import identity_of
from tgbot.campaign import reports as rp
from tgbot.campaign.reports import Fact

MOST_MOVES, LAST_MOVES = 24, 4

_Move = (
    ev.Attacked
    | ev.Struck
    | ev.PowerUsed
    | ev.Moved
    | ev.Stepped
    | ev.Guarded
    | ev.Passed
    | ev.TurnLost
)
_NewRound = ev.InitiativeRolled | ev.RoundBegan
_Detail = ev.Wounded | ev.Healed | ev.Rolled | ev.SaveRolled | ev.BecameFront | rp.PlayedFor


def of(played: Iterable[Fact]) -> list[Fact]:
    facts = list(played)
    moves = [at for at, fact in enumerate(facts) if isinstance(fact, _Move)]
    if len(moves) <= MOST_MOVES:
        return facts
    early, last = facts[: moves[-LAST_MOVES]], facts[moves[-LAST_MOVES] :]
    summary = [*_health(early), *_conditions(early), *_turning_points(early)]
    return [rp.SummedUp(len(moves) - LAST_MOVES), *summary, rp.ToldInFull(), *last]


def _health(facts: Sequence[Fact]) -> Iterator[Fact]:
    """One line for each who is alive: the sum of their wounds and healing."""
    change, latest = Counter[str](), {}
    for fact in facts:
        if isinstance(fact, ev.Wounded | ev.Healed):
            change[fact.who.id] += fact.gained if isinstance(fact, ev.Healed) else -fact.damage
            latest[fact.who.id] = fact.who
    for who in latest.values():
        if who.alive and (net := change[who.id]):
            yield ev.Healed(who, net) if net > 0 else ev.Wounded(who, -net)


def _conditions(facts: Sequence[Fact]) -> Iterable[Fact]:
    """Those that came and stayed, or went."""
    news: dict[tuple[str, str], Fact] = {}
    for fact in facts:
        if isinstance(fact, ev.ConditionPut):
            news[fact.who.id, identity_of(fact.text)] = fact
        elif isinstance(fact, ev.ConditionEnded):
            which = fact.who.id, identity_of(fact.text)
            if not news.pop(which, None):
                news[which] = fact
    return news.values()


def _turning_points(facts: Sequence[Fact]) -> Iterator[Fact]:
    """Deaths, broken shields and all else that is not routine, and the round that is on."""
    rounds = [fact for fact in facts if isinstance(fact, _NewRound)]
    for fact in facts:
        outdated = isinstance(fact, _NewRound) and fact is not rounds[-1]
        if not (outdated or isinstance(fact, _Move | _Detail | ev.ConditionEvent)):
            yield fact
