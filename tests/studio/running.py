"""The studio in a thread of this process, on loopback, with its table on loopback too."""

import csv
import ssl
import threading
import time
from pathlib import Path

import httpx
import uvicorn

from pnp.deck.manifests import find_deck
from pnp.studio.guard import LOOPBACK
from pnp.studio.server import configured
from pnp.studio.session import Studio
from pnp.table.server import listen

LAPTOP = {"width": 1366, "height": 768}
# The studio is plain HTTP, and loading the usual certificates for each test is slow.
_NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class Running:
    def __init__(self, home):
        self.warnings = []
        self.studio = Studio(home, home / "output", LOOPBACK, 0, self.warnings.append)
        self._listener = listen(LOOPBACK, 0)
        self.origin = f"http://{LOOPBACK}:{self._listener.getsockname()[1]}"
        self.url = f"{self.origin}/{self.studio.secret}"
        self._server = uvicorn.Server(configured(self.studio, self._listener))
        self._thread = threading.Thread(target=self._server.run, args=[[self._listener]])
        self._thread.start()
        self.client = httpx.Client(trust_env=False, timeout=60, verify=_NO_CERTIFICATES)

    def open(self, name):
        return OpenDeck(self, f"{self.url}/{self.studio.open(find_deck(str(name), Path()))}")

    def stop(self):
        self.client.close()
        self._server.should_exit = True
        self._thread.join()
        self.studio.running.close()
        self._listener.close()


class OpenDeck:
    """Calls the verbs as a page would."""

    def __init__(self, running, url):
        self.client, self.url = running.client, url

    def attempt(self, verb, /, **values):
        return self.client.post(f"{self.url}/do/{verb}", json=values)

    def do(self, verb, /, **values):
        response = self.attempt(verb, **values)
        assert response.status_code == 200, response.text
        return response.json()

    def wait(self, verb, /, **values):
        started = self.do(verb, **values)
        while not (state := self.do("job", **started))["finished"]:
            time.sleep(0.02)
        return state["result"]

    def upload(self, verb, file, data, **values):
        query = {"file": file, **values}
        return self.client.put(f"{self.url}/do/{verb}", params=query, content=data)

    def rows(self, name="cards"):
        return self.do("cards", set=name)["set"]["rows"]

    def edit(self, row, column, text, name="cards"):
        was = row["cells"].get(column, "")
        return self.attempt("edit_cell", set=name, row=row, column=column, text=text, was=was)


def table_in(path, separator=","):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=separator))
