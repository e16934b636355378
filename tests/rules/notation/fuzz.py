"""Coverage-guided fuzzing of the parser, the roller and their wording.

With atheris installed: python -m tests.rules.notation.fuzz -max_total_time=60
"""

import random
import sys

# Raw bytes rarely spell Russian, so each byte picks a piece of notation or a stray character.
PIECES = [
    *"0123456789dдкДkKhlrofFxх%!<>=≥+-–*/()#,. \n\xa0яё²٣İ",
    *("2д6", "d20", "kh", "100", "10000", " раза", " к ", "стража", "плюс"),
]


class SeededDice(random.Random):
    def roll(self, sides):
        return self.randint(1, sides)


def check(text):
    """Any text is either refused in one line, or rolled as the answer says that it was read."""
    # Imported here, so that `main` can instrument them first.
    from rules.notation import NotationError, parse, roll
    from tgbot.views.notation import describe_error, describe_roll

    try:
        request = parse(text)
    except NotationError as error:
        answer = describe_error(error)
    else:
        result = roll(request, SeededDice(0))
        answer = describe_roll(result)
        assert text.strip().endswith(request.label)
        assert answer.endswith(f"= {result.throws[-1].total}")
        assert len(answer) < 3000
        understood = answer.partition(":")[0].replace(" ", "")
        assert len(understood) > 100 or parse(understood).expression == request.expression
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
