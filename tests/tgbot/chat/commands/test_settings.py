import pytest


@pytest.mark.parametrize(
    ("typed", "field", "value"),
    [
        ("Отдых 4.30", "night_at", "04:30:00"),
        ("пояс asia/yekaterinburg", "zone", "Asia/Yekaterinburg"),
        ("часовой пояс UTC+5", "zone", "Etc/GMT-5"),
        ("пояс МСК−1", "zone", "Etc/GMT-2"),
    ],
)
def test_settings_as_typed(party, typed, field, value):
    party.play(f"Мастер: /settings {typed}")
    assert str(getattr(party.record.settings, field)) == value


@pytest.mark.parametrize(
    "typed", ["отдых 25:00", "пояс Марс", "пояс ../etc", "пайки", "цвет синий"]
)
def test_bad_settings(party, typed):
    assert "/settings" in party.refused(f"Мастер: /settings {typed}")
