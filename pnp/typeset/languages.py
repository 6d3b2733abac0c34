"""Which script and direction a paragraph is in, given its letters and the deck's language."""

import re
import unicodedata
from functools import lru_cache

from msgspec import Struct

_RIGHT_TO_LEFT_SCRIPTS = {"Adlm", "Arab", "Hebr", "Mand", "Nkoo", "Rohg", "Samr", "Syrc", "Thaa"}
_LANGUAGES = {
    "Arab": "ar fa ur ps ckb sd ug ks prs arz ary apc acm aeb ars azb bal lrc mzn pnb skr",
    "Hebr": "he yi iw ji",
    "Deva": "hi mr ne sa mai bho kok",
    "Thai": "th",
    "Jpan": "ja",
    "Kore": "ko",
    "Hans": "zh cmn",
    "Hant": "yue",
    "Thaa": "dv",
    "Syrc": "syr aii",
    "Nkoo": "nqo",
    "Rohg": "rhg",
}
_SCRIPT_OF = {code: script for script, codes in _LANGUAGES.items() for code in codes.split()}

_HAN = "\u2e80-\u2fdf\u3000-\u303f\u3190-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_KANA = "\u3040-\u30ff\uff66-\uff9f"
_HANGUL = "\u1100-\u11ff\u3130-\u318f\uac00-\ud7ff"
# Scripts that have a font or line spacing of their own.
_LETTERS = {
    "Arab": "\u0600-\u06ff\u0750-\u077f\u08a0-\u08ff\ufb50-\ufdff\ufe70-\ufefc",
    "Hebr": "\u0590-\u05ff\ufb1d-\ufb4f",
    "Deva": "\u0900-\u0963\u0966-\u097f",
    "Thai": "\u0e01-\u0e3e\u0e40-\u0e7f",
    "Jpan": _KANA,
    "Kore": _HANGUL,
    "Hans": _HAN,
}
# Anything but Latin, Greek and Cyrillic letters and their punctuation.
_BEYOND_LATIN = re.compile("[^\x00-\u058f\u1e00-\u20ff]")
CJK_SCRIPTS = ("Hans", "Jpan", "Hant", "Kore")


class Writing(Struct, frozen=True):
    """How a paragraph is written. `script` is "Latn" for all that share the Latin fonts."""

    language: str
    script: str
    right_to_left: bool
    quotes_japanese: bool = False


@lru_cache(maxsize=256)
def _script_of(language: str) -> str:
    code, *subtags = language.lower().partition("+")[0].replace("_", "-").split("-")
    for subtag in subtags:
        if len(subtag) == 4 and subtag.isalpha():
            return subtag.title()
    if code == "zh" and {"tw", "hk", "mo"}.intersection(subtags):
        return "Hant"
    return _SCRIPT_OF.get(code, "Latn")


@lru_cache(maxsize=64)
def is_right_to_left(language: str) -> bool:
    return _script_of(language) in _RIGHT_TO_LEFT_SCRIPTS


def size_factor(language: str) -> float:
    """How much larger the bundled font for this language must be set to look as large as Latin."""
    return 1.15 if _script_of(language) == "Arab" else 1


def code_of(language: str) -> str:
    """The language without its region or script."""
    return re.split("[-_+]", language.lower())[0]


def ties_single_letters(language: str) -> bool:
    """Whether a word of one letter, such as the Polish "w", may not end a line."""
    return language.partition("-")[0] in ("pl", "cs", "sk")


def has_cjk(text: str) -> bool:
    return any(_count(script, text) for script in ("Hans", "Jpan", "Kore"))


def writing_of(paragraph: str, language: str) -> Writing:
    """Trust the language, unless the paragraph is plainly written in something else."""
    declared = _script_of(language)
    if paragraph.isascii() or not _BEYOND_LATIN.search(paragraph):
        has_letters = any(map(str.isalpha, paragraph))
        return Writing(language, "Latn", not has_letters and is_right_to_left(language))
    right_to_left = _runs_right_to_left(paragraph, language)
    counts = {script: _count(script, paragraph) for script in _LETTERS}
    japanese = counts["Jpan"] > 0
    if counts.get(declared) or (declared in CJK_SCRIPTS and counts["Hans"]):
        return Writing(language, declared, right_to_left)
    # Kana or hangul tell whose forms the Han characters beside them should take.
    if japanese or counts["Kore"]:
        counts["Jpan" if japanese else "Kore"] += counts.pop("Hans")
    script = max(counts, key=counts.__getitem__)
    # A word or two quoted in a Latin sentence do not change its font or its spacing.
    if 2 * counts[script] <= sum(map(str.isalpha, paragraph)):
        return Writing(language, "Latn", right_to_left, japanese)
    return Writing(_LANGUAGES[script].split()[0], script, right_to_left)


def _count(script: str, text: str) -> int:
    # Compiled on first use, since these wide ranges take milliseconds that Latin decks can save.
    return len(re.findall(f"[{_LETTERS[script]}]", text))


def _runs_right_to_left(paragraph: str, language: str) -> bool:
    words = [way for way in map(_word_runs_right_to_left, paragraph.split()) if way is not None]
    if is_right_to_left(language):
        return any(words) or not words
    lead = 2 * sum(words) - len(words)
    return lead > 0 or (lead == 0 and any(words[:1]))


def _word_runs_right_to_left(word: str) -> bool | None:
    for character in word:
        if (kind := unicodedata.bidirectional(character)) in ("L", "R", "AL"):
            return kind != "L"
    return None
