"""Capitals and small capitals, by the rules of the language."""

import re
import unicodedata
from dataclasses import replace
from itertools import groupby

from pnp.typeset.languages import code_of
from pnp.typeset.markup import Span, Text, joined, spans_of

# Capitals would change the meaning of the micro sign, and Georgian titles do without them.
_KEPT = re.compile("[µ\u10d0-\u10ff]")
_TONOS, _DIALYTIKA = "\u0301", "\u0308"
_GREEK_ACCENTS = re.compile("[\u0300\u0301\u0313\u0314\u0342]")
_DIPHTHONGS = {"αι", "ει", "οι", "υι", "αυ", "ευ", "ηυ", "ου"}


def in_capitals(text: Text, language: str, small: bool = False) -> Text:
    """With `small`, the letters that were not capitals are marked to be set as small ones."""
    spans: list[Span] = []
    for span in spans_of(text):
        if span.icon:
            spans.append(span)
            continue
        typed = unicodedata.normalize("NFC", span.text)
        letters = [
            (_capital(typed, at, code_of(language)), small and letter.islower())
            for at, letter in enumerate(typed)
        ]
        for is_small, alike in groupby(letters, lambda letter: letter[1] and letter[0].isupper()):
            spans.append(replace(span, text="".join(each for each, _ in alike), small=is_small))
    return joined(spans)


def _capital(text: str, at: int, language: str) -> str:
    letter = text[at]
    if letter == "i" and language in ("tr", "az"):
        return "İ"
    if "\u0386" <= letter <= "\u03ce" or "\u1f00" <= letter <= "\u1ffc":
        return _greek_capital(letter, text[at - 1 : at], text[at + 1 : at + 2])
    return letter if _KEPT.match(letter) else letter.upper()


def _greek_capital(letter: str, before: str, after: str) -> str:
    """Capitals drop their accents, but must still show which vowels are spoken apart."""
    if letter in "ήΉ" and not before.isalpha() and not after.isalpha():
        return "Ή"  # "Or", which the accent alone tells from the article.
    bare = _GREEK_ACCENTS.sub("", unicodedata.normalize("NFD", letter))
    earlier = unicodedata.normalize("NFD", before.lower())
    if _TONOS in earlier and earlier[0] + letter.lower() in _DIPHTHONGS:
        bare += _DIALYTIKA
    return unicodedata.normalize("NFC", bare.upper())
