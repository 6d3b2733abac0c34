"""What a set's author is told of its columns: the guess, what stays off the card, unread marks."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from pnp.base.errors import Advice, Option, Place, Problems
from pnp.deck.cards import COLUMNS
from pnp.deck.lines import some_of
from pnp.deck.model import Card, CardSet
from pnp.deck.picture_folders import FRAMING_COLUMNS, framing_column_meant
from pnp.deck.roles import WORDED_ROLES, Roles
from pnp.render.notation import field_name
from pnp.render.roles import STAT_FIELDS, STATS, columns_behind, in_parts, roles_for
from pnp.typeset.markup import first_mark

_NEVER_MISSED = ("id", "title", "text", "image", "colour", "link", "note", "player")
_NEAR_MISSES = 50
_OFFERED = 8


@dataclass(frozen=True, slots=True)
class NamesRead:
    """What the templates of a set read."""

    front: tuple[str, ...]
    anywhere: Collection[str]
    as_typed: Collection[str]
    """Those that are printed without their markup being read."""


def near_miss(name: str, wanted: Iterable[str]) -> str | None:
    """Stricter than a plain hint, since `name` may be right as it is."""
    public = [each for each in wanted if "." not in each and not each.startswith("_")]
    if (framing := framing_column_meant(name)) in public:
        return framing
    public = [each for each in public if not each.endswith(FRAMING_COLUMNS) or _is_slip(name, each)]
    side, _, rest = name.partition("_")
    alike = get_close_matches(name, [each for each in public if each[:1] == name[:1]], 1, 0.75)
    guesses = (f"{side}_{COLUMNS.get(rest)}", f"{rest}_{side}", *alike)
    return next((guess for guess in guesses if guess in public), None)


def _is_slip(name: str, meant: str) -> bool:
    return bool(get_close_matches(name, [meant], 1, 0.88))


def _option(written: Mapping[str, str]) -> Option:
    return Option("columns", ",".join(f"{role}={names}" for role, names in written.items()))


def check_columns(
    card_set: CardSet, read: NamesRead, has_manifest: bool, problems: Problems
) -> None:
    tables: dict[tuple[Roles, str], list[Card]] = {}
    for card in map(in_parts, card_set.cards):
        tables.setdefault((card.roles, card.place.file if card.place.row else ""), []).append(card)
    for (roles, _), cards in tables.items():
        table = _Table(cards, roles_for(roles, read.front), read, problems)
        if not table.report_blank(card_set):
            table.report_repeats()
            table.report_unprinted(has_manifest)
        if not card_set.markup:
            table.report_marks()
    for name in map(field_name, card_set.defaults):
        if name not in read.anywhere and (meant := near_miss(name, sorted(read.anywhere))):
            message = f'nothing uses the default "{name}". Did you mean "{meant}"?'
            problems.warn(message, card_set.place, kind="unused-value")


class _Table:
    def __init__(
        self, cards: Sequence[Card], roles: Roles, read: NamesRead, problems: Problems
    ) -> None:
        self.cards, self.roles, self.read, self.problems = cards, roles, read, problems
        self.place = Place(cards[0].place.file)
        self.columns = dict.fromkeys(name for card in cards for name in card.fields)
        self.filled = {name for card in cards for name, text in card.fields.items() if text}
        self.used = {*self._behind(read.anywhere), *roles.of("count"), *roles.of("id")}

    def _behind(self, names: Iterable[str]) -> Iterator[str]:
        own = (name for name in names if name not in STAT_FIELDS or STATS not in self.read.anywhere)
        wanted = {column for name in own for column in columns_behind(self.roles, name)}
        return (each for each in self.columns if each in wanted or field_name(each) in wanted)

    def _listed(self, columns: Iterable[str]) -> str:
        headings = dict.fromkeys(map(self.roles.heading, columns))
        return some_of([f'"{heading}"' for heading in headings], _OFFERED)

    def report_blank(self, card_set: CardSet) -> bool:
        shown = [name for name in ("title", "text", "image") if name in self.read.front]
        showing = {name for name in self.read.anywhere if not name.endswith(FRAMING_COLUMNS)}
        showing -= {"colour", "link"}
        has_defaults = showing.intersection(map(field_name, card_set.defaults))
        if not self.columns or not shown or has_defaults or any(self._behind(showing)):
            return False
        advice = Advice(
            f"the cards would be blank: none of the columns ({self._listed(self.columns)}) is one "
            f"that their template shows. It shows {', '.join(shown)}: say which is which, like ",
            _option({shown[0]: self.roles.heading(next(iter(self.columns)))}),
            ".",
        )
        self.problems.error(advice, self.place, kind="blank-card")
        return True

    def report_repeats(self) -> None:
        first: dict[str, str] = {}
        for column in self.columns:
            name = field_name(column)
            if (twin := first.setdefault(name, column)) != column:
                message = f'a template takes "{twin}" and "{column}" for one. Rename one.'
                self.problems.warn(message, self.place, kind="repeated-column")
            if column in self.roles.repeated and name in self.read.anywhere:
                message = (
                    f'two columns are called "{column}", and the template reads it. Rename one.'
                )
                self.problems.error(message, self.place, kind="repeated-column")

    def report_unprinted(self, has_manifest: bool) -> None:
        """A manifest's author may keep a column for later, so there only slips are reported."""
        unused = [
            column
            for column in self.columns
            if column in self.filled and column not in self.used and column not in _NEVER_MISSED
        ]
        of_repeats = STAT_FIELDS if STATS in self.read.anywhere else ()
        wanted = sorted({*self.read.anywhere} - {*map(field_name, self.columns), *of_repeats})
        wanted += [name for name, first in COLUMNS.items() if first in wanted or first == "count"]
        if not self.filled.intersection(self.roles.of("image")):
            wanted = [name for name in wanted if not name.endswith(FRAMING_COLUMNS)]
        for column in unused[:_NEAR_MISSES]:
            meant = near_miss(field_name(column), wanted)
            if meant and not (self.roles.guessed - {"count"} and meant in COLUMNS):
                unused.remove(column)
                message = f'the column "{column}" is not used. Did you mean "{meant}"?'
                self.problems.warn(message, self.place, kind="unused-column")
        is_cast = any(self.roles.columns.get(role) for role in (*WORDED_ROLES, "stats", "image"))
        if self.roles.guessed:
            self._report_guess(unused if is_cast else [])
        if unused and not (has_manifest or is_cast):
            self._report_kept_off(unused)

    def _report_guess(self, unused: Sequence[str]) -> None:
        left_off = f" Left off the cards: {self._listed(unused)}." if unused else ""
        written = self.roles.written()
        told = {role: names for role, names in written.items() if names not in ("", role)}
        self.problems.note(
            Advice(
                f"{self.place}: guessed ",
                _option(told if len(told) > 1 else written),
                f".{left_off} To change it, give that option, or columns in a set.",
            )
        )

    def _report_kept_off(self, unused: Sequence[str]) -> None:
        offered = {
            role: names
            for role, names in self.roles.offered.items()
            if role != "count" and set(names) & set(unused) and len(names) <= _OFFERED
        }
        one = len(set(map(self.roles.heading, unused))) == 1
        advice = Advice(
            f"the column{'' if one else 's'} {self._listed(unused)} {'is' if one else 'are'} not "
            f"printed. To show {'it' if one else 'them'}, use ",
            _option(self.roles.written(offered or {"details": (unused[0],)})),
            ".",
        )
        self.problems.warn(advice, self.place, kind="unused-column")

    def report_marks(self) -> None:
        columns = list(self._behind(self.read.as_typed))
        marked = [
            (card, mark)
            for card in self.cards
            if (mark := first_mark("\n".join(card.fields.get(each, "") for each in columns)))
        ]
        if marked:
            card = marked[0][0]
            marks = some_of(list(dict.fromkeys(each for _, each in marked)))
            others = f", here and on {len(marked) - 1:,} more" if len(marked) > 1 else ""
            advice = Advice(
                f"{card.place}: marks such as {marks} are printed as typed{others}. To make them "
                "line breaks, bold and icons, use ",
                Option("markup"),
                ", or markup = true in a set.",
            )
            self.problems.note(advice)
