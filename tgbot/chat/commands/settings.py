"""A campaign's own settings."""

import re
from collections.abc import Callable
from datetime import time
from functools import cache, partial
from zoneinfo import available_timezones

from rules.russian.numerals import with_digits
from rules.russian.text import fold
from tgbot import actions as ask
from tgbot.campaign.denial import Denial
from tgbot.campaign.record import USUAL_HOURS
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import phrases
from tgbot.chat.registry import command
from tgbot.views import manual
from tgbot.views.mistakes import campaign as says

_CITIES = {
    "москва": "Europe/Moscow",
    "мск": "Europe/Moscow",
    "петербург": "Europe/Moscow",
    "санкт-петербург": "Europe/Moscow",
    "питер": "Europe/Moscow",
    "калининград": "Europe/Kaliningrad",
    "самара": "Europe/Samara",
    "екатеринбург": "Asia/Yekaterinburg",
    "омск": "Asia/Omsk",
    "новосибирск": "Asia/Novosibirsk",
    "красноярск": "Asia/Krasnoyarsk",
    "иркутск": "Asia/Irkutsk",
    "якутск": "Asia/Yakutsk",
    "владивосток": "Asia/Vladivostok",
    "минск": "Europe/Minsk",
    "киев": "Europe/Kyiv",
    "алматы": "Asia/Almaty",
    "ташкент": "Asia/Tashkent",
    "тбилиси": "Asia/Tbilisi",
    "ереван": "Asia/Yerevan",
    "берлин": "Europe/Berlin",
}
_LONGEST_WAIT = 168  # hours


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()} | _CITIES


def _zone(text: str) -> str | None:
    word = re.sub(r"[‐‑‒–—−]", "-", fold(text).replace(" ", ""))
    if offset := re.fullmatch(r"(utc|gmt|мск)?([+-]\d{1,2})", word):
        # The tz database counts these the other way round.
        word = f"etc/gmt{-int(offset[2]) - (3 if offset[1] == 'мск' else 0):+}"
    return _zones().get(word)


def _time(text: str) -> time | None:
    found = re.fullmatch(r"(?:в )?([01]?\d|2[0-3])(?:[:.\- ]([0-5]\d))?", fold(text))
    return time(int(found[1]), int(found[2] or 0)) if found else None


def _hours(text: str, usual: int) -> int | None:
    units = r"(?:через )?(\d{1,3})? ?(?:(ч|h|час\w*)|(д|дн\w*|день|сут\w*))?\.?"
    if (found := re.fullmatch(units, with_digits(fold(text)))) and any(found.groups()):
        hours = int(found[1] or 1) * (24 if found[3] else 1)
        return hours if hours <= _LONGEST_WAIT else None
    return {True: usual, False: 0, None: None}[phrases.yes_or_no(text)]


_SETTINGS: dict[str, tuple[str, Callable[[str], object], str]] = {
    "night_at": ("отдых|ноч[ьи]|время", _time, says.BAD_NIGHT),
    "zone": ("(?:часовой )?пояс", _zone, says.BAD_ZONE),
    "rations": ("пайки|паек", phrases.yes_or_no, says.BAD_RATIONS),
    "paused": ("пауза", phrases.yes_or_no, says.BAD_PAUSE),
    "hidden": (r"скры\w+(?: здоровье| числа)?(?: нпс)?", phrases.yes_or_no, says.BAD_HIDING),
    "remind_hours": (
        r"напомин\w+",
        partial(_hours, usual=USUAL_HOURS["remind_hours"]),
        says.BAD_REMINDER.format(_LONGEST_WAIT),
    ),
    "auto": (r"авто\w*(?: нпс)?", phrases.yes_or_no, says.BAD_AUTO),
    "hints": (r"подсказ\w+", phrases.yes_or_no, says.BAD_HINTS),
    "deadline_hours": (
        "(?:срок|дедлайн)(?: хода)?",
        partial(_hours, usual=USUAL_HOURS["deadline_hours"]),
        says.BAD_DEADLINE.format(_LONGEST_WAIT),
    ),
}


@command(manual.SETTINGS, bare=ask.Show("settings"))
def on_settings(call: Call) -> None:
    call.require_gm(Denial.GM_SETTINGS)
    for field, (pattern, read, hint) in _SETTINGS.items():
        if found := re.fullmatch(rf"(?:{pattern})\b[:= ]*(.*)", fold(call.text)):
            value = read(found[1])
            if field == "night_at" and value is None:
                field, value = "nights", phrases.yes_or_no(found[1])
            if not found[1] and read is phrases.yes_or_no:
                value = call.ask("?switch", hint, {"yes": says.YES, "no": says.NO}) == "yes"
            if value is None:
                raise Mistake(hint)
            if field == "night_at" and not call.record.settings.nights:
                call.do(ask.ChangeSetting("nights", True))
            call.do(ask.ChangeSetting(field, value))
            return
    call.usage(says.NO_SUCH_SETTING)
