"""A walk through every screen and panel. With a folder, it saves their pictures in both themes:

python -m tests.tgbot.transports.web.tour FOLDER [scene …]
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.playing import Chat
from tests.tgbot.transports.web import scenes
from tests.tgbot.transports.web.browser import THEMES, chromium, load, phone, played, tap, themed

# For each scene: whose page it is, and the buttons that they tap once it has opened.
STOPS = {
    "CAMP": [
        ("Аня",),
        ("Аня", "зелье лечения"),
        ("Аня", "Монеты"),
        ("Аня", "Монеты", "Лавка", "Стрела"),
        ("Боря", "с преимуществом"),
        ("Вера",),
        ("Вера", "Огненный шар"),
        ("Гоша",),
        ("Аня", "Бой"),
        ("Мастер",),
        ("Мастер", "Торин"),
        ("Мастер", "Попросить бросок"),
        ("Мастер", "Бестиарий", "Новое существо"),
        ("Мастер", "Справочник", "Новая запись"),
        ("Мастер", "Торин", "Наложить состояние", "Слабость"),
    ],
    "FIELD": [("Аня",), ("Аня", "Орк"), ("Аня", "Слот 3"), ("Боря", "Орк")],
    "FULL_FIELD": [
        ("Аня",),
        ("Аня", "архимандрит"),
        ("Аня", "Ещё"),
        ("Гоша", "Герой"),
        ("Гоша", "Герой", "Шшшш"),
        ("Гоша", "Партия"),
        ("Мастер",),
        ("Мастер", "архимандрит"),
        ("Мастер", "Мастер"),
    ],
    "LINE": [("Аня",), ("Аня", "Гоблин"), ("Мастер",)],
    "MAGIC": [("Аня",), ("Боря",), ("Вера", "Искры"), ("Аня", "Партия"), ("Мастер",)],
    "MAGIC_FIELD": [
        ("Вера",),
        ("Вера", "Орк"),
        ("Аня", "Орк"),
        ("Аня", "Орк", "Атака"),
        ("Мастер", "Орк"),
        ("Мастер", "Орк", "Наложить состояние"),
    ],
    "SHIELD": [("Аня",)],
    "ADVENTURE": [
        ("Аня", "Партия"),
        ("Мастер", "Тетрадь"),
        ("Мастер", "Тетрадь", "Гать"),
        ("Мастер", "Тетрадь", "Гать", "Править"),
    ],
    "AFTERMATH": [
        ("Аня",),
        ("Аня", "Партия"),
        ("Аня", "Партия", "Весь журнал"),
        ("Мастер", "Собрать бой"),
    ],
}


def staged(folder, scene):
    """Played here, since a script would save the workbook after every line."""
    (folder / "data").mkdir()
    chat = Chat(folder / "data/terminal.db")
    chat.play(getattr(scenes, scene))
    chat.door.db.close()
    return played(folder, "")


def walk(page, links, stops, theme):
    """Yields the page at each stop. One that lies beyond the last is reached from there."""
    last = None
    for stop in stops:
        if not last or stop[: len(last)] != last:
            load(page, themed(links[stop[0]], theme))
            last = stop[:1]
        tap(page, *stop[len(last) :])
        last = stop
        yield page


def main(target, *names):
    with chromium() as browser:
        tab = phone(browser, device_scale_factor=2, reduced_motion="reduce").new_page()
        size = tab.viewport_size
        for name in names or STOPS:
            with (
                TemporaryDirectory() as folder,
                staged(Path(folder), name) as links,
            ):
                for theme in THEMES:
                    for number, page in enumerate(walk(tab, links, STOPS[name], theme)):
                        if not page.locator(".panel").count():
                            height = page.evaluate("document.documentElement.scrollHeight")
                            page.set_viewport_size(size | {"height": height})
                        page.screenshot(path=Path(target, f"{name}-{number:02}-{theme}.png"))
                        page.set_viewport_size(size)


if __name__ == "__main__":
    main(*sys.argv[1:])
