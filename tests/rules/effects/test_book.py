import pytest

from config.ruleset import load_ruleset
from rules.effects import book
from rules.model import definitions, house
from rules.model.campaign import Campaign
from rules.model.refusal import Refusal, Why
from tests.rules.scenes import ran

RULESET = load_ruleset()
GAME = Campaign(tag="kqz", issued=2, definitions=("kqz-1|Кора|броня +1|", "kqz-2|Мох||"))


def test_an_entry_can_be_changed_after_other_campaigns_have_crowded_the_caches():
    assert definitions.named("Кора", house.in_force(GAME, RULESET))
    definitions.entries.cache_clear()
    game, _ = ran(book.define, GAME, "kqz-1", {"name": "Кора", "tags": "броня +2"}, rules=RULESET)
    assert game.definitions == ("kqz-1|Кора|броня +2|", "kqz-2|Мох||")


def test_an_entry_cannot_take_the_name_of_another():
    with pytest.raises(Refusal) as refused:
        ran(book.define, GAME, "kqz-2", {"name": "кора"}, rules=RULESET)
    assert refused.value.why is Why.DEFINED_ALREADY
