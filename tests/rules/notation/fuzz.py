"""Coverage-guided fuzzing of the parser, the roller and their wording.

With atheris installed: python -m tests.rules.notation.fuzz -max_total_time=300
"""

import random
import sys

# Raw bytes rarely spell Russian, so each byte picks a piece of notation or a stray character.
PIECES = [
    *"0123456789dдкДkKhlrofFxх%!<>=≥+-–*/()#,. \n\xa0яё²٣İ",
    *("2д6", "d20", "kh", "100", "10000", " раза", " к ", "стража", "плюс"),
    *'etxp[]{}«»";|@',
    *("mi", "ma", "cs", "1,5", " и ", " adv", " с помехой", " СЛ ", " против ", "урон", "серия"),
]
SAVED = {"урон": "2д6+4 огонь", "серия": "2#д20 атака +1, д6", "я": "4д6"}


class SeededDice(random.Random):
    def roll(self, sides):
        return self.randint(1, sides)


def check(text):
    """Any text is either refused in one line, or rolled as the answer says that it was read."""
    # Imported here, so that `main` can instrument them first.
    from rules.notation import NotationError, parse, parse_loosely, roll
    from tgbot.views.notation import _pool, _spell, describe_error, describe_roll

    try:
        request = parse_loosely(text, SAVED)
    except NotationError as error:
        answer = describe_error(error)
    else:
        result = roll(request, SeededDice(0))
        answer = describe_roll(result)
        assert all(f"= {throw.total}" in answer for throw in result.throws)
        assert len(answer) < 4000
        assert ("\n⚠️" in answer) >= any(part.notices for part in request.parts)
        for part in request.parts:
            understood = _spell(part.expression, _pool).replace(" ", "")
            if len(understood) <= 100 and understood.count("(") <= 5:
                (again,) = parse(understood).parts
                assert _spell(again.expression, _pool).replace(" ", "") == understood
                alone = [request._replace(parts=(p._replace(repeats=1),)) for p in (part, again)]
                assert len({roll(each, SeededDice(0)).throws for each in alone}) == 1
        return
    assert "\n" not in answer
    assert len(answer) < 140


def main():
    import atheris

    def one_input(data):
        check(data.decode(errors="replace"))
        check("".join(PIECES[byte % len(PIECES)] for byte in data))

    with atheris.instrument_imports(include=["rules", "tgbot"]):
        check("2д6")
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
