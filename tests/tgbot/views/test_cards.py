"""The battlefield's numbers are on a card only for a group that has a use for them."""

import pytest

from tests.playing import DUEL
from tests.tgbot.transports.web.reading import Reader

FIELD = "На поле боя"


def test_a_group_that_fights_only_on_2d6_never_sees_them(party):
    party.play(f"{DUEL}Мастер: /stop")
    assert FIELD not in party.play("Аня: /me") + party.play("Аня: /bestiary гоблин")
    assert FIELD not in Reader(party, "Аня").text


@pytest.mark.parametrize(
    "script", ["Мастер: /field Мира против орка\nМастер: /stop", "Мастер: /set Мира блок 0"]
)
def test_they_stay_once_the_field_is_used_or_a_hero_has_one(party, script):
    party.play(script)
    assert FIELD in party.play("Аня: /me")
    assert FIELD in party.play("Аня: /bestiary гоблин")
    assert FIELD in Reader(party, "Аня").text


def test_a_gms_creature_shows_its_own_and_changes_no_other_card(party):
    assert "скорость 4" in party.play("Мастер (лично): /npc Тень здоровье 3 скорость 4")
    assert FIELD not in party.play("Аня: /me")
