"""`pnp locale`: send a deck's words to a translator, take them back, and see what is left."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pnp.base.errors import Problems
from pnp.base.files import place_of
from pnp.base.phrases import counted
from pnp.base.terminal import printable
from pnp.cli.options import DeckArgument, Encoding, Json, Translations
from pnp.cli.output import show_json, show_warnings

if TYPE_CHECKING:
    from pnp.library.translating import Status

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
    """Write a table of all there is to translate: cards, rules, boards and pages."""
    from pnp.deck.exchange import Exchange
    from pnp.deck.languages import normalise_language
    from pnp.library.translating import export_words

    problems = Problems()
    code = normalise_language(language)
    out = out or Path(f"{code}.csv")
    exported = export_words(Exchange(deck, problems, encoding), code, out, problems)
    show_warnings(problems.warnings)
    print(f"Wrote {counted(exported.texts, 'text')} to {out}.")
    if exported.pages:
        print(f"Below them are {exported.pages:,} for the phones and other pages, which can wait.")
    if exported.earlier:
        print(f"Its translations were kept. The file as it was: {place_of(exported.earlier)}")
    print("Fill in the translations, then print them with:")
    print(f"  pnp build {_quoted(deck)} --lang {code} --translations {_quoted(str(out))}")
    print(f"To keep them{', and see them on the phones' if exported.pages else ''}:")
    print(f"  pnp locale import {_quoted(deck)} {_quoted(str(out))} --lang {code}")


def _quoted(argument: str) -> str:
    return f'"{argument}"' if " " in argument else argument


@locale.command("import")
def import_(
    deck: Annotated[str, typer.Argument(metavar="DECK", help="The deck it was exported from.")],
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The translated table or PO file.")],
    language: Annotated[str | None, _LANGUAGE] = None,
    encoding: Encoding = None,
) -> None:
    """Keep a translation, so that --lang alone finds it and the pages use it."""
    from pnp.deck.exchange import Exchange
    from pnp.deck.languages import language_in_name, normalise_language
    from pnp.library.translating import import_words, measure

    problems = Problems()
    code = normalise_language(language) if language else language_in_name(file)
    imported = import_words(Exchange(deck, problems, encoding), code, file, problems)
    merge = imported.deck
    if merge.added or merge.changed:
        print(f"{merge.added:,} new and {merge.changed:,} changed, in {place_of(merge.file)}.")
    elif not imported.pages:
        print(f"{file} has no translation that the deck lacks.")
    if merge.earlier:
        print(f"That file as it was before: {place_of(merge.earlier)}")
    if imported.pages:
        print(f"{counted(imported.pages, 'text')} for the pages, in {place_of(imported.catalog)}.")
    for key, why in (measure(deck, {"lang": code, "encoding": encoding}, problems) or {}).items():
        problems.warn(f"{key} is too long: {why}", kind="text-too-long")
    show_warnings(problems.warnings)


def _document(status: "Status") -> dict[str, object]:
    ids = {
        "missing": status.deck.missing,
        "out_of_date": status.deck.out_of_date,
        "too_long": [*(status.too_long or ())],
    }
    counts: dict[str, int | None] = {name: len(keys) for name, keys in ids.items()}
    if status.too_long is None:
        counts["too_long"] = None
    pages = {"pages_done": status.pages_done, "pages_missing": status.pages_missing}
    return {
        "language": status.language,
        "done": len(status.deck.done),
        **counts,
        **pages,
        "ids": ids,
    }


def _details(status: "Status", listed: bool) -> list[str]:
    lines = [f"Missing: {key}" for key in status.deck.missing if listed]
    lines += [f"Out of date: {key}" for key in status.deck.out_of_date if listed]
    long = status.too_long or {}
    return lines + [f"Too long in {status.language}: {key}: {why}" for key, why in long.items()]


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
    from pnp.deck.languages import language_in_name, normalise_language
    from pnp.library.translating import status_of

    if translations and not language:
        language = language_in_name(translations)
    problems = Problems()
    exchange = Exchange(deck, problems, encoding)
    codes = [normalise_language(language)] if language else exchange.languages
    statuses = [status_of(exchange, code, translations, problems) for code in codes]
    entries = list(map(_document, statuses))
    show_warnings(problems.warnings)
    problems.raise_errors()
    if as_json:
        show_json(
            {"deck": exchange.deck.id, "source": exchange.deck.language, "languages": entries}
        )
    elif entries:
        _show_table(entries)
        for line in (line for each in statuses for line in _details(each, bool(language))):
            print(printable(line))
    else:
        print(f"No translations yet. Start one with: pnp locale export {_quoted(deck)} --lang es")


def _show_table(entries: list[dict[str, object]]) -> None:
    has_pages = entries[0]["pages_done"] or entries[0]["pages_missing"]
    columns = _COLUMNS | ({"pages_missing": "Pages to do"} if has_pages else {})
    print(f"{'Language':10}" + "".join(f"{heading:>13}" for heading in columns.values()))
    for entry in entries:
        cells = ("?" if entry[name] is None else entry[name] for name in columns)
        print(f"{entry['language']:10}" + "".join(f"{cell:>13}" for cell in cells))
