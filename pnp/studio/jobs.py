"""Long work, done in the background, that reports its progress and can be cancelled."""

import secrets
from collections.abc import Callable
from threading import Thread

Progress = Callable[[int, int], None]
_KEPT = 8


class Cancelled(Exception):
    """Raised inside the work, the next time that it reports progress."""


class Job:
    def __init__(self, work: Callable[[Progress], object], topic: str) -> None:
        self.topic = topic
        self.done = self.total = 0
        self.cancelled = False
        self.result: object = None
        self.error: Exception | None = None
        self.thread = Thread(target=self._run, args=[work], daemon=True)

    def _progress(self, done: int, total: int) -> None:
        if self.cancelled:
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

    def start(self, work: Callable[[Progress], object], topic: str = "") -> dict[str, str]:
        """A job cancels any earlier one on its topic. Gives the answer that a page waits on."""
        for key, job in list(self.by_key.items()):
            job.cancelled |= bool(topic) and job.topic == topic
            if len(self.by_key) > _KEPT and not job.thread.is_alive():
                del self.by_key[key]
        key = secrets.token_hex(6)
        self.by_key[key] = job = Job(work, topic)
        job.thread.start()
        return {"job": key}
