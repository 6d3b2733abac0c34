"""Pixels, compressed as a PDF wants them and as suits what they show."""

import io
import zlib

from PIL import Image, ImageChops, ImageFilter

from pnp.art.drawings import Raster
from pnp.base.cache import digest

_PHOTO_QUALITY, _FINE_QUALITY = 85, 95
_FLAT_SHARE = 0.6
_FAINT = 8


def encode(image: Image.Image, dpi: float, *, grey: bool, exact: bool, fine: bool) -> Raster:
    """Compress an L, LA, RGB or RGBA image.

    Flat artwork loses nothing if its pixels are `exact`, that is, never were a JPEG. Otherwise
    it, and whatever is `fine`, gets a quality at which small coloured type stays sharp.
    """
    alpha = image.getchannel("A") if image.mode.endswith("A") else None
    if alpha and alpha.getextrema() == (255, 255):
        alpha = None
    mode = "L" if grey or image.mode.startswith("L") else "RGB"
    image = _without_fringe(image, alpha) if alpha else image
    image = image if image.mode == mode else image.convert(mode)
    flat = _is_flat(image, alpha)
    if flat and exact:
        return _raster(image, alpha, dpi, None)
    return _raster(image, alpha, dpi, _FINE_QUALITY if flat or fine else _PHOTO_QUALITY)


def _without_fringe(image: Image.Image, alpha: Image.Image) -> Image.Image:
    """Spread colour under the clear pixels, which viewers and JPEG blend into the edge."""
    image = image.convert("RGBA")
    halo = image.convert("RGBa").filter(ImageFilter.BoxBlur(4)).convert("RGBA")
    result = Image.new("RGB", image.size, "white")
    for layer, opacity in ((halo, halo.getchannel("A")), (image, alpha)):
        result.paste(layer, mask=opacity.point(lambda value: 255 * (value >= _FAINT)))
    return result


def _is_flat(image: Image.Image, alpha: Image.Image | None) -> bool:
    """Whether most visible pixels equal their neighbour, as in no photo. Samples a few rows."""
    size = image.width, min(image.height, 48)
    rows = image.resize(size, Image.Resampling.NEAREST)
    steps = ImageChops.difference(rows, ImageChops.offset(rows, 1, 0))
    steps = steps.point(lambda value: 255 * (value > 0)).convert("L")
    counts = steps.histogram(alpha.resize(size, Image.Resampling.NEAREST) if alpha else None)
    return counts[0] >= _FLAT_SHARE * sum(counts)


def _raster(
    image: Image.Image, alpha: Image.Image | None, dpi: float, quality: int | None
) -> Raster:
    """A JPEG of that `quality`, or lossless for None."""
    if quality is None:
        data = zlib.compress(image.tobytes())
    else:
        buffer = io.BytesIO()
        image.info = {}
        subsampling = "4:4:4" if quality == _FINE_QUALITY else "4:2:0"
        image.save(buffer, "JPEG", quality=quality, subsampling=subsampling, optimize=True)
        data = buffer.getvalue()
    mask = zlib.compress(alpha.tobytes()) if alpha else None
    return Raster(
        key=digest(f"{image.size} {image.mode}", data, mask or b""),
        width=image.width,
        height=image.height,
        data=data,
        encoding="flate" if quality is None else "jpeg",
        channels=1 if image.mode == "L" else 3,
        alpha=mask,
        dpi=float(dpi),
    )
