import pytest

from rules.characters import edits
from rules.model.actions import Choose, TakeLevelsBack
from rules.model.character import Pick, Role, Talent
from rules.model.events import Died, Dropped, LevelAhead, LevelsTaken, Revived
from rules.model.refusal import Why
from tests.rules.scenes import Scene, hero, ran, refused, things


@pytest.mark.parametrize(
    ("values", "health", "maximum"),
    [
        ({"health": 99}, 20, 20),
        ({"health": -3}, 0, 20),
        ({"max_health": 30}, 10, 30),
        ({"max_health": 4}, 4, 4),
        ({"health": 25, "max_health": 30}, 25, 30),
    ],
)
def test_health_stays_within_its_limits(values, health, maximum):
    after = Scene(hero("a", 10)).edit("a", **values)["a"]
    assert (after.health, after.max_health) == (health, maximum)


def test_death_keeps_the_character_and_health_revives_it():
    scene = Scene(hero("a", hands="меч")).edit("a", health=0)
    assert scene.told(Died)
    assert (scene.game.party, scene.game.roster[0].hands) == ((), ("меч",))
    assert scene.edit("a", health=1).told(Revived)
    assert scene.game.party == (scene["a"],)


@pytest.mark.parametrize(
    ("packed", "typed", "backpack", "ground"),
    [
        ("", {"belt": "нож, мел, факел"}, "факел", ""),
        ("", {"hands": "секира, щит"}, "щит", ""),
        ("мел x9", {"belt": "нож x2, трут, лом"}, "мел x9, трут", "лом"),
        ("", {"backpack": "мел x11, перо (мелочь)"}, "мел x10, перо (мелочь)", "мел"),
        ("", {"hands": "секира, щит", "backpack": "мел x10"}, "мел x10", "щит"),
        pytest.param("мел x12", {"hands": "секира, щит"}, "мел x12", "щит", id="overfull stays"),
    ],
)
def test_overflow_goes_to_the_backpack_and_then_the_ground(packed, typed, backpack, ground):
    scene = Scene(hero("a", backpack=packed)).edit("a", **typed)
    assert (scene["a"].backpack, scene.game.ground) == (things(backpack), things(ground))
    told = [item for event in scene.told(Dropped) for item in event.items]
    assert tuple(told) == things(ground)


@pytest.mark.parametrize(
    ("typed", "health"),
    [
        ({"xp": 2}, (5, 6)),
        ({"xp": 2, "max_health": 6}, (5, 6)),
        ({"xp": 2, "max_health": 6, "health": 6}, (6, 6)),
        ({"xp": 6, "max_health": 9, "health": 2}, (2, 9)),
    ],
)
def test_a_maximum_typed_with_the_xp_includes_the_gain(typed, health):
    after = Scene(hero("a", 3, max_health=4)).edit("a", **typed)["a"]
    assert (after.health, after.max_health) == health
    assert len(after.picks) == after.level - 1 > 0


def test_levels_that_the_xp_no_longer_earns_are_pointed_out_and_taken_back():
    scene = Scene(hero("a", 4, max_health=4)).edit("a", xp=22).edit("a", health=5)
    scene.do(Choose("a", Talent.ATTACK))
    assert scene.edit("a", xp=2).told(LevelAhead)[0].earned == 2
    after = scene.do(TakeLevelsBack("a"))["a"]
    assert (after.level, after.health, after.max_health, after.picks) == (2, 1, 6, (Pick.ABILITY,))
    assert scene.told(LevelsTaken)[0].spent_picks == 1
    with refused(Why.NO_LEVELS_AHEAD):
        scene.do(TakeLevelsBack("a"))
    assert scene.edit("a", xp=6)["a"].max_health == 8


def test_a_level_is_granted_once():
    scene = Scene(hero("a", 4, max_health=4))
    for xp in (2, 0, 2):
        after = scene.edit("a", xp=xp)["a"]
        assert (after.level, after.health, after.max_health) == (2, 6, 6)
        assert after.picks == (Pick.ABILITY,)


def test_a_level_does_not_raise_the_dead():
    assert not Scene(hero("a", 0)).edit("a", xp=2)["a"].alive


@pytest.mark.parametrize(
    ("values", "why"),
    [
        ({"name": " петр "}, Why.NAME_TAKEN),
        ({"name": "123"}, Why.BAD_NAME),
        ({"name": "я" * 41}, Why.BAD_NAME),
        ({"notes": "я" * 10_001}, Why.TEXT_TOO_LONG),
        ({"max_health": 0}, Why.OUT_OF_RANGE),
        ({"coins": -1}, Why.OUT_OF_RANGE),
        ({"speed": 0}, Why.OUT_OF_RANGE),
    ],
)
def test_bad_values(values, why):
    with refused(why):
        Scene(hero("a"), hero("Пётр")).edit("a", **values)


@pytest.mark.parametrize(
    ("cells", "level", "xp", "health"),
    [
        ({}, 1, 0, (4, 4)),
        ({"level": 3}, 3, 6, (4, 4)),
        ({"xp": 13, "health": 5, "max_health": 9}, 4, 13, (5, 9)),
        ({"max_health": 9}, 1, 0, (9, 9)),
    ],
)
def test_a_new_row_is_taken_as_it_stands(cells, level, xp, health):
    new = Scene().run(edits.admit, "new", {"name": "Мира", **cells})["new"]
    assert (new.level, new.xp, (new.health, new.max_health), new.picks) == (level, xp, health, ())


@pytest.mark.parametrize(
    ("role", "most", "why"),
    [(Role.HERO, 60, Why.TOO_MANY_HEROES), (Role.TEMPLATE, 100, Why.TOO_MANY_CREATURES)],
)
def test_how_many_can_be_admitted(role, most, why):
    game = Scene().game
    for number in range(most):
        game, _ = ran(edits.admit, game, f"n{number}", {"name": f"{number:я>40}"}, role)
    with refused(why):
        ran(edits.admit, game, "extra", {"name": "Лишний"}, role)
