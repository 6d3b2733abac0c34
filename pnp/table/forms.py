"""A posted form, read once: what is to be done, by which seat, and against which state."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from pnp.base.cache import digest
from pnp.base.phrases import Phrase, Refusal
from pnp.records.game import AnyPlay
from pnp.records.names import whole_number
from pnp.records.store import moved_on
from pnp.records.verbs import slots_of

if TYPE_CHECKING:
    from pnp.scan.codes import Sighting


class NotAllowed(Refusal):
    """The sender is not the host, or not in the seat, that this takes."""

    kind = "not-allowed"


def incomplete() -> Refusal:
    return Refusal(Phrase("Something was left out. Check the form and try again."))


class Form(Struct, frozen=True):
    fields: Mapping[str, tuple[str, ...]]
    sightings: "Sequence[Sighting] | None" = None
    """The codes in its photo, if it has one."""
    seat: str | None = None
    """From the phone's token, never from a field. None for the host."""

    def every(self, name: str) -> tuple[str, ...]:
        return self.fields.get(name, ())

    def get(self, name: str) -> str:
        return next(iter(self.every(name)), "").strip()

    def need(self, name: str) -> str:
        if not (value := self.get(name)):
            raise incomplete()
        return value

    def number(self, name: str) -> int:
        if (number := whole_number(self.get(name))) is None:
            raise incomplete()
        return number

    @property
    def photo(self) -> "Sequence[Sighting]":
        if self.sightings is None:
            raise incomplete()
        return self.sightings

    @property
    def request_id(self) -> str:
        """The same for a form sent twice, but not for two forms of one page."""
        self.need("request")
        return digest(repr(sorted(self.fields.items())))

    def check_turn(self, play: AnyPlay) -> None:
        if self.number("turn") != play.summary.turn:
            raise moved_on()

    def parts_for(self, function: Callable[..., object]) -> dict[str, object]:
        """The arguments of a verb or a set-up, from the fields named as its flags would be."""
        readers: dict[object, Callable[[str], object]] = {
            bool: lambda _: True,
            int: self.number,
            list[str] | None: lambda name: list(self.every(name)),
        }
        return {
            slot.name: readers.get(slot.type, self.need)(name)
            for slot in slots_of(function)
            if self.get(name := slot.name.replace("_", "-")) or slot.required
        }
