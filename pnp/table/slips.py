"""A posted form, read once into a `Slip`: what is to be done, and against which state."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from starlette.datastructures import UploadFile
from starlette.requests import Request

from pnp.base.cache import digest
from pnp.base.errors import PnpError
from pnp.base.phrases import Phrase, Refusal
from pnp.records.store import Guard


class NotAllowed(Refusal):
    """The sender is not the host, or not in the seat, that this takes."""


def incomplete() -> Refusal:
    return Refusal(Phrase("Something was left out. Check the form and try again."))


@contextmanager
def reading_photo() -> Iterator[None]:
    """Whatever is wrong with an uploaded file, a guest needs only to know to take another."""
    try:
        yield
    except Refusal:
        raise
    except PnpError:
        raise Refusal(Phrase("That is not a photo that pnp can open. Take another.")) from None


@dataclass(frozen=True)
class Slip:
    fields: Mapping[str, tuple[str, ...]]
    photo: bytes = b""

    def every(self, name: str) -> tuple[str, ...]:
        return self.fields.get(name, ())

    def get(self, name: str) -> str:
        return next(iter(self.every(name)), "").strip()

    def need(self, name: str) -> str:
        if not (value := self.get(name)):
            raise incomplete()
        return value

    def number(self, name: str) -> int:
        if not ((digits := self.get(name)).isdecimal() and len(digits) < 10):
            raise incomplete()
        return int(digits)

    @property
    def request_id(self) -> str:
        """The same for a form sent twice, but not for two forms of one page."""
        self.need("request")
        return digest(repr(sorted(self.fields.items())))

    @property
    def guard(self) -> Guard:
        return Guard(self.request_id, self.number("turn"), self.number("version"))

    @property
    def turn_guard(self) -> Guard:
        """For an entry that others made in the same turn do not spoil."""
        return Guard(self.request_id, self.number("turn"))


async def read_slip(request: Request) -> Slip:
    fields: dict[str, tuple[str, ...]] = {}
    photo = b""
    async with request.form(max_files=1, max_fields=200) as form:
        for name, value in form.multi_items():
            if isinstance(value, UploadFile):
                photo = await value.read()
            else:
                fields[name] = (*fields.get(name, ()), value)
    return Slip(fields, photo)
