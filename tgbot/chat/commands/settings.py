"""A campaign's own settings."""

import re
from collections.abc import Callable
from datetime import time
from functools import cache
from zoneinfo import available_timezones

from rules.russian.text import fold
from tgbot.campaign import calendar
from tgbot.campaign.record import CampaignSettings
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import phrases
from tgbot.chat.registry import Section, command
from tgbot.messages.reply import Button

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


def _hours(text: str) -> int | None:
    if found := re.fullmatch(r"(?:через )?(\d{1,3}) ?(?:ч|h|час\w*)?\.?", fold(text)):
        return int(found[1]) if int(found[1]) <= _LONGEST_WAIT else None
    return {True: 12, False: 0, None: None}[phrases.yes_or_no(text)]


_SETTINGS: dict[str, tuple[str, Callable[[str], object], str]] = {
    "night_at": ("отдых|ночь|время", _time, "Нужно время. Пример: /settings отдых 04:00"),
    "zone": (
        "(?:часовой )?пояс",
        _zone,
        "Не знаю такого пояса. Примеры: /settings пояс Asia/Yekaterinburg, /settings пояс +5",
    ),
    "rations": ("пайки|паек", phrases.yes_or_no, "Нужно «да» или «нет»: /settings пайки да"),
    "paused": ("пауза", phrases.yes_or_no, "Нужно «да» или «нет»: /settings пауза да"),
    "hidden": (
        r"скры\w+(?: здоровье| числа)?(?: нпс)?",
        phrases.yes_or_no,
        "Нужно «да» или «нет»: /settings скрывать да",
    ),
    "remind_hours": (
        r"напомин\w+",
        _hours,
        f"Нужны часы, до {_LONGEST_WAIT}, или «нет»: /settings напоминание 12",
    ),
}


@command(
    "settings",
    "настройки",
    about="Настройки игры",
    example="/settings отдых 04:00\n/settings пояс Asia/Yekaterinburg\n/settings пайки да\n"
    "/settings пауза да\n/settings скрывать да\n/settings напоминание 12",
    section=Section.GM,
)
def on_settings(call: Call) -> None:
    if not call.text:
        settings = call.record.settings
        call.reply.say("⚙️ Настройки", *_lines(settings).values(), _next_night(call))
        call.reply.say("Время и пояс: /settings отдых 04:00, /settings пояс Екатеринбург")
        call.reply.offer(_switches(settings))
        return
    call.require_gm("Менять настройки")
    for field, (pattern, read, hint) in _SETTINGS.items():
        if found := re.fullmatch(rf"(?:{pattern})\b[:= ]*(.*)", fold(call.text)):
            if (value := read(found[1])) is None:
                raise Mistake(hint)
            call.update(settings=call.record.settings.evolve(**{field: value}))
            call.reply.say(f"⚙️ {_lines(call.record.settings)[field]}")
            if field in ("night_at", "zone", "paused"):
                call.reply.say(_next_night(call))
            return
    call.usage("Такой настройки нет. Есть: отдых, пояс, пайки, пауза, скрывать, напоминание.")


def _next_night(call: Call) -> str:
    night = calendar.night_after(call.door.clock(), call.record)
    if not night:
        return "Пока игра на паузе, ночи не идут."
    return f"Ближайшая ночь: {night.astimezone(call.record.settings.tz):%d.%m в %H:%M}."


def _lines(settings: CampaignSettings) -> dict[str, str]:
    def said(value: bool) -> str:
        return "да" if value else "нет"

    fixed = re.fullmatch(r"Etc/GMT([+-]\d+)", settings.zone)
    hours = settings.remind_hours
    return {
        "night_at": f"Ночной отдых: {settings.night_at:%H:%M}",
        "zone": f"Часовой пояс: {f'UTC{-int(fixed[1]):+}' if fixed else settings.zone}",
        "rations": f"Ужин съедает паёк: {said(settings.rations)}",
        "paused": f"Пауза: {said(settings.paused)}",
        "hidden": f"Скрывать числа НПС: {said(settings.hidden)}",
        "remind_hours": f"Напоминание о ходе: {f'через {hours} ч' if hours else 'нет'}",
    }


def _switches(settings: CampaignSettings) -> list[Button]:
    states = {
        "Пайки": settings.rations,
        "Пауза": settings.paused,
        "Скрывать НПС": settings.hidden,
        "Напоминание": bool(settings.remind_hours),
    }
    return [
        Button(
            label=f"{name}: {'выключить' if on else 'включить'}",
            line=f"settings {name} {'нет' if on else 'да'}",
        )
        for name, on in states.items()
    ]
