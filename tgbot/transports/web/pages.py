"""Screens as HTML, and the files of the page around them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from hashlib import blake2b
from importlib.resources import files as package_files
from typing import assert_never

from jinja2 import Environment, PackageLoader, StrictUndefined

from tgbot.messages.text import compose
from tgbot.transports.web.look import Look
from tgbot.transports.web.parts import Panel, Screen, Where
from tgbot.transports.web.screens import (
    battle,
    conditions,
    figures,
    gm,
    growing,
    hero,
    party,
    story,
    things,
)
from tgbot.transports.web.taps import Seal, Tapped

_KINDS = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_TABS: dict[Screen, str] = {"hero": "Герой", "battle": "Бой", "party": "Партия", "gm": "Мастер"}

_templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


@dataclass(frozen=True)
class Page:
    html: str
    where: str  # which may not be where the reader asked to be
    back: str | None  # where Telegram's back button leads


def page(look: Look, seal: Seal) -> Page:
    tabs = {name: label for name, label in _TABS.items() if name != "gm" or look.seat.is_gm}
    first = _first_screen(look)
    name = look.where.screen if look.where.screen in tabs else first
    look.where = look.to(screen=name)
    if not (panel := _panel(look)):
        look.where = look.to(panel="")
    where, back = look.where, None
    if panel:
        back = look.to(panel="")
    elif name == "hero" and where.who:
        back = Where(screen="party")
    elif name != first:
        back = Where(screen=first)
    html = _templates.get_template(f"{name}.html").render(
        parts=_templates.get_template("parts.html").make_module({"sealed": seal.tap}),
        screen=_screen(look, name),
        panel=panel,
        where=where,
        back=back,
        tabs={Where(screen=each): label for each, label in tabs.items()},
        called=_calls(look),
    )
    return Page(html, where.query, back.query if back else None)


def _calls(look: Look) -> dict[Screen, str]:
    """What waits on each tab."""
    calls: dict[Screen, str] = {}
    if look.game.battle:
        calls["battle"] = "ваш ход" if look.seat.awaited(look.game) else "идёт"
    if look.hero and look.hero.alive and (look.hero.owed or look.hero.picks):
        calls["hero"] = "бросок" if look.hero.owed else "выбор"
    return calls


def _first_screen(look: Look) -> Screen:
    if look.game.battle:
        return "battle"
    return "gm" if look.seat.is_gm and not look.hero else "hero"


def _screen(look: Look, name: Screen) -> object:
    match name:
        case "hero":
            return hero.screen(look)
        case "battle":
            return battle.screen(look)
        case "party":
            return party.screen(look)
        case "gm":
            return gm.screen(look)
        case _:
            assert_never(name)


def _panel(look: Look) -> Panel | None:
    """None also when what it was about has gone."""
    kind, _, subject = look.where.panel.partition(":")
    panels: dict[str, Callable[[], Panel | None]] = {
        "figure": partial(figures.panel, look, subject),
        "fighter": partial(battle.fighter_panel, look, subject),
        "condition": partial(conditions.panel, look, subject),
        "scene": partial(story.scene_panel, look),
        "slot": partial(battle.slot_panel, look, subject),
        "ground": partial(party.ground_panel, look, subject),
        "encounter": partial(gm.encounter_panel, look),
        "asking": partial(gm.asking_panel, look),
        "heroes": lambda: Panel("Другой герой", growing.making(look)),
    }
    if who := hero.subject(look):
        panels |= {
            "thing": partial(things.panel, look, who, subject),
            "purse": partial(things.purse, look, who),
            "shop": partial(things.shop, look, who),
            "rolls": partial(hero.rolls_panel, look, who),
            "power": partial(hero.power_panel, look, who, subject),
        }
    return panels[kind]() if kind in panels else None


def answer(tapped: Tapped, seal: Seal) -> str:
    questions = [b for row in tapped.reply.rows for b in row if b.group == "answer"]
    return _templates.get_template("answer.html").render(
        spans=compose([[*tapped.reply.spans], [*tapped.for_gm.spans]]),
        questions=[(b.label, seal.tap(b, tapped.aside)) for b in questions],
    )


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
