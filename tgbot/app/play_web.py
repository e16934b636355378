"""`prival play --web`: the terminal's game, with the Mini App on loopback beside it."""

import asyncio
import os
import secrets
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from config.settings import Settings
from tgbot.app.play import PROMPT, Console, show
from tgbot.app.startup import data_trouble, port_trouble
from tgbot.game.door import Door
from tgbot.transports.terminal import CHAT
from tgbot.transports.web.gates import LinkGate
from tgbot.transports.web.server import MiniApp

LOOPBACK = "127.0.0.1"
TICK_SECONDS = 0.5  # for a saved workbook, a timer, and what a page has told the chat


def play_with_pages(console: Console, settings: Settings, stays: bool) -> None:
    """With `stays`, the pages outlive the input."""
    with suppress(asyncio.CancelledError):
        asyncio.run(_play(console, settings, stays))


async def _play(console: Console, settings: Settings, stays: bool) -> None:
    door, loop, lines = console.door, asyncio.get_running_loop(), asyncio.Queue[str | None]()
    if task := asyncio.current_task():
        signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))
    gate, linked = LinkGate(door, _secret(settings.data_dir / "links.key")), set[tuple[int, int]]()
    prompt = PROMPT if not console.script and sys.stdin.isatty() else ""

    async def read_sheet(_: int) -> None:
        if answers := console.terminal.feed(""):
            show([f"\r{answers[0]}" if prompt else answers[0], *answers[1:]])
            print(prompt, end="", flush=True)

    async with AsyncExitStack() as stack:
        port = await _listen(stack, MiniApp(door, gate, read_sheet), settings)

        def link(campaign_id: int, user_id: int) -> str:
            return f"http://{LOOPBACK}:{port}/#key={gate.key(campaign_id, user_id)}"

        door.app_link = link
        console.open()
        for scripted in console.scripted():
            console.hear(scripted)
        if not console.script:
            put = lines.put_nowait
            _read_input(lambda line: loop.call_soon_threadsafe(put, line))
        _show_new_links(door, link, linked)
        print(prompt, end="", flush=True)
        while True:
            try:
                line = await asyncio.wait_for(lines.get(), TICK_SECONDS)
            except TimeoutError:
                await read_sheet(CHAT)
                continue
            if line is None and not stays:
                return
            if line is None:
                prompt = ""
                show(["Ввод закончился, а приложение работает. Выход: Ctrl+C."])
                continue
            console.hear(line)
            _show_new_links(door, link, linked)
            print(prompt, end="", flush=True)


async def _listen(stack: AsyncExitStack, app: MiniApp, settings: Settings) -> int:
    """The usual port keeps open pages alive over a restart. If it is taken, any will do."""
    with port_trouble(LOOPBACK, settings.web_port):
        try:
            return await stack.enter_async_context(app.serving(LOOPBACK, settings.web_port))
        except OSError:
            if "web_port" in settings.model_fields_set:
                raise
            return await stack.enter_async_context(app.serving(LOOPBACK, 0))


def _show_new_links(
    door: Door, link: Callable[[int, int], str], linked: set[tuple[int, int]]
) -> None:
    campaign_id = door.campaign_in(CHAT) or 0
    people = door.record(campaign_id).people if campaign_id else {}
    if new := [user for user in people if (campaign_id, user) not in linked]:
        heading = [] if linked else ["📱 Приложение для браузера, у каждого своя ссылка."]
        show(["\n".join(heading + [f"{people[user]}: {link(campaign_id, user)}" for user in new])])
        linked.update((campaign_id, user) for user in new)


def _secret(path: Path) -> str:
    with data_trouble(path):
        if not path.exists() or not path.stat().st_size:
            path.write_text(secrets.token_urlsafe(32), "ascii")
        return path.read_bytes().hex()


def _read_input(deliver: Callable[[str | None], object]) -> None:
    """Line by line, then None. Past `sys.stdin`, whose lock a waiting thread would hold at exit."""
    descriptor = sys.stdin.fileno()

    def read() -> None:
        with suppress(RuntimeError):  # the loop has closed
            with suppress(OSError), os.fdopen(descriptor, "rb", 0, closefd=False) as typed:
                for line in typed:
                    deliver(line.decode(errors="replace"))
            deliver(None)

    threading.Thread(target=read, daemon=True).start()
