"""What `pnp serve` prints: where to join, and the host's secret link, each with its QR."""

from pnp.games.prompt import takes_colour
from pnp.render.qr import modules
from pnp.table.addresses import NAME, Addresses, is_loopback

_MARGIN = 2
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
    return f"\x1b[97;40m{line}\x1b[0m" if takes_colour() else line


def invite(addresses: Addresses, secret: str, named: bool) -> None:
    url, *others = addresses.urls()
    # One above the other, so that a guest's camera cannot catch the host's code by mistake.
    for title, link in (
        ("HOST: scan this with your own phone, and keep it to yourself.", f"{url}/host/{secret}"),
        ("PLAYERS: scan this to join. The HOST code is further up.", f"{url}/"),
    ):
        print(title, *map(_inked, _qr_lines(link)), link, "", sep="\n")
    print(f"Board:    {url}/board")
    if named:
        print(f"By name:  {addresses.url(NAME)}/")
    if others:
        print("If phones cannot reach that address, try:", *others, sep="\n  ")
    elif is_loopback(addresses.names()[0]):
        print(
            "Only this computer can open these. For phones, join their Wi-Fi and leave out --host."
        )
    print("Press Ctrl-C to stop. Every move is saved as it is made.", flush=True)
