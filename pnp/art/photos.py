"""Photos and other pixel files, decoded upright and in sRGB."""

import io
import math
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import cache, lru_cache
from typing import TYPE_CHECKING, BinaryIO

from PIL import Image

from pnp.art.cropping import Crop, Window
from pnp.art.drawings import Raster
from pnp.art.rasters import encode
from pnp.base import limits
from pnp.base.errors import PnpError

if TYPE_CHECKING:
    from PIL.ImageCms import ImageCmsTransform

# Our own limit is checked instead, and damaged metadata is dropped in any case.
Image.MAX_IMAGE_PIXELS = None
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.")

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


def whole_photo(file: BinaryIO, kind: str) -> Image.Image:
    """Mode L, LA, RGB or RGBA, at full size."""
    with _decoding(kind):
        image = _open(file, kind)
        photo = _to_srgb(_upright(image), image.info.get("icc_profile"))
    photo.info = {}
    return photo


def photo_raster(file: BinaryIO, kind: str, window: Window, grey: bool) -> Raster:
    with _decoding(kind):
        image = _open(file, kind)
        # Other formats say which way is up only once loaded, and cannot be decoded smaller.
        if kind == "JPEG":
            sideways = _orientation(image) in _SIDEWAYS
            full = (image.height, image.width) if sideways else image.size
            scale = window.crop(*full).scale
            image.draft(None, (math.ceil(image.width * scale), math.ceil(image.height * scale)))
        with _ONE_HUGE_AT_A_TIME if math.prod(image.size) > _HUGE_PIXELS else nullcontext():
            photo = _upright(image)
            if kind != "JPEG":
                full = photo.size
            crop = window.crop(*full)
            photo = _cropped(photo, crop)
            profile = image.info.get("icc_profile")
            del image
        photo = _to_srgb(photo, profile)
    # A finished card has its box's shape and is nearer print size than a camera's photo.
    lossless = kind in ("PNG", "GIF", "TIFF")
    same_shape = 0.9 < full[0] / full[1] / (window.size.width / window.size.height) < 1.1
    finished = crop.scale > 0.9 or (same_shape and crop.scale > (0.24 if lossless else 0.4))
    return encode(photo, crop.dpi, grey=grey, exact=kind not in ("JPEG", "HEIC"), fine=finished)


def _cropped(photo: Image.Image, crop: Crop) -> Image.Image:
    left, top, right, bottom = crop.shares
    box = left * photo.width, top * photo.height, right * photo.width, bottom * photo.height
    if crop.scale < 1:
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
    except MemoryError:
        raise PnpError("there is not enough memory for this picture. Make it smaller.") from None
    except Exception:  # Decoders raise errors of a dozen kinds for a damaged file.
        raise PnpError(
            f"the {kind} picture is damaged or incomplete. Copy it again from the original, or "
            "open it and save it as a JPEG or PNG."
        ) from None


@cache
def _register_heic() -> None:
    from pi_heif import register_heif_opener

    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


def _open(file: BinaryIO, kind: str) -> Image.Image:
    """Reads the header only."""
    if kind == "HEIC":
        _register_heic()
    file.seek(0)
    image = Image.open(file, formats=["HEIF" if kind == "HEIC" else kind.upper()])
    if image.width * image.height > limits.PICTURE_PIXELS:
        raise PnpError(
            f"the picture is {image.width} by {image.height} pixels, and the limit is "
            f"{limits.PICTURE_PIXELS // 1_000_000} megapixels. Make it smaller."
        )
    return image


def _orientation(image: Image.Image) -> int:
    with suppress(Exception):  # Damaged metadata is no reason to refuse sound pixels.
        return int(image.getexif().get(_ORIENTATION, 1))
    return 1


def _upright(image: Image.Image) -> Image.Image:
    """Loaded and turned, in a mode of 8-bit samples that can be resampled."""
    image.load()
    turn = _TURNS.get(_orientation(image))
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
    return image if turn is None else image.transpose(turn)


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
