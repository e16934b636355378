"""Danger rolls with their odds: one's own, those that are owed, and asking for them."""

from rules.model import actions as do
from rules.model.character import Ability, Character, Owed
from rules.model.tags import Stat
from rules.russian.text import bare_name, split_list
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.messages.controls import Hole, Reads
from tgbot.transports.web.parts import Block, Button, Panel, form, rows
from tgbot.transports.web.screens.characters import portraits
from tgbot.transports.web.viewer import Viewer
from tgbot.views import words
from tgbot.views.battle.forecasts import chance_of
from tgbot.views.buttons import MOST_IN_A_LIST
from tgbot.views.effects.owed import debts as debts_of
from tgbot.views.effects.owed import owed_buttons


def _chances(viewer: Viewer, who: Character, *checks: do.Check) -> list[str]:
    (weighed,) = viewer.ask(ask.WeighChecks(checks))
    assert isinstance(weighed, rp.DangerChances)
    return [chance_of(odds, who) for _, odds in weighed.chances]


def abilities(viewer: Viewer, who: Character, edge: bool = False, known: str = "") -> list[Button]:
    checks, buttons = [do.Check(who.id, ability, edge, known) for ability in Ability], []
    for check, chance in zip(checks, _chances(viewer, who, *checks), strict=True):
        name = words.ABILITIES[check.ability]
        (button,) = viewer.offer(name, check, seen=()) or [Button(name)]
        button.value = words.signed(portraits.in_force(viewer, who, Stat(check.ability)))
        button.note = f"успех {chance}"
        buttons.append(button)
    return buttons


def advantage_panel(viewer: Viewer, who: Character, _: str) -> Panel | None:
    if not who.alive:
        return None
    blocks = rows("", abilities(viewer, who, edge=True))
    for known in split_list(who.specialisations):
        blocks += rows(f"Специализация: {known}", abilities(viewer, who, known=known))
    return Panel("С преимуществом", blocks, who.name)


def owed(viewer: Viewer, only: Character | None) -> list[Block]:
    """This character's; or, with none named, everybody's that this person may make."""
    debts = [(who, debt) for who, debt in debts_of(viewer.seen) if only in (None, who)]
    buttons = [each for debt in debts[:MOST_IN_A_LIST] for each in _paying(viewer, *debt)]
    if buttons and not only:
        buttons += viewer.offer("Больше не ждать", do.WaiveRolls(), tone="bad")
    return rows("Ждём бросок", buttons)


def _paying(viewer: Viewer, who: Character, debt: Owed) -> list[Button]:
    buttons, label = [], f"{words.ABILITIES[debt.ability]}: {who.name}"
    for control in owed_buttons(who, debt):
        (roll,) = control.actions
        assert isinstance(roll, do.MakeOwedRoll)
        known = roll.specialisation
        note = ", ".join(filter(None, [bare_name(debt.trap), known and f"специализация «{known}»"]))
        for button in viewer.offer(label, roll, note=note, tone="primary", seen=()):
            check = do.Check(who.id, debt.ability, debt.advantage, known, debt.bonus, debt.needed)
            (button.value,) = _chances(viewer, who, check)
            buttons.append(button)
    return buttons


def asking_panel(viewer: Viewer, _: str) -> Panel | None:
    hole = Hole("checks.+.by", Reads.IDS, name="heroes", blank="Отметьте, кто бросает.")
    buttons = []
    for ability, name in words.ABILITIES.items():
        buttons += viewer.offer(name, do.AskRolls((do.Check("", ability),)), hole, tone="primary")
    heroes = portraits.ticks("Кто бросает", viewer.game.party)
    return Panel("Бросок опасности", form("asking", buttons, heroes)) if buttons else None
