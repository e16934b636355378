"""Lists of things as multisets."""

from rules.model.items import count_of, find_all, format_items, with_uses, without, without_uses

RING = "Перстень (воля -2, тайно)"


def test_spellings_of_one_item_stack():
    items = ("Паёк", "меч", "паек", "Коготь(тяжёлое;1д8)", "коготь (тяжелое, 1д8)", "коготь")
    assert format_items(items) == "Паёк x2, меч, Коготь(тяжёлое;1д8) x2, коготь"
    assert count_of(items, "ПАЕК") == 2


def test_without_takes_one_for_one():
    assert without(("паёк", "меч", "Паек"), ["паек", "щит"]) == ("паёк", "меч")


def test_only_a_cursed_thing_goes_by_its_bare_name():
    items = ("Перстень", RING, "Перстень (воля +1)")
    assert (count_of(items, "перстень"), count_of(items, RING)) == (2, 1)
    assert find_all(items, ["перстень"] * 3) == ((RING, "Перстень"), ("перстень",))


def test_what_is_left_of_uses_comes_off_without_a_trace():
    for item in ("Жезл", "Жезл (лечит 2, раз в день)", "Жезл [раз за бой]"):
        assert without_uses(with_uses(with_uses(item, 1), 0)) == item
