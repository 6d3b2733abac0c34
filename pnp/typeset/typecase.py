"""Which fonts a style offers, best first. A fallback is opened only when it is reached."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from pnp.typeset.fonts import (
    BOLD,
    EM,
    Face,
    Font,
    FontFile,
    faces_in,
    font_of,
    fonts_in,
    package_folder,
    users_font_folder,
)
from pnp.typeset.languages import CJK_SCRIPTS, Writing
from pnp.typeset.style import TextStyle

_CJK_PACKAGE = "justmytype_intl_cjk"
_SIGNS_PACKAGE = "justmytype_western_core"
_BOOK_WEIGHT = 500
# The package of each family, its upright file, and its italic file if it has one.
_FAMILIES = {
    "serif": ("fontpkg_vollkorn", "files/Vollkorn[wght].ttf", "files/Vollkorn-Italic[wght].ttf"),
    "sans": (
        "fontpkg_noto_sans",
        "files/NotoSans[wdth,wght].ttf",
        "files/NotoSans-Italic[wdth,wght].ttf",
    ),
    "Deva": ("fontpkg_noto_sans", "files/NotoSans[wdth,wght].ttf"),
    "Arab": ("fontpkg_amiri", "files/Amiri-Regular.ttf", "files/Amiri-Italic.ttf"),
    "Arab bold": ("fontpkg_amiri", "files/Amiri-Bold.ttf", "files/Amiri-BoldItalic.ttf"),
    "Hebr": ("fontpkg_frank_ruhl_libre", "files/FrankRuhlLibre[wght].ttf"),
    "Thai": ("fontpkg_noto_sans_thai", "files/NotoSansThai[wdth,wght].ttf"),
    "Hans": (_CJK_PACKAGE, "fonts/ofl/notosanssc/NotoSansSC[wght].ttf"),
    "Hant": (_CJK_PACKAGE, "fonts/ofl/notosanstc/NotoSansTC[wght].ttf"),
    "Jpan": (_CJK_PACKAGE, "fonts/ofl/notosansjp/NotoSansJP[wght].ttf"),
    "Kore": (_CJK_PACKAGE, "fonts/ofl/notosanskr/NotoSansKR[wght].ttf"),
    "symbols": (_SIGNS_PACKAGE, "fonts/ofl/notosanssymbols2/NotoSansSymbols2-Regular.ttf"),
    "maths": (_SIGNS_PACKAGE, "fonts/ofl/stixtwomath/STIXTwoMath-Regular.ttf"),
    "numerals": (_SIGNS_PACKAGE, "fonts/ofl/inter/Inter[opsz,wght].ttf"),
    "boxes": (_SIGNS_PACKAGE, "fonts/ofl/notosansmono/NotoSansMono[wdth,wght].ttf"),
}
_FALLBACKS = ("sans", "Deva", "Arab", "Hebr", "Thai")
_SIGNS = ("symbols", "maths", "numerals", "boxes")


def shipped_folders() -> list[Path]:
    """Those that every install has."""
    packages = dict.fromkeys(package for package, *_ in _FAMILIES.values())
    return [
        folder for each in packages if each != _CJK_PACKAGE and (folder := package_folder(each))
    ]


def cjk_installed() -> bool:
    return package_folder(_CJK_PACKAGE) is not None


class Typecase:
    """The fonts for one style and writing. Get one from `typecase_for`: it keys the caches."""

    def __init__(
        self,
        font: str | FontFile,
        face: int,
        weight: int,
        italic: bool,
        letter_spacing: float,
        own_fonts: tuple[FontFile, ...],
        writing: Writing,
    ) -> None:
        self.writing = writing
        self.tracking = round(letter_spacing * EM)
        self._font = font
        self._face = face
        self._weight = weight
        self._italic = italic
        self._own_fonts = own_fonts
        self._first: dict[tuple[bool, bool], Font] = {}

    def first(self, bold: bool = False, italic: bool = False) -> Font:
        if (bold, italic) not in self._first:
            self._first[bold, italic] = next(self.fonts(bold, italic))
        return self._first[bold, italic]

    def fonts(self, bold: bool, italic: bool, shipped: bool = True) -> Iterator[Font]:
        weight = max(BOLD, min(self._weight + 250, 900)) if bold else self._weight
        italic = italic != self._italic  # Emphasis within italics is upright.
        if isinstance(self._font, FontFile):
            yield self._own(faces_in(self._font)[self._face], weight, italic)
        for family in self._families() if shipped else ():
            if face := _shipped(family, weight, italic):
                # Japanese, Chinese and Korean have no italics, and an imitation looks like a fault.
                yield font_of(face, weight, italic and family not in CJK_SCRIPTS)
        for face in self._own_faces():
            yield self._own(face, weight, italic)
        for family in _SIGNS if shipped else ():
            if face := _shipped(family, weight, False):
                # Imitated bold would clog a die's pips, and imitated italics would topple it.
                yield font_of(face, face.nearest_weight(weight), False)

    def _families(self) -> list[str]:
        script = self.writing.script
        families = [script] if script in _FAMILIES else []
        families += ["sans" if self._font == "sans" else "serif", *_FALLBACKS]
        if self.writing.quotes_japanese:
            families.append("Jpan")
        return list(dict.fromkeys([*families, *CJK_SCRIPTS]))

    def _own_faces(self) -> list[Face]:
        named = [self._font] if isinstance(self._font, FontFile) else []
        return [face for file in (*self._own_fonts, *named) for face in faces_in(file)]

    def _own(self, face: Face, weight: int, italic: bool) -> Font:
        """`face`, or the sibling that is better for this weight and slant."""
        named = isinstance(self._font, FontFile) and face in faces_in(self._font)
        if named and weight <= _BOOK_WEIGHT and not italic:
            # Someone who names Lato-Light.ttf means that one, not its regular sibling.
            return font_of(face, weight, italic)
        if named:
            italic = italic or face.italic
            if weight <= _BOOK_WEIGHT and "wght" not in face.axes:
                weight = round(face.weight)
        collection = faces_in(self._font) if isinstance(self._font, FontFile) else ()
        siblings = [
            other
            for other in (face, *collection, *self._own_faces())
            if other is face or (face.family and other.family == face.family)
        ]
        best = min(
            siblings,
            key=lambda other: (
                other.stretch != face.stretch,
                other.italic != italic,
                abs(other.nearest_weight(weight) - weight),
            ),
        )
        return font_of(best, weight, italic)


def _shipped(family: str, weight: int, italic: bool) -> Face | None:
    heavier = _FAMILIES.get(f"{family} bold") if weight > _BOOK_WEIGHT else None
    package, *names = heavier or _FAMILIES[family]
    folder = package_folder(package)
    return faces_in(FontFile(folder / names[-1 if italic else 0]))[0] if folder else None


def plain_font() -> Font:
    """Our serif, for when any font will do."""
    face = _shipped("serif", _BOOK_WEIGHT, False)
    assert face, "a dependency is not installed"
    return font_of(face, _BOOK_WEIGHT, False)


_typecase = lru_cache(maxsize=256)(Typecase)


def typecase_for(style: TextStyle, writing: Writing, text: str) -> Typecase:
    font = style.font if style.font in ("serif", "sans") else FontFile.as_now(Path(style.font))
    # Plain letters never need the user's fonts, which saves a look at the disk.
    paths = (
        style.own_fonts if text.isascii() else (*style.own_fonts, *fonts_in(users_font_folder()))
    )
    own_fonts = tuple(map(FontFile.as_now, paths)) if paths else ()
    return _typecase(
        font, style.face, style.weight, style.italic, style.letter_spacing, own_fonts, writing
    )
