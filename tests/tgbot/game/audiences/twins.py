"""Two campaigns that differ only in their secrets."""

from functools import cache
from io import BytesIO

from openpyxl import load_workbook

from sheets_sync.xlsx.reading import STAMP_TAB
from tests.copies import Original
from tests.playing import PARTY, Chat, default_rules
from tests.tgbot.game.notebook.writing import send
from tgbot.messages.envelopes import Simulation, Workbook
from tgbot.sheets.export import render_workbook
from tgbot.store import outbox
from tgbot.transports.terminal import CHAT, person

OPEN = """
    Аня: /kit воин
    Боря: /coins +50
    Мастер: /npc Лодочник здоровье 6
    Мастер: /define Оберег (броня +1, цена 30)
    Мастер: /give Мире Перстень
    Боря: /put Перстень надето
    Мастер: /clock Прилив 4 ночи
"""
# Each twin has one of these. Both give Мира a brooch, and have a boss to fight.
SECRETS = (
    """
    Мастер (лично): /npc Упырь здоровье 20
    Мастер (лично): /secret д20
    Мастер (лично): /give Мире Брошь (тайно)
    """,
    """
    Мастер (лично): /npc Упырь здоровье 7411 монеты 77 приёмы Укус (1д6) заметки это староста
    Мастер (лично): /give Мире Брошь (броня -1, тайно)
    Мастер (лично): /npc Упырица здоровье 9
    Мастер (лично): /npc Орк здоровье 99
    Мастер (лично): /define Перстень (воля -2, тайно), Кубок (броня +2, цена 1), Порча (сила -1)
    Мастер (лично): /effect Мира Сглаз (воля -1, броня -2, тайно)
    Мастер (лично): /whisper Торин сундук дышит
    Мастер (лично): /secret д20 слежка
    Мастер (лично): /clock Порча 2 ночи
    Мастер (лично): /note тайно Упырь боится воли
    """,
)
# Both have shown «Кубок», whose quotations are the same.
NOTEBOOKS = (
    "# Кубок\n> Серебряный, с вмятиной.",
    "# Упырь\n> Мира, это воля твоя.\n/npc Упырёнок именной здоровье 2\n"
    "## Кубок\n> Серебряный, с вмятиной.%% Порча %%\nВ нём Сглаз: [[Упырь]].\n/hp Мира -1\n"
    "# Порча\nбез повторов\n1. Брошь\n# Погода\n1. орк",
)
SCENES = {
    "peace": "",
    "hidden": "Мастер: /settings скрывать да",
    "skirmish": ":dice 6 1\nМастер: /battle Упырь",
    "field": ":dice 1 20 2\nМастер: /field Упырь",
}


def twins(scene):
    return [original.copy() for original in _originals(scene)]


@cache
def _originals(scene):
    made = []
    for number, secrets in enumerate(SECRETS):
        chat = Chat()
        chat.door._run = b"the same"  # ids begin alike
        chat.play(PARTY + OPEN + secrets)
        send(chat, NOTEBOOKS[number])
        chat.play("Мастер (лично): /scene Кубок\nВера: /new Эльга 0 1 2\n" + SCENES[scene])
        made.append(Original(chat, chat.door))
    return made


def heard(chat, line, player):
    """All that the line brings the group and this player, and the labels of its buttons."""
    toasts = chat.terminal.play(line)
    assert not chat.terminal.faults, line
    messages = [m for m in outbox.drain(chat.door.db) if m.chat_id in (CHAT, person(player).id)]
    labels = [key.label for m in messages for row in m.keyboard for key in row]
    return [*toasts, *((m.chat_id, m.spans, _attached(m)) for m in messages)], labels


def _attached(message):
    if isinstance(plan := message.attachment, Simulation):  # only its figures are sent
        fighting = {each for side in plan.sides for each, _ in side}
        everybody = plan.game.characters + plan.game.creatures
        return [each for each in everybody if each.id in fighting or not fighting]
    if isinstance(plan, Workbook):
        return _cells(plan.evolve(stamp="").model_dump_json())
    return plan


@cache
def _cells(plan):
    """A file follows from its plan alone, and takes long to make."""
    book = load_workbook(
        BytesIO(render_workbook(Workbook.model_validate_json(plan), default_rules()))
    )
    return [(tab.title, list(tab.values)) for tab in book if tab.title != STAMP_TAB]
