import itertools

from hypothesis import given, settings
from hypothesis import strategies as st

from tgbot.transports.telegram.budget import Budget, MinuteTally


def send_times(budget, gaps):
    now, times = 0.0, []
    for gap in gaps:
        now += gap
        now += budget.delay(now, reserve=5)
        budget.spend(now)
        times.append(now)
    return times


@settings(derandomize=True, database=None, deadline=None, max_examples=50)
@given(st.lists(st.sampled_from([0, 0, 0, 0.5, 3, 20]), min_size=21, max_size=120))
def test_no_minute_ever_holds_more_than_the_limit(gaps):
    times = send_times(Budget(20, 60), gaps)
    assert all(later - first > 59.999 for first, later in zip(times, times[20:], strict=False))


def test_a_burst_goes_at_once_and_the_rest_of_the_minute_is_not_silent():
    times = send_times(Budget(20, 60), [0] * 100)
    assert times[:21] == [0] * 15 + [10, 20, 30, 40, 50, 60]
    assert max(later - first for first, later in itertools.pairwise(times)) <= 10
    assert times[-1] < 300


def test_zero_means_no_limit():
    assert set(send_times(Budget(0, 60), [0] * 500)) == {0}


def test_each_person_and_minute_is_counted_apart():
    tally = MinuteTally()
    deeds = [("Аня", 0), ("Аня", 59), ("Боря", 59), ("Аня", 60), ("Аня", 58)]
    assert [tally.count(who, at) for who, at in deeds] == [1, 2, 1, 1, 3]
