"""The battle's menu and a character's powers as buttons, each with its odds or why not."""

from dataclasses import replace

from rules.battle import casting, system
from rules.effects import powers
from rules.forecast.orders import actions_left
from rules.model import actions as do
from rules.model import gear
from rules.model.character import Character
from rules.model.refusal import Refusal
from rules.model.tags import Power
from rules.russian.text import bare_name
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.reports import When
from tgbot.campaign.seen import Veiled
from tgbot.game.battle import orders
from tgbot.messages.controls import Hole, Reads
from tgbot.transports.web.parts import Block, Button, Input, Panel, Variant, form, rows, strip
from tgbot.transports.web.viewer import Viewer
from tgbot.views import words
from tgbot.views.battle.forecasts import chance_of
from tgbot.views.battle.menu import Group, MenuEntry
from tgbot.views.battle.orders import describe
from tgbot.views.buttons import MOST_IN_A_LIST
from tgbot.views.cards import health
from tgbot.views.denials import cause
from tgbot.views.effects import tags

_HEADINGS = {When.NOW: "", When.ORDER: "Приказ на следующий ход", When.MORE: "Добавить к приказу"}


def _when(viewer: Viewer, me: Character) -> When:
    if not viewer.game.fighter(me.id) or me.id in system.awaited(viewer.game):
        return When.NOW
    order = orders.of(viewer.seen, me.id)
    unfinished = order and actions_left(viewer.game, order, viewer.ruleset) > 0
    return When.MORE if unfinished else When.ORDER


def standing_order(viewer: Viewer, me: Character) -> list[Block]:
    if not (order := orders.of(viewer.seen, me.id)):
        return []
    cancel, seen = ask.CancelOrder(me.id), (f"orders/{me.id}",)
    said = describe(order, viewer.seen)
    buttons = viewer.offer("Отменить приказ", cancel, tone="bad", seen=seen)
    return strip("Приказ", buttons, f"{said[0].upper()}{said[1:]}")


class Mover:
    """A character's moves: of this turn, or of an order for the next, judged as if it had come."""

    def __init__(self, viewer: Viewer, me: Character) -> None:
        self.me, self.when = me, _when(viewer, me)
        self.heading, self.viewer = _HEADINGS[self.when], viewer.rehearsing(me.id, self.when)
        # Unlike the chat's, a page's order is for the battle just as it was shown.
        self._seen = ("battle", f"characters/{me.id}", f"orders/{me.id}")

    def entries(self, target: Character | None = None) -> list[MenuEntry]:
        return self.viewer.menu(self.me.id, self.when, target.id if target else None)

    def button(self, entry: MenuEntry, target: Character | None = None) -> Button:
        """The odds of a power that strikes an area are for this one `target`."""
        action, refusal = entry.action, entry.refusal
        control = replace(entry.control, seen=self._seen)
        button = Button(entry.title, control, self.viewer.to(panel=""))
        if target and target.id != self.me.id and isinstance(action, do.Attack | do.Cast):
            if not action.target:
                action = replace(action, target=target.id)
                refusal = refusal or self.viewer.refusal(action)
            if not refusal:
                button.value, button.note = self.odds(action)
        button.why = cause(refusal) if refusal else ""
        if isinstance(action, do.Flee):
            button.tone = "bad"
        elif entry.group is Group.STRIKE:
            held = gear.weapon(self.me, self.viewer.ruleset).item
            button.label += f": {bare_name(held) if held else 'без оружия'}"
            button.tone = "primary"
        return button

    def odds(self, action: do.Attack | do.Cast) -> tuple[str, str]:
        """As /odds would give them: the chance to hit, and what a hit comes to."""
        try:
            (fact,) = self.viewer.ask(ask.WeighAttack(action))
        except Refusal:  # nothing is rolled against that target
            return "", ""
        if not isinstance(fact, rp.AttackChances):  # it would tell of a secret
            return "", ""
        hit, found = chance_of(fact.odds.hit, fact.who, fact.target), fact.odds
        if isinstance(fact.target, Veiled) or isinstance(fact.who, Veiled):
            return "", hit.capitalize()
        parts = [f"Урон в среднем {words.decimal(found.mean_damage)}"] if found.mean_damage else []
        if found.kill:
            parts.append(f"убьёт: {words.percent(found.kill)}")
        return hit, " · ".join(parts)

    def untargeted(self) -> list[Block]:
        buttons, searches = list[Button](), list[Button]()
        for entry in self.entries():
            match entry.action:
                case do.Attack() | do.Cast() | do.Step() | do.Move(other=str()):
                    continue
                case do.Fetch():
                    searches.append(self.button(entry))
                case _:
                    buttons.append(self.button(entry))
        searching = strip("Искать в рюкзаке", searches[:MOST_IN_A_LIST])
        return rows(self.heading or "Без цели", buttons) + searching


def known_powers(viewer: Viewer, who: Character) -> list[Block]:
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


def power_panel(viewer: Viewer, who: Character, name: str) -> Panel | None:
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
