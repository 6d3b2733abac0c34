"""`pnp.load`, `pnp.check` and `pnp.build`."""

from typing import Unpack

from pnp.base.errors import Problem, Problems
from pnp.deck import model
from pnp.library.options import BuildOptions, CheckOptions, DeckOptions, check_names, deck_options
from pnp.library.reading import Source, read_deck
from pnp.library.values import Card, Deck, File, Placement, Report


def load(deck: Source = "faces", **options: Unpack[DeckOptions]) -> Deck:
    """Read a bundled deck, a deck folder, a manifest, a table, a folder of pictures or dicts.

    Raises `PnpError` with all that is wrong in them.
    """
    check_names(options, DeckOptions.__annotations__)
    problems = Problems()
    read = read_deck(deck, options, problems)
    problems.raise_errors()
    cards = [Card(c.id, c.set, c.code, c.count, dict(c.fields)) for c in read.cards() if c.count]
    language = "+".join(read.languages)
    return Deck(
        read.id,
        read.title,
        language,
        cards,
        list(problems.warnings),
        problems.notes,
        read,
        deck,
        options,
    )


def _read(deck: Deck | Source, options: DeckOptions, problems: Problems) -> model.Deck:
    """A loaded deck is read again only if the options ask for it to be read another way."""
    if not isinstance(deck, Deck):
        return read_deck(deck, options, problems)
    if deck_options(options) != deck_options(deck._options):
        return read_deck(deck._source, options, problems)
    problems.add(*deck.warnings)
    for note in deck._notes:
        problems.note(note)
    return deck._read


def _loaded_with(deck: Deck | Source) -> DeckOptions:
    return deck._options if isinstance(deck, Deck) else {}


def check(deck: Deck | Source = "faces", **options: Unpack[CheckOptions]) -> list[Problem]:
    """All that is wrong with a deck, errors first, then warnings. Writes nothing."""
    from pnp.library.checking import check_deck

    check_names(options, CheckOptions.__annotations__)
    options = {**_loaded_with(deck), **options}
    problems = Problems()
    with problems.gathering():
        check_deck(_read(deck, options, problems), options, problems)
    return [*problems.errors, *problems.warnings]


def build(deck: Deck | Source = "faces", **options: Unpack[BuildOptions]) -> Report:
    """Write a deck's PDFs, all or none. The options are the flags of `pnp build`.

    Raises `PnpError` with all that stands in the way.
    """
    from pnp.library.building import build_deck
    from pnp.library.jobs import read_job

    check_names(options, BuildOptions.__annotations__)
    options = {**_loaded_with(deck), **options}
    job, problems = read_job(options), Problems()
    report = build_deck(_read(deck, options, problems), options, job, problems)
    files = [File(each.path, each.role, each.pages, each.sheets) for each in report.outputs]
    placements = [
        Placement(
            copy.card.id,
            copy.number,
            copy.card.set,
            copy.card.code,
            face,
            output.path,
            page,
            *spot.box,
            spot.rotation,
            copy.shape,
            copy.box,
        )
        for output in report.outputs
        for copy, face, page, spot in output.placements
    ]
    return Report(files, placements, list(report.warnings), [n.worded() for n in problems.notes])
