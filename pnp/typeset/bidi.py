"""The Unicode bidirectional algorithm (UAX #9). Comments give the numbers of its rules."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

T = TypeVar("T")

_ISOLATES = ("LRI", "RLI", "FSI")
_EMBEDDINGS = ("RLE", "LRE", "RLO", "LRO")
_REMOVED = (*_EMBEDDINGS, "PDF", "BN")
_STRONG = {"L": "L", "R": "R", "EN": "R", "AN": "R"}
_TURNS_TEXT = frozenset(("R", "AL", "AN", *_EMBEDDINGS, *_ISOLATES))
_DEEPEST_LEVEL = 125
_DEEPEST_BRACKETS = 63
# Every other opening bracket is closed by the next code point.
_CLOSERS = {"[": "]", "{": "}", "［": "］", "｛": "｝", "\u298d": "\u2990", "\u298f": "\u298e"}


class _Embedding(NamedTuple):
    level: int
    override: str | None = None
    isolate: bool = False


def is_all_left_to_right(text: str) -> bool:
    """Whether a left-to-right paragraph of this text has nothing to reorder."""
    return text.isascii() or _TURNS_TEXT.isdisjoint(map(unicodedata.bidirectional, text))


def embedding_levels(text: str, base: int) -> list[int]:
    """The level of each character of one paragraph. Odd levels run right to left."""
    original = [unicodedata.bidirectional(character) or "L" for character in text]
    isolate_ends = _isolate_ends(original)
    levels, kinds = _explicit_levels(original, isolate_ends, base)
    for sequence, before, after in _run_sequences(original, levels[:], isolate_ends, base):
        level = levels[sequence[0]]
        resolved = [kinds[index] for index in sequence]
        _resolve_weak(resolved, before)
        characters = "".join(text[index] for index in sequence)
        _resolve_brackets(resolved, characters, before, _direction(level))
        _resolve_neutral(resolved, before, after, _direction(level))
        for index, kind in zip(sequence, resolved, strict=True):  # I1, I2
            if level % 2:
                levels[index] += kind != "R"
            else:
                levels[index] += {"L": 0, "R": 1}.get(kind, 2)
    _settle_invisible(original, levels, base)
    return levels


def visual_order(items: Sequence[T], level: Callable[[T], int]) -> list[T]:
    """The items of one line from left to right (L2)."""
    ordered = list(items)
    for floor in range(max(map(level, items), default=0), 0, -1):
        for start, end in _stretches([level(item) >= floor for item in ordered]):
            ordered[start:end] = reversed(ordered[start:end])
    return ordered


def _direction(level: int) -> str:
    return "R" if level % 2 else "L"


def _stretches(flags: list[bool]) -> Iterator[tuple[int, int]]:
    """The start and end of each row of true flags."""
    start = 0
    for flag, row in groupby(flags):
        end = start + len(list(row))
        if flag:
            yield start, end
        start = end


def _isolate_ends(kinds: list[str]) -> dict[int, int]:
    ends, opened = {}, []
    for index, kind in enumerate(kinds):
        if kind in _ISOLATES:
            opened.append(index)
        elif kind == "PDI" and opened:
            ends[opened.pop()] = index
    return ends


def _opens_right_to_left(kinds: list[str], index: int, isolate_ends: dict[int, int]) -> bool:
    if kinds[index] != "FSI":
        return kinds[index].startswith("R")
    end = isolate_ends.get(index, len(kinds))
    index += 1
    while index < end:  # P2, P3
        if kinds[index] in ("L", "R", "AL"):
            return kinds[index] != "L"
        if kinds[index] in _ISOLATES:
            index = isolate_ends.get(index, end)
        index += 1
    return False


def _explicit_levels(
    original: list[str], isolate_ends: dict[int, int], base: int
) -> tuple[list[int], list[str]]:
    """X1 to X8: levels from the formatting characters, and kinds after their overrides."""
    levels, kinds = [], []
    stack = [_Embedding(base)]
    excess_isolates = excess_embeddings = 0
    for index, kind in enumerate(original):
        if kind == "PDI" and excess_isolates:
            excess_isolates -= 1
        elif kind == "PDI" and any(embedding.isolate for embedding in stack):
            excess_embeddings = 0
            while not stack.pop().isolate:
                pass
        elif kind == "PDF" and not excess_isolates:
            if excess_embeddings:
                excess_embeddings -= 1
            elif len(stack) > 1 and not stack[-1].isolate:
                stack.pop()
        level, override, _ = stack[-1]
        levels.append(level)
        kinds.append(override or kind)
        if kind in _ISOLATES or kind in _EMBEDDINGS:
            odd = _opens_right_to_left(original, index, isolate_ends)
            inner = (level + 1) | 1 if odd else (level + 2) & ~1
            if inner <= _DEEPEST_LEVEL and not excess_isolates and not excess_embeddings:
                forced = kind[0] if kind in ("RLO", "LRO") else None
                stack.append(_Embedding(inner, forced, kind in _ISOLATES))
            elif kind in _ISOLATES:
                excess_isolates += 1
            elif not excess_isolates:
                excess_embeddings += 1
    return levels, kinds


def _run_sequences(
    original: list[str], levels: list[int], isolate_ends: dict[int, int], base: int
) -> Iterator[tuple[list[int], str, str]]:
    """X9, X10: the indices that are resolved together, with the direction on either side."""
    kept = [index for index, kind in enumerate(original) if kind not in _REMOVED]
    sequences: list[list[int]] = []
    interrupted: dict[int, list[int]] = {}
    for _, indices in groupby(kept, levels.__getitem__):
        run = list(indices)
        sequence = interrupted.pop(run[0], [])
        if not sequence:
            sequences.append(sequence)
        sequence += run
        if run[-1] in isolate_ends:
            interrupted[isolate_ends[run[-1]]] = sequence
    padded = [base, *(levels[index] for index in kept), base]
    place = {index: position for position, index in enumerate(kept, start=1)}
    for sequence in sequences:
        first, last = sequence[0], sequence[-1]
        before = padded[place[first] - 1]
        after = base if original[last] in _ISOLATES else padded[place[last] + 1]
        yield sequence, _direction(max(levels[first], before)), _direction(max(levels[last], after))


def _resolve_weak(kinds: list[str], before: str) -> None:
    previous = before
    for index, kind in enumerate(kinds):  # W1
        if kind == "NSM":
            kinds[index] = "ON" if previous in (*_ISOLATES, "PDI") else previous
        previous = kinds[index]
    strong = before
    for index, kind in enumerate(kinds):  # W2, W3
        if kind in ("L", "R", "AL"):
            strong = kind
            kinds[index] = "L" if kind == "L" else "R"
        elif kind == "EN" and strong == "AL":
            kinds[index] = "AN"
    for index in range(1, len(kinds) - 1):  # W4
        left, middle, right = kinds[index - 1 : index + 2]
        if left == right and (middle, left) in (("ES", "EN"), ("CS", "EN"), ("CS", "AN")):
            kinds[index] = left
    for start, end in _stretches([kind == "ET" for kind in kinds]):  # W5
        if "EN" in kinds[max(start - 1, 0) : end + 1]:
            kinds[start:end] = ["EN"] * (end - start)
    strong = before
    for index, kind in enumerate(kinds):  # W6, W7
        if kind in ("ES", "ET", "CS"):
            kinds[index] = "ON"
        elif kind in ("L", "R"):
            strong = kind
        elif kind == "EN" and strong == "L":
            kinds[index] = "L"


def _bracket_pairs(kinds: list[str], text: str) -> list[tuple[int, int]]:
    """BD16."""
    pairs = []
    opened: list[tuple[str, int]] = []
    for index, character in enumerate(text):
        if kinds[index] != "ON" or not unicodedata.mirrored(character):
            continue
        bracket = unicodedata.normalize("NFC", character)[0]
        if unicodedata.category(bracket) == "Ps":
            if len(opened) == _DEEPEST_BRACKETS:
                return []
            opened.append((_CLOSERS.get(bracket, chr(ord(bracket) + 1)), index))
            continue
        for depth in reversed(range(len(opened))):
            if opened[depth][0] == bracket:
                pairs.append((opened[depth][1], index))
                del opened[depth:]
                break
    return sorted(pairs)


def _resolve_brackets(kinds: list[str], text: str, before: str, embedding: str) -> None:
    """N0."""
    for opening, closing in _bracket_pairs(kinds, text):
        inside = {_STRONG[kind] for kind in kinds[opening + 1 : closing] if kind in _STRONG}
        if not inside:
            continue
        earlier = (_STRONG[kinds[i]] for i in reversed(range(opening)) if kinds[i] in _STRONG)
        direction = embedding if embedding in inside else next(earlier, before)
        for index in (opening, closing):
            kinds[index] = direction
            mark = index + 1
            while mark < len(text) and unicodedata.bidirectional(text[mark]) == "NSM":
                kinds[mark] = direction
                mark += 1


def _resolve_neutral(kinds: list[str], before: str, after: str, embedding: str) -> None:
    """N1, N2."""
    for start, end in _stretches([kind not in _STRONG for kind in kinds]):
        left = _STRONG[kinds[start - 1]] if start else before
        right = _STRONG[kinds[end]] if end < len(kinds) else after
        kinds[start:end] = [left if left == right else embedding] * (end - start)


def _settle_invisible(original: list[str], levels: list[int], base: int) -> None:
    """Removed characters join their neighbour; trailing blanks join the paragraph (L1)."""
    for index, kind in enumerate(original):
        if kind in _REMOVED:
            levels[index] = levels[index - 1] if index else base
    trailing = True
    for index in reversed(range(len(original))):
        blank = original[index] in ("WS", "PDI", *_ISOLATES, *_REMOVED)
        trailing = original[index] in ("S", "B") or (trailing and blank)
        if trailing:
            levels[index] = base
