"""pnp calibrate: measure how far a printer's backs stray, and how near the edges it prints."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

import typer

from pnp.base.errors import PnpError
from pnp.base.terminal import printable
from pnp.cli.flags import with_flags

app = typer.Typer()


def _ask_number(question: str, parse: Callable[[str], float], optional: bool = False) -> str:
    while True:
        answer: str = typer.prompt(question, "" if optional else None, show_default=False)
        try:
            if answer.strip() or not optional:
                parse(answer)
            return answer.strip()
        except PnpError as error:
            print(printable(str(error)))


def _ask_scales() -> list[str]:
    from pnp.sheets.calibration import SCALES, parse_reading

    if not typer.confirm("Is the ruler exactly 100 mm long?", default=True):
        message = 'Print it again at actual size (100%), with "fit to page" off.'
        raise PnpError(message, kind="bad-reading")
    if not typer.confirm("Against the light, is the black dot in the ring?", default=True):
        message = "Print it again flipped on the other edge, or feed it the other way round."
        raise PnpError(message, kind="bad-reading")
    questions = (f"Which number of scale {scale.name} is on the line?" for scale in SCALES)
    return [_ask_number(question, parse_reading) for question in questions]


def _ask_edges() -> list[str] | None:
    from pnp.sheets.calibration import EDGES, parse_reach

    print("Now the edges, or press Enter to stop. Where the two sides differ, give the higher.")
    answers: list[str] = []
    for edge in EDGES:
        question = f"At edge {edge}, which is the lowest number whose bar is printed?"
        answers.append(_ask_number(question, parse_reach, optional=not answers))
        if not answers[0]:
            return None
    return answers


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
    reach: Annotated[
        str | None, typer.Option(metavar="D,E,F,G", help="What you read at its four edges.")
    ] = None,
    backs: Annotated[
        Literal["long-edge", "short-edge"], typer.Option(help="How the printer flips the sheet.")
    ] = "long-edge",
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the sheet goes.")] = Path(
        "output"
    ),
    **options: str | None,
) -> None:
    """Measure how far a printer reaches, and how it moves the backs."""
    from pnp.cli.summary import moved
    from pnp.library.jobs import read_paper
    from pnp.publish.calibration import save_calibration, write_calibration_sheet

    name, flip = (printer or "").strip(), "" if backs == "long-edge" else f" --backs {backs}"
    scales, edges = (None if each is None else each.split(",") for each in (readings, reach))
    asking = not (scales or edges)
    if asking:
        path = write_calibration_sheet(out, read_paper(options["paper"]), backs)
        edge = backs.replace("-", " ")
        print(printable(f"Print {path} two-sided, flipped on the {edge}, at actual size (100%)."))
        print("Follow the steps on it. To give the numbers later, run:")
        later = f'--printer "{name or "home"}"{flip} --readings A,B,C --reach D,E,F,G'
        print(printable(f"  pnp calibrate {later}\n"))
        if not sys.stdin.isatty():
            return
        scales = _ask_scales()
        name = name or typer.prompt("A name for this printer", default="home").strip() or "home"
    elif not name:
        given = "--readings" if scales else "--reach"
        raise typer.BadParameter(f"{given} needs --printer NAME to save them under.")
    saved = save_calibration(name, backs, scales, edges)
    if scales:
        print(f"Saved: the backs will be {moved(saved.offset(backs))}.")
    if asking and (edges := _ask_edges()):
        saved = save_calibration(name, backs, reach=edges)
    if edges:
        print(f"Saved: the margins will be {saved.reach}.")
    print(printable(f'To use it, run: pnp build --printer "{name}"{flip}'))
