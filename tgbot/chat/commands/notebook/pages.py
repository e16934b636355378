"""/page, and the adventure that comes with the bot."""

import re

from rules.russian.text import fold, split_list
from tgbot import actions as ask
from tgbot.campaign.notebook import markdown
from tgbot.campaign.notebook.page import PAGE_LENGTH
from tgbot.campaign.seen import Audience
from tgbot.chat.call import Call, Mistake
from tgbot.chat.notebook import intake
from tgbot.chat.reading import lookup, phrases
from tgbot.chat.reading.names import Quality, match
from tgbot.chat.registry import Takes, command
from tgbot.game.notebook import pages
from tgbot.views import manual
from tgbot.views.mistakes import notebook as says

_REMOVAL = re.compile(r"(?i)(?:убрать|удалить|стереть)\s+(.+)|(.+)\s(?:убрать|удалить|стереть)")
_MARKDOWN = re.compile(r"(?m)^\s*(?:#{1,6}\s|>|/\w)")


@command(manual.PAGE, takes=Takes.MARKDOWN, longest=3 * PAGE_LENGTH, alone=True)
def on_page(call: Call) -> None:
    audience, text = pages.audience(call.change), intake.with_quotations(call.incoming, call.text)
    known = pages.titles(call.change, audience)
    if audience is Audience.GM and ("\n" in text or _MARKDOWN.match(text)):
        intake.take(call.change, call.incoming, intake.read(text, "", known))
    elif _MARKDOWN.search(text):
        raise Mistake(says.WRITE_IN_PRIVATE)
    elif (removal := _REMOVAL.fullmatch(text)) and fold(text) not in map(fold, known):
        _remove(call, removal[1] or removal[2], known)
    else:
        _find(call, markdown.unlinked(text.partition("\n")[0]).strip(' «»"')[:200], known)


def _find(call: Call, words: str, known: list[str]) -> None:
    found = match(words, known)
    is_sure = found.quality >= Quality.DECLINED
    hits = [] if is_sure or not words else pages.search(call.change, words)
    titled = len(hits) == 1 and found.indexes == (known.index(hits[0].title),)
    if found.indexes and (is_sure or titled or not hits):
        call.do(ask.OpenPage(fold(lookup.choose(call, words, known, says.NO_SUCH_PAGE))))
    else:
        call.do(ask.ListPages(words))


def _remove(call: Call, words: str, known: list[str]) -> None:
    call.require_gm()
    pages.require_privacy(call.change)
    if phrases.is_word("вс[её]", words) and known:
        call.ask("?all", says.REMOVE_ALL, {"yes": says.REMOVE_ALL_YES})
        chosen = known
    else:
        typed = [words] if fold(words) in map(fold, known) else split_list(words)
        chosen = [lookup.choose(call, each, known, says.NO_SUCH_PAGE) for each in typed]
    call.do(ask.RemovePages(tuple(dict.fromkeys(map(fold, chosen)))))


@command(manual.ADVENTURE, gm=True, alone=True)
def on_adventure(call: Call) -> None:
    call.require_no_words()
    intake.take_adventure(call)
