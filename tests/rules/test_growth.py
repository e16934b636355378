from itertools import permutations

import pytest

from rules import growth
from rules.model.character import Ability, Pick, Talent
from rules.model.refusal import Why
from tests.rules.scenes import RULES, Scene, fight, hero, npc, ran, refused

ABILITY, TALENT = Pick


@pytest.mark.parametrize("spread", list(permutations([2, 1, 0])))
def test_a_new_hero(spread):
    [new] = Scene().run(growth.create, "Торин", spread, 7).game.party
    assert (new.strength, new.dexterity, new.will) == spread
    assert (new.level, new.xp, new.health, new.max_health) == (1, 0, 4, 4)
    assert (new.picks, new.belongings, new.owner) == ((TALENT,), (), 7)


@pytest.mark.parametrize("spread", [(2, 2, 0), (1, 1, 1), (2, 1), (2, 1, 0, 0)])
def test_other_spreads_are_refused(spread):
    with refused(Why.BAD_ABILITIES):
        Scene().run(growth.create, "Торин", spread, 7)


def test_a_player_has_one_hero_in_play():
    scene = Scene(hero("old", owner=7), hero("other", owner=8))
    scene.run(growth.create, "new", (2, 1, 0), 7)
    assert [each.name for each in scene.game.party] == ["other", "new"]
    assert [each.name for each in scene.run(growth.play_as, "old", 7).game.party] == [
        "old",
        "other",
    ]


@pytest.mark.parametrize("kit", RULES.kits.values(), ids=RULES.kits)
def test_every_kit_fits(kit):
    after = Scene(hero("a")).run(growth.equip, hero("a"), kit)["a"]
    assert after.belongings == kit.hands + kit.worn + kit.belt + kit.backpack
    assert after.coins == kit.coins


def test_an_award_goes_in_full_to_each_hero_in_play_or_to_those_named():
    scene = Scene(hero("a"), hero("b"), hero("dead", 0), hero("bench", benched=True), npc("x"))
    assert [c.xp for c in scene.run(growth.award, 3, []).game.characters] == [3, 3, 0, 0, 0]
    assert [c.xp for c in scene.run(growth.award, 1, ["b", "b"]).game.characters] == [3, 4, 0, 0, 0]


@pytest.mark.parametrize(
    ("xp", "named", "why"),
    [
        *((xp, [], Why.BAD_AWARD) for xp in (-1, 0, 4)),
        (1, ["dead"], Why.DEAD),
        (1, ["x"], Why.NOT_A_HERO),
        (1, [], Why.NOBODY_TO_AWARD),
    ],
)
def test_refused_awards(xp, named, why):
    with refused(why):
        Scene(hero("dead", 0), npc("x")).run(growth.award, xp, named)


def test_every_level_comes_at_its_threshold():
    scene, gained = Scene(hero("a", 1, max_health=4)), {}
    for xp in range(1, 60):
        before, after = scene["a"], scene.run(growth.award, 1, [])["a"]
        if after.level != before.level:
            gained[xp] = (after.level, after.health, after.max_health, after.picks[-1])
    assert gained == {
        2: (2, 3, 6, ABILITY),
        6: (3, 5, 8, TALENT),
        12: (4, 7, 10, ABILITY),
        20: (5, 9, 12, TALENT),
        30: (6, 11, 14, ABILITY),
        42: (7, 13, 16, TALENT),
    }


def test_several_levels_at_once_queue_every_pick():
    after = Scene(hero("a", picks=[TALENT])).edit("a", xp=12)["a"]
    assert (after.max_health, after.picks) == (26, (TALENT, ABILITY, TALENT, ABILITY))


@pytest.mark.parametrize(
    ("choice", "text", "changes", "left"),
    [
        (Ability.WILL, "", {"will": 4}, (TALENT, TALENT)),
        (Talent.ATTACK, "", {"attack": 1}, (ABILITY, TALENT)),
        (Talent.SPELL_SLOT, "", {"spell_slots": 1}, (ABILITY, TALENT)),
        (Talent.SPELL_SLOT, "Свет", {"spell_slots": 1, "spells": "Свет"}, (ABILITY, TALENT)),
        (Talent.SPECIALISATION, "Взлом", {"specialisations": "Бег, Взлом"}, (ABILITY, TALENT)),
    ],
)
def test_a_choice_spends_the_oldest_pick_that_allows_it(choice, text, changes, left):
    before = hero("a", will=3, specialisations="Бег", picks=[TALENT, ABILITY, TALENT])
    game, _ = ran(growth.choose, Scene(before).game, "a", choice, text)
    assert game.character("a") == before.evolve(picks=left, **changes)


@pytest.mark.parametrize(
    ("pick", "choice", "text", "why"),
    [
        (TALENT, Ability.STRENGTH, "", Why.NO_PICK),
        (ABILITY, Talent.ATTACK, "", Why.NO_PICK),
        (TALENT, Talent.SPECIALISATION, "бег", Why.SPECIALISATION_KNOWN),
        (TALENT, Talent.SPECIALISATION, "Взлом, Скрытность", Why.ONE_SPECIALISATION),
        (TALENT, Talent.SPECIALISATION, ",", Why.ONE_SPECIALISATION),
        (TALENT, Talent.SPELL_SLOT, "Свет, Тьма", Why.NO_EMPTY_SLOT),
    ],
)
def test_refused_choices(pick, choice, text, why):
    scene = Scene(hero("a", will=4, specialisations="Бег", picks=[pick]))
    with refused(why):
        ran(growth.choose, scene.game, "a", choice, text)


def test_retirement():
    scene = Scene(hero("a", level=7), hero("b", level=6)).run(growth.retire, "a")
    assert scene["a"].is_npc
    assert (scene.game.party, len(scene.game.roster)) == ((scene["b"],), 2)
    with refused(Why.TOO_EARLY_TO_RETIRE):
        scene.run(growth.retire, "b")
    with refused(Why.BATTLE_IS_ON):
        fight(hero("a", level=7), npc("x")).run(growth.retire, "a")
