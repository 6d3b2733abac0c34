"""Phones without a browser: they read the real pages and send the real forms, in this process."""

import asyncio
import html
import re

import httpx

from pnp.games import all_games
from pnp.records.seats import Seats
from pnp.records.store import Records
from pnp.table.addresses import Addresses
from pnp.table.companion import Companion
from pnp.table.live import Live
from pnp.table.routes import make_app
from tests.table.serving import catalogs

HERE = "http://127.0.0.1:8642"


def words(page):
    """What a page says, on one line."""
    text = re.sub(r"<[^>]+>", " ", re.sub(r"</?bdi[^>]*>", "", page.text))
    return " ".join(html.unescape(text).split())


def form_on(page, do, containing=""):
    """The hidden fields of the first form that does this."""
    for form in re.findall(r"<form.*?</form>", page.text, re.DOTALL):
        hidden = re.findall(r'<input type="hidden" name="(.*?)" value="(.*?)">', form)
        if ("do", do) in hidden and containing in form:
            return {name: html.unescape(value) for name, value in hidden}
    raise AssertionError(f"no form to {do} in: {words(page)}")


class Phone:
    def __init__(self, app, home="/", at=HERE, **headers):
        self.app, self.home, self.at, self.headers = app, home, at, headers
        self.cookies = httpx.Cookies()

    def request(self, method, path, **options):
        async def send():
            async with httpx.AsyncClient(
                transport=httpx.ASGITransport(self.app),
                base_url=self.at,
                cookies=self.cookies,
                headers=self.headers,
                follow_redirects=True,
            ) as client:
                response = await client.request(method, path, **options)
                self.cookies = client.cookies
                return response

        return asyncio.run(send())

    def get(self, path=None, **options):
        return self.request("GET", path or self.home, **options)

    def post(self, fields, path=None, **options):
        return self.request("POST", path or self.home, data=fields, **options)

    def send(self, do, path=None, containing="", files=None, status=200, **fields):
        """Fill in a form of the page as it is now."""
        fields = {name.replace("_", "-"): value for name, value in fields.items()}
        answer = self.post(form_on(self.get(path), do, containing) | fields, path, files=files)
        assert answer.status_code == status, words(answer)
        return answer


class Table:
    def __init__(self, public=None):
        self.warnings = []
        self.secret = Seats(Records()).host_secret()
        addresses = Addresses("127.0.0.1", 8642, public)
        self.companion = Companion(all_games(), addresses, catalogs(self.warnings.append))
        self.app = make_app(self.companion, Live(self.companion.records))
        self.host = self.phone("/host")
        self.host.get(f"/host/{self.secret}")

    def phone(self, home="/", **options):
        return Phone(self.app, home, **options)

    def seat(self, name):
        phone = self.phone()
        phone.send("sit", name=name)
        return phone
