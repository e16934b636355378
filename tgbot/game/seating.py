"""Which campaign a person is playing, and what it remembers of them."""

from tgbot.campaign import calendar
from tgbot.game.request import Request
from tgbot.messages.envelopes import Incoming
from tgbot.store import campaigns, seats
from tgbot.store.database import Database

_ONLOOKERS = 50  # how many people with no hero are remembered by name


def campaign_for(db: Database, incoming: Incoming) -> int | None:
    """A group's own campaign, or in private that of the message replied to, else the chosen one."""
    if not incoming.private:
        return campaigns.in_chat(db, incoming.chat_id)
    replied, user_id = incoming.replied_campaign, incoming.sender.id
    return replied if replied in seats.held(db, user_id) else in_private(db, user_id)


def in_private(db: Database, user_id: int) -> int | None:
    """The campaign picked by /game; else a solo game with a hero, or the person's only group.

    Nobody is moved to another game unasked: among several, or after leaving the one that they
    picked, they have none until they pick.
    """
    places, solo = seats.of(db, user_id), campaigns.in_chat(db, user_id)
    if chosen := next((place for place in places if place.chosen), None):
        return None if chosen.left else chosen.campaign_id
    groups = [place.campaign_id for place in places if place.campaign_id != solo and not place.left]
    if not groups or (solo and campaigns.load(db, solo)[1].game.roster):
        return solo
    return groups[0] if len(groups) == 1 else None


def found(request: Request) -> int:
    """Start a campaign in the asker's own chat, with them as its GM."""
    person, blank = request.seat.person, request.blank
    record = blank.evolve(gms=(person.id,), people={person.id: person.name})
    first_night = calendar.night_after(request.now, record)
    record = record.evolve(calendar=record.calendar.evolve(next_night=first_night))
    campaign_id = campaigns.create(request.db, request.seat.chat_id, record, first_night)
    seats.add(request.db, campaign_id, record.gms)
    return campaign_id


def has_groups(db: Database, user_id: int) -> bool:
    return any(chat_id != user_id for chat_id in seats.held(db, user_id).values())


def remember(request: Request, incoming: Incoming) -> None:
    """Keep the speaker's name current, and forget a question that they have moved on from."""
    record, sender, username = request.record, request.seat.person, incoming.username.lower()
    if record.people.get(sender.id) != sender.name:
        needed = {*record.gms, *(c.owner for c in record.game.characters)}
        onlookers = [user for user in record.people if user not in needed][:-_ONLOOKERS]
        kept = {user: name for user, name in record.people.items() if user not in onlookers}
        request.update(people=kept | {sender.id: sender.name})
    if username and record.usernames.get(username) != sender.id:
        known = request.record.people.keys() - {sender.id}
        others = {name: user for name, user in record.usernames.items() if user in known}
        request.update(usernames=others | {username: sender.id})
    if sender.id in record.prompts:
        request.update(prompts={k: v for k, v in record.prompts.items() if k != sender.id})
    if incoming.chat_title and incoming.chat_title != record.title:
        request.update(title=incoming.chat_title)
