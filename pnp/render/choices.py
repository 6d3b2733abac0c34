"""A quiz card's choices, each under its letter or number, and the answer that points at one."""

from collections.abc import Collection, Mapping
from string import ascii_uppercase
from typing import NamedTuple

from pnp.deck.quizzes import as_mark
from pnp.deck.roles import Roles


class Marked(NamedTuple):
    fields: Collection[str]
    """Those that the choices come from."""
    choices: Mapping[str, str]


def marked_choices(roles: Roles, fields: Mapping[str, str]) -> Marked:
    if packed := roles.packed:
        texts = fields.get(packed.name, "").split(packed.separator)
        marks = packed.marks if len(texts) <= len(packed.marks) else ascii_uppercase
        if len(texts) > len(marks):
            return Marked((), {})
        pairs = zip(marks, map(str.strip, texts), strict=False)
        return Marked([packed.name], {mark: text for mark, text in pairs if text})
    details = roles.columns.get("details", ())[: len(ascii_uppercase)]
    if {*roles.columns.get("back", ())[:1]} & {*details}:
        # The table always has the right one in the same place.
        texts = sorted(filter(None, map(fields.get, details)), key=str.casefold)
        if all(map(str.isdecimal, texts)):
            texts.sort(key=len)
        return Marked(details, dict(zip(ascii_uppercase, texts, strict=False)))
    choices = {mark: text for name, mark in roles.labels.items() if (text := fields.get(name))}
    return Marked(roles.labels, choices)


def answers(roles: Roles, fields: Mapping[str, str]) -> list[str]:
    """What the back says. An answer that only points at a choice is spelt out."""
    given = [text for name in roles.of("back") if (text := fields.get(name))]
    choices = marked_choices(roles, fields).choices
    if given and given[0] not in choices.values() and (text := choices.get(as_mark(given[0]))):
        return [f"{as_mark(given[0])}: {text}", *given[1:]]
    return given
