"""The commands of a game, made from its verbs, with those that are the same for every game."""

import sys
from collections.abc import Callable
from contextlib import nullcontext, redirect_stdout
from enum import StrEnum
from functools import partial
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from pnp.base.errors import PnpError, Problems
from pnp.cli.options import Encoding, Json, Language
from pnp.cli.output import show_json, show_warnings
from pnp.games.prompt import Prompt, show, show_log
from pnp.records.cards import KeptDeck, keep_deck
from pnp.records.game import AnyGame, AnyPlay
from pnp.records.store import Guard, Receipt, Records
from pnp.records.verbs import Slot, slots_of

DeckOption = Annotated[
    str | None, typer.Option("--deck", metavar="DECK", help="A deck of your own for this game.")
]
PlayId = Annotated[
    str | None, typer.Option("--game", metavar="ID", help="Which game. Default: the newest.")
]
ExpectTurn = Annotated[
    int | None,
    typer.Option("--expect-turn", metavar="N", help="Refuse unless N turns have been played."),
]
RequestId = Annotated[
    str | None,
    typer.Option("--request-id", metavar="ID", help="A second entry with this id does nothing."),
]


class Format(StrEnum):
    JSON = "json"
    CSV = "csv"
    XLSX = "xlsx"
    BGSTATS = "bgstats"


def _parameter(slot: Slot) -> Parameter:
    usage, help = slot.part.usage, slot.part.help or None
    how = typer.Argument(metavar=usage, help=help)
    if slot.flag:
        how = typer.Option(slot.flag, metavar=usage.partition(" ")[2] or None, help=help)
    annotation = Annotated[slot.type, how]  # type: ignore[name-defined]
    return Parameter(slot.name, Parameter.KEYWORD_ONLY, default=slot.default, annotation=annotation)


def _with_parts(command: Callable[..., None], source: Callable[..., object]) -> Callable[..., None]:
    """`command`, with the parts of `source` in place of its `**parts`."""
    own = [p for p in signature(command).parameters.values() if p.kind != p.VAR_KEYWORD]
    every = [*map(_parameter, slots_of(source)), *(p.replace(kind=p.KEYWORD_ONLY) for p in own)]
    command.__signature__ = Signature(every)  # type: ignore[attr-defined]
    return command


def _show(play: AnyPlay, as_json: bool, receipt: Receipt[Any, Any, Any] | None = None) -> None:
    if as_json:
        show_json(play.status)
    else:
        show(play, receipt.told() if receipt else ())


def _read_deck(game: AnyGame, name: str | None, lang: str | None, encoding: str | None) -> KeptDeck:
    from pnp.deck.languages import fallback_chain
    from pnp.deck.shelf import known_as, languages_of, remember

    problems, known = Problems(), known_as(name or game.kind)
    known = known._replace(encoding=encoding or known.encoding)
    deck = known.load(lang, problems)
    problems.raise_errors()
    if deck.game != game.kind and (deck.game or not game.takes_any_deck):
        raise PnpError(
            f'"{deck.title}" is not a deck for {game.title}. Its deck.toml would say: '
            f'game = "{game.kind}"',
            kind="wrong-game",
        )
    offered = {*languages_of(known.load(None, Problems()))} if lang else set()
    if any(not offered.intersection(fallback_chain(it, offered)) for it in deck.languages if lang):
        show_warnings([each for each in problems.warnings if each.kind == "missing-translation"])
    remember(deck, known.encoding, known.sheet, known.markup, dict(known.columns))
    return keep_deck(deck)


def _add_openings(app: typer.Typer, game: AnyGame) -> None:
    seats = f"The players: {game.set_up.__doc__}"

    def play(
        names: Annotated[list[str] | None, typer.Argument(metavar="[NAME]...", help=seats)] = None,
        deck: DeckOption = None,
        language: Language = None,
        encoding: Encoding = None,
        play_id: PlayId = None,
        **parts: object,
    ) -> None:
        """Run a whole evening from one prompt.

        It carries on with an unfinished game, or sets up a new one.
        """
        given = {s.name: parts[s.name] for s in slots_of(game.set_up) if parts[s.name] != s.default}
        fresh = bool(names or given or deck or language or encoding)
        if play_id and fresh:
            raise typer.BadParameter(
                "--game carries on with a game as it was set up. Leave it out to start a new one."
            )
        for slot in slots_of(game.set_up):
            slot.part.check(parts[slot.name])
        read = partial(_read_deck, game, deck, language, encoding)
        if names:
            play_id = Records().start(game, read(), names, None, **given).id
        (game.prompt or Prompt)(game, read, **given).run(play_id, fresh and not names)

    def new(
        names: Annotated[list[str], typer.Argument(metavar="NAME...", help=seats)],
        deck: DeckOption = None,
        language: Language = None,
        encoding: Encoding = None,
        request_id: RequestId = None,
        as_json: Json = False,
        **parts: object,
    ) -> None:
        """Start a game."""
        kept = _read_deck(game, deck, language, encoding)
        _show(Records().start(game, kept, names, request_id, **parts), as_json)

    for command in (play, new):
        app.command(command.__name__)(_with_parts(command, game.set_up))


def _entering(
    game: AnyGame, read: Callable[..., Any] | str, asks: bool = False
) -> Callable[..., None]:
    def command(
        play_id: PlayId = None,
        expect_turn: ExpectTurn = None,
        request_id: RequestId = None,
        as_json: Json = False,
        **parts: object,
    ) -> None:
        records, guard = Records(), Guard(request_id, expect_turn)
        entry: Any = partial(read, **parts) if callable(read) else read
        # A repeated or late request is answered before the host is asked anything.
        if asks and not guard.check(play := records.play(game, play_id)):
            with redirect_stdout(sys.stderr) if as_json else nullcontext():
                try:
                    entry = entry(play)
                except EOFError:
                    print()
                    message = "No answer was given. Nothing was scored."
                    raise PnpError(message, kind="no-answer") from None
            if entry is None:
                return show_json(records.play(game, play.id).status) if as_json else None
            play_id, guard = play.id, Guard(request_id, expect_turn, play.version)
        receipt = records.enter(game, play_id, entry, guard)
        _show(receipt.play, as_json, receipt)

    return _with_parts(command, read if callable(read) else lambda: None)


def _reporting(game: AnyGame, report: Callable[..., None]) -> Callable[..., None]:
    def command(play_id: PlayId = None, as_json: Json = False, **parts: object) -> None:
        report(Records().play(game, play_id), as_json=as_json, **parts)

    return _with_parts(command, report)


def status(play: AnyPlay, as_json: bool) -> None:
    """Show the game and what to do next."""
    _show(play, as_json)


def log(play: AnyPlay, as_json: bool) -> None:
    """List every entry, undo and redo of the game."""
    if as_json:
        from pnp.records.exports import log_document

        show_json({**play.status, "log": log_document(play)})
    else:
        show_log(play)


def _add_history(app: typer.Typer, game: AnyGame) -> None:
    @app.command()
    def games(
        every: Annotated[bool, typer.Option("--all", help="Not just the newest 20.")] = False,
        as_json: Json = False,
    ) -> None:
        """List the games, and who has won most."""
        from pnp.cli.game_history import show_games

        show_games(game, every, as_json)

    @app.command()
    def export(
        form: Annotated[
            Format | None,
            typer.Option(
                "--format",
                case_sensitive=False,
                help="xlsx is for reading, and bgstats is a link for the BG Stats app. "
                "Default: as --out ends, else json.",
            ),
        ] = None,
        out: Annotated[
            Path | None, typer.Option("--out", metavar="FILE", help="Write here, not on screen.")
        ] = None,
        every: Annotated[bool, typer.Option("--all", help="Every game, not just one.")] = False,
        play_id: PlayId = None,
        as_json: Json = False,
    ) -> None:
        """Write a game as a spreadsheet, as JSON, or as a link for BG Stats."""
        if every and play_id:
            raise typer.BadParameter("give either --all or --game.")
        suffix = out.suffix.lower() if out else ""
        form = form or {".csv": Format.CSV, ".xlsx": Format.XLSX}.get(suffix, Format.JSON)
        if suffix in (".xls", ".ods") or (form == Format.XLSX) != (suffix == ".xlsx"):
            raise typer.BadParameter(
                "for a spreadsheet, give --out a name that ends in .xlsx or .csv, as its format."
            )
        from pnp.cli.game_history import export_games

        export_games(game, play_id, every, form, out, as_json)


def game_app(game: AnyGame, only: str = "") -> typer.Typer:
    """With `only` the command that is wanted, Typer is spared from reading the others."""
    app = typer.Typer()
    _add_openings(app, game)
    for verb in game.verbs.values():
        for name in (verb.name, *verb.aliases) if verb.typed else ():
            app.command(
                name,
                help=verb.help,
                hidden=name != verb.name,
                context_settings={"ignore_unknown_options": verb.numeric},
            )(_entering(game, verb.read))
    for asking in game.commands:
        app.command(asking.__name__, help=asking.__doc__)(_entering(game, asking, asks=True))
    for report in (*game.reports, status, log):
        app.command(report.__name__, help=report.__doc__)(_reporting(game, report))
    app.command("undo", help="Take back the last entry. Repeat to go further back.")(
        _entering(game, "undo")
    )
    app.command("redo", help="Bring back the entry that was last undone.")(_entering(game, "redo"))
    _add_history(app, game)
    wanted = [each for each in app.registered_commands if each.name == only]
    app.registered_commands = wanted or app.registered_commands
    return app
