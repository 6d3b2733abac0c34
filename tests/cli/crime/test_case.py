import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pnp.base.folders import bundled
from pnp.base.terminal import width_of
from pnp.deck.codes import card_code, card_url, in_type

HAT = card_code("face-crime", "hat")


@pytest.fixture
def case(pnp, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    return lambda line: pnp("case", *shlex.split(line))


def test_a_whole_game_with_every_card(case):
    status = case("new Ann Ben Cy --first c --json").json
    assert (status["phase"], status["turn_of"], status["out"]) == ("play", "Cy", [])
    for line in (
        "ask ben hat yes",
        "foul ben blue 3",
        "replenish --blocked-by ann",
        "fair ben --saw bruno,felix",
        "interrogate cy blocked",
        "cooperate --saw ann=ada,lola --saw ben=zuri --blocked-by cy",
        "ask ann key herring",
        "discard",
        "accuse ann omar wrong",
    ):
        assert case(line).code == 0, line
    status = case("accuse ben omar right --json").json
    assert status["hands"] == {"Ann": 5, "Ben": 2, "Cy": 5}
    assert status["candidates"]["Ann"] == ["bruno", "felix", "greta", "kenji", "zuri"]
    assert (status["out"], status["turn_of"]) == (["Ben"], "Ann")
    assert "Ann wins!" in case("foul cy purple 5").out
    exported = case("export").json
    assert [(each["name"], each["rank"]) for each in exported["standings"]] == [
        ("Ann", 1), ("Ben", 3), ("Cy", 2),
    ]  # fmt: skip
    assert exported["log"][5]["entry"] == {
        "type": "cooperate",
        "by": "Ben",
        "saw": {"Ann": ["ada", "lola"], "Ben": ["zuri"]},
        "blocked_by": ["Cy"],
    }
    assert case("games --json").json["wins"][0] == {"name": "Ann", "wins": 1, "played": 1}
    assert case("export --format bgstats").out.startswith("https://app.bgstatsapp.com/")
    assert case("undo --json").json["phase"] == "play"


@pytest.mark.parametrize(
    "typed", ["hat", "HAT", HAT, in_type(HAT).lower(), card_url(HAT), "Is your suspect wearing a h"]
)
def test_a_card_is_given_by_id_name_or_code(case, typed):
    case("new Ann Ben")
    assert "wearing a hat?" in case(f"ask Ben '{typed}' yes").out


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("ask Dee hat yes", "The players are: Ann, Ben"),
        ("ask Ann hat yes", "another detective"),
        ("ask Ben hat", "yes, no or herring"),
        ("ask Ben hat blocked", "cannot be blocked"),
        ("ask Ben spectacle yes", "The evidence is: Glasses, Hat"),
        ("ask Ben ca yes", "Candle, Cat"),
        (f"ask Ben {in_type(HAT)[:-1]}{'0' if HAT[-1] != '0' else '1'} yes", "mistyped"),
        (f"accuse Ben {in_type(HAT)} right", "not the kind of card"),
        ("accuse Ben hat right", "The suspects are: Ada"),
        ("accuse Ben ada herring", "right, wrong or blocked"),
        ("foul Ben red 1", "blue, green or purple"),
        ("foul Ben blue 6", "from 0 to 5"),
        ("foul Ben blue -1", "how many cards"),
        ("fair Ben ada", "--saw"),
        ("fair Ben blocked --saw ada", "Ben blocked"),
        ("cooperate --saw ada", "NAME=SUSPECT"),
        ("discard --expect-turn 3", "expected 3"),
        ("notebook --as Dee", "Nobody here"),
        ("new Solo", "2 to 64"),
        ("new Ann ann", "cannot both be"),
        ("new Ann Ben --first Dee", "Nobody here"),
    ],
)
def test_a_wrong_entry_changes_nothing_and_says_why(case, line, reason):
    before = case("new Ann Ben --json").json
    result = case(line)
    assert (result.code, result.out) == (1, "")
    assert reason in result.err
    assert case("status --json").json == before


def test_a_card_is_named_as_printed_whatever_hyphens_its_translation_allows(case, tmp_path):
    shutil.copytree(bundled("decks") / "face-crime", tmp_path / "mine")
    (tmp_path / "mine/locales/de.csv").write_text(
        "id,source,translation\nkey.title,Kitchen key,Küchen\u00adschlüssel\n", "utf-8"
    )
    case("new Ann Ben --deck mine --lang de")
    assert case("ask ben kuchenschl yes --json").json["turn"] == 1


def test_the_manual_explains_every_key_of_the_json(case):
    manual = (Path(__file__).parents[3] / "docs/records.md").read_text("utf-8")
    case("new Ann Ben")
    case("ask ben hat yes")
    notebook = case("notebook --json").json
    keys = {*notebook, *notebook["notes"]["Ben"][0], *case("export").json}
    assert [key for key in keys if f"`{key}`" not in manual] == []


def test_a_retried_entry_counts_once(case):
    case("new Ann Ben")
    for _ in range(2):
        status = case("foul Ben blue 2 --request-id one --json").json
    assert (status["hands"]["Ben"], status["turn"]) == (3, 1)


def test_a_private_answer_goes_to_the_askers_notebook_alone(case):
    printed = []
    for answer in ("", "no", "yes"):
        case("new Ann Ben Cy --private")
        printed.append(case(f"ask Ben hat {answer}").out.replace(f"game {len(printed) + 1}", ""))
    assert len(set(printed)) == 1
    assert "Not Ada, Greta, Kenji, Lola (private)" in case("notebook --as ann").out
    assert len(case("notebook --as Ann --json").json["candidates"]["Ben"]) == 4
    assert len(case("notebook --as Cy --json").json["candidates"]["Ben"]) == 8


def test_a_game_outlives_its_deck(case, tmp_path):
    shutil.copytree(bundled("decks") / "face-crime", tmp_path / "mine")
    case("new Ann Ben --deck mine")
    shutil.rmtree(tmp_path / "mine")
    assert len(case(f"ask Ben {HAT} yes --json").json["candidates"]["Ben"]) == 4


def test_a_deck_that_is_not_for_face_crime_is_refused(case, tmp_path):
    (tmp_path / "plain.csv").write_text("title\nOne\n")
    assert "cannot play Face Crime" in case("new Ann Ben --deck plain.csv").err
    (tmp_path / "party.toml").write_text(
        'format = 1\nid = "party"\ntitle = "Party"\nlanguage = "en"\ngame = "faces"\n'
        '[[sets]]\nname = "impressions"\ncards = "plain.csv"\n'
    )
    assert "not a deck for Face Crime" in case("new Ann Ben --deck party.toml").err


@pytest.mark.parametrize("columns", [50, 80])
def test_the_table_fits_the_screen(case, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    case("new 'Wolfeschlegelsteinhausen the Younger' 山田太郎 Cy")
    table = case("ask cy hat yes").out.split("\n\n")[2]
    assert max(map(width_of, table.splitlines())) <= columns
    assert "Zuri" in table.split("Cy")[1] and "Ada" not in table.split("Cy")[1]


def test_an_old_terminal_gets_the_hands_in_plain_letters(case):
    case("new Ann Ben")
    sys.stdout.reconfigure(encoding="ascii")
    assert "###-- 3" in case("foul ben blue 2").out


def test_an_entry_loads_neither_the_deck_reader_nor_the_pdf_stack(case):
    case("new Ann Ben")
    script = (
        "import sys; from pnp.cli.main import run; run(['case', 'discard']); print(*sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], encoding="utf-8")
    assert "Ann discards" in printed
    assert not {"reportlab", "PIL", "rich", "pnp.deck.load"} & set(printed.split())
