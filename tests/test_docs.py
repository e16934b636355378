"""The docs say what the bot does."""

import re
import tomllib
from pathlib import Path

import pytest

from config.ruleset import load_ruleset
from tests.playing import Chat
from tgbot.chat import registry

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]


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


def test_the_changelog_begins_with_this_version():
    version = tomllib.loads(read("pyproject.toml"))["project"]["version"]
    assert re.search(r"(?m)^## (\S+)", read("CHANGELOG.md"))[1] == version
