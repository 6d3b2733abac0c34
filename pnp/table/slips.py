"""A posted form, read once into a `Slip`: what is to be done, and against which state."""

from collections.abc import Mapping
from dataclasses import dataclass

from starlette.datastructures import UploadFile
from starlette.requests import Request

from pnp.base.cache import digest
from pnp.base.phrases import Phrase, Refusal
from pnp.records.store import Guard


class NotAllowed(Refusal):
    """The sender is not the host, or not in the seat, that this takes."""


def incomplete() -> Refusal:
    return Refusal(Phrase("Something was left out. Check the form and try again."))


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
