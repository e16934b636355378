import pytest

from rules.characters.arrivals import bring, stow
from rules.model.actions import Newcomer
from rules.model.campaign import Campaign
from rules.model.character import Place
from tests.playing import default_rules
from tests.rules.scenes import ran

JUNK = tuple(f"камень {letter}" for letter in "абвгдежзиклмн")


@pytest.mark.parametrize(
    ("loose", "hands", "worn"),
    [
        (("мел", "кинжал", "нож", "меч"), ("кинжал", "нож"), ()),
        (("щит", "лук"), ("лук",), ()),
        (("кольчуга", "латы", "щит"), ("щит",), ("латы",)),
    ],
)
def test_arms_go_in_hand_and_the_best_armour_is_worn(loose, hands, worn):
    stowed = stow({}, (), loose, default_rules())
    assert (stowed[Place.HANDS], stowed[Place.WORN]) == (hands, worn)
    assert sorted(item for items in stowed.values() for item in items) == sorted(loose)


def test_what_fits_nowhere_falls_to_the_ground_once():
    rules = default_rules()
    values = {"name": "Торин"} | {p.value: i for p, i in stow({}, (), JUNK, rules).items()}
    game, _ = ran(bring, Campaign(tag="t"), [Newcomer(values)], [], rules=rules)
    game, _ = ran(bring, game, [Newcomer(values, "t-1")], ["backpack", "belt"], rules=rules)
    (hero,) = game.characters
    assert (hero.backpack, hero.belt, game.ground) == (JUNK[:10], JUNK[10:12], JUNK[12:])


def test_a_replaced_hero_keeps_their_place_player_and_what_the_source_is_silent_on():
    rules, first = default_rules(), {"name": "Торин", "coins": 3, "strength": 2, "will": 1}
    newcomers = [Newcomer(first | {"owner": 7}), Newcomer({"name": "Мира"})]
    game, _ = ran(bring, Campaign(tag="t"), newcomers, [], rules=rules)
    game, _ = ran(
        bring,
        game,
        [Newcomer({"name": "Торин", "coins": 9}, "t-1")],
        ["coins", "will"],
        rules=rules,
    )
    hero = game.characters[0]
    assert (hero.id, hero.owner, hero.coins, hero.strength, hero.will) == ("t-1", 7, 9, 2, 0)
