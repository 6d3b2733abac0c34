import io
import os
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.base.errors import PnpError
from pnp.cli.crime.turns import VERBS, Dictation, Withdrawn
from pnp.deck.codes import card_code, card_url
from pnp.games.crime.rules import apply
from pnp.records.crime import open_case
from pnp.records.store import Records
from tests.games.crime.table import bundled_deck


def scanned(card):
    return card_url(card_code("face-crime", card))


@pytest.fixture
def play(pnp, monkeypatch):
    def lines(*typed):
        pnp("case", "new", "Ann", "Ben", "Mary Jo")
        monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(typed) + "\n"))
        return pnp("case", "play")

    return lines


@pytest.fixture
def terminal():
    pexpect = pytest.importorskip("pexpect")
    if not hasattr(pexpect, "spawn"):
        pytest.skip("This system has no pseudo-terminals.")
    child = pexpect.spawn(
        sys.executable,
        ["-m", "pnp", "case", "play"],
        encoding="utf-8",
        timeout=60,
        env=os.environ | {"TERM": "xterm"},
    )

    def reply(question, line):
        child.expect_exact(question)
        child.sendline(line)
        return child.before

    child.reply = reply
    yield child
    child.close(force=True)


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        (["b hat y"], "Ben says yes."),
        (["ask 'mary jo' muddy boots no"], "Mary Jo says no."),
        (["ask", "mary jo", "wet umbrella", "h"], "refuses with Red Herring"),
        (["glasses ben no"], "Ben says no."),
        ([scanned("cat"), "ben", "yes"], "hiss at your suspect"),
        ([f"ben {scanned('cat')} no"], "Ben says no."),
        (["accuse ben ada", "wrong"], "Ann accuses Ben of protecting Ada."),
        ([scanned("crime-scene-blue"), "a", "ben", scanned("zuri"), "right"], "Ben is out."),
        ([scanned("foul-play-green"), "m", "p", "2"], "Mary Jo discards 2"),
        (["foul ben blue blocked"], "Ben plays Block"),
        (["fair ben ada, omar"], "Seen in Ben's hand: Ada, Omar."),
        (["fair ben --saw ada,omar"], "Seen in Ben's hand: Ada, Omar."),
        (["int ben", "none"], "No suspect is seen."),
        (["cooperate", "lola", "blocked", "none"], "Seen in Ann's hand: Lola."),
        (["cooperate ben=ada blocked mary"], "Mary Jo plays Block"),
        (["replenish blocked by ben"], "Ben plays Block"),
        (["discard"], "Ann discards a card"),
    ],
)
def test_a_turn_is_typed_scanned_or_asked_for(play, pnp, typed, told):
    assert play(*typed).err == ""
    assert told in pnp("case", "log").out
    assert pnp("case", "status", "--json").json["turn_of"] != "Ann"


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (["accuse ben", ""], "Nothing was entered."),
        (["foul ann"], "another detective"),
        (["discard ben"], "more than this move takes"),
        (["xyzzy"], "is not a move"),
        ([scanned("ada")], "can only be discarded"),
        ([scanned("block")], "answers another"),
        (["cards"], "Did your suspect borrow the ladder?"),
        (["notebook"], "Ben - May be protecting anyone"),
    ],
)
def test_other_lines_cost_no_turn(play, pnp, typed, said):
    result = play(*typed)
    assert said in result.out + result.err
    assert pnp("case", "status", "--json").json["version"] == 0


def test_any_words_give_a_move_or_a_reason():
    game = open_case(Records(), bundled_deck(), ["Ann", "Ben", "Cy"])
    known = [*VERBS, "ben", "hat", "ada", "yes", "blocked", "blue", "2", "²", "ben=ada", "saw", ""]
    word = st.sampled_from(known) | st.text(max_size=9)

    @given(st.sampled_from(VERBS) | word, st.lists(word, max_size=4), st.lists(word, max_size=4))
    def check(first, words, replies):
        def ask(_):
            return replies.pop() if replies else ""

        try:
            state = apply(game.state, Dictation(game, [first, *words], ask, ask).move())
        except (PnpError, Withdrawn):
            return
        assert state.turn == 1

    check()


def test_a_whole_game_in_a_real_terminal(terminal, pnp):
    terminal.reply("Who is playing?", "Ann")
    assert "2 to 64" in terminal.reply("Who is playing?", "Ann, Ben")
    terminal.reply("[y/N]", "")
    terminal.reply("Ann> ", "hat")
    terminal.reply("Ben: Is your suspect wearing a hat?", "yes")
    terminal.reply("Ben> ", "foul ann blue 5")
    assert "Nobody wins" in terminal.reply("Game over> ", "undo")
    terminal.reply("Ben> ", "discard")
    terminal.reply("Ann> ", "accuse ben ada right")
    assert "conflicts with" in terminal.reply("Ann> ", "accuse ben zuri right")
    assert "Ann wins!" in terminal.reply("Game over> ", "quit")
    assert terminal.wait() == 0
    assert pnp("case", "status", "--json").json["winners"] == ["Ann"]


def test_private_answers_do_not_stay_on_a_real_screen(terminal, pnp):
    terminal.reply("Who is playing?", "Ann Ben")
    terminal.reply("[y/N]", "y")
    terminal.reply("Ann> ", "ben hat")
    terminal.reply("note nothing: ", "yes")
    assert "yes" not in terminal.reply("Ben> ", "ann hat no")
    terminal.expect_exact("\x1b[1A\x1b[2KBen> ann hat ***")
    terminal.reply("Ann> ", "notebook ann")
    terminal.reply("looking away", "")
    shown = terminal.reply("put the notebook away", "")
    assert shown.index("\x1b[?1049h") < shown.index("Ben said yes")
    terminal.expect_exact("\x1b[?1049l")
    assert len(pnp("case", "notebook", "--as", "Ben", "--json").json["candidates"]["Ann"]) == 4
