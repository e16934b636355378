"""The scene, notes and the recap."""

import re

from rules.russian.text import fold
from tgbot import actions as ask
from tgbot.campaign.notebook import markdown
from tgbot.campaign.notebook.page import NOTES
from tgbot.campaign.seen import Audience
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import phrases, secrecy
from tgbot.chat.reading.names import Quality, match
from tgbot.chat.registry import LONG, Takes, command
from tgbot.game.notebook import pages
from tgbot.views import manual
from tgbot.views.mistakes import campaign as says
from tgbot.views.mistakes import notebook

_REMOVE = r"убрать|удалить|вычеркнуть|стереть|снять"


@command(manual.SCENE, takes=Takes.TEXT, longest=LONG, bare=ask.ShowStory("scene"))
def on_scene(call: Call) -> None:
    if phrases.is_word(f"{_REMOVE}|нет", call.text):
        call.do(ask.SetScene(""))
    elif call.is_gm and (title := _page(call)):
        call.do(ask.RevealPage(fold(title), as_scene=True))
    else:
        call.do(ask.SetScene(call.text))


def _page(call: Call) -> str:
    """A page is never shown on a guess. In the group, even the question would name it."""
    titles = pages.titles(call.change, Audience.GM)
    found = match(markdown.unlinked(call.text).strip(' «»"'), titles)
    fitting = [titles[index] for index in found.indexes]
    if found.quality >= Quality.DECLINED and len(fitting) == 1:
        return fitting[0]
    if not fitting or pages.audience(call.change) is Audience.GROUP:
        return ""
    options = {title: f"📖 {title}" for title in fitting[:8]} | {"#": notebook.ONLY_THE_WORDS}
    return call.ask("?page", notebook.WHICH_SCENE, options, per_row=1).strip("#")


@command(manual.NOTE, takes=Takes.TEXT, longest=LONG, secret=True)
def on_note(call: Call) -> None:
    """«убрать стражу у ворот» is a plan, unless a note reads just so."""
    removal = re.fullmatch(rf"(?is)(?:{_REMOVE})\b[\s:№#]*(.*)", call.text)
    notes, named = call.record.notes, removal[1].strip() if removal else ""
    if said := secrecy.in_prose(call, call.text):
        _keep_secret(call, said)
    elif not call.text or (removal and not named):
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


def _keep_secret(call: Call, said: re.Match[str]) -> None:
    if not call.is_gm or pages.audience(call.change) is Audience.GROUP:
        raise Mistake(notebook.NOTE_IN_PRIVATE if call.is_gm else notebook.PLAYERS_SECRET_NOTE)
    text = call.text
    if secrecy.is_at_an_end(said):
        text = text[: said.start()].rstrip(" ,(") + text[said.end() :].lstrip(" ,:)—")
    call.do(ask.AddSecretNote(text) if text.strip() else ask.OpenPage(fold(NOTES)))


@command(manual.RECAP)
def on_recap(call: Call) -> None:
    call.require_no_words()
    call.do(ask.ShowStory("recap"))
