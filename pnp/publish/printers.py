"""What was measured of each printer, kept under its name."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

from pnp.base.errors import Advice, Option, PnpError, did_you_mean
from pnp.base.files import place_of, write_whole
from pnp.base.folders import data_folder
from pnp.sheets.setup import Backs, Margins, Offset

FORMAT = 1


class _Version(msgspec.Struct):
    format: int


class _Stored(_Version, omit_defaults=True):
    printers: dict[str, dict[str, Offset]]
    """By name, then by flip: paper takes another path for each."""
    reaches: dict[str, Margins] = {}


@dataclass(frozen=True, slots=True)
class Printer:
    name: str
    offsets: dict[str, Offset]
    reach: Margins | None
    """How near it prints to each edge of an upright page."""

    def offset(self, backs: Backs) -> Offset:
        if backs in ("fold", "none") or not self.offsets:
            return Offset()
        if backs not in self.offsets:
            advice = Advice(
                f'"{self.name}" was not measured flipping on the {backs.replace("-", " ")}. '
                "Calibrate it again with ",
                Option("backs", backs),
                ".",
            )
            raise PnpError(advice, kind="unknown-printer")
        return self.offsets[backs]


def _path() -> Path:
    return data_folder() / "printers.json"


def _stored() -> _Stored:
    try:
        data = _path().read_bytes()
        if msgspec.json.decode(data, type=_Version).format > FORMAT:
            message = "a newer pnp wrote this file. Update pnp to use it."
            raise PnpError(message, place_of(_path()), kind="newer-format")
        return msgspec.json.decode(data, type=_Stored)
    except FileNotFoundError:
        return _Stored(FORMAT, {})
    except (msgspec.DecodeError, ValueError):
        message = "this file is damaged. Move it away and run pnp calibrate again."
        raise PnpError(message, place_of(_path()), kind="damaged-file") from None


def _known_as(name: str, stored: _Stored) -> str:
    name = name.strip()
    return next((each for each in stored.printers if each.casefold() == name.casefold()), name)


def printer_names() -> list[str]:
    return list(_stored().printers)


def saved_printer(name: str) -> Printer:
    stored = _stored()
    if (name := _known_as(name, stored)) not in stored.printers:
        hint = f" {did_you_mean(name, stored.printers)}" if stored.printers else ""
        message = f'no printer is saved as "{name}".{hint} To add it, run pnp calibrate.'
        raise PnpError(message, kind="unknown-printer")
    return Printer(name, stored.printers[name], stored.reaches.get(name))


def save_printer(name: str, offsets: dict[str, Offset], reach: Margins | None) -> Printer:
    """Add these measurements to any that the printer has."""
    stored = _stored()
    if not (name := _known_as(name, stored)):
        raise PnpError("Give the printer a name.", kind="bad-option")
    stored.printers.setdefault(name, {}).update(offsets)
    if reach:
        stored.reaches[name] = reach
    write_whole(_path(), msgspec.json.format(msgspec.json.encode(stored)))
    return Printer(name, stored.printers[name], stored.reaches.get(name))
