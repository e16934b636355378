import pytest

from rules.characters import edits
from rules.model.character import Pick, Role
from rules.model.events import Died, Dropped, Revived
from rules.model.refusal import Why
from tests.rules.scenes import RULES, Scene, hero, refused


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
    ("place", "typed", "kept", "dropped"),
    [
        ("belt", "нож, мел, факел", ("нож", "мел"), ("факел",)),
        ("hands", "секира, щит", ("секира",), ("щит",)),
        ("backpack", "мел x11, перо (мелочь)", (*["мел"] * 10, "перо (мелочь)"), ("мел",)),
    ],
)
def test_overflow_falls_to_the_ground(place, typed, kept, dropped):
    scene = Scene(hero("a")).edit("a", **{place: typed})
    assert scene["a"].belongings == kept
    assert scene.game.ground == scene.told(Dropped)[0].items == dropped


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
        ({"notes": "я" * 2001}, Why.TEXT_TOO_LONG),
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
        game, _ = edits.admit(game, f"n{number}", {"name": f"{number:я>40}"}, RULES, role)
    with refused(why):
        edits.admit(game, "extra", {"name": "Лишний"}, RULES, role)
