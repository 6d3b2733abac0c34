import errno
import shutil
from pathlib import Path

import pytest
from PIL import Image

from pnp.publish.document import Document
from tests.deck import making
from tests.printed import codes_in, cut_out, file_of, page_texts, sides

FIXTURES = Path(__file__).parents[1] / "fixtures"


def contents(folder="output"):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def ids(result):
    return [each["id"] for each in sides(result.json)]


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_the_summary_says_what_to_print_and_how(pnp, table, monkeypatch):
    monkeypatch.setenv("LC_ALL", "en_US.UTF-8")
    out = pnp("build", table).out
    for said in (
        "4 cards",
        "dares-cards.pdf",
        "1 sheet, two-sided, flip on the long edge",
        "Letter",
        "100%",
    ):
        assert said in out


def test_the_summary_says_which_way_the_backs_are_moved(pnp, table):
    out = pnp("build", table, "--back-offset", "-1.5,0,0.2").out
    assert "moved 1.5 mm left, 0.2 degrees clockwise" in out


def test_only_takes_sets_ids_and_codes_and_spares_the_full_pdf(pnp, table):
    full = file_of(pnp("build", table, "--json").json, "cards")
    before = full.read_bytes()
    code = pnp("cards", table, "--json").json["cards"][2]["code"]
    assert ids(pnp("build", table, "--only", f"HOP, {code.lower()}", "--json")) == [
        "hop",
        "hop",
        "bow",
    ]
    assert full.read_bytes() == before


def test_players_leaves_out_the_other_colours_and_their_pawns(pnp):
    report = pnp("build", "--players", 3, "--only", "choice,pawns", "--json").json
    assert {each["id"][:8] for each in sides(report)} == {"choice-1", "choice-2", "choice-3"}
    assert page_texts(file_of(report, "boards"))[0].endswith("1 1 2 2 3 3")


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--only mael", 'Did you mean "male"'),
        ("--only male-1", 'Did you mean "male-01"'),
        ("--edition strater", 'Did you mean "starter"'),
        ("--players 9", "1 to 8 players"),
        ("--players 0", "1 to 8 players"),
        ("face-crime --players 65", "1 to 64 players"),
        ("--paper a44", "--paper"),
        ("--paper 70x70mm", "does not fit"),
        ("--bleed lots", "--bleed"),
        ("--margin -1", "--margin"),
        ("--margin 1,2,3", "top, right, bottom"),
        ("--skip 9 --paper a4", "Skip 8 at most"),
        ("--copies 0", "1 to 99"),
        ("--track 0", "1 to 200"),
        ("--back-offset 1", "1.5,-0.5"),
        ("--printer nobody", "pnp calibrate"),
        ("--backs fold --split", "no back pages"),
        ("--backs none --back-offset 1,1", "no back pages"),
        ("--qr-base example.org", "https://"),
    ],
)
def test_a_bad_option_is_explained_and_writes_nothing(pnp, options, said):
    result = pnp("build", *options.split(), "--json")
    assert (result.code, result.out) == (1, "")
    assert said in result.err
    assert not Path("output").exists()


def test_a_group_that_the_deck_lacks_is_named(pnp, table):
    assert 'no set or card "boards"' in pnp("build", table, "--only", "boards").err


@pytest.mark.parametrize("out", ["dares.csv", "dares.csv/cards"])
def test_a_file_in_the_way_of_the_folder_is_named(pnp, table, out):
    assert "Error: dares.csv: this is a file" in pnp("build", table, "--out", out).err


def test_files_of_an_earlier_build_are_named_and_kept(pnp, table):
    assert "earlier build" not in pnp("build", table).out
    assert pnp("build", table, "--split").out.endswith("not updated: dares-cards.pdf\n")
    assert pnp("build", table).out.endswith("not updated: dares-fronts.pdf, dares-backs.pdf\n")
    assert len(list(Path("output").glob("*.pdf"))) == 3


def test_more_players_than_an_edition_seats_is_a_warning(pnp):
    def warnings(players):
        options = ("--edition", "starter", "--only", "pawns", "--players", players, "--json")
        return pnp("build", *options).json["warnings"]

    assert warnings(5) == []
    assert "made for 5 players" in warnings(6)[0]


def test_the_rules_are_shrunk_to_fit_small_paper(pnp):
    report = pnp("build", "--only", "rules", "--paper", "100x150mm", "--json").json
    assert '"rules" is shrunk' in report["warnings"][0]
    assert "Breaking a tie" in " ".join(page_texts(file_of(report, "rules")))


def test_a_named_size_keeps_a_set_on_its_side_in_any_capitals(pnp):
    options = ("--only", "impression-001", "--size", "Poker", "--dpi", 30, "--json")
    with Image.open(pnp("export", "png", *options).json["files"][0]["path"]) as image:
        assert image.size == (104, 74)


def test_a_title_that_no_font_can_set_is_blamed_once(pnp, table):
    result = pnp("build", table.rename("ঢ.csv"), "--box")
    assert result.err.startswith("Error: ঢ.csv, the deck's title: ")
    assert result.err.count("Error") == 1


def test_every_problem_is_reported_together_and_earlier_output_stays(pnp, table):
    pnp("build", table)
    before = contents()
    rows = [
        "a,Fine,1,",
        f"b,{'word ' * 900},1,",
        "a,Twin,1,",
        "c,Odd,many,",
        "d,ঢাকা,1,",
        "e,Lost,1,gone.png",
    ]
    table.write_text("\n".join(["id,text,count,image", *rows]), "utf-8")
    for command in ("build", "check"):
        result = pnp(command, table)
        assert result.code == 1
        assert all(f"dares.csv, row {row}" in result.err for row in range(3, 8))
        assert 'card "d"' in result.err and "U+09A2" in result.err
    assert contents() == before


def test_an_interrupted_build_leaves_earlier_output(pnp, monkeypatch):
    arguments = ("build", "--only", "male-01,track")
    pnp(*arguments)
    before, finish, finished = contents(), Document.finish, []

    def interrupted(document):
        if finished:
            raise KeyboardInterrupt
        finished.append(document)
        return finish(document)

    monkeypatch.setattr(Document, "finish", interrupted)
    assert pnp(*arguments, "--ink", "grey").code == 130
    assert contents() == before


def test_a_full_disk_leaves_earlier_output(pnp, monkeypatch):
    arguments = ("build", "--only", "male-01,track")
    pnp(*arguments)
    before, write = contents(), Path.write_bytes

    def filling(path, data):
        write(path, data[:100])
        if len(list(path.parent.glob(".*-*.part"))) > 1:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", filling)
    result = pnp(*arguments, "--ink", "grey")
    assert result.code == 1 and "No space left" in result.err
    assert contents() == before


@pytest.mark.parametrize("command", ["build", "check"])
def test_a_deck_with_nothing_to_print_is_refused(pnp, command):
    Path("a.csv").write_text("text,count\nLeft out,0\n")
    result = pnp(command, "a.csv")
    assert result.code == 1 and "no cards" in result.err


def test_strict_turns_a_warning_into_an_error(pnp):
    Path("photos").mkdir()
    Image.new("RGB", (50, 50), "red").save("photos/tiny.png")
    assert "blurred" in pnp("build", "photos", "--json").json["warnings"][0]
    assert pnp("build", "photos", "--strict", "--out", "strict").code == 1
    assert not Path("strict").exists()


def test_the_qr_follows_the_base_the_link_or_is_left_off(pnp):
    Path("a.csv").write_text("id,text,link\na,One,\nb,Two,https://example.org/two\n")

    def scanned(*options):
        fronts = sides(pnp("build", "a.csv", "--json", *options).json)
        return [
            found.text.replace(each["code"], "*")
            for each in fronts
            for found in codes_in(cut_out(each, 200))
        ]

    assert scanned("--qr-base", "https://example.org/d/") == [
        "https://example.org/d/C/*",
        "https://example.org/two",
    ]
    assert scanned("--no-qr") == []


def test_a_picture_used_twice_is_embedded_once(pnp):
    Image.effect_noise((700, 700), 60).convert("RGB").save("a.jpg")
    shutil.copy("a.jpg", "b.jpg")
    Path("a.csv").write_text("id,image,count\na,a.jpg,12\nb,b.jpg,1\n")
    assert (
        file_of(pnp("build", "a.csv", "--json").json, "cards").read_bytes().count(b"/DCTDecode")
        == 1
    )


def test_too_many_copies_for_the_players_are_refused(pnp):
    Path("a.csv").write_text("text,count\nOne,1000\n")
    Path("deck.toml").write_text('[[sets]]\nname = "a"\ncards = "a.csv"\nper_player = true\n')
    assert "51,000 cards, and the limit is 50,000" in pnp("build", ".", "--players", 51).err


def test_changed_prints_only_what_looks_different(pnp, table):
    full = file_of(pnp("build", table, "--json").json, "cards")
    before = full.read_bytes()
    assert "Nothing changed" in pnp("build", table, "--changed").out
    assert "Nothing changed" in pnp("build", table, "--changed", "--box").out
    table.write_text(
        "id,text,count,note\nbow,Take a bow,2,\nhop,Hop thrice,2,\nsing,Sing a song,1,unseen\n"
    )
    result = pnp("build", table, "--changed", "--paper", "letter", "--json")
    assert ids(result) == ["bow", "hop", "hop"]
    assert "Hop thrice" in page_texts(file_of(result.json, "cards"))[0]
    assert full.read_bytes() == before
    assert pnp("build", table, "--changed", "--json").json["files"] == []


def test_changed_sees_a_new_picture_under_an_old_name_and_a_new_back(pnp):
    Path("a.csv").write_text("id,image,back_text\na,a.png,\nb,,Old\nc,,Same\n")
    Image.new("RGB", (700, 700), "red").save("a.png")
    pnp("build", "a.csv")
    Image.new("RGB", (700, 700), "blue").save("a.png")
    edit(Path("a.csv"), "Old", "New")
    assert ids(pnp("build", "a.csv", "--changed", "--json")) == ["a", "b"]


def test_a_failed_or_partial_build_hides_no_change(pnp, table):
    pnp("build", table)
    edit(table, "Sing a song", "Hum")
    edit(table, "Take a bow", "word " * 900)
    assert pnp("build", table).code == 1
    edit(table, "word " * 900, "Wave")
    pnp("build", table, "--only", "bow")
    assert ids(pnp("build", table, "--changed", "--json")) == ["sing"]


def test_changed_without_a_usable_history_prints_everything_and_says_so(pnp, table):
    pnp("build", table)
    next(Path("output").glob(".pnp-*.json")).write_text("{broken")
    result = pnp("build", table, "--changed", "--json")
    assert len(ids(result)) == 4
    assert "no earlier build" in result.err


def test_a_format_1_history_is_read(pnp):
    Path("output").mkdir()
    shutil.copy(FIXTURES / "printed-1.json", "output/.pnp-bdb9e9007c19.json")
    Path("squares.csv").write_text("id,colour\nsame,red\nother,green\n")
    Path("square.toml").write_text('[[layers]]\ntype = "rect"\nfill = "{colour}"\n')
    options = ("--template", "square.toml", "--backs", "none", "--changed", "--json")
    assert ids(pnp("build", "squares.csv", *options)) == ["other"]


def test_an_edition_says_when_it_leaves_out_the_cards_that_were_added(pnp):
    added = '[[sets]]\nname = "impressions"\nmode = "add"\ncards = "cards.csv"\n'
    making.deck(top='extends = "faces"', sets=added)
    report = pnp("build", "party", "--edition", "starter", "--only", "male-01", "--json").json
    assert any("leaves out 2 of your own cards" in note for note in report["notes"])
