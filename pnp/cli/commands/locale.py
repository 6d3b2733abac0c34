"""`pnp locale`: send a deck's words to a translator, take them back, and see what is left."""

from pathlib import Path
from typing import Annotated

import typer

from pnp.base.errors import PnpError, Problems
from pnp.base.files import place_of
from pnp.cli.options import DeckArgument, Encoding, Json, Translations
from pnp.cli.output import counted, printable, show_json, show_warnings

app = typer.Typer()
locale = typer.Typer(no_args_is_help=True, help="Translate a deck.")
app.add_typer(locale, name="locale")

_LANGUAGE = typer.Option("--lang", metavar="CODE", help="A language such as es or pt-BR.")
_COLUMNS = {
    "done": "Done",
    "missing": "Missing",
    "out_of_date": "Out of date",
    "too_long": "Too long",
}


@locale.command()
def export(
    language: Annotated[str, _LANGUAGE],
    deck: DeckArgument = "faces",
    out: Annotated[
        Path | None,
        typer.Option("--out", metavar="FILE", help="A .csv, .xlsx or .po file. Default: CODE.csv."),
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Write a table of all there is to translate."""
    from pnp.deck.exchange import Exchange
    from pnp.deck.languages import normalise_language

    problems = Problems()
    code = normalise_language(language)
    out = out or Path(f"{code}.csv")
    texts, earlier = Exchange(deck, problems, encoding).export(code, out)
    show_warnings(problems.warnings)
    print(f"Wrote {counted(texts, 'text')} to {out}.")
    if earlier:
        print(f"Its translations were kept. The file as it was: {place_of(earlier)}")
    print("Fill in the translations, then print them with:")
    print(f"  pnp build {_quoted(deck)} --lang {code} --translations {_quoted(str(out))}")


def _quoted(argument: str) -> str:
    return f'"{argument}"' if " " in argument else argument


@locale.command("import")
def import_(
    deck: Annotated[str, typer.Argument(metavar="DECK", help="The deck it was exported from.")],
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The translated table or PO file.")],
    language: Annotated[str, _LANGUAGE],
    encoding: Encoding = None,
) -> None:
    """Keep a translation, so that --lang alone finds it."""
    from pnp.deck.exchange import Exchange
    from pnp.deck.languages import normalise_language

    problems = Problems()
    code = normalise_language(language)
    merge = Exchange(deck, problems, encoding).merge(file, code)
    if merge.added or merge.changed:
        print(f"{merge.added:,} new and {merge.changed:,} changed, in {place_of(merge.file)}.")
    else:
        print(f"{file} has no translation that the deck lacks.")
    if merge.earlier:
        print(f"That file as it was before: {place_of(merge.earlier)}")
    for key, reason in (_too_long(deck, code, None, encoding, problems) or {}).items():
        problems.warn(f"{key} is too long: {reason}")
    show_warnings(problems.warnings)


def _too_long(
    name: str, language: str, file: Path | None, encoding: str | None, problems: Problems
) -> dict[str, str] | None:
    """None when it cannot be measured, as when the language's fonts are not installed."""
    from pnp.deck.load import load_deck
    from pnp.publish.checks import too_long

    try:
        return too_long(load_deck(name, language=language, translations=file, encoding=encoding))
    except PnpError as error:
        problems.warn(f"The {language} texts were not measured. {error.messages[0]}")
        return None


@locale.command()
def status(
    deck: DeckArgument = "faces",
    language: Annotated[str | None, _LANGUAGE] = None,
    translations: Translations = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Count what is done, missing, out of date and too long. --lang lists them."""
    from pnp.deck.exchange import Exchange
    from pnp.deck.languages import normalise_language

    if translations and not language:
        raise PnpError(f"Say which language {translations.name} is in, like --lang es.")
    problems = Problems()
    exchange = Exchange(deck, problems, encoding)
    entries: list[dict[str, object]] = []
    details: list[str] = []
    for code in [normalise_language(language)] if language else exchange.languages:
        progress = exchange.progress(code, translations)
        overflowing = _too_long(deck, code, translations, encoding, problems)
        translated = {*progress.done, *progress.out_of_date}
        long = {key: why for key, why in (overflowing or {}).items() if key in translated}
        ids = {
            "missing": progress.missing,
            "out_of_date": progress.out_of_date,
            "too_long": [*long],
        }
        counts: dict[str, int | None] = {name: len(keys) for name, keys in ids.items()}
        if overflowing is None:
            counts["too_long"] = None
        entries.append({"language": code, "done": len(progress.done), **counts, "ids": ids})
        if language:
            details += [f"Missing: {key}" for key in progress.missing]
            details += [f"Out of date: {key}" for key in progress.out_of_date]
        details += [f"Too long in {code}: {key}: {why}" for key, why in long.items()]
    show_warnings(problems.warnings)
    problems.raise_errors()
    if as_json:
        show_json(
            {"deck": exchange.deck.id, "source": exchange.deck.language, "languages": entries}
        )
    elif entries:
        _show_table(entries)
        for line in details:
            print(printable(line))
    else:
        print(f"No translations yet. Start one with: pnp locale export {_quoted(deck)} --lang es")


def _show_table(entries: list[dict[str, object]]) -> None:
    print(f"{'Language':10}" + "".join(f"{heading:>13}" for heading in _COLUMNS.values()))
    for entry in entries:
        cells = ("?" if entry[name] is None else entry[name] for name in _COLUMNS)
        print(f"{entry['language']:10}" + "".join(f"{cell:>13}" for cell in cells))
