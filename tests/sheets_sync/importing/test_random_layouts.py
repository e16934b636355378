"""Random parties in random layouts come back as the same heroes."""

import os
from collections import Counter
from random import Random

import pytest

from sheets_sync.importing.vocabulary import PLACES
from tests.sheets_sync.importing.drawing import heroes
from tests.sheets_sync.importing.random_sheets import random_party, random_spreadsheet

CASES = int(os.environ.get("PRIVAL_IMPORT_CASES", "300"))
BATCHES = 5


def comparable(hero):
    things = Counter(item for place in (*PLACES, "things") for item in hero.get(place, ()))
    return {k: v for k, v in hero.items() if k not in (*PLACES, "things", "name")} | {"": things}


@pytest.mark.parametrize("batch", range(BATCHES))
def test_the_same_heroes_come_back(batch):
    for seed in range(batch, CASES, BATCHES):
        random = Random(seed)
        party = random_party(random)
        found = heroes(random_spreadsheet(random, party))
        assert {name: comparable(hero) for name, hero in found.items()} == {
            hero["name"]: comparable(hero) for hero in party
        }, f"seed {seed}"
