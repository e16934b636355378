"""A page as a reader finds it: its text and its buttons."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache
from html.parser import HTMLParser
from urllib.parse import quote
from uuid import uuid4

from tests.copies import Original
from tests.playing import Chat
from tgbot.transports.terminal import CHAT, person
from tgbot.transports.web import pages
from tgbot.transports.web.gates import Visitor
from tgbot.transports.web.taps import PageTap, Taps, page_for


@dataclass
class Found:
    attributes: dict
    form: dict  # the values that its form holds, by their names
    text: str = ""

    @property
    def label(self):
        return " ".join(f"{self.attributes.get('aria-label', '')} {self.text}".split())

    def sent(self, where, **typed):
        """«notes» stands for the input «values.notes»."""
        fields = {name: typed.pop(name.split(".")[-1], held) for name, held in self.form.items()}
        assert not typed, f"no such inputs among {list(self.form)}"
        return PageTap(
            id=uuid4().hex, control=self.attributes["data-tap"], where=where, fields=fields
        )


class Markup(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.html, self.buttons, self.inputs, self._words, self._open = html, [], [], [], None
        self._form = {}
        self.feed(html)
        self.text = " ".join(" ".join(self._words).split())

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "button":
            self._open = Found(attributes, self._form)
            self.buttons.append(self._open)
        if tag in ("input", "textarea"):
            self.inputs.append(attributes)
            unticked = (
                attributes.get("type") in ("checkbox", "radio") and "checked" not in attributes
            )
            values = [self._form.get(attributes["name"]), not unticked and attributes.get("value")]
            self._form[attributes["name"]] = ",".join(filter(None, values))

    def handle_endtag(self, tag):
        if tag == "button":
            self._open = None
        if tag == "form":
            self._form = {}

    def handle_data(self, data):
        self._words.append(data)
        if self._open:
            self._open.text += f" {data}"

    def button(self, label):
        """The last one, since a panel lies over the screen."""
        found = [button for button in self.buttons if label in button.label]
        assert found, f"no «{label}» among {[button.label for button in self.buttons]}"
        return found[-1]


_parsed = lru_cache(Markup)


class Reader:
    """Someone with the app open on a `Chat`'s game, with no HTTP between them."""

    def __init__(self, chat, name, where=""):
        self.chat, self.door = chat, chat.door
        self.visitor = Visitor(self.door.campaign_in(CHAT), person(name))
        self.go(where)

    def render(self, where):
        return page_for(self.door, self.visitor, pages.place(where))

    def go(self, where):
        self.page = self.render(where)
        self.markup = _parsed(self.page.html)
        return self

    def refresh(self):
        return self.go(self.page.where)

    @property
    def text(self):
        return self.markup.text

    def send(self, label, **typed):
        """Tap, and leave the page as it was."""
        tap = self.markup.button(label).sent(self.page.where, **typed)
        return Taps(self.door).run(self.visitor, tap)

    def tap(self, label, **typed):
        """What the page is told is then in `answer`, and what the chats hear in `heard`."""
        attributes = self.markup.button(label).attributes
        assert "disabled" not in attributes, self.markup.button(label).label
        if "data-back" in attributes:
            return self.go(self.page.back)
        if "data-tap" in attributes:
            tapped = self.send(label, **typed)
            assert tapped.done, tapped.html
            self.answer, self.heard = (
                Markup(tapped.html).text,
                "\n".join(self.chat.terminal.feed("")),
            )
        subject = quote(*typed.values()) if "data-asks" in attributes else ""
        return self.go(attributes.get("data-go", self.page.where) + subject)

    def everywhere(self, alike=99):
        """Each page that buttons lead to, but only so many panels `alike` on one screen."""
        waiting, known, kinds = [self.page.where], {self.page.where}, Counter()
        while waiting:
            where = pages.place(query := waiting.pop())
            kinds[kind := (where.screen, where.panel.partition(":")[0])] += 1
            if where.panel and kinds[kind] > alike:
                continue
            yield self.go(query).markup
            leading = (b.attributes for b in self.markup.buttons if "data-tap" not in b.attributes)
            fresh = {each["data-go"] for each in leading if "data-go" in each} - known
            known |= fresh
            waiting += sorted(fresh)


def game(script):
    return _played(script).copy()


@cache
def _played(script):
    chat = Chat()
    chat.play(script)
    return Original(chat, chat.door)
