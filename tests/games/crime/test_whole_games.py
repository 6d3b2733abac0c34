import pytest
from msgspec.structs import replace

from pnp.games.crime.events import Ask, Declare, Register, card_alone
from pnp.games.crime.rules import apply, start
from pnp.games.crime.telling import narrate
from pnp.games.crime.view import view
from tests.games.crime.table import RealTable


def by_phone(table, state, move):
    """Declare the card and react to it; now and then the host settles it instead."""
    state = apply(state, Declare(state.turn_of, card_alone(move)))
    while state.pending:
        if table.random.random() < 0.1:
            return apply(state, move)
        state = apply(state, table.reaction(table.random.choice(state.pending.waiting), move))
    return state


def whole_game(table):
    state = start(table.setup)
    while not state.over:
        if table.random.random() < 0.05:
            name = table.random.choice(state.standing)
            state = apply(state, Register(name, table.secret[name].id))
            table.phones.add(name)
        move = table.turn(state.turn_of)
        state = by_phone(table, state, move) if table.random.random() < 0.5 else apply(state, move)
        assert {each.name: each.hand for each in state.detectives} == {
            name: len(hand) for name, hand in table.hand.items()
        }
        assert set(state.fallen) == table.out
        yield state


def assert_sound(table, state, viewers):
    for viewer in viewers:
        seen = view(state, viewer)
        assert seen.warnings == ()
        for seat in seen.seats:
            assert table.secret[seat.name].id in seat.candidates
            gone = [suspect for note in seat.notes for suspect in note.rules_out]
            assert sorted([*gone, *seat.candidates]) == sorted(s.id for s in table.setup.suspects)


@pytest.mark.parametrize("seed", range(40))
def test_the_notebook_never_rules_out_the_real_suspect(seed):
    table = RealTable(seed, count=2 + seed % 5, private=seed % 2 == 1)
    for state in whole_game(table):
        if state.turn % 20 == 0 or state.over:
            assert_sound(table, state, [None, *table.names])
    emptied_of_two = len(table.names) == 2 and not all(table.hand.values())
    assert set(state.winners) == (set() if emptied_of_two else set(table.names) - table.out)


def test_sixty_four_detectives_play_to_the_end():
    table = RealTable(1, count=64, private=True)
    *_, state = whole_game(table)
    assert len(state.winners) == 1
    assert_sound(table, state, [None, *state.winners])


@pytest.mark.parametrize("seed", range(10))
def test_private_answers_and_registrations_change_nothing_for_those_not_told(seed):
    """One game knows every secret; its twin has only the answers that D0 gave or was given."""
    table = RealTable(seed, count=4, private=True)
    state = twin = start(table.setup)
    for name in table.names[1:]:
        state = apply(state, Register(name, table.secret[name].id))
        twin = apply(twin, Register(name, "ada"))
    while not state.over:
        move = quiet = table.turn(state.turn_of)
        secret = isinstance(move, Ask) and move.answer != "herring"
        if secret and "D0" not in (state.turn_of, move.target):
            quiet = replace(move, answer=None)
        after, twin_after = apply(state, move), apply(twin, quiet)
        for viewer in (None, "D0"):
            assert narrate(state, move, after, viewer) == narrate(twin, quiet, twin_after, viewer)
            if after.turn % 20 == 0 or after.over:
                assert view(after, viewer) == view(twin_after, viewer)
        state, twin = after, twin_after
