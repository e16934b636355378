"""Notes as Obsidian keeps them."""

import random

import pytest

from tgbot.campaign.notebook import markdown, tables
from tgbot.campaign.notebook.page import LineKind


def only(text):
    (page,) = markdown.read(f"# Склеп\n{text}").pages
    return page


@pytest.mark.parametrize(
    ("text", "quotations"),
    [
        pytest.param("> видно\nтайна", "видно", id="an unmarked line straight below"),
        pytest.param(">раз\n>\n> два\n\nтайна\n> три", "раз\n\nдва\n\nтри", id="paragraphs"),
        pytest.param("> [!note] тайна\n> тайна", "", id="a callout"),
        pytest.param("> [!GM]- тайна\nтайна\n> тайна\n\n> видно", "видно", id="a lazy callout"),
        pytest.param("> [!Quote]+ Письмо\n> видно", "Письмо\nвидно", id="a quotation's callout"),
        pytest.param("> видно\n> [!secret]\n> тайна", "видно", id="a callout in a quotation"),
        pytest.param("> видно\n> > [!tip]\n> > тайна", "видно", id="a nested callout"),
        pytest.param("> [!tip]\n> > [!quote]\n> > тайна", "", id="a quotation in a callout"),
        pytest.param("> видно %%тайна%% и<!-- тайна -->", "видно  и", id="comments"),
        pytest.param("%%\n> тайна\n%%\n> видно %%тайна\n> тайна", "видно", id="long comments"),
        pytest.param("```\n> тайна\n# тайна\n```\n\n    > тайна", "", id="code"),
        pytest.param("- > тайна\n  > тайна\n- пункт\n  > видно", "видно", id="in a list"),
        pytest.param("> [[Тайна|вниз]] ![[тайна.png]] ^id-1", "вниз", id="links"),
        pytest.param("> <b>*видно*</b> /hp -1", "<b>*видно*</b> /hp -1", id="markup is text"),
    ],
)
def test_only_quotations_are_for_players(text, quotations):
    assert only(text).quotations == quotations


def test_commands_stand_on_lines_of_their_own_and_in_lists():
    text = (
        "/xp 1\n- /xp 2\n\t- [ ] /battle [[Ганс]]\n\n1. /hp@our_bot -1 %%потом%%\n\n"
        "> [!gm]\n> /rest\n\n> /no\n\n`/no`\n```\n/no\n```\n%%\n/no\n%%\n/вздох/\nа /no\n/usr/bin"
    )
    commands = [line.text for line in markdown.lines_of(text) if line.kind is LineKind.COMMAND]
    assert commands == ["xp 1", "xp 2", "battle Ганс", "hp -1", "rest"]


def test_each_heading_of_any_depth_starts_a_page():
    text = (
        "---\ntags: [игра]\n# no\n---\nВступление.\n\n#\xa0**Дом**\n### Клад\nраз\n#тег\n"
        "/xp 1\n---\n\nСад\n===\n## Клад\nдва\n%%\n# no\n%%\n"
    )
    written = markdown.read(text, "Файл")
    assert [page.title for page in written.pages] == ["Файл", "Дом", "Клад", "Сад", "Клад (Сад)"]
    assert (written.renamed, written.has_properties) == (("Клад (Сад)",), True)


@pytest.mark.parametrize(
    ("text", "title"), [("Колодец:\n> глубокий", "Колодец"), ("> письмо\nтайна", "Без названия")]
)
def test_text_with_no_heading_is_one_page(text, title):
    assert [page.title for page in markdown.read(text).pages] == [title]


def test_what_is_written_reads_back_the_same():
    lines = ["# А", "## Б", "### А", "", "> в", "г", "/xp 1", "1. д", "```", "%%", "---", "- е"]
    for chance in map(random.Random, range(300)):
        pages = markdown.read("\n".join(chance.choices(lines, k=12)), "Файл").pages
        again = markdown.read(markdown.written(pages)).pages
        assert [(p.title, p.quotations) for p in again] == [(p.title, p.quotations) for p in pages]
        assert markdown.written(again) == markdown.written(pages)


@pytest.mark.parametrize(
    ("text", "dice", "rows"),
    [
        ("1-4. а\n5–6) б", (1, 6), 2),
        ("1. а\n   и ещё\n1. б\n1. в", (1, 3), 3),
        ("| 2д6 | Что |\n|:--|--|\n| 2-7 | [[А\\|б]] |\n| 8-12 | в |", (2, 6), 2),
        ("*Без повторов.*\n\n01-50: а\n51-00: б", (1, 100), 2),
        ("11-36. а\n41-66. б", (1, 66), 2),
        ("3-9 — а\n10-18 — б", (3, 6), 2),
    ],
)
def test_a_tables_numbers_give_its_dice(text, dice, rows):
    table = tables.table_in(text)
    assert (table.dice, len(table.rows)) == (dice, rows)


@pytest.mark.parametrize("text", ["Слухи:\n1. а", "1. а\n> б", "| 1 | а | б |", "1.5 метра", ""])
def test_anything_more_is_no_table(text):
    assert tables.table_in(text) is None
