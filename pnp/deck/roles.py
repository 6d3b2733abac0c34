"""What each column of a table is for: the title, the text, a stat, the back."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from pnp.base.errors import PnpError, did_you_mean
from pnp.deck.scripts import cut_at_script

ROLES = (
    "title", "subtitle", "text", "details", "flavour", "stats", "image", "colour",
    "back", "back_image", "count", "id",
)  # fmt: skip
WORDED_ROLES = ("title", "subtitle", "text", "details", "flavour", "back")
AFTER_QUESTION = "? "
AT_SCRIPT = ""
GAP = "  "
_INITIALS = ("hp", "mp", "xp", "vp", "ap", "ac", "atk", "def", "str", "dex", "cmc")
_SPELLINGS = {"color": "colour", "flavor": "flavour", "picture": "image", "back_text": "back"}


def is_unnamed(name: str) -> bool:
    """Whether this is the field of a column with no heading, even in a saved copy of its table."""
    return re.fullmatch(r"column ?\d+", name) is not None


@dataclass(frozen=True, slots=True, eq=False)
class Roles:
    """One table's, shared by its cards. A role that is not listed has the column of its name."""

    columns: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By role, the fields that fill it."""
    headings: Mapping[str, str] = field(default_factory=dict)
    """By field, its heading as typed."""
    guessed: frozenset[str] = frozenset()
    """The roles that nobody chose."""
    offered: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """A guess for the columns that stay off the card until someone asks for them."""
    repeated: frozenset[str] = frozenset()
    """The fields whose heading comes again further right."""
    pictures: Mapping[str, str] = field(default_factory=dict)
    """By the name in a cell, the path of a picture that was found in another folder."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """By field, what a card prints in place of its heading."""
    captions: Mapping[str, str] = field(default_factory=dict)
    """By field, another whose cell is its label: an ability's name before its text."""
    packed: "Packed | None" = None
    sparse: frozenset[str] = frozenset()
    """The fields in which 0 means that the card has no such thing."""
    lists: frozenset[str] = frozenset()
    """The fields whose cells are a program's lists, to be printed without brackets and quotes."""
    parts: "Parts | None" = None

    def of(self, role: str) -> tuple[str, ...]:
        return self.columns.get(role, ("back_text" if role == "back" else role,))

    def shown(self, fields: Mapping[str, str], role: str) -> str:
        """What a card with these fields has in this role."""
        between = " · " if role == "subtitle" else "\n"
        text = between.join(filter(None, map(fields.get, self.of(role))))
        return self.pictures.get(text, text) if role.endswith("image") else text

    def uses(self, name: str) -> bool:
        """Whether a ready-made template may print this field, or go by it."""
        is_own = name.startswith(("back", "image")) or name in (*ROLES, "link")
        return is_own or any(name in names for names in self.columns.values())

    def heading(self, name: str) -> str:
        return self.headings.get(name, name)

    def label(self, name: str) -> str:
        """The heading as a card prints it: `mana_cost` is "Mana cost"."""
        heading = self.heading(name)
        if name in self.labels or is_unnamed(name):
            return self.labels.get(name, "")
        words = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|_+", " ", heading).removesuffix("[]")
        words = words.strip("@#: " if "[" in words[1:] else "@#[]: ")
        return words.upper() if words in _INITIALS else words[:1].upper() + words[1:]

    @property
    def worded(self) -> tuple[str, ...]:
        """The fields that a translator needs, besides title and text."""
        return tuple(name for role in WORDED_ROLES for name in self.columns.get(role, ()))

    def written(self, columns: Mapping[str, tuple[str, ...]] | None = None) -> dict[str, str]:
        """As a set's `columns` would say it."""
        chosen = self.columns if columns is None else columns
        return {
            role: "+".join(dict.fromkeys(map(self.heading, chosen[role])))
            for role in ROLES
            if role in chosen
        }


@dataclass(frozen=True, slots=True)
class Packed:
    """A field that holds all the choices of a question, such as "red|green|blue"."""

    name: str
    separator: str
    marks: str
    """The letters or digits by which the answer points at them."""
    is_sure: bool = True
    """Whether the answers show that they count from 1, and not from 0."""


def cut_line(line: str, separator: str) -> list[str]:
    if separator == AT_SCRIPT:
        return cut_at_script(line)
    if separator == AFTER_QUESTION:
        question, mark, answer = line.rpartition(separator)
        return [question + mark, answer] if mark else [line]
    # A gap that was copied from a web page has no-break spaces.
    return re.split("[ \xa0]{2,}", line) if separator == GAP else line.split(separator)


@dataclass(frozen=True, slots=True)
class Parts:
    """How the lines of a list are cut up for printing. A card's code and fields keep the line."""

    separator: str
    width: int
    longest: int
    """Which part takes any further separators, as the likeliest to have them in its text."""
    roles: Roles

    def of(self, line: str) -> dict[str, str]:
        cells = cut_line(line, self.separator)
        end = self.longest + 1 + max(len(cells) - self.width, 0)
        cells[self.longest : end] = [self.separator.join(cells[self.longest : end])]
        cells += [""] * (self.width - len(cells))
        bare = (re.sub(r'^"([^"]*)"$', r"\1", cell.strip()) for cell in cells)
        return {f"column {number}": cell for number, cell in enumerate(bare, 1)}


NO_ROLES = Roles()


def role_named(written: str) -> str:
    name = re.sub(r"[\s-]+", "_", written.strip().lower())
    if (role := _SPELLINGS.get(name, name)) not in ROLES:
        hint = did_you_mean(name, ROLES)
        raise PnpError(f'a column cannot be the "{written}". {hint}', kind="bad-option")
    return role


def parse_columns(text: str) -> dict[str, str]:
    """Read `title=Name,stats=Cost+Attack`. A heading may itself hold a comma."""
    columns = {}
    for part in filter(str.strip, re.split(r",(?=[^,=]*=)", text.strip(" ,"))):
        role, equals, headings = part.partition("=")
        if not equals:
            raise PnpError(
                f'"{part}" does not say what the column is for. Write it like '
                "title=Name,text=Effect,stats=Cost+Attack.",
                kind="bad-option",
            )
        columns[role_named(role)] = headings.strip()
    return columns
