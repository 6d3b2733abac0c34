import io
import os
import re
import sys

import pytest

from pnp.deck.codes import card_code, card_url


def scanned(card):
    return card_url(card_code("face-crime", card))


@pytest.fixture
def play(pnp, monkeypatch):
    def lines(*typed, table=("Ann", "Ben", "Mary Jo")):
        monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(typed) + "\n"))
        return pnp("case", "play", *table)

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
        (["mary jo hat yes"], "Mary Jo says yes."),
        (["muddy boots mary jo no"], "Mary Jo says no."),
        (["ben muddy bo", "n"], "Ben says no."),
        (["Foul Play ben blue none"], "Ben has none to discard."),
        (["crime scene accuse mary jo ada wrong"], "Ann accuses Mary Jo"),
        (["full cooperation mary jo=ada"], "Seen in Mary Jo's hand: Ada."),
        (["refill"], "Ann holds five cards."),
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
        (["cooperate", "ada", "undo"], "Nothing was entered."),
        (["ben hat yse"], "is yes, no or herring"),
        (["red herring"], "answers another"),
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


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("hat no", "Nora says no."),
        ("accuse ada right", "Nora is out."),
        ("foul blue 2", "Nora discards 2"),
        ("fair omar", "Seen in Nora's hand: Omar."),
    ],
)
def test_an_only_opponent_need_not_be_named(play, line, told):
    assert told in play(line, table=("Ann", "Nora")).out


def test_a_slip_in_one_reply_loses_none_of_the_others(play, pnp):
    assert "brnuo" in play("cooperate", "ada", "brnuo", "bruno", "none").err
    saw = pnp("case", "log", "--json").json["log"][0]["entry"]["saw"]
    assert saw == {"Ann": ["ada"], "Ben": ["bruno"]}


@pytest.mark.parametrize("line", ["hat yes", "hat y", "ben yes", "ben hta yes", "dee hat yes"])
def test_no_error_repeats_a_private_answer(play, line):
    result = play(line, "", table=("Ann", "Ben", "Cy", "--private"))
    assert not re.search(r"\by(es)?\b", result.err)
    assert result.err or "Nothing was entered" in result.out


def test_the_next_game_keeps_the_table_and_the_deck_of_a_resumed_one(play, pnp):
    pnp("case", "new", "Ann", "Ben", "--lang", "es")
    assert "Ben says yes" in play("new", "", "n", "ben sombrero yes", table=()).out
    assert pnp("case", "status", "--json").json["game"] == "2"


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
