"""Whatever is typed at a scorekeeper gets a result or a reason, never a traceback."""

import io
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.deck.codes import card_code, card_url
from pnp.games.crime.dictation import VERBS
from tests.records.tables import code, write_deck

ODD = ["", "-", "=", ",", '"', "'", "²", "٣", "-1", "9" * 5000, "\udcff", "FPYQN1DN9"]
ODD += ["~x/a.jpg", "a\0.jpg", "x" * 300 + ".jpg"]
FACES_VERBS = ["lineup", "hand", "tiebreak", "join", "leave", "move", "colour", "share", "new"]
FACES = ["1", "6", "a=2", "Bo", "after", "sky", "1=male-1", "snores", code("choice-2-2")]
CRIME = ["ben", "hat", "ada", "yes", "right", "blocked", "blue", "2", "ben=ada", "saw", "none"]
CRIME += [card_url(card_code("face-crime", card)) for card in ("crime-scene-blue", "cat", "zuri")]
PHASES = {
    "lineup": [],
    "hand": ["lineup 1 2 3 4"] * 12,
    "tiebreak": ["move Ada 24", "move Bo 24", "lineup 4 4 4 1"],
}


def word(known):
    return st.sampled_from(known) | st.sampled_from(known + ODD) | st.text(max_size=9)


def lines(verbs, known):
    line = st.tuples(word(verbs + known), st.lists(word(known), max_size=4))
    return st.lists(line.map(lambda parts: " ".join([parts[0], *parts[1]])), max_size=8)


@pytest.fixture
def attempt(pnp, home, monkeypatch):
    """Each attempt starts from the same records, and one that fails must leave them alone."""
    file, kept = home / "records.sqlite", []

    def run(*arguments, typed=()):
        kept[:] = kept or [file.read_bytes()]
        file.write_bytes(kept[0])
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        for stream in (sys.stdout, sys.stderr):
            # As in the real program, since a message may quote a byte that is not UTF-8.
            stream.reconfigure(errors="replace")
        result = pnp(*arguments)
        assert result.code == 0 or ("Error: " in result.err and file.read_bytes() == kept[0])
        return result.code

    return run


@pytest.fixture(params=PHASES)
def faces(pnp, request):
    for line in [f"new Ada Bo Cy Di --first Ada --deck {write_deck()}", *PHASES[request.param]]:
        assert pnp("score", *line.split()).code == 0


@pytest.fixture(params=[[], ["--private"]], ids=["public", "private"])
def crime(pnp, request):
    assert pnp("case", "new", "Ann", "Ben", "Cy", *request.param).code == 0


@settings(max_examples=40)
@given(verb=st.sampled_from(FACES_VERBS), words=st.lists(word(FACES), max_size=4))
def test_a_score_command(faces, attempt, verb, words):
    attempt("score", verb, "--", *words)


@settings(max_examples=25)
@given(option=st.sampled_from(["impression", "faces", "game", "request-id"]), value=word(FACES))
def test_an_option_of_a_turn(faces, attempt, request, option, value):
    phase = request.node.callspec.params["faces"]
    attempt("score", phase, *(["Bo"] if phase == "hand" else "1234"), f"--{option}={value}")


@settings(max_examples=40)
@given(typed=lines(FACES_VERBS, FACES))
def test_lines_at_the_faces_prompt(faces, attempt, typed):
    assert attempt("score", "play", typed=typed) == 0


@given(
    verb=st.sampled_from(VERBS),
    words=st.lists(word(CRIME), max_size=3),
    option=st.none() | st.tuples(st.sampled_from(["--saw", "--blocked-by"]), word(CRIME)),
)
def test_a_case_command(crime, attempt, verb, words, option):
    attempt("case", verb, *(["=".join(option)] if option else []), "--", *words)


@given(typed=lines([*VERBS, "notebook", "new"], CRIME))
def test_lines_at_the_face_crime_prompt(crime, attempt, typed):
    assert attempt("case", "play", typed=typed) == 0


@settings(max_examples=25)
@given(source=word(["FPYQN1DN8", "http://", "http://[/C/FPYQN1DN8", "."]))
def test_a_source_to_scan(pnp, attempt, source):
    pnp("case", "new", "Ann", "Ben", "--request-id", "once")
    assert attempt("scan", "--deck", "face-crime", "--", source) == 1
