"""The bytes that one command adds to the journal: python -m tests.benchmarks.journal_size"""

from tests.benchmarks.stage import HEROES, PLAYERS
from tests.playing import Chat

PILES = (100, 1000)
LINES = (
    "Аня: /coins +1",
    "Аня: /check сила",
    "Аня: /drop факел",
    "Аня: /take факел",
    "Аня: /give факел Мире",
    "Мастер: /xp 1",
    ":dice 1 6\nМастер: /battle 4 орка",
    ":dice 4 4\nАня: /attack орка 1",
    "Мастер: /stop\nМастер: /set Торин скорость 5\nМастер: /field 4 орка",
    ":dice 15 5 2\nАня: /attack орка 1",
)


def sizes(things):
    """Four heroes with gear, and so many different things on the ground."""
    chat = Chat()
    chat.play("Мастер: /start")
    for player, hero in zip(PLAYERS, HEROES, strict=True):
        chat.play(f"{player['first_name']}: /new {hero} 2 1 0\n{player['first_name']}: /kit воин")
    with chat.door.request(chat.incoming("Мастер"), "") as change:
        change.update(game=change.game.evolve(ground=tuple(f"вещь №{n}" for n in range(things))))
    for line in LINES:
        chat.play(line)
        newest = chat.door.db.execute("SELECT * FROM journal ORDER BY id DESC").fetchone()
        assert line.rpartition(": ")[2] in newest, f"{line} was refused"
        yield sum(len(str(cell).encode()) for cell in newest if cell is not None)


if __name__ == "__main__":
    print(f"Bytes journalled with {PILES[0]} and {PILES[1]} things on the ground")
    for line, few, many in zip(LINES, *map(sizes, PILES), strict=True):
        print(f"  {line.rpartition(': ')[2]}: {few}, {many}")
