"""`pnp new`: start a deck of your own."""

from pathlib import Path
from typing import Annotated

import typer

from pnp.base.errors import Problems
from pnp.base.terminal import printable
from pnp.cli.options import Encoding
from pnp.cli.output import show_notes, show_warnings

app = typer.Typer()

Folder = Annotated[
    Path, typer.Argument(metavar="DIR", help="A new or empty folder, or your folder of photos.")
]
Source = Annotated[
    str | None,
    typer.Option(
        "--from",
        metavar="DECK",
        help="faces or face-crime for your own edition; a table or a folder of pictures; or a "
        "look: fantasy, party, flash, trivia or tokens.",
    ),
]
Photos = Annotated[
    list[Path] | None,
    typer.Option(metavar="FOLDER", help="Your photos. Each folder inside becomes a set of faces."),
]
Traits = Annotated[
    Path | None,
    typer.Option(
        metavar="TABLE", help="For Face Crime: a row for each suspect, a column for each question."
    ),
]
Children = Annotated[
    bool, typer.Option("--children", help="For Faces: only impressions that suit a class.")
]


@app.command()
def new(
    folder: Folder,
    more: Annotated[list[Path] | None, typer.Argument(metavar="[PHOTOS]", hidden=True)] = None,
    source: Source = None,
    photos: Photos = None,
    traits: Traits = None,
    children: Children = False,
    look: Annotated[
        str | None, typer.Option(metavar="NAME", help="A ready-made look for your table.")
    ] = None,
    title: Annotated[
        str | None, typer.Option(metavar="WORDS", help="For the backs, the box and the rules.")
    ] = None,
    dedication: Annotated[
        str | None, typer.Option(metavar="WORDS", help="For the back of the tuck box.")
    ] = None,
    lang: Annotated[
        str | None, typer.Option(metavar="CODE", help="The deck's language, like de.")
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Start a deck, or your own edition of a game.

    From photos: pnp new family --from faces --photos FOLDER
    """
    from pnp.deck.decoding import Reading
    from pnp.deck.manifests import name_of
    from pnp.deck.starters import Wishes
    from pnp.games.starters import start_deck

    problems, folders = Problems(), [*(photos or ()), *(more or ())]
    wishes = Wishes(folders, traits, children, look, title, dedication, lang)
    names = start_deck(folder, source, Reading(problems, lang or "en", encoding), wishes)
    print(printable(f"Made {folder}, with {', '.join(names)}."))
    show_notes(problems.notes)
    show_warnings(problems.warnings)
    name = name_of(folder.resolve())
    _look_at_photos(folder.resolve(), name)
    print("deck.toml says what to edit. Then print it with:")
    print(printable(f"  pnp build {name}"))


def _look_at_photos(folder: Path, name: str) -> None:
    """Frame a game's photos if that takes no download, and say what would spoil the game."""
    from pnp.art.face_finder import is_installed, saved_model
    from pnp.cli.commands.crop import crop_photos
    from pnp.deck.load import load_deck
    from pnp.games import check_deck
    from pnp.library.face_crops import own_photos

    deck = load_deck(str(folder), problems=Problems())
    if not (deck.game and (photos := own_photos(deck, Problems()))):
        return
    if is_installed() and (model := saved_model()):
        crop_photos(deck, photos, model, Problems())
        deck = load_deck(str(folder), problems=Problems())
    else:
        print(printable(f"To frame each face, and split group photos: pnp crop {name}"))
    problems = Problems()
    check_deck(deck, None, problems)
    show_warnings((*problems.errors, *problems.warnings))
