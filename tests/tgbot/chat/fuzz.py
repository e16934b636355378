"""Coverage-guided fuzzing of everything between a typed post and its answer. Needs atheris.

python -m tests.tgbot.chat.fuzz -max_total_time=300 -timeout=30
"""

import re
import sys
from dataclasses import replace

import atheris

with atheris.instrument_imports(include=["tgbot.chat", "rules.model", "rules.russian"]):
    from tests.playing import Chat
    from tests.tgbot.chat.test_every_word import CHARGED, READY, SCENES, Rewind
    from tests.tgbot.chat.test_random_play import PEOPLE, WORDS
    from tgbot.chat import registry

    NAMES = [command.name for command in registry.commands() if command.name != "export"]
    # The commands' own examples keep the words current.
    EXAMPLES = " ".join(command.example for command in registry.commands())

MORE = "кроме без всё урона себе два я врагам гоблинам по полное не из засады земли дважды ещё"
LEARNED = sorted(set(re.findall(r"(?<![/\w])[^\s/(),;]+", EXAMPLES)) - set(WORDS))
PIECES = [*WORDS, *CHARGED, *'«»"\n\n=@:;', *MORE.split(), *LEARNED]
CHATS = [Chat() for _ in SCENES]
for chat, scene in zip(CHATS, SCENES.values(), strict=True):
    chat.play(READY + scene)


def try_one(data):
    source = atheris.FuzzedDataProvider(data)
    chat, who = source.PickValueInList(CHATS), source.PickValueInList(list(PEOPLE))
    private = source.ConsumeIntInRange(0, 3) == 0
    text = f"/{source.PickValueInList(NAMES)}"
    while source.remaining_bytes():
        kind = source.ConsumeIntInRange(0, 15)
        if kind == 0:
            text += source.ConsumeUnicodeNoSurrogates(3)
        elif kind == 1:
            text += f"\n/{source.PickValueInList(NAMES)}"
        else:
            text += " " * (kind > 2) + source.PickValueInList(PIECES)
    incoming = chat.incoming(who, text)
    if private:
        incoming = replace(incoming, chat_id=incoming.sender.id, private=True, is_admin=True)
    try:
        with chat.door.db.transaction():
            if fault := chat.terminal.dispatcher.handle(incoming).fault:
                raise AssertionError(f"{who}: {text!r}") from fault
            raise Rewind
    except Rewind:
        pass


if __name__ == "__main__":
    atheris.Setup([*sys.argv, "-max_len=60", "-len_control=0"], try_one)
    atheris.Fuzz()
