"""Each way to type a roll, with scripted faces."""

import pytest

from rules.notation import limits, parse, roll


class Faces:
    def __init__(self, faces):
        self.left = list(faces)
        self.sides = []

    def roll(self, sides):
        self.sides.append(sides)
        assert 1 <= self.left[0] <= sides
        return self.left.pop(0)


def totals(text, faces):
    dice = Faces(faces)
    result = roll(parse(text), dice)
    assert not dice.left
    return [throw.total for throw in result.throws]


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6+1", [3, 4], 8),
        ("д20", [17], 17),
        ("d%", [100], 100),
        ("1д8 + 2д4 - д6 + 3", [8, 1, 2, 5], 9),
        ("-д4+10", [3], 7),
        ("д4-10", [3], -7),
        ("10-д4-1", [3], 6),
        ("1+2д6*3", [3, 4], 22),
        ("(2д6+1)*2", [3, 4], 16),
        ("2*(д6-(д4+1))", [6, 2], 6),
        ("д6*д6", [3, 4], 12),
        ("2д6/2", [3, 4], 3),
        ("4d6kh3", [5, 1, 4, 3], 12),
        ("4d6dl1", [3, 3, 3, 3], 9),
        ("2d20kl", [17, 4], 4),
        ("3d6dh1", [2, 6, 3], 5),
        ("2d6!", [6, 6, 1, 3], 16),
        ("2d6!kh1", [6, 2, 5], 6),
        ("2d6r1", [1, 1, 4, 2], 6),
        ("2d6ro1", [1, 1, 4], 5),
        ("d6r<3", [2, 1, 3], 3),
        ("d6r1!", [1, 6, 1, 2], 8),
        ("4dF+1", [1, 2, 3, 3], 2),
        ("4d10>=8", [7, 8, 10, 1], 2),
        ("4d10>8", [7, 8, 10, 1], 1),
        ("3d6<3", [1, 2, 3], 2),
        ("3d6<=3", [1, 4, 3], 2),
        ("3d6=6", [6, 5, 6], 2),
        ("2d10!>=8+1", [10, 8, 3], 3),
        ("3d6kh2>=4", [4, 5, 6], 2),
        ("1д6 + -1", [3], 2),
        ("д6--1", [3], 4),
        ("д6*-2", [3], -6),
        ("1д20 [база] + 4 [сила]", [10], 14),
        ("(1d8[огонь]+1d6[яд])[всё]*2", [3, 4], 14),
        ("2д6*1,5", [3, 4], 10),
        ("0.5*д6+0.5*д6", [3, 5], 4),
        ("д100*0.29", [100], 29),
        ("2д6/1.5", [3, 4], 4),
        ("3d6mi2", [1, 2, 6], 10),
        ("3d6mi2ma5", [1, 3, 6], 10),
        ("2d6e5", [5, 6, 1], 12),
        ("2d6e>4", [5, 6, 1, 2], 14),
        ("2d6 e5", [6, 5, 1], 12),
        ("2d6xo", [6, 6, 1], 13),
        ("2d10!!kh1", [10, 3, 9], 13),
        ("2d6!!>=8", [6, 2, 5], 1),
        ("6д10 t7", [1, 2, 3, 7, 8, 9], 3),
        ("4d10>=8f1", [1, 1, 2, 8], -1),
        ("4d10 t8 f2", [1, 2, 8, 9], 0),
        ("3d10cf<3", [1, 2, 3], 2),
        ("2д6 с преимуществом", [1, 4, 6], 10),
        ("2д6+1 крадусь с помехой", [1, 4, 6], 6),
        ("д4+д20 adv", [1, 4, 16], 17),
        ("д6! adv", [6, 2, 1], 8),
    ],
)
def test_total(text, faces, total):
    assert totals(text, faces) == [total]


@pytest.mark.parametrize(
    ("clean", "spellings"),
    [
        ("2d6", ["2д6", "2к6", "2Д6", "2К6", "2D6", "2k6", " 2 d 6 ", "2 к 6", "2 д6", "2к 6"]),
        ("2d6-1", [f"2д6{space}{dash}{space}1" for dash in "-–—−‑" for space in ("", " ", "\xa0")]),
        ("1d100", ["d%", "д%", "к100", "д 100", "к 100"]),
        ("4d6kh3", ["4D6KH3", "4d6k3", "4д6кх3", "4к6к3", "4d6 kh3"]),
        ("4d6dl1", ["4d6d1", "4d6dl", "4д6дл1", "4d6 dl1"]),
        ("4d6r1kh3", ["4d6kh3r1", "4d6rr1kh3", "4d6 r1 kh3", "4d6r=1k3"]),
        ("2d20kl1", ["2d20kl", "2d20 kl", "2д20кл"]),
        ("2*(d6+1)", ["2x(d6+1)", "2×(д6+1)"]),
        ("4dF", ["4df", "4дФ", "4кф"]),
        ("5d10>=8", ["5д10 >= 8", "5к10≥8"]),
        ("3d6*10", ["3д6×10", "3д6х10", "3d6 x 10", "3d6 * 10"]),
        ("3#2d6", ["3 # 2д6", "3x2d6", "3х 2к6", "3 раза 2д6", "2д6 3 раза", "3 2d6"]),
        ("4d6dl1", ["4d6pl1", "4d6 d1"]),
        ("4d6kh3", ["4d6 k3"]),
        ("4d6r<=2", ["4d6 ir2"]),
        ("7d6/2", ["7d6//2"]),
        ("2d6*1.5", ["2д6*1,5", "2д6х1,5", "2d6 x 1.5"]),
        ("8d6mi2ma5", ["8d6min2max5", "8D6MA5MI2", "8д6мин2макс5", "8d6 mi2 ma5"]),
        ("3d6!", ["3d6e6", "3d6e", "3d6x", "3d6!6", "3d6 ie"]),
        ("6d10e>=9", ["6d10x>=9", "6d10 ie9"]),
        ("6d10>=7f1", ["6d10cs>=7df=1", "6d10t7f1"]),
        ("6d10<=3", ["6d10 tl3"]),
    ],
)
def test_spellings_read_alike(clean, spellings):
    assert {text: parse(text) for text in spellings} == dict.fromkeys(spellings, parse(clean))


@pytest.mark.parametrize("dice", ["2д6", "2д6+1", "2к6 + 1", "д20", "4d6kh3", "(д6+1)", "4дФ"])
@pytest.mark.parametrize(
    "label",
    [
        *("крадусь к 3 стражам", "к 3 стражам", "- к 3 стражам"),
        *("- бегу", "— держу дверь", "хватаю", "дерусь", "Кричу  «Стой!»", "*крадусь*", "run"),
        *("(3 стража)", "- (3 стража)", "Тень_ & <3", "🐉", "и\nвторая строка"),
        *("преимущественно", "без помехи", "без преимущества", "#засада", ")))"),
        *("для Миры", "клинком", "кх-кх", "по гоблину 2", "жду 2-3 дня", "it's a trap", "утром"),
        *("«+5, 1д6 с преимуществом»", '"сложность 5"', "„x2“", "«он: «adv» и +1»"),
    ],
)
def test_the_label_comes_back_as_typed_and_changes_nothing(dice, label):
    (part,) = parse(dice).parts
    assert parse(f"{dice} {label}").parts == (part._replace(label=label),)


def test_punctuation_may_touch_the_dice():
    assert parse("2д6, крадусь").label == ", крадусь"


def test_repeats_are_rolled_apart():
    assert totals("3#д6+1", [1, 2, 3]) == [2, 3, 4]


def test_dice_are_drawn_from_left_to_right():
    dice = Faces([1] * 5)
    roll(parse("д4+(д6-д8)*д%+дФ"), dice)
    assert dice.sides == [4, 6, 8, 100, 3]


@pytest.mark.parametrize(("text", "face", "total"), [("д6!", 6, 606), ("д6r1", 1, 1)])
def test_loaded_dice_cannot_roll_for_ever(text, face, total):
    assert totals(text, [face] * (limits.MAX_CHAIN + 1)) == [total]
