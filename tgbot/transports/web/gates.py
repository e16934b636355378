"""Who is at the page, and whether they belong there."""

import asyncio
import hmac
import json
from dataclasses import dataclass
from datetime import timedelta
from http import HTTPStatus
from typing import Protocol
from urllib.parse import parse_qsl

from itsdangerous import BadData, URLSafeSerializer
from telegram import Bot

from tgbot.campaign.person import Person
from tgbot.game import seating
from tgbot.game.door import Door
from tgbot.store import campaigns
from tgbot.transports.telegram.members import Members, Standing

LAUNCH_LASTS = timedelta(hours=24)
LOOK_UP_SECONDS = 10

FROM_THE_CHAT = "Отправьте /app в чате игры и нажмите кнопку."
NO_GAME = f"Не нахожу игры, в которой вы участвуете. {FROM_THE_CHAT}"


class TurnedAway(Exception):
    """A request that gets these words and nothing of the game."""

    def __init__(self, status: HTTPStatus, text: str) -> None:
        super().__init__(status)
        self.status, self.text = status, text


@dataclass(frozen=True, slots=True)
class Visitor:
    campaign_id: int
    person: Person
    username: str = ""


class Gate(Protocol):
    def identify(self, proof: str) -> Visitor: ...

    async def admit(self, visitor: Visitor) -> None:
        """Raise `TurnedAway` unless they are in the campaign's chat at this moment."""


def _signed_fields(launch: str, token: str) -> dict[str, str] | None:
    """The launch data, if Telegram signed just this for our bot."""
    pairs = parse_qsl(launch, keep_blank_values=True)
    # A field that is given twice is signed twice, so it cannot be slipped in.
    signed = "\n".join(f"{key}={value}" for key, value in sorted(pairs) if key != "hash")
    secret = hmac.digest(b"WebAppData", token.encode(), "sha256")
    expected, fields = hmac.digest(secret, signed.encode(), "sha256").hex(), dict(pairs)
    genuine = hmac.compare_digest(expected.encode(), fields.get("hash", "").encode())
    return fields if genuine else None


class TelegramGate:
    """Telegram signs who opened the page. Anyone can write a link, so its campaign is a claim."""

    def __init__(self, door: Door, bot: Bot, members: Members) -> None:
        self._door, self._bot, self._members = door, bot, members

    def link(self, campaign_id: int, user_id: int) -> str:
        """The same for everyone, since Telegram adds who opened it."""
        return f"https://t.me/{self._bot.username}?startapp={campaign_id}"

    def identify(self, proof: str) -> Visitor:
        if not (launch := _signed_fields(proof, self._bot.token)):
            text = f"Приложение открывают из Telegram. {FROM_THE_CHAT}"
            raise TurnedAway(HTTPStatus.UNAUTHORIZED, text)
        age = self._door.clock().timestamp() - int(launch.get("auth_date", 0))
        if age > LAUNCH_LASTS.total_seconds():
            text = "Страница открыта больше суток. Закройте её и откройте снова из чата игры."
            raise TurnedAway(HTTPStatus.UNAUTHORIZED, text)
        user, named = json.loads(launch.get("user", "null")), launch.get("start_param", "")
        if user and not named:  # opened from the bot's profile
            named = str(seating.in_private(self._door.db, user["id"]) or "")
        if not user or not (named.isascii() and named.isdecimal() and len(named) < 16):
            raise TurnedAway(HTTPStatus.FORBIDDEN, NO_GAME)
        person = Person(id=user["id"], name=user["first_name"])
        return Visitor(int(named), person, user.get("username", ""))

    async def admit(self, visitor: Visitor) -> None:
        members, chat_id = self._members, campaigns.chat_of(self._door.db, visitor.campaign_id)
        try:
            _ = self._bot.username  # a RuntimeError until Telegram has been reached
            async with asyncio.timeout(LOOK_UP_SECONDS):
                belongs = (
                    chat_id is not None
                    and await members.admits(chat_id)
                    and await members.standing(visitor.campaign_id, visitor.person.id)
                    is Standing.IN
                )
        except (TimeoutError, RuntimeError):
            raise TurnedAway(HTTPStatus.SERVICE_UNAVAILABLE, "Нет связи с Telegram.") from None
        if not belongs:
            raise TurnedAway(HTTPStatus.FORBIDDEN, NO_GAME)


class LinkGate:
    """For a game with no accounts: whoever holds a person's link is that person."""

    def __init__(self, door: Door, secret: str) -> None:
        self._door, self._keys = door, URLSafeSerializer(secret, salt="link")

    def key(self, campaign_id: int, user_id: int) -> str:
        return self._keys.dumps([campaign_id, user_id])

    def identify(self, proof: str) -> Visitor:
        try:
            campaign_id, user_id = self._keys.loads(proof)
            name = self._door.record(campaign_id).people[user_id]
        except (BadData, KeyError):
            text = "Ссылка не подходит. Возьмите свою из терминала, где идёт игра."
            raise TurnedAway(HTTPStatus.UNAUTHORIZED, text) from None
        return Visitor(campaign_id, Person(id=user_id, name=name))

    async def admit(self, visitor: Visitor) -> None:
        """Nobody leaves the terminal's chat."""
