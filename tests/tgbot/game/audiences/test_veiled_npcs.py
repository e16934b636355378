"""What a veiled NPC has is told neither by its buttons nor by what a player is refused."""

import pytest

from tests.tgbot.game.audiences.test_secrets import aloud

LICH = "Лич слоты 1 заклинания Луч (1д6) руки лук пояс зелье лечения, Стилет (лёгкое)"
SPY = "Мастер (лично): /npc Шпион монеты 33 руки Стилет рюкзак Письмо\nМастер: /ally Шпион"
MULE = "Мастер: /npc Мул монеты 33\nМастер: /ally Мул\nМастер: /settings скрывать да"


@pytest.mark.parametrize("fight", [":dice 6 1\nМастер: /battle", ":dice 20 1 2\nМастер: /field"])
def test_the_buttons_of_its_turn_name_none_of_its_powers_and_things(party, fight):
    party.play(f"Мастер (лично): /npc {LICH}")
    looks = "Мастер: /hp Лич -1\nМастер: [Ещё]\nМастер: /cast\nМастер: /drink\nАня: /turn"
    heard = aloud(party, f"{fight} Лич\n{looks}")
    assert "⚔️ Торин" in heard
    assert not [word for word in ("Луч", "зелье", "Стилет", "лук") if word in heard]
    assert "✨ Луч" in party.play("Мастер: [Приём]").partition("🤫")[0]
    party.play("Мастер (лично): [Луч]\n:dice 20 1\nМастер (лично): [Торин]")
    assert party["Торин"].health < 20


@pytest.mark.parametrize(
    "line",
    [
        "/take 100 монет у Шпиона",
        "/take 1 монету у Шпиона",
        "/take письмо у Шпиона",
        "/take всё у Шпиона",
        "/give секиру Шпиону в руки",
        "/sim орк",
    ],
)
def test_a_secret_ally_cannot_be_sounded_out(party, line):
    party.play(f"{SPY}\nАня: /take секира")
    answer = party.refused(f"Аня: {line}")
    assert "только мастер" in answer
    assert "33" not in answer
    assert "Стилет" not in answer


def test_hidden_numbers_do_not_lock_away_what_an_ally_carries(party):
    party.play(f"{MULE}\nАня: /take верёвка\nАня: /give верёвку Мулу")
    shown = party.play("Аня: /inv Мул")
    assert "верёвка" in shown
    assert "33" not in shown
    party.play("Аня: /take верёвку у Мула")
    assert (party["Торин"].backpack, party["Мул"].backpack) == (("верёвка",), ())


@pytest.mark.parametrize(
    "condition",
    [
        "тайное Безумие",
        "Безумие (тайное проклятие, воля -1)",
        "Безумие (невидимо для игроков)",
        "Безумие, только для мастера",
        "Безумие (игрок не знает)",
    ],
)
def test_other_ways_to_say_secretly(party, condition):
    assert aloud(party, f"Мастер (лично): /effect Мира {condition}") == ""
    assert "Безумие" in party["Мира"].conditions[0]


def test_a_secret_condition_is_taken_off_by_a_tap_in_private(party):
    party.play("Мастер (лично): /effect Мира Сглаз тайно\nМастер (лично): /effect Мира")
    assert "Сглаз" not in aloud(party, "Мастер (лично): [Снять: Сглаз]\nАня: /log\nАня: /recap")
    assert party["Мира"].conditions == ()
