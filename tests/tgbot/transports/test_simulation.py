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
        assert "40 прогонов\nПобеда героев: 100%\n💀 Торин: 0%" in easy
        assert "Победа героев: 0%\n💀 Торин: 100%" in hard


def test_a_battle_that_nobody_can_win_is_cut_short(party):
    party.play("Мастер: /npc Стена блок 99 меткость 0\nМастер: /set Торин блок 99")
    answer = simulate(party, party["Стена"].id, on_field=True, runs=1)
    assert "Победа героев: 0%\nБой затягивается: 100%" in answer
