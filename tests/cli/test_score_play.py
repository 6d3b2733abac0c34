"""`pnp score play`, from a script and in a real terminal."""

import io
import os
import sys

import pytest

from pnp.deck.codes import SPACE_CODES, card_url, in_type
from pnp.games.faces.game import GAME
from pnp.records.store import Records
from tests.records.tables import PNP, code, lineup, start, vote, write_deck


@pytest.fixture
def play(pnp, monkeypatch):
    def run(*lines, arguments=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return pnp("score", "play", *arguments)

    return run


@pytest.fixture
def game():
    return start(Records())


def state():
    return Records().play(GAME).state


def test_set_up_asks_again_until_the_table_is_legal(play):
    arguments = ("--deck", write_deck(), "--track", 9)
    result = play("Ada Bo", "Ada, ada, Cy", "Mary Jo, O'Neill, Cy", "x", "o'", arguments=arguments)
    assert "3 to 8" in result.err and "both be" in result.err
    assert (state().names, state().judge) == (("Mary Jo", "O'Neill", "Cy"), "O'Neill")
    assert (result.code, state().setup.track) == (0, 9)


def test_the_next_game_keeps_the_table_the_deck_and_the_options(play):
    start(Records(), "Ada Bo Cy", track=9, judge_twice=True)
    play("new", "", "cy", "new", "Ada Bo Cy Di", "")
    second, third = (Records().play(GAME, each) for each in "23")
    assert (second.state.names, second.state.judge) == (("Ada", "Bo", "Cy"), "Cy")
    assert (second.setup.judge_twice, third.setup.judge_twice) == (True, False)
    assert (third.deck.id, third.setup.track) == ("party", 9)


def test_a_bad_option_is_refused_before_any_question(play):
    result = play("A B C", arguments=("--track", 0))
    assert (result.code, result.out) == (1, "")


def test_names_on_the_command_line_start_at_once(play, game):
    play("1 1 1", arguments=("X", "Y", "Z", "--deck", "party"))
    assert (state().names, state().turn) == (("X", "Y", "Z"), 1)


@pytest.mark.parametrize(
    "lines",
    [
        ["3 3 5 3"],
        ["3353"],
        ["3, 3, 5, 3"],
        ["٣ ٣ ٥ ٣"],
        ["lineup 3 3 5 3"],
        ["di=3 A=3", "3 5"],
        ["ada = 3", "bo= 3", "53"],
        ["a=3", "lineup 3 5 3"],
        ["a=3", "d=3 3 5"],
        ["cy=3", "undo", "a=3 b=3 d=3", "c=5"],
        [
            card_url(code("choice-4-3")),
            in_type(code("choice-3-1")).lower(),
            in_type(code("choice-3-5")).replace("-", " "),
            card_url(code("choice-2-3")).replace("/", "-"),
            "choice-1-3",
        ],
    ],
)
def test_a_turn_can_be_typed_or_scanned_in_many_ways(play, game, lines):
    assert play(*lines).err == ""
    assert (list(state().positions.values()), state().turn) == ([2, 1, 0, 1], 1)


def test_picks_left_over_from_one_turn_do_not_count_in_the_next(play, game):
    assert "Picks of Ada> " in play("a=1", "1 2 2 2", "b=1 c=1 d=1").out
    assert state().turn == 1


def test_the_prompt_asks_only_for_those_without_a_ballot(play, game):
    for name in ("Ada", "Cy"):
        vote(Records(), name, "3")
    assert "Picks of Bo, Di> " in play("3 5").out
    assert list(state().positions.values()) == [2, 1, 1, 0]


def test_scanned_faces_and_impressions_are_in_play_until_the_turn(play, game):
    faces = [code(f"male-{n}") for n in range(1, 7)]
    result = play(*faces, faces[1], code("male-7"), f"6={code('male-8')}", code("snores"))
    assert "All six faces are named" in result.err
    out = play("6 1 1 1", code("male-9")).out
    for expected in ("Impression: Snores at the opera", "Chosen face: Man 8", "Face 6: Man 9"):
        assert expected in out


def test_a_card_in_hand_turn_is_a_name_even_one_like_a_code_or_a_command(play):
    start(Records(), "Ada Alexandra Share Di")
    result = play(*["1 2 3 4"] * 12, "1 2 3 4", "ada", f"alexandra {code('animal-2')}", "share")
    assert "card-in-hand turn" in result.err and "cannot win this turn" in result.err
    assert "Chosen face: Beast 2" in result.out
    assert list(state().positions.values()) == [0, 3, 3, 0]


def test_the_words_between_turns(play, game):
    result = play(
        "join Mary Jo after ada", "move mary jo 7", "color mary black", "leave di", "help", "log"
    )
    assert result.err == "" and "join NAME [after NAME]" in result.out
    assert state().positions == {"Ada": 0, "Mary Jo": 7, "Bo": 0, "Cy": 0}
    assert state().seat("Mary Jo").colour == 8


def test_a_name_with_a_space_needs_no_quotes(play, game):
    assert play("join Mary Jo", "join Ed After mary jo", "mary jo=3 3 1 1 1 1").err == ""
    assert state().positions == {"Ada": 1, "Bo": 0, "Cy": 0, "Di": 0, "Mary Jo": 1, "Ed": 0}


def test_too_few_picks_names_only_those_still_awaited(play, game):
    assert "needed: 3, in this order: Bo, Cy, Di." in play("a=1", "2 2").err


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("3 3 5", "needed: 4"),
        ("335", "needed: 4"),
        ("udno", 'Type "help"'),
        ("join Ed after Flo", "players are"),
        ("3357", "1 to 6"),
        ("a=-", "cannot abstain"),
        ("move", "typed like this"),
        ("FPYQN1DN9", "mistyped"),
        (next(iter(SPACE_CODES)), "mark for space 1"),
    ],
)
def test_a_wrong_line_is_explained_and_the_evening_goes_on(play, game, line, expected):
    assert expected in play(line, "1 1 1 1").err
    assert Records().play(GAME).version == 1


@pytest.fixture
def terminal():
    if sys.platform == "win32":
        pytest.skip("needs a pseudo-terminal")
    import pexpect

    children = []

    def spawn(*arguments, **environment):
        child = pexpect.spawn(
            PNP[0],
            [*PNP[1:], "score", "play", *arguments],
            encoding="utf-8",
            timeout=60,
            dimensions=(24, 80),
            env={**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment},
        )
        child.delaybeforesend = None
        children.append(child)
        return child

    yield spawn
    for child in children:
        child.close(force=True)


def answer(child, question, line):
    child.expect(question)
    child.sendline(line)


def test_a_whole_evening_in_a_terminal_with_a_kill_in_the_middle(terminal):
    child = terminal("--deck", str(write_deck()), "--track", "3")
    answer(child, r"clockwise\.\s+> ", "Ada Bo Cy Di")
    answer(child, "lots: ", "a")
    answer(child, "Di> ", "udno")
    child.expect("for the rest")
    assert max(map(len, child.before.splitlines())) <= 80
    answer(child, "Di> ", "3 3 5 3")
    child.expect("Bo judges")
    assert "\x1b[38;5;" in child.before
    child.kill(9)

    child = terminal(NO_COLOR="1")
    child.expect("Carrying on with game 1")
    answer(child, "Di> ", "1 1 1 2")
    child.expect("A tie between: Ada, Bo")
    answer(child, "Di> ", "1 2 2 6")
    child.expect("is over. Bo wins!")
    assert "\x1b[38" not in child.before
    answer(child, "quit> ", "undo")
    child.expect("Di> ")
    child.sendintr()
    child.expect("Carry on with: pnp score play --game 1")
    assert (child.wait(), state().tied) == (0, ("Ada", "Bo"))


def test_a_turn_scored_elsewhere_is_not_scored_again_at_the_prompt(terminal, game):
    child = terminal(PYTHONIOENCODING="ascii", NO_COLOR="1")
    child.expect("Di> ")
    assert "blue   o....." in child.before
    lineup(Records(), "3 3 5 3")
    child.sendline("3 3 5 3")
    child.expect("moved on")
    child.expect("Bo judges")
    answer(child, "Di> ", "quit")
    child.expect("Saved")
    assert (child.wait(), state().turn) == (0, 1)
