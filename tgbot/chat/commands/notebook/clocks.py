"""/clock."""

import re

from rules.russian.numerals import with_digits
from rules.russian.text import clip, fold
from tgbot import actions as ask
from tgbot.campaign.notebook.clocks import Clock
from tgbot.chat.call import Call
from tgbot.chat.reading import leftovers, lookup, phrases
from tgbot.chat.registry import Takes, command
from tgbot.views import manual
from tgbot.views.mistakes import notebook as says

_NUMBERS = re.compile(
    r"(?i)(?P<name>.+?)[\s,:]*(?:(?P<sign>[+\-‐‑‒–—−])\s*|(?<!\w)(?:(?:на|через)\s+)?)"
    r"(?:(?P<filled>\d{1,4})\s*(?:/|из)\s*)?(?P<steps>\d{1,4})"
    r"\s*(?:(?P<nightly>ноч\w+|дн\w+|день|сут\w+)|шаг\w*|делени\w+|сегмент\w*)?\.?"
)


@command(manual.CLOCK, takes=Takes.TITLE, secret=True)
def on_clock(call: Call) -> None:
    if not call.text:
        call.do(ask.ListClocks())
        return
    text, gone = phrases.flag(call.text, "убрать|удалить|снять|стереть")
    text, shown = phrases.flag(text, "открыто|показать")
    found = _NUMBERS.fullmatch(text) or _NUMBERS.fullmatch(_last_in_digits(text))
    if not (found or gone or shown or call.secret) and " " not in text.strip():
        _named(call, text)
        call.do(ask.ListClocks())
        return
    call.require_gm()
    if shown and (gone or call.secret):
        call.usage(says.HOW_MANY_STEPS)
    if gone:
        call.do(ask.RemoveClock(_named(call, text).id))
    elif not found and shown:
        call.do(ask.RevealClock(_named(call, text).id))
    elif not found or (found["sign"] and found["filled"]):
        call.usage(says.HOW_MANY_STEPS)
    elif found["sign"]:
        clock, steps = _named(call, found["name"]), int(found["steps"])
        _require_fit_secrecy(call, clock)
        call.do(ask.MoveClock(clock.id, steps if found["sign"] == "+" else -steps))
        if shown:
            call.do(ask.RevealClock(clock.id))
    else:
        _set(call, found, shown)


def _last_in_digits(text: str) -> str:
    """«Караван три ночи». A numeral further up is a part of the name."""
    words = text.split()
    return " ".join([*words[:1], *words[1:][:-2], with_digits(" ".join(words[1:][-2:]))])


def _set(call: Call, found: re.Match[str], shown: bool) -> None:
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


def _named(call: Call, typed: str) -> Clock:
    by_name = {clock.name: clock for clock in call.record.clocks}
    return by_name[lookup.choose(call, typed.strip(' «»"'), list(by_name), says.NO_SUCH_CLOCK)]
