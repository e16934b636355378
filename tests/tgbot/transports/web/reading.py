"""A page as a reader finds it: its text and its buttons."""

from dataclasses import dataclass
from html.parser import HTMLParser
from urllib.parse import parse_qsl

from tests.playing import Chat
from tgbot.store import journal
from tgbot.transports.terminal import CHAT, person
from tgbot.transports.web import pages
from tgbot.transports.web.gates import Visitor
from tgbot.transports.web.look import Look
from tgbot.transports.web.parts import Where
from tgbot.transports.web.taps import Seal, Tap, Taps, incoming


@dataclass
class Control:
    attributes: dict
    text: str = ""

    @property
    def label(self):
        return " ".join(f"{self.attributes.get('aria-label', '')} {self.text}".split())


class Markup(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.html, self.buttons, self.fields, self._words, self._open = html, [], [], [], None
        self.feed(html)
        self.text = " ".join(" ".join(self._words).split())

    def handle_starttag(self, tag, attributes):
        if tag == "button":
            self._open = Control(dict(attributes))
            self.buttons.append(self._open)
        if tag in ("input", "textarea"):
            self.fields.append(dict(attributes))

    def handle_endtag(self, tag):
        if tag == "button":
            self._open = None

    def handle_data(self, data):
        self._words.append(data)
        if self._open:
            self._open.text += f" {data}"

    def button(self, label):
        """The last one, since a panel lies over the screen."""
        found = [button for button in self.buttons if label in button.label]
        assert found, f"no «{label}» among {[button.label for button in self.buttons]}"
        return found[-1]


class Reader:
    """Someone with the app open on a `Chat`'s game, with no HTTP between them."""

    def __init__(self, chat, name, where=""):
        self.chat, self.door = chat, chat.door
        self.visitor = Visitor(self.door.campaign_in(CHAT), person(name))
        self.seal = Seal("secret", self.visitor)
        self.go(where)

    def render(self, where):
        change = self.door.look(incoming(self.door, self.visitor))
        return pages.page(Look(change, Where(**dict(parse_qsl(where)))), self.seal)

    def go(self, where):
        self.page = self.render(where)
        self.version = self.seal.version(journal.revision(self.door.db, self.visitor.campaign_id))
        self.markup = Markup(self.page.html)
        return self

    def refresh(self):
        return self.go(self.page.where)

    @property
    def text(self):
        return self.markup.text

    def send(self, label, **fields):
        """Tap, and leave the page as it was."""
        sealed = self.markup.button(label).attributes["data-tap"]
        tap = Tap(tap=sealed, version=self.version, fields=fields)
        return Taps(self.door).run(self.visitor, self.seal, tap)

    def tap(self, label, **fields):
        """What the chat then hears is in `heard`."""
        attributes = self.markup.button(label).attributes
        if "data-tap" in attributes:
            tapped = self.send(label, **fields)
            assert tapped.done, tapped.reply.text
            self.heard = "\n".join(self.chat.terminal.feed(""))
        return self.go(attributes.get("data-go", self.page.where))

    def everywhere(self):
        """Each page that buttons lead to."""
        waiting, known = [self.page.where], {self.page.where}
        while waiting:
            yield self.go(waiting.pop()).markup
            leading = (b.attributes for b in self.markup.buttons if "data-tap" not in b.attributes)
            fresh = {each["data-go"] for each in leading if "data-go" in each} - known
            known |= fresh
            waiting += sorted(fresh)


def game(script):
    chat = Chat()
    chat.play(script)
    return chat
