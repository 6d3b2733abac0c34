"""What a page may ask for: each verb is a function, whose annotations check its arguments."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import msgspec

Answer = dict[str, Any]
F = TypeVar("F", bound=Callable[..., object])

VERBS: dict[str, Callable[..., object]] = {}


class BadRequest(Exception):
    """No page of ours would have sent this."""


def verb(function: F) -> F:
    VERBS[function.__name__] = function
    return function


def called(
    function: Callable[..., object], sent: Mapping[str, object], given: Mapping[str, object]
) -> object:
    """`given` holds what a page cannot send: the studio, the open deck and an upload's bytes."""
    arguments = {}
    try:
        for key, parameter in inspect.signature(function).parameters.items():
            if key in ("studio", "desk", "data"):
                arguments[key] = given[key]
            elif key in sent or parameter.default is parameter.empty:
                arguments[key] = msgspec.convert(sent[key], parameter.annotation, strict=False)
    except (KeyError, msgspec.ValidationError) as error:
        raise BadRequest(f"{function.__name__}: {error}") from None
    return function(**arguments)


def call(name: str, sent: Mapping[str, object], given: Mapping[str, object]) -> object:
    if name not in VERBS:
        raise BadRequest(f"there is no verb {name}")
    return called(VERBS[name], sent, given)
