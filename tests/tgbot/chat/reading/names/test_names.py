import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.russian.nominative import nominative
from tgbot.chat.reading.names import Quality, match
from tgbot.chat.unknown import suggest

PARTY = ["Торин", "Мира", "Арагорн", "Кзарра", "Гэндальф Серый", "Д'Артаньян", "Лютиэль", "Грызок"]
FOES = ["Гоблин 1", "Гоблин 2", "Гоблин 12", "Орк", "Волк 1", "Волк 2", "Наёмник 1"]
BEASTS = ["Гоблин", "Гоблин-шаман", "Волк", "Гигантский паук", "Крыса", "Крысолюд", "Гарпия", "Пёс"]
ITEMS = ["меч", "меч +1", "зелье лечения", "паёк", "кожаная броня", "луковица", "булава", "стрела"]
EVERYTHING = PARTY + FOES + ITEMS


def found(typed, names):
    indexes, quality = match(typed, names)
    return [names[i] for i in indexes], quality


def cases(names, quality, pairs):
    return [pytest.param(typed, names, name, quality, id=typed) for typed, name in pairs.items()]


@pytest.mark.parametrize(
    ("typed", "names", "name", "quality"),
    [
        *cases(EVERYTHING, Quality.EXACT, {
            "  тОРИН ": "Торин", "«Мира»": "Мира", "паек": "паёк", "пае\u0308к": "паёк",
            "гоблин2": "Гоблин 2", "гоблин №2": "Гоблин 2", "гоблин-2": "Гоблин 2",
            "гоблин #12": "Гоблин 12", "гоблин 02": "Гоблин 2", "Дартаньян": "Д'Артаньян",
            "Mиpa": "Мира", "меч": "меч", "меч+1": "меч +1", "То\u0301рин": "Торин",
        }),
        *cases(EVERYTHING, Quality.DECLINED, {
            "Торина": "Торин", "Торином": "Торин", "Мире": "Мира", "Миру": "Мира", "Миры": "Мира",
            "Арагорном": "Арагорн", "Кзаррой": "Кзарра", "Лютиэлью": "Лютиэль", "Грызка": "Грызок",
            "Гэндальфу Серому": "Гэндальф Серый", "гоблину 2": "Гоблин 2", "орка": "Орк",
            "второго гоблина": "Гоблин 2", "2-го гоблина": "Гоблин 2", "волка два": "Волк 2",
            "двенадцатому гоблину": "Гоблин 12", "гоблина номер 1": "Гоблин 1", "мечом": "меч",
            "пайков": "паёк", "кожаную броню": "кожаная броня", "зелья лечения": "зелье лечения",
            "стрел": "стрела", "мечом +1": "меч +1",
        }),
        *cases(BEASTS, Quality.DECLINED, {
            "гоблинов": "Гоблин", "волков": "Волк", "гигантских пауков": "Гигантский паук",
            "гигантских паука": "Гигантский паук", "крысу": "Крыса", "гарпий": "Гарпия",
            "псов": "Пёс", "гоблина шамана": "Гоблин-шаман",
        }),
        *cases(EVERYTHING, Quality.PARTIAL, {
            "Тор": "Торин", "Гэндальфа": "Гэндальф Серый", "г2": "Гоблин 2", "в2": "Волк 2",
            "гоб 12": "Гоблин 12", "зелье": "зелье лечения", "зелья": "зелье лечения",
            "лечение": "зелье лечения", "броню": "кожаная броня", "кож брон": "кожаная броня",
            "наемника": "Наёмник 1", "двенадцатого": "Гоблин 12", "зельелечения": "зелье лечения",
            "броня кожаная": "кожаная броня",
        }),
        *cases(EVERYTHING, Quality.TYPO, {
            "Тоирн": "Торин", "Торрина": "Торин", "Мриа": "Мира", "Арогорна": "Арагорн",
            "гоблн 2": "Гоблин 2", "габлина 12": "Гоблин 12", "Гендальф": "Гэндальф Серый",
            "зелье личения": "зелье лечения", "Кзара": "Кзарра",
        }),
        *cases(EVERYTHING, Quality.DOUBTFUL, {
            "Кира": "Мира", "Киру": "Мира", "Дорин": "Торин", "лук": "луковица",
            "булавка": "булава", "2 гоблина": "Гоблин 2", "12": "Гоблин 12", "на 1": "Наёмник 1",
            "гоба 2": "Гоблин 2", "То": "Торин",
        }),
    ],
)  # fmt: skip
def test_one_name_fits(typed, names, name, quality):
    assert found(typed, names) == ([name], quality)


@pytest.mark.parametrize(
    "typed",
    [
        *("", "  ", "?!", "дракон", "Гоблин 3", "гоблин 21", "гоблин 1 2", "третьего гоблина"),
        *("Торин сила", "Торин Мира", "Торин Торин", "меч Мире", "Торин 1", "гоблин -2", "орка в"),
        *("меч +2", "гоблина 2 преимущество", "сила", "Торин " * 1000),
    ],
    ids=lambda typed: typed[:30],
)
def test_every_typed_word_must_be_accounted_for(typed):
    assert match(typed, EVERYTHING) == ((), Quality.NONE)


@pytest.mark.parametrize(
    ("typed", "names", "fitting"),
    [
        ("гоблина", FOES, ["Гоблин 1", "Гоблин 2", "Гоблин 12"]),
        ("крыс", ["Крыса", "Крысолюд"], ["Крыса", "Крысолюд"]),
        ("второго", FOES, ["Гоблин 2", "Волк 2"]),
        ("зелье", ["зелье силы", "зелье лечения", "меч"], ["зелье силы", "зелье лечения"]),
        ("факел", ["факел", "меч", "Факел"], ["факел", "Факел"]),
        ("Мир", ["Мира", "Мирон"], ["Мира", "Мирон"]),
        ("маг", ["Магистр", "Магнус"], ["Магистр", "Магнус"]),
        ("Александру", ["Александр", "Александра"], ["Александр", "Александра"]),
        ("Тарин", ["Торин", "Дарин", "Мира"], ["Торин", "Дарин"]),
    ],
)
def test_several_names_fit(typed, names, fitting):
    assert found(typed, names)[0] == fitting


@pytest.mark.parametrize(
    ("typed", "other"),
    [("Миру", "Мирон"), ("Мира", "Кира"), ("Мира", "Мила"), ("в", "Удар в спину"), ("меч", "мяч")],
)
def test_an_absent_name_is_not_taken_for_its_neighbour(typed, other):
    assert match(typed, [other]).quality <= Quality.DOUBTFUL


def test_an_exact_name_beats_a_declined_one():
    assert found("Александра", ["Александр", "Александра"]) == (["Александра"], Quality.EXACT)


def test_an_exact_name_does_not_load_the_dictionary():
    program = (
        "import sys; from tgbot.chat.reading.names import match;"
        "assert match('гоблин2', ['Торин', 'Гоблин 2']).indexes == (1,);"
        "assert 'pymorphy3' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


TEXT = st.text("абвгимнорть ёЁ-+«'№012ax²🐉", max_size=12) | st.text(max_size=12)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(TEXT, st.lists(TEXT, max_size=4))
def test_any_text_is_safe_and_finds_itself(typed, names):
    indexes, quality = match(typed, names)
    assert bool(indexes) == (quality > Quality.NONE)
    assert len(nominative(typed, 2).split()) == len(typed.split())
    if typed.strip():
        assert len(names) in match(typed, [*names, typed]).indexes


@pytest.mark.parametrize(
    ("typed", "count", "name"),
    [
        ("верёвку", 1, "верёвка"),
        ("Длинную  Верёвку (10 м)", 1, "Длинная  Верёвка (10 м)"),
        ("ВЕРЁВКУ", 1, "ВЕРЁВКА"),
        ("большую старую карту", 1, "большая старая карта"),
        ("мифриловую кольчугу", 1, "мифриловая кольчуга"),
        ("кожаную броню", 1, "кожаная броня"),
        ("святой воды", 1, "святая вода"),
        ("голову гоблина", 1, "голова гоблина"),
        ("факела", 1, "факел"),
        ("зелья лечения", 1, "зелье лечения"),
        ("стрел", 1, "стрелы"),
        ("факела", 3, "факел"),
        ("стрел", 5, "стрела"),
        ("стрелы", 2, "стрела"),
        ("зелий лечения", 5, "зелье лечения"),
        ("длинных меча", 2, "длинный меч"),
        ("серебряных стрел", 10, "серебряная стрела"),
        ("пайков", 5, "паёк"),
    ],
)
def test_nominative(typed, count, name):
    assert nominative(typed, count) == name


@pytest.mark.parametrize(
    ("typed", "count"),
    [
        *((typed, 1) for typed in ("меч", "Коготь зари", "сапоги", "отмычки", "латы", "Кзарру")),
        *((typed, 1) for typed in ("", "rope", "«Верёвку»", "золотые кольца", "зелье лечения")),
        *((typed, 2) for typed in ("факел", "банка", "лук", "ножницы", "латы", "большой меч")),
    ],
)
def test_nominative_leaves_what_is_not_surely_oblique(typed, count):
    assert nominative(typed, count) == typed


COMMANDS = """
    start help rules gm new use claim me party log set hp roll r secret check vs odds sim inv take
    drop put give coins loot xp levelup retire rest dinner safe medicine npc battle field attack
    aim defend cast move drink fetch shield end next auto morale stop undo settings sheet sync
    export старт помощь правила мастер создать играть забрать лист партия журнал задать хп бросок
    тайно проверка против шансы симуляция инвентарь взять выбросить переложить отдать монеты
    обыскать опыт уровень пенсия отдых ужин убежище лекарство нпс бой поле атака прицел оборона
    приём шаг выпить достать щит конец дальше авто мораль стоп отмена настройки таблица синк экспорт
""".split()  # noqa: SIM905


@pytest.mark.parametrize(
    ("typed", "command"),
    [
        *(("atack", "attack"), ("/ATTAKC", "attack"), ("hlep", "help"), ("rol", "roll")),
        *(("chek", "check"), ("setings", "settings"), ("аттака", "атака"), ("брсок", "бросок")),
        *(("инв", "инвентарь"), ("инвинтарь", "инвентарь"), ("прийм", "приём"), ("кщдд", "roll")),
    ],
)
def test_a_mistyped_command_gets_a_suggestion(typed, command):
    assert suggest(typed, COMMANDS) == command


def test_commands_of_other_bots_get_none():
    foreign = """
        ban stats stat weather top mute kick warn pin info id report rank poll role shop test text
        news user gif coin reset send join mode movie cat logs level all dice play profile status
        menu list search cancel restart setlang settitle import бан топ мут кик погода профиль /
    """
    assert [word for word in foreign.split() if suggest(word, COMMANDS)] == []
