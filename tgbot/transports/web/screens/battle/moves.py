"""The battle's menu as buttons, each with its odds or with the reason why not."""

from dataclasses import replace

from rules.battle import system
from rules.forecast.orders import actions_left
from rules.model import actions as do
from rules.model import gear
from rules.model.character import Character
from rules.model.refusal import Refusal
from rules.russian.text import bare_name
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.reports import When
from tgbot.campaign.seen import Veiled
from tgbot.game.battle import orders
from tgbot.transports.web.parts import Block, Button, rows, strip
from tgbot.transports.web.viewer import Viewer
from tgbot.views import words
from tgbot.views.battle.forecasts import chance_of
from tgbot.views.battle.menu import Group, MenuEntry
from tgbot.views.battle.orders import describe
from tgbot.views.buttons import MOST_IN_A_LIST
from tgbot.views.denials import cause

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
