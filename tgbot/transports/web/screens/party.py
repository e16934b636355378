"""Everyone's state, what has happened, and what lies around."""

from dataclasses import dataclass

from rules.model.character import Character
from tgbot.campaign.seen import Veiled
from tgbot.transports.web.parts import Block, JournalRow, Portrait, Where
from tgbot.transports.web.screens import journal, notebook, story
from tgbot.transports.web.screens.characters import portraits
from tgbot.transports.web.screens.things import carried, treasure
from tgbot.transports.web.viewer import Viewer

_ENTRIES = 5


@dataclass(frozen=True)
class PartyScreen:
    story: story.Story
    day: int
    notebook: list[Block]
    portraits: list[Portrait]
    piles: list[tuple[carried.Shelf, list[Block]]]
    looting: list[Block]
    journal: list[JournalRow]


def screen(viewer: Viewer) -> PartyScreen:
    everyone = viewer.game.roster + viewer.game.allies
    roster = sorted(everyone, key=lambda c: (not c.alive, c.is_npc, c.benched))
    return PartyScreen(
        story.of(viewer),
        viewer.seen.day,
        notebook.for_the_party(viewer),
        [portraits.of(viewer, who, _card(viewer, who)) for who in roster],
        treasure.piles(viewer),
        treasure.looting(viewer),
        journal.latest(viewer, _ENTRIES),
    )


def _card(viewer: Viewer, who: Character) -> Where:
    if isinstance(who, Veiled):
        return viewer.to(panel=f"character:{who.id}")
    return Where(screen="hero", who=who.id)
