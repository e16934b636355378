"""The docs say what the bot does."""

import re
from pathlib import Path

import pytest

from config.ruleset import load_ruleset
from rules.model import limits
from tests.playing import Chat, default_rules
from tgbot.campaign import timers
from tgbot.chat import registry
from tgbot.game.rolls import MOST_SAVED_ROLLS
from tgbot.store import buttons
from tgbot.views.words import amount

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def read(name):
    return (ROOT / name).read_text("utf-8")


def guide(name):
    return " ".join(read(f"docs/ru/{name}.md").split())


def test_the_readmes_exchange_is_what_the_bot_says():
    chat = Chat()
    chat.play("Мастер: /start\nАня: /new Торин 2 1 0\nАня: /kit воин\n:dice 2 5 5 4")
    shown = re.search(r"```text\n> (.*?)```", read("README.md"), re.DOTALL)[1]
    for exchange in shown.split("\n> "):
        line, _, answer = exchange.partition("\n")
        assert chat.play(line) == answer.strip()


def test_the_guides_name_every_command_and_no_other():
    guides = " ".join(guide(page.stem) for page in PAGES if page.parent.name == "ru")
    named = set(re.findall(r"`/([a-z]++)(?!/)", guides))
    botfather = {"newbot", "newapp", "mybots", "setprivacy", "setinline", "revoke"}
    assert named - {"r"} - botfather == {command.name for command in registry.commands()}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_house_rules_example_loads(tmp_path):
    example = re.search(r"```toml\n(.*?)```", read("docs/house-rules.md"), re.DOTALL)[1]
    (tmp_path / "house.toml").write_text(example, "utf-8")
    ruleset = load_ruleset(tmp_path / "house.toml")
    assert (ruleset.rolls.danger, ruleset.bestiary["goblin"].name) == (9, "Гоблин")


def test_the_guides_numbers_are_the_rulesets():
    r = default_rules()
    field, places, armor = r.battlefield, r.inventory, r.armor
    derived = f"{field.stat_base} + {field.stat_step} ×"
    claims = {
        "player": [
            f"получает {r.character.health} здоровья",
            f"С {r.growth.top_level}-го уровня",
            f"набирается {', '.join(map(str, r.growth.thresholds))}.",
            f"даёт +{r.growth.health_per_level} здоровья",
            f"успех от {r.rolls.danger}.",
            f"руках — {places.hands}, на поясе — {places.belt}, в рюкзаке — {places.backpack}.",
            f"{armor.base} без доспеха, +{armor.light} за лёгкий или +{armor.heavy} за тяжёлый, "
            f"+{armor.shield} за щит",
            f"на 1д{places.search_die} раундов",
            f"пройти {r.skirmish.move} м",
            f"Меткость +{field.aim_bonus},",
            f"Блок +{field.defence_bonus} ",
            f"получает +{r.healing.night} здоровья",
            f"ещё +{r.healing.medicine} раз в сутки, а {r.healing.safe_hours} часа",
        ],
        "gm": [
            f"От 1 до {r.growth.max_award} опыта",
            f"| {r.healing.night_at:%H:%M} |",
            f"С {timers.QUIET_FROM:%H:%M} до {timers.QUIET_UNTIL:%H:%M}",
            f"в команде | {registry.USUAL_LENGTH} |",
            f"списке бойцов | {registry.LONG} |",
            f"в имени | {limits.NAME_LENGTH} |",
            f"названии вещи | {limits.ITEM_LENGTH} |",
            f"текстах | {limits.TEXT_LENGTH} |",
            f"мелочь | {limits.ITEMS_IN_PLACE} |",
            f"на землю | {limits.ITEMS_ON_GROUND} |",
            f"Героев | {limits.HEROES} |",
            f"существ | {limits.CREATURES} |",
            f"на 2д6 | {limits.FIGHTERS} |",
            f"у игрока | {MOST_SAVED_ROLLS} |",
            f"кнопка | {buttons.LIFETIME.days} |",
        ],
        "rulings": [
            f"Старт: {r.character.health} здоровья, бонусы "
            + ", ".join(f"{bonus:+}" for bonus in r.character.abilities),
            f"в {r.skirmish.distance} м друг от друга, ближний бой — до {r.skirmish.reach} м",
            f"Скорость | {field.speed} |",
            f"{derived} атака",
            f"{derived} (броня − {armor.base})",
            f"{derived} Сила",
            f"без оружия | {amount(field.damage.unarmed)} |",
            f"лёгким оружием | {amount(field.damage.light)} |",
            f"дальнобойным | {amount(field.damage.ranged)} |",
            f"тяжёлым | {amount(field.damage.heavy)} |",
        ],
    }
    assert [c for name, listed in claims.items() for c in listed if c not in guide(name)] == []
