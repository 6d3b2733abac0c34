"""pnp build: print a deck."""

from pathlib import Path
from typing import Annotated

import typer

from pnp.base.errors import PnpError, Problems
from pnp.cli import options, printing
from pnp.cli.output import printable, show_json, show_warnings
from pnp.games.faces import TRACK
from pnp.sheets.setup import Backs, Marks, Offset, SheetSetup

app = typer.Typer()


def _offset(printer: str | None, back_offset: str | None, backs: Backs) -> Offset:
    if not (printer or back_offset):
        return Offset()
    from pnp.publish.printers import saved_offset
    from pnp.sheets.calibration import parse_offset

    if backs in ("fold", "none"):
        raise PnpError(
            f"With --backs {backs} there are no back pages to move. Leave out --printer and "
            "--back-offset."
        )
    if printer and back_offset:
        raise typer.BadParameter("--printer and --back-offset both move the backs. Give one.")
    with printing.reading("--printer" if printer else "--back-offset"):
        return saved_offset(printer, backs) if printer else parse_offset(back_offset or "")


@app.command()
def build(
    deck: options.DeckArgument = "faces",
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the PDFs go.")] = Path("output"),
    paper: printing.Paper = None,
    edition: printing.EditionName = None,
    players: printing.Players = None,
    only: printing.Only = None,
    track: Annotated[int, typer.Option(metavar="N", help="Spaces from Start to Finish.")] = TRACK,
    template: printing.TemplateName = None,
    size: printing.CardSize = None,
    language: options.Language = None,
    translations: options.Translations = None,
    encoding: options.Encoding = None,
    backs: Annotated[Backs, typer.Option(help="How backs meet their fronts.")] = "long-edge",
    split: Annotated[
        bool, typer.Option("--split", help="Fronts and backs in two files, to feed twice.")
    ] = False,
    reverse_backs: Annotated[
        bool, typer.Option("--reverse-backs", help="Split, with the last sheet's backs first.")
    ] = False,
    printer: Annotated[
        str | None, typer.Option(metavar="NAME", help="Move the backs as pnp calibrate measured.")
    ] = None,
    back_offset: Annotated[
        str | None,
        typer.Option(
            metavar="X,Y[,DEGREES]", help="Move the backs right, down (mm) and clockwise."
        ),
    ] = None,
    bleed: Annotated[
        str, typer.Option(metavar="LENGTH", help="Ink past the cut, such as 3mm.")
    ] = "0mm",
    margin: Annotated[
        str, typer.Option(metavar="LENGTH", help="The rim of the paper to keep clear.")
    ] = "5mm",
    marks: Annotated[
        Marks | None, typer.Option(help="Cut marks. Default: lines, or margin with --bleed.")
    ] = None,
    ink: printing.InkMode = "full",
    changed: Annotated[
        bool, typer.Option("--changed", help="Only cards that differ from the last build here.")
    ] = False,
    box: Annotated[bool, typer.Option("--box", help="Also print tuck boxes.")] = False,
    thickness: Annotated[
        str | None,
        typer.Option(metavar="LENGTH", help="One card's thickness, for --box. Default: 0.3mm."),
    ] = None,
    qr_base: printing.QrBase = None,
    no_qr: printing.NoQr = False,
    strict: options.Strict = False,
    as_json: options.Json = False,
) -> None:
    """Make the PDFs of a deck: its cards, boards and rules."""
    from pnp.cli.progress import progress_bar
    from pnp.cli.summary import summary
    from pnp.deck.shelf import remember
    from pnp.publish import build as builds

    bleed_mm = printing.read_length("--bleed", bleed, 0, 10)
    setup = SheetSetup(
        paper=printing.read_paper(paper),
        backs=backs,
        bleed=bleed_mm,
        margin=printing.read_length("--margin", margin, 0, 50),
        marks=marks or ("margin" if bleed_mm else "lines"),
        offset=_offset(printer, back_offset, backs),
    )
    if printer and setup.paper.width > setup.paper.height:
        raise PnpError(
            "--printer was measured on upright paper. Give --paper its shorter side first: "
            "cards are turned wherever more fit that way."
        )
    if (split or reverse_backs) and not setup.two_sided:
        raise PnpError(f"With --backs {backs} there are no back pages to split off. Leave one out.")
    card_thickness = printing.read_length("--thickness", thickness or "0.3mm", 0.05, 3)
    job = builds.Job(
        out=out,
        setup=setup,
        look=printing.read_look(ink, qr_base, no_qr, track),
        translated=bool(language or translations),
        split=split or reverse_backs,
        reverse_backs=reverse_backs,
        changed=changed,
        box_thickness=card_thickness if box or thickness else None,
        strict=strict,
    )
    problems = Problems()
    wanted = printing.Wanted(
        deck, language, translations, edition, players, only, encoding, template, size
    )
    with progress_bar("Drawing the cards") as progress:
        selection = wanted.select(problems)
        report = builds.build(selection, job, problems, progress)
    remember(selection.deck, encoding)
    show_warnings(report.warnings)
    if as_json:
        show_json(report.as_json())
    else:
        print(printable("\n".join(summary(report, job))))
