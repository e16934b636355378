"""Orders and the autopilot: the same buttons as in a turn, for a turn that has yet to come."""

from dataclasses import replace

from rules.battle import system
from rules.forecast import orders
from rules.model.actions import RuleAction
from rules.model.character import Character
from tgbot import actions as ask
from tgbot.actions import Action
from tgbot.game.battle.orders import of as order_of
from tgbot.messages.controls import Control, Say
from tgbot.transports.web.look import Look, group, line
from tgbot.transports.web.parts import Deed, Group, Tone
from tgbot.views.battle.orders import describe


class Rehearsal(Look):
    """Judges actions as if this fighter's turn had come, and offers them as orders."""

    def __init__(self, look: Look, me: Character) -> None:
        change, standing = look.change, order_of(look.seen, me.id)
        game = orders.rehearsal(change.game, me.id, look.ruleset)
        super().__init__(replace(change, record=change.record.evolve(game=game)), look.where)
        self.adds = bool(standing and orders.actions_left(change.game, standing, look.ruleset) > 0)
        self._me = me

    def offer(
        self,
        label: str,
        command: Control,
        action: RuleAction,
        note: str = "",
        tone: Tone = "",
        stays: bool = False,
        greyed: bool = True,
    ) -> list[Deed]:
        if not isinstance(action, orders.Orderable):
            return []
        return super().offer(label, self._ordered(command), action, note, tone, stays, greyed)

    def form(
        self, label: str, command: Control, like: Action, tone: Tone = "", stays: bool = False
    ) -> list[Deed]:
        return super().form(f"Приказ: {label.lower()}", self._ordered(command), like, tone, stays)

    def _ordered(self, command: Control) -> Control:
        said = command.does
        assert isinstance(said, Say)
        text = " ".join(["order", *["ещё"] * self.adds, said.text])
        return Control("", Say(text, said.answers), seen=_paths(self._me))


def _paths(me: Character) -> tuple[str, ...]:
    return f"orders/{me.id}", f"orders/{me.id}/deeds"


def turn_of(look: Look, me: Character) -> tuple[Look, str]:
    """What to judge this fighter's actions by, and a heading that says so."""
    if not look.game.fighter(me.id) or me.id in system.awaited(look.game):
        return look, ""
    rehearsal = Rehearsal(look, me)
    return rehearsal, "Добавить к приказу" if rehearsal.adds else "Приказ на следующий ход"


def standing(look: Look, me: Character) -> list[Group]:
    if not (order := order_of(look.seen, me.id)):
        return []
    command = line("order отмена", me, None, *_paths(me))
    deeds = look.form("Отменить приказ", command, ask.CancelOrder(me.id), "bad")
    said = describe(order, look.seen)
    return group("Приказ", deeds, note=f"{said[0].upper()}{said[1:]}", compact=True)


def autopilot(look: Look, who: Character) -> list[Group]:
    if who.is_npc or not who.alive:
        return []
    on = who.id in look.seen.away
    command = line(f"away {'нет' if on else 'да'}", who)
    deeds = look.form("В отлучке", command, ask.SetAutopilot(who.id, not on), stays=True)
    return group("", [replace(deed, switch=on, note="В бою за героя ходит бот") for deed in deeds])
