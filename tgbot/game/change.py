"""A request under way: its actions, the facts that they bring, and each audience's answer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from rules import play
from rules.battle import system
from rules.model.actions import RuleAction
from rules.model.actions.base import Manner
from rules.model.events import Event
from tgbot import actions as ask
from tgbot.actions import Action
from tgbot.campaign import reports as rp
from tgbot.campaign.journal import Origin
from tgbot.campaign.record import Record
from tgbot.campaign.reports import Fact, Letter
from tgbot.campaign.seen import Audience
from tgbot.game import preparing, tag_notes
from tgbot.game.audiences import secrets, veil
from tgbot.game.battle import automatic, turns
from tgbot.game.perform import perform
from tgbot.game.permissions import permit
from tgbot.game.request import Request
from tgbot.messages.reply import Reply
from tgbot.messages.text import hint
from tgbot.views.battle.automatic import fold_the_start
from tgbot.views.private import ANSWER_FOLLOWS, from_private
from tgbot.views.reports import word
from tgbot.views.speech import LESSON

# Journalled even where no field changes.
NOTABLE = Event | rp.DiceRolled | rp.Rested | rp.CellsRefused | rp.Drawn | rp.RowsShown

# Asked for in private these stay there, but a line of the notebook runs them for the group.
_FROM_A_PAGE = ask.RollDice | ask.Draw | ask.ShowShop | ask.ShowEntry | ask.ShowCharacter | ask.Show
_NARRATION = ask.RevealPage | ask.ShowRows  # only a GM tells the story, so it goes unsigned

# A GM who asks for these in the group has no use for a second, whole answer.
_IN_PART = rp.TurnReport | rp.SimulationBegun | rp.Recap


@dataclass
class Change(Request):
    line: str = ""  # for the journal: as typed, or a button's label
    pressed: bool = False  # that line is the label of a button in the chat
    reply: Reply = field(default_factory=Reply)  # to the chat that the request came from
    private: Reply = field(default_factory=Reply)  # to the GM
    letters: dict[int, Reply] = field(default_factory=dict)  # each to one person
    facts: list[Fact] = field(default_factory=list)  # all that the campaign's chat is told
    done: list[Action] = field(default_factory=list)
    quiet: bool = False  # journalled, but not said in the chat
    hushed: bool = False  # the asker's words may name a secret
    entry: int | None = None  # its id in the journal, once it is stored

    @property
    def notable(self) -> bool:
        return any(isinstance(fact, NOTABLE) for fact in self.facts)

    @property
    def looked_at(self) -> str | None:
        """What was asked to be shown; None if more was done than looking, or nobody asked."""
        if self.origin is not Origin.COMMAND:
            return None
        if self.reply.asks or not all(action.looks for action in self.done):
            return None
        personal = any(action.manner is Manner.OWN_LOOK for action in self.done)
        return f"{self.done}{self.seat.person.id if personal else ''}" if self.done else ""

    def do(self, *actions: Action) -> list[Fact]:
        """Carry the actions out, in order, and word what they bring."""
        if self.seat.audience is Audience.GROUP and actions and all(a.looks for a in actions):
            return self._show(actions)
        battle, facts = self.game.battle, self._carry_out(actions)
        # An order given in one's own turn runs at once.
        aloud = any(a.manner is Manner.ALOUD for a in actions) or battle != self.game.battle
        aloud |= self.for_the_group and all(isinstance(a, _FROM_A_PAGE) for a in actions)
        return self.tell(facts, unheard=self.seat.out_of_sight and not aloud)

    def do_in_secret(self, *actions: Action) -> None:
        """Only the GM learns what came of it."""
        self._word(self.private, Audience.GM, [rp.SecretOpened(), *self._carry_out(actions)])
        if not (self.seat.private and self.seat.is_gm):
            self.tell([rp.RolledInSecret(self.seat.person.name)], unheard=self.seat.out_of_sight)

    def settle(self) -> None:
        """However someone died or rose, a battle goes on from there."""
        game, events = system.settle(self.game, self.ruleset, self.dice)
        if game is not self.game:
            self.update(game=game)
            self.tell(events)

    def answer_in(self, thread_id: int | None) -> None:
        """For an answer that comes later than its question, in the question's forum topic."""
        self.seat = replace(self.seat, thread_id=thread_id)

    def check(self, action: RuleAction) -> None:
        """Raise what `do` would, and change nothing."""
        permit(self, action)
        play.check(self.game, action, self.ruleset)

    def tell(self, news: Iterable[Fact], unheard: bool = False) -> list[Fact]:
        """Word facts for the asker. From a private seat, the group never learns `unheard` ones."""
        facts = self._without_letters(news)
        facts += tag_notes.about(facts, self.ruleset)
        facts += self._waiting(facts)
        if not unheard:
            self.facts += facts
        if self.seat.audience is Audience.GM:
            self._word(self.reply, Audience.GM, facts + preparing.reminders(facts))
            return facts
        shown = self._word(self.reply, Audience.GROUP, facts)
        changed = [fact for fact, seen in zip(facts, shown, strict=True) if fact is not seen]
        if kept := list(filter(self._is_for_the_gm, changed)):
            self._word(self.private, Audience.GM, kept + preparing.reminders(kept))
            self.hushed |= all(isinstance(fact, rp.Withheld) for fact in shown)
        return facts

    def go_on_with(self, sequel: "Change", facts: list[Fact]) -> None:
        """Automatic play is an entry of its own, and a part of the same answer."""
        self.record, self.entry = sequel.record, self.entry or sequel.entry
        self.reply.entries += sequel.reply.entries
        start = len(self.reply.lines)
        self.tell(facts)
        fold_the_start(self.reply, start)

    def conclude(self, before: Record) -> Reply | None:
        """Add what comes next. For a private seat, return what the group hears, if anything."""
        seat, reply, aloud = self.seat, self.reply, self.aloud()
        if self.origin is Origin.AUTO:
            fold_the_start(reply, 1)
        heard = aloud or not seat.out_of_sight
        played = heard and self.game is not before.game and not self.quiet
        ahead = self._follow_up(before) if played else []
        called = turns.newly_awaited(before, self.record) - {seat.person.id} if ahead else set()
        reply.results = len(reply.lines) if self.entry else 0
        start = len(reply.lines) if self.looked_at is None else 0  # a look calls nobody at all
        in_the_group = not (seat.out_of_sight or seat.private)
        if self.hushed and seat.is_gm and in_the_group and not self.is_heard():
            self._word(reply, Audience.GROUP, [rp.SentToGm(partly=False)])
        ahead = self.tell(ahead) if ahead else []
        lesson = [hint(LESSON)] if ahead and turns.teaches(self, before) else []
        if seat.out_of_sight:
            self._fit_to_private_chat()
        else:
            reply.say(*lesson)
            reply.call_only(called, start)
        if aloud:
            fold_the_start(aloud, 4)
            if seat.private:
                if not (self.for_the_group or any(isinstance(a, _NARRATION) for a in self.done)):
                    aloud.lines.insert(0, from_private(seat.person))
                self._word(reply, seat.audience, [rp.GroupTold()])
            aloud.results, aloud.entries = len(aloud.lines), reply.entries
            self._word(aloud, Audience.GROUP, ahead)
            aloud.say(*lesson)
            aloud.call_only(called, aloud.results)
        return aloud

    def _word(self, reply: Reply, audience: Audience, facts: list[Fact]) -> list[Fact]:
        """Say what this audience may learn of the facts, and return that."""
        seen = self.view(audience)
        word(reply, seen.record, shown := seen.told(facts), seen.ruleset)
        return shown

    def _show(self, looks: Sequence[Action]) -> list[Fact]:
        """The group is answered as if there were no secrets, and a GM among them also in full."""
        seat = self.seat
        whole = self._carry_out(looks) if seat.is_gm else []
        plain = seat.is_gm and secrets.taken_out(self.game) is self.game
        if plain or any(map(secrets.is_kept_back, whole)):
            facts = whole
        else:
            with self.without_secrets():
                facts = self._carry_out(looks)
        facts = facts + self._waiting(facts)
        shown = self._word(self.reply, Audience.GROUP, facts)
        nothing = bool(shown) and all(isinstance(fact, rp.Withheld) for fact in shown)
        if not seat.is_gm:
            self._word(self.reply, Audience.GROUP, [rp.KnownToGmAlone()] if nothing else [])
        elif more := [
            fact
            for fact in whole
            if fact not in shown and (nothing or not isinstance(fact, _IN_PART))
        ]:
            self._word(self.private, Audience.GM, more)
            # Said of a hero's secret, it would give that away.
            if not seat.private and (nothing or veil.shows(shown, self.record.settings.hidden)):
                self._word(self.reply, Audience.GROUP, [rp.SentToGm(partly=not nothing)])
        return facts

    def _waiting(self, facts: list[Fact]) -> list[Fact]:
        announces_a_turn = any(isinstance(fact, rp.Turn) for fact in facts)
        return [automatic.waiting(self.record)] if announces_a_turn else []

    def _follow_up(self, before: Record) -> list[Fact]:
        """The turn's buttons go to the group too, so they are worked out without the secrets."""
        was = secrets.taken_out(before.game) if before.game.battle else before.game
        with self.without_secrets():
            return [*turns.follow_up(was, self.game, self.facts, self.ruleset)]

    def _is_for_the_gm(self, fact: Fact) -> bool:
        """A GM who has given a cursed thing in the group also sees what was stored."""
        spelt_out = self.hushed and self.seat.is_gm and secrets.names_one(fact)
        return spelt_out or secrets.is_kept_back(fact)

    def is_heard(self) -> bool:
        """Whether the group learns anything but a caption."""
        shown = self.view(Audience.GROUP).told(self.facts)
        return not all(isinstance(fact, rp.Remarked | rp.Withheld) for fact in shown)

    def _fit_to_private_chat(self) -> None:
        reply, seat = self.reply, self.seat
        if not reply.asks:
            reply.call_only(())
        if not seat.is_gm and not seat.awaited(self.game):  # the turn's buttons are for others
            rows = ([b for b in row if b.apart or not b.in_battle] for row in reply.rows)
            reply.rows = list(filter(None, rows))
        if seat.private and not (reply.lines or reply.attachment or self.private.lines):
            reply.say(ANSWER_FOLLOWS)

    def aloud(self) -> Reply | None:
        """What the group is told of a request from out of its sight."""
        if not self.seat.out_of_sight or not self.is_heard():
            return None
        self._word(aloud := Reply(), Audience.GROUP, self.facts)
        return aloud if aloud.lines else None

    def _without_letters(self, news: Iterable[Fact]) -> list[Fact]:
        facts: list[Fact] = []
        for fact in news:
            if isinstance(fact, Letter):
                self.letters[fact.user] = Reply()
                self._word(self.letters[fact.user], Audience.GROUP, [fact])
            else:
                facts.append(fact)
        return facts

    def _carry_out(self, actions: Iterable[Action]) -> list[Fact]:
        facts: list[Fact] = []
        for action in actions:
            permit(self, action)
            action = preparing.as_meant(self, action)
            self.hushed |= self.seat.is_gm and secrets.names_one(action)
            facts += perform(self, action)
            self.done.append(action)
        return facts
