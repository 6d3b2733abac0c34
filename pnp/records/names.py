"""Players' names: which may sit at a table, and whom a typed name means."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from pnp.base.phrases import Phrase, Refusal

LONGEST_NAME = 40
# Controls, line breaks and direction overrides would rearrange the text around a name.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_OVERRIDES = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Translators mark where a printed line may break. Nobody types these, and terminals show some.
_BREAK_HINTS = dict.fromkeys(map(ord, "\u00ad\u200b\u2060"))
_LINE_END = re.compile(r"(?<=\S)[^\S\n]*\n\s*(?=\S)")


def unbroken(text: str) -> str:
    """A card's lines as running text. Chinese and Japanese put no space where a line ended."""

    def joint(line_end: re.Match[str]) -> str:
        sides = text[line_end.start() - 1] + text[line_end.end()]
        wide = any(unicodedata.east_asian_width(side) in "WF" for side in sides)
        korean = any(unicodedata.name(side, "").startswith("HANGUL") for side in sides)
        return "" if wide and not korean else " "

    return _LINE_END.sub(joint, text)


def one_line(text: str) -> str:
    """A card's words as a host would read or type them."""
    return " ".join(unbroken(text).translate(_BREAK_HINTS).split())


def folded(name: str) -> str:
    """The form in which two names count as the same."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def in_ascii(typed: str) -> str:
    """Digits and dashes as other keyboards type them."""
    text = unicodedata.normalize("NFKC", typed).strip().replace("–", "-")
    return "".join(str(unicodedata.decimal(each, each)) for each in text)


def whole_number(typed: str) -> int | None:
    digits = in_ascii(typed)
    return int(digits) if digits.isdecimal() and len(digits) < 10 else None


def unaccented(name: str) -> str:
    letters = unicodedata.normalize("NFD", folded(name))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


class Listing(str):
    """Text that keeps its items, so that a page can set each apart whichever way it is written."""

    items: tuple[str, ...]


def listed(names: Iterable[str]) -> str:
    """Names as one value for a phrase, with no word that would need translating."""
    items = tuple(names)
    listing = Listing(", ".join(items))
    listing.items = items
    return listing


def new_name(typed: str, taken: Iterable[str] = ()) -> str:
    """The name as it will be kept, if someone may sit down under it.

    A comma at its end is left over from a list: `pnp score new Ada, Bo, Cy`.
    """
    name = " ".join(unicodedata.normalize("NFC", typed).split()).rstrip(", ")
    if any(unicodedata.category(each) in _UNPRINTABLE or each in _OVERRIDES for each in name):
        raise Refusal(Phrase("A name cannot hold control characters. Type it again."))
    if all(unicodedata.category(each) in ("Cf", "Zs") for each in name):
        raise Refusal(Phrase("A name cannot be blank."))
    if len(name) > LONGEST_NAME:
        raise Refusal(
            Phrase("That name is too long. The most letters it may have: {n}.", n=LONGEST_NAME)
        )
    if folded(name) in map(folded, taken):
        raise Refusal(
            Phrase("Two players cannot both be {name}. Add an initial to one name.", name=name)
        )
    return name


def parted(typed: Iterable[str]) -> list[str]:
    """Names that were typed with commas between them."""
    return [name for each in typed for name in re.split("[,，、،]", each) if name.strip()]


def same_players(before: Sequence[str], after: Sequence[str]) -> dict[str, str]:
    """Each name before one event, with that player's name after it. Nobody changes seats."""
    if len(before) == len(after):
        return dict(zip(before, after, strict=True))
    return {name: name for name in before if name in after}


def new_names(typed: Sequence[str], fewest: int = 0) -> tuple[str, ...]:
    """A comma is part of a name, unless that would leave fewer than `fewest`."""
    names: list[str] = []
    for each in typed if len(typed) >= fewest else parted(typed):
        names.append(new_name(each, names))
    return tuple(names)


def matches(typed: str, choices: Sequence[str]) -> list[str]:
    """The choices that `typed` could mean: whole before begun, as accented before without."""
    for whole in (True, False):
        for plain in (folded, unaccented):
            key = plain(typed)
            found = [
                choice
                for choice in choices
                if (plain(choice) == key if whole else plain(choice).startswith(key))
            ]
            if key and found:
                return found
    return []


def unknown_name(typed: str, names: Sequence[str]) -> Refusal:
    return Refusal(
        Phrase(
            'Nobody here is called "{typed}". The players are: {names}.',
            typed=typed,
            names=listed(names),
        )
    )


def find_name(typed: str, names: Sequence[str]) -> str:
    """The one player meant, in any letter case, by a name or the start of it."""
    found = matches(typed, names)
    if not found:
        raise unknown_name(typed, names)
    if len(found) > 1:
        raise Refusal(
            Phrase(
                '"{typed}" could be any of: {names}. Type more of the name.',
                typed=typed,
                names=listed(found),
            )
        )
    return found[0]
