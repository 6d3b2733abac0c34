"""The forms that a language gives a sentence for different numbers, by Unicode's rules."""

from functools import cache

from icu4py.messageformat import MessageFormat

COUNTS = ("n", "count")
"""The placeholders that hold a number which a sentence may have to agree with."""
_FORMS = ("zero", "one", "two", "few", "many", "other")
_MOST = 120


@cache
def _chooser(language: str) -> MessageFormat:
    choices = "".join(f"{form}{{{form}}}" for form in _FORMS)
    return MessageFormat(f"{{n,plural,{choices}}}", language.replace("-", "_"))


def form_for(number: int, language: str) -> str:
    return _chooser(language).format({"n": number})


def count_in(template: str) -> str | None:
    return next((name for name in COUNTS if f"{{{name}}}" in template), None)


def special_forms(language: str) -> dict[str, list[int]]:
    """The numbers that take each form but the commonest, which the plain translation serves."""
    numbers: dict[str, list[int]] = {}
    for number in range(_MOST):
        numbers.setdefault(form_for(number, language), []).append(number)
    del numbers[max(numbers, key=lambda form: len(numbers[form]))]
    return numbers


def key_of(template: str, form: str | None) -> str:
    """Where a catalog keeps one form of a sentence: gettext's context, then the English."""
    return f"{form}\x04{template}" if form in _FORMS else template
