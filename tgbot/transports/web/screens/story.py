"""The scene, the notes, and what a returning person has missed."""

from dataclasses import dataclass
from itertools import groupby

from rules.battle import system
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.game.story import NOTE_LENGTH, SCENE_LENGTH
from tgbot.transports.web.look import Look, group, line
from tgbot.transports.web.parts import Deed, Field, Group, Panel, Where
from tgbot.views import party, words

_UNBROKEN = "\N{NO-BREAK SPACE}"


@dataclass(frozen=True)
class Story:
    scene: str
    edit: Where
    recap: dict[str, list[str]]  # lines under their headings
    notes: list[Deed]
    noting: list[Group]


def story(look: Look) -> Story:
    notes = [
        deed
        for number, text in enumerate(look.seen.notes, 1)
        for deed in look.form(
            text, line(f"note убрать {number}", None, None, "notes"), ask.RemoveNote(number)
        )
    ]
    adding = look.form("Записать", line("note {text}"), ask.AddNote(""))
    text = Field("text", "Что мы задумали", most=NOTE_LENGTH)
    recap = {title: lines for title, lines in (_missed(look), _awaited(look)) if lines}
    noting = group("", adding, text, key="note", compact=True)
    return Story(look.seen.scene, look.to(panel="scene:"), recap, notes, noting)


def _missed(look: Look) -> tuple[str, list[str]]:
    recap = next(f for f in look.ask(ask.ShowStory("recap")) if isinstance(f, rp.Recap))
    if not recap.since or not recap.missed:
        return "", []
    count = words.plural(recap.missed, "запись", "записи", "записей")
    lines = [f"С {recap.since.astimezone(look.seen.settings.tz):%d.%m %H:%M} в журнале {count}."]
    for who, shifts in groupby(recap.shifts, lambda shift: shift.who):
        each = (
            f"{words.field_name(s.field).lower()} {s.was} → {getattr(who, s.field)}" for s in shifts
        )
        lines.append(f"{who.name}: {', '.join(text.replace(' ', _UNBROKEN) for text in each)}")
    return "Пока вас не было", lines


def _awaited(look: Look) -> tuple[str, list[str]]:
    game = look.game
    kinds = {
        "Ход": [game.character(each) for each in system.awaited(game)],
        "Бросок": list(dict.fromkeys(who for who, _ in party.debts(look.seen))),
        "Выбор улучшения": [hero for hero in game.party if hero.picks],
    }
    return "Кого ждём", [f"{kind}: {words.names(who)}" for kind, who in kinds.items() if who]


def scene_panel(look: Look) -> Panel:
    command = line("scene {text|убрать}", None, None, "scene")
    saving = look.form("Сохранить", command, ask.SetScene(""), "primary")
    text = Field("text", "Где мы и что вокруг", "lines", look.seen.scene, SCENE_LENGTH)
    return Panel("Сцена", group("", saving, text, key="scene", compact=True))
