"""Pixel files opened within our own limits, with Pillow left as it was found."""

import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from typing import BinaryIO, cast

from PIL import Image, ImageFile

from pnp.base import limits
from pnp.base.errors import PnpError

_Reader = type[ImageFile.ImageFile]
_STRIP_PIXELS = 2_000_000
_BLOCK = 1 << 18


def open_image(file: BinaryIO, kind: str) -> ImageFile.ImageFile:
    """Reads the header only. `Image.open` would apply Pillow's size guard, which is below ours."""
    file.seek(0)
    image = _reader(kind)(file)
    if image.width * image.height > limits.PICTURE_PIXELS:
        raise PnpError(
            f"the picture is {image.width} by {image.height} pixels, and the limit is "
            f"{limits.PICTURE_PIXELS // 1_000_000} megapixels. Make it smaller.",
            kind="over-limit",
        )
    return image


def _reader(kind: str) -> _Reader:
    if kind != "HEIC":
        name = kind if kind == "WebP" else kind.capitalize()
        return cast(_Reader, getattr(import_module(f"PIL.{name}ImagePlugin"), f"{name}ImageFile"))
    for package in ("pi_heif", "pillow_heif"):
        with suppress(ImportError):
            return cast(_Reader, import_module(package).HeifImageFile)
    raise PnpError(
        "this is a HEIC photo, and its reader is not installed. Install pnp again with the extra "
        "[heic], or save the photo as a JPEG.",
        kind="missing-extra",
    )


def load(image: Image.Image) -> None:
    if getattr(image, "tile", None) and (tile_size := getattr(image, "_tile_size", None)):
        # The TIFF reader applies the size guard again, unless it is handed the memory.
        image.im = Image.new(image.mode, tile_size, None).im
    image.load()


def strips(image: Image.Image, file: BinaryIO, multiple: int) -> Iterator[Image.Image]:
    """The picture from the top down, in strips whose height is a `multiple` but for the last."""
    rows = multiple * max(1, _STRIP_PIXELS // (image.width * multiple))
    tiles = [tile.args for tile in getattr(image, "tile", [])]
    plain = image.mode in ("L", "LA", "P", "RGB", "RGBA") and not image.info.get("interlace")
    if image.format == "PNG" and plain and tiles == [image.mode]:
        yield from _png_strips(image, file, rows)
        return
    load(image)
    for top in range(0, image.height, rows):
        yield image.crop((0, top, image.width, min(top + rows, image.height)))


def _png_strips(image: Image.Image, file: BinaryIO, rows: int) -> Iterator[Image.Image]:
    """Pillow decodes a PNG only whole, at four bytes a pixel, so it is fed one strip at a time."""
    stride = 1 + image.width * len(image.getbands())
    blocks, inflater = _png_pixel_blocks(image, file), zlib.decompressobj()
    above = bytes(stride)
    for top in range(0, image.height, rows):
        height = min(rows, image.height - top)
        # A row is stored as its difference from the one above, so that one goes first.
        data = bytearray(above)
        while wanted := stride * (height + 1) - len(data):
            block = inflater.unconsumed_tail or next(blocks, None)
            if not (more := inflater.decompress(block or b"", wanted)) and block is None:
                raise EOFError
            if inflater.eof and len(more) < wanted:
                raise EOFError
            data += more
        size = image.width, height + 1
        strip = Image.frombytes(image.mode, size, zlib.compress(data, 0), "zip", image.mode)
        above = b"\0" + strip.crop((0, height, *size)).tobytes()
        strip = strip.crop((0, 1, *size))
        if image.palette:
            strip.putpalette(image.palette.palette, image.palette.rawmode or "RGB")
        strip.info = image.info
        yield strip
    for _ in blocks:
        pass


def _png_pixel_blocks(image: Image.Image, file: BinaryIO) -> Iterator[bytes]:
    """Also notes which way is up, which may be said after the pixels."""
    file.seek(8)
    while len(head := file.read(8)) == 8:
        length, name = struct.unpack(">I4s", head)
        end = file.tell() + length
        if name == b"eXIf":
            image.info["exif"] = file.read(min(length, _BLOCK))
        while name == b"IDAT" and (block := file.read(min(_BLOCK, end - file.tell()))):
            yield block
        file.seek(end + 4)
