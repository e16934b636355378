"""How long a roll waits behind a run of views, inside a group's budget of 20 messages a minute."""

import time

from tests.benchmarks.stage import GM, PLAYERS, stage

VIEWS = 45


def behind_views(gap):
    with stage(1, buttons=False, group_messages_per_minute=20) as prival:
        (chat,) = prival.chats
        for number in range(VIEWS):
            chat.post(PLAYERS[number % len(PLAYERS)], "/party" if number % 3 == 2 else "/me")
            time.sleep(gap)
        asked = time.perf_counter()
        chat.post(GM, "/r 2д6 срочно")
        waited = chat.wait_for("срочно")["at"] - asked
        times = [sent["at"] for sent in chat.heard]
    most = max(sum(first <= at < first + 60 for at in times) for first in times)
    print(f"A roll behind {VIEWS} views sent {gap} s apart: {waited:.2f} s,", end=" ")
    print(f"with at most {most} messages in a minute (limit 20)")


if __name__ == "__main__":
    for gap in (0, 0.1, 1):
        behind_views(gap)
