"""Who is asking, in which campaign, and from where."""

from dataclasses import dataclass
from enum import Enum, auto

from rules.battle import system
from rules.model.campaign import Campaign
from rules.model.character import Character
from tgbot.campaign.person import Person
from tgbot.campaign.record import Record
from tgbot.campaign.seen import Audience
from tgbot.messages.envelopes import Incoming


class SeatRole(Enum):
    GM = auto()
    PLAYER = auto()
    SHEET = auto()  # whoever edits the spreadsheet: Google does not say who
    CLOCK = auto()


@dataclass(frozen=True, slots=True)
class Seat:
    campaign_id: int | None  # None: the chat has no game
    role: SeatRole
    person: Person
    chat_id: int
    thread_id: int | None
    private: bool = False
    is_admin: bool = False
    gms_gone: bool = False
    # The campaign's chat, for a seat out of its sight: a private chat, the app's GM screen, or the
    # GM's own spreadsheet.
    home: int | None = None
    replied: int | None = None  # the message that the request replies to

    @property
    def out_of_sight(self) -> bool:
        return self.home is not None

    @property
    def is_gm(self) -> bool:
        return self.role is SeatRole.GM

    @property
    def audience(self) -> Audience:
        backstage = self.out_of_sight and self.role is not SeatRole.PLAYER
        return Audience.GM if backstage else Audience.GROUP

    def controls(self, character: Character) -> bool:
        return self.is_gm or (character.owner == self.person.id and not character.is_npc)

    def hero(self, game: Campaign) -> Character | None:
        """This person's hero in play, or else the last one to die."""
        own = [c for c in game.characters if c.owner == self.person.id and not c.is_npc]
        return max(reversed(own), key=lambda c: (c.alive, not c.benched), default=None)

    def awaited(self, game: Campaign) -> list[Character]:
        """The fighters whose move is this person's: their own heroes, then for a GM the rest."""
        waiting = [game.character(each) for each in system.awaited(game)]
        own = sorted((c for c in waiting if c.owner == self.person.id), key=lambda c: c.benched)
        unowned = [c for c in waiting if c.is_npc or not c.owner] if self.is_gm else []
        return [c for c in own + unowned if self.controls(c)]


def seat_of(incoming: Incoming, campaign_id: int | None, home: int, record: Record) -> Seat:
    sender, is_gm = incoming.sender, incoming.sender.id in record.gms
    out_of_sight = home != incoming.chat_id or (incoming.gm_screen and is_gm)
    if out_of_sight:  # as the group knows them: an anonymous administrator stays so
        sender = Person(id=sender.id, name=record.people.get(sender.id, sender.name))
    return Seat(
        campaign_id,
        SeatRole.GM if is_gm else SeatRole.PLAYER,
        sender,
        incoming.chat_id,
        incoming.thread_id,
        incoming.private,
        incoming.is_admin and not out_of_sight,
        incoming.gms_gone,
        home if out_of_sight else None,
        incoming.replied_id,
    )
