"""One command on its way through a handler: who says what, and on whose behalf."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NoReturn

from rules.combat import system
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.draft import Outcome, battle_of
from rules.model.ruleset import Ruleset
from rules.notation.dice import Dice
from rules.russian.text import clip
from tgbot.campaign.record import Prompt, Record
from tgbot.game.door import Change, Door
from tgbot.messages.envelopes import Incoming, Outgoing
from tgbot.messages.reply import Button, Reply
from tgbot.views import buttons


class Mistake(Exception):
    """Input that cannot be acted on, or not yet. Nothing changes, and this is the answer."""

    def __init__(self, text: str, buttons: Iterable[Button] = (), per_row: int = 2) -> None:
        super().__init__(text)
        self.reply = Reply([text])
        self.reply.offer(buttons, per_row)


def no_campaign() -> Mistake:
    start = Button(label="🔥 Начать игру", line="start")
    return Mistake("Здесь ещё нет игры. Её начинает администратор чата: /start", [start])


@dataclass
class Call:
    door: Door
    incoming: Incoming
    line: str  # the whole command, without its slash
    text: str  # its arguments, without «за <имя>»
    example: str
    choices: dict[str, str]  # answers to earlier questions about this line
    reply: Reply
    open_change: Change | None = None
    stand_in: Character | None = None

    @property
    def change(self) -> Change:
        if not self.open_change:
            raise no_campaign()
        return self.open_change

    @property
    def record(self) -> Record:
        return self.change.record

    @property
    def game(self) -> Campaign:
        return self.record.game

    @property
    def ruleset(self) -> Ruleset:
        return self.door.ruleset

    @property
    def dice(self) -> Dice:
        return self.door.dice

    @property
    def user(self) -> int:
        return self.incoming.sender.id

    @property
    def is_gm(self) -> bool:
        return self.user in self.record.gms

    def apply(self, outcome: Outcome) -> None:
        self.change.apply(outcome)

    def update(self, **changes: object) -> None:
        self.change.record = self.record.evolve(**changes)

    def usage(self, problem: str, buttons: Iterable[Button] = ()) -> NoReturn:
        raise Mistake(f"{problem} Пример: {self.example.splitlines()[0]}", buttons)

    def again(self, label: str, line: str = "", **choices: str) -> Button:
        """A button for this speaker that runs the command again, with a question answered."""
        return Button(
            label=label,
            line=line or self.line,
            user=self.user,
            watches=("battle",) if self.open_change and self.game.battle else (),
            choices=tuple((self.choices | choices).items()),
            group="answer",
        )

    def ask_for_text(self, question: str, line: str) -> None:
        """The speaker's next message goes in place of «…» in the line."""
        prompt = Prompt(line=line, asked=self.door.clock())
        self.update(prompts=self.record.prompts | {self.user: prompt})
        self.reply.say(f"{self.incoming.sender.name}, {question}")
        self.reply.mentions.append(self.incoming.sender)
        self.reply.asks = True

    def tell_gms(self, text: str) -> None:
        """In private: to the speaker if they are a GM, or else to every GM."""
        for gm in (self.user,) if self.is_gm else self.record.gms:
            self.door.post(Outgoing(chat_id=gm, text=text, keep=True))

    def require_no_words(self) -> None:
        if self.text:
            self.usage(f"Не понимаю «{clip(self.text, 60)}»: этой команде слова не нужны.")

    def require_gm(self, what: str = "Это") -> None:
        if not self.is_gm:
            gms = ", ".join(self.record.people.get(gm, "?") for gm in self.record.gms)
            raise Mistake(f"{what} может только мастер ({gms}). Попросите его.")

    def controls(self, character: Character) -> bool:
        return self.is_gm or (character.owner == self.user and not character.is_npc)

    def require_control(self, character: Character) -> Character:
        if not self.controls(character):
            raise Mistake(
                f"{character.name} — не ваш персонаж. За него действует игрок или мастер."
            )
        return character

    @property
    def own_hero(self) -> Character | None:
        """The speaker's hero in play, or else the last one to die."""
        own = [c for c in self.game.characters if c.owner == self.user and not c.is_npc]
        return max(reversed(own), key=lambda c: (c.alive, not c.benched), default=None)

    @property
    def actor(self) -> Character:
        """Whom the command is for."""
        if self.stand_in:
            return self.game.find(self.stand_in.id) or self.stand_in
        if hero := self.own_hero:
            return hero
        if self.is_gm and self.game.party:
            self._ask_whom(self.game.party)
        raise Mistake("У вас нет персонажа. Создайте: /new Торин 2 1 0", [buttons.NEW_HERO])

    @property
    def fighter(self) -> Character:
        """Whom a battle command is for: the speaker's awaited hero, or the GM's awaited NPC."""
        battle_of(self.game)
        if self.stand_in:
            return self.actor
        awaited = [self.game.character(each) for each in system.awaited(self.game)]
        own = sorted((c for c in awaited if c.owner == self.user), key=lambda c: c.benched)
        theirs = [c for c in awaited if c.is_npc or not c.owner] if self.is_gm else []
        if ready := [c for c in own + theirs if self.controls(c)]:
            return ready[0]
        if self.is_gm and not self.own_hero:
            self._ask_whom(awaited)
        return self.actor

    def _ask_whom(self, among: Iterable[Character]) -> NoReturn:
        listed = list(among)[: buttons.MOST_IN_A_LIST]
        options = (self.again(f"🎭 {c.name}", f"{self.line} за #{c.id}") for c in listed)
        raise Mistake(f"За кого? Выберите или допишите к команде «за {listed[0].name}».", options)
