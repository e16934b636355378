"""The journal, and what was taken back."""

from collections.abc import Sequence

from rules.russian.text import clip
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.journal import Entry, Origin
from tgbot.campaign.seen import Seen
from tgbot.messages.controls import Control
from tgbot.messages.envelopes import Document
from tgbot.messages.reply import Reply
from tgbot.messages.text import quote

_CONCEALED = "Это видит только мастер."
A_BUTTON = "[кнопка]"  # for a line whose label may hold a secret


def word(reply: Reply, report: rp.JournalReport, seen: Seen) -> None:
    match report:
        case rp.JournalListed(()):
            reply.say("Журнал пока пуст.")
        case rp.JournalListed(entries, whole=True):
            text = "\n\n".join(_entry(entry, seen, "%d.%m.%Y %H:%M") for entry in entries)
            reply.say("📒 Весь журнал.")
            reply.attachment = Document(filename="journal.txt", text=f"{text}\n")
        case rp.JournalListed(entries):
            reply.say("📒 Журнал", *(f"\n{_entry(e, seen, '%d.%m %H:%M', 140)}" for e in entries))
            reply.offer([Control("📄 Весь журнал файлом", ask.ShowJournal(None))])
        case rp.Undone(entry):
            what = f"{entry.line} ({entry.author})" if entry.line else "правка из таблицы"
            what = "автоматические ходы" if entry.origin is Origin.AUTO else what
            what = "ночь" if entry.origin is Origin.CLOCK else what
            reply.say(f"↩️ Отменено: {what}. Этого не было:", quote(clip(told(entry), 400)))


def told(entry: Entry) -> str:
    return "\n".join(filter(str.strip, entry.text.splitlines())) or _CONCEALED


def without_arguments(line: str) -> str:
    name, *arguments = line.split() or [""]
    return f"{name} …" if name.startswith("/") and arguments else line


def offer_taking_back(reply: Reply, entries: Sequence[int]) -> None:
    if entries:
        reply.offer([Control("↩️ Вернуть как было (мастер)", ask.Undo(tuple(entries)))])


def _entry(entry: Entry, seen: Seen, clock: str, length: int | None = None) -> str:
    at = entry.at.astimezone(seen.settings.tz).strftime(clock)
    title = " ".join(filter(None, [at, f"{entry.author}{':' if entry.line else ''}", entry.line]))
    text = told(entry)
    title += " (втайне от группы)" if entry.backstage else ""
    title += " (отменено)" if entry.undone else ""
    return f"{title}\n{clip(text, length) if length else text}"
