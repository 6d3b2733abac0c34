"""Further processes that draw portions of a large build.

They are new interpreters on a script of ours. multiprocessing would run the user's own script
again where it spawns, and copy other threads' locks where it forks.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from pnp.render.portions import Commission, Portion, drawing
from pnp.render.renderer import Renderer
from pnp.render.side import Side

_PROGRAM = Path(__file__).with_name("worker_process.py")
# How many portions a worker is asked for in advance, and how many may wait to be painted.
_IN_HAND, _AHEAD = 2, 8


class _Worker:
    def __init__(self) -> None:
        self._post, self._collect = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._asked: list[Future[Portion | None]] = []
        self._failed = False
        self._process = subprocess.Popen(
            [sys.executable, "-P", str(_PROGRAM)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # A group of its own, so that whatever it starts can be ended with it.
            start_new_session=True,
        )
        self.tell(pickle.dumps(sys.path))

    def tell(self, data: bytes) -> None:
        def send() -> None:
            assert self._process.stdin
            self._process.stdin.write(data)
            self._process.stdin.flush()

        self._post.submit(send)

    def _answer(self) -> Portion | None:
        assert self._process.stdout
        if not self._failed:
            with suppress(Exception):
                portion: Portion = pickle.load(self._process.stdout)
                return portion
        self._failed = True
        return None

    def has_room(self) -> bool:
        self._asked = [each for each in self._asked if not each.done()]
        return not self._failed and len(self._asked) < _IN_HAND

    def ask(self, start: int) -> Future[Portion | None]:
        """The portion will be None if the worker fails."""
        self.tell(pickle.dumps(start))
        self._asked.append(self._collect.submit(self._answer))
        return self._asked[-1]

    def close(self) -> None:
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._post.shutdown()
        self._collect.shutdown()
        with suppress(OSError), self._process:
            pass
        self._process.wait()


def _portions(
    starts: range, workers: list[_Worker], draw: Callable[[int], Portion]
) -> Iterator[Portion | None]:
    """In order. While the one that is due is not ready, this process draws a later one."""
    unclaimed = list(reversed(starts))
    claimed: dict[int, Future[Portion | None]] = {}

    def has_work() -> bool:
        return bool(unclaimed) and len(claimed) < _AHEAD + _IN_HAND * len(workers)

    for due in starts:
        while True:
            # The first portion and the last are ours, since workers are slow to start and to stop.
            for worker in workers * _IN_HAND if claimed or due else ():
                if has_work() and len(unclaimed) > 1 and worker.has_room():
                    start = unclaimed.pop()
                    claimed[start] = worker.ask(start)
            if due in claimed and (claimed[due].done() or not has_work()):
                break
            start = unclaimed.pop()
            claimed[start] = Future()
            claimed[start].set_result(draw(start))
        yield claimed.pop(due).result()


def _sides(
    renderer: Renderer, commission: Commission, portions: Iterator[Portion | None]
) -> Iterator[Side]:
    problems = renderer.supplies.problems
    for start, portion in zip(commission.starts(), portions, strict=True):
        if not (portion and portion.sound):
            # Errors depend on those before them, so one renderer must find all the rest.
            yield from renderer.sides(commission.orders[start:])
            return
        problems.add(*portion.warnings)
        for note in portion.notes:
            problems.note(note)
        yield from portion.sides


@contextmanager
def shared_out(renderer: Renderer, commission: Commission, count: int) -> Iterator[Iterator[Side]]:
    """The commission's sides in order, drawn here and by `count` workers that end with this."""
    with ExitStack() as stack:
        # Where no process can be started, this one does all the work.
        workers = []
        with suppress(OSError):
            for _ in range(count if sys.executable else 0):
                workers.append(stack.enter_context(closing(_Worker())))
        data = pickle.dumps(commission) if workers else b""
        for worker in workers:
            worker.tell(data)
        draw = stack.enter_context(drawing(commission))
        yield _sides(renderer, commission, _portions(commission.starts(), workers, draw))
