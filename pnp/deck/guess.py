"""A guess in the making: the columns that have a role, and those that are still free."""

from collections.abc import Iterable, Mapping, Sequence

from pnp.deck.columns import STAT_CHARACTERS, Column

MOST_STATS = 12
MOST_DETAILS = 12
MOST_SUBTITLES = 3
TITLE_CHARACTERS = 40
PROSE_CHARACTERS = 20

Chosen = dict[str, tuple[str, ...]]


class Guess:
    """Hands out the columns, each to the first role that asks for it."""

    def __init__(self, columns: Sequence[Column], given: Mapping[str, tuple[str, ...]]) -> None:
        taken = {name for names in given.values() for name in names}
        self.free = [column for column in columns if column.name not in taken]
        self.chosen: Chosen = dict(given)
        self._columns = columns
        self._given = given

    def having(self, *meanings: str | None) -> list[Column]:
        return [column for column in self.free if column.meaning in meanings]

    def named(self, name: str) -> list[Column]:
        return [column for column in self.free if column.name == name]

    def holding(self, *roles: str) -> list[Column]:
        names = {name for role in roles for name in self.chosen.get(role, ())}
        return [column for column in self._columns if column.name in names]

    def drop(self, columns: Iterable[Column]) -> None:
        dropped = set(columns)
        self.free = [column for column in self.free if column not in dropped]

    def give(self, role: str, columns: Sequence[Column], most: int | None = 1) -> bool:
        """A list that the user wrote is whole, so what would have joined it stays off the card."""
        if role in self._given and most == 1:
            return True
        self.drop(columns[:most])
        if columns and role not in self._given:
            names = tuple(column.name for column in columns[:most])
            self.chosen[role] = self.chosen.get(role, ()) + names
        return bool(self.chosen.get(role))

    def family_of(self, first: Sequence[Column]) -> list[Column]:
        return [each for one in first[:1] for each in self.free if each.family == one.family]


def labels_among(columns: Iterable[Column]) -> list[Column]:
    return [
        each
        for each in columns
        if each.is_words and not each.is_figures and each.length <= TITLE_CHARACTERS
    ]


def stats_among(columns: Iterable[Column]) -> list[Column]:
    return [
        each
        for each in columns
        if each.length <= STAT_CHARACTERS and not each.is_flags
        if each.is_figures or each.meaning in ("stat", "cost")
    ]
