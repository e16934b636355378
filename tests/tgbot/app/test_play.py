import io
import re
import socket
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

from config.settings import WORKBOOK
from tests.e2e.process import Prival
from tests.playing import Chat
from tests.tgbot.transports.web.browser import free_port, played
from tgbot.app.play import Console
from tgbot.transports.terminal import Terminal


def run(chat, folder, capsys, script=None):
    terminal = Terminal(chat.door, chat.clock, chat.dice, folder)
    Console(chat.door, terminal, folder / WORKBOOK, script).play()
    return capsys.readouterr().out


def page(link):
    address, connection = urlsplit(link), HTTPConnection(urlsplit(link).netloc)
    key = address.fragment.removeprefix("key=")
    connection.request("GET", "/page", headers={"Authorization": f"tma {key}"})
    text = connection.getresponse().read().decode()
    connection.close()
    return text


def test_a_script_is_echoed_and_runs_past_refusals_with_no_demo_party(tmp_path, capsys):
    script = tmp_path / "script.txt"
    lines = "Мастер: /start\r\n\r\n# a remark\r\nАня: /xp 9\r\n:dice 3 4\r\n  аня:/r 2д6\r\n"
    script.write_text(lines, "utf-8-sig")
    chat = Chat()
    shown = run(chat, tmp_path, capsys, script)
    assert shown.startswith("> Мастер: /start\n")
    assert "= 7" in shown.partition("> аня:/r 2д6")[2]
    assert chat.record.game.characters == ()


def test_piped_input_gets_the_demo_party_once_and_ends_cleanly(tmp_path, capsys, monkeypatch):
    chat = Chat()
    for _ in range(2):
        monkeypatch.setattr(sys, "stdin", io.StringIO("Аня: /coins +1\n/coins +1\n"))
        assert "Мастер: /battle" in run(chat, tmp_path, capsys)
    assert chat["Торин"].coins == 5 + 4
    assert (tmp_path / WORKBOOK).is_file()


def test_with_no_token_everyone_gets_a_link_until_the_input_ends(tmp_path, telegram):
    prival = Prival(tmp_path, telegram, token="", web_port=free_port())
    done = prival.command(typed="Вера: /new Эльга 0 1 2\n")
    named = re.findall(r"(?m)^(\w+): http://127\.0\.0\.1:\d+/#key=\S{30,}$", done.stdout)
    assert (done.returncode, done.stderr, named) == (0, "", ["Мастер", "Аня", "Боря", "Вера"])


def test_a_link_outlives_the_input_and_a_restart_but_not_the_key(tmp_path):
    port = free_port()
    with played(tmp_path, "Мастер: /start\nАня: /new Ульфгар 2 1 0", port) as links:
        link = links["Аня"]
        assert "Ульфгар" in page(link)
        assert "не подходит" in page(link.replace("key=", "key=x"))
    with played(tmp_path, "", port):
        assert "Ульфгар" in page(link)
    (tmp_path / "data/links.key").unlink()
    with played(tmp_path, "", port):
        assert "не подходит" in page(link)


def test_a_port_that_is_taken_is_named(tmp_path, telegram):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        prival = Prival(tmp_path, telegram, web_port=port, web_url="https://prival.example")
        for done in (prival.command("run"), prival.command("play", "--web")):
            assert (done.returncode, done.stderr.count("\n")) == (1, 1)
            assert done.stderr.startswith("PRIVAL_WEB_PORT")
