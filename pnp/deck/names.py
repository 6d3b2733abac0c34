"""What a photo's file name says: `Oma Käthe.jpg` names someone, and `IMG_2041.jpg` does not."""

import re
import unicodedata
from functools import lru_cache

# What cameras, phones, chat programs and scanners call their files, in our languages.
_MACHINE_WORDS = frozenset(
    """
    img imge image images imagen imagem immagine afbeelding bild obraz resim gambar dsc dscn dscf
    dsci pxl mvimg vid dji gopr gopro sam cimg pict pic picture photo photos foto fotos zdjęcie
    scan scanned untitled unnamed unknown download file received fb wa whatsapp signal telegram
    snapchat screenshot screen shot capture captura bildschirmfoto schermata pano burst portrait
    mp hdr edited copy kopie copia copie fullsizerender kakaotalk mmexport line win pro at am pm
    um a à alle às las de d écran pantalla night cover original jpg jpeg png heic
    фото изображение снимок экрана 写真 画像 图片 照片 截图 微信图片 スクリーンショット 사진 صورة
    """.split()  # noqa: SIM905 - a hundred quoted words are harder to read
)
# With no number beside them, these are somebody's name.
_ALSO_NAMES = frozenset({"sam", "pam", "line", "win", "a", "d"})
_SERIAL = re.compile(
    r"(?=.*\d)[0-9a-f]{8}[0-9a-f-]*|[a-z_]{0,4}(?:\d[a-z_]?){1,3}\d{4,}[a-z]?|\d+[a-z]?", re.I
)
_COPY_MARK = re.compile(r"(?:\s*\(\d+\)|[ _-]+(?:copy|kopie|copia|copie|edited)(?: \d+)?)+$", re.I)


@lru_cache(maxsize=1024)
def photo_name(file: str) -> str:
    """The name in a picture's file name, or nothing if a machine chose it."""
    last = re.split(r"[/\\]", file.encode(errors="replace").decode())[-1][:255]
    stem = unicodedata.normalize("NFC", re.sub(r"(?:\.[A-Za-z][A-Za-z0-9]{2,3})+$", _kept, last))
    stem = _COPY_MARK.sub("", stem).strip()
    words = re.findall(r"[^\W\d_]+", stem.casefold())
    machine = _MACHINE_WORDS if re.search(r"\d{3}", stem) else _MACHINE_WORDS - _ALSO_NAMES
    if _SERIAL.fullmatch(stem) or all(word in machine for word in words):
        return ""
    if re.search(r"\d{6}", stem) or (words[0] in machine and re.search(r"\d{4}", stem)):
        return ""
    # A number in front only puts the files in order.
    name = " ".join(re.sub(r"^\d{1,3}[ ._-]+", "", stem).replace("_", " ").split())
    if name.islower():
        parts = name.split() if " " in name else name.split("-")
        return " ".join(part[:1].upper() + part[1:] for part in parts if part)
    return name


def _kept(suffixes: re.Match[str]) -> str:
    """Of `.Bean.jpg`, the part that is no file type."""
    kinds = r"(?:\.(?:jpe?g|jfif|png|webp|hei[cf]|tiff?|gif|svg|bmp|avif))+$"
    return re.sub(kinds, "", suffixes[0], flags=re.I)
