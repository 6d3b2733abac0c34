import pytest

from pnp.base.errors import Problems
from pnp.deck.load import load_deck
from pnp.games import check_deck
from tests.deck.making import deck, write

EVIDENCE = "id,trait,text,back\nhat,hat,A hat?,blue\ncat,cat,A cat?,green\n"


def checked(name):
    problems = Problems()
    proved = check_deck(load_deck(name), None, problems)
    return (
        " ".join(proved),
        "\n".join(map(str, problems.errors)),
        "\n".join(map(str, problems.warnings)),
    )


def edition(game, **tables):
    sets = "".join(f'[[sets]]\nname = "{name}"\ncards = "{name}.csv"\n' for name in tables)
    for name, table in tables.items():
        write(f"party/{name}.csv", table)
    return deck(top=f'extends = "{game}"', sets=sets)


def cast(*traits):
    rows = "".join(f"s{n},Suspect {n},{each},red\n" for n, each in enumerate(traits, 1))
    return edition("face-crime", suspects=f"id,title,traits,back\n{rows}", evidence=EVIDENCE)


def test_the_bundled_games_pass():
    assert checked("faces") == ("There are enough cards for 3 to 8 players.", "", "")
    proved, *faults = checked("face-crime")
    assert proved.startswith("Every pair of the 8 suspects can be told apart")
    assert faults == ["", ""]


def test_a_deck_of_no_game_has_nothing_to_prove():
    assert checked(deck()) == ("", "", "")


def test_a_cast_is_proved_with_its_narrowest_margin():
    proved = "Every pair of the 4 suspects can be told apart, by at least 1 question."
    assert checked(cast("hat", "cat", "hat cat", "")) == (proved, "", "")


def test_suspects_who_differ_only_in_what_nobody_asks_are_named():
    proved, errors, warnings = checked(cast("hat", "cat", "hat catt"))
    assert not proved
    assert "row 4: Suspect 1 (s1) and Suspect 3 (s3) cannot be told apart" in errors
    assert 'no evidence card asks about "catt". Did you mean "cat"?' in warnings


def test_a_question_that_tells_nothing_is_mentioned():
    assert 'every suspect has the trait "hat"' in checked(cast("hat", "hat cat"))[2]


@pytest.mark.parametrize(
    ("game", "tables", "message"),
    [
        (
            "faces",
            {"male": "text\na\nb\n"},
            "too few cards: it has 2, and the game needs at least 6",
        ),
        ("faces", {"impressions": "id,title\na,x\n"}, "row 2: this impression has no text"),
        ("faces", {"choice": "id,player,number\na,9,1\n"}, '"9" is not a valid player'),
        ("faces", {"choice": "id,player,number\na,1,1\nb,1,1\n"}, "player 1 already has a 1"),
        ("faces", {"choice": "id,player,number\na,1,1\n"}, "no choice card 2, 3, 4, 5, 6"),
        ("face-crime", {"actions": "id,action,back\na,blok,red\n"}, 'Did you mean "block"?'),
        ("face-crime", {"actions": "id,action,back\na,block,red\n"}, "nobody could accuse"),
        ("face-crime", {"evidence": "id,trait,text\na,hat,Hat?\n"}, "the back is missing"),
        ("face-crime", {"evidence": "id,trait,back\na,top hat,blue\n"}, "must be one word"),
        ("face-crime", {"suspects": "id,back,count\na,red,2\n"}, "Make the count 1"),
    ],
)
def test_faults_that_would_spoil_a_game(game, tables, message):
    assert message in checked(edition(game, **tables))[1]


def test_a_game_needs_its_sets():
    assert 'needs a set called "animal"' in checked(deck(top='game = "faces"'))[1]


def test_a_set_that_would_run_out_is_a_warning():
    _, errors, warnings = checked(edition("faces", male="text,count\nBob,8\n"))
    assert not errors
    assert "too few cards for 8 players: it has 8" in warnings


def test_a_deck_is_judged_for_the_players_given_and_told_what_it_lacks(pnp):
    name = edition("faces", male="text,count\nBob,11\n")
    assert pnp("check", name, "--players", 5, "--strict").code == 0
    error = pnp("check", name, "--players", 7, "--strict").err
    assert "it has 11" in error and "Add 4 more" in error and "--players 5" in error
    six = edition("faces", male="text,count\nBob,6\n")
    assert "Add 4 more." in pnp("check", six, "--players", 4, "--strict").err


def test_an_unknown_game_is_named():
    assert 'no game "facse". Did you mean "faces"?' in checked(deck(top='game = "facse"'))[1]
