"""`pnp serve` in a process of its own, on loopback, and Chromium to look at it with."""

import os
import re
import shutil
import subprocess
import sys

SERVE = [sys.executable, "-m", "pnp", "serve", "--host", "127.0.0.1", "--no-mdns"]
PHONE, TV = {"width": 390, "height": 844}, {"width": 1920, "height": 1080}
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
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
