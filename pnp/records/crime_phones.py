"""Face Crime for detectives with phones: registering a suspect, reacting, and looking.

Registrations are kept beside the log, not in it. So undo and redo pass them by, registering makes
nobody's entry stale, and nothing that prints a log could give one away.
"""

import sqlite3

from msgspec.structs import replace

from pnp.games.crime.events import React, Register
from pnp.games.crime.reactions import vouch
from pnp.games.crime.rules import apply
from pnp.games.crime.state import State
from pnp.records.crime import RULES, Case, CaseReceipt
from pnp.records.store import UNGUARDED, Guard, Records, moved_on


def register(records: Records, game_id: str | None, name: str, suspect: str) -> None:
    """Keep a detective's suspect. A refusal is for that detective's eyes alone."""
    with records.database.writing() as connection:
        game = records.load(connection, RULES, game_id)
        apply(_with_registrations(records, connection, game), Register(name, suspect))
        connection.execute("REPLACE INTO registrations VALUES (?, ?, ?)", (game.id, name, suspect))


def react(
    records: Records,
    game_id: str | None,
    reaction: React,
    guard: Guard = UNGUARDED,
    seen_version: int | None = None,
) -> CaseReceipt:
    """Store a reaction, with the true answer filled in for a registered detective.

    Since `seen_version` others may have reacted, but the card must still be the same one.
    """

    def vouched(game: Case) -> React:
        since = () if seen_version is None else game.log[seen_version:]
        if any(line.action != "enter" or not isinstance(line.step.event, React) for line in since):
            raise moved_on()
        # The entry holds the write lock, so no registration can change before it is stored.
        with records.database.reading() as connection:
            return vouch(_with_registrations(records, connection, game), reaction)

    return records.enter(RULES, game_id, vouched, guard)


def look(records: Records, game_id: str | None) -> tuple[Case, State]:
    """The game, and its state with the registrations: what `view` needs, for any viewer."""
    with records.database.reading() as connection:
        game = records.load(connection, RULES, game_id)
        return game, _with_registrations(records, connection, game)


def private_ears(game: Case) -> set[str]:
    """Those who have given or heard a private answer, even one that only a redo would show."""
    return {
        name
        for line in game.log
        for detective in line.step.after.detectives
        for clue in detective.clues
        if clue.only_for
        for name in (detective.name, clue.only_for)
    }


def _with_registrations(records: Records, connection: sqlite3.Connection, game: Case) -> State:
    state = game.state
    stored = "SELECT player, suspect FROM registrations WHERE game = ?"
    with records.decoding():
        for name, suspect in connection.execute(stored, (game.id,)):
            known = state.setup.suspect(suspect).id
            state = state.having(replace(state.detective(name), suspect=known))
    return state
