"""Names for the files and folders that a page sends, which can lead nowhere else."""

import re
import unicodedata
from pathlib import Path, PurePath

from pnp.base.errors import Place, PnpError
from pnp.base.pictures import HEAD_BYTES, PICTURE_SUFFIXES, picture_kind
from pnp.studio.history import Draft

_LONGEST_STEM = 60
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def plain_name(text: str, otherwise: str) -> str:
    """`text` as a name that every system takes for one file, and that hides nothing."""
    letters = (" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in text)
    name = re.sub(r'[\s<>:"/\\|?*]+', " ", unicodedata.normalize("NFC", "".join(letters)))
    name = name.strip(" .~")[:_LONGEST_STEM].strip(" .") or otherwise
    return f"_{name}" if _DEVICES.fullmatch(name) else name


def split_name(file: str) -> tuple[str, str]:
    name = PurePath(re.split(r"[/\\]", file)[-1] or "-")
    return plain_name(name.stem, "picture"), name.suffix


def store_picture(draft: Draft, folder: Path, file: str, data: bytes) -> Path:
    """Under its own name if that is free, and never over another picture."""
    if (kind := picture_kind(data[:HEAD_BYTES])) is None:
        raise PnpError(
            "this is not a picture that pnp reads. Save it as JPEG or PNG.",
            Place(file),
            kind="bad-picture",
        )
    stem, suffix = split_name(file)
    path = folder / (stem + (suffix if suffix.lower() in PICTURE_SUFFIXES else f".{kind.lower()}"))
    if not (path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data):
        draft.write(path := draft.free(path), data)
    return path
