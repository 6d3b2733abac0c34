"""A wordy card in a guessed list goes on overleaf, and no word of it is lost."""

import re
from pathlib import Path

import pypdfium2
import pytest

from tests.deck.making import write

WORDS = [f"word{number}" for number in range(260)]
LIST = f"Name,Cost,Effect\nMole,3,{' '.join(WORDS)}\nWren,1,Sings.\n"


def pages():
    (path,) = Path("out").rglob("*.pdf")
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]


@pytest.mark.parametrize("options", [(), ("--columns", "title=Name,text=Effect,stats=Cost")])
def test_the_text_goes_on_on_the_back_without_the_stats(pnp, options):
    result = pnp("build", write("a.csv", LIST), "--out", "out", *options)
    front, back = pages()
    assert re.findall(r"word\d+", front + back) == WORDS
    assert (front.count("Cost"), back.count("Cost")) == (2, 0)
    assert ("1 / 2" in front, "2 / 2" in back, "Wren" in back) == (True, True, False)
    assert 'further card: "Mole". For more room use --size tarot' in result.out + result.err


def test_a_check_names_the_long_card(pnp):
    result = pnp("check", write("a.csv", LIST))
    assert (result.code, 'further card: "Mole"' in result.out + result.err) == (0, True)


def test_without_backs_the_text_takes_a_further_card(pnp):
    assert pnp("build", write("a.csv", LIST), "--out", "out", "--backs", "none").code == 0
    (front,) = pages()
    assert re.findall(r"word\d+", front) == WORDS


def test_a_flash_card_keeps_its_back_for_the_answer(pnp):
    name = write("a.csv", f"Question,Answer\n{' '.join(WORDS * 2)},Mole\n")
    assert pnp("build", name, "--out", "out").code == 0
    front, back = pages()
    assert re.findall(r"word\d+", front) == WORDS * 2
    assert "word" not in back


def test_a_list_that_needs_no_guess_is_still_refused(pnp):
    result = pnp("build", write("a.csv", f"title,text\nMole,{' '.join(WORDS)}\n"), "--out", "out")
    assert result.code == 1
    assert "row 2" in result.err


def test_a_type_too_long_for_its_line_goes_into_the_text(pnp):
    kind = " ".join(WORDS[:50])
    content = f"Name,Type,Effect\nMole,{kind},Digs.\nWren,Bird,Sings.\nOwl,Bird,Hoots.\n"
    assert pnp("build", write("a.csv", content), "--out", "out").code == 0
    assert re.findall(r"word\d+", pages()[0]) == WORDS[:50]


def test_a_column_is_not_taken_for_a_slip_of_a_badge_s_own_field(pnp):
    result = pnp("check", write("a.csv", "title,ValueL\nMole,1\n"))
    assert "--columns stats=ValueL" in result.out + result.err
