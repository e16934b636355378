import pytest

from sheets_sync.tabs.cards import turned_formula


@pytest.mark.parametrize(
    ("in_rows", "in_cards"),
    [
        ("=C2*$D7+A$5", "=B3*G$4+$E1"),
        ("=SUM(D2:D9)", "=SUM(B4:I4)"),
        ("=SUM(D:D)+SUM(D2:D)", "=SUM(4:4)+SUM(B4:4)"),
        ("=LOG10(AA2)", "=LOG10(B27)"),
        ('=IF(C2;"C2";"""D2")', '=IF(B3;"C2";"""D2")'),
        ("='Казна C2'!A2:C9+Лист1!C2+AB1!C2+C2", "='Казна C2'!A2:C9+Лист1!C2+AB1!C2+B3"),
        ("=1E5+Цена_A2+A99999", "=1E5+Цена_A2+A99999"),
    ],
)
def test_references_within_the_tab_follow_their_cells_both_ways(in_rows, in_cards):
    assert (turned_formula(in_rows), turned_formula(in_cards)) == (in_cards, in_rows)
