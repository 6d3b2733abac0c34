"""What `pnp serve` prints: where to join, and the host's secret link, each with its QR."""

import os
import shutil
import sys
from itertools import zip_longest

from pnp.render.qr import modules
from pnp.table.addresses import NAME, Addresses, is_loopback

_MARGIN = 2
_GAP = " " * 8
# By whether the upper and the lower half are dark. The blocks are the light parts.
_HALVES = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}


def _qr_lines(payload: str) -> list[str]:
    rows = [bytes(_MARGIN) + row + bytes(_MARGIN) for row in modules(payload)]
    blank = [bytes(len(rows[0]))]
    rows = blank * _MARGIN + rows + blank * (_MARGIN + 1)
    return [
        "".join(_HALVES[pair] for pair in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=False)
    ]


def _inked(line: str) -> str:
    """White on black whatever the terminal's own colours, or the code might be a negative."""
    plain = (
        not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    )
    old_console = os.name == "nt" and "WT_SESSION" not in os.environ
    return line if plain or old_console else f"\x1b[97;40m{line}\x1b[0m"


def _show_codes(codes: dict[str, str]) -> None:
    drawn = {title: _qr_lines(payload) for title, payload in codes.items()}
    columns = [[title.ljust(len(qr[0])), *map(_inked, qr)] for title, qr in drawn.items()]
    if (
        sum(len(column[0] + _GAP) for column in columns) - len(_GAP)
        > shutil.get_terminal_size().columns
    ):
        print(*("\n".join(column) for column in columns), sep="\n\n")
        return
    for row in zip_longest(*columns, fillvalue=" " * len(columns[0][0])):
        print(_GAP.join(row))


def invite(addresses: Addresses, secret: str, named: bool) -> None:
    url, *others = addresses.urls()
    _show_codes(
        {"PLAYERS: scan to join": f"{url}/", "HOST: keep this to yourself": f"{url}/host/{secret}"}
    )
    print(f"\nPlayers:  {url}/\nBoard:    {url}/board\nHost:     {url}/host/{secret}")
    if named:
        print(f"By name:  {addresses.url(NAME)}/")
    if others:
        print("If phones cannot reach that address, try:", *others, sep="\n  ")
    elif is_loopback(addresses.names()[0]):
        print(
            "Only this computer can open these. For phones, join their Wi-Fi and leave out --host."
        )
    print("Press Ctrl-C to stop. Every move is saved as it is made.", flush=True)
