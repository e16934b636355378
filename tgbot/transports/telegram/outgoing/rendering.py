"""Making attachments away from the event loop.

A simulation keeps a core busy for a second or more, so it gets a process.
A picture takes a moment, mostly inside Pillow, and gets a thread.
"""

import asyncio
import logging
import pickle
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from tgbot.game.door import Door
from tgbot.messages.envelopes import Outgoing, Simulation
from tgbot.messages.text import compose
from tgbot.transports import simulation
from tgbot.transports.deferred import Rendered, render
from tgbot.transports.telegram.strikes import Strikes

log = logging.getLogger(__name__)

SIMULATIONS_AT_ONCE = 3
# Counted from the request, so a slow start of the process costs runs and not time.
_SIMULATION_SECONDS = 2.2
_STUCK_SECONDS = 30
_FAILED = "Не получилось подготовить ответ целиком из-за ошибки в боте."


class Renderer:
    def __init__(self, door: Door) -> None:
        self._ruleset, self._strikes = door.ruleset, Strikes(door)
        self._thread = ThreadPoolExecutor(1, "render")
        self._processes = asyncio.Semaphore(SIMULATIONS_AT_ONCE)

    async def render(self, message: Outgoing, row_id: int) -> Rendered:
        """A message whose attachment fails still goes out, as text."""
        if not message.attachment:
            return Rendered(message.spans)
        try:
            if isinstance(message.attachment, Simulation):
                deadline = time.monotonic() + _SIMULATION_SECONDS
                async with self._processes, asyncio.timeout(_STUCK_SECONDS):
                    return await self._in_process(message.attachment, deadline)
            loop = asyncio.get_running_loop()
            async with self._strikes.watch(f"message {row_id}"):
                return await loop.run_in_executor(self._thread, render, message, self._ruleset)
        except Exception:
            log.exception("Cannot make an attachment for chat %d", message.chat_id)
            return Rendered(compose([[*message.spans], _FAILED]))

    async def _in_process(self, plan: Simulation, deadline: float) -> Rendered:
        pipe = asyncio.subprocess.PIPE
        # -P: a folder named config or rules in the working directory must not be imported.
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", simulation.__name__, stdin=pipe, stdout=pipe
        )
        try:
            text, _ = await process.communicate(pickle.dumps((plan, self._ruleset, deadline)))
        finally:
            if process.returncode is None:
                process.kill()
                await process.wait()
        if process.returncode:
            raise ChildProcessError(process.returncode)
        return Rendered(compose([text.decode()]))
