import pytest

from pnp.base.phrases import Refusal
from pnp.games.crime.events import (
    Accuse,
    Ask,
    Cooperate,
    Declare,
    Discard,
    Fair,
    Foul,
    React,
    Register,
    Replenish,
)
from pnp.games.crime.rules import apply
from pnp.games.crime.view import view
from tests.games.crime.table import played, small_game

QUESTION = Declare("A", Ask("B", "hat"))


def test_a_declared_card_waits_for_its_target_alone():
    state = small_game(QUESTION)
    assert (state.turn, state.turn_of) == (0, "A")
    offered = [view(state, viewer).pending.choices for viewer in (None, "A", "B", "C")]
    assert offered == [(), (), ("allow", "herring"), ()]


@pytest.mark.parametrize(
    ("entries", "reason"),
    [
        ([Declare("B", Discard())], "A's turn"),
        ([Declare("A", Accuse("B", "fox", "right"))], "Play the card first"),
        ([Declare("A", Foul("B", "red"))], "blue, green or purple"),
        ([React("B")], "No card is waiting"),
        ([QUESTION, React("C")], "No card is waiting"),
        ([QUESTION, QUESTION], "still in play"),
        ([QUESTION, Ask("B", "key", "yes")], 'still in play. A asks B: "Any hat'),
        ([QUESTION, React("B", "block")], "never an evidence question"),
        ([QUESTION, React("B")], "yes, no or herring"),
        ([Declare("A", Fair("B")), React("B", "herring")], "and nothing else"),
        ([Declare("A", Foul("B", "blue")), React("B", count=6)], "from 0 to 5"),
        ([Declare("A", Cooperate()), React("A", "block")], "their own card"),
        ([Declare("A", Cooperate()), React("B", saw=("fox", "hen", "owl", "pig"))], "no suspect"),
    ],
)
def test_a_wrong_declaration_or_reaction_says_why(entries, reason):
    with pytest.raises(Refusal, match=reason):
        small_game(*entries)


def test_a_registered_detective_cannot_lie():
    state = small_game(Register("B", "fox"), QUESTION, React("B", answer=False))
    assert state.turns[0].move == Ask("B", "hat", "yes")
    state = played(state, Discard(), Declare("C", Accuse("B", "fox")), React("B", answer=False))
    assert state.standing == ("A", "C")


def test_a_private_answer_reaches_the_asker_and_the_target():
    state = small_game(Register("B", "pig"), QUESTION, React("B"), private=True)
    heard = [str(view(state, viewer).history[0].lines[1]) for viewer in ("A", "B", "C", None)]
    assert heard == ["B says no."] * 2 + ["B answers in private."] * 2


def test_a_refill_waits_for_every_opponent_or_the_first_block():
    state = small_game(Foul("B", "blue", 3), Declare("B", Replenish()), React("A"))
    assert state.pending.waiting == ("C",)
    assert apply(state, React("C")).detective("B").hand == 5
    blocked = small_game(Foul("B", "blue", 3), Declare("B", Replenish()), React("A", "block"))
    assert (blocked.detective("B").hand, blocked.turn_of) == (2, "C")


def test_the_terminal_settles_a_pending_card_and_keeps_the_reactions_so_far():
    state = small_game(
        Declare("A", Cooperate()), React("B", "block"), React("A", saw=("owl",)),
        Cooperate((("C", "fox"),)),
    )  # fmt: skip
    assert state.pending is None
    assert state.turns[0].move == Cooperate((("A", "owl"), ("C", "fox")), ("B",))


def test_a_registration_must_fit_every_answer_given_and_then_stands():
    state = small_game(Ask("B", "hat", "yes"), private=True)
    with pytest.raises(Refusal, match="Any hat"):
        apply(state, Register("B", "pig"))
    state = played(state, Register("B", "fox"), Register("B", "fox"))
    with pytest.raises(Refusal, match="cannot change"):
        apply(state, Register("B", "hen"))


def test_a_registration_can_change_until_a_question_is_answered():
    state = small_game(Register("B", "hen"), Ask("B", "hat", "herring"), Register("B", "fox"))
    assert view(state, "B").suspect == "fox"


def test_the_terminal_cannot_find_a_registered_suspect_by_being_refused():
    states = [small_game(Register("B", each), Ask("B", "hat", "no")) for each in ("fox", "pig")]
    assert view(states[0]) == view(states[1])
    assert [len(view(state, "B").warnings) for state in states] == [1, 0]


def test_the_truth_is_recorded_even_after_a_slip():
    state = small_game(
        Register("B", "fox"), Ask("B", "hat", "no"), Discard(),
        Declare("C", Accuse("B", "fox")), React("B"),
    )  # fmt: skip
    assert str(view(state).seats[1].verdict) == "Out: caught protecting Fox"
