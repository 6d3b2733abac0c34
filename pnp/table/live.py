"""Server-sent events: each open page is sent afresh whenever the records change."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from starlette.concurrency import run_in_threadpool

from pnp.base.errors import PnpError
from pnp.records.store import Records

# Moves made in the terminal come from another process, so the records have to be watched.
_WATCH_SECONDS = 0.04
_HEARTBEAT_SECONDS = 4


class Live:
    def __init__(self, records: Records) -> None:
        self._records = records
        self._changed = asyncio.Event()
        self._listeners = 0
        self._watcher: asyncio.Task[None] | None = None
        self._closed = False

    def close(self) -> None:
        """End every stream, since the server cannot stop while one is open."""
        self._closed = True
        self._changed.set()

    async def _watch(self) -> None:
        pulse = None
        while self._listeners and not self._closed:
            # Records that cannot be read just now are explained to whoever loads a page.
            with suppress(PnpError):
                if pulse != (pulse := await run_in_threadpool(self._records.pulse)):
                    changed, self._changed = self._changed, asyncio.Event()
                    changed.set()
            await asyncio.sleep(_WATCH_SECONDS)

    async def stream(self, render: Callable[[], str]) -> AsyncIterator[str]:
        self._listeners += 1
        if self._watcher is None or self._watcher.done():
            self._watcher = asyncio.create_task(self._watch())
        try:
            yield "retry: 500\n\n"
            sent = ""
            while not self._closed:
                changed = self._changed
                if sent != (sent := await run_in_threadpool(render)):
                    lines = sent.replace("\r", "").split("\n")
                    yield "".join(f"data: {line}\n" for line in lines) + "\n"
                while not (changed.is_set() or self._closed):
                    try:
                        await asyncio.wait_for(changed.wait(), _HEARTBEAT_SECONDS)
                    except TimeoutError:
                        yield "event: alive\ndata:\n\n"
        except PnpError:
            return
        finally:
            self._listeners -= 1
