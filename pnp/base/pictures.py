"""Telling a picture from other files by its first bytes, whatever it is called."""

import re
from pathlib import Path

HEAD_BYTES = 16_384
"""Enough to get past the comments and declarations that drawing programs put before `<svg`."""

PICTURE_SUFFIXES = (
    ".jpg", ".jpeg", ".png", ".webp", ".heic", ".avif", ".bmp", ".tif", ".tiff", ".gif", ".svg",
)  # fmt: skip

_SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG\r\n\x1a\n",
    "WebP": rb"RIFF....WEBP",
    "HEIC": rb"....ftyp(?:hei[cxms]|hev[cxms]|m[is]f1(?!.{0,32}avi[fs]))",
    "AVIF": rb"....ftyp(?:avi[fs]|m[is]f1.{0,32}avi[fs])",
    # Its header's size too, or a list that starts with BMW would be a picture.
    "BMP": rb"BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\x00\x00\x00",
    "TIFF": rb"II[*+]\x00|MM\x00[*+]",
    "GIF": rb"GIF8[79]a",
}
_SVG = (
    r"(?>\s+|<\?.*?\?>|<!--.*?-->)*+"
    r"(?:<!DOCTYPE\s+(?:\w+:)?svg\b|<(?:\w+:)?svg[\s>/])"
)


def picture_kind(head: bytes) -> str | None:
    """JPEG, PNG, WebP, HEIC, AVIF, BMP, TIFF, GIF or SVG, for a file that starts with `head`."""
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            return kind
    encoding = "utf-16" if head[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
    text = head[:HEAD_BYTES].decode(encoding, "replace")
    return "SVG" if re.match(_SVG, text, re.DOTALL) else None


def is_picture(path: Path) -> bool:
    """False also for a folder, a pipe, or a file that cannot be read."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return picture_kind(file.read(HEAD_BYTES)) is not None
    except (OSError, ValueError):
        return False
