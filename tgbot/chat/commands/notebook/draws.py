"""/draw."""

import re

from rules.russian.text import fold
from tgbot import actions as ask
from tgbot.campaign.notebook import markdown, tables
from tgbot.campaign.seen import Audience
from tgbot.chat.call import Call
from tgbot.chat.reading import lookup, phrases
from tgbot.chat.registry import Takes, command
from tgbot.game.notebook import pages
from tgbot.views import manual
from tgbot.views.mistakes import notebook as says


@command(manual.DRAW, takes=Takes.TITLE, secret=True)
def on_draw(call: Call) -> None:
    if not (text := markdown.unlinked(call.text).strip(' «»"')):
        call.do(ask.ListTables())
        return
    own = pages.titles(call.change, Audience.GM) if call.is_gm else []
    by_key = {key: page.title for key, page in tables.built_in().items()}
    by_key |= {fold(title): title for title in own}
    text, times = (text, None) if fold(text) in by_key else _counted(text)
    if fold(text) not in by_key:
        listed = (page for page in call.change.notebook.pages() if call.is_gm)
        others = {page.key for page in listed if not tables.table_in(page.text)}
        by_key = {key: title for key, title in by_key.items() if key not in others}
    title = lookup.choose(call, text, list(by_key.values()), says.NO_SUCH_TABLE)
    draw = ask.Draw(fold(title), 1 if times is None else times)
    if call.secret and call.change.seat.audience is Audience.GROUP:
        call.change.do_in_secret(draw)
    else:
        call.do(draw)


def _counted(text: str) -> tuple[str, int | None]:
    if found := re.fullmatch(r"(?i)(.+?)[\s,]+[xх×*]?\s*(\d{1,9})(?:\s*раза?)?", text):
        return found[1], int(found[2])
    return phrases.leading_count(text)
