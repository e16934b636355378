"""Starting a game, and its GMs."""

from rules.russian.text import fold
from tgbot import actions as ask
from tgbot.campaign.person import Person
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import leftovers, lookup, phrases
from tgbot.chat.registry import command
from tgbot.views import manual
from tgbot.views.mistakes import campaign as says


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
