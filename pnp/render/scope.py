"""What the names in a template stand for while one card or board is drawn."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from pnp.base import limits
from pnp.base.errors import Place, PnpError, did_you_mean
from pnp.deck.codes import in_type
from pnp.deck.model import Card, CardSet, Deck, Wording
from pnp.render import notation
from pnp.render.layers import Conditions
from pnp.render.values import Choice, Value


@dataclass(slots=True)
class Scope:
    """A name is a card's field, else a text or fact of the deck, else the template's value."""

    deck: Deck
    shared: Mapping[str, str]
    values: Mapping[str, Value]
    place: Place
    own: Mapping[str, str] = field(default_factory=dict)
    card: Card | None = None
    _worked_out: dict[str, str] = field(default_factory=dict)

    def with_fields(self, fields: Mapping[str, str]) -> "Scope":
        return replace(self, own={**self.own, **fields}, _worked_out={})

    def with_card(self, card: Card, card_set: CardSet) -> "Scope":
        own = {**self.own, **card_set.defaults}
        own |= {
            name: text
            for name, text in card.fields.items()
            if text or name not in card_set.defaults
        }
        own |= {
            "id": card.id,
            "card.code": in_type(card.code),
            "card.number": str(card.position),
            "set.name": card.set,
            "set.title": self.deck.set_title(card.set),
        }
        return Scope(self.deck, self.shared, self.values, card.place, own, card)

    @property
    def folder(self) -> Path:
        return self.card.folder if self.card else self.deck.folders[0]

    def get(self, name: str) -> str:
        if text := self.own.get(name) or self.shared.get(name):
            return text
        if name not in self.values:
            return ""
        if name not in self._worked_out:
            value = self.values[name]
            self._worked_out[name] = self.fill(
                value if isinstance(value, str) else self._case(value)
            )
        return self._worked_out[name]

    def _case(self, choice: Choice) -> str:
        key = self.get(choice.by)
        case = choice.cases.get(key.strip().casefold(), choice.otherwise)
        if case is None:
            hint = did_you_mean(key, choice.cases)
            raise PnpError(f'the template knows no {choice.by} "{key}". {hint}')
        return case

    def fill(self, text: str) -> str:
        if "{" not in text and "}" not in text:
            return text
        filled = "".join(
            piece if isinstance(piece, str) else self.get(piece.name) or piece.fallback or ""
            for piece in notation.pieces(text)
        )
        if len(filled) > 4 * limits.CELL_CHARACTERS:
            raise PnpError(f"a text may grow to {4 * limits.CELL_CHARACTERS:,} characters at most.")
        return filled

    def holds(self, conditions: Conditions) -> bool:
        for text in [conditions] if isinstance(conditions, str) else conditions:
            condition = notation.parse_condition(text)
            if not condition.holds(self.get(condition.name), self.fill(condition.other)):
                return False
        return True

    def length(self, written: float | str, whole: float) -> float:
        if not isinstance(written, str):
            return written
        fixed, share = notation.parse_measure(self.fill(written))
        return fixed + share * whole

    def wordings(self, name: str) -> tuple[str, tuple[Wording, ...]] | None:
        """The translation id and wordings behind a name, if it is a translated one."""
        if self.card and name in self.card.wordings:
            return f"{self.card.id}.{name}", self.card.wordings[name]
        key = f"sets.{self.get('set.name')}" if name == "set.title" else name.removeprefix("texts.")
        if key != name and key in self.deck.texts:
            return key, (self.deck.texts[key],)
        return None
