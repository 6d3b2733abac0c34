import pytest

from pnp.base.phrases import Refusal
from pnp.records.names import find_name, new_name, new_names

TABLE = ("Ann", "Anna", "Zoë", "Mary Jo", "Straße", "Rene", "René")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ann", "Ann"),
        ("ANNA", "Anna"),
        ("z", "Zoë"),
        ("zoe", "Zoë"),
        ("mary  jo", "Mary Jo"),
        ("STRASSE", "Straße"),
        ("rene", "Rene"),
        ("rene\u0301", "René"),
    ],
)
def test_a_typed_name_forgives_case_and_accents_and_may_be_cut_short(typed, meant):
    assert find_name(typed, TABLE) == meant


@pytest.mark.parametrize(
    ("typed", "reason"), [("an", "any of: Ann, Anna"), ("Bo", "players are: Ann,"), ("", "Nobody")]
)
def test_an_unclear_name_is_refused_with_the_choices(typed, reason):
    with pytest.raises(Refusal, match=reason):
        find_name(typed, TABLE)


@pytest.mark.parametrize("typed", ["", "  ", "\u200b", "A\x1b[2J", "A\u202eB", "\udcff", "x" * 41])
def test_a_name_must_be_visible_text(typed):
    with pytest.raises(Refusal):
        new_name(typed)


def test_names_are_kept_as_typed_but_must_differ_by_more_than_case():
    assert new_names([" =1+1 ", "{0}", "👩\u200d🚀"]) == ("=1+1", "{0}", "👩\u200d🚀")
    assert new_names(["Ada,", "Bo, Jr"]) == ("Ada", "Bo, Jr")
    with pytest.raises(Refusal, match="both be ADA"):
        new_names(["Ada", "ADA"])
