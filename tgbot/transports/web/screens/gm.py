"""The GM's desk: undo, the battle, everyone's health, experience, rest and what is prepared."""

from dataclasses import replace

from rules.model import actions as do
from rules.model.character import Role
from rules.russian.text import clip, tidy
from tgbot import actions as ask
from tgbot.messages.controls import Hole, Reads
from tgbot.transports.web.parts import Block, Button, Shown, form, rows, strip
from tgbot.transports.web.screens import fight, rolls
from tgbot.transports.web.screens.characters import portraits
from tgbot.transports.web.viewer import Viewer
from tgbot.views.journal import told

_MOST_AWARDS = 8


def screen(viewer: Viewer) -> Shown:
    game = viewer.game
    npcs = (c for c in game.characters if c.role is Role.NPC and c.alive)
    # Enemies who are fighting are a tap away on the battle's screen.
    present = [*game.party, *(c for c in npcs if c.ally or not game.fighter(c.id))]
    present += [hero for hero in game.roster if not hero.alive]
    if game.battle:
        starts = [Button("Подкрепление…", go=viewer.to(panel="encounter:"))]
    else:
        starts = [Button("Собрать бой…", go=viewer.to(panel="encounter:"), tone="primary")]
    starts.append(Button("Тетрадь…", go=viewer.to(panel="notebook:")))
    if game.party:
        starts.append(Button("Попросить бросок…", go=viewer.to(panel="asking:")))
    prepared = [
        Button("Бестиарий", go=viewer.to(panel="bestiary:"), note="Свои существа"),
        Button("Справочник", go=viewer.to(panel="book:"), note="Вещи, заклинания, состояния"),
    ]
    tended = [portraits.of(viewer, who, viewer.to(panel=f"character:{who.id}")) for who in present]
    running = _awards(viewer) + _rests(viewer) + rows("Подготовка втайне", prepared)
    return {
        "undo": _undo(viewer),
        "fighting": fight.tools(viewer) + strip("", starts) + rolls.owed(viewer, None),
        "portraits": tended,
        "running": running + _settings(viewer),
    }


def _undo(viewer: Viewer) -> Button:
    if not (entry := viewer.last_command()):
        return Button("Отменить", note="Отменять пока нечего.")
    author = f"{entry.author}, втайне" if entry.backstage else entry.author
    note = f"{author}: {clip(tidy(told(entry)), 200)}"
    return viewer.offer("Отменить", ask.Undo((entry.id,)), note=note, tone="bad", seen=())[0]


def _awards(viewer: Viewer) -> list[Block]:
    hole = Hole("heroes", Reads.IDS, blank="Отметьте, кому дать опыт.")
    amounts = range(1, min(viewer.ruleset.growth.max_award, _MOST_AWARDS) + 1)
    buttons = [b for xp in amounts for b in viewer.offer(f"Опыт +{xp}", do.Award(xp), hole)]
    heroes = portraits.ticks("Кому", viewer.game.party)
    return form("xp", buttons, heroes, title="Опыт") if heroes.options else []


def _rests(viewer: Viewer) -> list[Block]:
    buttons = viewer.offer("Ночь", do.Night(viewer.seen.settings.rations))
    buttons += viewer.offer("Полный отдых", do.FullRest(night=True))
    if viewer.game.safe_since:
        buttons += viewer.offer("Покинуть убежище", do.Shelter(None))
    else:
        buttons += viewer.offer("В убежище", do.Shelter(None), Hole("since", Reads.NOW))
    return strip("Отдых", buttons)


def _settings(viewer: Viewer) -> list[Block]:
    settings, buttons = viewer.seen.settings, []
    switches = {
        "hidden": "Скрывать числа НПС",
        "auto": "НПС ходят сами",
        "rations": "Ужин тратит паёк",
        "paused": "Пауза",
    }
    for name, label in switches.items():
        on = getattr(settings, name)
        offered = viewer.offer(label, ask.ChangeSetting(name, not on), seen=())
        buttons += [replace(button, switch=on) for button in offered]
    return rows("Настройки", buttons)
