"""Each printer's measured offset, kept under its name."""

from pathlib import Path

import msgspec

from pnp.base.errors import PnpError, did_you_mean
from pnp.base.files import place_of, write_whole
from pnp.base.folders import data_folder
from pnp.sheets.setup import Backs, Offset

FORMAT = 1


class _Version(msgspec.Struct):
    format: int


class _Stored(_Version):
    printers: dict[str, dict[str, Offset]]
    """By name, then by flip: paper takes another path for each."""


def _path() -> Path:
    return data_folder() / "printers.json"


def _printers() -> dict[str, dict[str, Offset]]:
    try:
        data = _path().read_bytes()
        if msgspec.json.decode(data, type=_Version).format > FORMAT:
            raise PnpError("a newer pnp wrote this file. Update pnp to use it.", place_of(_path()))
        return msgspec.json.decode(data, type=_Stored).printers
    except FileNotFoundError:
        return {}
    except (msgspec.DecodeError, ValueError):
        raise PnpError(
            "this file is damaged. Move it away and run pnp calibrate again.", place_of(_path())
        ) from None


def _known_as(name: str, printers: dict[str, dict[str, Offset]]) -> str:
    return next((each for each in printers if each.casefold() == name.casefold()), name)


def saved_offset(name: str, backs: Backs) -> Offset:
    printers = _printers()
    flips = printers.get(_known_as(name.strip(), printers))
    if flips is None:
        hint = f" {did_you_mean(name, printers)}" if printers else ""
        raise PnpError(f'no printer is saved as "{name}".{hint} To add it, run pnp calibrate.')
    if backs not in flips:
        raise PnpError(
            f'"{name}" was not measured flipping on the {backs.replace("-", " ")}. Run: '
            f'pnp calibrate --printer "{name}" --backs {backs}'
        )
    return flips[backs]


def save_offset(name: str, backs: Backs, offset: Offset) -> None:
    printers = _printers()
    printers.setdefault(_known_as(name.strip(), printers), {})[backs] = offset
    write_whole(_path(), msgspec.json.format(msgspec.json.encode(_Stored(FORMAT, printers))))
