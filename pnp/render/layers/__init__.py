"""The types of layer. Each is the one `Layer` class in a file here, and is named as the file is."""

import pkgutil
from functools import cache
from importlib import import_module

from pnp.render.layer import Layer


def type_names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__)]


@cache
def layer_type(name: str) -> type[Layer] | None:
    if name not in type_names():
        return None
    module = import_module(f"{__name__}.{name}")
    classes = [each for each in vars(module).values() if isinstance(each, type)]
    (kind,) = (c for c in classes if issubclass(c, Layer) and c.__module__ == module.__name__)
    return kind


def layer_types() -> dict[str, type[Layer]]:
    return {name: kind for name in type_names() if (kind := layer_type(name))}
