"""Text that depends on other sides: what carries on from one, and the size that a set shares.

Both are found by trial sketches, which set only the text layers concerned.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from pnp.base.errors import PnpError
from pnp.render.layer import Layer
from pnp.typeset.block import Block
from pnp.typeset.fit import fit_text
from pnp.typeset.flow import split_to_fit
from pnp.typeset.markup import Text
from pnp.typeset.style import TextStyle

MOST_PARTS = 12
_EASES = (1, 0.75, 0.5, 0.35, 0.2, 0.1)

Texts = dict[tuple[Text, str], Text]
"""A piece of each text, by the whole of it and its language."""
Sizes = Mapping[tuple[int, ...], float]
"""In points, by a layer's trail."""


@dataclass(slots=True)
class Flow:
    """One side's share of the texts that carry on."""

    part: int = 1
    parts: int = 1
    shares: Texts = field(default_factory=dict)
    sizes: Sizes = field(default_factory=dict)
    ease: float | None = None
    """The one size of all the parts, from the least that is allowed (0) to the full (1)."""
    stranded: bool = False
    """Whether some text is left over that no layer of this side takes up."""

    @property
    def is_trial(self) -> bool:
        return False

    def eased(self, style: TextStyle) -> TextStyle:
        if self.ease is None:
            return style
        least = style.min_size or style.size
        size = least + round((style.size - least) * self.ease * 2) / 2
        return replace(style, size=size, min_size=size)

    def fit(
        self, layer: Layer, text: Text, language: str, style: TextStyle, room: tuple[float, float]
    ) -> Block:
        if layer.carries_on():
            text, style = self.shares.get((text, language), text), self.eased(style)
        if size := self.sizes.get(layer.trail):
            style = replace(
                style, size=min(size, style.size), min_size=min(size, style.min_size or size)
            )
        return fit_text(text, language, style, *room)


@dataclass(slots=True)
class Trial(Flow):
    may_split: bool = True
    sound: bool = True
    rest: Texts = field(default_factory=dict)
    least: dict[tuple[int, ...], float] = field(default_factory=dict)

    @property
    def is_trial(self) -> bool:
        return True

    def fit(
        self, layer: Layer, text: Text, language: str, style: TextStyle, room: tuple[float, float]
    ) -> Block:
        key = (text, language)
        if layer.carries_on() and key not in self.shares:
            # What cannot be split stays whole, and is reported when the side is drawn.
            self.shares[key], self.rest[key] = self.rest.get(key, text), ""
            if self.shares[key] and self.may_split and self.part < MOST_PARTS:
                split = split_to_fit(self.shares[key], language, self.eased(style), *room)
                self.shares[key], self.rest[key] = split
        block = Flow.fit(self, layer, text, language, style, room)
        if layer.shares_size() and block.lines:
            self.least[layer.trail] = min(block.size, self.least.get(layer.trail, block.size))
        return block


def _run(attempt: Callable[[Trial], bool], may_split: bool, ease: float | None) -> list[Trial]:
    tried: list[Trial] = []
    rest: Texts = {}
    while not tried or (any(rest.values()) and not tried[-1].stranded):
        part = len(tried) + 1
        trial = Trial(part, part, ease=ease, may_split=may_split, rest=dict(rest))
        trial.sound = attempt(trial)
        trial.stranded = any(text and key not in trial.shares for key, text in rest.items())
        tried.append(trial)
        rest = trial.rest
    return tried


def trials(attempt: Callable[[Trial], bool], may_split: bool) -> list[Trial]:
    """One for each side: as few as will do, and then in the largest type that needs no more.

    `attempt` sketches a side, and says whether all went well.
    """
    if len(tried := _run(attempt, may_split, None)) == 1:
        return tried
    fewest = _run(attempt, may_split, 0)
    for ease in _EASES:
        tried = _run(attempt, may_split, ease)
        if len(tried) <= len(fewest) and all(each.sound and not each.stranded for each in tried):
            return tried
    return fewest


def shared_sizes(tried: Iterable[Trial]) -> Sizes:
    sizes: dict[tuple[int, ...], float] = {}
    for trial in tried:
        sizes |= {trail: min(size, sizes.get(trail, size)) for trail, size in trial.least.items()}
    return sizes


def settled(tried: list[Trial], part: int, sizes: Sizes) -> Flow:
    """The flow of one side. Past the last that is needed, the texts are blank."""
    if part > len(tried):
        return Flow(part, part, dict.fromkeys(tried[-1].rest, ""), sizes)
    if tried[part - 1].stranded:
        raise PnpError(
            f"this text carries on, but no layer shows it when card.part is {part}. Remove the "
            "text layer's condition, or shorten the text.",
            kind="text-too-long",
        )
    return Flow(part, len(tried), tried[part - 1].shares, sizes, tried[0].ease)
