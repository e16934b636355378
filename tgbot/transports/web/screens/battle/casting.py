"""Spells, techniques and things that are cast, and the choice of their targets."""

from dataclasses import replace

from rules.battle import casting
from rules.effects import powers
from rules.model import actions as do
from rules.model.character import Character
from rules.model.tags import Power
from tgbot.campaign.reports import When
from tgbot.messages.controls import Hole, Reads
from tgbot.transports.web.parts import Block, Button, Input, Panel, Variant, form, rows
from tgbot.transports.web.screens.battle.moves import Mover
from tgbot.transports.web.viewer import Viewer
from tgbot.views.battle.menu import MenuEntry
from tgbot.views.cards import health
from tgbot.views.effects import tags


def known(viewer: Viewer, who: Character) -> list[Block]:
    buttons = []
    for power in dict.fromkeys(powers.known(who, viewer.ruleset)):
        go = viewer.to(panel=f"power:{power.name}") if viewer.seat.controls(who) else None
        note = ", ".join(tag for tag, _ in power.traits.written)
        spent = "потрачено" if powers.is_spent(who, power) else ""
        buttons.append(Button(power.name, go=go, note=note, value=spent))
    return rows("Заклинания и приёмы", buttons)


def takes_several(power: Power) -> bool:
    return power.traits.targets > 1 and not power.traits.area


def _casts(entries: list[MenuEntry], name: str) -> list[MenuEntry]:
    return [e for e in entries if isinstance(e.action, do.Cast) and e.action.power == name]


def panel(viewer: Viewer, who: Character, name: str) -> Panel | None:
    power = next((each for each in powers.known(who, viewer.ruleset) if each.name == name), None)
    if not power or not viewer.seat.controls(who):
        return None
    turn, game, about = Mover(viewer, who), viewer.game, tags.of_power(power)
    if casting.picks_its_targets(power):
        whole = [
            replace(turn.button(e), label="Применить") for e in _casts(turn.entries(who), name)
        ]
        return Panel(name, rows(turn.heading, whole), about)
    fights = bool(game.fighter(who.id))
    near = [c for c in game.characters if c.alive and not c.benched]
    choices = {}
    for target in (c for c in near if bool(game.fighter(c.id)) == fights):
        permitted = viewer.may(do.Cast(who.id, name, target.id))
        for entry in _casts(turn.entries(target), name) if permitted else ():
            button = turn.button(entry, None if power.friendly else target)
            button.label = target.name
            button.value = f"❤️ {health(target)}" if power.friendly else button.value
            choices[target.id] = button
    if takes_several(power) and any(not button.why for button in choices.values()):
        return Panel(name, _several(turn, power, choices), about)
    buttons = list(choices.values())
    if not power.friendly and turn.when is When.NOW:
        buttons += viewer.offer("Без цели", do.Cast(who.id, name), greyed=not buttons)
    return Panel(name, rows(turn.heading, buttons), about)


def _several(turn: Mover, power: Power, choices: dict[str, Button]) -> list[Block]:
    options = tuple(
        Variant(button.label, target, button.value or button.note, why=button.why)
        for target, button in choices.items()
    )
    sample, path = next(iter(choices.values())), "" if turn.when is When.NOW else "deeds.0."
    assert sample.control
    holes = (
        Hole(f"{path}target", Reads.FIRST_ID, name="targets", blank="Отметьте цели."),
        Hole(f"{path}more", Reads.OTHER_IDS, name="targets"),
    )
    button = Button("Применить", replace(sample.control, holes=holes), sample.go, tone="primary")
    chosen = Input("targets", f"Цели, до {power.traits.targets}", "some", options=options)
    return form(f"cast-{turn.me.id}", [button], chosen, title=turn.heading)
