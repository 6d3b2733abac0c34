from pnp.deck.codes import card_code, in_type
from tests.deck.making import deck, write


def test_json_has_the_published_shape(pnp):
    name = deck(cards="ID,Body,Qty,Mana\na,007,2,3\nb,Gone,0,\n")
    card = {"id": "a", "set": "cards", "code": card_code("party", "a"), "count": 2}
    assert pnp("cards", name, "--json").json == {
        "deck": "party",
        "language": "en",
        "cards": [{**card, "fields": {"text": "007", "mana": "3"}}],
    }


def test_the_list_shows_codes_and_cannot_drive_the_terminal(pnp):
    result = pnp("cards", deck(cards="id,text,count\na,\x1b[2JSnores,2\n"))
    assert result.out.splitlines() == [
        "cards: 2 cards, 63x88 mm",
        f"  {in_type(card_code('party', 'a'))}  a  2 x \ufffd[2JSnores",
    ]


def test_a_fallback_warns_on_stderr_and_strict_refuses(pnp):
    result = pnp("cards", deck(), "--lang", "ja", "--json")
    assert result.json["language"] == "ja"
    assert "missing for 2 texts" in result.err
    strict = pnp("cards", "party", "--lang", "ja", "--json", "--strict")
    assert (strict.code, strict.out) == (1, "")


def test_every_problem_is_listed(pnp):
    result = pnp("cards", write("a.csv", "text,count\na,x\nb,y\n"), "--json")
    assert (result.code, result.out) == (1, "")
    assert result.err.endswith("2 problems.\n")
