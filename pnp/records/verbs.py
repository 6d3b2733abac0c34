"""A verb is a function that reads an event. Its command, prompt word and form all come from it."""

from collections.abc import Callable, Mapping
from inspect import Parameter, signature
from typing import Any, TypeVar, get_args

from msgspec import Struct

from pnp.base.phrases import Phrase

Reader = TypeVar("Reader", bound=Callable[..., object])


class Part(Struct, frozen=True):
    """Marks a parameter as something to be given: `after: Annotated[str, Part("--after NAME")]`."""

    usage: str
    """As on a command line: "NAME", "--after NAME" or "--yes"."""
    help: str = ""
    label: Phrase | None = None
    """Of its field in a form."""
    choices: Callable[[Any], Mapping[str, object]] | None = None
    """From the game in play, the values that a form offers, each with its label."""
    check: Callable[[Any], None] = lambda value: None
    """Refuses a bad option of a new game before anybody is asked for the names."""


class Slot(Struct, frozen=True):
    """A parameter that is a `Part`."""

    name: str
    type: Any
    default: object
    part: Part

    @property
    def required(self) -> bool:
        return self.default is Parameter.empty

    @property
    def flag(self) -> str | None:
        return self.part.usage.split()[0] if self.part.usage.startswith("--") else None


def slots_of(function: Callable[..., object]) -> list[Slot]:
    return [
        Slot(each.name, get_args(each.annotation)[0], each.default, part)
        for each in signature(function).parameters.values()
        for part in getattr(each.annotation, "__metadata__", ())
    ]


class Verb(Struct, frozen=True):
    name: str
    read: Callable[..., Any]
    """Takes the game in play and its parts, or else a page's `form`. Its docstring is its help."""
    button: Phrase | None = None
    """With this, the host's page has a form for it."""
    confirm: Phrase | None = None
    """A question that its form asks before it is sent."""
    when: Callable[[Any, str | None], object] = lambda state, viewer: True
    """Whether to offer it, short of the game's end. The rules have the last word."""
    senders: tuple[str, ...] = ("host",)
    """Who may send its form: "host", "player" or both."""
    exact: bool = True
    """Whether its form is stale after any other entry. If not, `read` must judge that."""
    looks: bool = False
    """Whether `read` gives something for the page to show, in place of an event."""
    numeric: bool = False
    """Whether it takes a number, so that a typed -1 is a wrong one and not an unknown option."""
    aliases: tuple[str, ...] = ()

    @property
    def help(self) -> str:
        return self.read.__doc__ or f"{self.name}."

    @property
    def slots(self) -> list[Slot]:
        return slots_of(self.read)

    @property
    def typed(self) -> bool:
        """Whether it is a command too, and not for pages alone."""
        return "form" not in signature(self.read).parameters


class Verbs(dict[str, Verb]):
    def add(self, name: str = "", **traits: Any) -> Callable[[Reader], Reader]:
        """A decorator. The verb has its function's name, unless it is given another."""

        def declare(read: Reader) -> Reader:
            self[name or read.__name__] = Verb(name or read.__name__, read, **traits)
            return read

        return declare
