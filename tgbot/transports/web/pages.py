"""Screens as HTML, and the files of the page around them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from importlib.resources import files as package_files
from urllib.parse import parse_qsl

from jinja2 import Environment, PackageLoader, StrictUndefined

from rules.model.character import Character
from tgbot.game.recap import VISIT_SECONDS
from tgbot.messages.controls import Control
from tgbot.messages.text import Text
from tgbot.transports.web.parts import Panel, Screen, Shown, Where
from tgbot.transports.web.screens import (
    effects,
    fight,
    gm,
    growth,
    hero,
    journal,
    notebook,
    party,
    rolls,
    things,
)
from tgbot.transports.web.screens.battle import encounter, moves
from tgbot.transports.web.screens.characters import creatures, portraits
from tgbot.transports.web.viewer import Viewer

_KINDS = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_SCREENS: dict[Screen, tuple[str, Callable[[Viewer], Shown]]] = {
    "hero": ("Герой", hero.screen),
    "battle": ("Бой", fight.screen),
    "party": ("Партия", party.screen),
    "gm": ("Мастер", gm.screen),
}
# Each gets its subject, and gives None when that has gone or is not this person's to see.
_PANELS: dict[str, Callable[[Viewer, str], Panel | None]] = {
    "character": portraits.panel,
    "heroes": growth.heroes_panel,
    "condition": effects.condition_panel,
    "fighter": fight.fighter_panel,
    "slot": fight.slot_panel,
    "asking": rolls.asking_panel,
    "scene": party.scene_panel,
    "journal": journal.panel,
    "notebook": notebook.list_panel,
    "page": notebook.page_panel,
    "pile": things.pile_panel,
}
_GM_PANELS = _PANELS | {
    "bestiary": creatures.bestiary_panel,
    "creature": creatures.panel,
    "book": effects.book_panel,
    "entry": effects.entry_panel,
    "encounter": encounter.panel,
    "writing": notebook.writing_panel,
    "clock": notebook.clock_panel,
}
# These also get the character whose card is open.
_HERO_PANELS: dict[str, Callable[[Viewer, Character, str], Panel | None]] = {
    "thing": things.thing_panel,
    "coins": things.coins_panel,
    "shop": things.shop_panel,
    "rolls": rolls.advantage_panel,
    "power": moves.power_panel,
}

_templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


@dataclass(frozen=True)
class WebPage:
    html: str
    where: str  # which may not be where the reader asked to be
    back: str | None  # where Telegram's back button leads
    controls: dict[str, Control]  # by the keys that stand in the HTML

    @property
    def version(self) -> str:
        """It follows from what is shown, so it tells nothing more."""
        return blake2b(f"{self.where}{self.html}".encode(), digest_size=12).hexdigest()


def place(query: str) -> Where:
    return Where.model_validate(dict(parse_qsl(query)))


def page(viewer: Viewer) -> WebPage:
    tabs = [name for name in _SCREENS if name != "gm" or viewer.seat.is_gm]
    first = _first_screen(viewer)
    name = viewer.where.screen if viewer.where.screen in tabs else first
    viewer.where = viewer.to(screen=name)
    if not (panel := _panel(viewer)):
        viewer.where = viewer.to(panel="")
    where, back, controls = viewer.where, None, dict[str, Control]()
    if panel:
        back = viewer.to(panel="")
    elif name == "hero" and where.who:
        back = Where(screen="party")
    elif name != first:
        back = Where(screen=first)

    def offered(control: Control) -> str:
        controls[key := viewer.key(control)] = control
        return key

    screen, unread = _SCREENS[name][1](viewer), None if name == "party" else viewer.unread_for()
    html = _templates.get_template(f"{name}.html").render(
        screen,
        parts=_templates.get_template("parts.html").make_module({"offered": offered}),
        panel=panel,
        where=where,
        tabs={Where(screen=each): _SCREENS[each][0] for each in tabs},
        called=_calls(viewer) | ({} if unread is None else {"party": "новое"}),
        # Only news from before this visit, or it would shift the screen under a finger.
        returned=unread is not None and unread > VISIT_SECONDS and name == first,
    )
    return WebPage(html, where.query, back.query if back else None, controls)


def _calls(viewer: Viewer) -> dict[Screen, str]:
    """What waits on each tab."""
    calls: dict[Screen, str] = {}
    if viewer.game.battle:
        calls["battle"] = "ваш ход" if viewer.seat.awaited(viewer.game) else "идёт"
    if (own := viewer.hero) and own.alive and (own.owed or own.picks):
        calls["hero"] = "бросок" if own.owed else "выбор"
    return calls


def _first_screen(viewer: Viewer) -> Screen:
    if viewer.game.battle:
        return "battle"
    return "gm" if viewer.seat.is_gm and not viewer.hero else "hero"


def _panel(viewer: Viewer) -> Panel | None:
    kind, _, subject = viewer.where.panel.partition(":")
    if kind in _HERO_PANELS and (who := hero.subject(viewer)):
        return _HERO_PANELS[kind](viewer, who, subject)
    panels = _GM_PANELS if viewer.seat.is_gm else _PANELS
    return panels[kind](viewer, subject) if kind in panels else None


def answer(spans: Text) -> str:
    return _templates.get_template("answer.html").render(spans=spans)


@cache
def _static() -> dict[str, str]:
    folder = package_files(__package__) / "static"
    return {file.name: file.read_text("utf-8") for file in folder.iterdir() if file.is_file()}


@cache
def build() -> str:
    """Changes with the scripts and styles, so that caches and open pages let go of the old."""
    return blake2b(repr(sorted(_static().items())).encode(), digest_size=6).hexdigest()


@cache
def files() -> dict[str, tuple[str, str]]:
    """By address: the kind and the text of all that anyone may fetch."""
    shell = _templates.get_template("shell.html").render(build=build())
    listed = {name: (_KINDS.get(name.rpartition(".")[2]), text) for name, text in _static().items()}
    static = {f"/{name}": (kind, text) for name, (kind, text) in listed.items() if kind}
    return {"/": ("text/html", shell)} | static


def warm_up() -> None:
    """A template takes tens of milliseconds to compile, which no chat should wait for."""
    for name in _templates.list_templates():
        _templates.get_template(name)
