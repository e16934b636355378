import pytest

from rules.forecast import simulation
from tests.playing import CountedDice
from tgbot.messages.envelopes import Simulation
from tgbot.transports.simulation import report


def simulate(chat, foe, on_field=False, runs=40):
    sides = (((foe, None),), ((chat["Торин"].id, None),))
    plan = Simulation(game=chat.record.game, sides=sides, on_field=on_field)
    return report(plan, chat.door.ruleset, CountedDice(1), runs)


def test_a_sure_win_and_a_sure_loss_in_both_systems(party):
    for on_field in (False, True):
        easy, hard = (simulate(party, foe, on_field) for foe in ("npc-rat", "npc-dragon"))
        assert "40 прогонов\nПобеда героев: 100% ± 9\n💀 Торин: 0% ± 9" in easy
        assert "Победа героев: 0% ± 9\n💀 Торин: 100% ± 9" in hard


def test_a_battle_that_nobody_can_win_is_cut_short(party, monkeypatch):
    monkeypatch.setattr(simulation, "MOST_ROUNDS", 3)
    party.play("Мастер: /npc Стена блок 99 меткость 0\nМастер: /set Торин блок 99")
    answer = simulate(party, party["Стена"].id, on_field=True, runs=30)
    assert "Победа героев: 0% ± 12\nБой затягивается: 100%" in answer


def test_few_runs_are_answered_from_with_their_margin(party):
    answer = simulate(party, "npc-rat", runs=5)
    assert "5 прогонов\nПобеда героев: 100% ± 44" in answer
    assert "грубая" in answer
    assert "%" not in simulate(party, "npc-rat", runs=0)


def test_the_margin_is_wilsons():
    """81 of 263 is Newcombe's worked example: from 0.2553 to 0.3662."""
    assert simulation.Tally(runs=263).margin(81) == pytest.approx(0.3662 - 81 / 263, abs=1e-4)


@pytest.mark.parametrize("on_field", [False, True])
@pytest.mark.parametrize(
    "help_",
    [
        "/effect Торин Нерушимость (неуязвим к урону, урон +20, атака +9)",
        "/set Торин пояс Настой (зелье, неуязвим к урону, урон +20, атака +9, 40 раундов)",
        "/set Торин приёмы Кара (99 урона, меткость +40, раз за бой)",
        "/define Кара (99 урона, меткость +40, раз за бой)\nМастер: /set Торин приёмы Кара",
    ],
)
def test_conditions_potions_powers_and_definitions_count(party, help_, on_field):
    party.play("Мастер: /npc Гора здоровье 90 атака 2 скорость 1 руки меч")
    assert "героев: 0%" in simulate(party, party["Гора"].id, on_field)
    party.play(f"Мастер: {help_}")
    assert "героев: 100%" in simulate(party, party["Гора"].id, on_field)


def test_a_battle_that_poison_ends_before_anybody_acts_is_counted(party):
    party.play(
        "Мастер: /npc Тень здоровье 1 скорость 9 надето Цепи (пропуск хода, 1 урон за раунд)"
    )
    assert "героев: 100%" in simulate(party, party["Тень"].id, on_field=True)
