"""The scene, the notes and the recap in words."""

from itertools import groupby
from typing import assert_never

from rules.russian.text import clip, tidy
from tgbot.campaign import reports as rp
from tgbot.campaign.seen import Seen
from tgbot.messages.reply import Button, Reply
from tgbot.messages.text import bold, quote
from tgbot.views import words
from tgbot.views.journal import told

# A recap fits one screen of a phone.
_SCENE, _NOTES, _NOTE, _ENTRY, _HEROES, _LINES = 200, 4, 70, 90, 6, 5


def word(reply: Reply, report: rp.StoryReport, seen: Seen) -> None:
    match report:
        case rp.SceneShown() if seen.scene:
            reply.say(["🎬 ", bold("Сцена"), f": {seen.scene}"])
        case rp.SceneShown(changed):
            state = "Сцена убрана." if changed else "Сцена не записана."
            reply.say(f"🎬 {state} Записать, где мы: /scene Старая мельница")
        case rp.NotesListed() if seen.notes:
            reply.say(["📝 ", bold("Заметки")], *(f"{n}. {t}" for n, t in enumerate(seen.notes, 1)))
            reply.offer(
                Button(
                    label=clip(f"✔️ {n}. {text}", 28), line=f"note убрать {n}", watches=("notes",)
                )
                for n, text in enumerate(seen.notes, 1)
            )
        case rp.NotesListed():
            reply.say("📝 Заметок нет. Записать, что мы задумали: /note Найти мельника")
        case rp.NoteChanged(text, number, added):
            reply.say(f"📝 Заметка {number}: {text}" if added else f"✔️ Заметка вычеркнута: {text}")
        case rp.Recap():
            _recap(reply, report, seen)
        case rp.NothingAwaited():
            reply.say("Сейчас ни от кого ничего не ждём.")
        case _:
            assert_never(report)


def _recap(reply: Reply, recap: rp.Recap, seen: Seen) -> None:
    scene = clip(tidy(seen.scene), _SCENE) or "не записана (/scene)"
    reply.say(["🎬 ", bold("Сцена"), f": {scene}"], "")
    if recap.since and recap.missed:
        count = words.plural(recap.missed, "запись", "записи", "записей")
        since = f"{recap.since.astimezone(seen.settings.tz):%d.%m %H:%M}"
        reply.say([bold("Пока вас не было"), f" (с {since}, в /log — {count})"])
    elif recap.entries:
        nothing_new = " (после вашего хода ничего нового)" * bool(recap.since)
        reply.say([bold("Последнее в игре"), nothing_new])
    heroes = [
        f"{'💀 ' * (not who.alive)}{who.name}: {', '.join(map(_shift, shifts))}"
        for who, shifts in groupby(recap.shifts, lambda shift: shift.who)
    ]
    reply.say(*heroes[:_HEROES], *["Остальные — в /party."] * (len(heroes) > _HEROES))
    lines = [line for e in recap.entries for line in (e.gist or tidy(told(e))).splitlines() if line]
    if lines:
        reply.say(quote("\n".join(clip(line, _ENTRY) for line in lines[-_LINES:])))
    elif recap.since and recap.missed and not heroes:
        reply.say("Ничего заметного: новых ран у героев нет, никто не пал.")
    if notes := list(enumerate(seen.notes, 1)):
        more = f", последние из {len(notes)} (/note)" if len(notes) > _NOTES else ""
        reply.say("", ["📝 ", bold("Заметки"), more])
        reply.say(*(f"{number}. {clip(tidy(text), _NOTE)}" for number, text in notes[-_NOTES:]))
    reply.say("")


def _shift(shift: rp.Shift) -> str:
    name = words.field_name(shift.field).lower()
    return f"{name} {shift.was} → {getattr(shift.who, shift.field)}"
