"""The scene, notes and the recap."""

import re

from rules.russian.text import fold
from tgbot import actions as ask
from tgbot.chat.call import Call
from tgbot.chat.reading import phrases
from tgbot.chat.reading.story import Takes
from tgbot.chat.registry import LONG, Section, command
from tgbot.views.mistakes import campaign as says

_REMOVE = r"убрать|удалить|вычеркнуть|стереть|снять"


@command(
    "scene",
    "сцена",
    about="Где мы сейчас",
    example="/scene Старая мельница\n/scene убрать\n/scene — показать",
    section=Section.STORY,
    takes=Takes.TEXT,
    longest=LONG,
)
def on_scene(call: Call) -> None:
    if not call.text:
        call.do(ask.ShowStory("scene"))
    else:
        call.do(ask.SetScene("" if phrases.is_word(f"{_REMOVE}|нет", call.text) else call.text))


@command(
    "note",
    "заметка",
    "заметки",
    "notes",
    about="Что мы задумали",
    example="/note Найти мельника\n/note убрать 2\n/note — все заметки",
    section=Section.STORY,
    takes=Takes.TEXT,
    longest=LONG,
)
def on_note(call: Call) -> None:
    """«убрать стражу у ворот» is a plan, unless a note reads just so."""
    removal = re.fullmatch(rf"(?is)(?:{_REMOVE})\b[\s:№#]*(.*)", call.text)
    notes, named = call.record.notes, removal[1].strip() if removal else ""
    if not call.text or (removal and not named):
        call.do(ask.ShowStory("notes"))
    elif re.fullmatch(r"\d{1,9}(?:(?:\s|,|и)+\d{1,9})*", named):
        numbers = sorted(set(map(int, re.findall(r"\d+", named))), reverse=True)
        call.do(*map(ask.RemoveNote, numbers))
    elif phrases.is_word("вс[её]", named) and notes:
        call.do(*map(ask.RemoveNote, range(len(notes), 0, -1)))
    elif same := [n for n, note in enumerate(notes, 1) if fold(note) == fold(named)]:
        call.do(ask.RemoveNote(same[0]))
    else:
        call.do(ask.AddNote(call.text))
        if removal:
            call.warn(says.NOTED_AS_NEW)


@command(
    "recap",
    "сводка",
    about="Где мы, что я пропустил и кого ждём",
    example="/recap",
    section=Section.STORY,
)
def on_recap(call: Call) -> None:
    call.require_no_words()
    call.do(ask.ShowStory("recap"))
