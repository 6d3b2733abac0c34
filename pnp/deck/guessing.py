"""A guess at what each column is for, from its heading and its cells."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import takewhile

from pnp.deck.columns import STAT_CHARACTERS, Column
from pnp.deck.headings import (
    is_right_answer,
    is_subject,
    is_usual_heading,
    may_be_stat,
    names_front,
    without_language,
    words_of,
)
from pnp.deck.nearby import Nearby
from pnp.deck.quizzes import find_quiz

MOST_STATS = 12
COPIES = re.compile(r"[xX×]? ?(\d{1,3})(?:[.,]00?)?(?:[eE]\+?0+)? ?[xX×]?")
_NUMBERED = re.compile(r"\d|[ _-][A-Fa-f]$|[a-z][A-F]$")
# "Indice" is also French for a clue, so only its cells can tell.
_ROW_NUMBERS = ("lp", "indice", "índice")
_MOST_DETAILS = 8
_MOST_SUBTITLES = 3
_TITLE_CHARACTERS = 40
_PROSE_CHARACTERS = 20
_MOST_COPIES = 30
_PICTURES_TRIED = 30
# A card's own settings, which the default card reads by these names.
_SETTINGS = ("fit", "focus", "back_", "image_", "link", "note")

Chosen = dict[str, tuple[str, ...]]


class _Guess:
    """Hands out the columns, each to the first role that asks for it."""

    def __init__(self, columns: Sequence[Column], given: Mapping[str, tuple[str, ...]]) -> None:
        taken = {name for names in given.values() for name in names}
        self.free = [column for column in columns if column.name not in taken]
        self.chosen: Chosen = dict(given)
        self._given = given

    def having(self, *meanings: str | None) -> list[Column]:
        return [column for column in self.free if column.meaning in meanings]

    def named(self, name: str) -> list[Column]:
        return [column for column in self.free if column.name == name]

    def drop(self, columns: Iterable[Column]) -> None:
        dropped = set(columns)
        self.free = [column for column in self.free if column not in dropped]

    def give(self, role: str, columns: Sequence[Column], most: int | None = 1) -> bool:
        """A list that the user wrote is whole, so what would have joined it stays off the card."""
        if role in self._given and most == 1:
            return True
        self.drop(columns[:most])
        if columns and role not in self._given:
            names = tuple(column.name for column in columns[:most])
            self.chosen[role] = self.chosen.get(role, ()) + names
        return bool(self.chosen.get(role))

    def family_of(self, first: Sequence[Column]) -> list[Column]:
        return [each for one in first[:1] for each in self.free if each.family == one.family]


def count_column(columns: Iterable[Column]) -> Column | None:
    """A column that says how many copies to print, under a heading other than `count`."""
    for column in columns:
        if column.meaning in ("count", "amount") and is_usual_heading(column.heading):
            counts = [int(found[1]) for cell in column.cells if (found := COPIES.fullmatch(cell))]
            if column.meaning == "count" and len(counts) * 2 >= len(column.cells) and any(counts):
                return column
            if len(counts) == len(column.cells) and 0 < max(counts) <= _MOST_COPIES:
                return column
    return None


def name_column(columns: Sequence[Column], strictly: bool = False) -> Column | None:
    """The column with the cards' names. `strictly` leaves out any that is only likely."""

    def is_short(column: Column, slack: float = 1) -> bool:
        return column.is_words and column.length <= _TITLE_CHARACTERS * slack

    by_heading = [
        each
        for each in columns
        if each.meaning == "title" and is_short(each, 1 if strictly else 1.5)
    ]
    if not strictly:
        by_heading += [each for each in columns if names_front(each.heading) and is_short(each)]
    by_heading.sort(key=lambda each: (each.is_slugs, not is_usual_heading(each.heading)))
    for column in by_heading:
        if is_usual_heading(column.heading) or column.variety > 0.5:
            return column
    if strictly and any(each.name == "text" and each.is_questions for each in columns):
        return None  # The other column may be the answer.
    meanings = (None, "word") if strictly else (None, "word", "language")
    likely = [
        each
        for each in takewhile(lambda each: not strictly or each.name != "text", columns)
        if each.meaning in meanings and is_short(each) and each.filled >= 0.75
        if not (each.is_figures or each.is_slugs or each.is_flags)
    ]
    likely.sort(key=lambda each: each.is_capitals and each.is_unnamed)
    # Copies of a card may be written out as rows.
    varieties = (0.75,) if strictly else (0.75, 0.45)
    found = [each for least in varieties for each in likely if each.variety >= least]
    if not (found or strictly):
        prose = [each for each in columns if each.is_words and not is_short(each)]
        found = [each for each in likely if any(_goes_with(each, text) for text in prose)]
    return next(iter(found), None)


def _goes_with(name: Column, text: Column) -> bool:
    """Whether each name has its own text, however often the two are repeated."""
    pairs = set(zip(name.top, text.top, strict=True))
    return len(set(name.top)) == len(pairs) == len(set(text.top)) > 2


def guess_roles(
    columns: Sequence[Column], given: Mapping[str, tuple[str, ...]], nearby: Nearby
) -> Chosen:
    """The whole guess, round the roles that are `given`."""
    guess = _Guess(columns, given)
    guess.drop(guess.named("count") + guess.named("id"))
    guess.drop(each for each in guess.free if _is_setting(each))
    is_pair = len(columns) == 2 and all(each.is_unnamed for each in columns)
    _pictures(guess, nearby, columns[1] if is_pair else None)
    if is_pair and guess.chosen.get("image"):
        guess.give("back", guess.free)
    guess.drop(each for each in guess.free if each.is_for_machines and not each.is_colours)
    guess.give("colour", [each for each in guess.having("colour") if each.is_colours])
    guess.drop(each for each in guess.free if each.is_for_machines)
    _quiz(guess)
    guess.drop(each for each in guess.free if each.is_idle and not each.meaning)
    first_with = {
        tuple(each.cells): each
        for each in reversed(guess.free)
        if each.length > 8 or (each.meaning == "title" and not each.is_figures)
    }
    guess.drop(each for each in guess.free if first_with.get(tuple(each.cells), each) is not each)
    guess.drop(_in_other_languages(guess.free))
    numbers = [
        each
        for each in guess.free[:1]
        if each.meaning == "number" or each.is_unnamed or each.name in _ROW_NUMBERS
    ]
    kept_off = [each for each in numbers if each.counts_rows] + [
        each
        for each in guess.having("private")
        # Nobody keeps notes as numbers in `Row 1`, `Row 2` and `Row 3`.
        if not (each.is_numbers and len(guess.family_of([each])) > 2)
        if not (each.is_figures and may_be_stat(each.heading))
    ]
    codes = [each for each in guess.free[:1] if each.is_slugs and each.variety == 1]
    kept_off += [each for each in codes if not each.meaning and name_column(guess.free[1:])]
    if len(kept_off) < len(guess.free) and not _are_two_words(columns):
        guess.drop(kept_off)
    if not _scored_choices(guess) and _sides(guess):
        _flash_card(guess)
    else:
        _game_card(guess)
    return guess.chosen


def _in_other_languages(columns: Sequence[Column]) -> list[Column]:
    """Such as `name_fr` beside `name` or `name_en`, where several columns come in that way."""
    groups: dict[tuple[str, ...], list[Column]] = {}
    for column in columns:
        groups.setdefault(tuple(without_language(column.heading)), []).append(column)
    others = []
    for words, group in groups.items():
        first = min(group, key=lambda each: tuple(words_of(each.heading)) != words)
        if words and (rest := [each for each in group if each.family != first.family]):
            others.append([] if first.is_unnamed else rest)
    return [each for rest in others for each in rest] if sum(map(bool, others)) > 1 else []


def _are_two_words(columns: Sequence[Column]) -> bool:
    """Such as `Infinitive, Past` or `Source, Target`: short, and each different on every card."""
    if len(columns) != 2 or (columns[1].meaning and not is_subject(columns[1].heading)):
        return False
    is_source = words_of(columns[0].heading) == ["source"]
    return (is_source or columns[0].meaning in (None, "word", "type")) and all(
        each.is_words and each.variety > 0.9 and each.length < _PROSE_CHARACTERS for each in columns
    )


def _is_setting(column: Column) -> bool:
    name = column.name.replace(" ", "_").replace("-", "_")
    is_own = name in _SETTINGS or name.startswith(("back_", "image_"))
    is_art = column.meaning == "image" and name != "back_image"
    return is_own and not is_art and not (name in ("fit", "focus") and column.is_figures)


def _pictures(guess: _Guess, nearby: Nearby, back: Column | None) -> None:
    likely = [each for each in guess.free if each.is_pictures or each.meaning == "image"]
    for column in sorted(likely, key=lambda each: (each.name != "image", -each.variety)):
        if any(map(nearby.find, column.cells[:_PICTURES_TRIED])):
            is_back = column.meaning == "back" or "back" in words_of(column.heading)
            role = "back_image" if is_back or column is back else "image"
            if role not in guess.chosen:
                guess.give(role, [column])
    guess.drop(likely)
    if guess.chosen.get("image"):
        guess.drop(each for each in guess.free if each.name in ("zoom", "rotate", "rotation"))


def _quiz(guess: _Guess) -> None:
    if guess.chosen.keys() & {"text", "back", "details"} or not (quiz := find_quiz(guess.free)):
        return
    if all(each is quiz.answer or each in quiz.choices for each in guess.having("back")):
        guess.give("text", [quiz.question])
        guess.give("details", quiz.choices, None)
        guess.give("back", [quiz.answer])


def _scored_choices(guess: _Guess) -> bool:
    """`Answer 1, Points 1, Answer 2, Points 2` has no one answer: the card is for the reader."""
    answers = guess.having("back")
    if guess.chosen.keys() & {"back", "details"} or len(answers) < 2:
        return False
    points = guess.family_of([each for each in guess.having("stat") if each.heading[-1].isdigit()])
    if answers != guess.family_of(answers) or len(points) != len(answers):
        return False
    return guess.give("details", answers, None)


def _sides(guess: _Guess) -> bool:
    """Find the two sides of a flash card, if that is what the table holds."""
    if guess.chosen.get("back"):
        return True
    front = guess.having("front")
    # A back that many cards share is the name of a design.
    backs = [
        each
        for each in guess.having("back")
        if front or not (each.is_colours or each.variety < 0.5)
        if front or "image" in guess.chosen or not each.is_slugs
    ]
    backs.sort(key=lambda each: (each.filled < 0.5, not is_right_answer(each.heading)))
    front = front or guess.having("word")
    spoken = [each for each in guess.having("language") if each.is_words]
    # `fr` holds the word, and `ex_fr` something about it.
    spoken.sort(key=lambda each: len(words_of(each.heading)) > 1)
    if not backs and (front or len(guess.free) == 2 or len(spoken) > 1):
        named = guess.having("title") and not front
        backs = [] if named else guess.having("meaning") or spoken[not front :] or spoken
        if backs and not front and not guess.having("text"):
            front = [each for each in spoken if each is not backs[0]][:1]
    if not backs and guess.free and spoken == guess.free[:1] and not guess.having("title", "text"):
        front = spoken
        backs = [each for each in guess.having(None) if each.is_words and each.variety > 0.5]
    if not backs and (pair := _pair(guess.free)):
        front, backs = pair[:1], pair[1:]
    if not backs or "back" in guess.chosen:
        return False
    if front:
        guess.give("text", front)
    return guess.give("back", backs)


def _pair(columns: Sequence[Column]) -> list[Column]:
    """Two sides whose headings are missing, or are words that pnp does not know."""
    if len(columns) == 2:
        sides = [each.heading[-2:].casefold() for each in columns]
        is_lettered = sides == [" a", " b"] and not columns[0].meaning
        if is_lettered or all(each.is_unnamed for each in columns) or _are_two_words(columns):
            return list(columns)
        if (
            columns[0].meaning == "front"
            and columns[1].meaning is None
            and columns[1].variety > 0.5
        ):
            return list(columns)
    asked = [at for at, each in enumerate(columns[:-1]) if each.is_questions]
    if asked and columns[asked[0] + 1].meaning is None and columns[asked[0] + 1].variety > 0.5:
        answer = columns[asked[0] + 1]
        is_list = sum(each.family == answer.family for each in columns) > 1
        return [] if is_list or answer.is_questions else [columns[asked[0]], answer]
    return []


def _flash_card(guess: _Guess) -> None:
    """Whatever might give the answer away goes on the back with it."""
    guess.give("title", [each for each in guess.having("title") if each.is_words])
    if "text" not in guess.chosen and not (guess.chosen.get("title") and not guess.having("text")):
        likely = guess.named("text") or guess.having("text", "language", "word", None)
        guess.give("text", likely or guess.having("aside", "meaning"))
    guess.give("back", [each for each in guess.having("back") if is_right_answer(each.heading)], 2)
    numbered = [each for each in guess.having("back") if _NUMBERED.search(each.heading)]
    guess.give("details", guess.having("choice") + numbered, _MOST_DETAILS)
    guess.give("subtitle", _fitting(guess.having("type"), _is_label), _MOST_SUBTITLES - 1)
    guess.give("stats", _fitting(guess.having("stat", "cost"), _is_stat), MOST_STATS)
    rest = guess.having("aside", "meaning", "language", "text", "back", "word", None)
    worded = [each for each in rest if not (each.is_figures or each.is_slugs or each.variety < 0.5)]
    guess.give("back", worded, 3)


def _game_card(guess: _Guess) -> None:
    guess.drop(each for each in guess.free[1:] if each.is_unnamed and each.is_flags)
    guess.drop(each for each in guess.having("back") if each.variety < 0.5 or each.is_colours)
    name = name_column(guess.free)
    guess.give("title", guess.named("title") or ([name] if name else []))
    guess.give("flavour", [each for each in guess.having("flavour") if each.is_words])
    _text(guess)
    kinds = [each for each in guess.free if each.is_unnamed and each.variety <= 0.7]
    labels = _fitting(guess.having("type", "colour") or kinds[:1], _is_label)
    if not guess.chosen.get("title") and not guess.chosen.get("text"):
        alone = guess.free if len(guess.free) == 1 else []
        words = [each for each in guess.free if each.is_words and not each.is_figures]
        guess.give("title", labels or words or guess.having("title") or alone)
    guess.give("subtitle", [each for each in labels if each in guess.free], _MOST_SUBTITLES)
    stats = _fitting(guess.free, _is_stat)
    stats.sort(key=lambda each: each.meaning != "cost")
    guess.give("stats", stats, MOST_STATS)
    details = [each for each in guess.free if not (each.is_slugs and each.variety > 0.5)]
    likeliest = sorted(details, key=lambda each: each.meaning != "text")[:_MOST_DETAILS]
    guess.give("details", [each for each in details if each in likeliest], None)


def _text(guess: _Guess) -> None:
    if "text" in guess.chosen:
        return
    by_heading = [each for each in guess.having("text", "front", "meaning") if each.is_words]
    by_heading.sort(key=lambda each: (not is_usual_heading(each.heading), each.filled < 0.3))
    by_heading = [each for each in by_heading if each.length > 8 or each.meaning != "text"] or [
        each for each in by_heading if is_usual_heading(each.heading)
    ]
    prose = [each for each in guess.having(None, "aside", "title", "word") if each.is_words]
    prose = [each for each in prose if each.length >= _PROSE_CHARACTERS and not each.is_slugs]
    prose.sort(key=lambda each: -each.length * each.filled)
    first = guess.named("text") or by_heading or prose
    listed = guess.family_of(guess.having("choice"))
    guess.give("text", guess.family_of(first) or (listed if len(listed) > 1 else []), None)


def _fitting(columns: Iterable[Column], suits: Callable[[Column], bool]) -> list[Column]:
    return [column for column in columns if suits(column)]


def _is_label(column: Column) -> bool:
    return column.is_words and not column.is_figures and column.length <= _TITLE_CHARACTERS


def _is_stat(column: Column) -> bool:
    is_short = column.length <= STAT_CHARACTERS
    return is_short and (column.is_figures or column.meaning in ("stat", "cost"))
