"""`view`: the one function that decides what the table, or one detective, may see."""

from typing import Literal

from msgspec import Struct

from pnp.base.phrases import Phrase
from pnp.games.crime import secrets, telling, words
from pnp.games.crime.deduction import eliminations, known_to, possible
from pnp.games.crime.events import Ask, Discard, Move, Reaction, Replenish, blockers, card_alone
from pnp.games.crime.reactions import choices
from pnp.games.crime.setup import Setup
from pnp.games.crime.state import Clue, Detective, Out, State
from pnp.records.cards import card_list


class Note(Struct, frozen=True):
    """A line of the notebook: the suspects that one clue ruled out."""

    rules_out: tuple[str, ...]
    conclusion: Phrase
    reason: Phrase
    private: bool


class Seat(Struct, frozen=True):
    name: str
    hand: int
    out: Out | None
    registered: bool
    freed: bool
    """Whether the host has let another phone take their seat."""
    candidates: tuple[str, ...]
    verdict: Phrase
    """The candidates in a few words, or how the detective went out."""
    notes: tuple[Note, ...]


class Waiting(Struct, frozen=True):
    card: Move
    """Without its outcome."""
    kind: str
    """The verb that plays it."""
    announcement: Phrase
    names: tuple[str, ...]
    choices: tuple[Reaction, ...]
    """What the viewer may do about it."""


class Told(Struct, frozen=True):
    turn: int
    lines: tuple[Phrase, ...]


class View(Struct, frozen=True):
    viewer: str | None
    setup: Setup
    phase: Literal["play", "over"]
    turn: int
    turn_of: str | None
    headline: Phrase
    seats: tuple[Seat, ...]
    pending: Waiting | None
    winners: tuple[str, ...]
    history: tuple[Told, ...]
    corrected: bool
    """Whether the latest entry was a correction, and no part of a turn."""
    drawing: tuple[str, ...]
    """Who spent a card in the last turn, and must replace it."""
    warnings: tuple[Phrase, ...]
    suspect: str | None
    """The viewer's own, if this phone registered it."""
    suspect_stands: bool
    """Whether the viewer has registered one that can no longer change."""
    unnoted: tuple[Told, ...]
    """The viewer's questions that were answered aloud, for them to note what they heard."""


def view(state: State, viewer: str | None = None, by_phone: bool = True) -> View:
    """The game as `viewer` knows it, or as everybody does.

    Secrets stay secret when the game is over, since an undo can open it again.
    """
    setup = state.setup
    own = None if viewer is None else state.detective(viewer)
    suspect = own.secret.suspect if own and by_phone and not own.secret.hidden else None
    seats = tuple(_seat(setup, detective, viewer) for detective in state.detectives)
    history = tuple(
        Told(turn.number, telling.whole_turn(setup, turn, viewer)) for turn in state.turns
    )
    return View(
        viewer=viewer,
        setup=setup,
        phase="over" if state.over else "play",
        turn=state.turn,
        turn_of=state.turn_of,
        headline=telling.headline(state),
        seats=seats,
        pending=_waiting(state, viewer),
        winners=state.winners,
        history=history,
        corrected=state.corrected,
        drawing=_drawing(state),
        warnings=_warnings(seats, own, suspect),
        suspect=suspect,
        suspect_stands=bool(own and own.secret.suspect and own.secret.answered),
        unnoted=tuple(history[turn.number - 1] for turn in secrets.unnoted(state, viewer)),
    )


def _seat(setup: Setup, detective: Detective, viewer: str | None) -> Seat:
    clues = known_to(viewer, detective)
    notes = tuple(
        _note(setup, detective.name, clue, gone) for clue, gone in eliminations(setup, clues)
    )
    candidates = possible(setup, clues)
    return Seat(
        name=detective.name,
        hand=detective.hand,
        out=detective.out,
        registered=detective.secret.suspect is not None,
        freed=detective.secret.freed,
        candidates=candidates,
        verdict=_verdict(setup, detective, candidates),
        notes=notes,
    )


def _note(setup: Setup, name: str, clue: Clue, gone: tuple[str, ...]) -> Note:
    names = card_list(words.suspect_name(setup, each) for each in gone)
    conclusion = Phrase("Not {suspects}", suspects=names)
    return Note(gone, conclusion, words.reason(setup, name, clue), clue.only_for is not None)


def _verdict(setup: Setup, detective: Detective, candidates: tuple[str, ...]) -> Phrase:
    if detective.out == "named":
        caught = words.suspect_name(setup, detective.clues[-1].card)
        return Phrase("Out: caught protecting {suspect}", suspect=caught)
    if detective.out == "left":
        return Phrase("Out: left the game")
    if detective.out:
        return Phrase("Out: no cards left")
    if not candidates:
        return Phrase("No suspect fits")
    if len(candidates) == len(setup.suspects):
        return Phrase("May be protecting anyone")
    names = [words.suspect_name(setup, each) for each in candidates]
    if len(names) == 1:
        return Phrase("Must be protecting {suspect}", suspect=names[0])
    return Phrase("May be protecting {suspects}", suspects=card_list(names))


def _waiting(state: State, viewer: str | None) -> Waiting | None:
    if not state.pending:
        return None
    card = card_alone(state.pending.move)
    announcement = words.announcement(state.setup, state.player(), card)
    kind = type(card).__name__.lower()
    return Waiting(card, kind, announcement, state.pending.waiting, choices(state, viewer))


def _drawing(state: State) -> tuple[str, ...]:
    if not state.turns or state.over or (last := state.turns[-1]).move in (Discard(), Replenish()):
        return ()
    move = last.move
    refused = [move.target] if isinstance(move, Ask) and move.answer == "herring" else []
    return tuple(name for name in (last.by, *blockers(move), *refused) if name in state.standing)


def _warnings(
    seats: tuple[Seat, ...], own: Detective | None, suspect: str | None
) -> tuple[Phrase, ...]:
    warnings = [
        Phrase("No suspect fits what is noted about {name}: one entry was wrong.", name=seat.name)
        for seat in seats
        if not seat.candidates
    ]
    if own and suspect:
        warnings += [
            Phrase("What turn {turn} says about you is untrue of your suspect.", turn=turn)
            for turn in dict.fromkeys(c.turn for c in own.clues if suspect not in c.allows)
        ]
    return tuple(warnings)
