"""What a person has not seen yet, the important first.

An entry is seen once its reader has been shown a recap, or has acted while it was fresh in the
chat. Either counts only after the visit is over, so the first tap of a return erases nothing.
"""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import islice

from rules.model import events as ev
from tgbot.campaign import reports as rp
from tgbot.campaign.reports import Fact
from tgbot.game.request import Request
from tgbot.store import journal
from tgbot.store.journal import Bookmark, Outline

VISIT_SECONDS = 3600  # a longer pause ends a visit
_FRESH_SECONDS = 900
_CAUGHT_UP = 20  # whoever has acted so many times since has heard of it somehow
_MOST_TOLD, _MOST_CHANGES, _MOST_ROLLS, _LATEST = 12, 4, 2, 4
_FOLLOWED = ("health", "level", "xp", "coins")

_HEADLINES = (
    ev.BattleBegan
    | ev.BattleEnded
    | ev.Joined
    | ev.Left
    | ev.Died
    | ev.Revived
    | ev.Given
    | ev.Granted
    | ev.Shared
    | ev.Looted
    | ev.Awarded
    | ev.LevelGained
    | ev.Retired
    | ev.Allied
    | rp.SceneShown
)
# A recap shows these as they stand now.
_ROUTINE = ev.BattleEvent | rp.SettingsListed | rp.OrderReport | rp.AutomaticReport | rp.StoryReport


def gist_of(facts: Sequence[Fact]) -> list[Fact] | None:
    """The headlines among the facts of one entry. None: it is minor, and is told as it stands."""
    if any(isinstance(fact, _HEADLINES) for fact in facts):
        return [fact for fact in facts if isinstance(fact, _HEADLINES | rp.Remarked)]
    return [] if any(isinstance(fact, _ROUTINE) for fact in facts) else None


def unread_since(request: Request) -> datetime | None:
    """When the oldest headline that this person has yet to see was made."""
    mark = journal.bookmark(request.db, request.campaign_id, request.seat.person.id)
    now = request.now.timestamp()
    unread = [e for e in _unread_entries(request, mark.until, now) if e.told and e.headline]
    return datetime.fromtimestamp(unread[-1].at, UTC) if unread else None


def read(request: Request) -> rp.Recap:
    """The recap, which this person has then seen."""
    db, campaign_id, now = request.db, request.campaign_id, request.now.timestamp()
    user_id = request.seat.person.id
    mark, latest = journal.bookmark(db, campaign_id, user_id), next(_outlines(request, 0), None)
    returned = now - mark.at > VISIT_SECONDS
    since, until = mark.until if returned else mark.since, latest.id if latest else 0
    if returned or until != mark.until:
        journal.set_bookmark(db, campaign_id, user_id, Bookmark(since, until, now))
    unread = list(_unread_entries(request, since, now - VISIT_SECONDS))
    if not (missed := [each for each in unread if each.user_id != user_id]):
        headlines = (each.id for each in _outlines(request, 0) if each.told and each.headline)
        entries = journal.named(db, campaign_id, list(islice(headlines, _LATEST)))
        return rp.Recap(None, 0, tuple(entries), ())
    # One's own headlines stay, or a battle might begin and never end.
    told = [each for each in unread if each.told and (each.headline or each.user_id != user_id)]
    rolls = [each for each in told if not (each.headline or each.deliberate)][:_MOST_ROLLS]
    told.sort(key=lambda each: (each.personal, each.id), reverse=True)
    changes = [each for each in told if each.deliberate and not each.headline][:_MOST_CHANGES]
    chosen = [each for each in told if each.headline] + changes + rolls
    entries = journal.named(db, campaign_id, [each.id for each in chosen[:_MOST_TOLD]])
    began = datetime.fromtimestamp(missed[-1].at, UTC)
    return rp.Recap(began, len(missed), tuple(entries), _shifts(request, missed[-1].id))


def _outlines(request: Request, after_id: int) -> Iterator[Outline]:
    hero = request.seat.hero(request.game)
    return journal.outlines(request.db, request.campaign_id, after_id, hero.id if hero else "")


def _unread_entries(request: Request, after_id: int, as_of: float) -> Iterator[Outline]:
    """The newest first."""
    acts: list[float] = []
    for entry in _outlines(request, after_id):
        if entry.user_id == request.seat.person.id and entry.at <= as_of:
            acts.append(entry.at)
        if len(acts) >= _CAUGHT_UP:
            return
        if not acts or acts[-1] - entry.at > _FRESH_SECONDS:
            yield entry


def _shifts(request: Request, entry_id: int) -> tuple[rp.Shift, ...]:
    earlier = journal.values_before(request.db, request.campaign_id, entry_id, _FOLLOWED)
    own = request.seat.hero(request.game)
    return tuple(
        rp.Shift(hero, field, was)
        for hero in sorted(request.game.roster, key=lambda each: each is not own)
        for field in _FOLLOWED
        if (was := earlier.get(f"characters/{hero.id}/{field}")) not in (None, getattr(hero, field))
        and not hero.is_npc
    )
