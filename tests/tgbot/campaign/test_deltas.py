import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tgbot.campaign import deltas

keys = st.sampled_from("abc")
parts = st.recursive(
    st.none() | st.integers(0, 2),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner),
    max_leaves=6,
)
values = st.dictionaries(keys, parts)


@settings(derandomize=True, database=None, max_examples=200)
@given(values, values, values)
def test_a_value_comes_back_unless_it_changed_again(old, new, later):
    delta = json.loads(json.dumps(deltas.of_value(old, new)))
    assert deltas.value_undone(new, delta) == old
    assert deltas.value_undone(later, delta) == (old if later == new else None)


@pytest.mark.parametrize("system", ["battle", "field"])
def test_a_blow_is_journalled_in_under_a_kilobyte_and_undone(party, system):
    party.play("Мастер: /set Торин скорость 5\n" + f":dice 1 6\nМастер: /{system} 9 орков")
    before = party.record.game
    party.play(":dice 5 4 1\nАня: /attack орка 1")
    query = "SELECT changes || line || text FROM journal ORDER BY id DESC"
    assert party.battle != before.battle
    assert len(party.door.db.execute(query).fetchone()[0].encode()) < 1000
    party.play("Мастер: /undo")
    assert party.record.game == before
