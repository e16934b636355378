from collections import Counter
from random import Random

import pytest

from rules.battle import battlefield, skirmish
from rules.characters import bestiary
from rules.forecast import tactics
from rules.model.actions import AnswerShield, Attack, Cast, Drink, Fetch, Move, RollMorale, Step
from rules.model.events import Attacked, Struck
from rules.model.refusal import Why
from tests.rules.battle.battlefield.fields import MISS, field
from tests.rules.random_play import SeededDice
from tests.rules.scenes import FIRST, RULES, SECOND, Scene, fight, hero, npc, ran, recruits, refused


def choice(scene):
    return tactics.choose(scene.game, scene.awaited[0], RULES)


def test_it_strikes_whom_it_is_likeliest_to_fell():
    party = [hero("a", worn="латы"), hero("b", 2), hero("c")]
    assert choice(fight(npc("x", hands="меч"), party)) == Attack("x", "b")


def test_it_runs_at_a_distant_enemy():
    scene = fight(npc("x", hands="меч"), hero("a"), distance=40).run(tactics.play_npcs)
    assert (scene.battle.find("x").place, scene.awaited) == (20, ["a"])


def test_a_cornered_archer_steps_back_and_shoots():
    scene = fight(npc("x", hands="лук"), hero("a"))
    assert choice(scene) == Move("x", away=True)
    assert scene.run(tactics.play_npcs, faces=(5, 4))["a"].health == 17


@pytest.mark.parametrize(("health", "kind"), [(2, Drink), (8, Attack)])
def test_it_drinks_only_when_badly_hurt(health, kind):
    drinker = npc("x", health, max_health=9, hands="меч", belt="зелье лечения")
    assert isinstance(choice(fight(drinker, hero("a"))), kind)


def test_it_prefers_a_stronger_spell():
    scene = fight(npc("x", hands="посох", spell_slots=1, spells="Гром (2д6)"), hero("a"))
    assert choice(scene) == Cast("x", scene.power("x").name, "a")


def test_it_stops_at_a_players_question():
    scene = fight([npc("x"), npc("y")], hero("a", hands="щит"))
    scene.run(tactics.play_npcs, faces=(5, 5))
    assert (scene.awaited, scene.battle.find("y").done) == (["a"], False)
    with refused(Why.NOT_NPC_TURN):
        scene.run(tactics.play_npcs)


def test_it_plays_allies_but_never_a_hero():
    scene = fight([hero("a"), npc("ally")], npc("x")).run(tactics.play_npcs, faces=(1, 1))
    assert scene.awaited == ["a"]


def test_it_stops_after_the_next_round_when_no_player_is_awaited():
    scene = fight(hero("a", backpack="меч"), npc("x")).play(Fetch("a", "меч"), 6)
    scene.run(tactics.play_npcs, faces=(1, 1, *SECOND, 1, 1, *FIRST))
    assert (scene.battle.round, scene.awaited) == (3, ["x"])


def test_on_the_field_it_spends_every_action():
    scene = field(". . X | a . .").run(tactics.play_npcs, faces=MISS * 2)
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
        start, _ = ran(system.start, Scene().game, [recruits(entry.id)] * 2, dice=dice)
        assert tactics.play_out(start, RULES, dice, 200)[0].battle is None, entry.name


def test_a_stalemate_stops_at_the_round_limit():
    scene = field(". . a | X . .", a={"block": 99}, X={"block": 99})
    end, last_round = tactics.play_out(scene.game, RULES, SeededDice(Random(1)), 5)
    assert (last_round, end.characters) == (5, scene.game.characters)


def picks(scene, faces):
    told = scene.run(tactics.play_npcs, faces=faces).told((Attacked, Struck))
    return Counter(event.target.id for event in told)


@pytest.mark.parametrize(("count", "on_the_weak"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3)])
def test_no_more_than_half_pick_one_hero(count, on_the_weak):
    scene = fight([npc(f"x{n}") for n in range(count)], [hero("a", 2), hero("b", worn="латы")])
    assert picks(scene, (1, 1) * count) == Counter(a=on_the_weak, b=count - on_the_weak)


def test_all_pick_the_only_hero_who_is_easy_to_reach():
    archer = {"hands": "лук", "speed": 3}
    scene = field(". . X | a b .\n. . Y | . . .", X=archer, Y=archer, b={"health": 1})
    assert picks(scene, MISS * 6) == {"a": 6}


def test_they_spread_on_the_field_too():
    scene = field(". . X | a . .\n. . Y | b . .", X={"speed": 3}, Y={"speed": 3}, b={"health": 1})
    assert picks(scene, MISS * 6) == {"a": 3, "b": 3}


def test_a_caster_and_the_frail_keep_cover():
    caster = {"spells": "Искра (2, дальний)", "hands": "посох"}
    assert isinstance(choice(field(". X Y | a . .", X=caster)), Cast)
    assert isinstance(choice(field(". X Y | a . .", X={"health": 3})), Attack)


def test_casters_archers_and_the_frail_are_seated_behind():
    mage, rat = npc("mage", spells="Искра (1, дальний)"), npc("rat", 2)
    scene = Scene(mage, rat, npc("bow", hands="лук"), npc("x"), npc("y"), hero("a"))
    sides = [recruits("mage", "rat", "bow", "x", "y"), recruits("a")]
    battle = ran(battlefield.start, scene.game, sides, dice=SeededDice(Random(1)))[0].battle
    seats = {fighter.id: fighter.place for fighter in battle.standing(0)}
    assert seats == {"x": 1, "y": 2, "rat": 4, "mage": 5, "bow": 7}


def test_npcs_who_failed_morale_wait_for_the_gm():
    scene = fight(npc("x"), hero("a")).do(RollMorale(0), 1, 1)
    assert tactics.waits_for_gm(scene.game, "x")
    with refused(Why.MORALE_BROKEN):
        scene.run(tactics.play_npcs)


@pytest.mark.parametrize(
    ("health", "chosen"), [(20, Attack("a", "x")), (3, Drink("a", "настой (лечит 2)"))]
)
def test_a_hero_spends_nothing_but_a_potion_close_to_death(health, chosen):
    rich = {"spell_slots": 1, "spells": "Гром (9д6)", "belt": "настой (лечит 2), Зелье силы"}
    assert choice(fight(hero("a", health, hands="меч", **rich), npc("x"))) == chosen


@pytest.mark.parametrize(("health", "sacrifice"), [(20, False), (2, True)])
def test_a_hero_gives_up_the_shield_only_to_live(health, sacrifice):
    scene = fight(npc("x", hands="меч"), hero("a", health, hands="щит")).play(
        Attack("x", "a"), 5, 5
    )
    assert choice(scene) == AnswerShield("a", sacrifice)


def test_it_uses_an_area_a_curse_once_and_what_the_foe_does_not_resist():
    storm = npc("x", spell_slots=1, spells="Искра (3), Буря (2, по всем)")
    assert choice(fight(storm, [hero("a"), hero("b")])).power == "Буря"
    sleeper = npc("x", spell_slots=1, spells="Сон (пропуск хода, 2 раунда)")
    foes = [hero("a", conditions=("Сон (пропуск хода)",)), hero("b")]
    assert choice(fight(sleeper, foes)).target == "b"
    mage = npc("x", spell_slots=2, spells="Пламя (9 огнём), Лёд (3 холодом)")
    assert choice(fight(mage, hero("a", worn="Плащ (неуязвим к огню)"))).power == "Лёд"


def test_it_heals_a_dying_friend_and_drinks_no_poison():
    healer = npc("x", spell_slots=1, spells="Забота (лечит 2)")
    assert choice(fight([healer, npc("y", 2, max_health=9)], hero("a"))).target == "y"
    doomed = npc("x", 2, max_health=9, belt="Отвар (лечит 1, пропуск хода, 3 раунда)")
    assert isinstance(choice(fight(doomed, hero("a"))), Attack)


ASLEEP = ("Сон (пропуск хода, до урона)",)


@pytest.mark.parametrize("make", [hero, npc])
@pytest.mark.parametrize("distance", [2, 10])
def test_nobody_wakes_a_sleeper_while_another_is_as_near(make, distance):
    foes = [npc("weak", 1, conditions=ASLEEP), npc("strong")]
    assert choice(fight(make("a"), foes, distance=distance)).target == "strong"


def test_nor_on_the_field_nor_with_an_area():
    storm = {"techniques": "Буря (9 урона, по всем, дальний)"}
    scene = field(". . X | a . .\n. . . | b . .", X=storm, a={"health": 1, "conditions": ASLEEP})
    assert choice(scene) == Attack("X", "b")


def test_the_last_enemy_is_woken():
    assert choice(fight(hero("a"), npc("x", conditions=ASLEEP))) == Attack("a", "x")


@pytest.mark.parametrize("distance", [10, 30])
@pytest.mark.parametrize(
    "careful",
    [{"spells": "Лечение (лечит 1д6)"}, {"spells": "Свет"}, {"health": 10}],
    ids=["healer", "caster", "wounded"],
)
def test_a_careful_hero_walks_up_only_to_an_enemy_who_is_engaged(careful, distance):
    scene = fight([hero("a", **careful), hero("b")], npc("x"), distance=distance)
    assert type(choice(scene)).__name__ == "EndTurn"
    beside = scene.battle.put(scene.game.fighter("b").evolve(place=distance))
    scene.game = scene.game.evolve(battle=beside)
    assert choice(scene) == (Attack("a", "x") if distance == 10 else Move("a", "x"))


def test_a_hero_chooses_as_if_there_were_no_secrets():
    def chosen(**secrets):
        me = hero("a", hands=secrets.get("hands", "меч"), belt="кинжал")
        return choice(fight(me, [npc("x", 5, conditions=secrets.get("borne", ())), npc("y")]))

    assert chosen() == Attack("a", "x")
    assert chosen(borne=("Оберег (тайно, броня +9)",)) == chosen()
    assert chosen(hands="меч (тайно, атака -9)") == chosen()
