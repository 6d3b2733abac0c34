"""Long work, done in the background, that reports its progress and can be cancelled."""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Thread, current_thread

from pnp.studio.proofs import DRAWING

Progress = Callable[[int, int], None]
_KEPT = 8
_ABANDONED_SECONDS = 10


class Cancelled(Exception):
    """Raised inside the work, the next time that it reports progress."""


class Job:
    def __init__(self, work: Callable[[Progress], object], topic: str) -> None:
        self.topic = topic
        """Only work that is just to be looked at has one, and that stops when nobody looks."""
        self.done = self.total = 0
        self.cancelled = False
        self.asked_at = time.monotonic()
        self.result: object = None
        self.error: Exception | None = None
        self.thread = Thread(target=self._run, args=[work], daemon=True)

    def _progress(self, done: int, total: int) -> None:
        if self.cancelled or (self.topic and time.monotonic() - self.asked_at > _ABANDONED_SECONDS):
            raise Cancelled
        self.done, self.total = done, total

    def _run(self, work: Callable[[Progress], object]) -> None:
        try:
            self.result = work(self._progress)
        except Exception as error:
            self.error = error


class Jobs:
    def __init__(self) -> None:
        self.by_key: dict[str, Job] = {}

    def cancel(self, topic: str) -> None:
        for job in list(self.by_key.values()):
            job.cancelled |= job.topic == topic

    def start(self, work: Callable[[Progress], object], topic: str = "") -> dict[str, str]:
        """A job cancels any earlier one on its topic. Gives the answer that a page waits on."""
        if topic:
            self.cancel(topic)
        for key, job in list(self.by_key.items())[:-_KEPT]:
            if not job.thread.is_alive():
                self.by_key.pop(key, None)
        key = secrets.token_hex(6)
        self.by_key[key] = job = Job(work, topic)
        job.thread.start()
        return {"job": key}


@contextmanager
def drawing(progress: Progress) -> Iterator[Progress]:
    """Takes the turn to draw, and lets a single card have it at each step."""
    worker = current_thread()

    def giving_way(done: int, total: int) -> None:
        progress(done, total)
        if current_thread() is worker:
            DRAWING.release()
            time.sleep(0)
            DRAWING.acquire()

    with DRAWING:
        yield giving_way
