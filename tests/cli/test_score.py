"""`pnp score`, one command at a time."""

import csv
import json
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

import pytest

from pnp.base.terminal import width_of
from pnp.deck.codes import card_url
from tests.records.tables import SIX_MEN, code, in_process, write_deck


@pytest.fixture
def score(pnp):
    """Runs `pnp score` lines, given as strings, and gives the result of the last."""
    write_deck()

    def run(*lines):
        for line in lines[:-1]:
            assert (result := pnp("score", *line.split())).code == 0, result.err
        return pnp("score", *lines[-1].split())

    assert run("new Ada Bo Cy Di --first ada --deck party").code == 0
    return run


TIE = ("move Ada 24", "move Bo 24", "lineup 4 4 4 1")
TO_HAND = ("lineup 1 2 3 4",) * 12


def test_the_bundled_deck_is_the_default_and_the_first_judge_is_drawn_by_lot(pnp):
    games = [pnp("score", "new", *"ABCDEFGH", "--json").json for _ in range(9)]
    assert len({game["judge"] for game in games}) > 1
    assert "Men" in pnp("score", "lineup", *"12345612", "--faces", "1=FPYQ-N1DN8").out


def test_json_is_the_status_with_the_promised_keys(score):
    promised = {
        "game": "1",
        "phase": "lineup",
        "faces": "male",
        "judge": "Bo",
        "turn": 1,
        "positions": {"Ada": 2, "Bo": 1, "Cy": 0, "Di": 1},
        "tied": [],
        "winners": [],
    }
    for line in ("lineup 3 3 5 3", "status", "log", "export"):
        assert promised.items() <= score(f"{line} --json").json.items()


def test_an_entry_shows_who_moved_and_why_the_track_and_what_comes_next(score):
    lines = score("lineup 3 3 5 3").out.splitlines()
    assert "  Move 1 for matching the judge: Bo, Di." in lines
    assert "  Ada moves 1 for each match: 2 in all." in lines
    assert "   Bo   orange ━■" + "·" * 23 + "│  1 +1  JUDGE" in lines
    assert "Game 1, turn 2. Line-up 2 of 4: Male. Bo judges, then Cy." in lines
    assert "  Replace face 3 from its deck: Male." in lines


def test_the_host_is_told_when_to_swap_deal_draw_and_discard(score):
    assert "from this deck: Female." in score(*TO_HAND[:4]).out
    assert "two faces from each deck: Male, Female, Animal." in score(*TO_HAND[4:]).out
    assert "draw from the same deck" in score("hand b").out
    assert "Deal Ed two faces" in score("join Ed").out
    last = score("hand a", "hand a", "hand a", "hand a").out
    assert "everyone's hand" in last and "from this deck: Male." in last


@pytest.mark.parametrize("track", [1, 25, 200])
@pytest.mark.parametrize("columns", [60, 80])
def test_eight_lanes_line_up_within_the_screen(pnp, score, monkeypatch, track, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    names = ["A" * 40, "李明", "Zoë", *"DEFGH"]
    pnp("score", "new", *names, "--track", track, "--first", "D", "--deck", "party")
    lanes = [line for line in score("status").out.splitlines() if "│" in line]
    assert len(lanes) == 8 and max(map(width_of, lanes)) <= columns
    assert len({width_of(line.split("│")[0]) for line in lanes}) == 1


def test_picks_may_be_named_or_choice_cards_and_follow_the_seats_colour(score):
    line = f"lineup {card_url(code('choice-8-3'))} d=3 {code('choice-2-5').lower()} - --json"
    positions = score("colour ada black", line).json["positions"]
    assert positions == {"Ada": 1, "Bo": 0, "Cy": 0, "Di": 1}


@pytest.mark.parametrize("colour", ["green", "GR", "3", "triangle", code("choice-3-6")])
def test_a_colour_has_several_names(score, colour):
    colours = score(f"colour a {colour} --json").json["colours"]
    assert colours == {"Ada": 3, "Bo": 2, "Cy": 1, "Di": 4}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("lineup 1 2 3 7", "1 to 6"),
        ("lineup 1 2 3", "needed: 4, in this order: Ada, Bo, Cy, Di"),
        ("lineup", "needed from: Ada, Bo, Cy, Di"),
        ("lineup - 2 3 4", "judge and cannot abstain"),
        ("lineup a=1 ada=2 3 4", "two picks for Ada"),
        ("lineup Ed=1 2 3 4", "players are: Ada, Bo, Cy, Di"),
        (f"lineup {code('choice-5-1')} 2 3 4", "Nobody is playing with this colour: pink"),
        (f"lineup {code('male-1')} 2 3 4", "not a choice card"),
        ("lineup 1 2 3 4 --impression male-1", "No card that fits here"),
        (f"lineup 1 2 3 4 --impression {code('male-1')}", "not the kind of card"),
        ("lineup 1 2 3 4 --impression FPYQN1DN8", "not in this game's deck"),
        ("lineup 1 2 3 4 --impression FPYQN1DN9", "mistyped"),
        ("lineup 1 2 3 4 --faces male-1,male-2", "all six"),
        ("lineup 1 2 3 4 --faces 1=male-1,2=male-1", "named twice"),
        ("lineup 1 2 3 4 --expect-turn 1", "Turns played: 0"),
        ("hand Bo", "line-up turn"),
        ("tiebreak 1 2 3 4", "line-up turn"),
        ("share", "no tie"),
        ("join ADA", "both be"),
        ("move Ada -1", "Start is 0"),
        ("move Ada 26", "0 to 25"),
        ("colour Ada b", "1 blue, 2 orange"),
        ("undo", "nothing to undo"),
        ("status --game 99999999999999999999", "pnp score games"),
        ("export --format bgstats", "only finished games"),
        ("new A B --deck party", "3 to 8"),
        ("new A B C D E F G H I --deck party", "3 to 8"),
        ("new A B a --deck party", "both be"),
        ("new A B C --first Z --deck party", "players are"),
        ("new A B C --track 0 --deck party", "1 to 200"),
        ("new A B C D --judge-twice --deck party", "table of three"),
        ("new A B C --deck party/male.csv", "not a deck for Faces"),
    ],
)
def test_a_wrong_entry_changes_nothing_and_says_what_was_expected(score, home, line, expected):
    before = (home / "records.sqlite").read_bytes()
    result = score(line)
    assert (result.code, result.out) == (1, "") and expected in result.err
    assert (home / "records.sqlite").read_bytes() == before


def test_identical_entries_are_two_turns_unless_they_share_a_request_id(score):
    assert score("lineup 1 1 1 1", "lineup 1 1 1 1 --json").json["turn"] == 2
    retry = "lineup 1 1 1 1 --request-id tap --expect-turn 2"
    assert "not counted again" in score(retry, retry).out
    assert score("status --json").json["turn"] == 3
    new = "new A B C --deck party --request-id tap --json"
    assert score(new, new).json["game"] == "2"


def test_five_faces_stay_known_and_the_new_one_takes_the_empty_space(score):
    score(f"lineup 3 1 1 1 --faces {SIX_MEN}")
    assert "Chosen face: Man 7" in score("lineup 1 3 1 1 --faces male-7").out
    assert "Chosen face: Man 5" in score("lineup 1 1 5 1").out
    assert "deck in play is Male" in score("lineup 1 1 1 2 --faces 3=animal-1").out


def test_the_end_shows_ranks_and_who_thought_alike_and_can_be_undone(score):
    out = score(*TIE, "tiebreak 1 2 2 6").out
    ranks = [line[:6].strip() for line in out.splitlines() if line[1:2] == "."]
    assert ranks == ["1. Bo", "2. Ada", "3. Cy", "4. Di"]
    assert "Bo and Cy thought most alike. Same pick: 2 of 2." in out
    assert "game is over" in score("lineup 1 1 1 1").err
    assert score("undo --json").json["tied"] == ["Ada", "Bo"]
    assert score("games --json").json["wins"] == []


def test_the_log_shows_every_kind_of_entry(score):
    log = score("join Ed", "colour ed sky", "leave e", "undo", "redo", *TIE, "share", "log").out
    for expected in (
        "Ed joins on space 0. Colour: pink.",
        "The colour of Ed is now sky.",
        "Undone: Ed leaves",
        "Redone: Ed leaves",
        "Correction: Bo is moved from 0 to 24.",
        "The win is shared by: Ada, Bo.",
    ):
        assert expected in log


def test_games_are_open_side_by_side_and_wins_add_up_in_any_case(score):
    score("new ADA Ed Flo --deck party", "move ada 25", "move ada 25 --game 1")
    listing = score("new X Y Z --deck party", "games --json").json
    assert [game["winners"] for game in listing["games"]] == [[], ["ADA"], ["Ada"]]
    assert listing["wins"][0] == {"name": "ADA", "wins": 2, "played": 2}
    assert "in play" in score("games").out
    assert len(score("export --all").json["games"]) == 3
    assert len(score("export --all --format bgstats").out.split()) == 2


def test_csv_has_a_row_for_each_entry_that_counts_and_no_formula(score):
    score("new =1+1 @Bo Zoë --first z --deck party", "lineup 1 2 3", "undo", "lineup =1+1=2 1 2")
    score("join +Ed", "export --out game.csv")
    with Path("game.csv").open(encoding="utf-8-sig", newline="") as file:
        turn, join = csv.DictReader(file)
    assert (turn["picks: =1+1"], turn["positions: Zoë"], join["name"]) == ("2", "1", "'+Ed")
    assert not any(cell.startswith(("=", "+", "@")) for cell in (*join, *join.values()))


def test_an_export_cannot_replace_the_records(pnp, score, home):
    assert pnp("score", "export", "--out", home / "records.sqlite").code == 1
    assert score("status").code == 0


def test_an_export_is_not_disguised_as_a_workbook(score):
    assert ".csv" in score("export --out game.xlsx --format json").err
    assert not Path("game.xlsx").exists()


def test_the_bg_stats_link_holds_the_finished_play(score):
    address, data = score(*TIE, "tiebreak 1 2 2 6", "export --format bgstats").out.split("?data=")
    play = json.loads(unquote(data))
    assert (address, play["game"]["name"]) == (
        "https://app.bgstatsapp.com/createPlay.html",
        "Faces",
    )
    assert [(p["score"], p["rank"], p["winner"], p["startPlayer"]) for p in play["players"]] == [
        (25, 2, False, True),
        (25, 1, True, False),
        (1, 3, False, False),
        (0, 4, False, False),
    ]


def test_a_game_plays_on_without_its_deck(score):
    Path("party").rename("elsewhere")
    result = in_process("score", "lineup", *"1111", "--impression", "snor")
    assert "Snores at the opera" in result.stdout


def test_keeping_score_imports_no_printing_and_reads_no_deck(score):
    script = (
        "import sys; from pnp.cli.main import run\n"
        "assert run('score lineup 1 1 1 1'.split()) == run('score games'.split()) == 0\n"
        "print(*sys.modules, file=sys.stderr)"
    )
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert not {"reportlab", "PIL", "rich", "pnp.deck.load"} & set(ran.stderr.decode().split())
