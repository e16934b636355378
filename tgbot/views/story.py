"""The scene, the notes and the recap in words."""

from itertools import groupby

from rules.russian.text import clip, tidy
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.seen import Seen
from tgbot.messages.controls import Control
from tgbot.messages.reply import Reply
from tgbot.messages.text import bold, quote
from tgbot.views import words
from tgbot.views.journal import told
from tgbot.views.notebook import clocks

# A recap fits two screens of a phone.
_SCENE, _NOTES, _NOTE, _HEROES = 200, 4, 70, 6
_LINE, _LINES_OF_ENTRY, _LINES = 100, 3, 16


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
                Control(clip(f"✔️ {n}. {text}", 28), ask.RemoveNote(n), seen=("notes",))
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


def _recap(reply: Reply, recap: rp.Recap, seen: Seen) -> None:
    scene = clip(tidy(seen.scene), _SCENE) or "не записана (/scene)"
    reply.say(["🎬 ", bold("Сцена"), f": {scene}"], clocks.day(seen), *clocks.faces(seen))
    title, remark = recap_heading(recap, seen)
    if lines := recalled(recap):
        reply.say([bold(title), f" ({remark})"], quote("\n".join(lines)))
    reply.say(*shifted(recap))
    if notes := list(enumerate(seen.notes, 1)):
        more = f", последние из {len(notes)} (/note)" if len(notes) > _NOTES else ""
        reply.say("", ["📝 ", bold("Заметки"), more])
        reply.say(*(f"{number}. {clip(tidy(text), _NOTE)}" for number, text in notes[-_NOTES:]))
    reply.say("")


def recap_heading(recap: rp.Recap, seen: Seen) -> tuple[str, str]:
    if not recap.since:
        return "Последнее в игре", "нового ничего"
    count = words.plural(recap.missed, "запись", "записи", "записей")
    since = recap.since.astimezone(seen.settings.tz)
    return "Что нового", f"с {since:%d.%m %H:%M} в журнале {count}"


def recalled(recap: rp.Recap) -> list[str]:
    """Headlines first. Each entry gets a line, and more while there is room."""
    lines: list[str] = []
    spare = _LINES - len(recap.entries)
    for entry in sorted(recap.entries, key=lambda each: not each.gist):
        own = list(filter(str.strip, (entry.gist or told(entry)).splitlines()))
        room = min(len(own), _LINES_OF_ENTRY if entry.gist else 1, spare + 1)
        spare -= room - 1
        lines += [*own[: room - 1], " · ".join(own[room - 1 :])]
    return [clip(line, _LINE) for line in lines]


def shifted(recap: rp.Recap) -> list[str]:
    lines = [
        f"{who.name if who.alive else '💀 ' + who.name}: {', '.join(map(_shift, shifts))}"
        for who, shifts in groupby(recap.shifts, lambda shift: shift.who)
    ]
    if len(lines) > _HEROES:
        rest = words.plural(len(lines) - _HEROES, "героя", "героев", "героев")
        lines[_HEROES:] = [f"Перемены ещё у {rest}."]
    return lines


def _shift(shift: rp.Shift) -> str:
    name = words.field_name(shift.field).lower()
    return f"{name} {shift.was} → {getattr(shift.who, shift.field)}"
