"""The XML inside a spreadsheet file, read as a stream.

A library that holds a sheet as one rectangle pays for every blank up to its furthest cell.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import IO
from xml.parsers import expat

from pnp.deck.lines import Line

UNCALCULATED = "#UNCALCULATED!"
_CHUNK = 1 << 18

Sheets = Mapping[str, Callable[[], Iterator[Line]]]
"""By name, what reads each visible sheet from its top."""


class Listener:
    """Names of elements come without their prefixes."""

    def start(self, name: str, attributes: dict[str, str]) -> None:
        pass

    def text(self, text: str) -> None:
        pass

    def end(self, name: str) -> None:
        pass


def _refuse_entities(*declaration: object) -> None:
    raise ValueError("no spreadsheet declares entities")


def listen(file: IO[bytes], listener: Listener) -> Iterator[None]:
    """Tell the listener all that is in the file, pausing after each piece."""
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = lambda name, each: listener.start(name.rpartition(":")[2], each)
    parser.EndElementHandler = lambda name: listener.end(name.rpartition(":")[2])
    parser.CharacterDataHandler = listener.text
    parser.EntityDeclHandler = _refuse_entities
    while chunk := file.read(_CHUNK):
        parser.Parse(chunk, False)
        yield
    parser.Parse(b"", True)
    yield
