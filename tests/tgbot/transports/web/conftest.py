import json
import os
import re
from itertools import chain
from urllib.parse import quote

import pytest
import requests
from playwright.sync_api import expect

from tests.copies import put_blank_database
from tests.servers.telegram import TOKEN
from tests.tgbot.transports.telegram.running import ANYA, Running
from tests.tgbot.transports.web.browser import chromium, free_port, installed, load, phone
from tests.tgbot.transports.web.launching import sign
from tests.tgbot.transports.web.reading import Markup


class Served:
    """The whole bot with the app on, and a group where Аня plays Торин."""

    def __init__(self, folder, telegram):
        self.port, self.bot = free_port(), Running(folder, telegram)
        self.origin = f"http://127.0.0.1:{self.port}"
        self.start()
        self.chat = self.bot.party()
        self.http = requests.Session()
        self.http.trust_env = False

    def start(self):
        self.bot.start(web_url="https://prival.example", web_port=self.port)

    def launch(self, user, campaign="1", age=0, token=TOKEN):
        """What Telegram hands to a page."""
        fields = {"user": json.dumps(user), "start_param": campaign, "chat_type": "supergroup"}
        return sign(fields, token, self.bot.now.timestamp() - age)

    def link(self, user):
        return (
            f"{self.origin}/#tgWebAppData={quote(self.launch(user), safe='')}&tgWebAppVersion=8.0"
        )

    def ask(self, launch, path="page", body=None, **query):
        method, headers = "POST" if body else "GET", {"Authorization": f"tma {launch}"}
        url = f"{self.origin}/{path}"
        return self.http.request(method, url, params=query, data=body, headers=headers, timeout=30)

    def tap(self, user, label, where=(), **typed):
        page = self.ask(self.launch(user), **dict(where)).json()
        return Markup(page["html"]).button(label).sent(page["where"], **typed).model_dump_json()


@pytest.fixture
def served(tmp_path, telegram):
    put_blank_database(tmp_path / "data/prival.db")
    served = Served(tmp_path, telegram)
    yield served
    served.http.close()
    served.bot.stop()


# Stands in for the Telegram client around the page.
CLIENT = """window.events = [];
window.TelegramWebviewProxy = {postEvent: (name, data) => events.push([name, JSON.parse(data)])};"""

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    if not installed():
        missing = pytest.fail if os.environ.get("CI") else pytest.skip
        missing("no Chromium: install it (apt-get install chromium), or name one in CHROMIUM")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def handset(browser):
    """One for all tests. Each has a port of its own, so none finds what another has stored."""
    context, trouble = phone(browser, reduced_motion="reduce"), []
    context.set_default_timeout(20_000)
    context.add_init_script(CLIENT)
    context.on("weberror", lambda error: trouble.append(error.error))
    context.on("console", lambda line: "Security Policy" in line.text and trouble.append(line.text))
    context.route(
        re.compile(r"^(?!http://127\.0\.0\.1:)"), lambda r: trouble.append(r) or r.abort()
    )
    context.new_page()
    return context, trouble


@pytest.fixture
def context(handset):
    """Whatever a test does, no script fails, no policy is broken and no other host is asked."""
    context, trouble = handset
    trouble.clear()
    yield context
    kept, *others = context.pages
    for page in others:
        page.close()
    kept.goto("about:blank")
    kept.unroute_all(behavior="ignoreErrors")
    assert trouble == []


@pytest.fixture
def new_tab(context):
    """Opening one takes longer than most tests do, so the first is kept for the next test."""
    return chain(context.pages, iter(context.new_page, None)).__next__


@pytest.fixture
def visit(new_tab, served):
    return lambda user: load(new_tab(), served.link(user))


@pytest.fixture
def page(visit):
    return visit(ANYA)
