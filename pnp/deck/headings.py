"""What a column's heading suggests that it holds, in any language that pnp ships."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path

_LONGEST = 60
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]")
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u0655]")
# "Card" says little in "Card cost", and "name" or "text" in "Ability name" or "Answer text".
_FILLERS = {"card", "cards", "the", "of", "de", "del", "la", "da", "do", "di", "der", "du"}
_CARD = re.compile(r"^(?:card|karten?|kaart|卡牌|卡片|カード|카드)(?=\w{4}|[^\0-\u2fff])")
_REMARK = re.compile(r"(?<=\w) ?[(（].*[)）]$")
# Templates to fill in: "Question - max 120 characters", "Answer 3 (optional)".
_ADVICE = re.compile(r"(?is)\s+(?:[-–] |\()(?:max|optional|required|only|choose)\b.*")
_NUMBER_OF = re.compile(r"(?i)(?:question|card|q) ?#")
_TOO_COMMON = {
    "a", "b", "c", "d", "e", "n", "q", "no", "en", "es", "it", "ad", "set", "on", "reverse",
}  # fmt: skip


def words_of(heading: str) -> list[str]:
    """`flavorText_2` is flavor and text."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[^\0-\u2fff])(?=[A-F]$)", " ", heading[:_LONGEST])
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", spaced.casefold().replace("ı", "i")))
    letters = (each if unicodedata.category(each)[0] in "LM" else " " for each in bare)
    return unicodedata.normalize("NFC", "".join(letters)).split()


@cache
def _file() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def _phrases(text: str) -> Iterator[str]:
    for heading in map(str.strip, re.split(r"[,\n]", text)):
        yield heading if heading.isascii() else " ".join(words_of(heading))


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(_phrases(_file()["hints"][name]))


@cache
def _vocabulary() -> dict[str, str]:
    """Each heading's meaning. In a heading of several words, the meaning listed first wins."""
    vocabulary: dict[str, str] = {}
    for meaning, text in _file()["meanings"].items():
        for heading in _phrases(text):
            vocabulary.setdefault(heading, meaning)
    return vocabulary


@cache
def _ranks() -> dict[str, int]:
    return {heading: rank for rank, heading in enumerate(_vocabulary())}


@lru_cache(maxsize=4096)
def _exact_meaning(heading: str) -> str | None:
    heading = without_advice(heading)
    if len(heading) > _LONGEST:
        return None
    if heading.strip() in ("#", "№"):
        return "private"
    if _NUMBER_OF.fullmatch(heading):
        return "number"
    words, vocabulary = words_of(heading), _vocabulary()
    telling = " ".join(each for each in words if each not in _FILLERS)
    for phrase in (" ".join(words), telling, _CARD.sub("", telling)):
        for form in (phrase, phrase.removesuffix("s") if len(phrase) > 3 else ""):
            if form in vocabulary:
                return vocabulary[form]
    rest = [each for each in words if each not in _listed("in_deck")]
    return "count" if len(rest) == 1 and vocabulary.get(rest[0]) == "count" else None


def is_usual_heading(heading: str) -> bool:
    """Whether the whole of it is a heading that lists of cards often have."""
    is_long_enough = len(heading) > 1 - (not heading.isascii())
    return is_long_enough and not heading[0].isdigit() and _exact_meaning(heading) is not None


def is_subject(heading: str) -> bool:
    """Whether it names what a list may be about. That tells of a header, and of no role."""
    phrase = " ".join(words_of(heading))
    return not _listed("subjects").isdisjoint((phrase, phrase.removesuffix("s")))


def is_pile(heading: str) -> bool:
    """Such as `Truth` or `White cards`: a column of whole cards, beside other such columns."""
    phrase = " ".join(each for each in words_of(heading) if each not in _FILLERS)
    return not _listed("piles").isdisjoint((phrase, phrase.removesuffix("s")))


def has_word(heading: str, hint: str) -> bool:
    """Whether one of its words is in that list of hints."""
    words = words_of(heading)
    return not _listed(hint).isdisjoint((*words, *(each.removesuffix("s") for each in words)))


def is_right_answer(heading: str) -> bool:
    """Such as `correctOption`, which must not be printed among the options."""
    return has_word(heading, "right")


def is_wrong_answer(heading: str) -> bool:
    return has_word(heading, "wrong")


def is_variant(heading: str, others: Iterable[str]) -> bool:
    """Such as `text_html` beside `text`: the same again, for a program."""
    words = words_of(heading)
    plain = [word for word in words if word not in _listed("variants")]
    return 0 < len(plain) < len(words) and plain in map(words_of, others)


def is_language(heading: str) -> bool:
    return _exact_meaning(heading) == "language"


def is_technical(heading: str) -> bool:
    """Whether it is private only if it holds numbers or code, as `order` and `upScript` may."""
    private = {word for word in words_of(heading) if _vocabulary().get(word) == "private"}
    return bool(private) and private <= _listed("technical") and meaning_of(heading) == "private"


def is_type_name(cell: str) -> bool:
    """Such as `int` or `List<string>`."""
    words = words_of(cell)
    return bool(words) and _listed("types").issuperset(words)


def without_advice(heading: str) -> str:
    return _ADVICE.sub("", heading[:200])


def may_be_stat(heading: str) -> bool:
    """Such as `credits`: an artist's name in most lists, and money where it holds figures."""
    return " ".join(words_of(heading)).removesuffix("s") in _listed("also_stats")


def names_front(heading: str) -> bool:
    """Such as `Front name`, which is a title and no question."""
    return [_vocabulary().get(word) for word in words_of(heading)] == ["front", "title"]


def names_text(heading: str, other: str) -> bool:
    """Such as `Skill 2 name` before `Effect 2`, or `Passive` before `Passive text`."""
    own, others = (
        {*words_of(each), *re.findall(r"\d+", each)} - _FILLERS for each in (heading, other)
    )
    meanings, added = ({_vocabulary().get(word) for word in each} for each in (own, others - own))
    if "text" not in added or not own & others:
        return False
    return "title" in meanings or not own.isdisjoint(words_of(other)[:1])


def lettered_sides(headings: Iterable[str]) -> dict[str, str]:
    """Alone, these letters are no choices: `q, a` and `f, b` are the sides of a card."""
    letters = {heading.lower() for heading in headings}
    if {"side 1", "side 2"} <= letters:
        return {"side 1": "front", "side 2": "back"}
    if {"f", "b"} <= letters and "a" not in letters:
        return {"f": "front", "b": "back"}
    is_alone = "a" in letters and "b" not in letters
    return {"a": "back"} if is_alone and "front" in map(meaning_of, letters) else {}


def without_language(heading: str) -> list[str]:
    """`fr_name` and `Name (French)` are both name."""
    return [word for word in words_of(heading) if _vocabulary().get(word) != "language"]


@lru_cache(maxsize=4096)
def meaning_of(heading: str) -> str | None:
    """One of the meanings in headings.toml."""
    if meaning := _exact_meaning(heading):
        return meaning
    if is_right_answer(heading):
        return "back"
    if _UNSPACED.match(heading) and (bare := _REMARK.sub("", heading)) != heading:
        return meaning_of(bare)
    words, ranks = words_of(heading), _ranks()
    found = [
        form
        for word in words
        for form in (word, word.removesuffix("s") if len(word) > 3 else "")
        if form in ranks and word not in _FILLERS and word not in _TOO_COMMON
    ]
    if _UNSPACED.search(heading):
        found += [each for each in ranks if _UNSPACED.match(each) and words[-1].endswith(each)]
    if found:
        return _vocabulary()[min(found, key=ranks.__getitem__)]
    # The name of a language often has an ending: Englisches, Türkçesi.
    stems = [word[:-cut] for word in words for cut in (1, 2, 3) if len(word) - cut > 5]
    return "language" if "language" in map(_vocabulary().get, stems) else None
