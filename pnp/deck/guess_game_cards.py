"""The guess for a card that says everything on its front: a name, a type, rules and stats."""

from collections.abc import Sequence
from itertools import takewhile

from pnp.deck.columns import STAT_CHARACTERS, Column
from pnp.deck.guess import (
    MOST_DETAILS,
    MOST_STATS,
    MOST_SUBTITLES,
    PROSE_CHARACTERS,
    TITLE_CHARACTERS,
    Guess,
    labels_among,
    stats_among,
)
from pnp.deck.headings import is_usual_heading, names_front, names_text, without_language


def name_column(columns: Sequence[Column], strictly: bool = False) -> Column | None:
    """The column with the cards' names. `strictly` leaves out any that is only likely."""

    def is_short(column: Column, slack: float = 1) -> bool:
        return column.is_words and column.length <= TITLE_CHARACTERS * slack

    by_heading = [
        each
        for each in columns
        if each.meaning == "title" and is_short(each, 1 if strictly else 1.5)
        if is_usual_heading(each.heading) or not each.is_mostly_nothing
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
    if not strictly and not any(each.variety >= 0.75 for each in found):
        found = [*by_heading, *found]
    if not (found or strictly):
        prose = [each for each in columns if each.is_words and not is_short(each)]
        found = [each for each in likely if any(_goes_with(each, text) for text in prose)]
    return next(iter(found), None)


def _goes_with(name: Column, text: Column) -> bool:
    """Whether each name has its own text, however often the two are repeated."""
    pairs = set(zip(name.top, text.top, strict=True))
    return len(set(name.top)) == len(pairs) == len(set(text.top)) > 2


def cast_game_card(guess: Guess) -> None:
    guess.drop(each for each in guess.free[1:] if each.is_unnamed and each.is_flags)
    guess.drop(each for each in guess.having("back") if each.variety < 0.5 or each.is_colours)
    name = name_column(guess.free)
    has_rules = any(
        each.length >= PROSE_CHARACTERS and each.filled > 0.7 and not each.is_coded
        for each in guess.having("text")
    )
    if name and _is_whole_text(name, guess):
        guess.give("text", [name])
        name = None
    guess.give("title", guess.named("title") or ([name] if name else []))
    guess.give("flavour", [each for each in guess.having("flavour") if each.is_words])
    _text(guess)
    if has_rules:
        guess.drop(each for each in guess.free if each.is_coded and _is_working(each))
    names = captions(guess.free).values()
    kinds = [each for each in guess.free if each.is_unnamed and each.variety <= 0.7]
    labels = labels_among(guess.having("type", "colour") or kinds[:1])
    labels = [each for each in labels if each not in names]
    if not guess.chosen.get("title") and not guess.chosen.get("text"):
        alone = guess.free if len(guess.free) == 1 else []
        words = [
            each for each in guess.free if each.is_words and not (each.is_figures or each.is_flags)
        ]
        guess.give("title", labels or words or guess.having("title") or alone)
    guess.give("subtitle", [each for each in labels if each in guess.free], MOST_SUBTITLES)
    stats = stats_among(each for each in guess.free if each not in names)
    stats.sort(key=lambda each: each.meaning != "cost")
    fullest = sorted(
        stats, key=lambda each: each.is_mostly_zero or each.is_switch or each.filled < 0.2
    )
    guess.give("stats", [each for each in stats if each in fullest[:MOST_STATS]], MOST_STATS)
    details = [each for each in guess.free if not (each.is_slugs and each.variety > 0.5)]
    # Flags share a line, so they take no other column's place.
    flags = [each for each in details if each.is_flags][:MOST_DETAILS]
    lines = [each for each in details if not each.is_flags]
    named = captions(lines)
    lines = [each for each in lines if each not in named.values()]
    likeliest = sorted(lines, key=lambda each: each.meaning != "text" and each not in named)
    likeliest = [*likeliest[:MOST_DETAILS], *named.values()]
    guess.give("details", [each for each in details if each in (*likeliest, *flags)], None)


def _is_whole_text(name: Column, guess: Guess) -> bool:
    """A sentence is no heading, if the card has no other."""
    others = (each for each in guess.free if each is not name and each.is_words)
    is_alone = "text" not in guess.chosen and all(each.length < name.length for each in others)
    return is_alone and name.is_sentences and not is_usual_heading(name.heading)


def _is_working(column: Column) -> bool:
    """Whether it tells a program how to play the card, and is not the card's own type."""
    return not (
        column.is_figures or (column.meaning == "type" and is_usual_heading(column.heading))
    )


def captions(columns: Sequence[Column]) -> dict[Column, Column]:
    """The column that names each text, as `Attack 1 name` does `Effect 1`."""
    found: dict[Column, Column] = {}
    for at, text in enumerate(columns):
        if text.is_words and text.length >= PROSE_CHARACTERS and text.name != "text":
            names = [
                each
                for each in labels_among(columns[max(at - 3, 0) : at])
                if each.length < min(text.length, PROSE_CHARACTERS + 5) and not each.is_flags
                if names_text(each.heading, text.heading)
            ]
            found |= {text: names[0]} if names else {}
    return found


def _are_equals(first: Column, second: Column) -> bool:
    """Such as `Upright` and `Reversed`: neither is the card's text, and each needs its label."""
    is_named = not first.is_unnamed and first.family != second.family and not first.is_questions
    return is_named and second.length * second.filled * 1.5 > first.length * first.filled


def _is_phrases(column: Column) -> bool:
    return column.is_words and column.variety > 0.8 and column.length > STAT_CHARACTERS


def _text(guess: Guess) -> None:
    if "text" in guess.chosen:
        return
    named = [each for pair in captions(guess.free).items() for each in pair]
    by_heading = [
        each
        for each in guess.having("text", "front", "meaning")
        if each.is_words and each not in named
    ]
    by_heading.sort(
        key=lambda each: (each.is_coded, each.filled < 0.3, not is_usual_heading(each.heading))
    )
    by_heading = [each for each in by_heading if each.length > 8 or each.meaning != "text"] or [
        each for each in by_heading if is_usual_heading(" ".join(without_language(each.heading)))
    ]
    prose = [each for each in guess.having(None, "aside", "title", "word") if each.is_words]
    prose = [each for each in prose if each.length >= PROSE_CHARACTERS and not each.is_slugs]
    prose = [each for each in prose if each not in named and each.variety > 0.2]
    prose.sort(key=lambda each: (not each.is_questions, -each.length * each.filled))
    if len(prose) > 1 and _are_equals(*prose[:2]):
        prose = []
    first = guess.named("text") or by_heading or prose
    listed = guess.family_of(guess.having("choice"))
    if first and first[0].is_unnamed:
        # With no labels, only their order tells the texts apart.
        before = guess.free[: guess.free.index(first[0])]
        first = [each for each in before if each in prose or _is_phrases(each)][:1] or first
    guess.give("text", guess.family_of(first) or (listed if len(listed) > 1 else []), None)
