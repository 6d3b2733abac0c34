"""What the names in a template stand for while one card or board is drawn."""

import operator
import re
from collections import deque
from collections.abc import Callable, Container, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from pnp.base import limits
from pnp.base.errors import Message, Place, PnpError, did_you_mean
from pnp.deck.codes import in_type
from pnp.deck.model import Card, CardSet, Deck, Wording
from pnp.render import arithmetic, notation
from pnp.render.conditions import ORDERS, Condition, Test, listed, parse_condition
from pnp.render.layer import Conditions
from pnp.render.notation import field_name
from pnp.render.values import Value

T = TypeVar("T")
_NAMING = ("card.name", "card.label")
_SIGN = re.compile(r"[-+*/(]")
_LONGEST_TEXT = 4 * limits.CELL_CHARACTERS


class Misread(PnpError):
    """A fault in what `written` came to, which may be the template's or a card's."""

    def __init__(
        self, fault: Message | PnpError, *written: object, kind: str = "bad-setting"
    ) -> None:
        error = fault if isinstance(fault, PnpError) else PnpError(fault, kind=kind)
        self.problems = error.problems
        self.written = [each for each in written if isinstance(each, str)]


@dataclass(slots=True)
class Scope:
    """A name is a card's field, else a text or fact of the deck, else the template's value."""

    deck: Deck
    shared: Mapping[str, str]
    values: Mapping[str, Value]
    place: Place
    own: Mapping[str, str] = field(default_factory=dict)
    card: Card | None = None
    card_set: CardSet | None = None
    readings: Mapping[str, Condition] = field(default_factory=dict)
    """The conditions whose meaning depends on the table's columns and cells."""
    _worked_out: dict[str, str] = field(default_factory=dict)

    def with_fields(self, fields: Mapping[str, str]) -> "Scope":
        own = {**self.own, **fields}
        return Scope(
            self.deck,
            self.shared,
            self.values,
            self.place,
            own,
            self.card,
            self.card_set,
            self.readings,
        )

    def with_card(self, card: Card, card_set: CardSet, read: Container[str] = _NAMING) -> "Scope":
        """Its name and label are worked out only if they are among the names `read`."""
        defaults = {field_name(name): text for name, text in card_set.defaults.items()}
        own = {**self.own, **dict.fromkeys(map(field_name, card.fields), ""), **defaults}
        own |= {field_name(name): text for name, text in card.fields.items() if text}
        own |= {
            "id": card.id,
            "card.code": in_type(card.code),
            "card.number": str(card.position),
            "card.count": str(card.count),
            "set.name": card.set,
            "set.title": self.deck.set_title(card.set),
        }
        if "card.name" in read or "card.label" in read:
            own |= {"card.name": card.name, "card.label": self.deck.label_of(card)}
        return Scope(
            self.deck, self.shared, self.values, card.place, own, card, card_set, self.readings
        )

    @property
    def folder(self) -> Path:
        return self.card.folder if self.card else self.deck.folders[0]

    def get(self, name: str) -> str:
        if text := self.own.get(name) or self.shared.get(name):
            return text
        if name in self._worked_out:
            return self._worked_out[name]
        if name in self.values:
            text = self._worked_out[name] = self.fill(self._case(self.values[name]))
            return text
        return "" if (usual := field_name(name)) == name else self.get(usual)

    def _case(self, choice: Value) -> str:
        key = self.get(choice.by) if choice.by else ""
        case = choice.cases.get(key.strip().casefold(), choice.otherwise)
        if case is None:
            fault = f'knows no {choice.by} "{key}"' if key else f"needs a {choice.by}"
            raise Misread(
                f"the template {fault}. {did_you_mean(key, choice.cases)}",
                f"{{{choice.by}}}",
                kind="unknown-choice",
            )
        return case

    def fill(self, text: str) -> str:
        if "{" not in text and "}" not in text:
            return text
        if name := notation.lone_field(text):
            return self.get(name)
        filled = [
            piece if isinstance(piece, str) else self.get(piece.name) or piece.fallback or ""
            for piece in notation.pieces(text)
        ]
        if sum(map(len, filled)) > _LONGEST_TEXT:
            raise Misread(
                f"a text may grow to {_LONGEST_TEXT:,} characters at most.", text, kind="over-limit"
            )
        return "".join(filled)

    def read(self, written: str, parse: Callable[[str], T]) -> T:
        """What `written` means once it is filled in."""
        text = self.fill(written)
        try:
            return parse(text)
        except PnpError as error:
            raise Misread(error, written) from None

    def names_behind(self, written: Iterable[str]) -> dict[str, str]:
        """Each name that went into these texts, even by way of a value, with what it gave."""
        waiting, behind = deque(written), dict[str, str]()
        while waiting:
            for name, _ in notation.placeholders(waiting.popleft()):
                if name not in behind:
                    behind[name] = self.own.get(name, "")
                    if not behind[name] and name in self.values:
                        with suppress(Misread):
                            behind[name] = self._case(self.values[name])
                            waiting.append(behind[name])
        return behind

    def holds(self, conditions: Conditions) -> bool:
        for text in listed(conditions):
            groups = self.readings.get(text) or parse_condition(text)
            for tests in groups:
                if all(map(self._passes, tests)):
                    break
            else:
                return False
        return True

    def _passes(self, test: Test) -> bool:
        if not test.sign:
            return bool(self.get(test.name).strip()) != test.negated
        written = test.name if test.is_sum else f"{{{test.name}}}"
        value = self.fill(written) if test.is_sum else self.get(test.name)
        for other in test.others:
            if test.sign not in ORDERS and not test.is_sum:
                passes = test.matches(value, self.fill(other))
            elif passes := bool(value.strip() and self.fill(other).strip()):
                passes = ORDERS.get(test.sign, operator.eq)(
                    self.number(written), self.number(other)
                )
            if passes:
                return not test.negated
        return test.negated

    def _formula(self, text: str) -> str:
        """`text` filled in. Where it multiplies, each field is bracketed, and a blank one is 0."""
        pieces = notation.pieces(text)
        bracket = any(isinstance(each, str) and arithmetic.is_formula(each) for each in pieces)
        parts = []
        for piece in pieces:
            if isinstance(piece, str):
                parts.append(piece)
            else:
                part = self._term(piece.name) or piece.fallback or ""
                parts.append(f"({part.strip() or 0})" if bracket else part)
        if sum(map(len, parts)) > _LONGEST_TEXT:
            raise Misread("this sum is too long. Simplify it.", text, kind="over-limit")
        return "".join(parts)

    def _term(self, name: str) -> str:
        if not self._is_value(name):
            return self.get(name)
        if (key := f"({name}") not in self._worked_out:
            self._worked_out[key] = self._formula(self._case(self.values[name]))
        return self._worked_out[key]

    def _is_value(self, name: str) -> bool:
        return name in self.values and not (self.own.get(name) or self.shared.get(name))

    def _has_sum(self, text: str) -> bool:
        """Whether the template wrote a sum here. A cell alone, like 2-4 or 3/1, is never one."""
        return any(
            _SIGN.search(piece)
            if isinstance(piece, str)
            else self._is_value(piece.name) and self._has_sum(self._case(self.values[piece.name]))
            for piece in notation.pieces(text)
            if isinstance(piece, str) or _SIGN.search(self.get(piece.name))
        )

    def number(self, written: float | str, blank: float = 0) -> float:
        if not isinstance(written, str):
            return written
        if not (text := self.fill(written).strip()):
            return blank
        try:
            if self._has_sum(written):
                # Multiplying brackets each field, so that a blank one counts as 0 in any sum.
                bracketed = self._formula(f"({written})") if "{" in written else text
                return notation.parse_amount(bracketed)
            return arithmetic.work_out(text) if text[-1] == "%" else notation.parse_number(text)
        except PnpError as error:
            raise Misread(error, written) from None

    def count(self, written: float | str, least: int, most: int) -> int:
        count = self.number(written)
        if count % 1 or not least <= count <= most:
            raise Misread(
                f'"{self.fill(str(written))}" is not a whole number from {least} to {most:,}. '
                "Change it.",
                written,
                kind="bad-number",
            )
        return int(count)

    def length(self, written: float | str, whole: float) -> float:
        if not isinstance(written, str):
            return written
        text = self.fill(written)
        try:
            if arithmetic.is_formula(text):
                return notation.checked_length(arithmetic.work_out(self._formula(written), whole))
            fixed, share = notation.parse_measure(text)
        except PnpError as error:
            raise Misread(error, written) from None
        return fixed + share * whole

    def wordings(self, name: str) -> tuple[str, tuple[Wording, ...]] | None:
        """The translation id and wordings behind a name, if it is a translated one."""
        if self.card and self.card.wordings:
            for column, wordings in self.card.wordings.items():
                if field_name(column) == name:
                    return f"{self.card.id}.{column}", wordings
        if name == "set.title":
            name = field_name(f"texts.sets.{self.get('set.name')}")
        for key, wording in self.deck.texts.items() if name.startswith("texts.") else ():
            if field_name(f"texts.{key}") == name:
                return key, (wording,)
        return None
