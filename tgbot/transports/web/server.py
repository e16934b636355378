"""The Mini App over HTTP: a shell that holds nothing of a game, `page` and `tap`."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from http import HTTPStatus
from time import monotonic

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import ValidationError
from pydantic_core import to_json

from tgbot.game.door import Door
from tgbot.messages.envelopes import Outgoing, Simulation
from tgbot.store import campaigns, journal
from tgbot.transports.telegram.budget import MinuteTally
from tgbot.transports.telegram.outgoing.rendering import Renderer
from tgbot.transports.web import live, pages
from tgbot.transports.web.gates import Gate, TurnedAway, Visitor
from tgbot.transports.web.live import OpenPages
from tgbot.transports.web.parts import Where
from tgbot.transports.web.taps import PageTap, Taps, page_for

BODY_BYTES = 64 * 1024
REQUESTS_PER_MINUTE, TAPS_PER_MINUTE = 600, 120  # for one person
MARK = "X-Prival"  # how `prival doctor` knows us from whatever else answers at the address

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors https://web.telegram.org https://webk.telegram.org",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Server": "prival",
}


class MiniApp:
    def __init__(
        self, door: Door, gate: Gate, read_sheet: Callable[[int], Awaitable[None]]
    ) -> None:
        """`read_sheet` is given the chat, as it is before a command."""
        self._door, self._gate, self._read_sheet = door, gate, read_sheet
        self._watch, self._taps, self._tally = OpenPages(), Taps(door), MinuteTally()
        self._renderer, self._simulating = Renderer(door), set[int]()
        # For each version that was sent, the journal's revision at which it last held.
        self._current: dict[tuple[Visitor, str], int] = {}

    @asynccontextmanager
    async def serving(self, host: str, port: int) -> AsyncIterator[int]:
        """Yields the port, which is a free one if 0 was asked for."""
        pages.warm_up()
        app = web.Application(middlewares=[_guard], client_max_size=BODY_BYTES)
        app.router.add_get("/page", self._page, allow_head=False)
        app.router.add_post("/tap", self._tap)
        for path in pages.files():
            app.router.add_get(path, _file)
        app.on_response_prepare.append(_add_headers)
        runner = web.AppRunner(
            app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1
        )
        await runner.setup()
        self._door.on_change.append(self._watch.changed)
        try:
            await web.TCPSite(runner, host, port).start()
            yield runner.addresses[0][1]
        finally:
            self._door.on_change.remove(self._watch.changed)
            await runner.cleanup()

    async def _page(self, request: web.Request) -> web.Response:
        """At once; or, if the page holds the current version, when there is another."""
        visitor, query = self._identify(request), dict(request.query)
        shown, page_id = query.pop("version", ""), query.pop("page", "")[:32]
        with _understood():
            where = Where.model_validate(query)
        deadline = monotonic() + live.WAIT_SECONDS
        while True:
            # Only someone who was let in holds a version that we know, so a stranger cannot wait.
            if self._current.get((visitor, shown)) != self._revision(visitor):
                await self._admit(visitor, read_sheet=not shown)
                if (page := await self._render(visitor, where))["version"] != shown:
                    return _json(page)
            if not await self._watch.wait(visitor, page_id, deadline):
                await self._gate.admit(visitor)
                return web.Response(status=HTTPStatus.NO_CONTENT)

    async def _render(self, visitor: Visitor, where: Where) -> dict[str, object]:
        async with self._watch.turn():
            page = page_for(self._door, visitor, where)
            version = page.version
            self._current[visitor, version] = self._revision(visitor)
            if len(self._current) > 2 * live.PAGES_OF_ALL:
                del self._current[next(iter(self._current))]
        return {"html": page.html, "where": page.where, "back": page.back, "version": version}

    async def _tap(self, request: web.Request) -> web.Response:
        if (request.content_length or 0) > BODY_BYTES:
            raise web.HTTPRequestEntityTooLarge(BODY_BYTES, request.content_length or 0)
        visitor = self._identify(request)
        self._count(visitor, "tap", TAPS_PER_MINUTE)
        with _understood():
            tap = PageTap.model_validate_json(await request.read())
            where, after = pages.place(tap.where), pages.place(tap.go or tap.where)
        await self._admit(visitor, read_sheet=True)
        async with self._watch.turn():
            tapped = self._taps.run(visitor, tap)
        html = tapped.html
        if tapped.looked and isinstance(plan := tapped.attachment, Simulation):
            html = await self._simulated(visitor, plan)
        page = await self._render(visitor, after if tapped.done else where)
        return _json({"done": tapped.done, "looked": tapped.looked, "html": html, "page": page})

    async def _simulated(self, visitor: Visitor, plan: Simulation) -> str:
        if (user := visitor.person.id) in self._simulating:
            raise TurnedAway(HTTPStatus.TOO_MANY_REQUESTS, "Дождитесь предыдущей оценки.")
        self._simulating.add(user)
        try:
            report = await self._renderer.render(Outgoing(chat_id=0, spans=(), attachment=plan), 0)
        finally:
            self._simulating.remove(user)
        return pages.answer(report.spans)

    def _identify(self, request: web.Request) -> Visitor:
        proof = request.headers.get("Authorization", "").partition(" ")[2]
        visitor = self._gate.identify(proof if proof.isascii() else "")
        self._count(visitor, "request", REQUESTS_PER_MINUTE)
        return visitor

    def _count(self, visitor: Visitor, kind: str, most: int) -> None:
        if self._tally.count((kind, visitor.person.id), self._door.clock().timestamp()) > most:
            raise TurnedAway(HTTPStatus.TOO_MANY_REQUESTS, "Слишком часто. Подождите минуту.")

    async def _admit(self, visitor: Visitor, read_sheet: bool) -> None:
        await self._gate.admit(visitor)
        if read_sheet and (chat_id := campaigns.chat_of(self._door.db, visitor.campaign_id)):
            await self._read_sheet(chat_id)

    def _revision(self, visitor: Visitor) -> int:
        return journal.revision(self._door.db, visitor.campaign_id)


@contextmanager
def _understood() -> Iterator[None]:
    try:
        yield
    except ValidationError:
        text = "Не понимаю запрос. Закройте приложение и откройте снова."
        raise TurnedAway(HTTPStatus.BAD_REQUEST, text) from None


def _json(body: dict[str, object], status: int = HTTPStatus.OK) -> web.Response:
    response = web.Response(body=to_json(body), status=status, content_type="application/json")
    response.enable_compression()
    return response


async def _file(request: web.Request) -> web.Response:
    kind, text = pages.files()[request.path]
    response = web.Response(text=text, content_type=kind)
    if request.query.get("v") == pages.build():
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    response.enable_compression()
    return response


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except TurnedAway as refusal:
        return _json({"text": refusal.text}, refusal.status)
    except web.HTTPRequestEntityTooLarge as refusal:
        return _json({"text": "Слишком длинный текст. Сократите его."}, refusal.status)


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS | {MARK: pages.build()})
    response.headers.setdefault("Cache-Control", "no-store")
