"""A chat to play in: the real dispatcher and SQLite, driven by the terminal's script lines."""

import random
from datetime import datetime
from functools import cache

from config.ruleset import load_ruleset
from rules.model.actions import SetFields
from tests.copies import database
from tgbot.campaign.journal import Origin
from tgbot.game.dice import QueuedDice
from tgbot.game.door import Door
from tgbot.messages.envelopes import Incoming
from tgbot.transports.terminal import CHAT, Terminal, TerminalClock, person

NOON = "2027-01-11T12:00+03:00"
PARTY = """
    Мастер: /start
    Аня: /new Торин 2 1 0
    Боря: /new Мира 0 2 1
    Мастер: /set Торин макс. здоровье 30
    Мастер: /set Торин здоровье 20
    Мастер: /set Мира макс. здоровье 30
    Мастер: /set Мира здоровье 20
"""
DUEL = ":dice 6 1\nМастер: /battle Торин против Мира\n"

default_rules = cache(load_ruleset)


class CountedDice(QueuedDice):
    """Scripted faces, then seeded ones."""

    def __init__(self, seed):
        super().__init__()
        self.rolled, self._random = 0, random.Random(seed)

    def roll(self, sides):
        self.rolled += 1
        return super().roll(sides) if self.faces else self._random.randint(1, sides)


class Chat:
    def __init__(self, path=":memory:", now=NOON, zone="Europe/Moscow", seed=0, ruleset=None):
        self.clock, self.dice = TerminalClock(datetime.fromisoformat(now)), CountedDice(seed)
        self.door = Door(database(path), ruleset or default_rules(), self.clock, self.dice, zone)
        self.terminal = Terminal(self.door, self.clock, self.dice)

    def play(self, script):
        """The answer to the script's last line."""
        answer = ""
        for line in filter(str.strip, script.splitlines()):
            answer = "\n".join(self.terminal.feed(line))
            if self.terminal.faults:
                raise self.terminal.faults.pop()
        return answer

    def afresh(self):
        """With nothing kept in memory from earlier requests."""
        self.terminal = Terminal(self.door, self.clock, self.dice)
        return self

    def incoming(self, who, text="", **more):
        return Incoming(CHAT, person(who), text, **more)

    def refused(self, line):
        """The answer to a line that must change and roll nothing."""
        before = self.record.game, self.record.settings, self.record.gms, self.dice.rolled
        answer = self.play(line)
        assert (self.record.game, self.record.settings, self.record.gms, self.dice.rolled) == before
        assert answer, "a refusal is answered"
        return answer

    def edit_in_sheet(self, name, **values):
        with self.door.change(self.door.campaign_in(CHAT), Origin.SHEET, "таблица") as change:
            change.do(SetFields(self[name].id, values, spill=True))
        return "\n".join(self.terminal.feed(""))

    @property
    def record(self):
        return self.door.record(self.door.campaign_in(CHAT))

    @property
    def battle(self):
        return self.record.game.battle

    def sides(self):
        game = self.record.game
        return [[game.character(f.id).name for f in game.battle.standing(side)] for side in (0, 1)]

    def __getitem__(self, name):
        game = self.record.game
        return next(c for c in game.characters + game.creatures if c.name == name)
