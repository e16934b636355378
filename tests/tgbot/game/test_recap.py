"""The recap: counted from what a person has seen, the important first."""

import pytest

from tgbot.game.story import MOST_NOTES


@pytest.fixture
def away(party):
    """A week without Аня: a gift, a battle, and a roll a day."""
    party.play("""
        Аня: /coins +1
        :wait 3h
        Мастер: /give серебряный ключ Торину
        Мастер: /battle кобольд
        Мастер: /hp Кобольд 0
    """)
    party.play(":wait 24h\nБоря: /check воля\n" * 7)
    return party


def test_headlines_come_before_rolls_and_nights(away):
    answer = away.play("Аня: /recap")
    places = [answer.index(told) for told in ("Что нового", "ключ", "Бой!", "Бой окончен", "Воля")]
    assert places == sorted(places)
    assert answer.count("Воля:") <= 2


@pytest.mark.parametrize("pause", ["1m", "24h"])
def test_a_roll_in_passing_erases_nothing(away, pause):
    answer = away.play(f"Аня: /check сила\n:wait {pause}\nАня: /recap")
    assert "Что нового" in answer
    assert "серебряный ключ" in answer


def test_a_recap_lasts_for_the_visit_and_is_then_seen(away):
    away.play("Аня: /recap\n:wait 10m\nМастер: /xp 1")
    assert all(told in away.play("Аня: /recap") for told in ("Что нового", "ключ", "Опыт +1"))
    assert "нового ничего" in away.play(":wait 2h\nАня: /recap")
    answer = away.play("Мастер: /scene Брод\n:wait 2h\nАня: /recap")
    assert "в журнале 1 запись" in answer
    assert "ключ" not in answer


def test_what_happened_at_the_table_is_not_news(party):
    party.play("Мастер: /give факел Торину\n:wait 5m\nАня: /check сила\n:wait 2h")
    assert "нового ничего" in party.play("Аня: /recap")


def test_a_gift_to_ones_own_hero_outlasts_later_headlines(away):
    away.play("\n".join(f"Мастер: /scene Зал {number}" for number in range(20)))
    assert "серебряный ключ" in away.play("Аня: /recap")


def test_a_recap_tells_what_was_missed_and_what_is_awaited(party):
    answer = party.play("""
        Аня: /r д6 давнее
        Боря: /coins +1
        :wait 2h
        Мастер: /scene Старая мельница
        Аня: /note Найти мельника
        Мастер: /npc Пень здоровье 1
        :dice 6 1
        Мастер: /battle партия против Пня
        :dice 6 5
        Аня: /attack Пня
        Мастер: /hp Мира -5
        Мастер: /coins Торин +7
        Мастер: /undo
        Мастер: /check Мира воля
        Боря: /recap
    """)
    for told in ("Старая мельница", "Найти мельника", "Пень погибает", "Мира: здоровье 20 → 15"):
        assert told in answer
    for untold in ("давнее", "[6, 5]", "монеты"):
        assert untold not in answer
    assert "Мира, Воля" in party.play("Боря: [Бросить]")


def test_a_recap_has_the_buttons_of_the_turn(party):
    party.play(":dice 6 1\nМастер: /battle Торин против Мира")
    assert "[⚔️ Мира]" in party.play("Аня: /recap")


def test_a_recap_fits_a_screen_however_much_was_missed(party):
    party.play(f"Боря: /coins +1\nАня: /scene {'слово ' * 100}")
    party.play("\n".join(f"Аня: /note {number} {'дело ' * 55}" for number in range(MOST_NOTES)))
    party.play("\n".join(f"Аня: /r д6 {'шаг ' * 40}" for _ in range(30)))
    party.play("\n".join(f"Мастер: /give Мире {n}{'а' * 90}\nМастер: /xp 1" for n in range(9)))
    answer = party.play("Боря: /recap")
    assert len(answer) < 2500
    assert len(answer.splitlines()) < 32


def test_a_recap_hides_what_the_journal_hides(party):
    party.play("Мастер: /npc Барон здоровье 777\nМастер: /hp Барон -13")
    answer = party.play("Мастер: /settings скрывать да\nБоря: /recap")
    assert "Барон" in answer
    assert not any(number in answer for number in ("777", "764"))
