"""Tabs drawn as text, and what the finder makes of them."""

import re
from functools import cache
from textwrap import dedent

from config.vocabulary import load_vocabulary
from sheets_sync.importing.corrections import Correction
from sheets_sync.importing.reading import read_source
from sheets_sync.importing.vocabulary import Vocabulary
from sheets_sync.tabs.grid import from_rows
from sheets_sync.tabs.pages import SheetPage
from tests.playing import default_rules


@cache
def vocabulary():
    return Vocabulary(load_vocabulary("headers"))


def rows_of(drawn):
    """Cells are parted by «|», and «¶» is a line end inside a cell."""
    lines = dedent(drawn).strip("\n").splitlines()
    texts = [[text.strip().replace("¶", "\n") for text in line.split("|")] for line in lines]
    return [[int(t) if re.fullmatch(r"-?\d+", t) else t for t in line] for line in texts]


def pages_of(tabs):
    tabs = {"Лист1": tabs} if isinstance(tabs, str) else tabs
    return [SheetPage(title, from_rows(rows_of(drawn))) for title, drawn in tabs.items()]


def find(tabs, *corrections):
    pages = tabs if isinstance(tabs, list) else pages_of(tabs)
    given = [Correction(*each) for each in corrections]
    return read_source(pages, given, vocabulary(), default_rules())


def by_name(found):
    return {each.name: {k: v for k, v in each.values.items() if k != "name"} for each in found}


def heroes(tabs, *corrections):
    return by_name(find(tabs, *corrections).heroes)


def left_out(found):
    return [(each.kind, each.name) for each in found.omissions]


def choices(found):
    return [(c.kind.name, c.who or c.about, c.chosen, *c.others) for c in found.choices]
