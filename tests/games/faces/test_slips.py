"""What a host of Faces gets wrong, or changes on the way, through the commands."""

import json
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import unquote

import pytest
from python_calamine import CalamineWorkbook

from pnp.deck.codes import in_type
from pnp.games.faces import verbs
from pnp.games.faces.game import GAME
from pnp.games.faces.view import view
from pnp.records.store import Records
from pnp.table.forms import Form
from tests.records.tables import code, start, vote, write_deck


@pytest.fixture
def score(pnp):
    start(Records())
    return lambda *lines: [pnp("score", *line.split()) for line in lines][-1]


def status(score):
    return score("status --json").json


def put_in_play(verb, card, **fields):
    def entry(play):
        given = {"card": code(card), "version": play.version, "turn": play.state.turn, **fields}
        return verb(play, Form({name: (str(value),) for name, value in given.items()}))

    return Records().enter(GAME, None, entry)


def test_undo_brings_a_turn_back_with_its_votes_and_redo_the_next_turns(score):
    vote(Records(), "Bo", "3")
    score("lineup Ada=3 Cy=1 Di=1")
    vote(Records(), "Cy", "5")
    assert "Enter this turn again" in score("undo").out and status(score)["voted"] == ["Bo"]
    assert view(Records().play(GAME)).undone.picks == {"Ada": 3, "Bo": 3, "Cy": 1, "Di": 1}
    assert score("redo --json").json["voted"] == ["Cy"]


def test_a_program_finds_the_status_after_an_undo_as_it_was_before_the_turn(score):
    before = score("lineup 1 1 2 3 --json").json
    assert score("lineup 2 2 2 2", "undo --json").json == before | {"version": 3}


def test_an_undone_turn_stays_to_hand_while_it_is_being_corrected(score):
    score("lineup 1 1 1 1", "lineup 1 2 3 4 --faces 1=male-1,2=male-2 --impression snores", "undo")
    put_in_play(verbs.pick, "choice-2-5")
    put_in_play(verbs.lay, "male-3", space=2)
    assert "Replace face" not in score("move Di 7").out
    turn = view(Records().play(GAME)).undone
    assert (turn.picks, turn.impression.id) == ({"Ada": 1, "Cy": 3, "Di": 4}, "snores")
    assert [card.id for card in turn.faces.values()] == ["male-1", "male-3"]
    score("lineup 1 2 3 4")
    assert view(Records().play(GAME)).undone is None


def test_a_vote_is_in_no_version_log_or_export(score):
    before = [score(line).out for line in ("log", "export --format csv")]
    assert vote(Records(), "Bo", "3").version == 0
    assert [score(line).out for line in ("log", "export --format csv")] == before
    assert "nothing to undo" in score("undo").err


def test_undo_takes_back_a_choice_card_and_not_the_turn_before(score):
    score("lineup 1 1 1 1")
    vote(Records(), "Bo", "2")
    put_in_play(verbs.pick, "choice-2-5")
    vote(Records(), "Cy", "4")
    assert "pick" not in score("log --json").json["log"][-1]["entry"]
    assert score("undo --json").json["turn"] == 1
    assert Records().play(GAME).state.ballots == {"Bo": "2", "Cy": "4"}


def test_a_choice_card_in_play_follows_its_colour_and_a_vote_its_player(score):
    put_in_play(verbs.pick, "choice-2-5")
    vote(Records(), "Ada", "1")
    score("colour Cy orange", "colour Ada black")
    assert Records().play(GAME).state.ballots == {"Ada": "1", "Cy": "5"}
    score("undo", "undo")
    assert Records().play(GAME).state.ballots == {"Ada": "1", "Bo": "5"}


def test_faces_laid_down_from_hands_are_not_each_the_chosen_one(score):
    score(*["lineup 1 2 3 4"] * 12)
    told = [str(put_in_play(verbs.lay, f"male-{n}").told()[0]) for n in (1, 2, 3)]
    assert told == [f"Also played: Man {n}" for n in (1, 2, 3)]
    assert "Chosen face: Man 3" in score("hand Bo --faces male-3").out
    assert len(score("log --json").json["log"][-1]["entry"]["faces"]) == 3


def test_a_renamed_player_keeps_their_pawn_vote_and_likeness(score):
    score("lineup 1 1 2 3")
    vote(Records(), "Bo", "3")
    assert "cannot both be" in score("rename Bo ada").err
    now = score("rename bo Bob --json").json
    assert (now["judge"], now["voted"], now["positions"]["Bob"]) == ("Bob", ["Bob"], 1)
    assert score("undo --json").json["voted"] == ["Bo"]
    assert "Ada and Bob thought most alike" in score("redo", "end").out


def test_the_role_passes_on_from_the_judge_who_is_set(score):
    vote(Records(), "Cy", "-")
    assert score("judge cy --json").json["voted"] == []
    assert score("lineup 1 2 3 4 --json").json["judge"] == "Di"
    score(*["lineup 1 2 3 4"] * 11, "hand Ada")
    assert "already judged" in score("judge Cy").err


@pytest.mark.parametrize(
    ("lines", "winners"),
    [([], []), (["lineup 1 1 1 2"], ["Ada"]), (["lineup 1 1 2 3"], ["Ada", "Bo"])],
)
def test_an_early_end_goes_to_whoever_is_furthest_and_can_be_undone(score, lines, winners):
    ended = score(*lines, "end --json").json
    assert (ended["phase"], ended["winners"], ended["judge"]) == ("over", winners, None)
    assert score("status").code == score("export --format bgstats").code == 0
    assert score("undo --json").json["phase"] == "lineup"


def test_two_cards_with_one_title_are_asked_about(pnp):
    Path(write_deck(), "male.csv").write_text("id,title\na,Bob\nb,Bob\nc,Bobby\n")
    pnp("score", "new", "A", "B", "C", "--deck", "party")
    error = pnp("score", "lineup", 1, 1, 1, "--faces", "1=bob").err
    assert f"Bob ({in_type(code('a'))}), Bob ({in_type(code('b'))})." in error


def test_a_deck_in_an_old_encoding_plays_as_it_was_built(pnp):
    Path(write_deck(), "impressions.csv").write_text("id,text\na,Храпит\n", "cp1251")
    for options in (["--encoding", "cp1251"], []):
        pnp("score", "new", "A", "B", "C", "--deck", "party", *options)
        assert "Impression: Храпит" in pnp("score", "lineup", 1, 1, 1, "--impression", "a").out


def test_a_cards_markup_is_no_part_of_its_name(pnp):
    manifest = Path(write_deck(), "deck.toml")
    marked = manifest.read_text().replace('"impressions"\n', '"impressions"\nmarkup = true\n')
    manifest.write_text(marked)
    Path("party/impressions.csv").write_text("id,text\na,Snores **loudly**\n")
    pnp("score", "new", "A", "B", "C", "--deck", "party")
    assert ": Snores loudly" in pnp("score", "lineup", 1, 1, 1, "--impression", "a").out


def test_a_language_that_the_deck_lacks_is_warned_of(pnp):
    assert "xx translation is missing" in pnp("score", "new", "A", "B", "C", "--lang", "xx").err
    assert pnp("score", "new", "A,B,", "C", "--lang", "es").err == ""


def test_an_edition_plays_with_its_own_sets_and_names(pnp):
    from PIL import Image

    Path("ours/family").mkdir(parents=True)
    for name in ("Oma Käthe", *"BCDEF"):
        Image.new("RGB", (9, 9)).save(f"ours/family/{name}.jpg")
    Path("ours/deck.toml").write_text(
        'extends = "faces"\nface_sets = ["family"]\n[[sets]]\nname = "family"\ncards = "family"\n'
    )
    assert pnp("score", "new", "A", "B", "C", "--deck", "ours", "--json").json["faces"] == "family"
    assert "Chosen face: Oma Käthe" in pnp("score", "lineup", 1, 1, 1, "--faces", "1=oma").out
    for _ in range(3):
        played = pnp("score", "lineup", 1, 2, 3, "--json").json
    assert played["phase"] == "hand"


def test_bg_stats_is_given_the_end_of_the_game_in_utc(score, monkeypatch):
    end = datetime(2099, 1, 1, 23, 30, tzinfo=UTC)
    monkeypatch.setattr("pnp.records.store._now", lambda: "2099-01-02T01:30:00+02:00")
    link = score("lineup 1 1 1 2", "end", "export --format bgstats").out
    assert json.loads(unquote(link.partition("=")[2]))["playDate"] == f"{end:%Y-%m-%d %H:%M:%S}"


def test_the_workbook_tells_the_story_with_the_scores_and_keeps_names_as_text(score):
    score("rename Di =1+1", "lineup 1 1 1 2 --impression snores", "move Bo 9", "undo")
    assert score("export --out game.xlsx").code == 0
    heading, _, turn = CalamineWorkbook.from_path("game.xlsx").get_sheet_by_index(0).to_python()
    assert heading[2:] == ["Game 1 · Party", "Ada", "Bo", "Cy", "=1+1"]
    assert turn[3:] == [2, 1, 1, 0] and "\nImpression: Snores at the opera\n" in turn[2]
