import pytest

from sheets_sync.google.client import BadKey, connect
from tgbot.sheets.checkup import check_sheet


def test_a_sound_spreadsheet_passes_and_is_left_as_it_was(server, google):
    book = server.new_spreadsheet()
    findings = check_sheet(google, book.url)
    assert [fine for fine, _ in findings] == [True] * 5
    assert (book.titles, book.broken_names) == (["Лист1"], [])


@pytest.mark.parametrize(
    ("setting", "value", "remedy"),
    [
        ("role", None, "добавьте редактором"),
        ("role", "reader", "«Редактор»"),
        ("office_file", True, ".xlsx"),
        ("refuses", {"duplicateSheet"}, "не даёт копировать"),
        ("refuses", {"repeatCell"}, "оформление"),
        ("refuses", {"unmergeCells"}, "повернуть"),
        ("duplicating", "moves", "портит её именованные диапазоны"),
        ("refuses", {"deleteNamedRange"}, "не даёт убрать копии"),
    ],
)
def test_each_fault_of_a_spreadsheet_is_named(server, google, setting, value, remedy):
    book = server.new_spreadsheet()
    setattr(book, setting, value)
    problem = next(text for fine, text in check_sheet(google, book.url) if not fine)
    assert remedy in problem
    assert book.titles == ["Лист1"]


@pytest.mark.parametrize(
    ("setting", "value", "remedy"),
    [
        ("key_revoked", True, "новый ключ"),
        ("down", True, "сеть"),
        ("token_error", (502, "Bad Gateway"), "не отвечает"),
        ("clock_ahead", -3600, "часы"),
    ],
)
def test_the_key_is_checked_without_a_spreadsheet(server, google, setting, value, remedy):
    setattr(server, setting, value)
    ((fine, text),) = check_sheet(google, None)
    assert not fine
    assert remedy in text


@pytest.mark.parametrize(
    "content",
    [
        None,
        "секрет",
        '["секрет"]',
        '{"installed": {"client_secret": "секрет"}}',
        '{"client_email": "a@b", "token_uri": "http://127.0.0.1/", "private_key": "секрет"}',
    ],
)
def test_a_bad_key_is_one_line_that_quotes_nothing(tmp_path, content):
    if content:
        (tmp_path / "key.json").write_text(content, "utf-8")
    with pytest.raises(BadKey, match=r"\APRIVAL_GOOGLE_KEY: [^\n]*\Z") as caught:
        connect(tmp_path / "key.json")
    assert "секрет" not in str(caught.value)
