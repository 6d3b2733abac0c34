"""Rows laid over the cards that a set inherits: they add, change and drop cards."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from pnp.base.errors import Problems, did_you_mean
from pnp.deck.cards import written_count
from pnp.deck.model import Card
from pnp.deck.picture_folders import FRAMING_COLUMNS, joined
from pnp.deck.tables import Row


@dataclass(slots=True)
class Changes:
    """What one manifest did to the cards that it inherits, and the cards that it defines."""

    own: list[Card] = field(default_factory=list)
    changed: int = 0
    dropped: int = 0
    old_words: dict[str, str] = field(default_factory=dict)
    """By `card.field`, what a changed field held before."""

    @property
    def summary(self) -> str:
        counts = (("changed", self.changed), ("dropped", self.dropped))
        done = " and ".join(f"{count:,} {verb}" for verb, count in counts if count)
        return done and f"Inherited cards: {done}."


def laid_over(
    inherited: Sequence[Card],
    rows: Iterable[Row],
    make: Callable[[Iterable[Row]], list[Card]],
    changes: Changes,
    problems: Problems,
) -> tuple[list[Card], list[Card]]:
    """The inherited cards as the rows leave them, and the new ones."""
    kept = {card.id: card for card in inherited}
    untouched = set(kept)

    def is_new(row: Row) -> bool:
        card_id = row.cells["id"]
        if card_id not in untouched:
            _warn_of_slip(row, kept, problems)
            return True
        untouched.remove(card_id)
        if made := make([row]):
            kept[card_id] = _changed(kept[card_id], made[0], row, changes)
        else:
            del kept[card_id]
            changes.dropped += 1
        return False

    added = make(filter(is_new, rows))
    return list(kept.values()), added


def _warn_of_slip(row: Row, inherited: Mapping[str, Card], problems: Problems) -> None:
    """A row with only an id and a count can mean nothing but an inherited card."""
    card_id = row.cells["id"]
    filled = {name for name, text in row.cells.items() if text} - {"note"}
    if inherited and card_id not in inherited and filled == {"id", "count"}:
        problems.warn(
            f'this set inherits no card "{card_id}". {did_you_mean(card_id, inherited)}',
            row.place,
            kind="unknown-card",
        )


def _changed(old: Card, new: Card, row: Row, changes: Changes) -> Card:
    """It keeps its code and its number, so that the cards already printed stay good."""
    written = {name: text for name, text in new.fields.items() if text}
    # Where the inherited table calls its title Name, a row may still call it title.
    for role, (column, *others) in ((r, c) for r, c in old.roles.columns.items() if c):
        if not others and column not in written and (text := new.shown(role)):
            written[column] = text
    differing = {name: text for name, text in written.items() if text != old.fields.get(name, "")}
    count = new.count if written_count(row) else old.count
    if not differing and count == old.count:
        return old
    changes.changed += 1
    changes.old_words |= {f"{old.id}.{name}": old.fields.get(name, "") for name in differing}
    fields, folder = dict(old.fields), old.folder
    if old.roles.shown(differing, "image"):
        # The old picture's framing would cut the new one.
        fields |= {name: "" for name in fields if joined(name) in (*FRAMING_COLUMNS, "focus")}
        folder = new.folder
    return replace(old, fields=fields | written, count=count, place=new.place, folder=folder)
