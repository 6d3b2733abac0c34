"""The rules of Faces, by worked example and over random games."""

import random
from collections import Counter
from contextlib import suppress
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.base.phrases import Refusal
from pnp.games.faces.events import (
    Colour,
    Hand,
    Join,
    Leave,
    Lineup,
    Move,
    Setup,
    Share,
    Tiebreak,
)
from pnp.games.faces.rules import apply, start

DECKS = ("male", "female", "animal")


def table(names="ABCD", at=(), **options):
    state = start(Setup(tuple(names), names[0], DECKS, **options))
    return after(state, *(Move(name, space) for name, space in zip(names, at, strict=False)))


def after(state, *events):
    for event in events:
        state = apply(state, event)
    return state


def vote(state, picks):
    numbers = [None if pick == "-" else int(pick) for pick in picks]
    kind = Tiebreak if state.phase == "tiebreak" else Lineup
    return apply(state, kind(dict(zip(state.names, numbers, strict=True))))


def idle(state, turns=1):
    """Line-up turns in which nobody moves, and card-in-hand turns won by the next judge."""
    for _ in range(turns):
        if state.phase == "hand":
            state = apply(state, Hand(state.left_of(state.judge)))
        else:
            state = vote(state, ["1" if name == state.judge else "2" for name in state.names])
    return state


def spaces(state):
    return list(state.positions.values())


def tie(names="ABCD", tied=2):
    return vote(table(names, at=[24] * tied), "4" * tied + "1" * (len(names) - tied))


@pytest.mark.parametrize(
    ("picks", "moved"), [("3353", [2, 1, 0, 1]), ("1222", [0, 0, 0, 0]), ("33--", [1, 1, 0, 0])]
)
def test_a_line_up_moves_those_who_match_and_the_judge_for_each(picks, moved):
    state = vote(table(), picks)
    assert (spaces(state), state.judge, state.emptied) == (moved, "B", int(picks[0]))


def test_pawns_stop_at_finish_and_tie_however_far_they_would_overshoot():
    state = vote(table(at=[24, 24, 9, 9]), "4441")
    assert (spaces(state), state.tied, state.judge) == ([25, 25, 10, 9], ("A", "B"), None)


@pytest.mark.parametrize(
    ("picks", "tied", "winners"),
    [("1226", "", "B"), ("1233", "AB", ""), ("1212", "AB", ""), ("12--", "AB", "")],
)
def test_a_tiebreak_needs_exactly_one_hit(picks, tied, winners):
    state = vote(tie(), picks)
    assert (state.tied, state.winners, state.turn) == (tuple(tied), tuple(winners), 2)
    assert spaces(state) == spaces(tie())


def test_only_those_who_hit_stay_tied_and_they_may_share_the_win():
    state = apply(vote(tie("ABCDE", 3), "11234"), Share())
    assert state.winners == ("A", "B")
    assert [state.rank(name) for name in "ABCDE"] == [1, 1, 3, 4, 4]


def test_play_cycles_through_the_decks_and_a_card_in_hand_round_without_resetting_the_judge():
    state, seen = table("ABCDE"), []
    for _ in range(18):
        seen.append((state.faces, state.judge))
        state = idle(state)
    decks = [deck for deck in DECKS for _ in range(4)] + [None] * 5 + ["male"]
    assert seen == list(zip(decks, "ABCDE" * 4, strict=False))
    assert spaces(state) == [3] * 5


def test_three_may_judge_twice_and_a_join_takes_nobodys_second_turn():
    hand = idle(table("ABC", judge_twice=True), 12)
    assert (idle(hand, 5).phase, idle(hand, 6).phase) == ("hand", "lineup")
    joined = apply(idle(hand, 4), Join("D"))
    assert (idle(joined, 2).judge, idle(joined, 3).phase) == ("D", "lineup")


def test_a_tiebreak_uses_the_deck_just_played():
    state = after(idle(table(), 7), Move("A", 24), Move("D", 24))
    assert vote(state, "1231").faces == "female"


def test_equal_turns_run_past_finish_until_all_have_judged_as_often():
    state = vote(table(at=[24, 23], equal_turns=True), "1111")
    assert (spaces(state), state.phase) == ([27, 24, 1, 1], "lineup")
    state = vote(state, "2111")
    assert idle(state).phase == "lineup"
    assert idle(state, 2).winners == ("A",)


def test_equal_turns_finish_a_card_in_hand_round_and_then_tie_on_the_first_deck():
    state = idle(after(idle(table(equal_turns=True), 12), Move("B", 23), Move("A", 23)), 3)
    assert (state.phase, state.finish_reached) == ("hand", True)
    assert (idle(state).tied, idle(state).faces) == (("A", "B"), "male")


def test_equal_turns_end_when_the_last_judge_of_the_awaited_round_leaves():
    state = idle(after(idle(table(equal_turns=True), 12), Move("B", 23)), 3)
    assert (state.judge, state.finish_reached) == ("D", True)
    assert apply(state, Leave("D")).winners == ("B",)


def test_equal_turns_are_counted_from_the_last_join():
    state = apply(vote(table(at=[24], equal_turns=True), "1122"), Join("E"))
    assert (idle(state, 4).phase, idle(state, 5).winners) == ("lineup", ("A",))


def test_a_newcomer_starts_level_with_the_last_pawn_in_a_free_colour():
    state = after(table(at=[5, 1, 4, 3]), Leave("B"), Join("E", after="A"))
    assert state.positions == {"A": 5, "E": 3, "C": 4, "D": 3}
    assert (state.names, state.seat("E").colour, state.judge) == (tuple("AECD"), 2, "A")


def test_leaving_makes_nobody_judge_twice_running():
    state = after(idle(table("ABC"), 3), Join("D"), Join("E"), Leave("A"), Leave("B"))
    assert (state.last_judge, state.judge) == ("C", "D")


def test_the_round_ends_when_its_last_judge_leaves():
    state = apply(idle(table(), 15), Leave("D"))
    assert (state.faces, state.judge) == ("male", "A")


def test_a_tied_player_who_leaves_forfeits():
    assert apply(tie(), Leave("A")).winners == ("B",)
    assert apply(tie(), Leave("C")).tied == ("A", "B")


def test_choosing_a_taken_colour_swaps():
    assert [seat.colour for seat in apply(table(), Colour("A", 3)).seats] == [3, 2, 1, 4]


def test_a_pawn_put_on_finish_wins():
    assert apply(table(track=10), Move("C", 10)).winners == ("C",)


@pytest.mark.parametrize(
    ("state", "event", "reason"),
    [
        (table(), Lineup(dict.fromkeys("ABCD")), "judge and cannot abstain"),
        (table(), Lineup(dict.fromkeys("ABCD", 7)), "no face 7"),
        (table(), Lineup(dict.fromkeys("ABC", 1)), "needed from: D"),
        (table(), Lineup(dict.fromkeys("ABCDE", 1)), 'called "E"'),
        (table(), Hand("B"), "line-up turn"),
        (table(), Share(), "no tie"),
        (table(), Move("A", 26), "0 to 25"),
        (table(), Colour("A", 9), "1 to 8"),
        (table(), Join("a"), "both be a"),
        (table("ABC"), Leave("A"), "table of three"),
        (table("ABCDEFGH"), Join("I"), "full"),
        (idle(table(), 12), Hand("A"), "cannot win this turn"),
        (tie(), Tiebreak({"A": None, "B": 1, "C": 1, "D": 1}), "tied and cannot abstain"),
        (tie(), Join("E"), "tiebreak"),
        (tie(), Move("A", 3), "tiebreak"),
        (apply(tie(), Share()), Leave("D"), "game is over"),
    ],
)
def test_an_illegal_event_is_refused_with_its_reason(state, event, reason):
    with pytest.raises(Refusal, match=reason):
        apply(state, event)


def random_turn(state, dice):
    if state.phase == "hand":
        return Hand(dice.choice([name for name in state.names if name != state.judge]))
    kind = Lineup if state.phase == "lineup" else Tiebreak
    return kind({name: dice.randint(1, 3) for name in state.names})


@given(st.integers(0, 10**6), st.integers(3, 8), st.booleans())
def test_every_game_ends_with_the_furthest_pawn_and_the_rotation_skips_nobody(seed, seats, equal):
    dice, state, judges = random.Random(seed), table("ABCDEFGH"[:seats], equal_turns=equal), []
    while state.phase != "over":
        assert state.turn < 200
        judges += [(state.phase, state.judge)] if state.judge else []
        before, state = state, apply(state, random_turn(state, dice))
        assert all(state.positions[name] >= space for name, space in before.positions.items())
    assert "".join(name for _, name in judges) == ("".join(state.names) * 99)[: len(judges)]
    assert state.positions[state.winners[0]] == max(spaces(state)) >= 25
    if equal:
        for phase in ("lineup", "hand"):
            judged = Counter(name for kind, name in judges if kind == phase)
            assert len({judged[name] for name in state.names}) == 1
    else:
        assert max(spaces(state)) == 25


@given(st.integers(0, 10**6))
def test_however_the_table_changes_nobody_judges_twice_running_or_waits_over_a_lap(seed):
    dice, state, judges = random.Random(seed), table(track=200), []
    for step in range(120):
        if dice.random() < 0.4:
            someone = dice.choice(state.names)
            with suppress(Refusal):
                state = apply(state, dice.choice([Leave(someone), Join(f"N{step}", someone)]))
        else:
            judges.append((state.judge, set(state.names)))
            state = apply(state, random_turn(state, dice))
        assert len({seat.colour for seat in state.seats}) == len(state.seats)
    assert all(one != other for (one, _), (other, _) in pairwise(judges))
    for index, (judge, seated) in enumerate(judges):
        later = [name for name, _ in judges[index + 1 :]]
        if judge in later:
            lap = judges[index + 1 : index + 2 + later.index(judge)]
            assert seated.intersection(*(names for _, names in lap)) <= {name for name, _ in lap}
