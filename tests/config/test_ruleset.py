"""House rules."""

from datetime import time

import pytest

from config.ruleset import RulesError, load_ruleset
from rules import rolls
from rules.characters import bestiary
from rules.model import gear
from rules.model.actions import Attack, Choose
from rules.model.character import Ability, Pick
from rules.model.refusal import Why
from rules.model.tags import ItemKind
from rules.rolls import Try
from tests.rules.scenes import RULES, Scene, fight, hero, npc, refused, scripted


@pytest.fixture
def house(tmp_path):
    def load(text, encoding="utf-8"):
        (path := tmp_path / "house.toml").write_text(text, encoding)
        return load_ruleset(path)

    return load


def test_numbers_reach_the_rules_and_the_rest_stay(house):
    rules = house("rolls.danger = 8\n[armor]\nbase = 4\n[skirmish]\ncrit_multiplier = 3")
    with scripted(4, 4) as dice:
        assert rolls.danger(Try(hero("a"), Ability.WILL, False), rules, dice).success
    scene = fight(hero("a", hands="секира"), npc("x", 30, worn="латы"), rules=rules)
    assert scene.play(Attack("a", "x"), 6, 6)["x"].health == 30 - (12 - 6 + 1) * 3


def test_a_file_from_notepad(house):
    rules = house('[healing]\r\nnight_at = "5:30"\r\n', "utf-8-sig")
    assert rules.healing.night_at == time(5, 30)


@pytest.mark.parametrize("name", ["копьё", "Копье", "трезубец"])
def test_the_catalogue_can_be_changed_in_any_spelling(house, name):
    rules = house(f'[catalogue]\n"{name}" = "тяжёлое"')
    assert gear.traits(name, rules).kind is ItemKind.HEAVY
    assert gear.traits("копьё", RULES).kind is gear.traits("меч", rules).kind is ItemKind.LIGHT


def test_creatures_can_be_changed_and_added(house):
    rules = house('bestiary.goblin.health = 9\n[bestiary.imp]\nname = "Бес"\nhealth = 2')
    healths = {entry.name: entry.health for entry in bestiary.entries(Scene().game, rules)}
    assert (healths["Гоблин"], healths["Бес"], len(healths)) == (9, 2, len(RULES.bestiary) + 1)


@pytest.mark.parametrize(
    "key", ["rols", "rolls.dangr", "battlefield.damage.huge", "bestiary.goblin.helth"]
)
def test_a_wrong_key_is_named(house, key):
    with pytest.raises(RulesError, match=rf"^PRIVAL_RULES: неизвестный ключ {key}\. .*$"):
        house(f"{key} = 1")


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *(("rolls.danger", value) for value in ('"десять"', "9.5", "true", "0")),
        *(("healing.night_at", value) for value in ("4", '"25:00"', '"04:00+03:00"')),
        ("rolls", "10"),
        ("inventory.backpack", "-1"),
        ("inventory.search_die", "0"),
        ("character.abilities", "[2, 1]"),
        ("battlefield.speed", "21"),
        ("battlefield.damage.light", '"много"'),
        ("bestiary.goblin.hands", '"меч (тяжёлое"'),
        ("bestiary.goblin.name", '" "'),
    ],
)
def test_a_wrong_value_is_named(house, key, value):
    with pytest.raises(RulesError, match=rf"^PRIVAL_RULES: неверное значение {key}\b.*$"):
        house(f"{key} = {value}")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("growth.thresholds = [2, 6, 6, 20, 30, 42]", "growth.*thresholds"),
        ("growth.thresholds = [2, 6]", "thresholds and picks"),
        ('catalogue."вилы" = "острое"', "вилы.*острое"),
        ('catalogue."—" = "щит"', "catalogue.—"),
        ('bestiary.imp.name = "Бес"', "bestiary.imp.health"),
        ("[rolls", "не TOML"),
    ],
)
def test_other_faults_are_named(house, text, named):
    with pytest.raises(RulesError, match=named):
        house(text)


def test_an_unreadable_file_is_named(house, tmp_path):
    with pytest.raises(RulesError, match=r"absent\.toml"):
        load_ruleset(tmp_path / "absent.toml")
    with pytest.raises(RulesError, match="UTF-8"):
        house("# правила", "cp1251")


def test_abilities_have_no_cap_unless_the_host_sets_one(house):
    strong, more = hero("a", will=4, picks=[Pick.ABILITY]), Choose("a", Ability.WILL)
    assert Scene(strong).do(more)["a"].will == 5
    with refused(Why.ABILITY_AT_CAP):
        Scene(strong, rules=house("character.ability_cap = 4")).do(more)
