"""Exports from their options: images, a table for Tabletop Simulator, and a site."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import get_args

from pnp.base.errors import PnpError, Problems, in_option
from pnp.deck.model import Deck
from pnp.library.building import unheard
from pnp.library.jobs import read_look, read_site
from pnp.library.options import Length, PartOptions, contradiction, read_choice, read_length
from pnp.library.reading import is_translated, select_part, shelve
from pnp.publish.build import Progress, stem_of
from pnp.publish.exporting import Export, exporting
from pnp.publish.png_export import CardImage, Imaging, Layout, export_png
from pnp.publish.shops import SHOPS

_DPI = range(10, 2401)


class ExportOptions(PartOptions, total=False):
    out: str | PathLike[str] | None
    dpi: int | None
    bleed: Length | None
    preset: str | None
    layout: Layout
    url: str | None


@dataclass(frozen=True, slots=True)
class Exported:
    folder: Path
    files: tuple[Path, ...]
    start: Path | None = None
    """The file to open first: the table, or the site's index."""
    images: tuple[CardImage, ...] = ()


@contextmanager
def _exporting(
    kind: str, deck: Deck, options: ExportOptions, problems: Problems, progress: Progress
) -> Iterator[Export]:
    look = read_look(options, max(options.get("dpi") or 0, 300))
    selection = select_part(deck, options, problems)
    folder = options.get("out") or f"output/{stem_of(selection, is_translated(options))}-{kind}"
    with exporting(selection, look, Path(folder), problems, progress) as export:
        yield export
    shelve(deck, options)


def _read_imaging(options: ExportOptions) -> Imaging:
    preset, bleed, dpi = options.get("preset"), options.get("bleed"), options.get("dpi") or 300
    if preset and bleed:
        raise contradiction("preset", "bleed", "both set the bleed. Give one.")
    if dpi not in _DPI:
        raise PnpError(f"give {_DPI[0]} to {_DPI[-1]}.", in_option("dpi", dpi), kind="bad-option")
    shop = SHOPS[read_choice("preset", preset, SHOPS)] if preset else None
    layout = read_choice("layout", options.get("layout", "flat"), get_args(Layout))
    return Imaging(
        dpi, shop.bleed if shop else read_length("bleed", bleed or 0, 0, 10), shop, layout
    )


def export_images(
    deck: Deck, options: ExportOptions, problems: Problems, progress: Progress = unheard
) -> Exported:
    imaging = _read_imaging(options)
    kind = "shop" if imaging.layout == "shop" else "png"
    with _exporting(kind, deck, options, problems, progress) as export:
        images = export_png(export, imaging)
    return Exported(export.folder, tuple(export.files), images=tuple(images))


def export_table(
    deck: Deck, options: ExportOptions, problems: Problems, progress: Progress = unheard
) -> Exported:
    from pnp.publish.tabletop.table import export_tts

    if url := options.get("url"):
        # A folder's name may have spaces, which an address writes as %20.
        url = read_site("url", url.strip().replace(" ", "%20"))
    with _exporting("tts", deck, options, problems, progress) as export:
        table = export_tts(export, url)
    return Exported(export.folder, tuple(export.files), table)


def export_pages(
    deck: Deck, options: ExportOptions, problems: Problems, progress: Progress = unheard
) -> Exported:
    from pnp.publish.site_export import export_site

    with _exporting("site", deck, options, problems, progress) as export:
        index = export_site(export)
    return Exported(export.folder, tuple(export.files), index)
