"""The guess for a card that keeps an answer on its back: a flash card or a quiz."""

import re
from collections.abc import Sequence

from pnp.deck.columns import Column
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
from pnp.deck.headings import has_word, is_right_answer, is_subject, is_usual_heading, words_of
from pnp.deck.quizzes import find_quiz, packed_choices, wrong_answers

_MOST_ASIDES = 3
_MOST_COLUMNS = 6
_NUMBERED = re.compile(r"\d|[ _-][A-Fa-f]$|[a-z][A-F]$")


def are_two_words(columns: Sequence[Column]) -> bool:
    """Such as `Infinitive, Past` or `Source, Target`: short, and each different on every card."""
    if len(columns) != 2 or (columns[1].meaning and not is_subject(columns[1].heading)):
        return False
    is_source = words_of(columns[0].heading) == ["source"]
    return (is_source or columns[0].meaning in (None, "word", "type")) and all(
        each.is_words and each.variety > 0.9 and each.length < PROSE_CHARACTERS for each in columns
    )


def cast_quiz(guess: Guess) -> None:
    if guess.chosen.keys() & {"text", "back", "details"}:
        return
    wrong, backs = wrong_answers(guess.free), guess.having("back")
    answers = [each for each in backs if each not in wrong]
    if packed := packed_choices(guess.free):
        guess.give("details", [packed])
    elif wrong and len(answers) == 1 and guess.having("front", "text"):
        guess.give("details", [*answers, *wrong], None)
        guess.give("back", answers)
        guess.give("text", guess.having("front") or guess.having("text"))
    elif (quiz := find_quiz(guess.free)) and {quiz.answer, *quiz.choices}.issuperset(backs):
        guess.give("text", [quiz.question])
        guess.give("details", quiz.choices, None)
        guess.give("back", [quiz.answer])


def cast_scored_choices(guess: Guess) -> bool:
    """`Answer 1, Points 1, Answer 2, Points 2` has no one answer: the card is for the reader."""
    answers = guess.having("back")
    if guess.chosen.keys() & {"back", "details"} or len(answers) < 2:
        return False
    points = guess.family_of([each for each in guess.having("stat") if each.heading[-1].isdigit()])
    if answers != guess.family_of(answers) or len(points) != len(answers):
        return False
    return guess.give("details", answers, None)


def cast_sides(guess: Guess, is_study: bool) -> bool:
    """Find the two sides of a flash card, if that is what the table holds or is said to."""
    if guess.chosen.get("back"):
        return True
    front = guess.having("front")
    is_quiz = front or len(guess.having("choice")) > 1
    backs = [
        each
        for each in guess.having("back")
        if is_quiz or each.is_flags or is_right_answer(each.heading) or not _is_design(each, guess)
    ]
    backs.sort(key=lambda each: (each.filled < 0.5, not is_right_answer(each.heading)))
    if front and not backs and not guess.having("meaning", "language", "title"):
        # A clue asks for its word.
        backs = [each for each in guess.having("word") if each.is_words][:1]
    front = front or guess.having("word")
    spoken = [each for each in guess.having("language") if each.is_words]
    # `fr` holds the word, and `ex_fr` something about it.
    spoken.sort(key=lambda each: len(words_of(each.heading)) > 1)
    if not backs and (front or len(guess.free) == 2 or len(spoken) > 1):
        named = guess.having("title") and (not front or len(guess.free) > _MOST_COLUMNS)
        backs = [] if named else _glosses(guess, spoken) or spoken[not front :] or spoken
        if backs and not front and not guess.having("text"):
            front = [each for each in spoken if each is not backs[0]][:1]
    if not backs and guess.free and spoken == guess.free[:1] and not guess.having("title", "text"):
        front = spoken
        backs = [each for each in guess.having(None) if each.is_words and each.variety > 0.5]
    if not backs:
        pair = _pair(guess.free) or _word_and_meaning(guess) or _riddle(guess)
        pair = pair or _two_texts(guess.free, is_study)
        front, backs = pair[:1], pair[1:]
    if not backs or "back" in guess.chosen:
        return False
    if front:
        front.sort(key=lambda each: each.variety < 0.5)
        clues = [each for each in guess.family_of(front) if each in front]
        clues = clues if _NUMBERED.search(front[0].heading) else front[:1]
        guess.give("text", clues, None if len(clues) > 1 else 1)
    return guess.give("back", backs)


def _glosses(guess: Guess, spoken: Sequence[Column]) -> list[Column]:
    """After two languages and an example, `translation` is the example's."""
    meanings = guess.having("meaning")
    longest = max((each.length for each in spoken), default=0)
    return [each for each in meanings if len(spoken) < 2 or each.length <= 2 * longest]


def _two_texts(columns: Sequence[Column], is_study: bool) -> list[Column]:
    """Among tags and scores, two columns that differ on every card and are of like length."""
    texts = [
        each
        for each in columns
        if each.is_words and not each.is_figures and each.variety > 0.8 and each.filled > 0.8
    ]
    if is_study and not any(each.meaning == "cost" for each in columns):
        return texts[:2] if len(texts) > 1 else []
    tags = [each for each in columns if each not in texts]
    if len(texts) != 2 or len(tags) > 1 or not all(each.is_unnamed for each in columns):
        return []
    front, back = texts
    is_tagged = all(each.variety <= 0.4 for each in tags)
    is_next = columns.index(back) == columns.index(front) + 1
    return texts if is_tagged and is_next and back.length <= 1.5 * front.length + 4 else []


def _riddle(guess: Guess) -> list[Column]:
    """A story and its explanation, with no stats or cost that a game would need."""
    prose = [each for each in guess.free if each.is_words and each.length >= PROSE_CHARACTERS]
    is_game = guess.having("stat", "cost") or any(each.is_figures for each in guess.free)
    return prose if not is_game and len(prose) == 2 and has_word(prose[1].heading, "reveal") else []


def _is_design(back: Column, guess: Guess) -> bool:
    """A back that many cards share is the name of a design, and no answer."""
    return back.is_colours or back.variety < 0.5 or (back.is_slugs and "image" not in guess.chosen)


def _pair(columns: Sequence[Column]) -> list[Column]:
    """Two sides whose headings are missing, or are words that pnp does not know."""
    if len(columns) == 2:
        sides = [each.heading[-2:].casefold() for each in columns]
        is_lettered = sides == [" a", " b"] and not columns[0].meaning
        # Few fronts, each on many cards, are the cards' types.
        is_bare = all(each.is_unnamed for each in columns) and columns[0].variety > 0.4
        if is_lettered or is_bare or are_two_words(columns):
            return list(columns)
        if (
            columns[0].meaning == "front"
            and columns[1].meaning is None
            and columns[1].variety > 0.5
        ):
            return list(columns)
    asked = [at for at, each in enumerate(columns[:-1]) if each.is_questions]
    if len(columns) > 2 and all(each.is_unnamed and each.is_words for each in columns):
        word, gloss, *rest = columns
        asides = [each for each in rest if each.variety >= 0.5]
        are_examples = all(_shows(each, word) and not _shows(gloss, word) for each in asides)
        if are_two_words([word, gloss]) and are_examples:
            return list(columns[:2])
        # A name is shorter than what follows it, and a question longer.
        if columns[0].length > max(1.5 * PROSE_CHARACTERS, 2 * columns[1].length):
            asked.append(0)
    if asked and columns[asked[0] + 1].meaning is None and columns[asked[0] + 1].variety > 0.5:
        answer = columns[asked[0] + 1]
        is_list = sum(each.family == answer.family for each in columns) > 1
        return [] if is_list or answer.is_questions else [columns[asked[0]], answer]
    return []


def _shows(example: Column, word: Column) -> bool:
    """Whether it is mostly a phrase with the word's stem in it."""
    stems = (each.casefold().rpartition(" ")[2][:4] for each in word.top)
    pairs = zip(stems, example.top, strict=True)
    return sum(stem in text.casefold() for stem, text in pairs if stem) * 2 > len(word.top)


def _word_and_meaning(guess: Guess) -> list[Column]:
    """Words to learn, known by a short gloss or by their two scripts."""
    varied = [each for each in guess.free if each.variety > 0.6]
    words = [
        each
        for each in varied
        if each.is_words and each.filled > 0.7 and not (each.is_figures or each.is_slugs)
    ]
    is_game = guess.having("title", "cost") or any(
        each.meaning == "text" and is_usual_heading(each.heading) for each in varied
    )
    if is_game or len(words) < 2 or words[0].length > TITLE_CHARACTERS:
        return []
    foreign = [each for each in words[1:] if each.script != words[0].script]
    if meanings := [each for each in words[1:] if each.meaning in ("meaning", "language")]:
        is_gloss = meanings[0].length < PROSE_CHARACTERS and not guess.having("stat")
        return [words[0], meanings[0]] if foreign or is_gloss or guess.having("aside") else []
    has_figures = any(each.is_figures and not each.meaning for each in guess.free)
    return words[:2] if foreign and not (has_figures or guess.having("stat")) else []


def _clues(guess: Guess) -> list[Column]:
    """The sentences that follow an answer, under headings that say nothing: all lead to it."""
    is_answered = any(each.meaning == "back" for each in guess.holding("back"))
    are_prose = all(each.meaning is None and each.is_sentences for each in guess.free)
    return guess.free if is_answered and are_prose else []


def cast_flash_card(guess: Guess) -> None:
    """Whatever might give the answer away goes on the back with it."""
    guess.give("title", [each for each in guess.having("title") if each.is_words])
    if "text" not in guess.chosen and not (guess.chosen.get("title") and not guess.having("text")):
        likely = guess.named("text") or guess.having("text", "language", "word", None)
        likely = likely or guess.having("aside", "meaning")
        likely.sort(key=lambda each: each.variety < 0.5)
        guess.give("text", _clues(guess) or guess.family_of(likely), None)
    guess.give("back", [each for each in guess.having("back") if is_right_answer(each.heading)], 2)
    numbered = [each for each in guess.having("back") if _NUMBERED.search(each.heading)]
    hints = [each for each in guess.having(None) if has_word(each.heading, "help")]
    guess.give("details", guess.having("choice") + numbered + hints, MOST_DETAILS)
    kinds = guess.having("type") or [each for each in guess.having("text") if each.variety < 0.5]
    guess.give("subtitle", labels_among(kinds), MOST_SUBTITLES - 1)
    guess.give("stats", stats_among(guess.having("stat", "cost")), MOST_STATS)
    rest = guess.having("aside", "meaning", "language", "text", "back", "word", None)
    worded = [
        each
        for each in rest
        if each.variety >= 0.5 and not any(map(each.repeats, guess.holding("text", "back")))
        if each.meaning == "aside" or not (each.is_figures or each.is_slugs)
    ]
    likeliest = sorted(worded, key=lambda each: each.meaning is None)[:_MOST_ASIDES]
    guess.give("back", [each for each in worded if each in likeliest], _MOST_ASIDES)
