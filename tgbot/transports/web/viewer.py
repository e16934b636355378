"""One person at a page. Whatever a screen may show or offer, it asks here.

Nothing is decided in this package: the audience's view says what is seen, and a button is offered
or greyed out by trying its action on the path that a command takes.
"""

from dataclasses import replace
from hashlib import blake2b

from rules import play
from rules.model.actions import RuleAction
from rules.model.actions.base import May
from rules.model.refusal import Refusal
from tgbot import actions as ask
from tgbot.actions import Action
from tgbot.campaign.denial import Denied
from tgbot.campaign.journal import Entry
from tgbot.campaign.reports import Fact, Undone, When
from tgbot.campaign.seen import Audience
from tgbot.game import recap, undo
from tgbot.game.audiences import secrets
from tgbot.game.battle import menu
from tgbot.game.change import Change
from tgbot.game.perform import perform
from tgbot.game.permissions import permit
from tgbot.messages.controls import Control, Hole
from tgbot.store import journal
from tgbot.transports.web.parts import Button, Tone, Where
from tgbot.views.battle.menu import MenuEntry, entries
from tgbot.views.denials import cause

# In `Control.seen`, in place of a path: the whole journal.
ANYTHING = "*"


class Viewer:
    def __init__(self, change: Change, where: Where) -> None:
        self.where, self.seat, self.now, self.view = where, change.seat, change.now, change.seen
        self.seen, self.game, self.ruleset = self.view.record, self.view.game, self.view.ruleset
        self.hero = self.seat.hero(self.game)
        if self.seat.audience is Audience.GROUP:  # odds and refusals know no secret either
            change.update(game=secrets.taken_out(change.game))
        self._change, self._states = change, dict[str, bytes]()

    def to(self, **changes: object) -> Where:
        return self.where.evolve(**changes)

    def ask(
        self, *actions: ask.LookAction | ask.ShowStory | ask.ListPages | ask.OpenPage
    ) -> list[Fact]:
        facts: list[Fact] = []
        for action in actions:
            permit(self._change, action)
            facts += perform(self._change, action)
        return self.view.told(facts)

    def may(self, action: Action) -> bool:
        """Whether this seat is permitted, whatever the rules would then say."""
        try:
            permit(self._change, action)
        except Denied:
            return False
        except Refusal:
            pass
        return True

    def refusal(self, action: RuleAction) -> Refusal | None:
        try:
            play.check(self._change.game, action, self._change.ruleset)
        except Refusal as refusal:
            return refusal
        return None

    def rehearsing(self, by: str, when: When) -> "Viewer":
        if when is When.NOW:
            return self
        record = self._change.record
        game = menu.rehearsal(record, by, when, self._change.ruleset)
        return Viewer(replace(self._change, record=record.evolve(game=game)), self.where)

    def menu(self, by: str, when: When, target: str | None) -> list[MenuEntry]:
        game, ruleset = self._change.game, self._change.ruleset
        if target:
            return list(entries(menu.against(game, by, target, ruleset, when), self.game))
        return list(entries(menu.moves(game, by, ruleset, when), self.game))

    def offer(
        self,
        label: str,
        action: Action,
        *holes: Hole,
        note: str = "",
        tone: Tone = "",
        seen: tuple[str, ...] | None = None,
        stays: bool = False,
        greyed: bool = True,
    ) -> list[Button]:
        """Nothing if it is not this person's to do. If the rules refuse it, it is `greyed` out
        with the reason, or else left out too. With holes, the rules have their say on the tap."""
        if not self.may(action):
            return []
        refusal = self.refusal(action) if isinstance(action, RuleAction) and not holes else None
        if refusal and not greyed:
            return []
        why = cause(refusal) if refusal else ""
        control = Control(label, action, holes, self._premises(action) if seen is None else seen)
        return [Button(label, control, None if stays else self.to(panel=""), note, why, tone)]

    def repeating(
        self, label: str, action: Action, *holes: Hole, seen: tuple[str, ...] = ()
    ) -> list[Button]:
        """Each tap of it counts, whatever the one before has changed."""
        buttons = self.offer(label, action, *holes, seen=seen, stays=True)
        return [replace(button, repeats=True) for button in buttons]

    def _premises(self, action: Action) -> tuple[str, ...]:
        """What must still be as the page showed it."""
        if May.GM in action.may:
            return (ANYTHING,)
        actors = action.actors() if May.PLAYER in action.may else ()
        fights = any(map(self.game.fighter, actors))
        return *(f"characters/{actor}" for actor in actors), *(["battle"] if fights else [])

    def key(self, control: Control) -> str:
        """All that a page holds of a control. It changes with whatever the control has `seen`."""
        digest = blake2b(repr((control.does, control.holes)).encode(), digest_size=9)
        for path in control.seen:
            if path not in self._states:
                self._states[path] = repr(self._at(path)).encode()
            digest.update(self._states[path])
        return digest.hexdigest()

    def _at(self, path: str) -> object:
        """By a path of the journal."""
        if path == ANYTHING:
            return journal.revision(self._change.db, self._change.campaign_id, self.seat.is_gm)
        steps = path.split("/")
        value: object = self.seen if hasattr(self.seen, steps[0]) else self.game
        for step in steps:
            if isinstance(value, tuple):
                value = next((member for member in value if member.id == step), None)
            else:
                value = getattr(value, step, None)
        return value

    def last_command(self) -> Entry | None:
        """What a bare /undo would take back."""
        facts = self.view.told(Undone(entry) for entry, _ in undo.standing(self._change))
        return next((fact.entry for fact in facts if isinstance(fact, Undone)), None)

    def unread_for(self) -> float | None:
        """How many seconds old the oldest news is that this person has yet to see."""
        since = recap.unread_since(self._change)
        return (self.now - since).total_seconds() if since else None
