"""Typed words into moves, for the commands and the prompt alike."""

from collections.abc import Sequence
from typing import TypeVar

from pnp.base.errors import PnpError
from pnp.games.crime import events
from pnp.games.crime.events import FOUL_COLOURS, Answer, Verdict
from pnp.games.names import find_name, matches
from pnp.records.crime import Case
from pnp.records.crime_cards import find_evidence, find_suspect

Word = TypeVar("Word", bound=str)

ANSWERS: tuple[Answer, ...] = ("yes", "no", "herring")
VERDICTS: tuple[Verdict, ...] = ("right", "wrong", "blocked")


def one_of(typed: str, choices: Sequence[Word]) -> Word | None:
    found = matches(typed, choices)
    return next(word for word in choices if word == found[0]) if len(found) == 1 else None


def says_blocked(typed: str) -> bool:
    return typed.lower() in ("block", "blocked")


def detective(game: Case, typed: str) -> str:
    return find_name(typed, game.setup.names)


def suspects(game: Case, lists: Sequence[str]) -> tuple[str, ...]:
    typed = (each.strip() for names in lists for each in names.split(","))
    return tuple(find_suspect(game, each) for each in typed if each)


def ask(game: Case, target: str, evidence: str, answer: str | None) -> events.Ask:
    name, card = detective(game, target), find_evidence(game, evidence)
    if answer is None:
        return events.Ask(name, card)
    if not (given := one_of(answer, ANSWERS)):
        # Not quoted, since a mistyped private answer would still give itself away.
        raise PnpError("The answer to a question is yes, no or herring. It cannot be blocked.")
    return events.Ask(name, card, given)


def accuse(game: Case, target: str, suspect: str, verdict: str) -> events.Accuse:
    name, card = detective(game, target), find_suspect(game, suspect)
    if not (given := one_of(verdict, VERDICTS)):
        raise PnpError(f'An accusation is right, wrong or blocked, not "{verdict}".')
    return events.Accuse(name, card, given)


def colour(typed: str) -> str:
    return one_of(typed, FOUL_COLOURS) or typed


def foul(game: Case, target: str, back: str, count: str) -> events.Foul:
    name = detective(game, target)
    if one_of(count, ["blocked"]):
        return events.Foul(name, colour(back), blocked=True)
    if not (count.isdecimal() and len(count) < 10):
        raise PnpError(f'Say how many cards {name} discards, or "blocked"; not "{count}".')
    return events.Foul(name, colour(back), int(count))


def reveal(
    card: type[events.Fair] | type[events.Interrogate],
    game: Case,
    target: str,
    blocked: str | None,
    saw: Sequence[str],
) -> events.Fair | events.Interrogate:
    name = detective(game, target)
    if blocked is not None and not one_of(blocked, ["blocked"]):
        raise PnpError(
            f'Only "blocked" may follow the target, not "{blocked}". Name suspects with --saw.'
        )
    return card(name, suspects(game, saw), blocked is not None)


def cooperate(game: Case, saw: Sequence[str], blocked_by: Sequence[str]) -> events.Cooperate:
    seen: list[tuple[str, str]] = []
    for hand in saw:
        typed, equals, cards = hand.rpartition("=")
        if not equals:
            raise PnpError(f'"{hand}" does not say whose hand it was. Write NAME=SUSPECT,SUSPECT.')
        name = detective(game, typed)
        seen += [(name, suspect) for suspect in suspects(game, [cards])]
    return events.Cooperate(tuple(seen), tuple(detective(game, name) for name in blocked_by))


def replenish(game: Case, blocked_by: str | None) -> events.Replenish:
    return events.Replenish(None if blocked_by is None else detective(game, blocked_by))
