"""Problems as the pages show them."""

from pathlib import PurePath

from pnp.base.errors import Advice, Option, Problem


def _setting(option: Option) -> str:
    """A page has no flags, so an option goes by its plain name."""
    if option.name == "columns":
        return "the Columns button" + (f" ({option.value})" if option.value else "")
    name = option.name.replace("_", " ")
    return f'"{name}"' if option.value is None else f'"{name}: {option.value}"'


def worded(advice: Advice) -> str:
    return advice.worded(_setting)


def shown(problem: Problem) -> dict[str, object]:
    place = problem.places[-1] if problem.places else None
    where = ", ".join(filter(None, (PurePath(place.file).name, place.spot))) if place else ""
    return {
        "kind": problem.kind,
        "severity": problem.severity,
        "column": problem.column,
        "where": where,
        "message": worded(problem.advice),
    }


def line_of(problem: Problem) -> str:
    parts = shown(problem)
    return ": ".join(str(parts[name]) for name in ("where", "message") if parts[name])
