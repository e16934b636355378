from random import Random

import pytest

from rules.adventure import bestiary
from rules.combat import battlefield, skirmish
from rules.forecast import tactics
from rules.model.actions.fighting import Attack, Cast, Drink, Fetch, Move, Step
from rules.model.refusal import Why
from tests.rules.combat.battlefield.fields import MISS, field
from tests.rules.random_play import SeededDice
from tests.rules.scenes import FIRST, RULES, SECOND, Scene, fight, hero, npc, recruits, refused


def choice(scene):
    return tactics.choose(scene.game, scene.awaited[0], RULES)


def test_it_strikes_whom_it_is_likeliest_to_fell():
    party = [hero("a", worn="латы"), hero("b", 2), hero("c")]
    assert choice(fight(npc("x", hands="меч"), party)) == Attack("x", "b")


def test_it_runs_at_a_distant_enemy():
    scene = fight(npc("x", hands="меч"), hero("a"), distance=40).roll(tactics.play_npcs)
    assert (scene.battle.find("x").place, scene.awaited) == (20, ["a"])


def test_a_cornered_archer_steps_back_and_shoots():
    scene = fight(npc("x", hands="лук"), hero("a"))
    assert choice(scene) == Move("x", away=True)
    assert scene.roll(tactics.play_npcs, faces=(5, 4))["a"].health == 17


@pytest.mark.parametrize(("health", "kind"), [(2, Drink), (8, Attack)])
def test_it_drinks_only_when_badly_hurt(health, kind):
    drinker = npc("x", health, max_health=9, hands="меч", belt="зелье лечения")
    assert isinstance(choice(fight(drinker, hero("a"))), kind)


def test_it_prefers_a_stronger_spell():
    scene = fight(npc("x", hands="посох", spell_slots=1, spells="Гром (2д6)"), hero("a"))
    assert choice(scene) == Cast("x", scene.power("x"), "a")


def test_it_stops_at_a_players_question():
    scene = fight([npc("x"), npc("y")], hero("a", hands="щит"))
    scene.roll(tactics.play_npcs, faces=(5, 5))
    assert (scene.awaited, scene.battle.find("y").done) == (["a"], False)
    with refused(Why.NOT_NPC_TURN):
        scene.roll(tactics.play_npcs)


def test_it_plays_allies_but_never_a_hero():
    scene = fight([hero("a"), npc("ally")], npc("x")).roll(tactics.play_npcs, faces=(1, 1))
    assert scene.awaited == ["a"]


def test_it_stops_after_the_next_round_when_no_player_is_awaited():
    scene = fight(hero("a", backpack="меч"), npc("x")).play(Fetch("a", "меч"), 6)
    scene.roll(tactics.play_npcs, faces=(1, 1, *SECOND, 1, 1, *FIRST))
    assert (scene.battle.round, scene.awaited) == (3, ["x"])


def test_on_the_field_it_spends_every_action():
    scene = field(". . X | a . .").roll(tactics.play_npcs, faces=MISS * 2)
    assert scene.awaited == ["a"]


def test_a_swordsman_leaves_the_support_and_an_archer_stays():
    assert choice(field(". X Y | a . .", X={"hands": "меч"})) == Step("X", 5)
    assert choice(field(". X Y | a b .", X={"hands": "лук"})) == Attack("X", "a")


def test_it_aims_only_when_a_plain_strike_is_nearly_hopeless():
    assert not choice(field(". . X | a . .")).aimed
    assert choice(field(". . X | a . .", a={"block": 29})).aimed


@pytest.mark.parametrize("system", [skirmish, battlefield], ids=["skirmish", "battlefield"])
def test_every_creature_can_fight_its_twin_to_the_end(system):
    dice = SeededDice(Random(1))
    for entry in bestiary.entries(Scene().game, RULES):
        start, _ = system.start(Scene().game, [recruits(entry.id)] * 2, RULES, dice)
        assert tactics.play_out(start, RULES, dice, 200)[0].battle is None, entry.name


def test_a_stalemate_stops_at_the_round_limit():
    scene = field(". . a | X . .", a={"block": 99}, X={"block": 99})
    end, last_round = tactics.play_out(scene.game, RULES, SeededDice(Random(1)), 5)
    assert (last_round, end.characters) == (5, scene.game.characters)
