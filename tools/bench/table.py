"""How long a move takes to reach 50 open pages. Run alone: python -m tools.bench.table"""

import asyncio
import os
import statistics
import subprocess
import sys
import tempfile
import time

import httpx

from tests.table.phones import form_on
from tests.table.serving import Server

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


def measure() -> float:
    """Seconds from the host's tap until the last stream has the whole new page: the median."""
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"PNP_HOME": home}
        new = [sys.executable, "-m", "pnp", "score", "new", *NAMES]
        subprocess.run(new, env=environment, check=True, capture_output=True)
        server = Server(environment=environment)
        try:
            return statistics.median(
                asyncio.run(asyncio.wait_for(_delays(server), PATIENCE_SECONDS))
            )
        finally:
            server.kill()


if __name__ == "__main__":
    print(f"A move reaches {PAGES} open pages in {measure():.3f} s")
