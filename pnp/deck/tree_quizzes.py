"""Questions in JSON or YAML whose choices are a list, given a lettered column for each."""

import html
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pnp.base.errors import Place, Problems
from pnp.deck.headings import is_right_answer, is_wrong_answer, lettered_sides, meaning_of, words_of
from pnp.deck.quizzes import DIGITS, LETTERS, as_mark
from pnp.deck.tree_cells import is_translated, text_of
from pnp.deck.trees import Record, Tree

_PLACES = tuple(DIGITS)


class _Question(NamedTuple):
    listed: str
    """The key of its choices."""
    choices: list[str]
    answer: str
    """The key of its answer, if it has one."""
    right: list[str]
    """Each right answer, as the file gives it."""


def without_entities(record: Record) -> Record:
    """The Open Trivia Database writes its text as HTML, so that a quote is `&quot;`."""

    def plain(tree: Tree) -> Tree:
        if isinstance(tree, list):
            return list(map(plain, tree))
        return html.unescape(tree) if isinstance(tree, str) else tree

    is_html = {"question", "correct_answer", "incorrect_answers"} <= record.keys()
    return {key: plain(each) for key, each in record.items()} if is_html else record


def _is_marked(choice: Tree) -> bool:
    items = choice.items() if isinstance(choice, dict) else ()
    return any(is_right_answer(key) and each in ("true", "1", "yes") for key, each in items)


def _is_index(key: str) -> bool:
    return not {"index", "idx"}.isdisjoint(words_of(key))


def _wording(choice: Tree) -> str:
    """Without its score or its mark, which would give the answer away."""
    if not isinstance(choice, dict):
        return text_of(choice)
    if is_translated(choice):
        return text_of(next(iter(choice.values())))
    texts = [text_of(each) for key, each in choice.items() if not is_right_answer(key)]
    return max(texts, key=len, default="")


def _question(record: Record) -> _Question | None:
    sides = lettered_sides(record)
    meanings = {key: sides.get(key.lower()) or meaning_of(key) for key in record}
    if not {"front", "text"} & {*meanings.values()}:
        return None
    answers = [key for key in record if meanings[key] == "back" and not is_wrong_answer(key)]
    wrong = [each for key, each in record.items() if is_wrong_answer(key)]
    if len(wrong) == len(answers) == 1 and isinstance(wrong[0], list):
        right = [text_of(record[answers[0]])]
        choices = sorted([*right, *map(_wording, wrong[0])], key=str.casefold)
        listed = next(filter(is_wrong_answer, record))
        return (
            _Question(listed, choices, answers[0], right) if len(choices) <= len(LETTERS) else None
        )
    lists = [key for key in record if meanings[key] == "choice"]
    lists += [key for key in answers if not is_right_answer(key)]
    for key in lists:
        if isinstance(items := record[key], list) and 2 <= len(items) <= len(LETTERS):
            others = sorted((each for each in answers if each != key), key=is_right_answer)
            given = record[others[-1]] if others else []
            right = list(map(text_of, given if isinstance(given, list) else [given]))
            ids = [text_of(each.get("id", "")) if isinstance(each, dict) else "" for each in items]
            right = [
                LETTERS[ids.index(each)]
                if each and each in ids and not _is_index(others[-1])
                else each
                for each in right
            ]
            if marked := [LETTERS[at] for at, each in enumerate(items) if _is_marked(each)]:
                return _Question(key, list(map(_wording, items)), "correct answer", marked)
            if others or meanings[key] == "choice":
                return _Question(key, list(map(_wording, items)), "".join(others[-1:]), right)
    return None


def _marks(questions: Sequence[_Question], place: Place, problems: Problems) -> dict[str, str]:
    """The letter for each number, if the answers are numbers that point at a choice."""
    given = [(right, each) for each in questions for right in each.right if right]
    numbers = [(int(as_mark(right)), each) for right, each in given if as_mark(right) in _PLACES]
    says_so = any(_is_index(each.answer) for each in questions)
    if not numbers or (not says_so and all(right in each.choices for right, each in given)):
        return {}
    has_zero = any(number == 0 for number, _ in numbers)
    from_one = not has_zero and any(number == len(each.choices) for number, each in numbers)
    if not (has_zero or from_one or says_so):
        problems.warn(
            "the answers are numbers, and are taken to count from 0, so that 1 is choice B. If "
            "they count from 1, write letters instead.",
            place,
            kind="unsure-answer",
        )
    return {str(at + from_one): letter for at, letter in enumerate(LETTERS)}


def with_lettered_choices(
    records: Sequence[Record], place: Place, problems: Problems
) -> Iterator[Record]:
    questions = list(map(_question, records))
    marks = _marks(list(filter(None, questions)), place, problems)
    for record, question in zip(records, questions, strict=True):
        if question is None:
            yield record
            continue
        lettered: Record = {}
        for key, value in record.items():
            if key == question.listed:
                pairs = zip(LETTERS, question.choices, strict=False)
                lettered |= {f"option {letter}": choice for letter, choice in pairs}
            else:
                lettered[key] = value
        if question.answer:
            lettered[question.answer] = [marks.get(as_mark(each), each) for each in question.right]
        yield lettered
