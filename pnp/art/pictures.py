"""A picture file of any kind, made ready for its box and remembered by its content."""

import hashlib
import io
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import msgspec
import PIL

from pnp.art.cropping import Window
from pnp.art.drawings import Fit, Raster, Vector
from pnp.base.cache import cached, digest
from pnp.base.errors import PnpError
from pnp.base.lengths import Size
from pnp.base.pictures import HEAD_BYTES, picture_kind

if TYPE_CHECKING:
    from PIL.Image import Image

# File times can be as coarse as two seconds, so a newer file could change and keep its time.
_SETTLED_NS = 2_500_000_000


def load_picture(
    path: Path,
    size: Size,
    fit: Fit,
    focus: tuple[float, float] = (0.5, 0.5),
    dpi: int = 300,
    grey: bool = False,
) -> Vector | Raster:
    """The picture for a box of `size`. A Vector comes back whole and in colour.

    Safe to call from several threads. Errors name no place, which the caller knows better.
    """
    window = Window(size, fit, focus, dpi)
    with _opened(path) as file:
        kind, before = _kind(file), _fingerprint(file)

        def make() -> bytes:
            drawing = _convert(file, kind, window, grey)
            if _fingerprint(file) != before:
                raise PnpError("the picture changed while it was being read. Try again.")
            pair = (drawing, None) if isinstance(drawing, Vector) else (None, drawing)
            return msgspec.msgpack.encode(pair)

        stored = cached(digest(_recipe(), _content(file, path), repr((window, grey))), make)
    drawings = msgspec.msgpack.decode(stored, type=tuple[Vector | None, Raster | None])
    return next(drawing for drawing in drawings if drawing)


def open_photo(source: Path | bytes) -> "Image":
    """An upright sRGB image at full size, in mode L or RGB, with clear parts white."""
    from PIL.Image import new

    from pnp.art.photos import whole_photo

    with _opened(source) as file:
        kind = _kind(file)
        if kind == "SVG":
            raise PnpError("this is a drawing, not a photo. Use a JPEG, PNG, WebP or HEIC.")
        photo = whole_photo(file, kind)
    if not photo.mode.endswith("A"):
        return photo
    paper = new(photo.mode.removesuffix("A"), photo.size, "white")
    paper.paste(photo, mask=photo)
    return paper


@contextmanager
def _opened(source: Path | bytes) -> Iterator[BinaryIO]:
    if isinstance(source, bytes):
        yield io.BytesIO(source)
        return
    try:
        if not source.is_file():
            raise PnpError(f'there is no picture "{source.name}". Check its name and folder.')
        with source.open("rb") as file:
            yield file
    except OSError as error:
        raise PnpError(
            f"the picture cannot be read ({error.strerror}). Close it in other programs and "
            "check that you may read it."
        ) from None


def _kind(file: BinaryIO) -> str:
    if kind := picture_kind(file.read(HEAD_BYTES)):
        return kind
    raise PnpError(
        "this file is not a picture that can be read. "
        "Save it as a JPEG, PNG, WebP, HEIC, TIFF, GIF or SVG."
    )


@cache
def _recipe() -> str:
    """What decides a result besides the file: an edit here or a new Pillow empties the cache."""
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return digest(PIL.__version__, *(source.read_bytes() for source in sources))


def _fingerprint(file: BinaryIO) -> tuple[int, int, int, int]:
    stat = os.fstat(file.fileno())
    return stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_ino


def _content(file: BinaryIO, path: Path) -> bytes:
    """A hash of the file, which is read again only if it may have changed."""

    def read() -> bytes:
        file.seek(0)
        sha = hashlib.sha256()
        while block := file.read(1 << 18):
            sha.update(block)
        return sha.digest()

    fingerprint = _fingerprint(file)
    if abs(time.time_ns() - max(fingerprint[:2])) < _SETTLED_NS:
        return read()
    return cached(digest("content", str(path.absolute()), repr(fingerprint)), read)


def _convert(file: BinaryIO, kind: str, window: Window, grey: bool) -> Vector | Raster:
    if kind != "SVG":
        from pnp.art.photos import photo_raster

        return photo_raster(file, kind, window, grey)

    from pnp.art.svg import SVG_BYTES, NeedsPixels, read_svg
    from pnp.art.svg_vector import to_vector

    file.seek(0)
    svg = read_svg(file.read(SVG_BYTES + 1))
    try:
        return to_vector(svg)
    except NeedsPixels:
        from pnp.art.svg_raster import to_raster

        return to_raster(svg, window, grey)
