"""The scene and the notes, everyone's state, what has happened, and what lies around."""

from rules.battle import system
from rules.model.character import Character
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.seen import Veiled
from tgbot.game.story import NOTE_LENGTH, SCENE_LENGTH
from tgbot.messages.controls import Hole
from tgbot.transports.web.parts import Block, Button, Input, Panel, Shown, Where, form, rows
from tgbot.transports.web.screens import journal, notebook, things
from tgbot.transports.web.screens.characters import portraits
from tgbot.transports.web.viewer import Viewer
from tgbot.views import story, words
from tgbot.views.effects import owed


def screen(viewer: Viewer) -> Shown:
    everyone = viewer.game.roster + viewer.game.allies
    roster = sorted(everyone, key=lambda c: (not c.alive, c.is_npc, c.benched))
    notes = []
    for number, text in enumerate(viewer.seen.notes, 1):
        notes += viewer.offer(text, ask.RemoveNote(number), seen=("notes",))
    adding = viewer.offer("Записать", ask.AddNote(""), Hole("text"))
    recap = next(f for f in viewer.ask(ask.ShowStory("recap")) if isinstance(f, rp.Recap))
    own, others = _awaited(viewer)
    return {
        "scene": viewer.seen.scene,
        "day": viewer.seen.day,
        "notebook": notebook.for_the_party(viewer),
        "awaited": own,
        "others": others,
        "heading": story.recap_heading(recap, viewer.seen),
        "recalled": story.recalled(recap),
        "shifted": story.shifted(recap),
        "portraits": [portraits.of(viewer, who, _card(viewer, who)) for who in roster],
        "notes": notes,
        "noting": form("note", adding, Input("text", "Что мы задумали", most=NOTE_LENGTH)),
        "piles": things.piles(viewer),
        "looting": things.looting(viewer),
        "journal": journal.latest(viewer),
    }


def _card(viewer: Viewer, who: Character) -> Where:
    if isinstance(who, Veiled):
        return viewer.to(panel=f"character:{who.id}")
    return Where(screen="hero", who=who.id)


def _awaited(viewer: Viewer) -> tuple[list[Block], list[Block]]:
    """What is awaited of this person, and what of the others."""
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
