"""Chromium as a phone, and the terminal's game to point it at."""

import json
import os
import re
import shutil
import signal
import socket
from contextlib import contextmanager
from urllib.parse import quote

from playwright.sync_api import sync_playwright

from tests.e2e.forking import Forked
from tests.e2e.process import environment
from tests.playing import NOON

WIDTH, HEIGHT = 360, 740
_LINKS = re.compile(r"((?:.+: http://127\.0\.0\.1:\S+\n)++).*\n")  # with the line that ends them
# So that the browser itself calls nobody.
_QUIET = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
_UNUSED_FEATURES = (
    # Of Playwright's own list, which this one replaces, those that call out.
    *("OptimizationHints", "NetworkTimeServiceQuerying", "MediaRouter", "AimEnabled"),
    *("HttpsUpgrades", "LensOverlay"),
    # The address bar's own pages and spare processes cost more than the app does.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    *("RenderDocument", "PaintHolding"),
)
_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_COLOURS = ("bg", "section_bg", "secondary_bg", "text", "hint", "link", "button", "button_text")
THEMES = {
    name: {f"{key}_color": f"#{value}" for key, value in zip(_COLOURS, values.split(), strict=True)}
    for name, values in {
        "light": "ffffff ffffff efeff4 000000 707579 2481cc 2481cc ffffff",
        "dark": "17212b 17212b 0e1621 f5f5f5 8496a8 6ab3f3 3e7ab5 ffffff",
    }.items()
}
# What a thumb could miss, and what sticks out sideways.
_FLAWS = """() => [...document.querySelectorAll("#app *")].flatMap((node) => {
  const box = node.getBoundingClientRect();
  const tapped = node.matches("button:enabled, input, textarea");
  const small = tapped && Math.min(box.width, box.height) < 43.5;
  const outside = box.right > innerWidth + 0.5 || box.left < 0;
  const wide = box.width && outside && !node.closest(".chips");
  return small || wide ? [node.outerHTML.slice(0, 120)] : [];
})"""


def installed():
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)


@contextmanager
def chromium():
    with sync_playwright() as driver:
        flags = [*_QUIET, f"--disable-features={','.join(_UNUSED_FEATURES)}"]
        browser = driver.chromium.launch(executable_path=installed(), args=flags)
        yield browser
        browser.close()


def phone(browser, **more):
    return browser.new_context(viewport={"width": WIDTH, "height": HEIGHT}, **more)


def load(page, link):
    """Anew, even if the page is at this address."""
    if page.url != "about:blank":
        page.goto("about:blank")
    page.goto(link)
    page.locator("main").wait_for()
    return page


def themed(link, theme):
    return f"{link}&tgWebAppThemeParams={quote(json.dumps(THEMES[theme]))}"


def flaws(page):
    wide = page.evaluate("document.documentElement.scrollWidth") > WIDTH
    return page.evaluate(_FLAWS) + ["sideways scroll"] * wide


def tell(page, event, data=None):
    """As the Telegram client does."""
    page.evaluate("([name, data]) => Telegram.WebView.receiveEvent(name, data)", [event, data])


def tap(page, *labels):
    """Each in turn, once the one before is answered. By the keyboard, so none is a double tap."""
    for label in labels:
        page.locator("[aria-busy]").wait_for(state="detached")
        panel = page.locator(".panel")
        button = (panel if panel.count() else page).get_by_role("button", name=label).first
        leads = button.evaluate("(node) => 'go' in node.dataset && !node.dataset.tap")
        before = page.locator("#app").inner_html()
        button.press("Enter")
        if leads:
            changed = "(before) => document.getElementById('app').innerHTML !== before"
            page.wait_for_function(changed, arg=before)
    page.locator("[aria-busy]").wait_for(state="detached")


def cut_off(page):
    """The page hears of no more changes, and its taps still arrive."""
    page.route("**/page?*", lambda route: route.abort())
    page.evaluate("dispatchEvent(new Event('online'))")
    page.locator("#link").wait_for()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def played(folder, script, port=None):
    """`prival play --web` after this script. Yields each person's link by their name."""
    (folder / "script.txt").write_text(script, "utf-8")
    settings = {"data_dir": folder / "data", "web_port": port or free_port()}
    arguments = ["play", "--web", "--script", "script.txt", "--now", NOON]
    (out := folder / "out.txt").unlink(missing_ok=True)
    process = Forked(arguments, folder, environment(settings), out)
    try:
        while not (links := _LINKS.search(out.read_text("utf-8", "replace"))):
            assert process.wait(0.01) is None, out.read_text("utf-8")
        yield dict(line.rsplit(": ", 1) for line in links[1].splitlines())
    finally:
        process.send_signal(signal.SIGTERM)
        process.wait()
