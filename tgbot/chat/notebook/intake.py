"""Text becomes pages: from /page, a form or a file."""

from importlib.resources import files
from itertools import count

from rules.russian.text import fold
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.denial import Denial, Denied
from tgbot.campaign.notebook import markdown
from tgbot.campaign.notebook.markdown import Written
from tgbot.campaign.notebook.page import MOST_PAGES, PAGE_LENGTH, Page
from tgbot.chat.call import Call, Mistake
from tgbot.chat.notebook.dry_run import DryRun
from tgbot.game.change import Change
from tgbot.messages.envelopes import Incoming
from tgbot.views.notebook import writing as says


def with_quotations(incoming: Incoming, text: str) -> str:
    """The end of a message, with Telegram's own quotations as Markdown has them."""
    lines = text.splitlines()
    numbered = enumerate(lines, len(incoming.text.splitlines()) - len(lines))
    return "\n".join(
        f"> {line}" if number in incoming.quoted_lines and line.lstrip()[:1] != ">" else line
        for number, line in numbered
    )


def read(text: str, name: str, taken: list[str]) -> Written:
    """Text with no title never replaces a page."""
    keys = set(map(fold, taken))
    names = (f"{says.UNNAMED} {n}" if n > 1 else says.UNNAMED for n in count(1))
    try:
        written = markdown.read(text, name, next(each for each in names if fold(each) not in keys))
    except markdown.TooManyPages:
        raise Denied(Denial.TOO_MANY_PAGES, limit=MOST_PAGES) from None
    if not written.pages:
        raise Mistake(says.EMPTY)
    return _fitting(written)


def _fitting(written: Written) -> Written:
    if long := next((page for page in written.pages if len(page.text) > PAGE_LENGTH), None):
        raise Denied(Denial.PAGE_TOO_LONG, title=long.title, limit=PAGE_LENGTH)
    return written


def take(change: Change, incoming: Incoming, written: Written, *then: ask.Action) -> None:
    """At once, for a text as short as a message."""
    dry_run = DryRun(change, incoming, written.pages)
    for _ in dry_run.steps():
        pass
    write(change, written, dry_run, *then)


def take_form(call: Call, page: Page) -> None:
    """The text is this page's alone: a heading in it starts no other."""
    call.require_gm()
    page = markdown.page_of(page.title, markdown.clean(page.text), page.level)
    take(call.change, call.incoming, _fitting(Written((page,), (), False)))


def take_adventure(call: Call, anyway: bool = False) -> None:
    """Asked for again, it only opens its first page: the GM may have changed the others."""
    call.require_gm()
    written = markdown.read(files("config").joinpath("adventure.md").read_text("utf-8"))
    begin, notebook = ask.BeginAdventure(written.pages[0].key), call.change.notebook
    taken = [page.title for page in written.pages if notebook.page(page.key)]
    if notebook.page(begin.key):
        call.do(begin)
    elif taken and not anyway:
        raise Mistake(says.SAME_TITLES.format(", ".join(taken)), [says.replacing(call.user)])
    else:
        take(call.change, call.incoming, written, begin)


def write(change: Change, written: Written, tried: DryRun, *then: ask.Action) -> None:
    """With something to do `then`, the text is the bot's own, and needs no counting."""
    made = tuple(tried.prepares), tuple(tried.used)
    change.do(ask.WritePages(written.pages, *made, counted=not then), *then)
    if tried.flaws or tried.unchecked or written.renamed or written.has_properties:
        checked = tuple(tried.flaws), tried.unchecked, written.renamed, written.has_properties
        change.tell([rp.TextChecked(*checked)], unheard=True)
