"""Options, read into the frozen values that say how a deck is printed."""

from pathlib import Path
from typing import get_args
from urllib.parse import urlsplit

from pnp.base import limits
from pnp.base.errors import Advice, Option, PnpError, blaming, in_option
from pnp.base.lengths import PAPER_SIZES, Size, parse_size
from pnp.deck.codes import QR_BASE
from pnp.games.faces import TRACK
from pnp.library.options import (
    BuildOptions,
    InkName,
    PartOptions,
    contradiction,
    read_choice,
    read_length,
)
from pnp.library.reading import is_translated
from pnp.publish.build import Job
from pnp.publish.printers import saved_offset
from pnp.render.sketch import Look
from pnp.sheets.calibration import parse_offset
from pnp.sheets.paper import usual_paper
from pnp.sheets.setup import Backs, Marks, Offset, SheetSetup


def read_paper(text: str | None) -> Size:
    with blaming(in_option("paper")):
        return parse_size(text or usual_paper(), PAPER_SIZES)


def read_site(option: str, text: str) -> str:
    try:
        address = urlsplit(text)
        usable = address.scheme in ("http", "https") and address.hostname
    except ValueError:
        usable = False
    if not usable or any(mark in text for mark in "?# "):
        raise PnpError(
            f'"{text}" is not the address of a site. Write it like https://example.org/cards.',
            in_option(option),
            kind="bad-option",
        )
    return text


def read_look(options: PartOptions, dpi: int = 300) -> Look:
    qr_base, no_qr, track = options.get("qr_base"), options.get("no_qr"), options.get("track")
    if qr_base and no_qr:
        raise contradiction("qr_base", "no_qr", "contradict each other. Leave one out.")
    if track is None:
        track = TRACK
    if track not in range(1, limits.TRACK_SPACES + 1):
        raise PnpError(
            f"a track has 1 to {limits.TRACK_SPACES} spaces.",
            in_option("track", track),
            kind="bad-option",
        )
    ink = read_choice("ink", options.get("ink", "full"), get_args(InkName))
    base = None if no_qr else read_site("qr_base", qr_base) if qr_base else QR_BASE
    return Look("grey" if ink == "gray" else ink, base, track, dpi)


def _no_back_pages(backs: Backs, *rest: str | Option) -> PnpError:
    advice = Advice("With ", Option("backs", backs), " there are no back pages to ", *rest)
    return PnpError(advice, kind="bad-option")


def _read_offset(printer: str | None, back_offset: str | None, backs: Backs) -> Offset:
    if not (printer or back_offset):
        return Offset()
    if backs in ("fold", "none"):
        both = (Option("printer"), " and ", Option("back_offset"))
        raise _no_back_pages(backs, "move. Leave out ", *both, ".")
    if printer and back_offset:
        raise contradiction("printer", "back_offset", "both move the backs. Give one.")
    with blaming(in_option("printer" if printer else "back_offset")):
        return saved_offset(printer, backs) if printer else parse_offset(back_offset or "")


def _read_setup(options: BuildOptions) -> SheetSetup:
    backs = read_choice("backs", options.get("backs", "long-edge"), get_args(Backs))
    bleed = read_length("bleed", options.get("bleed") or 0, 0, 10)
    margin = options.get("margin")
    marks = options.get("marks") or ("margin" if bleed else "lines")
    setup = SheetSetup(
        paper=read_paper(options.get("paper")),
        backs=backs,
        bleed=bleed,
        margin=read_length("margin", 5 if margin is None else margin, 0, 50),
        marks=read_choice("marks", marks, get_args(Marks)),
        offset=_read_offset(options.get("printer"), options.get("back_offset"), backs),
    )
    if options.get("printer") and setup.paper.width > setup.paper.height:
        advice = Advice(
            Option("printer"),
            " was measured on upright paper. Give ",
            Option("paper"),
            " its shorter side first: cards are turned wherever more fit that way.",
        )
        raise PnpError(advice, kind="bad-option")
    return setup


def read_job(options: BuildOptions) -> Job:
    setup = _read_setup(options)
    reverse_backs = options.get("reverse_backs", False)
    split = options.get("split", False) or reverse_backs
    if split and not setup.two_sided:
        raise _no_back_pages(setup.backs, "split off. Leave one out.")
    thickness = options.get("thickness")
    card_thickness = read_length("thickness", thickness or 0.3, 0.05, 3)
    return Job(
        out=Path(options.get("out", "output")),
        setup=setup,
        look=read_look(options),
        translated=is_translated(options),
        split=split,
        reverse_backs=reverse_backs,
        changed=options.get("changed", False),
        box_thickness=card_thickness if options.get("box") or thickness else None,
        strict=options.get("strict", False),
    )
