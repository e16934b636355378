from fractions import Fraction

import pytest

from config.ruleset import load_ruleset
from rules.model.refusal import Why
from tests.playing import Chat
from tgbot.campaign.denial import Denial
from tgbot.views import denials, refusals, words


def test_every_refusal_has_wording():
    assert set(refusals.WORDING) == set(Why)
    assert set(denials.WORDING) == set(Denial)


def test_plurals():
    counts = (0, 1, 2, 5, 11, 14, 21, 22, 111)
    forms = [words.coins(count).split()[1] for count in counts]
    assert forms == "монет монета монеты монет монет монет монета монеты монет".split()  # noqa: SIM905


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (Fraction(5, 12), "41,7%"),
        (Fraction(69, 80), "86,3%"),
        (Fraction(1), "100%"),
        (Fraction(1, 46656), "меньше 0,1%"),
    ],
)
def test_percentages(chance, shown):
    assert words.percent(chance) == shown


@pytest.mark.parametrize(
    ("asked", "title"),
    [("броня", "Броня"), ("опыте", "Опыт"), ("крит", "Атака"), ("инициатива", "Бой")],
)
def test_rules_are_found_by_title_or_by_word(party, asked, title):
    assert party.play(f"Аня: /rules {asked}").startswith(f"📖 {title}\n")


def test_rules_in_the_chat_follow_house_rules(tmp_path):
    (tmp_path / "house.toml").write_text("[rolls]\ndanger = 8\n")
    answer = Chat(ruleset=load_ruleset(tmp_path / "house.toml")).play("Аня: /rules броски")
    assert "8 и больше" in answer
    assert "Бонус +0: 41,7%" in answer
