import json
from urllib.parse import quote

import pytest
import requests

from tests.servers.telegram import TOKEN
from tests.tgbot.transports.telegram.running import Running
from tests.tgbot.transports.web.browser import free_port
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

    def tap(self, user, label, **fields):
        page = self.ask(self.launch(user)).json()
        sealed = Markup(page["html"]).button(label).attributes["data-tap"]
        return json.dumps({"tap": sealed, "version": page["version"], "fields": fields})


@pytest.fixture
def served(tmp_path, telegram):
    served = Served(tmp_path, telegram)
    yield served
    served.http.close()
    served.bot.stop()
