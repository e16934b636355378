"""Coverage-guided fuzzing of everything between a typed post and its answer. Needs atheris.

python -m tests.tgbot.chat.fuzz -max_total_time=300
"""

import sys

import atheris

with atheris.instrument_imports(include=["tgbot.chat", "rules.model", "rules.russian"]):
    from tests.playing import Chat
    from tests.tgbot.chat.test_every_word import CHARGED, READY, SCENES, Rewind
    from tests.tgbot.chat.test_random_play import PEOPLE, WORDS
    from tgbot.chat import registry

    NAMES = [command.name for command in registry.commands() if command.name != "export"]

PIECES = [*WORDS, *CHARGED, *'«»"\n\n=@:', "кроме", "без", "всё", "урона", "себе", "два"]
CHATS = [Chat() for _ in SCENES]
for chat, scene in zip(CHATS, SCENES.values(), strict=True):
    chat.play(READY + scene)


def try_one(data):
    source = atheris.FuzzedDataProvider(data)
    chat, who = source.PickValueInList(CHATS), source.PickValueInList(list(PEOPLE))
    text = f"/{source.PickValueInList(NAMES)}"
    while source.remaining_bytes():
        kind = source.ConsumeIntInRange(0, 15)
        if kind == 0:
            text += source.ConsumeUnicodeNoSurrogates(3)
        elif kind == 1:
            text += f"\n/{source.PickValueInList(NAMES)}"
        else:
            text += " " * (kind > 2) + source.PickValueInList(PIECES)
    try:
        with chat.door.db.transaction():
            if fault := chat.terminal.dispatcher.handle(chat.incoming(who, text)).fault:
                raise AssertionError(f"{who}: {text!r}") from fault
            raise Rewind
    except Rewind:
        pass


if __name__ == "__main__":
    atheris.Setup([*sys.argv, "-max_len=40"], try_one)
    atheris.Fuzz()
