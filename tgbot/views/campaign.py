"""News of the campaign itself: its start, GMs and settings."""

import re
from datetime import datetime

from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.record import USUAL_HOURS, CampaignSettings
from tgbot.campaign.seen import Seen
from tgbot.messages.controls import Control
from tgbot.messages.reply import Reply
from tgbot.views import buttons
from tgbot.views.notebook.pages import FIRST_EVENING
from tgbot.views.words import moment

_INTRODUCTION = (
    "Я «Привал», бот для настольной ролевой игры в чате. Считаю броски и бои, веду листы героев и "
    "держу их в вашей Google-таблице.\n\n"
    "Чтобы играть компанией, откройте мой профиль, нажмите «Добавить в группу» и отправьте там "
    "/start. А здесь можно попробовать всё в одиночку.\n"
)
_FIRST_STEPS = (
    "Кубики и ходы считаю я, историю ведёте вы.\n\n"
    "Игрокам: создайте героя, это три нажатия.\n"
    "Мастеру: возьмите готовое приключение или ведите своё. Попросить бросок: /check все воля\n"
    "Герои уже записаны в таблице? Пришлите ссылку (/sheet) или файл, и я возьму их оттуда."
)
_OWN_SHEET = Control("📊 Своя таблица (мастер)", ask.ShowSheet())


def word(reply: Reply, report: rp.CampaignReport, seen: Seen) -> None:
    match report:
        case rp.Welcomed(gms, new, in_private):
            if in_private:
                reply.say(_INTRODUCTION)
            greeting = "Добро пожаловать на «Привал»!" if new else "Игра уже идёт."
            reply.say(f"🔥 {greeting} Мастер: {', '.join(gms)}.")
            reply.say(_FIRST_STEPS)
            reply.offer([FIRST_EVENING])
            reply.offer([buttons.NEW_HERO, buttons.NEW_BATTLE, _OWN_SHEET, buttons.HELP])
        case rp.GmsListed(changed):
            title = "Мастер" if len(seen.gms) == 1 else "Мастера"
            reply.say(f"🎭 {title}: {', '.join(seen.gm_names)}.")
            if not changed:
                reply.say(
                    "Мастер добавляет другого, ответив /gm на его сообщение. "
                    "Если все мастера ушли из чата, /gm от администратора делает мастером его."
                )
        case rp.SettingsListed(night, ""):
            reply.say("⚙️ Настройки", *_settings(seen.settings).values(), _next_night(night, seen))
            reply.say("Время и пояс: /settings отдых 04:00, /settings пояс Екатеринбург")
            reply.offer(_switches(seen.settings))
        case rp.SettingsListed(night, field):
            shown = _settings(seen.settings)["night_at" if field == "nights" else field]
            reply.say(f"⚙️ {shown}")
            if field in ("night_at", "nights", "zone", "paused"):
                reply.say(_next_night(night, seen))
        case rp.Forgotten():
            reply.say("🗑 Данные игры удалены. Начать заново: /start")


def _next_night(night: datetime | None, seen: Seen) -> str:
    if not seen.settings.nights:
        return "Ночь наступает, когда скажет мастер: /rest."
    if not night:
        return "Пока игра на паузе, ночи не идут, а сроки не истекают."
    return f"Ближайшая ночь: {moment(night, seen)}."


def _settings(settings: CampaignSettings) -> dict[str, str]:
    def said(value: bool) -> str:
        return "да" if value else "нет"

    fixed = re.fullmatch(r"Etc/GMT([+-]\d+)", settings.zone)
    hours, deadline = settings.remind_hours, settings.deadline_hours
    night = f"{settings.night_at:%H:%M}" if settings.nights else "только по сюжету"
    return {
        "night_at": f"Ночной отдых: {night}",
        "zone": f"Часовой пояс: {f'UTC{-int(fixed[1]):+}' if fixed else settings.zone}",
        "rations": f"Ужин съедает паёк: {said(settings.rations)}",
        "paused": f"Пауза: {said(settings.paused)}",
        "hidden": f"Скрывать числа НПС: {said(settings.hidden)}",
        "remind_hours": f"Напоминание о ходе: {f'через {hours} ч' if hours else 'нет'}",
        "auto": f"НПС ходят сами: {said(settings.auto)}",
        "deadline_hours": f"Срок на ход: {f'{deadline} ч, потом хожу сам' if deadline else 'нет'}",
        "hints": f"Подсказки к ходу словами: {said(settings.hints)}",
    }


def _switches(settings: CampaignSettings) -> list[Control]:
    names = {
        "rations": "Пайки",
        "paused": "Пауза",
        "hidden": "Скрывать НПС",
        "remind_hours": "Напоминание",
        "auto": "Авто НПС",
        "deadline_hours": "Срок хода",
        "hints": "Подсказки",
    }
    return [
        Control(f"{name}: выключить", ask.ChangeSetting(field, False))
        if getattr(settings, field)
        else Control(f"{name}: включить", ask.ChangeSetting(field, USUAL_HOURS.get(field, True)))
        for field, name in names.items()
    ]
