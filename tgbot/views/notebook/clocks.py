"""Clocks, and the game's day."""

from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.notebook.clocks import Clock
from tgbot.campaign.seen import Seen
from tgbot.messages.controls import Control
from tgbot.messages.reply import Reply
from tgbot.views import buttons


def word(reply: Reply, report: rp.ClockReport, seen: Seen) -> None:
    match report:
        case rp.ClocksListed(for_gm):
            reply.say(day(seen), *faces(seen))
            if not seen.clocks:
                reply.say(
                    "Часов нет. Мастер заводит их так: /clock Ритуал 6, /clock Караван 3 ночи"
                )
            if for_gm:
                going = (each for each in seen.clocks if each.filled(seen.day) < each.steps)
                buttons.offer_list(reply, [step(each) for each in going])
        case rp.ClockMoved(clock, filled, by_night):
            reply.say(face(clock, filled))
            if clock.secret and not by_night and filled < clock.steps:
                reply.offer([step(clock), reveal(clock)])
        case rp.ClockRemoved(clock):
            reply.say(f"⏳ Часы «{clock.name}» убраны.")
        case rp.ClockFilled(clock):
            reply.say(f"🔔 Время пришло: часы «{clock.name}» заполнены.")


def day(seen: Seen) -> str:
    return f"📅 День {seen.day}"


def faces(seen: Seen) -> list[str]:
    return [face(clock, clock.filled(seen.day)) for clock in seen.clocks]


def face(clock: Clock, filled: int) -> str:
    return f"⏳ {clock.name}: {dial(clock, filled)}"


def dial(clock: Clock, filled: int) -> str:
    remarks = [f"{filled}/{clock.steps}"]
    if clock.since and filled < clock.steps:
        remarks.append("шаг за ночь")
    if clock.secret:
        remarks.append("в секрете")
    return f"{'●' * filled}{'○' * (clock.steps - filled)} {', '.join(remarks)}"


def step(clock: Clock) -> Control:
    return Control(f"⏳ {clock.name} +1", ask.MoveClock(clock.id, 1), apart=True)


def reveal(clock: Clock) -> Control:
    return Control("👁 Показать часы группе", ask.RevealClock(clock.id), apart=True)
