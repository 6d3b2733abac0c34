import pytest

from pnp.base.phrases import Refusal
from pnp.games.crime.events import (
    Accuse,
    Ask,
    Cooperate,
    Discard,
    Fair,
    Foul,
    Interrogate,
    Replenish,
)
from pnp.games.crime.rules import apply
from pnp.games.crime.view import view
from tests.games.crime.table import played, small_game


def hands(state):
    return [detective.hand for detective in state.detectives]


def candidates(state, name, viewer=None):
    return next(seat.candidates for seat in view(state, viewer).seats if seat.name == name)


@pytest.mark.parametrize(
    "move",
    [
        Ask("C", "hat", "yes"),
        Ask("C", "hat", "herring"),
        Accuse("C", "fox", "wrong"),
        Accuse("C", "fox", "blocked"),
        Foul("C", "blue", 0),
        Foul("C", "blue", blocked=True),
        Fair("C", ("fox",)),
        Interrogate("C", blocked=True),
        Cooperate((("B", "fox"),), ("C",)),
        Replenish(blocked_by="C"),
        Discard(),
    ],
)
def test_a_short_hand_stays_short_and_the_turn_passes(move):
    state = small_game(Foul("B", "blue", 3), move)
    assert (hands(state), state.turn_of) == ([5, 2, 5], "C")


def test_a_refill_brings_the_hand_to_five():
    assert hands(small_game(Foul("B", "blue", 4), Replenish())) == [5, 5, 5]
    assert hands(small_game(Replenish())) == [5, 5, 5]


@pytest.mark.parametrize("ouster", [Foul("B", "green", 5), Accuse("B", "fox", "right")])
def test_a_detective_who_is_out_is_skipped_and_cannot_take_part(ouster):
    state = small_game(ouster)
    assert (state.turn_of, state.over) == ("C", False)
    assert played(state, Discard(), Discard()).turn_of == "C"
    for move in (Ask("B", "hat", "no"), Replenish("B"), Cooperate((("B", "hen"),))):
        with pytest.raises(Refusal, match="B is out"):
            apply(state, move)


def test_naming_a_suspect_removes_only_the_detective_named():
    state = small_game(Accuse("B", "fox", "right"))
    assert "fox" in candidates(state, "C")
    assert played(state, Accuse("A", "fox", "right")).winners == ("C",)


def test_the_last_of_three_wins_by_an_emptied_hand_but_one_of_two_does_not():
    three = small_game(Accuse("B", "fox", "right"), Foul("A", "blue", 5))
    assert (three.over, three.winners) == (True, ("C",))
    two = small_game(Foul("B", "blue", 5), names="AB")
    assert (two.over, two.winners) == (True, ())
    assert small_game(Accuse("B", "owl", "right"), names="AB").winners == ("A",)
    with pytest.raises(Refusal, match="is over"):
        apply(two, Discard())


@pytest.mark.parametrize("count", [1, 65])
def test_the_table_seats_two_to_sixty_four(count):
    with pytest.raises(Refusal, match="2 to 64"):
        small_game(names=[f"D{n}" for n in range(count)])


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (Ask("C", "hat", "yes"), "another detective"),
        (Ask("Z", "hat", "yes"), "not a detective"),
        (Ask("A", "fox", "yes"), "not an evidence card"),
        (Ask("A", "hat"), "yes, no or herring"),
        (Accuse("A", "hat", "wrong"), "not a suspect"),
        (Accuse("A", "fox"), "right, wrong or blocked"),
        (Foul("A", "red", 1), "blue, green or purple"),
        (Foul("B", "blue", 3), "from 0 to 2"),
        (Foul("B", "blue", -1), "from 0 to 2"),
        (Foul("B", "blue"), "from 0 to 2"),
        (Foul("B", "blue", 1, blocked=True), "discard nothing"),
        (Fair("B", ("fox", "hen", "owl")), "hand of 2"),
        (Fair("A", ("fox",), blocked=True), "A blocked"),
        (Fair("A", ("hat",)), "not a suspect"),
        (Interrogate("A", ("fox", "hen", "owl", "pig")), "no suspect for A"),
        (Cooperate((("A", "fox"),), ("A",)), "A blocked"),
        (Cooperate(blocked_by=("C",)), "their own card"),
        (Replenish("C"), "their own card"),
    ],
)
def test_an_illegal_move_says_why(move, reason):
    with pytest.raises(Refusal, match=reason):
        small_game(Foul("B", "blue", 3), Discard(), move)


def test_full_cooperation_shows_the_player_too_and_a_block_shields_one():
    state = small_game(Cooperate((("A", "fox"), ("B", "hen"), ("B", "hen")), ("C",)))
    assert [len(candidates(state, name)) for name in "ABC"] == [3, 3, 4]


def test_the_notebook_says_which_clue_ruled_out_whom():
    state = small_game(
        Ask("C", "boots", "no"), Accuse("C", "pig", "wrong"), Discard(), Fair("C", ("owl", "hen"))
    )
    seat = view(state).seats[2]
    assert str(seat.verdict) == "Must be protecting Fox"
    assert [(note.rules_out, str(note.reason)) for note in seat.notes] == [
        (("owl",), 'Turn 1: C said no to "Any boots?"'),
        (("pig",), "Turn 2: C was wrongly accused of protecting Pig."),
        (("hen",), "Turn 4: Hen was seen in C's hand."),
    ]


@pytest.mark.parametrize(
    "move",
    [
        Ask("C", "hat", "no"),
        Accuse("C", "fox", "wrong"),
        Fair("C", ("fox",)),
        Cooperate((("C", "fox"),)),
    ],
)
def test_a_contradiction_names_the_clues_it_rests_on_and_no_others(move):
    state = small_game(
        Ask("C", "key", "yes"), Accuse("C", "pig", "wrong"), Discard(), Ask("C", "boots", "no")
    )
    with pytest.raises(Refusal) as refusal:
        apply(state, move)
    cited = [line[:9] for line in str(refusal.value).splitlines() if line.startswith("-")]
    assert cited == ["- Turn 1:", "- Turn 4:"]


def test_a_suspect_who_was_ruled_out_cannot_be_rightly_named():
    with pytest.raises(Refusal, match="Fox was seen"):
        small_game(Fair("C", ("fox",)), Accuse("C", "fox", "right"))


def test_a_private_answer_is_never_the_reason_for_a_refusal():
    state = small_game(Ask("C", "hat", "yes"), Ask("C", "hat", "no"), Discard(), private=True)
    assert candidates(state, "C", "A") == ("fox", "hen")
    assert candidates(state, "C", "B") == ("owl", "pig")
    assert len(candidates(state, "C")) == 4
    belied = apply(state, Ask("C", "hat", "no"))
    assert "No suspect fits" in str(view(belied, "A").warnings[0])
    assert view(belied) == view(apply(state, Ask("C", "hat", "yes")))


def test_a_public_move_that_belies_a_private_note_stands_and_warns_only_its_owner():
    state = small_game(Ask("C", "boots", "yes"), Fair("C", ("owl",)), Discard(), private=True)
    assert "No suspect fits" in str(view(state, "A").warnings[0])
    assert view(state).warnings == view(state, "B").warnings == ()
    assert apply(state, Ask("C", "hat", "yes")).turn_of == "B"
