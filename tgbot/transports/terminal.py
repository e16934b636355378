"""The same game in a terminal, with a workbook for its sheet."""

import re
import zlib
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from textwrap import indent

from config.settings import WORKBOOK
from rules.russian.text import fold, tidy
from tgbot.campaign.person import Person
from tgbot.chat.dispatch import Dispatcher
from tgbot.chat.notebook import files
from tgbot.game.clock import run_due
from tgbot.game.dice import QueuedDice
from tgbot.game.door import Door
from tgbot.messages.envelopes import Incoming, Key, Outgoing
from tgbot.messages.field_picture import FieldPicture
from tgbot.messages.text import Style, Text
from tgbot.picture.text import as_text
from tgbot.sheets.local import sync_workbook
from tgbot.store import buttons, outbox, sent
from tgbot.transports import deferred

CHAT = -1
_NEWEST = 1  # the id of our newest message in each chat, the only one that can be replied to

_SPEECH = re.compile(
    r"([^:/\[]{1,64}?)(?:\s*\((лично|в ответ|лично,? в ответ|в ответ,? лично)\))?:\s*(.*)"
)
_DICE = re.compile(r":dice((?:[\s,]+0*[1-9]\d{0,5})*)")
_WAIT = re.compile(r":wait\s+(\d{1,5})\s*([mhмч])")


class TerminalClock:
    """Real time plus what `:wait` has added. From a given start, only `:wait` moves it."""

    def __init__(self, start: datetime | None = None) -> None:
        self._start, self.waited = start and start.astimezone(UTC), timedelta()

    def __call__(self) -> datetime:
        return (self._start or datetime.now(UTC)) + self.waited


def person(name: str) -> Person:
    """A name is the same person in every run."""
    return Person(id=zlib.crc32(fold(name).encode()) + 1, name=tidy(name))


class Terminal:
    def __init__(
        self, door: Door, clock: TerminalClock, dice: QueuedDice, folder: Path | None = None
    ) -> None:
        """With no folder, there is no workbook and files are not saved."""
        self._door, self._clock, self._dice, self._folder = door, clock, dice, folder
        self.dispatcher = Dispatcher(door)
        self._owner: Person | None = None
        self._speaker = person("Мастер")
        self._in_private = False
        self._names: dict[int, str] = {}
        self.faults: list[Exception] = []

    def feed(self, line: str) -> list[str]:
        """Play one line, or with an empty one just catch up; return the answers."""
        notes = self.play(line.strip()) if line.strip() else []
        self._catch_up()
        messages = outbox.drain(self._door.db)
        for chat, last in {message.chat_id: message for message in messages}.items():
            shown = sent.Shown(
                message_id=_NEWEST,
                keyboard=last.keyboard,
                entries=last.entries,
                campaign_id=last.of_campaign,
            )
            sent.put(self._door.db, chat, shown, self._clock())
        return notes + [self._show(message) for message in messages]

    def _catch_up(self) -> None:
        """Edits are read before a night runs, and its healing is written after."""
        self._sync()
        for campaign_id in self._door.due():
            run_due(self._door, campaign_id)
            self._sync()

    def _sync(self) -> None:
        if self._folder and (campaign_id := self._door.campaign_in(CHAT)):
            sync_workbook(self._door, campaign_id, self._folder / WORKBOOK)

    def play(self, line: str) -> list[str]:
        """The answers stay in the outbox; only what is not a message comes back."""
        if faces := _DICE.fullmatch(line):
            self._dice.load(map(int, re.findall(r"\d+", faces[1])))
            return []
        if wait := _WAIT.fullmatch(line):
            self._clock.waited += timedelta(minutes=int(wait[1]) * (60 if wait[2] in "hч" else 1))
            return []
        if line.startswith(":file "):
            return self._send_file(Path(line.removeprefix(":file ").strip(' "')))
        if line.startswith(":"):
            return ["Здесь есть только «:dice 4 4», «:wait 24h» (или 30m) и «:file тетрадь.md»."]
        how = ""
        if speech := _SPEECH.fullmatch(line):
            self._speaker, how, line = person(speech[1]), speech[2] or "", speech[3]
            self._in_private = "лично" in how
            self._names[self._speaker.id] = self._speaker.name
        chat = self._speaker.id if self._in_private else CHAT
        self._owner = self._owner or self._speaker
        press = None
        if label := re.fullmatch(r"\[(.+)\]", line):
            if not (press := buttons.newest_labelled(self._door.db, chat, label[1])):
                return [f"Кнопки «{label[1]}» нет."]
            line = ""
        private, is_owner = self._in_private, self._speaker.id == self._owner.id
        incoming = Incoming(
            chat, self._speaker, line, press, private=private, is_admin=is_owner or private
        )
        if "в ответ" in how:
            incoming = self._as_reply(incoming)
        answer = self.dispatcher.handle(incoming)
        self.faults += filter(None, [answer.fault])
        return [f"(всплывает: {answer.toast})"] if answer.toast else []

    def _send_file(self, path: Path) -> list[str]:
        """To the notebook, in private, from whoever spoke last."""
        try:
            data = path.read_bytes()
        except OSError:
            return [f"Не могу открыть файл {path}."]
        incoming = Incoming(self._speaker.id, self._speaker, private=True)
        files.receive_at_once(self._door, incoming, data, path.name)
        return []

    def _as_reply(self, incoming: Incoming) -> Incoming:
        shown = sent.find(self._door.db, incoming.chat_id, _NEWEST)
        campaign_id = shown.campaign_id if shown else None
        return replace(
            incoming, replies_to_bot=True, replied_id=_NEWEST, replied_campaign=campaign_id
        )

    def _show(self, message: Outgoing) -> str:
        if isinstance(message.attachment, FieldPicture):
            lines = [as_text(message.attachment), _text(message.spans)]
        else:
            rendered = deferred.render(message, self._door.ruleset)
            lines = [_text(rendered.spans)]
            if rendered.file is not None and self._folder:
                (self._folder / rendered.filename).write_bytes(rendered.file)
                lines.append(f"📎 {self._folder / rendered.filename}")
        if message.secret and message.secret.for_gm:
            lines.insert(0, "(лично мастеру)")
        elif message.chat_id != CHAT:
            lines.insert(0, f"(лично: {self._name(message)})")
        lines += ["  " + " ".join(map(_key, row)) for row in message.keyboard]
        return "\n".join(filter(None, lines))

    def _name(self, message: Outgoing) -> str:
        known = self._door.record(message.secret.campaign_id).people if message.secret else {}
        return (known | self._names).get(message.chat_id, "игроку")


def _key(key: Key) -> str:
    return f"[{key.label}] {key.url}".rstrip()


def _text(spans: Text) -> str:
    quoted = (Style.QUOTE, Style.FOLDED)
    return "".join(indent(s.text, "│ ") if s.style in quoted else s.text for s in spans)
