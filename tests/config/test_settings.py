import os
import re
from pathlib import Path

import pytest

from config.settings import PREFIX, Settings, SettingsError, load_settings

ROOT = Path(__file__).parents[2]
TOKEN = "123456789:AAE-secret_half"


@pytest.fixture(autouse=True)
def _bare_environment(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(PREFIX)]:
        monkeypatch.delenv(name)


def test_nothing_has_to_be_set():
    settings = load_settings()
    assert (settings.token, settings.data_dir) == (None, Path("data"))
    assert settings.timezone.key == "Europe/Moscow"


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        ("allowed_chats", "-100, -200;300 400", {-100, -200, 300, 400}),
        ("allowed_chats", "[–100]", {-100}),
        ("allowed_chats", "", set()),
        ("sync_seconds", "0,5", 0.5),
        ("telegram_api_url", " http://127.0.0.1:8081/ ", "http://127.0.0.1:8081"),
        ("log_level", "debug", "DEBUG"),
        ("data_dir", "~/game", Path.home() / "game"),
        ("token", "  ", None),
    ],
)
def test_values_as_people_type_them(monkeypatch, name, typed, meant):
    monkeypatch.setenv(PREFIX + name.upper(), typed)
    assert getattr(load_settings(), name) == meant


def test_a_zone_in_any_case(monkeypatch):
    monkeypatch.setenv("PRIVAL_TIMEZONE", "asia/yekaterinburg")
    assert load_settings().timezone.key == "Asia/Yekaterinburg"


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("PRIVAL_TOKEN", "AAE-only-the-second-half"),
        ("PRIVAL_TIMEZONE", "Марс/Олимп"),
        ("PRIVAL_TIMEZONE", "/Europe"),
        ("PRIVAL_ALLOWED_CHATS", "@our_group"),
        ("PRIVAL_PROXY", "user:hunter2@127.0.0.1:1080"),
        ("PRIVAL_PROXY", "socks5://user:hunter2@127.0.0.1:port"),
        ("PRIVAL_PROXY", "socks5://127.0.0.1"),
        ("PRIVAL_GOOGLE_API_URL", "localhost"),
        ("PRIVAL_SYNC_SECONDS", "nan"),
        ("PRIVAL_SYNC_SECONDS", "0"),
        ("PRIVAL_MESSAGES_PER_SECOND", "-1"),
    ],
)
def test_a_bad_value_is_named_in_one_line_and_never_quoted(monkeypatch, name, typed):
    monkeypatch.setenv(name, typed)
    with pytest.raises(SettingsError, match=rf"\A{name}: нуж.+\Z") as caught:
        load_settings()
    assert typed not in str(caught.value)


def test_a_file_saved_by_notepad_is_read_and_the_environment_wins(monkeypatch):
    lines = f'PRIVAL_TOKEN = "{TOKEN}"\r\nOTHER=1\r\nPRIVAL_SYNC_SECONDS=9\r\n'
    Path(".env").write_bytes(lines.encode("utf-8-sig"))
    monkeypatch.setenv("PRIVAL_SYNC_SECONDS", "2")
    settings = load_settings()
    assert (settings.token.get_secret_value(), settings.sync_seconds) == (TOKEN, 2)
    assert TOKEN not in repr(settings)


def test_a_file_in_another_encoding_is_named():
    Path(".env").write_bytes("# токен".encode("cp1251"))
    with pytest.raises(SettingsError, match="UTF-8"):
        load_settings()


@pytest.mark.parametrize(
    ("line", "meant"),
    [("PRIVAL_ALOWED_CHATS=1", "PRIVAL_ALLOWED_CHATS"), (f"PRIVAL_TOKEN:{TOKEN}", "PRIVAL_TOKEN")],
)
def test_a_mistyped_line_gets_a_suggestion(line, meant):
    Path(".env").write_text(line)
    with pytest.raises(SettingsError, match=f"{meant}=") as caught:
        load_settings()
    assert "secret" not in str(caught.value).lower()


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("PRIVAL_ALOWED_CHATS", "ALLOWED_CHATS"),
        ("PRIVAL_ALLOWED_GROUPS", "ALLOWED_CHATS"),
        ("PRIVAL_ALLOWED-CHATS", "ALLOWED_CHATS"),
        ("PRIVAL_АLLOWED_СHATS", "ALLOWED_CHATS"),
        ("PRIVAI_ALLOWED_CHATS", "ALLOWED_CHATS"),
        ("prival_toekn", "TOKEN"),
        ("PRIVAL_DATADIR", "DATA_DIR"),
        ("PRIVAL_KEY_GOOGLE", "GOOGLE_KEY"),
    ],
)
def test_a_misspelt_name_in_the_environment_is_named(monkeypatch, name, meant):
    monkeypatch.setenv(name, TOKEN)
    with pytest.raises(SettingsError, match=f"{name}. Возможно, нужно PRIVAL_{meant}.$"):
        load_settings()


def test_a_misspelt_prefix_in_the_file_is_named():
    Path(".env").write_text("PRIVA_ALLOWED_CHATS=-1")
    with pytest.raises(SettingsError, match="PRIVA_ALLOWED_CHATS"):
        load_settings()


def test_other_programs_names_are_left_alone(monkeypatch):
    for name in ("BIN", "PROJECT", "SYNC_SEQUENCES", "PORT", "SERVICE_HOST", "HOME", "VERSION"):
        monkeypatch.setenv(PREFIX + name, "1")
    monkeypatch.setenv("PRIVATE_TOKEN", "1")
    monkeypatch.setenv("prival_log_level", "error")
    assert load_settings().log_level == "ERROR"


def test_every_line_of_the_example_is_valid():
    example = (ROOT / ".env.example").read_text("utf-8")
    Path(".env").write_text(example.replace("#PRIVAL", "PRIVAL"), "utf-8")
    assert load_settings().allowed_chats


def test_the_reference_lists_exactly_the_settings():
    listed = re.findall(r"^\| `PRIVAL_(\w+)`", (ROOT / "docs/settings.md").read_text("utf-8"), re.M)
    assert sorted(listed) == sorted(name.upper() for name in Settings.model_fields)
