"""The library's options as flags, each declared once for all the commands that take it."""

from collections.abc import Callable
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from pnp.cli.options import Encoding, Language, Strict, Translations
from pnp.library.options import DeckOptions, InkName
from pnp.sheets.setup import Backs, Marks

Command = TypeVar("Command", bound=Callable[..., None])


def _keyword(name: str, written: object, default: object = None) -> tuple[str, Parameter]:
    return name, Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=written)


def _flag(
    name: str, kind: Any, metavar: str | None, help: str, default: object = None
) -> tuple[str, Parameter]:
    option = typer.Option(f"--{name.replace('_', '-')}", metavar=metavar, help=help)
    kind = kind | None if default is None else kind
    return _keyword(name, Annotated[kind, option], default)


def _switch(name: str, help: str) -> tuple[str, Parameter]:
    return _flag(name, bool, None, help, False)


FLAGS = dict(
    (
        _keyword("lang", Language),
        _keyword("translations", Translations),
        _switch("only_translated", "Leave out the cards that are not yet translated."),
        _switch("each_side", "With two languages, put one on each side of the card."),
        _keyword("encoding", Encoding),
        _flag("sheet", str, "NAME", "Which sheet of a workbook holds the cards."),
        _flag(
            "columns", str, "ROLE=NAME,...", "What columns are for: title=Name,stats=Cost+Attack."
        ),
        _switch("markup", "Read **bold**, <br>, [icon:name] and the like in the cards' text."),
        _flag("template", str, "NAME", "Another layout; finished for whole images."),
        _flag("size", str, "SIZE", "Another card size: mini, 70x100mm."),
        _flag("out", Path, "DIR", "Where the PDFs go.", Path("output")),
        _flag("paper", str, "SIZE", "a4, letter, legal, a3 or 200x250mm. Default: your region's."),
        _flag("edition", str, "NAME", "A smaller box, such as starter."),
        _flag("players", int, "N", "For this many players."),
        _flag("only", list[str], "SET|ID,...", "Only these sets, cards or boards, or the rules."),
        _flag("track", int, "N", "Spaces from Start to Finish."),
        _flag("ink", InkName, "full|low|grey", "low saves ink; grey uses no colour.", "full"),
        _flag("qr_base", str, "URL", "Point the QR codes at a site of your own."),
        _switch("no_qr", "Leave the QR codes off."),
        _flag("backs", Backs, None, "How backs meet their fronts.", "long-edge"),
        _switch("split", "Fronts and backs in two files, to feed twice."),
        _switch("reverse_backs", "Split, with the last sheet's backs first."),
        _flag("printer", str, "NAME", "Use what pnp calibrate measured."),
        _flag(
            "back_offset", str, "X,Y[,DEGREES]", "Move the backs right, down (mm) and clockwise."
        ),
        _flag("bleed", str, "LENGTH", "Ink past the cut, such as 3mm."),
        _flag("bleed_outside", str, "LENGTH", "The same, only around each sheet's block of cards."),
        _flag("margin", str, "LENGTH", "The rim to keep clear, or four: top,right,bottom,left."),
        _flag("skip", int, "N", "Leave the first N slots empty, on a part-used sheet."),
        _flag("copies", int, "N", "Print N boxes, each with its number on its cards."),
        _flag("marks", Marks, None, "Cut marks. Default: lines, or margin with --bleed."),
        _switch("changed", "Only what differs from the last build here."),
        _switch("box", "Also print tuck boxes."),
        _flag("thickness", str, "LENGTH", "One card's thickness, for --box. Default: 0.3mm."),
        _keyword("strict", Strict, False),
    )
)
DECK_FLAGS = tuple(DeckOptions.__annotations__)


def with_flags(*names: str) -> Callable[[Command], Command]:
    """Give a command these flags, which it receives as its `**options`."""

    def decorate(command: Command) -> Command:
        written = signature(command)
        own = [each for each in written.parameters.values() if each.kind != each.VAR_KEYWORD]
        parameters = [*own, *(flag for name, flag in FLAGS.items() if name in names)]
        # Typer reads both of these.
        vars(command)["__signature__"] = written.replace(parameters=parameters)
        command.__annotations__ = {each.name: each.annotation for each in parameters}
        return command

    return decorate
