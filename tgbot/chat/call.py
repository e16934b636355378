"""One command on its way through a handler: who says what, and on whose behalf."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NoReturn

from rules.battle import system
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.draft import battle_of
from rules.model.ruleset import Ruleset
from rules.russian.text import clip
from tgbot.actions import Action
from tgbot.campaign.denial import Denial
from tgbot.campaign.record import Record
from tgbot.game import permissions
from tgbot.game.change import Change
from tgbot.messages.controls import Control, Say
from tgbot.messages.envelopes import Incoming
from tgbot.messages.reply import Reply
from tgbot.views import buttons
from tgbot.views.mistakes import requests as says


class Mistake(Exception):
    """Words that do not make an action, or not yet. Nothing changes, and this is the answer."""

    def __init__(self, text: str, buttons: Iterable[Control] = ()) -> None:
        super().__init__(text)
        self.reply = Reply([text])
        self.reply.offer(buttons)


@dataclass
class Call:
    change: Change
    incoming: Incoming
    said: Say = Say("")  # noqa: RUF009 - it is frozen; the whole post, with its answers so far
    number: int = 0  # of this command in the post
    line: str = ""  # the whole command, without its slash
    text: str = ""  # its arguments, without «за <имя>»
    example: str = ""
    stand_in: Character | None = None
    story: str = ""  # what stood in quotation marks
    refill: Callable[[str], Control] | None = None  # puts an answer in a control, for a line
    secret: bool = False  # «тайно» was said
    warnings: list[str] = field(default_factory=list)

    def warn(self, text: str) -> None:
        """Name what was not counted. It is said after the result."""
        self.warnings.append(text)

    def do(self, *actions: Action) -> None:
        self.change.do(*actions)

    @property
    def reply(self) -> Reply:
        """For help and for questions back. What an action brings is worded by the views."""
        return self.change.reply

    @property
    def record(self) -> Record:
        return self.change.known.record

    @property
    def game(self) -> Campaign:
        return self.change.known.game

    @property
    def ruleset(self) -> Ruleset:
        return self.change.known.ruleset

    @property
    def user(self) -> int:
        return self.incoming.sender.id

    @property
    def is_gm(self) -> bool:
        return self.change.seat.is_gm

    def usage(self, problem: str) -> NoReturn:
        raise Mistake(self.with_example(problem))

    def with_example(self, problem: str) -> str:
        return says.WITH_EXAMPLE.format(problem, self.example.splitlines()[0])

    @property
    def answers(self) -> dict[str, str]:
        """To the questions that were asked back about this command."""
        return {
            k.removeprefix(self._scope): v
            for k, v in self.said.answers
            if k.startswith(self._scope)
        }

    @property
    def _scope(self) -> str:
        return f"{self.number}/" if self.number else ""

    def ask(self, key: str, question: str, options: Mapping[str, str], per_row: int = 2) -> str:
        """The answer to a question back, once it is given. `options` are answers and labels."""
        if (given := self.answers.get(key, "")) in options:
            return given
        asking, seen = Mistake(question), buttons.BATTLE if self.game.battle else ()
        answers = []
        for answer, label in options.items():
            again = replace(self.said, answers=(*self.said.answers, (self._scope + key, answer)))
            control = self.refill(answer) if self.refill else Control(label, again)
            answers.append(replace(control, label=label, user=self.user, seen=seen, group="answer"))
        buttons.offer_list(asking.reply, answers, per_row)
        raise asking

    def prompt(self, control: Control) -> None:
        """Ask the question of the control's first hole."""
        buttons.prompt(self.reply, self.incoming.sender, control)

    def require_no_words(self) -> None:
        if self.text:
            self.usage(says.NO_WORDS_NEEDED.format(clip(self.text, 60)))

    # The actions are checked in any case. These spare someone a question whose answer would only
    # be denied.

    def require_gm(self, why: Denial = Denial.GM_ONLY) -> None:
        permissions.require_gm(self.change, why)

    def require_control(self, character: Character) -> Character:
        return permissions.require_control(self.change, character)

    @property
    def own_hero(self) -> Character | None:
        return self.change.seat.hero(self.game)

    @property
    def replied_hero(self) -> Character | None:
        """Of the player whose message this one answers."""
        other = self.incoming.reply_to
        return next((hero for hero in self.game.party if other and hero.owner == other.id), None)

    @property
    def actor(self) -> Character:
        """Whom the command is for."""
        if self.stand_in:
            return self.game.find(self.stand_in.id) or self.stand_in
        if hero := self.own_hero:
            return hero
        if self.is_gm and self.replied_hero:
            return self.replied_hero
        if self.is_gm and self.game.party:
            return self._ask_whom(self.game.party)
        raise Mistake(says.NO_HERO, [buttons.NEW_HERO])

    def whom(self, named: list[Character]) -> list[Character]:
        """Those named, or else whom the command is for."""
        if named and self.stand_in and [c.id for c in named] != [self.stand_in.id]:
            self.usage(says.NAMED_TWICE)
        return named or [self.actor]

    @property
    def fighter(self) -> Character:
        """Whom a battle command is for: the speaker's awaited hero, or the GM's awaited NPC."""
        battle_of(self.game)
        if self.stand_in:
            return self.actor
        if ready := self.change.seat.awaited(self.game):
            return ready[0]
        if self.is_gm and not self.own_hero:
            return self._ask_whom(map(self.game.character, system.awaited(self.game)))
        return self.actor

    def _ask_whom(self, among: Iterable[Character]) -> Character:
        options = {each.id: f"🎭 {each.name}" for each in among}
        self.stand_in = self.game.character(self.ask("?actor", says.FOR_WHOM, options))
        return self.stand_in
