"""The campaign itself: its start, GMs, app, journal and end."""

import re

from rules.russian.text import fold
from tgbot import actions as ask
from tgbot.campaign.person import Person
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import leftovers, lookup, phrases
from tgbot.chat.registry import command
from tgbot.messages.controls import Control
from tgbot.views import manual
from tgbot.views.mistakes import campaign as says

_USUAL, _MOST = 8, 20  # entries in the chat


@command(manual.START, campaign=False, roster=True, alone=True)
def on_start(call: Call) -> None:
    if not call.incoming.private:
        leftovers.caption(call, call.text)
    call.do(ask.StartGame())


@command(manual.GM, roster=True)
def on_gm(call: Call) -> None:
    *words, last = call.text.split() or [""]
    removing = phrases.yes_or_no(last) is False or phrases.is_word("убрать|снять", last)
    person = _person(call, " ".join(words) if removing else call.text)
    call.do(ask.TakeOver())
    if person or removing:
        call.do(ask.NameGm(person or call.incoming.sender, appointed=not removing))
    else:
        call.do(ask.Show("gms"))


def _person(call: Call, typed: str) -> Person | None:
    replied = call.incoming.reply_to
    if not typed or (replied and fold(replied.name) in fold(typed)):
        return replied
    if replied:
        call.usage(says.PERSON_NAMED_TWICE)
    if typed.startswith("@") and (user := call.record.usernames.get(typed[1:].lower())):
        return Person(id=user, name=call.record.people.get(user, typed))
    people = {name: user for user, name in call.record.people.items()}
    name = lookup.choose(call, typed, list(people), says.UNKNOWN_PERSON)
    if list(call.record.people.values()).count(name) > 1:
        raise Mistake(says.NAMESAKES.format(name))
    return Person(id=people[name], name=name)


@command(manual.APP)
def on_app(call: Call) -> None:
    call.require_no_words()
    if not (link := call.change.app_link):
        raise Mistake(says.APP_IS_OFF)
    call.reply.say(says.APP_IS_HERE)
    url = link(call.change.campaign_id, call.user)
    call.reply.offer([Control(says.OPEN_THE_APP, url=url, colour="primary")])


@command(manual.LOG, alone=True)
def on_log(call: Call) -> None:
    whole = phrases.is_word(r"файл\w*|весь|все|целиком|file|all", call.text)
    count = int(call.text) if re.fullmatch(r"\d{1,9}", call.text) else not call.text and _USUAL
    if not whole and not count:
        call.usage(says.HOW_MANY_ENTRIES)
    call.do(ask.ShowJournal(None if whole else min(count or _USUAL, _MOST)))


@command(manual.UNDO, gm=True, alone=True)
def on_undo(call: Call) -> None:
    call.require_no_words()
    call.do(ask.Undo())


@command(manual.FORGET, gm=True, alone=True)
def on_forget(call: Call) -> None:
    call.require_no_words()
    call.ask("confirmed", says.FORGET_FOR_GOOD, {"yes": says.YES_FORGET})
    call.do(ask.Forget())
