"""Choosing where a paragraph's lines end. Each function gives the index after each line."""

from itertools import accumulate

from pnp.typeset.paragraphs import Word

# Evenness is for a sentence or two. Past this it would not show, and would cost much time.
_MOST_WORDS_BALANCED = 120


def filled(words: list[Word], width: float) -> list[int]:
    """The fewest lines, each as full as it can be. A word that is too wide gets its own line."""
    ends = []
    start = 0
    while start < len(words):
        end, used = start + 1, 0
        for index in range(start, len(words)):
            word = words[index]
            if used + word.last_width <= width:
                end = index + 1
            elif not word.hyphenated:
                break
            used += word.width
            if used > width:
                break
        ends.append(end)
        start = end
    return ends or [0]


def balanced(words: list[Word], width: float, latest: list[int]) -> list[int]:
    """As many lines as `latest`, the filled ones, with the fewest hyphens and the most even."""
    if len(latest) == 1 or len(words) > _MOST_WORDS_BALANCED:
        return latest
    offsets = [0, *accumulate(word.width for word in words)]
    hyphen_cost = width * width * len(latest)
    # From the last line upwards: for each word that may start the line, the best way to finish.
    best: dict[int, tuple[float, tuple[int, ...]]] = {len(words): (0, ())}
    for latest_start in reversed([0, *latest[:-1]]):
        options = [
            (offsets[end - 1] + words[end - 1].last_width, cost, end, later)
            for end, (cost, later) in best.items()
            if end
        ]
        best = {}
        for start in range(latest_start, -1, -1):
            least = None
            for right, cost, end, later in options:
                length = right - offsets[start]
                if start < end and length <= width:
                    cost += length * length
                    if least is None or cost < least:
                        least, way = cost, (end, *later)
            if least is not None:
                best[start] = (least + hyphen_cost * words[start - 1].hyphenated, way)
            elif best:
                break
    return list(best[0][1]) if 0 in best else latest
