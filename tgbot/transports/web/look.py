"""One person's look at the game. Whatever a screen may show or offer, it asks here.

Nothing is decided in this package: `audiences` says what is seen, and a button is offered or greyed
out by trying its action on the path that a command takes.
"""

import re
from collections.abc import Iterable

from rules.model.actions import RuleAction
from rules.model.character import Character
from rules.model.refusal import Refusal
from tgbot import actions as ask
from tgbot.actions import Action, ShowStory
from tgbot.campaign import reports as rp
from tgbot.campaign.denial import Denied
from tgbot.campaign.journal import Entry
from tgbot.campaign.reports import Fact
from tgbot.game import undo
from tgbot.game.change import Change
from tgbot.game.perform import perform
from tgbot.game.permissions import permit
from tgbot.messages.controls import Control
from tgbot.transports.web.parts import Deed, Field, Group, Happening, Tone, Where
from tgbot.views import refusals
from tgbot.views.buttons import act
from tgbot.views.journal import told


class Look:
    def __init__(self, change: Change, where: Where) -> None:
        self.change, self.where = change, where
        self.seat, self.ruleset, self.now = change.seat, change.known.ruleset, change.now
        self.seen = change.known.record
        self.game = self.seen.game
        self.hero = self.seat.hero(self.game)

    def to(self, **changes: object) -> Where:
        return self.where.evolve(**changes)

    def ask(self, *actions: ask.LookAction | ShowStory) -> list[Fact]:
        facts: list[Fact] = []
        for action in actions:
            permit(self.change, action)
            facts += perform(self.change, action)
        return self.seeing(facts)

    def seeing(self, facts: Iterable[Fact]) -> list[Fact]:
        return self.change.known.told(facts)

    def may(self, action: Action) -> bool:
        """Whether this seat is permitted, whatever the rules would then say."""
        try:
            permit(self.change, action)
        except Denied:
            return False
        except Refusal:
            pass
        return True

    def allows(self, action: RuleAction) -> bool:
        try:
            self.change.check(action)
        except (Denied, Refusal):
            return False
        return True

    def offer(
        self,
        label: str,
        command: Control,
        action: RuleAction,
        note: str = "",
        tone: Tone = "",
        stays: bool = False,
        greyed: bool = True,
    ) -> list[Deed]:
        """Nothing if it is not this person's to do. If the rules refuse it, it is `greyed` out
        with the reason, or else left out too."""
        why = ""
        try:
            self.change.check(action)
        except Denied:
            return []
        except Refusal as refusal:
            if not greyed:
                return []
            why = _cause(refusal)
        go = None if stays else self.to(panel="")
        return [Deed(label, command, action, go, note, why=why, tone=tone)]

    def form(
        self, label: str, command: Control, like: Action, tone: Tone = "", stays: bool = False
    ) -> list[Deed]:
        """For an action that typed text completes: it is permitted if one `like` it is."""
        go = None if stays else self.to(panel="")
        return [Deed(label, command, go=go, tone=tone)] if self.may(like) else []

    def last_command(self) -> Entry | None:
        """What a bare /undo would take back."""
        found = undo.standing(self.change)
        facts = self.seeing(rp.Undone(entry) for entry, _ in found)
        return next((fact.entry for fact in facts if isinstance(fact, rp.Undone)), None)

    def happenings(self, count: int) -> list[Happening]:
        """The newest first."""
        facts, zone = self.ask(ask.ShowJournal(count)), self.seen.settings.tz
        entries = [e for fact in facts if isinstance(fact, rp.JournalListed) for e in fact.entries]
        listed = []
        for entry in reversed(entries):
            at = entry.at.astimezone(zone)
            clock = "%H:%M" if at.date() == self.now.astimezone(zone).date() else "%d.%m %H:%M"
            listed.append(
                Happening(entry.id, f"{at:{clock}}", entry.author, told(entry), entry.undone)
            )
        return listed


def line(
    text: str, actor: Character | None = None, thing: str | None = None, *watches: str
) -> Control:
    """A command, which goes stale when one of the journal paths that it `watches` changes."""
    return act("", text, actor, thing, watches)


def group(
    title: str,
    deeds: list[Deed],
    *fields: Field,
    key: str = "",
    note: str = "",
    compact: bool = False,
) -> list[Group]:
    """With nothing to tap, there is no group."""
    return [Group(title, deeds, key, fields, note, compact)] if deeds else []


def _cause(refusal: Refusal) -> str:
    """The way out is worded as a command to type, while here it is a button nearby."""
    first, *rest = re.split(r"(?<=\.) (?=[А-ЯЁ])", refusals.explain(refusal))
    first = re.sub(r": /\w.*", ".", first)
    return " ".join([first, *(sentence for sentence in rest if "/" not in sentence)])
