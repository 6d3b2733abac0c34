"""A long list of sides, drawn in portions that come out the same whichever process draws them."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import BinaryIO, NamedTuple

from pnp.base.errors import Advice, Problem, Problems
from pnp.deck.model import Deck
from pnp.render.renderer import Order, open_renderer
from pnp.render.side import Side
from pnp.render.sketch import Look

SIDES_IN_PORTION = 150


class Commission(NamedTuple):
    """All that is needed to draw any portion."""

    deck: Deck
    look: Look
    has_backs: bool
    orders: Sequence[Order]

    def starts(self) -> range:
        return range(0, len(self.orders), SIDES_IN_PORTION)


class Portion(NamedTuple):
    sides: list[Side]
    warnings: tuple[Problem, ...]
    notes: tuple[Advice, ...]
    sound: bool


@contextmanager
def drawing(commission: Commission) -> Iterator[Callable[[int], Portion]]:
    """Gives a function that draws the portion with this start. Ask for them in rising order."""
    problems = Problems()
    with open_renderer(commission.deck, commission.look, problems) as renderer:
        renderer.has_backs = commission.has_backs

        def draw(start: int) -> Portion:
            errors, warned, noted = problems.errors, len(problems.warnings), len(problems.notes)
            # Of cards that look alike only the first is warned of, so each portion starts afresh.
            renderer.forget_sides()
            sides = list(renderer.sides(commission.orders[start : start + SIDES_IN_PORTION]))
            sound = problems.errors == errors
            return Portion(sides, problems.warnings[warned:], problems.notes[noted:], sound)

        yield draw


def serve(asked: BinaryIO, answers: BinaryIO) -> None:
    """Read a commission, then answer each start with its portion, until nobody asks any more."""

    def send(data: bytes) -> None:
        answers.write(data)
        answers.flush()

    with suppress(EOFError), drawing(pickle.load(asked)) as draw, ThreadPoolExecutor(1) as post:
        while True:
            post.submit(send, pickle.dumps(draw(pickle.load(asked))))
