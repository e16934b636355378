"""A person's own dice, plain and saved."""

from collections.abc import Iterator

from rules import notation
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.denial import Denial, Denied
from tgbot.campaign.reports import Fact
from tgbot.game.request import Request
from tgbot.store import saved_rolls

MOST_SAVED_ROLLS = 50


def perform(request: Request, action: ask.DiceAction) -> Iterator[Fact]:
    db, person = request.db, request.seat.person
    match action:
        case ask.RollDice(dice):
            yield rp.DiceRolled(person.name, notation.roll(dice, request.dice))
        case ask.SaveRoll(name, formula):
            own = saved_rolls.of(db, person.id)
            if formula is None:
                saved_rolls.delete(db, person.id, name)
            elif name in own or len(own) < MOST_SAVED_ROLLS:
                saved_rolls.put(db, person.id, name, formula)
            else:
                raise Denied(Denial.TOO_MANY_SAVED_ROLLS, limit=MOST_SAVED_ROLLS)
            yield rp.RollSaved(name, formula)
        case ask.ListRolls():
            yield rp.RollsListed(person.id, saved_rolls.of(db, person.id))
