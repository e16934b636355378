"""The journal, undo, and deleting a campaign."""

from rules.russian.text import clip
from tgbot.campaign import diff
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import phrases
from tgbot.chat.registry import Section, command
from tgbot.messages.envelopes import Document
from tgbot.messages.reply import Button
from tgbot.store import buttons, campaigns, journal
from tgbot.store.journal import Entry, Kind
from tgbot.views.words import field_name

_USUAL, _MOST = 8, 20  # entries in the chat
_SUBJECTS = {
    "ground": "вещи на земле",
    "battle": "бой",
    "safe_since": "убежище",
    "settings": "настройки",
    "gms": "список мастеров",
}


def _entry(call: Call, entry: Entry, clock: str, length: int | None = None) -> str:
    at = entry.at.astimezone(call.record.settings.tz).strftime(clock)
    title = " ".join(filter(None, [at, f"{entry.author}{':' * bool(entry.line)}", entry.line]))
    text = "\n".join(filter(None, entry.text.splitlines()))
    return f"{title}{' (отменено)' * entry.undone}\n{clip(text, length) if length else text}"


@command(
    "log",
    "журнал",
    about="Кто что менял",
    example="/log\n/log 20\n/log файл — весь журнал",
    section=Section.HERO,
)
def on_log(call: Call) -> None:
    db, campaign_id = call.door.db, call.change.campaign_id
    whole = phrases.is_word(r"файл\w*|весь|все|целиком|file|all", call.text)
    count = phrases.trailing_number(call.text or str(_USUAL))[1]
    if not whole and (not count or count < 1):
        call.usage("Нужно число записей или слово «файл».")
    entries = journal.latest(db, campaign_id, -1 if whole else min(count or _USUAL, _MOST))
    if not entries:
        call.reply.say("Журнал пока пуст.")
    elif whole:
        text = "\n\n".join(_entry(call, entry, "%d.%m.%Y %H:%M") for entry in entries)
        call.reply.say("📒 Весь журнал.")
        call.reply.attachment = Document(filename="journal.txt", text=f"{text}\n")
    else:
        call.reply.say("📒 Журнал", *(f"\n{_entry(call, e, '%d.%m %H:%M', 140)}" for e in entries))
        call.reply.offer([Button(label="📄 Весь журнал файлом", line="log файл")])


@command(
    "undo",
    "отмена",
    "отменить",
    about="Отменить последнюю команду",
    example="/undo",
    section=Section.GM,
    gm=True,
)
def on_undo(call: Call) -> None:
    call.require_no_words()
    if not (last := journal.last_undoable(call.door.db, call.change.campaign_id)):
        raise Mistake("Отменять нечего: команд, которые что-то меняли, не осталось.")
    entry, touched = last
    try:
        call.change.record = diff.reverted(call.record, touched)
    except diff.ChangedSince as conflict:
        raise Mistake(
            f"Не могу отменить «{entry.line}»: с тех пор снова менялось "
            f"{_subject(call, conflict.path)}. Поправьте вручную: /set."
        ) from None
    journal.mark_undone(call.door.db, entry.id)
    call.change.kind = Kind.UNDO
    taken_back = "\n".join(filter(None, entry.text.splitlines()))
    call.reply.say(f"↩️ Отменено: {entry.line} ({entry.author}). Этого не было:")
    call.reply.say(*(f"│ {line}" for line in clip(taken_back, 400).splitlines()))


def _subject(call: Call, path: str) -> str:
    home, *rest = path.split("/")
    if home in _SUBJECTS:
        return f"вот что — {_SUBJECTS[home]}"
    who = call.game.find(rest[0])
    return f"поле «{field_name(rest[-1])}» ({who.name if who else 'персонаж убран'})"


@command(
    "forget",
    "забыть",
    about="Удалить все данные этой игры",
    example="/forget",
    section=Section.GM,
    gm=True,
)
def on_forget(call: Call) -> None:
    if call.choices.get("confirmed") is None:
        raise Mistake(
            "Удалить героев, журнал и настройки этой игры? Отменить это нельзя. Таблица Google "
            "останется как есть; копию данных даст /export.",
            [call.again("🗑 Да, удалить навсегда", confirmed="yes")],
        )
    campaigns.delete(call.door.db, call.change.campaign_id)
    buttons.forget_chat(call.door.db, call.incoming.chat_id)
    call.reply.say("🗑 Данные игры удалены. Начать заново: /start")
