import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.model.character import Character
from tgbot.campaign import deltas, diff
from tgbot.campaign.record import Record


class Lucky(Character):
    luck: int = 0


class Sunny(Record):
    weather: str = "ясно"


def stored(changes):
    return json.loads(json.dumps(changes))


def test_a_field_that_nobody_listed_is_journalled_and_undone(party):
    hero = Lucky(**party["Торин"].__dict__)
    before = Sunny(**party.record.__dict__ | {"game": party.record.game.put(hero)})
    after = before.evolve(game=before.game.put(hero.evolve(luck=3)), weather="гроза")
    changes = stored(diff.between(before, after))
    assert changes == {f"characters/{hero.id}/luck": [0, 3], "weather": ["ясно", "гроза"]}
    assert diff.reverted(after, changes) == before


def test_permanent_fields_are_left_out(party):
    before = party.record
    after = before.evolve(game=before.game.fresh_id()[0], people={}, thread_id=7)
    assert diff.between(before, after) == {}


texts = st.lists(st.sampled_from("абвг"), max_size=12).map(tuple)


@settings(derandomize=True, database=None, max_examples=300)
@given(texts, texts, texts)
def test_a_list_comes_back_in_its_order_unless_it_changed_again(old, new, later):
    delta = stored(deltas.of_list(old, new))
    assert deltas.list_undone(later, delta) == (old if later == new else None)
    assert deltas.list_undone(new, delta) == old


@pytest.mark.parametrize("line", ["/drop факел", "/take вещь70", "/take стрела x3, вещь9"])
def test_an_entry_does_not_grow_with_the_pile(party, line):
    def size(things):
        pile = ("стрела",) * things + tuple(f"вещь{n}" for n in range(things))
        with party.door.request(party.incoming("Аня"), "") as change:
            hero = party["Торин"].evolve(backpack=("факел",))
            change.update(game=change.game.put(hero).evolve(ground=pile))
        party.play(f"Аня: {line}")
        query = "SELECT changes || line || text FROM journal ORDER BY id DESC"
        return len(party.door.db.execute(query).fetchone()[0].encode())

    small, large = size(90), size(900)
    assert large < 1000
    assert large - small < 15
