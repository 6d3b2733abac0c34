"""Photos and other pixel files, decoded upright and in sRGB."""

import io
import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, BinaryIO

from PIL import Image

from pnp.art.cropping import Crop, Framed, Window
from pnp.art.cut_outs import is_cut_by, with_square_corners
from pnp.art.decoders import load, open_image, strips
from pnp.art.rasters import encode
from pnp.base.errors import PnpError

if TYPE_CHECKING:
    from PIL.ImageCms import ImageCmsTransform

_ORIENTATION = 0x0112
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_SIDEWAYS = (5, 6, 7, 8)
_HUGE_PIXELS = 30_000_000
_ONE_HUGE_AT_A_TIME = threading.Lock()


def whole_photo(file: BinaryIO, kind: str, most_pixels: int | None = None) -> Image.Image:
    """Mode L, LA, RGB or RGBA, at full size unless that is over `most_pixels`."""
    with _decoding(kind):
        image = open_image(file, kind)
        scale = min(1, math.sqrt(most_pixels / math.prod(image.size))) if most_pixels else 1
        stored = image.size
        with _in_turn(image, scale):
            photo, _ = _upright(image, file, scale, stored)
            if most_pixels and (over := math.prod(photo.size) / most_pixels) > 1:
                width, height = (max(1, int(side / math.sqrt(over))) for side in photo.size)
                photo = photo.resize((width, height), Image.Resampling.BICUBIC)
        photo = _to_srgb(photo, image.info.get("icc_profile"))
    photo.info = {}
    return photo


def framed_photo(file: BinaryIO, kind: str, window: Window, grey: bool) -> Framed:
    with _decoding(kind):
        image = open_image(file, kind)
        stored = image.size
        # Other formats may say which way is up only after their pixels.
        known = [_turned(stored, _orientation(image))] if kind == "JPEG" else []
        scale = max(
            window.turned_for(*at).crop(*at).scale for at in known or (stored, stored[::-1])
        )
        with _in_turn(image, scale):
            photo, full = _upright(image, file, scale, stored)
            suited = window.turned_for(*full)
            if window.spares_cut_outs and is_cut_by(photo, suited.crop(*full).shares):
                suited = replace(suited, fit="whole")
            crop = suited.crop(*full)
            photo = _cropped(photo, crop)
            profile = image.info.get("icc_profile")
            del image
        photo = _to_srgb(photo, profile)
    if window.bleeds:
        photo = with_square_corners(photo)
    # A finished card has its box's shape and is nearer print size than a camera's photo.
    lossless = kind in ("PNG", "GIF", "TIFF", "BMP")
    same_shape = 0.9 < full[0] / full[1] / (suited.size.width / suited.size.height) < 1.1
    finished = crop.scale > 0.9 or (same_shape and crop.scale > (0.24 if lossless else 0.4))
    raster = encode(photo, crop.dpi, grey=grey, exact=lossless or kind == "WebP", fine=finished)
    return Framed(None, raster, crop.shares, crop.size, suited.size != window.size)


@contextmanager
def _in_turn(image: Image.Image, scale: float) -> Iterator[None]:
    """Asks a JPEG for no more pixels than `scale` needs, and waits if it is huge even so."""
    image.draft(None, (math.ceil(image.width * scale), math.ceil(image.height * scale)))
    with _ONE_HUGE_AT_A_TIME if math.prod(image.size) > _HUGE_PIXELS else nullcontext():
        yield


def _cropped(photo: Image.Image, crop: Crop) -> Image.Image:
    left, top, right, bottom = crop.shares
    box = left * photo.width, top * photo.height, right * photo.width, bottom * photo.height
    if crop.scale < 1:
        if photo.mode.endswith("A") and math.prod(photo.size) > _HUGE_PIXELS:
            # To resample a part of a picture with clear pixels, Pillow would copy all of it.
            photo = photo.crop((int(box[0]), int(box[1]), math.ceil(box[2]), math.ceil(box[3])))
            box = 0, 0, *photo.size
        return photo.resize(crop.pixels, Image.Resampling.BICUBIC, box, reducing_gap=3)
    width, height = crop.pixels
    x, y = min(round(box[0]), photo.width - width), min(round(box[1]), photo.height - height)
    return photo.crop((x, y, x + width, y + height))


@contextmanager
def _decoding(kind: str) -> Iterator[None]:
    try:
        yield
    except PnpError:
        raise
    except (MemoryError, Image.DecompressionBombError):
        raise PnpError(
            "there is not enough memory for this picture. Make it smaller.", kind="over-limit"
        ) from None
    except Exception:  # Decoders raise errors of a dozen kinds for a damaged file.
        raise PnpError(
            f"the {kind} picture is damaged or incomplete. Copy it again from the original, or "
            "open it and save it as a JPEG or PNG.",
            kind="bad-picture",
        ) from None


def _orientation(image: Image.Image) -> int:
    with suppress(Exception):  # Damaged metadata is no reason to refuse sound pixels.
        # A PNG's own method would load every pixel to look behind them.
        return int(Image.Image.getexif(image).get(_ORIENTATION, 1))
    return 1


def _turned(size: tuple[int, int], orientation: int) -> tuple[int, int]:
    return (size[1], size[0]) if orientation in _SIDEWAYS else size


def _upright(
    image: Image.Image, file: BinaryIO, scale: float, stored: tuple[int, int]
) -> tuple[Image.Image, tuple[int, int]]:
    """Loaded and turned, with at least `scale` of the `stored` size; and that size, turned."""
    factor = int(image.width / stored[0] / scale)
    if factor > 1 and math.prod(image.size) > _HUGE_PIXELS:
        photo = _reduced(image, file, factor)
    else:
        load(image)
        photo = _eight_bit(image)
    orientation = _orientation(image)
    full = _turned(stored if image.format == "JPEG" else image.size, orientation)
    return (photo.transpose(_TURNS[orientation]) if orientation in _TURNS else photo), full


def _reduced(image: Image.Image, file: BinaryIO, factor: int) -> Image.Image:
    """Strip by strip, since turning or resampling it whole would copy it whole."""
    parts = [_eight_bit(strip).reduce(factor) for strip in strips(image, file, factor)]
    photo = Image.new(parts[0].mode, (parts[0].width, sum(part.height for part in parts)))
    for number, part in enumerate(parts):
        photo.paste(part, (0, number * parts[0].height))
    return photo


def _eight_bit(image: Image.Image) -> Image.Image:
    """In a mode that can be resampled."""
    if image.mode == "F":
        image = image.point(lambda value: value * 255).convert("L")
    elif image.mode.startswith("I"):
        clear, deep = image.info.get("transparency"), image.convert("I")
        image = deep.point([(value + 128) // 257 for value in range(65536)], "L")
        if clear is not None:
            image.putalpha(deep.point([255 * (value != clear) for value in range(65536)], "L"))
    elif image.has_transparency_data and image.mode not in ("LA", "RGBA"):
        image = image.convert("LA" if image.mode == "L" else "RGBA")
    elif image.mode not in ("L", "LA", "RGB", "RGBA", "CMYK"):
        image = image.convert("L" if image.mode == "1" else "RGB")
    return image


def _to_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    mode = image.mode.removesuffix("A")
    transform = _transform(profile, mode) if isinstance(profile, bytes) else None
    if transform is None:
        return image.convert("RGB") if mode == "CMYK" else image
    converted = transform.apply(image.convert(mode))
    if mode == "L":
        converted = converted.convert("L")
    if mode != image.mode:
        converted.putalpha(image.getchannel("A"))
    return converted


@lru_cache(maxsize=16)
def _transform(profile: bytes, mode: str) -> "ImageCmsTransform | None":
    """None for sRGB itself, and for a damaged profile, which viewers ignore too."""
    from PIL import ImageCms

    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        if ImageCms.getProfileDescription(source).startswith("sRGB"):
            return None
        # lcms's shortcuts for grey lose the darkest tones.
        flags = ImageCms.Flags.NOOPTIMIZE if mode == "L" else ImageCms.Flags.NONE
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.buildTransform(source, srgb, mode, "RGB", flags=flags)
    except (OSError, ImageCms.PyCMSError):
        return None
