"""A notebook to test with, and what each chat is told."""

from tgbot.chat.notebook import files
from tgbot.messages.envelopes import Incoming
from tgbot.store import outbox
from tgbot.store.notebook import Notebook
from tgbot.transports.terminal import CHAT, person

GM = person("Мастер")
MILL = """\
# Плотина
> Вода стоит вровень с гребнем.

Сторож заперт внизу: [[Шлюз|под настилом]].
/hp всем -1
/r 1д6 глубина
/battle волки

## Шлюз
> Пахнет тиной.

За воротом спрятаны сапоги.

# Прохор
> Рыжий, в одном сапоге.
Он и открыл шлюз.
/npc Прохор здоровье 77

# Молва
без повторов
1-2. Щука съела [[1д4]] гусей.
3. Видели [[Прохор|рыжего]]. /battle волк
"""


def send(chat, text, name="тетрадь.md"):
    data = text.encode() if isinstance(text, str) else text
    files.receive_at_once(chat.door, Incoming(GM.id, GM, private=True), data, name)
    return "\n".join(chat.terminal.feed(""))


def told(chat, line):
    """What the group hears, and what the GM does in private, with their buttons."""
    chat.terminal.play(line)
    assert not chat.terminal.faults
    said = {CHAT: "", GM.id: ""}
    for message in outbox.drain(chat.door.db):
        labels = "".join(f"[{key.label}]" for row in message.keyboard for key in row)
        said[message.chat_id] = said.get(message.chat_id, "") + f"{message.text}\n{labels}"
    return said[CHAT], said[GM.id]


def titles(chat):
    return [page.title for page in Notebook(chat.door.db, chat.door.campaign_in(CHAT)).pages()]
