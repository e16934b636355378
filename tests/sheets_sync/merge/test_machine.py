"""Commands, people's edits and every kind of fault, in random order, against the real protocol.

PRIVAL_SYNC_SEQUENCES sets the number of sequences for a long run.
"""

import os
from collections import Counter
from dataclasses import replace
from itertools import chain, count
from typing import ClassVar, NamedTuple

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test
from pydantic import TypeAdapter

from rules.model.actions import Define
from rules.model.campaign import Campaign
from rules.model.character import Character, Role
from rules.model.definitions import Definition
from rules.model.items import stacks
from sheets_sync.merge.merging import stored_rows
from sheets_sync.merge.plan import plan_update
from sheets_sync.merge.protocol import TabPass, advance, agree
from sheets_sync.merge.sorts import SORTED
from sheets_sync.merge.state import Memory
from sheets_sync.merge.three_way import RENAMED, merge
from sheets_sync.tabs.editable.bestiary import BESTIARY
from sheets_sync.tabs.editable.characters import CHARACTERS
from sheets_sync.tabs.editable.definitions import DEFINITIONS
from sheets_sync.tabs.editable.purse import PURSE
from sheets_sync.tabs.records import Records
from tests.sheets_sync.merge.desk import RULESET, after
from tests.sheets_sync.merge.oracle import COIN_EDITS, Oracle
from tests.sheets_sync.merge.people import ACTIONS, People, as_seen, spelt
from tests.sheets_sync.merge.toy import Letter, Toy

# Each real tab in one column of each kind.
SHAPES = {
    "things": (CHARACTERS, ("name", "coins", "worn", "notes", "level", "id")),
    "conditions": (CHARACTERS, ("name", "coins", "conditions", "notes", "level", "id")),
    "creatures": (BESTIARY, ("name", "coins", "worn", "notes", "armor", "id")),
    "definitions": (DEFINITIONS, ("name", "tags", "price", "id")),
    "purse": (PURSE, ("name", "count", "id")),
}
MEMORY = TypeAdapter(Memory)
SEQUENCES = int(os.environ.get("PRIVAL_SYNC_SEQUENCES", 300))
BATCH = 1000  # Hypothesis slows down as it remembers more examples

COMMANDS = ("coins", "take", "drop", "note", "coins", "take", "new", "undo")
FATES = ("lands", "lands", "lands", "late", "lost", "crash before storing")
pick = st.integers(0, 209)
command = st.tuples(st.sampled_from(COMMANDS), pick)
action = st.tuples(st.sampled_from(ACTIONS), pick)


class Subject(NamedTuple):
    """A character or a definition, as the chat changes it and the oracle judges it."""

    id: str
    name: str
    coins: int = 0
    worn: tuple = ()
    notes: str = ""
    level: int = 1


class OwnRecords(Records):
    """A real tab's records, but for the built-in ones."""

    def __init__(self, campaign):
        super().__init__(campaign, RULESET, {})

    def rows(self, tab):
        rows = super().rows(tab).items()
        own = ((i, row) for i, row in rows if not tab.is_built_in(self.view, i))
        return {i: {field: row[field] for field in tab.by_field} for i, row in own}


class SyncMachine(RuleBasedStateMachine):
    """The bot never looks at Google's answer, so an unanswered write is one that `lands`, and a
    failed one, or a crash between storing and sending, is one that is `lost`."""

    tally: ClassVar = Counter()

    @initialize(shape=st.sampled_from(list(SHAPES)), cards=st.booleans())
    def link(self, shape, cards):
        whole, fields = SHAPES[shape]
        self.whole, self.cards, self.plain = whole, cards, False
        self.list_field = "conditions" if shape == "conditions" else "worn"
        self.tally[shape] += 1
        self.tab = replace(whole, columns=tuple(whole.by_field[field] for field in fields))
        self.sheet = Toy([column.header.lower() for column in self.tab.columns])
        self.oracle, self.numbers = Oracle(), count(1)
        self.people = People(self.sheet, self.oracle, self.numbers)
        if whole is PURSE:  # a stack has one thing and its marks, of which only so many fit
            self.people.powers, self.people.least = chain(range(5), count(COIN_EDITS)), 1
        elif whole is not CHARACTERS:  # a creature's coins and a price are no counters
            self.people.powers = count(COIN_EDITS)
        self.campaign, self.stored = Campaign(tag="kqz"), MEMORY.dump_json(Memory())
        for _ in range(3):
            self.run_command("new", 0)
        self.sync()
        self.people.own_column(2)
        self.sync()

    def think(self, memory, records):
        live, copy, tokens = self.sheet.sheet(), self.sheet.copy, self.numbers.__next__
        return advance(self.tab, memory, live, copy, records, tokens, self.plain, self.cards)

    @property
    def characters(self):
        if self.whole is PURSE:
            return [Subject(name, name, number - 1) for name, number in stacks(self.campaign.purse)]
        game, entries = self.campaign, map(Definition.from_line, self.campaign.definitions)
        return [Subject(each.id, each.name, notes=each.tags) for each in entries] + [
            Subject(c.id, c.name, c.coins, getattr(c, self.list_field), c.notes, c.level)
            for c in game.characters + game.creatures
        ]

    def put(self, hero):
        game = self.campaign
        if self.whole is PURSE:
            self.remove(hero)
            self.campaign = game.evolve(purse=self.campaign.purse + (hero.name,) * (hero.coins + 1))
            return
        if self.whole is DEFINITIONS:
            self.campaign = after(game, Define({"name": hero.name, "tags": hero.notes}, hero.id))
            return
        role = Role.TEMPLATE if self.whole is BESTIARY else Role.HERO
        values = {"coins": hero.coins, self.list_field: hero.worn, "notes": hero.notes}
        new = Character(id=hero.id, name=hero.name, role=role, health=4, max_health=4)
        self.campaign = game.put((game.find(hero.id) or new).evolve(**values))

    def remove(self, hero):
        kept = (line for line in self.campaign.definitions if not line.startswith(f"{hero.id}|"))
        self.campaign = self.campaign.without([hero.id]).evolve(definitions=tuple(kept))
        others = (thing for thing in self.campaign.purse if thing != hero.name)
        self.campaign = self.campaign.evolve(purse=tuple(others))

    def send(self, letter):
        self.people.land(letter)

    def sync(self, fate="lands", races=()):
        """One pass. Nothing outlives it but what it stored."""
        memory, records = MEMORY.validate_json(self.stored), OwnRecords(self.campaign)
        step = self.think(memory, records)
        sheet = self.sheet
        letter = Letter(step.plan, sheet.token, sheet.id is None, sheet.shape, sheet.sheet())
        if fate == "crash before storing":
            return step
        self.campaign, self.stored = records.campaign, MEMORY.dump_json(memory)
        self.people.were_read(quiet=not step.plan)
        self.oracle.observe(self.characters, {p.typed or p.name for p in step.problems})
        self.tally[step.plan.kind if step.plan else "quiet"] += 1
        self.tally["restores noticed"] += step.restored
        self.tally["plain writes"] += bool(step.plan and step.plan.plain)
        self.tally["renames followed"] += any(p.reason == RENAMED for p in step.problems)
        self.tally["partial sorts noticed"] += any(p.reason == SORTED for p in step.problems)
        for name, number in races:
            getattr(self.people, name)(number)
        if step.plan and fate == "lands":
            self.send(letter)
        elif step.plan and fate == "late":
            self.people.in_flight.append(letter)
        return step

    def run_command(self, name, number):
        heroes = [c for c in self.characters if c.name not in self.oracle.removed]
        if name == "new" or not heroes:
            self.campaign, hero_id = self.campaign.fresh_id()
            hero = Subject(hero_id, f"Герой {spelt(self.campaign.issued)}")
            self.oracle.chat(hero.name, "имя", hero.name)
            self.put(hero)
            return
        hero, word = heroes[number % len(heroes)], f"слово{next(self.numbers)}"
        if name == "undo":
            self.oracle.removed.add(hero.name)
            self.remove(hero)
            return
        if name == "coins" and (power := next(self.people.powers)) < COIN_EDITS:
            self.oracle.chat(hero.name, "монеты", power)
            hero = hero._replace(coins=hero.coins + 3**power)
        elif self.whole is PURSE:
            return
        elif name == "drop" and hero.worn:
            self.oracle.chat(hero.name, "надето", hero.worn[0], drops=True)
            hero = hero._replace(worn=hero.worn[1:])
        elif name == "note" or self.whole is DEFINITIONS:
            self.oracle.chat(hero.name, "заметки", word)
            hero = hero._replace(notes=word)
        else:
            self.oracle.chat(hero.name, "надето", word)
            hero = hero._replace(worn=(*hero.worn, word))
        self.put(hero)

    @rule(said=command)
    def play(self, said):
        self.run_command(*said)

    @rule(done=action)
    def edit(self, done):
        getattr(self.people, done[0])(done[1])

    @rule(fate=st.sampled_from(FATES))
    def poll(self, fate):
        self.sync(fate)

    @rule(said=command, fate=st.sampled_from(FATES), race=action, later=action)
    def write_in_a_race(self, said, fate, race, later):
        self.run_command(*said)
        self.sync(fate, [race])
        self.edit(later)

    @rule(fate=st.sampled_from(FATES), race=action)
    def poll_in_a_race(self, fate, race):
        self.sync(fate, [race])

    @rule(fate=st.sampled_from(FATES), race=action)
    def switch_in_a_race(self, fate, race):
        self.cards = not self.cards
        self.sync(fate, [race])

    @rule()
    def copying_fails_or_recovers(self):
        self.plain = not self.plain

    @rule(number=pick, edit=st.sampled_from(["add_coins", "add_item", "write_note"]))
    def rename_in_peace(self, number, edit):
        """A header renamed in a tab that is otherwise at rest is always followed."""
        self.come_to_rest()
        self.people.rename_header(number)
        getattr(self.people, edit)(number)
        headers = self.sheet.texts(self.sheet.top)
        self.settle()
        assert self.sheet.texts(self.sheet.top)[: len(headers)] == headers

    @rule(number=pick, before=action, fate=st.sampled_from(FATES), race=action)
    def sort_some_columns(self, number, before, fate, race):
        self.settle()
        self.edit(before)
        self.people.sort_some(number)
        self.sync(fate, [race])

    @rule(number=pick)
    def arrive_late(self, number):
        if in_flight := self.people.in_flight:
            self.send(in_flight.pop(number % len(in_flight)))

    def settle(self):
        assert any(self.sync().plan is None for _ in range(9)), "the passes never go quiet"

    def come_to_rest(self):
        self.settle()
        while self.people.in_flight:
            self.arrive_late(0)
        while self.people.unread or self.people.remove_doubles():
            self.settle()

    def teardown(self):
        if not hasattr(self, "sheet"):
            return
        self.tally["sequences"] += 1
        self.come_to_rest()
        assert self.sheet.cards == self.cards
        own_cells = self.people.own_cells()
        # A name that was turned down is written over, and people's own cell stays in that row.
        refused = {e.who for e in self.oracle.edits if (e.header, e.state) == ("имя", "reported")}
        own_cells |= {(name, text) for name in refused for _, text in own_cells}
        lost = [e for e in self.oracle.unsettled() if (e.who, e.mark) not in own_cells]
        assert not lost, "neither taken nor reported"
        rows = stored_rows(self.tab, OwnRecords(self.campaign), MEMORY.validate_json(self.stored))
        rows = {row["name"]: row for row in rows.values()}
        for hero in self.characters:
            stored = hero._asdict() | {self.list_field: hero.worn, "tags": hero.notes}
            row = (
                stored.get(field, value)
                for field, value in rows[hero.name].items()
                if field != "id"
            )
            assert self.people.see(hero.name) == [
                [*map(as_seen, row), as_seen(rows[hero.name]["id"])][1:]
            ]


class ReadMergeWrite(SyncMachine):
    """The usual way, with the same merge and plan: write what differs, and trust that it hit."""

    tally: ClassVar = Counter()

    def think(self, memory, records):
        grid = self.sheet.sheet().grid if self.sheet.id else {}
        self.cards = False
        merged = merge(self.tab, grid, memory, records)
        plan = plan_update(merged)
        agree(memory, plan)
        return TabPass(plan if plan.writes else None, merged.problems)

    def sync(self, fate="lands", races=()):
        return super().sync("lands", races)  # it is spared every fault but the races

    def send(self, letter):
        self.sheet.id = self.sheet.id or next(self.numbers)
        self.sheet.write(letter.plan)


def run(machine, sequences, phases=(Phase.generate, Phase.shrink)):
    options = settings(
        max_examples=min(sequences, BATCH),
        stateful_step_count=14,
        database=None,
        deadline=None,
        phases=phases,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    for number in count():
        if machine.tally["sequences"] >= sequences:
            return
        run_state_machine_as_test(seed(number)(machine), settings=options)


def test_no_edit_is_lost_or_doubled(capsys):
    run(SyncMachine, SEQUENCES)
    with capsys.disabled():
        if "PRIVAL_SYNC_SEQUENCES" in os.environ:
            print(dict(SyncMachine.tally))
    assert len(+SyncMachine.tally) == 10 + len(SHAPES), "some kind of pass never came up"


def test_the_machine_catches_plain_read_merge_and_write():
    with pytest.raises(AssertionError, match=r"never theirs|twice|lost|neither taken|stale"):
        run(ReadMergeWrite, 300, phases=[Phase.generate])


def test_a_late_switch_with_no_copy_takes_back_no_edit():
    machine = SyncMachine()
    machine.link(shape="things", cards=False)
    machine.copying_fails_or_recovers()
    machine.switch_in_a_race(fate="late", race=("add_coins", 0))
    machine.switch_in_a_race(fate="lands", race=("add_coins", 1))
    machine.teardown()
    assert [hero.coins for hero in machine.characters] == [1, 3, 0]


def test_peoples_own_cell_stays_in_a_row_whose_new_name_is_turned_down():
    machine = SyncMachine()
    machine.link(shape="things", cards=False)
    doubling = [("duplicate_row", 1), ("sort", 0), ("duplicate_row", 1), ("copy_and_rename", 1)]
    for race in (*doubling, ("write_own", 44)):
        machine.sort_some_columns(0, ("add_coins", 0), "lands", race)
    machine.teardown()
    assert ("Герой в", "слово10") in machine.people.own_cells()
