"""The scene, the notes, and what a returning person has missed."""

from dataclasses import dataclass

from rules.battle import system
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.game.story import NOTE_LENGTH, SCENE_LENGTH
from tgbot.messages.controls import Hole
from tgbot.transports.web.parts import Block, Button, Input, Panel, Where, form, rows
from tgbot.transports.web.viewer import Viewer
from tgbot.views import story, words
from tgbot.views.effects import owed


@dataclass(frozen=True)
class Story:
    scene: str
    edit: Where
    awaited: tuple[list[Block], list[Block]]  # of this person, and of the others
    heading: tuple[str, str]
    recalled: list[str]
    shifted: list[str]
    notes: list[Button]
    noting: list[Block]


def of(viewer: Viewer) -> Story:
    notes = [
        button
        for number, text in enumerate(viewer.seen.notes, 1)
        for button in viewer.offer(text, ask.RemoveNote(number), seen=("notes",))
    ]
    adding = viewer.offer("Записать", ask.AddNote(""), Hole("text"))
    recap = next(f for f in viewer.ask(ask.ShowStory("recap")) if isinstance(f, rp.Recap))
    return Story(
        viewer.seen.scene,
        viewer.to(panel="scene:"),
        _awaited(viewer),
        story.recap_heading(recap, viewer.seen),
        story.recalled(recap),
        story.shifted(recap),
        notes,
        form("note", adding, Input("text", "Что мы задумали", most=NOTE_LENGTH)),
    )


def _awaited(viewer: Viewer) -> tuple[list[Block], list[Block]]:
    game, own, others = viewer.game, [], []
    kinds = {
        "Ход": [game.character(each) for each in system.awaited(game)],
        "Бросок": list(dict.fromkeys(who for who, _ in owed.debts(viewer.seen))),
        "Выбор улучшения": [hero for hero in game.party if hero.picks],
    }
    for kind, everyone in kinds.items():
        mine = [who for who in everyone if viewer.seen.player_of(who) == viewer.seat.person.id]
        if mine:
            card = Where(screen="hero", who="" if mine[0] is viewer.hero else mine[0].id)
            go = Where(screen="battle") if kind == "Ход" else card
            own.append(Button(f"{kind}: {words.names(mine)}", go=go))
        if rest := [who for who in everyone if who not in mine]:
            others.append(Button(f"{kind}: {words.names(rest)}"))
    return rows("Ждут вас", own), rows("Кого ждём", others)


def scene_panel(viewer: Viewer, _: str) -> Panel:
    hole = Hole("text", optional=True)
    saving = viewer.offer("Сохранить", ask.SetScene(""), hole, tone="primary", seen=("scene",))
    text = Input("text", "Где мы и что вокруг", "lines", viewer.seen.scene, SCENE_LENGTH)
    return Panel("Сцена", form("scene", saving, text))
