"""/page, /draw, /clock, and the adventure that comes with the bot."""

import re

from rules.russian.numerals import with_digits
from rules.russian.text import clip, fold, split_list
from tgbot import actions as ask
from tgbot.campaign.notebook import markdown, tables
from tgbot.campaign.notebook.clocks import Clock
from tgbot.campaign.notebook.page import PAGE_LENGTH
from tgbot.campaign.seen import Audience
from tgbot.chat.call import Call, Mistake
from tgbot.chat.notebook import intake
from tgbot.chat.reading import leftovers, lookup, phrases
from tgbot.chat.reading.names import Quality, match
from tgbot.chat.registry import Takes, command
from tgbot.game.notebook import pages
from tgbot.views import manual
from tgbot.views.mistakes import notebook as says

_REMOVAL = re.compile(r"(?i)(?:убрать|удалить|стереть)\s+(.+)|(.+)\s(?:убрать|удалить|стереть)")
_MARKDOWN = re.compile(r"(?m)^\s*(?:#{1,6}\s|>|/\w)")
_STEPS = re.compile(
    r"(?i)(?P<name>.+?)[\s,:]*(?:(?P<sign>[+\-‐‑‒–—−])\s*|(?<!\w)(?:(?:на|через)\s+)?)"
    r"(?:(?P<filled>\d{1,4})\s*(?:/|из)\s*)?(?P<steps>\d{1,4})"
    r"\s*(?:(?P<nightly>ноч\w+|дн\w+|день|сут\w+)|шаг\w*|делени\w+|сегмент\w*)?\.?"
)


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


@command(manual.CLOCK, takes=Takes.TITLE, secret=True, bare=ask.ListClocks())
def on_clock(call: Call) -> None:
    text, gone = phrases.flag(call.text, "убрать|удалить|снять|стереть")
    text, shown = phrases.flag(text, "открыто|показать")
    found = _STEPS.fullmatch(text) or _STEPS.fullmatch(_last_in_digits(text))
    if not (found or gone or shown or call.secret) and " " not in text.strip():
        _clock_named(call, text)
        call.do(ask.ListClocks())
        return
    call.require_gm()
    if shown and (gone or call.secret):
        call.usage(says.HOW_MANY_STEPS)
    if gone:
        call.do(ask.RemoveClock(_clock_named(call, text).id))
    elif not found and shown:
        call.do(ask.RevealClock(_clock_named(call, text).id))
    elif not found or (found["sign"] and found["filled"]):
        call.usage(says.HOW_MANY_STEPS)
    elif found["sign"]:
        clock, steps = _clock_named(call, found["name"]), int(found["steps"])
        _require_fit_secrecy(call, clock)
        call.do(ask.MoveClock(clock.id, steps if found["sign"] == "+" else -steps))
        if shown:
            call.do(ask.RevealClock(clock.id))
    else:
        _set_clock(call, found, shown)


def _last_in_digits(text: str) -> str:
    """«Караван три ночи». A numeral further up is a part of the name."""
    words = text.split()
    return " ".join([*words[:1], *words[1:][:-2], with_digits(" ".join(words[1:][-2:]))])


def _set_clock(call: Call, found: re.Match[str], shown: bool) -> None:
    name = found["name"].strip(' «»"')
    if odd := re.search(r"(?i)\S*\d\S*|(?<!\w)(?:с\s+(?:преим|помех)\w+|кроме|дважды)", name):
        call.usage(says.NAME_HAS_MORE.format(clip(odd[0], 30)))
    known = next((each for each in call.record.clocks if fold(each.name) == fold(name)), None)
    if known:
        _require_fit_secrecy(call, known)
    else:
        leftovers.new_names(call, [name])
    filled = int(found["filled"]) if found["filled"] else None
    nightly = bool(found["nightly"] or (known and known.since and filled is not None))
    secret = False if shown else call.secret or None
    call.do(
        ask.SetClock(known.name if known else name, int(found["steps"]), nightly, filled, secret)
    )
    if known and known.secret and shown:
        call.do(ask.RevealClock(known.id))


def _require_fit_secrecy(call: Call, clock: Clock) -> None:
    if call.secret and not clock.secret:
        call.usage(says.CLOCK_IS_OPEN.format(clock.name))


def _clock_named(call: Call, typed: str) -> Clock:
    by_name = {clock.name: clock for clock in call.record.clocks}
    return by_name[lookup.choose(call, typed.strip(' «»"'), list(by_name), says.NO_SUCH_CLOCK)]
