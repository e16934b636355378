"""Coverage-guided fuzzing of tags, from their text to their wording. Needs atheris.

python -m tests.rules.model.tags.fuzz -max_total_time=300 -timeout=5
"""

import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["rules", "tgbot.views.tags"]):
    from rules.characters import bearing
    from rules.model import definitions
    from rules.model.effects import conditions
    from rules.model.refusal import Refusal
    from rules.model.tags import Power, read
    from tests.rules.scenes import RULES
    from tgbot.views.effects import tags

WORDS = """
    броня атака урон урона сила воли ловкости скорость защита лечит огнём ядом стоек неуязвим к
    огню и за раунд раунда ночь ночи до конца боя броска спасброска спасбросок половина по всем
    фронту ряду цели на себя союзник раз в бой день тайно пропуск хода преимущество цена яд
    кровотечение тяжёлое дальнее зелье щит 0 1 2 20 99 1000 1д6 д20 100д100 + - − , , , ( ) ; x
"""
PIECES = WORDS.split()


def try_one(data):
    source = atheris.FuzzedDataProvider(data)
    text = source.PickValueInList(["Жар", "меч", "зелье", "Яд"]) + " ("
    while source.remaining_bytes():
        kind = source.ConsumeIntInRange(0, 15)
        piece = source.PickValueInList(PIECES) if kind else source.ConsumeUnicodeNoSurrogates(2)
        text += " " * (kind > 3) + piece
    text += ")"
    tags.of_thing(text, RULES)
    tags.of_power(Power("Жар", True, definitions.traits_of(text, RULES)))
    with suppress(Refusal):
        stored = conditions.checked(text)
        assert read(conditions.checked(stored)) == read(stored), text
        borne = conditions.checked(bearing.as_borne(stored, RULES))
        assert conditions.parse(conditions.as_text([borne])) == (borne,), text
        if (rounds := read(borne).rounds) and rounds > 1:
            assert read(conditions.counted_down(borne, "rounds")).rounds == rounds - 1, text


if __name__ == "__main__":
    atheris.Setup([*sys.argv, "-max_len=60", "-len_control=0"], try_one)
    atheris.Fuzz()
