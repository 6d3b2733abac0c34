"""pnp calibrate: measure how far a printer's backs stray from their fronts."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from pnp.base.errors import PnpError, blaming, in_option
from pnp.cli.flags import with_flags
from pnp.cli.output import printable

app = typer.Typer()
Readings = tuple[float, float, float]


def _given(text: str) -> Readings:
    from pnp.sheets.calibration import parse_reading

    with blaming(in_option("readings")):
        parts = text.split(",")
        if len(parts) != 3:
            raise PnpError("give the numbers for A, B and C, like 9,11.5,10.")
        return parse_reading(parts[0]), parse_reading(parts[1]), parse_reading(parts[2])


def _ask_reading(name: str) -> float:
    from pnp.sheets.calibration import parse_reading

    while True:
        try:
            return parse_reading(typer.prompt(f"Which number of scale {name} is on the line?"))
        except PnpError as error:
            print(printable(str(error)))


def _ask() -> Readings:
    if not typer.confirm("Is the ruler exactly 100 mm long?", default=True):
        raise PnpError('Print it again at actual size (100%), with "fit to page" off.')
    if not typer.confirm("Against the light, is the black dot in the ring?", default=True):
        raise PnpError("Print it again flipped on the other edge, or feed it the other way round.")
    return _ask_reading("A"), _ask_reading("B"), _ask_reading("C")


@app.command()
@with_flags("paper")
def calibrate(
    printer: Annotated[
        str | None, typer.Option(metavar="NAME", help="The name to save the result under.")
    ] = None,
    readings: Annotated[
        str | None,
        typer.Option(metavar="A,B,C", help="What you read on a sheet that you have printed."),
    ] = None,
    backs: Annotated[
        Literal["long-edge", "short-edge"], typer.Option(help="How the printer flips the sheet.")
    ] = "long-edge",
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the sheet goes.")] = Path(
        "output"
    ),
    **options: str | None,
) -> None:
    """Print a test sheet, and save how far this printer moves the backs."""
    from pnp.cli.summary import moved
    from pnp.library.jobs import read_paper
    from pnp.publish.calibration import write_calibration_sheet
    from pnp.publish.printers import save_offset
    from pnp.sheets.calibration import offset_from

    name, flip = (printer or "").strip(), "" if backs == "long-edge" else f" --backs {backs}"
    if readings is not None:
        if not name:
            raise typer.BadParameter("--readings needs --printer NAME to save them under.")
        read = _given(readings)
    else:
        path = write_calibration_sheet(out, read_paper(options["paper"]), backs)
        edge = backs.replace("-", " ")
        print(f"Print {path} two-sided, flipped on the {edge}, at actual size (100%).")
        print("Follow the steps on it. To give the three numbers later, run:")
        print(printable(f'  pnp calibrate --printer "{name or "home"}"{flip} --readings A,B,C\n'))
        if not sys.stdin.isatty():
            return
        read = _ask()
        name = name or typer.prompt("A name for this printer", default="home").strip() or "home"
    offset = offset_from(read, upside_down=backs == "short-edge")
    save_offset(name, backs, offset)
    print(f"Saved: the backs will be {moved(offset)}.")
    print(printable(f'To use it, run: pnp build --printer "{name}"{flip}'))
