"""Making attachments away from the event loop.

A simulation keeps a core busy for a second or more, so it gets a process: this module, run as
a program. A picture takes a moment, mostly inside Pillow, and gets a thread.
"""

import asyncio
import logging
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

from rules.ruleset import Ruleset
from tgbot.deferred import Rendered, render
from tgbot.messages import Outgoing, Simulation

log = logging.getLogger(__name__)

SIMULATIONS_AT_ONCE = 3
_STUCK_SECONDS = 30
_FAILED = "Не получилось подготовить ответ целиком из-за ошибки в боте."


class Renderer:
    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self._thread = ThreadPoolExecutor(1, "render")
        self._processes = asyncio.Semaphore(SIMULATIONS_AT_ONCE)

    async def render(self, message: Outgoing) -> Rendered:
        """A message whose attachment fails still goes out, as text."""
        if not message.attachment:
            return Rendered(message.text)
        try:
            if isinstance(message.attachment, Simulation):
                async with self._processes, asyncio.timeout(_STUCK_SECONDS):
                    return await self._in_process(message)
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._thread, render, message, self._ruleset)
        except Exception:
            log.exception("Cannot make an attachment for chat %d", message.chat_id)
            return Rendered(f"{message.text}\n{_FAILED}".strip())

    async def _in_process(self, message: Outgoing) -> Rendered:
        pipe = asyncio.subprocess.PIPE
        # -P: a folder named config or rules in the working directory must not be imported.
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", __name__, stdin=pipe, stdout=pipe
        )
        try:
            report, _ = await process.communicate(pickle.dumps((message, self._ruleset)))
        finally:
            if process.returncode is None:
                process.kill()
                await process.wait()
        if process.returncode:
            raise ChildProcessError(process.returncode)
        return Rendered(report.decode())


if __name__ == "__main__":
    sys.stdout.buffer.write(render(*pickle.load(sys.stdin.buffer)).text.encode())
