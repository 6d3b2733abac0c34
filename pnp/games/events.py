"""The events that every game has. Records hold their tags and fields: only add to them."""

from msgspec import Struct

from pnp.base.phrases import Phrase


class Entry(Struct, frozen=True, omit_defaults=True, tag=str.lower):
    """Stored with its class's name as its `type`."""


class Leave(Entry, frozen=True):
    name: str


class Rename(Entry, frozen=True):
    name: str
    to: str


class End(Entry, frozen=True):
    pass


def told(event: Leave | Rename | End) -> Phrase:
    if isinstance(event, Leave):
        return Phrase("{name} leaves the game.", name=event.name)
    if isinstance(event, Rename):
        return Phrase("{name} is now called {new}.", name=event.name, new=event.to)
    return Phrase("The host ends the game.")
