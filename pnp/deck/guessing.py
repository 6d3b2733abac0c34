"""A guess at what each column is for, from its heading and its cells."""

import re
from collections.abc import Iterable, Mapping, Sequence

from pnp.deck.columns import Column
from pnp.deck.guess import Chosen, Guess
from pnp.deck.guess_flash_cards import (
    are_two_words,
    cast_flash_card,
    cast_quiz,
    cast_scored_choices,
    cast_sides,
)
from pnp.deck.guess_game_cards import cast_game_card, name_column
from pnp.deck.headings import (
    has_word,
    is_usual_heading,
    is_variant,
    may_be_stat,
    meaning_of,
    without_language,
    words_of,
)
from pnp.deck.nearby import Nearby

COPIES = re.compile(r"[xX×]? ?(\d{1,3})(?:[.,]00?)?(?:[eE]\+?0+)? ?[xX×]?")
# "Indice" is also French for a clue, so only its cells can tell.
_ROW_NUMBERS = ("lp", "indice", "índice")
_MOST_COPIES = 30
_PICTURES_TRIED = 30
# A card's own settings, which the default card reads by these names.
_SETTINGS = ("fit", "focus", "back_", "image_", "link", "note")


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


def guess_roles(
    columns: Sequence[Column], given: Mapping[str, tuple[str, ...]], nearby: Nearby, file: str
) -> Chosen:
    """The whole guess, round the roles that are `given`. The `file`'s name is evidence too."""
    guess = Guess(columns, given)
    guess.drop(guess.named("count") + guess.named("id"))
    settings = list(filter(_is_setting, guess.free))
    guess.drop(settings)
    is_pair = len(columns) == 2 and all(each.is_unnamed for each in columns)
    _pictures(guess, nearby, columns[1] if is_pair else None)
    if is_pair and guess.chosen.get("image"):
        guess.give("back", guess.free)
    guess.drop(each for each in guess.free if each.is_for_machines and not each.is_colours)
    guess.give("colour", [each for each in guess.having("colour") if each.is_colours])
    guess.drop(each for each in guess.free if each.is_for_machines)
    cast_quiz(guess)
    guess.drop(each for each in guess.free if each.is_idle and not each.meaning)
    guess.drop(each for each in guess.free if each.is_constant and each.is_flags)
    guess.drop(each for each in guess.free[2:] if each.is_constant and _is_tag(each, guess.free))
    first_with = {
        tuple(each.cells): each
        for each in reversed(guess.free)
        if each.length > 8 or (_is_telling(each) and not each.is_figures)
    }
    guess.drop(each for each in guess.free if first_with.get(tuple(each.cells), each) is not each)
    headings = [each.heading for each in guess.free]
    guess.drop(each for each in guess.free if is_variant(each.heading, headings))
    guess.drop(_in_other_languages(guess.free))
    numbers = [
        each
        for each in guess.free[:1]
        if each.meaning == "number" or each.is_unnamed or each.name.strip(".") in _ROW_NUMBERS
    ]
    # Without its number, a playing card is just a suit.
    are_alike = len(guess.free) < 4 and all(each.variety < 0.5 for each in guess.free[1:])
    kept_off = [each for each in numbers if each.counts_rows and not are_alike] + [
        each
        for each in guess.having("private")
        # Nobody keeps notes as numbers in `Row 1`, `Row 2` and `Row 3`.
        if each.family == "unnamed" or not (each.is_numbers and len(guess.family_of([each])) > 2)
        if not (each.is_figures and may_be_stat(each.heading))
    ]
    codes = [each for each in guess.free[:1] if each.is_slugs and each.variety == 1]
    kept_off += [each for each in codes if not each.meaning and name_column(guess.free[1:])]
    if len(kept_off) < len(guess.free) and not are_two_words(columns):
        guess.drop(kept_off)
    if not cast_scored_choices(guess) and cast_sides(guess, has_word(file, "study")):
        cast_flash_card(guess)
    else:
        cast_game_card(guess)
        if not any(each.name.replace(" ", "_") == "back_text" for each in settings):
            guess.give("back", list(filter(_is_on_back, settings)), 3)
    return guess.chosen


def _is_tag(column: Column, columns: Sequence[Column]) -> bool:
    """Such as the name of the lesson, after the two sides of each card."""
    return column.is_unnamed and all(each.is_words for each in columns)


def _is_telling(column: Column) -> bool:
    """Whether another column could hardly have the same cells by chance."""
    return column.meaning == "title" or (len(column.cells) > 3 and not column.is_flags)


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


def _is_setting(column: Column) -> bool:
    name = column.name.replace(" ", "_").replace("-", "_")
    is_own = name in _SETTINGS or name.startswith(("back_", "image_"))
    is_art = column.meaning == "image" and name != "back_image"
    return is_own and not is_art and not (name in ("fit", "focus") and column.is_figures)


def _is_on_back(column: Column) -> bool:
    """Such as `Back name`: what a card says once it is turned over."""
    side, *rest = words_of(column.heading) or [""]
    is_wording = meaning_of(" ".join(rest)) in ("title", "text", "flavour")
    return (
        side == "back"
        and is_wording
        and column.is_words
        and column.variety > 0.5
        and not column.is_slugs
    )


def _pictures(guess: Guess, nearby: Nearby, back: Column | None) -> None:
    likely = [each for each in guess.free if each.is_pictures or each.meaning == "image"]
    tried = dict.fromkeys((*guess.named("image"), *likely))
    for column in sorted(tried, key=lambda each: (each.name != "image", -each.variety)):
        if any(map(nearby.find, column.cells[:_PICTURES_TRIED])):
            is_back = column.meaning == "back" or "back" in words_of(column.heading)
            role = "back_image" if is_back or column is back else "image"
            if role not in guess.chosen:
                guess.give(role, [column])
    guess.drop(likely)
    if guess.chosen.get("image"):
        guess.drop(each for each in guess.free if each.name in ("zoom", "rotate", "rotation"))
