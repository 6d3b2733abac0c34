"""The font that a template names: ours, a deck's file, or one installed on this computer."""

from pathlib import Path
from typing import NamedTuple, cast

from pnp.base.errors import PnpError, did_you_mean
from pnp.render.finding import find_file
from pnp.render.scope import Scope
from pnp.render.sketch import Sketch
from pnp.typeset.fonts import (
    FILE_SUFFIXES,
    WEB_SUFFIXES,
    FontFile,
    faces_in,
    fonts_in,
    users_font_folder,
)

_ADVICE = 'Use "serif" or "sans", or put the font\'s file in the deck\'s fonts folder.'


class ChosenFont(NamedTuple):
    font: str
    """As in a `TextStyle`."""
    face: int = 0
    family: tuple[Path, ...] = ()


def font_named(name: str, weight: int, scope: Scope, sketch: Sketch) -> ChosenFont:
    if (bundled := name.strip().lower() or "serif") in ("serif", "sans"):
        return ChosenFont(bundled)
    found = sketch.supplies.found
    if (key := ("font", name, weight)) not in found:
        try:
            found[key] = _chosen(name.strip(), weight, scope, sketch)
            sketch.supplies.files.add(Path(found[key].font))
        except PnpError as error:
            found[key] = error
    if isinstance(found[key], PnpError):
        raise PnpError.of(found[key].problems)
    return cast(ChosenFont, found[key])


def _chosen(name: str, weight: int, scope: Scope, sketch: Sketch) -> ChosenFont:
    folders = [each for folder in scope.deck.folders for each in (folder, folder / "fonts")]
    try:
        path = find_file(name, folders, "font", _ADVICE)
    except PnpError:
        if "/" in name or name.lower().endswith(FILE_SUFFIXES + WEB_SUFFIXES):
            raise
        return _by_name(name, weight, sketch)
    if path.suffix.lower() in (".ttc", ".otc"):
        _note_other_families(path, sketch)
    return ChosenFont(str(path))


def _note_other_families(path: Path, sketch: Sketch) -> None:
    first, *others = dict.fromkeys(face.family for face in faces_in(FontFile.as_now(path)))
    if others := list(filter(None, others)):
        sketch.supplies.problems.note(
            f"{path.name} holds several fonts, and the first is used: {first}. For another, keep "
            f"the file in the fonts folder and give its name as the font: {', '.join(others[:8])}."
        )


def _by_name(name: str, weight: int, sketch: Sketch) -> ChosenFont:
    from pnp.typeset import named_fonts

    own, users = sketch.supplies.fonts, fonts_in(users_font_folder())
    found = named_fonts.font_among(name, weight, own) or named_fonts.shipped_font(name, weight)
    if not found:
        found = named_fonts.font_among(name, weight, users)
        found = found or named_fonts.installed_font(name, weight)
        if not found:
            hint = did_you_mean(name, named_fonts.family_names([*own, *users]))
            hint = hint if hint.startswith("Did") else _ADVICE
            raise PnpError(f'there is no font "{name}". {hint}', kind="missing-font")
        sketch.supplies.problems.note(
            f'The font "{name}" is installed on this computer, so the deck prints only where it '
            f"is too. To let the deck travel, copy {found.path} to its fonts folder."
        )
    return ChosenFont(str(found.path), found.face, found.family)
