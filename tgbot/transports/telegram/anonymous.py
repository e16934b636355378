"""People who write as the group or as a channel. Telegram does not say who they are.

What one writes waits under a button «Это я». A press shows who is there, and the message then runs
as that person's own, whether it is a command, an answer to a question or a file. So the buttons
that they get, and the heroes that they make, are those of the person who will press them.
"""

from dataclasses import replace

from tgbot.campaign.person import Person
from tgbot.chat.unsigned import needs_no_author
from tgbot.game.door import Door
from tgbot.messages.envelopes import Incoming, Key, notice
from tgbot.sheets.upload import wants_upload
from tgbot.store import updates
from tgbot.store.chats import put_writer, writer_of
from tgbot.transports.telegram.arrivals import HIDDEN_ADMIN, STORED, Arrival
from tgbot.transports.telegram.chats import Chats
from tgbot.transports.telegram.members import Members
from tgbot.views import delivery

_DATA = "me."


class Anonymous:
    def __init__(self, door: Door, chats: Chats, members: Members) -> None:
        self._door, self._chats, self._members = door, chats, members

    def may_be_an_answer(self, incoming: Incoming) -> bool:
        """Whose question it answers shows only once its author is known."""
        if not incoming.anonymous or not incoming.replies_to_bot:
            return False
        campaign_id = self._door.campaign_in(incoming.chat_id)
        return bool(campaign_id and self._door.record(campaign_id).prompts)

    async def signed(self, arrival: Arrival) -> Arrival | str:
        """What to run for this arrival; or, with nothing to run, the toast for a press."""
        incoming, door = arrival.incoming, self._door
        if incoming.press and incoming.press.startswith(_DATA):
            return await self._own_up(arrival, incoming.press.removeprefix(_DATA))
        if not incoming.anonymous:
            return arrival
        if writer := writer_of(door.db, incoming.chat_id, incoming.sender.id, door.clock()):
            return _by(writer, arrival, arrival.id)
        if self._passes(arrival):
            return arrival
        if not _as_channel(incoming) and (
            author := await self._members.only_anonymous_admin(incoming.chat_id)
        ):
            return _by(_hidden(author), arrival, arrival.id)
        self._ask(arrival)
        return ""

    def _passes(self, arrival: Arrival) -> bool:
        incoming, door = arrival.incoming, self._door
        if arrival.upload and (campaign_id := door.campaign_in(incoming.chat_id)):
            as_gm = _by(_hidden(door.record(campaign_id).gms[0]), arrival, arrival.id).incoming
            if wants_upload(door, as_gm, arrival.upload.name):
                return False
        if incoming.text.startswith("/"):
            return needs_no_author(incoming.text)
        return bool(arrival.upload) or not incoming.text

    def _ask(self, arrival: Arrival) -> None:
        door, incoming = self._door, arrival.incoming
        question = delivery.WHICH_ADMIN
        if _as_channel(incoming):
            question = delivery.WHO_WRITES_AS.format(incoming.sender.name)
        with door.db.transaction():
            if updates.claim(door.db, arrival.id, door.clock()):
                stored = STORED.dump_json(arrival).decode()
                updates.keep_unsigned(door.db, arrival.id, stored, door.clock())
                key = Key(label=delivery.IT_IS_ME, data=f"{_DATA}{arrival.id}")
                door.post(notice(incoming, question).evolve(keyboard=((key,),)))

    async def _own_up(self, press: Arrival, number: str) -> Arrival | str:
        db, chat_id, presser = self._door.db, press.incoming.chat_id, press.incoming.sender.id
        stored = updates.unsigned(db, number)
        written = STORED.validate_json(stored) if stored else None
        # The question has used the update's own id, so its negative counts the one run.
        if not written or updates.has_run(db, -written.id):
            return delivery.OWNED_UP_ALREADY
        if self._chats.current(written.incoming.chat_id) != self._chats.current(chat_id):
            return delivery.OWNED_UP_ALREADY
        if _as_channel(written.incoming):
            person = press.incoming.sender
            put_writer(db, chat_id, written.incoming.sender.id, person, self._door.clock())
            return _by(person, written, -written.id)
        # Someone whom Telegram will not look up may go on: they gain no right by it.
        if await self._members.is_admin(chat_id, presser) is False:
            return delivery.ONLY_FOR_ADMINS
        return _by(_hidden(presser), written, -written.id)


def _as_channel(incoming: Incoming) -> bool:
    return incoming.sender.id != incoming.chat_id


def _hidden(author: int) -> Person:
    """An administrator's name stays hidden, as they wished."""
    return Person(id=author, name=HIDDEN_ADMIN)


def _by(sender: Person, arrival: Arrival, identity: int) -> Arrival:
    incoming = replace(arrival.incoming, sender=sender, anonymous=False, update_id=identity)
    return replace(arrival, id=identity, incoming=incoming)
