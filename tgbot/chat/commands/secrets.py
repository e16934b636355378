"""/reveal."""

from rules.model import actions as do
from rules.russian.text import fold, split_list
from tgbot import actions as ask
from tgbot.campaign.notebook import markdown
from tgbot.campaign.seen import Audience
from tgbot.chat.call import Call
from tgbot.chat.reading import lookup
from tgbot.chat.registry import Takes, command
from tgbot.game import preparing
from tgbot.game.notebook import pages
from tgbot.views import manual, secrets
from tgbot.views.mistakes import notebook as says


@command(manual.REVEAL, gm=True, takes=Takes.NAMES, bare=ask.ListSecrets())
def on_reveal(call: Call) -> None:
    titles = pages.titles(call.change, Audience.GM)
    text = markdown.unlinked(call.text).strip('«»"')
    for typed in [text] if fold(text) in map(fold, titles) else split_list(text):
        _reveal(call, typed, titles)


def _reveal(call: Call, typed: str, titles: list[str]) -> None:
    """Of a page and a creature with one name, the page goes first: it gives no numbers away."""
    whole, notebook = call.change.view(Audience.GM), call.change.notebook
    kept = {fold(each.name): each for each in preparing.still_secret(whole.game, whole.ruleset)}
    clocks = {fold(each.name): each for each in whole.record.clocks if each.secret}
    known = [*(each.name for each in kept.values()), *(c.name for c in clocks.values()), *titles]
    names = {fold(name): name for name in known}
    key = fold(name := lookup.choose(call, typed, list(names.values()), secrets.NO_SUCH_SECRET))
    ways: dict[str, ask.Action] = {}
    if (page := notebook.page(key)) and (page.quotations or page.picture):
        ways[says.THE_PAGE] = ask.RevealPage(key)
    if clock := clocks.get(key):
        ways[says.THE_CLOCK] = ask.RevealClock(clock.id)
    if (secret := kept.get(key)) and not (says.THE_PAGE in ways and key not in notebook.shown()):
        creature = secret.creature
        ways[says.THE_SECRET] = (
            do.RevealCreature(creature) if creature else do.RevealEffect(secret.name)
        )
    if len(ways) > 1:
        question = says.WHICH_TO_REVEAL.format(name)
        call.do(ways[call.ask(f"?{key}", question, {way: way for way in ways}, per_row=1)])
    else:
        call.do(next(iter(ways.values()), ask.RevealPage(key)))
