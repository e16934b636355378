"""Linking, and when a sheet is read."""

import pytest

from tests.servers.google import EMAIL
from tests.tgbot.sheets.stage import ANYA, CHAT, GM, Linked
from tgbot.sheets.pacing import ACTIVE_SECONDS
from tgbot.store import campaigns


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda live: live.server.books.clear(), "Такой таблицы нет"),
        (lambda live: setattr(live.book, "role", None), f"добавьте редактором {EMAIL}"),
        (lambda live: setattr(live.book, "role", "reader"), "только для просмотра"),
        (lambda live: setattr(live.book, "office_file", True), "Сохранить как таблицу Google"),
    ],
)
def test_a_failed_link_names_its_cause_and_links_nothing(unlinked, stage, spoil, told):
    spoil(unlinked)
    assert told in unlinked.link()
    assert unlinked.book.titles == ["Лист1"]
    stage.say(GM, "/sheet")
    assert "не привязана" in unlinked.poll()


def test_what_is_refused_without_asking_google(live, stage):
    assert "не ссылка" in stage.say(GM, "/sheet моя таблица")
    assert "только мастер" in stage.say(ANYA, f"/sheet {live.book.url}")


def test_a_link_made_during_an_outage_is_finished_after_it(unlinked):
    unlinked.server.down = True
    assert (unlinked.link() + unlinked.outlast_back_off()).count("не отвечает") == 1
    unlinked.server.down = False
    assert "привязана" in unlinked.outlast_back_off()


def test_a_bad_new_link_keeps_the_old_one_and_a_good_one_replaces_it(live, stage):
    stage.say(GM, f"/sheet {live.server.new_spreadsheet(role=None).url}")
    live.poll()
    stage.say(GM, "/sheet")
    assert live.book.id in live.poll()
    old, live.book = live.book, live.server.new_spreadsheet()
    live.link()
    stage.say(ANYA, "/coins +1")
    live.poll()
    assert [book.read("Торин", "Монеты") for book in (old, live.book)] == [10, 11]


def test_after_unlinking_the_sheet_is_not_read(live, stage):
    stage.say(GM, "/sheet нет")
    live.server.calls.clear()
    live.poll(2)
    assert live.server.calls == []


def test_a_deleted_campaigns_sheet_can_be_imported_by_a_new_one(live, stage):
    stage.say(GM, "/set Гоблин здоровье 8")
    live.poll(2)
    campaigns.delete(stage.door.db, stage.campaign_id)
    stage.say(GM, "/start")
    assert [line for line in live.link().splitlines() if "⚠️" in line] == [
        "⚠️ Торин, игрок «Аня»: это поле ведёт бот.",
        "⚠️ Мира, игрок «Боря»: это поле ведёт бот.",
    ]
    assert (stage.hero().health, stage.hero().owner, len(stage.game.characters)) == (20, None, 2)
    assert [creature.health for creature in stage.game.creatures] == [8]


def test_without_a_key_sheet_says_how_to_add_one(stage, server):
    with Linked(stage, server, google=None) as keyless:
        assert "PRIVAL_GOOGLE_KEY" in keyless.link()


def test_sync_reads_at_once_and_says_how_it_went(live, stage):
    live.book.type("Торин", "Монеты", "17")
    stage.say(ANYA, "/sync")
    assert "сверена" in live.poll(seconds=0)
    assert stage.hero().coins == 17
    live.server.down = True
    stage.say(ANYA, "/sync")
    assert "не отвечает" in live.poll(seconds=0)


def test_only_a_command_that_wakes_an_idle_campaign_waits_for_its_sheet(live, stage, monkeypatch):
    monkeypatch.setattr(
        "tgbot.sheets.service.PROMPT_SECONDS", 30
    )  # a busy machine is not a slow Google
    live.poll(seconds=ACTIVE_SECONDS)
    for typed in (17, 18):
        live.book.type("Торин", "Монеты", typed)
        live.runner.run(live.sync.wake(CHAT))
        assert stage.hero().coins == 17


def test_no_command_waits_while_google_is_failing(live):
    live.server.status = 503
    live.poll(seconds=ACTIVE_SECONDS)
    live.seconds += 100
    live.runner.run(live.sync.wake(CHAT))
    assert not live.sync.busy


def test_the_sheet_is_read_before_a_night(live, stage):
    live.book.type("Торин", "Ужин", "FALSE")
    live.runner.run(live.sync.refresh(stage.campaign_id))
    assert not stage.hero().dinner


@pytest.mark.parametrize(
    "answer",
    [
        (502, "<!DOCTYPE html><title>Error 502</title>"),
        (502, {"error": {"code": 502, "message": "Bad Gateway"}}),
        (403, "<title>Blocked by your provider</title>"),
    ],
)
def test_a_hiccup_of_the_token_service_is_an_outage(live, stage, answer):
    live.server.token_error = answer
    live.server.expire_tokens()
    stage.say(ANYA, "/coins +1")
    assert live.poll(3) == ""
    live.server.token_error = None
    assert live.outlast_back_off() == ""
    assert live.book.read("Торин", "Монеты") == 11


@pytest.mark.parametrize("seconds", [-3600, 2 * 3600])
def test_a_wrong_clock_is_named_once_and_the_key_is_not_blamed(live, seconds):
    live.server.clock_ahead = seconds
    live.server.expire_tokens()
    heard = live.outlast_back_off()
    assert (heard.count("сбиты часы"), " ключ" in heard) == (1, False)
    live.server.clock_ahead = 0
    assert "снова доступна" in live.outlast_back_off()


@pytest.mark.parametrize("line", ["/sync", "/import", "/sheet {}"])
def test_a_campaign_that_keeps_asking_leaves_the_quota_to_the_others(stage, server, google, line):
    with Linked(stage, server, google, per_minute=60) as live:
        live.link()
        server.calls.clear()
        heard = ""
        for _ in range(120):
            stage.say(GM, line.format(live.book.url))
            heard += live.poll(seconds=0.5)
        assert 20 <= server.count("read") <= 32
        assert heard


def test_sync_is_answered_soon_while_the_campaign_backs_off(stage, server, google):
    with Linked(stage, server, google, per_minute=60) as live:
        live.link()
        live.book.role = None
        live.outlast_back_off(6)
        live.book.role = "writer"
        stage.say(ANYA, "/sync")
        assert "сверена" in live.poll(seconds=2)
