"""The table on loopback, in a process or a thread of its own, and Chromium to look at it with."""

import logging
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack
from functools import cache
from logging.handlers import BufferingHandler
from unittest.mock import patch

from pnp.base.folders import data_folder
from pnp.games import all_games
from pnp.table.languages import read_catalogs
from pnp.table.server import serving

SERVE = [sys.executable, "-m", "pnp", "serve", "--host", "127.0.0.1", "--no-mdns"]
PHONE, TV = {"width": 390, "height": 844}, {"width": 1920, "height": 1080}
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    # Each window would load its address bar's menus as pages. This list replaces Playwright's,
    # whose part that matters here is the last two lines.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,"
    "SpareRendererForSitePerProcess,"
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,MediaRouter,Translate,"
    "OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,LensOverlay",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
    # The cards' name leads to the test's own server, and no other name leads anywhere.
    "--host-resolver-rules=MAP pnp.local 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def find_chromium():
    names = [os.environ["PNP_CHROMIUM"]] if os.environ.get("PNP_CHROMIUM") else []
    names = names or ["chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@cache
def _shipped_catalogs():
    warnings = []
    return read_catalogs(warnings.append), warnings


def catalogs(warn):
    """As `read_catalogs`, but ours are read only once."""
    if (data_folder() / "table").exists():
        return read_catalogs(warn)
    shipped, warnings = _shipped_catalogs()
    for warning in warnings:
        warn(warning)
    return dict(shipped)


class ThreadServer:
    def __init__(self):
        self.port, self._warnings, self._log = 0, [], BufferingHandler(1000)
        self.start()

    def start(self):
        self._running = ExitStack()
        with patch("pnp.table.server.read_catalogs", catalogs):
            table = serving(all_games(), "127.0.0.1", self.port, False, self._warnings.append)
            started = self._running.enter_context(table)
        for name in ("uvicorn", "asyncio"):
            logging.getLogger(name).addHandler(self._log)
            self._running.callback(logging.getLogger(name).removeHandler, self._log)
        self.url, self.secret = started.players_link.rstrip("/"), started.secret
        self.port, self.host_link = int(self.url.rpartition(":")[2]), started.host_link

    def kill(self):
        """Gives whatever a process would have written to stderr."""
        self._running.close()
        return "\n".join([*self._warnings, *map(self._log.format, self._log.buffer)])


class Server:
    def __init__(self, *options, environment=None):
        self.options, self.environment, self.port = options, environment, 0
        self.start()

    def start(self):
        """On a free port the first time, and on the same one after that."""
        self.process = subprocess.Popen(
            [*SERVE, "--port", str(self.port), *self.options],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env=self.environment,
        )
        self.printed = ""
        while "Ctrl-C" not in self.printed:
            line = self.process.stdout.readline()
            assert line, self.process.communicate()[1]
            self.printed += line
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.printed)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        self.secret = re.search(r"/host/(\S+)", self.printed)[1]
        self.host_link = f"{self.url}/host/{self.secret}"

    def kill(self):
        """Gives whatever it wrote to stderr."""
        self.process.kill()
        return "" if self.process.stderr.closed else self.process.communicate()[1]
