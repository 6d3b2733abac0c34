"""A question, its choices and its answer, known by their cells where no heading tells."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress, takewhile
from typing import NamedTuple

from pnp.deck.columns import Column
from pnp.deck.headings import is_right_answer, is_wrong_answer
from pnp.deck.roles import Packed

LETTERS = "ABCDEF"
DIGITS = "0123456"
_MARKED = re.compile(r"(\D+[ _-]|\D+(?=\d)|[^\0-\u2fff]+)([A-Fa-f1-6])")
_SEPARATORS = "|$;\n~^#"
_QUESTION_CHARACTERS = 20


class Quiz(NamedTuple):
    question: Column
    choices: Sequence[Column]
    answer: Column


def as_mark(answer: str) -> str:
    """`b` points at choice B, and a program's `2.0` at choice 2."""
    return answer.removesuffix(".0").upper()


def find_quiz(columns: Sequence[Column]) -> Quiz | None:
    """The answer stands just before or after the choices, and repeats one or gives its place."""
    asked = [each for each in columns if each.is_questions] or [
        each for each in columns[:2] if each.is_words and each.length >= _QUESTION_CHARACTERS
    ]
    if not asked:
        return None
    after = columns[columns.index(asked[0]) + 1 :]
    after = [each for each in after if each.meaning or not each.is_constant]
    run = list(takewhile(lambda each: each.meaning in (None, "choice", "back", "number"), after))
    # Choices that happen to be 1, 2 and 3 look like places, so a repeated answer is tried first.
    for fits in (_repeats_one, _gives_place):
        for end in range(min(len(run), len(LETTERS) + 1), 2, -1):
            for answer, choices in ((run[end - 1], run[: end - 1]), (run[0], run[1:end])):
                is_sure = asked[0].is_questions or not any(each.is_figures for each in choices)
                if (
                    is_sure
                    and all(each.variety > 0.3 for each in choices)
                    and fits(answer, choices)
                ):
                    return Quiz(asked[0], choices, answer)
    return None


def _separator(column: Column) -> str:
    for separator in _SEPARATORS:
        counts = [cell.count(separator) + 1 for cell in column.cells]
        if sum(2 <= count <= len(LETTERS) for count in counts) > 0.9 * len(counts):
            return separator
    return ""


def packed_choices(columns: Sequence[Column]) -> Column | None:
    """The column that has all of a question's choices in each cell, if the answer has another."""
    answers = [each for each in columns if each.meaning == "back"]
    likely = [each for each in columns if each.meaning == "choice"] or answers[: len(answers) - 1]
    is_alone = len(likely) == 1 and answers and not is_right_answer(likely[0].heading)
    return likely[0] if is_alone and _separator(likely[0]) else None


def packing(
    columns: Sequence[Column], details: Sequence[str], backs: Sequence[str]
) -> Packed | None:
    choices = packed_choices(columns)
    if not (choices and choices.name in details):
        return None
    separator = _separator(choices)
    count = max(cell.count(separator) for cell in choices.cells) + 1
    # Open questions may stand among them, with answers in words.
    answers = (
        replace(each, cells=[cell for cell in compress(each.top, choices.top) if cell])
        for each in columns
        if each.name in backs
    )
    for answer in answers:
        if answer.cells and (marks := _places(answer, count)):
            is_sure = marks[0] != "1" or marks[-1] in map(as_mark, answer.cells)
            return Packed(choices.name, separator, marks, is_sure)
    return Packed(choices.name, separator, LETTERS)


def wrong_answers(columns: Sequence[Column]) -> list[Column]:
    """By their headings, or as `Answer 2` or `Option 2` and the rest are by a plain `Answer`."""
    if wrong := [each for each in columns if is_wrong_answer(each.heading)]:
        return wrong if len(wrong) > 1 else []
    answers = [each for each in columns if each.meaning == "back"]
    if len(answers) == 1:
        answers += [each for each in columns if each.meaning == "choice"]
    # Other answers that are also right would come on a few cards only.
    elif not all(each.family == answers[0].family and each.filled > 0.9 for each in answers):
        return []
    numbers = [re.sub(r"\D", "", each.heading) for each in answers]
    is_run = len(answers) > 2 and sorted(numbers) == ["", *map(str, range(2, len(answers) + 1))]
    return list(compress(answers, numbers)) if is_run else []


def _repeats_one(answer: Column, choices: Sequence[Column]) -> bool:
    rows = list(zip(answer.top, *(each.top for each in choices), strict=True))
    return (
        sum(bool(right) and others.count(right) == 1 for right, *others in rows) > len(rows) * 0.7
    )


def _gives_place(answer: Column, choices: Sequence[Column]) -> bool:
    are_marks = any(_places(each, len(LETTERS)) for each in choices)
    return bool(_places(answer, len(choices))) and not are_marks


def _places(answer: Column, count: int) -> str:
    """The marks by which a column points at one of `count` choices, if it does."""
    used = set(map(as_mark, answer.cells))
    ways = (LETTERS[:count], DIGITS[1 : count + 1], DIGITS[:count])
    return next((marks for marks in ways if used <= set(marks)), "")


def choice_labels(columns: Sequence[Column], details: Sequence[str], back: str) -> dict[str, str]:
    """The letters or numbers by which the answer goes: "Answer B" is just B."""
    answer = next((each for each in columns if each.name == back), None)
    marked = {each.name: _MARKED.fullmatch(each.heading) for each in columns}
    found = [match for name in details if (match := marked.get(name))]
    if (
        answer
        and "0" in map(as_mark, answer.cells)
        and _places(answer, len(details))
        and len(details) > 1
    ):
        choices = [each for each in columns if each.name in details]
        # A program counts from 0, whatever the headings say, unless 0 is itself a choice.
        if len(found) == len(details) and not _repeats_one(answer, choices):
            return dict(zip(details, DIGITS, strict=False))
    listed = [each for each in columns if each.name in details]
    are_choices = all(each.meaning in ("choice", "back") for each in listed) or (
        answer and _places(answer, len(details))
    )
    if are_choices and len(found) == len(details) > 1 and len({each[1] for each in found}) == 1:
        return {name: each[2].upper() for name, each in zip(details, found, strict=True)}
    letters = [each.heading.upper() for each in listed]
    if len(letters) > 1 and letters == list(LETTERS[: len(details)]):
        return {each.name: letter for each, letter in zip(listed, letters, strict=True)}
    quiz = find_quiz(columns)
    if not quiz or [each.name for each in quiz.choices if each.is_unnamed] != list(details):
        return {}
    return dict(zip(details, _places(quiz.answer, len(details)) or LETTERS, strict=False))
