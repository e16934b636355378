"""The order of a busy chat's messages."""

import asyncio

import pytest

from tgbot.store import outbox
from tgbot.transports.telegram.outgoing import lanes
from tgbot.transports.telegram.outgoing.lanes import Lane
from tgbot.transports.terminal import CHAT


def sent(party, lines, per_minute=20):
    """The texts of each turn at the budget."""
    db = party.door.db
    for line in lines:
        party.terminal.play(line)

    async def drain():
        lane, turns = Lane(db, CHAT, per_minute), []
        while rows := await lane.next():
            turns.append([message.text for message in rows.values()])
            outbox.remove(db, list(rows))
        return turns

    return asyncio.run(drain())


def test_a_roll_goes_before_views_and_each_view_goes_once_at_its_newest(party):
    looks = ["Аня: /me", "Боря: /me", "Боря: /party"] * 15
    results, views = sent(party, [*looks, "Аня: /hp 17", "Аня: /me", "Мастер: /r 2д6 срочно"])
    assert ["срочно" in text for text in results] == [False, True]
    assert [("Торин" in text, "17/30" in text) for text in views[:2]] == [
        (True, True),
        (False, False),
    ]
    assert len(views) == 3


@pytest.mark.parametrize(("repeats", "per_minute"), [(3, 20), (45, 0)])
def test_with_room_to_spare_everything_goes_in_its_order(party, repeats, per_minute):
    turns = sent(party, [*["Аня: /me"] * repeats, "Мастер: /r 2д6 срочно"], per_minute)
    assert ["срочно" in text for (text,) in turns] == [False] * repeats + [True]


def test_lively_play_does_not_keep_a_view_back_for_ever(party, monkeypatch):
    monkeypatch.setattr(lanes, "MOST_JOINED", 1)
    turns = sent(party, ["Аня: /party", *["Мастер: /r 2д6"] * 20])
    assert ["Торин" in text for (text,) in turns].index(True) == lanes.MOST_OVERTAKINGS


def test_a_roll_does_not_sit_out_a_views_wait(party):
    async def first_out():
        lane = Lane(party.door.db, CHAT, 20)
        for _ in range(10):
            lane.spend()
        party.terminal.play("Аня: /me")
        waiting = asyncio.create_task(lane.next())
        await asyncio.sleep(0.01)
        party.terminal.play("Мастер: /r 2д6 срочно")
        lane.nudge()
        return await asyncio.wait_for(waiting, 3)

    assert ["срочно" in message.text for message in asyncio.run(first_out()).values()] == [True]
