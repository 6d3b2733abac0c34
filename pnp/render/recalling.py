"""What comes out the same for a layer on most cards, worked out only once."""

from collections.abc import Callable, Hashable

from pnp.render.arithmetic import is_formula
from pnp.render.layer import Layer
from pnp.render.notation import placeholders
from pnp.render.scope import Misread, Scope, T

_REMEMBERED = 512


def _texts_with_fields(layer: Layer, keys: tuple[str, ...]) -> list[str]:
    values = [getattr(layer, key) for key in keys]
    flat = [each for value in values for each in (value if isinstance(value, list) else [value])]
    return [each for each in flat if isinstance(each, str) and "{" in each]


def recalled(
    layer: Layer, keys: tuple[str, ...], scope: Scope, setting: Hashable, work: Callable[[], T]
) -> T:
    """`work()`, which may depend on `setting` and on what these keys of the layer come to."""
    if (memory := layer.memories.get(keys)) is None:
        texts = _texts_with_fields(layer, keys)
        names = [each.name for text in texts for each in placeholders(text)]
        memory = layer.memories[keys] = (texts, names, {})
    texts, names, results = memory
    try:
        case = (setting, *map(scope.get, names))
    except Misread:
        # It is a fault only if the work has a use for that field.
        return work()
    if case in results:
        known: T = results[case]
        return known
    result = work()
    # In a product, it also matters where each field begins and ends.
    if not any(map(is_formula, map(scope.fill, texts))):
        if len(results) >= _REMEMBERED:
            results.clear()
        results[case] = result
    return result
