"""Who gets in, and the limits, over HTTP with the loopback Bot API."""

import json
import re
from concurrent.futures import ThreadPoolExecutor, as_completed
from urllib.parse import quote

import pytest

from tests.servers.telegram import person
from tests.tgbot.transports.telegram.running import ANYA, BORYA, GM, Running
from tgbot.transports.web import live, server

STRANGER = person(999, "Чужой")
DAY = 24 * 3600


def test_the_chats_button_leads_to_the_page_and_a_tap_is_told_in_the_group(served):
    ((key,),) = served.chat.ask(ANYA, "/app")["reply_markup"]["inline_keyboard"]
    campaign = re.fullmatch(r"https://t\.me/prival_bot\?startapp=(\w+)", key["url"])[1]
    launch = served.launch(ANYA, campaign, age=DAY - 60)
    assert "Торин" in served.ask(launch).json()["html"]
    served.bot.dice.load([5, 6])
    assert "= 13" in served.ask(launch, "tap", served.tap(ANYA, "Сила +2")).json()["html"]
    served.chat.wait_for("[5, 6] + 2 = 13")


def test_with_no_address_the_chat_is_told_what_the_host_must_do(tmp_path, telegram, monkeypatch):
    monkeypatch.setattr(server.MiniApp, "serving", lambda *_: pytest.fail("it listens"))
    bot = Running(tmp_path, telegram).start()
    try:
        assert "PRIVAL_WEB_URL" in bot.party().ask(ANYA, "/app")["text"]
    finally:
        bot.stop()


def test_others_get_words_and_nothing_of_the_game(served):
    other = served.bot.telegram.group(STRANGER)
    other.ask(STRANGER, "/start")
    tap = served.tap(ANYA, "Здоровье −1")
    launches = {
        "": 401,
        "user=%FF&hash=": 401,
        served.launch(STRANGER): 403,
        f"{served.launch(STRANGER)}&user={quote(json.dumps(ANYA))}": 401,
        f"{served.launch(ANYA)}&hash=%D1%8F": 401,
        served.launch(STRANGER).replace("999", str(ANYA["id"])): 401,
        served.launch(ANYA, token="1:another-bot"): 401,
        served.launch(ANYA, age=DAY + 60): 401,
        served.launch(ANYA, campaign="2"): 403,
        served.launch(ANYA, campaign="3"): 403,
        served.launch(ANYA, campaign="9" * 30): 403,
    }
    for launch, status in launches.items():
        for answer in (served.ask(launch), served.ask(launch, "tap", tap)):
            assert (answer.status_code, list(answer.json())) == (status, ["text"]), launch
    assert served.bot.thorin(served.chat).health == 4


def test_a_launch_that_names_no_game_opens_ones_own_and_a_solo_game_stays_itself(served):
    assert "Торин" in served.ask(served.launch(ANYA, campaign="")).json()["html"]
    assert served.ask(served.launch(STRANGER, campaign="")).status_code == 403
    private = served.bot.telegram.private(ANYA)
    private.ask(ANYA, "/game одиночная")
    private.ask(ANYA, "/new Ульфгар 2 1 0")
    private.press(ANYA, private.ask(ANYA, "/game"), "🎮")
    assert "Торин" in served.ask(served.launch(ANYA, campaign="")).json()["html"]
    solo = served.ask(served.launch(ANYA, campaign="2")).json()["html"]
    assert ("Ульфгар" in solo, "Торин" in solo) == (True, False)


def test_a_waiting_request_brings_a_change_but_not_to_someone_removed(served):
    launches = [served.launch(ANYA), served.launch(BORYA)]
    versions = [served.ask(launch).json()["version"] for launch in launches]
    with ThreadPoolExecutor() as pool:
        hers, his = (
            pool.submit(served.ask, launch, version=version, screen="party")
            for launch, version in zip(launches, versions, strict=True)
        )
        served.chat.remove(BORYA, announce=False)
        served.chat.ask(GM, "/set Торин имя Ульфгар")
        assert "Ульфгар" in hers.result().json()["html"]
        assert (his.result().status_code, "Ульфгар" in his.result().text) == (403, False)


def test_a_quiet_wait_ends_with_nothing(served, monkeypatch):
    monkeypatch.setattr(live, "WAIT_SECONDS", 0.05)
    launch = served.launch(ANYA)
    assert served.ask(launch, version=served.ask(launch).json()["version"]).status_code == 204


def test_a_players_waiting_request_does_not_notice_a_secret(served, monkeypatch):
    monkeypatch.setattr(live, "WAIT_SECONDS", 0.6)
    launch, private = served.launch(ANYA), served.bot.telegram.private(GM)
    before = served.ask(launch)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(served.ask, launch, version=before.json()["version"])
        private.ask(GM, "/effect Торин Порча (тайно, сила -1)")
        assert waiting.result().status_code == 204
    assert served.bot.thorin(served.chat).conditions
    assert served.ask(launch).content == before.content


def test_a_retry_counts_once_and_gets_the_same_answer_even_over_a_restart(served):
    launch, tap = served.launch(ANYA), served.tap(ANYA, "Здоровье −1")
    first = served.ask(launch, "tap", tap).json()
    served.bot.stop()
    served.start()
    served.chat.ask(ANYA, "/me")
    assert served.ask(launch, "tap", tap).json()["html"] == first["html"]
    assert served.bot.thorin(served.chat).health == 3


def test_the_risk_of_an_encounter_is_the_gms_alone(served):
    heard = len(served.chat.heard)
    tap = served.tap(GM, "Оценить риск", {"screen": "gm", "panel": "encounter:"}, foes="npc-goblin")
    assert "Симуляция" in served.ask(served.launch(GM), "tap", tap).json()["html"]
    assert served.chat.ask(GM, "/r 1д1") is served.chat.heard[heard]


def test_the_shell_is_anonymous_and_loads_nothing_from_elsewhere(served):
    shell = served.ask("", "")
    policy = shell.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert "X-Frame-Options" not in shell.headers
    files = re.findall(r'(?:href|src)="([^"#]+)"', shell.text)
    assert [served.ask("", file).status_code for file in files] == [200] * 9


def test_bad_and_large_requests_are_refused(served):
    launch = served.launch(ANYA)
    assert served.ask(launch, "tap", "x" * (server.BODY_BYTES + 1)).status_code == 413
    assert served.ask(launch, "tap", iter([b"x" * 1024] * 65)).status_code == 413
    assert served.ask(launch, "tap", '{"tap": 1}').status_code == 400
    assert served.ask(launch, screen="cellar").status_code == 400
    assert not served.ask(launch, "tap", '{"id": "1", "control": "x", "where": ""}').json()["done"]
    assert served.ask(launch, who="nobody", panel="fighter:nobody").status_code == 200


def test_one_persons_rate_is_their_own(served, monkeypatch):
    monkeypatch.setattr(server, "REQUESTS_PER_MINUTE", 3)
    assert [served.ask(served.launch(ANYA)).status_code for _ in range(4)] == [200] * 3 + [429]
    assert served.ask(served.launch(BORYA)).status_code == 200


@pytest.mark.parametrize(("limit", "status"), [("PAGES_OF_ONE", 429), ("PAGES_OF_ALL", 503)])
def test_a_page_too_many_is_refused_while_the_others_wait(served, monkeypatch, limit, status):
    monkeypatch.setattr(live, limit, 2)
    launch = served.launch(ANYA)
    version = served.ask(launch).json()["version"]
    with ThreadPoolExecutor() as pool:
        waits = [pool.submit(served.ask, launch, version=version, page=page) for page in "abc"]
        assert next(as_completed(waits)).result().status_code == status
        served.chat.ask(ANYA, "/coins +1")
        assert sorted(wait.result().status_code for wait in waits) == [200, 200, status]
