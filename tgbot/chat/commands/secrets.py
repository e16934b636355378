"""/reveal."""

from rules.model import actions as do
from rules.russian.text import split_list
from tgbot import actions as ask
from tgbot.campaign.seen import Audience
from tgbot.chat.call import Call
from tgbot.chat.reading import lookup
from tgbot.chat.reading.story import Takes
from tgbot.chat.registry import Section, command
from tgbot.game import preparing
from tgbot.views import secrets


@command(
    "reveal",
    "показать",
    "раскрыть",
    about="Показать группе существо, вещь или состояние, которые были секретом",
    example="/reveal Вампир\n/reveal Перстень\n/reveal — что ещё в секрете",
    section=Section.GM,
    gm=True,
    takes=Takes.NAMES,
)
def on_reveal(call: Call) -> None:
    if not call.text:
        call.do(ask.ListSecrets())
    for typed in split_list(call.text):
        whole = call.change.view(Audience.GM)
        kept = {each.name: each for each in preparing.still_secret(whole.game, whole.ruleset)}
        chosen = kept[lookup.choose(call, typed, list(kept), secrets.NO_SUCH_SECRET)]
        call.do(
            do.RevealCreature(chosen.creature) if chosen.creature else do.RevealEffect(chosen.name)
        )
