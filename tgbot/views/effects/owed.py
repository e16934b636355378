"""Rolls that are owed."""

from collections.abc import Sequence
from itertools import groupby

from rules.model import events as ev
from rules.model.actions import Check, MakeOwedRoll
from rules.model.character import Character, Owed
from rules.model.definitions import traits_of
from rules.model.ruleset import Ruleset
from rules.russian.text import bare_name, split_list
from tgbot.campaign.seen import Seen
from tgbot.messages.controls import Control
from tgbot.messages.reply import Reply
from tgbot.messages.text import Line, listed, mention
from tgbot.views import buttons, rolls, words
from tgbot.views.effects import tags
from tgbot.views.words import player_of

Debt = tuple[Character, Owed]
_MOST_BUTTONS = 80  # Telegram takes 100


def word(reply: Reply, event: ev.OwedEvent, seen: Seen, ruleset: Ruleset) -> None:
    match event:
        case ev.RollsOwed(owed):
            ask(reply, owed, seen, ruleset)
        case ev.RollsWaived(who):
            reply.say(f"🎲 Бросков больше не ждём: {words.names(who)}.")


def debts(seen: Seen) -> list[Debt]:
    """Every roll that is owed, the oldest first."""
    found = ((who, owed) for who in seen.game.characters if who.alive for owed in who.owed)
    return sorted(found, key=lambda debt: debt[1].number)


def ask(
    reply: Reply, owed: Sequence[Debt], seen: Seen, ruleset: Ruleset, call: bool = True
) -> None:
    """Who owes which roll, and the buttons for them. `call` mentions their players."""

    def named(who: Character) -> Line:
        if who.is_npc or not call:
            return who.name
        return [f"{who.name} (", mention(player_of(who, seen)), ")"]

    for (roll, trap), alike in groupby(owed, lambda debt: (_roll(debt[1]), debt[1].trap)):
        if trap:
            reply.say(f"🪤 {bare_name(trap)}, {tags.of_trap(traits_of(trap, ruleset))}.")
        who = listed(named(each) for each, _ in alike)
        reply.say(["🎲 ", *who, f": бросок опасности, {roll}."])
    rolling = [(who, debt) for who, debt in owed if not who.is_npc and who.id not in seen.away]
    rows = [owed_buttons(who, debt) for who, debt in rolling]
    if len(rows) <= buttons.MOST_IN_A_LIST:
        reply.rows += [row[at : at + 2] for row in rows for at in range(0, len(row), 2)]
        return
    reply.offer(row[0] for row in rows[:_MOST_BUTTONS])
    if len(rows) > _MOST_BUTTONS:
        reply.say(f"На кнопках {_MOST_BUTTONS} из {len(rows)}: остальные бросают через /check.")


def owed_buttons(hero: Character, owed: Owed) -> list[Control]:
    """They need no watching: the rules refuse a roll that is no longer owed."""
    known, group = owed.specialisation, f"owed {owed.number}"
    label = f"🎲 Бросить: {hero.name}, {words.ABILITIES[owed.ability]}"
    plain = Control(label, MakeOwedRoll(hero.id, owed.number), group=group, colour="primary")
    special = [
        Control(f"🎓 {hero.name}: {each}", MakeOwedRoll(hero.id, owed.number, each), group=group)
        for each in ([known] if known else split_list(hero.specialisations)[:2])
        if not owed.advantage
    ]
    return special if known and special else [plain, *special]


def _roll(owed: Owed) -> str:
    check = Check("", owed.ability, owed.advantage, "", owed.bonus, owed.needed)
    return f"{words.ABILITIES[owed.ability]}{rolls.terms(check)}"
