"""Sentences that the terminal prints in English and the table companion translates."""

from collections.abc import Callable

from pnp.base.errors import PnpError


def counted(number: int, noun: str) -> str:
    """For messages that are in English alone."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


class Phrase:
    """`Phrase("{name} judges next.", name="Ada")`.

    The template must be a literal, since it is the key in the catalogs. Values are users' text
    and are never read as a template; a value may itself be a phrase.
    """

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def say(self, translate: Callable[[str], str] = str) -> str:
        values = {
            name: value.say(translate) if isinstance(value, Phrase) else value
            for name, value in self.values.items()
        }
        return translate(self.template).format_map(values)

    def __str__(self) -> str:
        return self.say()

    def __repr__(self) -> str:
        return f"Phrase({self.say()!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Phrase):
            return NotImplemented
        return (self.template, self.values) == (other.template, other.values)

    def __hash__(self) -> int:
        return hash(self.template)


class Refusal(PnpError):
    """An entry that the rules do not allow, with a reason that can be translated."""

    kind = "illegal-move"

    def __init__(self, reason: Phrase) -> None:
        self.reason = reason
        super().__init__(str(reason), kind=self.kind)
