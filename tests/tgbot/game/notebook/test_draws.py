"""Random tables."""

import pytest

from tests.tgbot.game.notebook.writing import send, told
from tgbot.campaign.notebook import tables


def test_a_private_draw_reaches_the_group_only_by_its_button(mill):
    mill.play(":dice 2 4")
    assert told(mill, "Мастер (лично): /draw молву")[0] == ""
    assert told(mill, "Мастер (лично): [Показать]")[0] == "Щука съела 4 гусей.\n"


def test_in_the_group_a_rows_commands_and_links_go_to_the_gm(mill):
    mill.play(":dice 3")
    group, gm = told(mill, "Мастер: /draw Молва")
    assert group == "🎲 Молва (д3: 3)\nВидели рыжего.\n"
    assert "[▶️ /battle волк][📖 Прохор]" in gm
    mill.play("Мастер (лично): [/battle]")
    assert mill.sides()[0] == ["Волк"]


def test_a_secret_draw_in_the_group_is_told_to_the_gm(mill):
    mill.play(":dice 1 1")
    group, gm = told(mill, "Мастер: /draw Молва тайно")
    assert ("Щука" in group + mill.play("Аня: /log"), "Щука" in gm) == (False, True)


def test_without_repeats_a_row_comes_up_once_until_all_are_put_back(mill):
    answer = mill.play("Мастер (лично): /draw Молва x3")
    assert (answer.count("Щука"), answer.count("Видели"), "уже все" in answer) == (1, 1, True)
    mill.play("Мастер (лично): [Вернуть все]")
    assert "осталось 2 из 2" in mill.play("Мастер (лично): /page Молва")


def test_tables_nest_five_deep_and_give_fifty_rows(party):
    chain = "".join(f"# Т{n}\n1. {n} [[Т{n + 1}]]\n" for n in range(1, 6))
    send(party, f"{chain}# Т6\n1. дно\n# Пара\nбез повторов\n1. {'[[Т6]]' * 50}")
    assert "2 3 4 5 дно" in party.play("Мастер (лично): /draw Т2")
    assert "глубже 5" in party.play("Мастер (лично): /draw Т1")
    assert party.play("Мастер (лично): /draw Т6 50").count("дно") == 50
    for words in ("Т6 51", "Т6 0", "Пара"):
        assert "до 50 строк" in party.play(f"Мастер (лично): /draw {words}")
    assert "осталось 1 из 1" in party.play("Мастер (лично): /page Пара")


def test_a_player_draws_from_the_built_in_tables_alone(mill):
    send(mill, "# Погода\n1. тайна\n# Прозвища\n1. тайна")
    assert "Таблицы «Молва» нет" in mill.play("Аня: /draw Молва")
    assert "тайна" not in mill.play("Аня: /draw погода") + mill.play("Аня: /draw имена")
    assert "тайна" in mill.play("Мастер (лично): /draw погода")


@pytest.mark.parametrize("key", tables.built_in())
def test_a_built_in_table_has_a_row_for_every_number(party, key):
    table = tables.table_in(tables.built_in()[key].text)
    count, sides = table.dice
    numbers = [n for row in table.rows for n in range(row.low, row.high + 1)]
    assert numbers == list(range(count, count * sides + 1))
    assert "[[" not in party.play(f"Аня: /draw {key} 12")
