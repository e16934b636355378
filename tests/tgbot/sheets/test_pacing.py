import asyncio
from itertools import pairwise

from tgbot.sheets.gateway import WINDOW_SECONDS, Quota
from tgbot.sheets.pacing import ACTIVE_SECONDS, Schedule


def play(campaigns, active, minutes=14, failing=False, hurried=()):
    """When each campaign is polled, at the default settings."""
    schedule, polls = Schedule(3, 60), {key: [] for key in range(campaigns)}
    schedule.load({key: 0 if key < active else ACTIVE_SECONDS for key in polls}, 0)
    for key in hurried:
        schedule.hurry(key, 0)
    for now in (tick / 4 for tick in range(minutes * 240)):
        while job := schedule.next(now):
            key = job.key
            schedule.begin(key, now)
            schedule.end(key, now, failed=failing, unfinished=False)
            polls[key].append(now)
    return polls


def gaps(times):
    return [later - earlier for earlier, later in pairwise(times)]


def test_a_lone_campaign_is_polled_at_the_set_interval_and_rarely_when_idle():
    assert set(gaps(play(1, active=1)[0])) == {3}
    assert set(gaps(play(1, active=0)[0])) == {15}


def test_two_hundred_campaigns_share_the_quota_and_none_starves():
    polls = play(200, active=5)
    everyone = sorted(time for times in polls.values() for time in times)
    assert all(
        later - earlier > 60 for earlier, later in zip(everyone, everyone[57:], strict=False)
    )
    assert all(polls.values())
    assert max(gap for key in range(5) for gap in gaps(polls[key])) <= 10


def test_a_night_in_every_idle_campaign_does_not_hold_up_a_game():
    assert max(gaps(play(200, active=1, hurried=range(200))[0])) <= 4.5


def test_failures_back_off_up_to_a_minute():
    assert gaps(play(1, active=1, failing=True)[0])[:6] == [6, 12, 24, 48, 60, 60]


def test_a_budget_frees_a_request_only_when_one_leaves_the_window():
    now = 0
    budget = Quota(2, lambda: now)
    asyncio.run(budget.spend())
    now = 10
    asyncio.run(budget.spend())
    now = WINDOW_SECONDS - 1
    assert not budget.free
    now = WINDOW_SECONDS
    assert budget.free


def test_a_campaign_that_always_asks_gets_two_places_in_a_busy_queue():
    schedule, reads = Schedule(3, 60), dict.fromkeys(range(10), 0)
    schedule.load(reads, 0)
    for now in (tick / 4 for tick in range(10 * 240)):
        schedule.ask(0, now)
        schedule.ask_survey(0, now)
        while job := schedule.next(now):
            reads[job.key] += 2 if job.survey else 1
            if not job.survey:
                schedule.begin(job.key, now)
                schedule.end(job.key, now, failed=False, unfinished=False)
    others = [reads[key] for key in range(1, 10)]
    assert min(others) >= 45  # of 54, had nobody asked
    assert reads[0] < 3 * min(others)
