"""Two campaigns that differ only in their secrets give a player the same bytes.

The one exception is a roll that is made: a secret is an unnamed term in it.
"""

import random
from contextlib import ExitStack, suppress

import pytest

from tests.tgbot.chat.test_every_word import Rewind
from tests.tgbot.game.audiences.twins import SCENES, heard, twins
from tgbot.chat import registry
from tgbot.views.secrets import ANSWER_IN_PRIVATE

WORDS = (
    *("Упырь", "Упыр", "Упырица", "орк", "Мира", "Перстень", "Брошь", "Кубок", "Куб", "Порча"),
    *("Сглаз", "воля", "атака Упыря", "Брошь надето", "Брошь Торину", "Кубок надето", "файл"),
)
TRIES, TAPS = 3, 3  # for each command, beside the bare one; in a row, after each


def commands():
    """/new offers random names."""
    return [each for each in registry.commands() if each.name != "new"]


def compare(chats, seat, line, chance):
    """The line, then a walk over its buttons, each from the same state."""
    player = "Боря" if seat == "Мастер" else seat.removesuffix(" (лично)")
    typed = line
    with suppress(Rewind), ExitStack() as stack:
        for chat in chats:
            stack.enter_context(chat.afresh().door.db.transaction())
        for _ in range(TAPS + 1):
            rolled = [chat.dice.rolled for chat in chats]
            (one, labels), (other, theirs) = (heard(c, f"{seat}: {line}", player) for c in chats)
            if rolled != [chat.dice.rolled for chat in chats]:
                assert "Сглаз" in typed or "Сглаз" not in str(other), line
                break
            if ANSWER_IN_PRIVATE in str(one) + str(other) and seat == "Мастер":
                break  # it tells no more than that the GM's own words touched a secret
            assert (other, theirs) == (one, labels), line
            if not (labels := [each for each in labels if "Создать героя" not in each]):
                break
            line = f"[{chance.choice(labels)}]"
        raise Rewind


@pytest.mark.parametrize("seat", ["Боря", "Боря (лично)"])
@pytest.mark.parametrize("scene", SCENES)
def test_no_command_button_or_file_tells_the_twins_apart(scene, seat):
    chats, chance = twins(scene), random.Random(f"{scene} {seat}")
    for command in commands():
        for words in ("", *chance.sample(WORDS, TRIES)):
            compare(chats, seat, f"/{command.name} {words}", chance)


@pytest.mark.parametrize("scene", SCENES)
def test_nor_does_what_a_gm_asks_for_in_the_group_without_naming_them(scene):
    chats = twins(scene)
    for command in commands():
        if command.name != "undo":
            compare(chats, "Мастер", f"/{command.name}", random.Random(scene))


def test_a_gm_in_private_does_tell_them_apart():
    for line in ("/me Упырь", "/me Мира", "/bestiary", "/define", "/log", "/reveal", "/export"):
        with pytest.raises(AssertionError):
            compare(twins("peace"), "Мастер (лично)", line, random.Random(0))
