"""Soft hyphens for long words, by the patterns of the language."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import pairwise

from pnp.typeset.languages import code_of
from pnp.typeset.markup import Text, reworded
from pnp.typeset.paragraphs import SOFT_HYPHEN

_LEAST_LETTERS = 3
"""Before a hyphen, and after it."""
_LONGEST_WORD = 200
# Addresses and file names would be mistyped, and a word with soft hyphens has its author's own.
_NOT_PROSE = re.compile(rf"[@\\_{SOFT_HYPHEN}]|://|\w\.\w")
# Languages that have no patterns, since a syllable simply starts at the consonant before a vowel.
_VOWELS = {"tr": "aeıioöuüâîûİ", "az": "aeəıioöuüİ", "fi": "aeiouyäöå"}
_USUAL_REGION = {"de": "de_DE", "en": "en_US", "pt": "pt_BR", "no": "nb_NO"}


def hyphenated(text: Text, language: str, within: Iterable[str], shortest: int) -> Text:
    """`text` with soft hyphens in the words that `within` holds, of `shortest` letters or more."""
    pattern = re.compile(rf"[^\W\d_]{{{shortest},}}")
    words = {word for each in within for word in pattern.findall(each)}
    if not words or not (breaks_in := _rules(language)):
        return text

    def word(match: re.Match[str]) -> str:
        letters = match[0]
        if letters not in words or len(letters) > _LONGEST_WORD:
            return letters
        last = len(letters) - _LEAST_LETTERS
        breaks = [at for at in breaks_in(letters) if _LEAST_LETTERS <= at <= last]
        return SOFT_HYPHEN.join(letters[a:b] for a, b in pairwise([0, *breaks, len(letters)]))

    def token(match: re.Match[str]) -> str:
        return match[0] if _NOT_PROSE.search(match[0]) else pattern.sub(word, match[0])

    return reworded(text, lambda part: re.sub(r"\S+", token, part))


@lru_cache(maxsize=8)
def _rules(language: str) -> Callable[[str], list[int]] | None:
    code = code_of(language)
    if vowels := _VOWELS.get(code):
        syllable = re.compile(f"(?<=.)[^{vowels}][{vowels}]", re.IGNORECASE)
        return lambda word: [
            found.start()
            for found in syllable.finditer(word)
            if re.search(f"(?i)[{vowels}]", word[: found.start()])
        ]

    import pyphen

    name = _USUAL_REGION.get(language) or pyphen.language_fallback(language.partition("+")[0])
    if not name:
        return None
    patterns = pyphen.Pyphen(lang=name)
    # A break that changes the spelling, as some Hungarian ones do, carries data.
    return lambda word: [int(at) for at in patterns.positions(word) if not at.data]
