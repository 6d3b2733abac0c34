"""The table's server: a move that reaches 50 open pages, an unknown code, and huge uploads."""

import asyncio
import os
import re
import statistics
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import httpx

from pnp.deck.codes import card_code
from tests.table.phones import form_on
from tests.table.serving import Server
from tools.bench.processes import PNP

PAGES, MOVES, PATIENCE_SECONDS = 50, 9, 90
NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


async def _until(chunks, text):
    """Read a stream to the end of the event that has this text in it."""
    heard = b""
    while text not in heard or not heard.endswith(b"\n\n"):
        heard += await anext(chunks)


async def _delays(server):
    phones = [
        httpx.AsyncClient(base_url=server.url, trust_env=False, verify=False, timeout=30)
        for _ in range(PAGES)
    ]
    try:
        host, *guests = phones
        await host.get(server.host_link)
        for phone, name in zip(guests, NAMES, strict=False):
            await phone.post("/", data=form_on(await phone.get("/"), "sit") | {"name": name})
        pages = ["host", *["seat"] * len(NAMES), *["board"] * PAGES]
        streams = []
        for phone, page in zip(phones, pages, strict=False):
            response = await phone.send(
                phone.build_request("GET", f"/events?page={page}"), stream=True
            )
            streams.append(response.aiter_raw())
            await _until(streams[-1], b"</html>")
        delays = []
        for turn in range(1, MOVES + 1):
            picks = {f"pick-{seat}": 1 + seat % 6 for seat in range(1, len(NAMES) + 1)}
            entry = form_on(await host.get("/host"), "score") | picks
            arrivals = [_until(stream, b"Turn %d:" % turn) for stream in streams]
            tapped = time.perf_counter()
            await asyncio.gather(host.post("/host", data=entry), *arrivals)
            delays.append(time.perf_counter() - tapped)
        return delays
    finally:
        for phone in phones:
            await phone.aclose()


@contextmanager
def _serving(decks=0):
    """A server with a game in play, that knows of this many editions of Faces."""
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"PNP_HOME": home}
        pnp = partial(subprocess.run, env=environment, check=True, capture_output=True, cwd=home)
        pnp([*PNP, "score", "new", *NAMES])
        for number in range(decks):
            (deck := Path(home, f"edition{number}")).mkdir()
            (deck / "deck.toml").write_text(f'id = "{deck.name}"\nextends = "faces"\n')
            pnp([*PNP, "build", deck, "--only", "male-01"])
        server = Server(environment=environment)
        try:
            yield server
        finally:
            server.kill()


def _host(server):
    return httpx.Client(base_url=server.url, trust_env=False, follow_redirects=True, timeout=120)


def measure() -> float:
    """Seconds from the host's tap until the last stream has the whole new page: the median."""
    with _serving() as server:
        return statistics.median(asyncio.run(asyncio.wait_for(_delays(server), PATIENCE_SECONDS)))


def unknown_code() -> float:
    """Seconds for the slowest of five answers."""
    with _serving(decks=25) as server, _host(server) as phone:
        phone.get(server.host_link)
        answers = [phone.get(f"/C/{card_code('no', str(number))}") for number in range(5)]
        assert {answer.status_code for answer in answers} == {404}
        return max(answer.elapsed.total_seconds() for answer in answers)


def uploads(photo):
    """Seconds until three at once are all answered, and the server's peak MB. Needs Linux."""
    with _serving() as server, _host(server) as phone, ThreadPoolExecutor(3) as pool:
        form = form_on(phone.get(server.host_link), "photo")
        files, began = {"photo": (photo.name, photo.read_bytes())}, time.perf_counter()
        answers = list(pool.map(lambda _: phone.post("/host", data=form, files=files), range(3)))
        assert all(answer.status_code < 500 for answer in answers)
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        return time.perf_counter() - began, int(
            re.search(r"VmHWM:\s*(\d+)", status)[1]
        ) * 1024 / 1e6
