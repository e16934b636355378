"""A word that could change who, how much or how is obeyed, refused or named, wherever it stands."""

import os
import random
import re
from contextlib import suppress

import pytest

from tests.playing import PARTY, Chat, CountedDice
from tgbot.chat import registry
from tgbot.chat.reading.story import Takes

# How many of a line's insertions are tried; 0 tries them all.
SAMPLE = int(os.environ.get("PRIVAL_TEST_INSERTIONS", "24"))
CHARGED = (
    *("Глебу", "Глеб", "и Глеба", "@gleb", "кроме Миры", "без Миры", "7", "+3", "-3", "x4", "1д4"),
    *("+1д4", "тайно", "с преимуществом", "с помехой", "сложность 30", "дважды", "/stop"),
)
READY = f"""{PARTY}
    Вера: /new Глеб 1 0 2
    Аня: /kit воин
    Аня: /take зелье лечения на пояс
    Аня: /take лекарство, мел, стрела (мелочь) x9
    Аня: /drop мел
    Аня: /coins +30
    Аня: /give 9 монет в общак
    Аня: /save урон 1д6
    Мастер: /xp 2
    Мастер: /effect все Слабость (воля -1)
    Мастер: /set Торин слоты заклинаний 2
    Мастер: /set Торин заклинания Искра (1д3, дальний)
"""
SCENES = {
    "camp": "",
    "skirmish": ":dice 1 6\nМастер: /battle орк, волк",
    "ambush": "Мастер: /set Мира опыт 42\nМастер: /battle орк против Торина, засада",
    "field": "Мастер: /set Торин скорость 5\nМастер: /field орк, волк против Торин на 1, Мира на 2",
}
PLAYED = {
    "camp": """
        Аня: /me | /party | /inv | /log 3 | /odds сила | /odds атака орка | /hp -2 | /hp 4
        Аня: /hp 2 урона от ловушки | /coins +5 за шкуру | /set монеты 5 | /set пояс нож
        Аня: /check сила | /check воля смотрю в окно | /vs сила Мира ловкость | /secret воля
        Аня: /r 2д6 крадусь | /r урон | /take факел | /take всё | /take верёвку в руки
        Аня: /drop факел | /put кинжал рюкзак | /give факел Мире | /give 5 монет Мире
        Аня: /levelup сила | /levelup специализация Ловушки | /learn Свет | /dinner нет
        Аня: /medicine | /drink зелье | /cast Искра | /shield никогда | /use Торин | /loot
        Боря: /kit лучник | /new Бран 2 1 0
        Мастер: /xp 1 за спасение мельника | /xp 1 Торину | /hp всем -1 | /check Торин воля
        Мастер: /rest | /rest полный | /safe да | /undo | /remove Торина | /gm Аня
        Мастер: /npc Барон здоровье 9 | /battle 2 орка | /field орк | /settings пайки да
        Аня: /buy факел | /buy меч в рюкзак | /spend паёк | /shop | /owed | /effect | /house
        Мастер: /effect Мира яд | /effect Мира Кора (броня +1) | /effect Торин снять слабость
        Мастер: /trap Торин ловкость 1д6 | /trap Мира воля Морок (сила -1) | /split 10
        Мастер: /define Оберег (броня +1) | /define яд | /house порог 9 | /ally волк
        Мастер: /give факел Торину | /give 5 монет Торину
        Аня: /sell кинжал | /purse | /give 5 монет в общак | /take 2 монеты из общака | /split общак
    """,
    "skirmish": """
        Аня: /attack орка | /attack орка кинжалом | /attack орка, затем назад | /move назад
        Аня: /move к орку | /cast Искра в орка | /fetch факел | /end | /flee | /turn
        Мастер: /next | /stop | /morale | /morale бегство | /join гоблин | /hp орк -1
        Мастер: /effect орк яд | /auto Торин
        Аня: /away | /recap
    """,
    "ambush": """
        Мастер: /alert
        Боря: /retire
    """,
    "field": """
        Аня: /aim орка | /defend | /move 4 | /attack волка | /odds атака орка
        Боря: /order атака орка | /order оборона | /order шаг 5; оборона | /order отмена
    """,
}

# These are answered later, outside the request, or only look something up by a title.
UNTRIED = {"reveal", "sim", "export", "forget", "sheet", "sync", "import", "help", "rules", "game"}
VERBATIM = (Takes.TEXT, Takes.MARKDOWN)
REFUSED = re.compile("Пример|/new|/battle|За кого|не нахожу|уже там")


class Rewind(Exception):
    pass


def outcome(chat, who, line):
    """The answer, the stored state and the dice, with the game put back afterwards."""
    chat.door.dice = CountedDice(5)
    with suppress(Rewind), chat.door.db.transaction():
        answer = chat.afresh().play(f"{who}: {line}")
        found = answer, chat.record.model_dump_json(), chat.door.dice.rolled
        raise Rewind
    return found


def lines_of(scene):
    for row in PLAYED[scene].strip().splitlines():
        who, _, lines = row.strip().partition(": ")
        yield from ((who, line) for line in lines.split(" | "))
    if scene == "camp":  # so that a new command is tried without anyone listing it here
        for command in registry.commands():
            if command.name not in UNTRIED and command.takes not in VERBATIM:
                line = command.example.splitlines()[0].partition(" — ")[0]
                yield "Аня" if command.acts and not command.gm else "Мастер", line


def changes_nothing(line, word):
    """A plain roll has no «who», some lines say the word already, and «Агент 7» is a name."""
    name = line.split()[0]
    if name in ("/r", "/roll", "/secret") and not re.search("воля|сила", line):
        return bool(re.search("Глеб|gleb|Миры|^7", word)) or (name, word) == ("/secret", "тайно")
    if word == "7":
        return name in ("/new", "/npc", "/learn", "/levelup")
    again = re.search(" всем? ", line) and re.search("Глеб|gleb", word)
    return bool(again) or (name, word) == ("/secret", "тайно")


def numbers_and_names(text):
    """What an answer says, but for its captions and buttons."""
    said = (line for line in text.splitlines() if not re.match(r"💬|🎲 \w+: |  \[", line))
    return "\n".join(said)


def _in_brackets(before):
    return "".join(before).count("(") > "".join(before).count(")")


def _in_names(word, state):
    """How often the word has become part of some stored name, other than a copy's number."""
    texts = re.findall(r'"([^"]* [^"]*)"', re.sub(r'"(Орк|Волк|Гоблин) \d+"', "", state))
    return sum(f" {word} " in f" {text} " for text in texts)


def staged(scene):
    chat = Chat()
    chat.play(READY + SCENES[scene])
    chat.terminal.dispatcher.handle(chat.incoming("Вера", "/r д6", username="gleb"))
    chat.play(":wait 1m")
    return chat


def working_lines(chat, scene):
    """With their outcomes, and without those that are refused here as they stand."""
    before = outcome(chat, "Аня", "/party")[1]
    for who, line in lines_of(scene):
        answer, state, dice = outcome(chat, who, line)
        if state != before or dice or not REFUSED.search(answer):
            yield who, line, answer, state, dice


def test_every_command_that_reads_words_is_tried():
    lines = (line for scene in SCENES for _, line, *_ in working_lines(staged(scene), scene))
    tried = {line.split()[0][1:] for line in lines} | UNTRIED
    untried = {c.name for c in registry.commands() if c.takes not in VERBATIM} - tried
    assert not untried, "add a line that works to PLAYED"


@pytest.mark.parametrize("scene", SCENES)
def test_no_charged_word_passes_in_silence(scene):
    chat, chance, silent = staged(scene), random.Random(scene), []
    for who, line, answer, state, dice in working_lines(chat, scene):
        words = line.split()
        # In brackets, whatever is no tag is description.
        places = [at for at in range(1, len(words) + 1) if not _in_brackets(words[:at])]
        tries = [(at, word) for at in places for word in CHARGED]
        tries = [(at, word) for at, word in tries if not changes_nothing(line, word)]
        for at, word in chance.sample(tries, min(SAMPLE or len(tries), len(tries))):
            typed = " ".join([*words[:at], word, *words[at:]])
            said, after, rolled = outcome(chat, who, typed)
            same = (numbers_and_names(said), after, rolled) == (
                numbers_and_names(answer),
                state,
                dice,
            )
            swallowed = _in_names(word, after) > _in_names(word, state)
            if "⚠️" not in said and (same or swallowed):
                silent.append(f"{who}: {typed}")
    assert not silent, "\n".join(silent)
