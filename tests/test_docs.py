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
GUIDES = [page for page in PAGES if page.is_relative_to(ROOT / "docs" / "ru")]
EVENING = """\
Мастер: /start
Мастер: [Первое приключение]
Аня: /new Торин 2 1 0
Аня: /kit воин
Боря: /new Мира 0 2 1
Боря: /kit лучник
Мастер (лично): /page Гать
Мастер (лично): [/trap]
:dice 5 5 2 3
Аня: [Бросить: Торин]
Боря: [Бросить: Мира]
Мастер: /set Мира скорость 3
:dice 4 4 4 3 2 1
Мастер: /field Торин на 2, Мира на 5 против багорщик на 1, багорщик на 2, багорщик на 6
:dice 13 1 2
Боря (в ответ): стреляю в первого багорщика"""


def read(name):
    return (ROOT / name).read_text("utf-8")


def anchors(page):
    """As GitHub makes them of headings."""
    titles = re.findall(r"(?m)^#+ (.+)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def test_the_readmes_evening_is_what_the_bot_says():
    chat = Chat()
    played = "".join(f"> {line}\n{chat.play(line)}\n" for line in EVENING.splitlines())
    blocks = re.findall(r"```text\n(.*?)```", read("README.md"), re.DOTALL)
    exchanges = [exchange for block in blocks for exchange in block.split("\n\n")]
    assert exchanges
    assert [exchange for exchange in exchanges if exchange not in played] == []


def test_the_guides_name_every_command_and_no_other():
    guides = " ".join(page.read_text("utf-8") for page in GUIDES)
    named = set(re.findall(r"`/([a-z]++)(?!/)", guides))
    botfather = {"newbot", "newapp", "mybots", "setprivacy", "setinline", "revoke"}
    assert named - {"r"} - botfather == {command.name for command in registry.commands()}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', page.read_text("utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_first_page_leads_to_every_guide():
    first = ROOT / "docs/ru/first-evening.md"
    linked = {first.parent / path for path in re.findall(r"\]\((.+?)\)", first.read_text("utf-8"))}
    assert set(GUIDES) - linked == {first}


def test_pages_that_the_program_names_exist():
    sources = [*ROOT.glob("tgbot/**/*.py"), ROOT / ".env.example", ROOT / "docs/prival.service"]
    named = {m for s in sources for m in re.findall(r"docs/[\w/-]+\.md", s.read_text("utf-8"))}
    assert named
    assert [path for path in named if not (ROOT / path).exists()] == []


def test_the_house_rules_example_loads(tmp_path):
    example = re.search(r"```toml\n(.*?)```", read("docs/house-rules.md"), re.DOTALL)[1]
    (tmp_path / "house.toml").write_text(example, "utf-8")
    ruleset = load_ruleset(tmp_path / "house.toml")
    assert (ruleset.rolls.danger, ruleset.bestiary["goblin"].name) == (9, "Гоблин")


def test_the_changelog_begins_with_this_version():
    version = tomllib.loads(read("pyproject.toml"))["project"]["version"]
    assert re.search(r"(?m)^## (\S+)", read("CHANGELOG.md"))[1] == version
