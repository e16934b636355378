"""What a merge brought, as a change to the campaign and as words for the chat."""

from collections.abc import Iterator, Mapping
from itertools import islice

from rules.model import events as ev
from rules.model.character import Role
from rules.russian.text import clip
from sheets_sync.merge.three_way import Problem
from sheets_sync.tabs.columns import BESTIARY, CHARACTERS
from sheets_sync.tabs.records import Records
from tgbot.game.door import Change
from tgbot.messages.envelopes import Person
from tgbot.messages.reply import Button
from tgbot.views.words import plural

AUTHOR = "таблица"
HEADING = "📝 Из таблицы:"
MOST_PROBLEMS, MOST_BUTTONS = 20, 10


def records_of(change: Change) -> Records:
    return Records(change.game, change.ruleset, change.record.people)


def take(change: Change, records: Records, problems: Mapping[str, list[Problem]]) -> None:
    """Apply the accepted edits, and word them and everything that was turned down."""
    if records.events:
        change.reply.say(HEADING)
    change.apply((records.campaign, tuple(records.events)))
    born = [e.who for e in records.events if isinstance(e, ev.Created) and e.who.role is Role.HERO]
    if born:
        change.reply.say(f"Заберите своего персонажа кнопкой или командой: /claim {born[0].name}")
        claims = (Button(label=f"🙋 {hero.name}", line=f"claim #{hero.id}") for hero in born)
        change.reply.offer(islice(claims, MOST_BUTTONS))
    lines = [
        line
        for title, found in problems.items()
        for line in _lines(title, found, change.record.settings.hidden and title == BESTIARY.title)
    ]
    if (more := len(lines) - MOST_PROBLEMS) > 0:
        rest = plural(more, "замечание", "замечания", "замечаний")
        lines[MOST_PROBLEMS:] = [f"И ещё {rest}."]
    change.reply.say(*lines)
    change.notable |= bool(lines)


def tell_gm(change: Change, text: str) -> None:
    gms = [Person(id=gm, name=change.record.people.get(gm, "Мастер")) for gm in change.record.gms]
    change.reply.say(f"⚠️ {', '.join(gm.name for gm in gms) or 'Мастер'}, {text}")
    change.reply.mentions += gms


def _lines(title: str, problems: list[Problem], hidden: bool) -> Iterator[str]:
    """One line for each name and reason."""
    groups: dict[tuple[str, str], list[str]] = {}
    for problem in problems:
        typed = f" «{clip(problem.typed, 200)}»" if problem.typed and not hidden else ""
        cell = f"{problem.header.lower()}{typed}".strip()
        groups.setdefault((problem.name, problem.reason), []).append(cell)
    for (name, reason), cells in groups.items():
        tab = "" if name and title == CHARACTERS.title else f"«{title}»"
        where = ", ".join(filter(None, [tab, clip(name, 60), *dict.fromkeys(cells)]))
        yield f"⚠️ {clip(where, 600)}: {reason}."
