"""A request under way: its actions, the facts that they bring, and each audience's answer."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from rules import play
from rules.battle import system
from rules.model.actions import RuleAction
from rules.model.actions.base import Manner
from rules.model.events import Event
from tgbot.actions import Action
from tgbot.campaign import reports as rp
from tgbot.campaign.journal import Entry, Origin
from tgbot.campaign.record import Record
from tgbot.campaign.reports import ConditionsListed, Fact, Letter
from tgbot.game import backstage, recap, tag_notes
from tgbot.game.battle import automatic, turns
from tgbot.game.perform import perform
from tgbot.game.permissions import permit
from tgbot.game.request import Request
from tgbot.game.sight import Audience, keeps_secret, see
from tgbot.messages.reply import Reply
from tgbot.views import journal
from tgbot.views.battle.automatic import fold_the_start
from tgbot.views.private import ANSWERED_IN_GROUP, from_private
from tgbot.views.reports import word

# Journalled even where no field changes.
_NOTABLE = Event | rp.DiceRolled | rp.Rested | rp.CellsRefused
# A GM who asks for these in the group gets what was hidden there in private.
_WHOLE_FOR_GM = rp.Card | rp.JournalListed | rp.TagsUnclear | ConditionsListed


def _of_heroes_alone(fact: Fact) -> bool:
    if isinstance(fact, ConditionsListed):
        return not any(each.is_npc for each in fact.who)
    return isinstance(fact, rp.Card) and not fact.who.is_npc


@dataclass
class Change(Request):
    reply: Reply = field(default_factory=Reply)  # to the chat that the request came from
    private: Reply = field(default_factory=Reply)  # to the GM
    letters: dict[int, Reply] = field(default_factory=dict)  # each to one person
    facts: list[Fact] = field(default_factory=list)  # all that the campaign's chat is told
    done: list[Action] = field(default_factory=list)
    quiet: bool = False  # journalled, but not said in the chat
    entry: int | None = None  # its id in the journal, once it is stored
    app_link: Callable[[int, int], str] | None = None  # see `Door.app_link`

    @property
    def notable(self) -> bool:
        return any(isinstance(fact, _NOTABLE) for fact in self.facts)

    @property
    def view(self) -> str | None:
        """What was asked to be shown; None if more was done than looking, or nobody asked."""
        if self.kind is not Origin.COMMAND:
            return None
        if self.reply.asks or not all(action.looks for action in self.done):
            return None
        personal = any(action.manner is Manner.OWN_LOOK for action in self.done)
        return f"{self.done}{self.seat.person.id if personal else ''}" if self.done else ""

    def do(self, *actions: Action) -> list[Fact]:
        """Carry the actions out, in order, and word what they bring."""
        was, facts = self.game, self._carry_out(actions)
        if not self.seat.aside:
            return self.tell(facts)
        return self.tell(facts, backstage.keeps(actions, facts, was, self.game))

    def do_in_secret(self, *actions: Action) -> None:
        """Only the GM learns what came of it."""
        facts = [rp.SecretOpened(), *self._carry_out(actions)]
        word(self.private, *see(Audience.GM, self.record, facts), self.ruleset)
        if not (self.seat.private and self.seat.is_gm):
            self.tell([rp.RolledInSecret(self.seat.person.name)], unheard=self.seat.aside)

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
        facts += tag_notes.about(facts)
        if any(isinstance(fact, rp.Turn) for fact in facts):
            facts.append(automatic.waiting(self.record))
        if not unheard:
            self.facts += backstage.without_secrets(facts) if self.seat.aside else facts
        if self.seat.aside and self.seat.is_gm:
            word(self.reply, *see(Audience.GM, self.record, facts), self.ruleset)
            return facts
        record, seen = see(Audience.GROUP, self.record, facts)
        hidden = [fact for fact, shown in zip(facts, seen, strict=True) if fact is not shown]
        asked = [fact for fact in hidden if self.seat.is_gm and isinstance(fact, _WHOLE_FOR_GM)]
        if kept := [fact for fact in hidden if fact in asked or keeps_secret([fact])]:
            word(self.private, *see(Audience.GM, self.record, kept), self.ruleset)
        # Said of a secret, it would give that away.
        if self.record.settings.hidden and not all(map(_of_heroes_alone, asked)):
            seen.append(rp.SentToGm())
        word(self.reply, record, seen, self.ruleset)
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
        seat, reply, aloud = self.seat, self.reply, self._aloud()
        if self.kind is Origin.AUTO:
            fold_the_start(reply, 1)
        played = self.game is not before.game and not self.quiet
        ahead = [*turns.follow_up(before, self.record, self.facts, self.ruleset)] if played else []
        called = turns.newly_awaited(before, self.record) - {seat.person.id} if ahead else set()
        reply.results = len(reply.lines) if self.entry else 0
        start = len(reply.lines) if self.view is None else 0  # a look calls nobody at all
        ahead = self.tell(ahead) if ahead else []
        if seat.aside:
            self._fit_to_private_chat()
        else:
            reply.call_only(called, start)
        if aloud:
            fold_the_start(aloud, 4)
            aloud.lines.insert(0, from_private(seat.person))
            aloud.results, aloud.entries = len(aloud.lines), reply.entries
            word(aloud, *see(Audience.GROUP, self.record, ahead), self.ruleset)
            aloud.call_only(called, aloud.results)
        return aloud

    def as_entry(self, line: str) -> Entry:
        seat, veiled, aloud = self.seat, self._veiled_text(), self._aloud()
        # A GM's words may hold the very numbers that are hidden, and private ones anything.
        wary = journal.without_arguments(line) if seat.is_gm or aloud else line
        hidden = None if veiled is None else (wary, veiled)
        line = wary if keeps_secret(self.facts) and not seat.aside else line
        said = line, self.reply.text, hidden
        entry = Entry(self.now, self.kind, seat.person.name, *said, gist=self._gist())
        if aloud:
            return replace(entry, line=wary, text=aloud.text)
        unheard = seat.aside or (not self.reply.lines and keeps_secret(self.facts))
        return replace(entry, backstage=True) if unheard else entry

    def _fit_to_private_chat(self) -> None:
        reply, seat = self.reply, self.seat
        if not reply.asks:
            reply.call_only(())
        if not seat.is_gm and not seat.awaited(self.game):  # the turn's buttons are for others
            rows = ([b for b in row if b.apart or not b.in_battle] for row in reply.rows)
            reply.rows = list(filter(None, rows))
        if not reply.lines and not self.private.lines:
            reply.say(ANSWERED_IN_GROUP)

    def _aloud(self) -> Reply | None:
        if not self.seat.aside or all(isinstance(fact, rp.Remarked) for fact in self.facts):
            return None
        word(aloud := Reply(), *see(Audience.GROUP, self.record, self.facts), self.ruleset)
        return aloud if aloud.lines else None

    def _gist(self) -> str | None:
        if not (headlines := recap.gist_of(self.facts)):
            return None if headlines is None else ""
        word(reply := Reply(), *see(Audience.WARY, self.record, headlines), self.ruleset)
        return reply.text

    def _veiled_text(self) -> str | None:
        """What the chat would have been told with NPCs' numbers hidden, if that differs."""
        record, seen = see(Audience.WARY, self.record, self.facts)
        if all(fact is shown for fact, shown in zip(self.facts, seen, strict=True)):
            return None
        word(reply := Reply(), record, seen, self.ruleset)
        return reply.text

    def _without_letters(self, news: Iterable[Fact]) -> list[Fact]:
        facts: list[Fact] = []
        for fact in news:
            if isinstance(fact, Letter):
                self.letters[fact.user] = Reply()
                word(self.letters[fact.user], *see(Audience.GROUP, self.record, [fact]), self.host)
            else:
                facts.append(fact)
        return facts

    def _carry_out(self, actions: Iterable[Action]) -> list[Fact]:
        facts: list[Fact] = []
        for action in actions:
            permit(self, action)
            facts += perform(self, action)
            self.done.append(action)
        return facts
