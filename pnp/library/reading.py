"""From a deck's name and options to the deck, and to the part of it that is wanted."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from pnp.base.errors import Advice, Option, PnpError, Problems, blaming, in_option
from pnp.base.lengths import CARD_SIZES, parse_size
from pnp.base.shapes import regular
from pnp.deck.languages import parse_languages
from pnp.deck.load import load_deck
from pnp.deck.model import CardSet, Deck
from pnp.deck.roles import parse_columns, role_named
from pnp.deck.shelf import remember
from pnp.games import check_deck as check_game
from pnp.library.options import DeckOptions, PartOptions
from pnp.publish.selection import Selection, select

Source = str | os.PathLike[str] | Sequence[Mapping[str, object]]


def _restyled(card_set: CardSet, template: str | None, size_name: str | None) -> CardSet:
    with blaming(in_option("size")):
        size = parse_size(size_name, CARD_SIZES) if size_name else card_set.size
    named = (size_name or "").strip().lower() in CARD_SIZES
    if named and card_set.size.width > card_set.size.height:
        size = size.turned()
    size = regular(card_set.shape, size)
    place = in_option("template") if template else card_set.place
    if template and card_set.back == "basic-back":
        from pnp.deck.starters import looks

        if template in looks():
            card_set = replace(card_set, back=f"{template}-back")
    return replace(card_set, size=size, template=template or card_set.template, place=place)


def _read_columns(given: str | Mapping[str, str]) -> dict[str, str]:
    with blaming(in_option("columns")):
        if isinstance(given, str):
            return parse_columns(given)
        return {role_named(role): heading for role, heading in given.items()}


def read_deck(source: Source, options: DeckOptions, problems: Problems) -> Deck:
    """The cards that could be read. Raises only when there is no deck to give."""
    translations = options.get("translations")
    if options.get("only_translated") and not is_translated(options):
        advice = Advice("name the language, like ", Option("lang", "es"), ".")
        raise PnpError(advice, in_option("only_translated"), kind="bad-option")
    name, rows = (
        (os.fspath(source), None) if isinstance(source, str | os.PathLike) else ("", source)
    )
    deck = load_deck(
        name,
        rows=rows,
        columns=_read_columns(options.get("columns") or {}),
        markup=options.get("markup", False),
        sheet=options.get("sheet"),
        template=options.get("template"),
        language=options.get("lang"),
        translations=Path(translations) if translations else None,
        encoding=options.get("encoding"),
        only_translated=options.get("only_translated", False),
        problems=problems,
    )
    if options.get("each_side"):
        if len(parse_languages(options.get("lang") or "en")) < 2:
            advice = Advice("name two languages, like ", Option("lang", "en+es"), ".")
            raise PnpError(advice, in_option("each_side"), kind="bad-option")
        deck = replace(deck, each_side=bool(deck.second_texts))
    template, size = options.get("template"), options.get("size")
    return replace(deck, sets=tuple(_restyled(each, template, size) for each in deck.sets))


def shelve(deck: Deck, options: DeckOptions) -> None:
    """Note where a deck is and how it was read, so that its printed codes can be scanned."""
    columns = _read_columns(options.get("columns") or {})
    markup = options.get("markup", False)
    remember(deck, options.get("encoding"), options.get("sheet"), markup, columns)


def is_translated(options: DeckOptions) -> bool:
    return bool(options.get("lang") or options.get("translations"))


def select_part(deck: Deck, options: PartOptions, problems: Problems) -> Selection:
    # A deck that is not yet fit for its game can still be printed and tried.
    unfit = Problems()
    check_game(deck, options.get("players"), unfit)
    problems.add(*(replace(each, severity="warning") for each in unfit.errors))
    only = options.get("only") or ()
    lists = [only] if isinstance(only, str) else only
    names = [name.strip() for each in lists for name in each.split(",") if name.strip()]
    with problems.gathering():
        return select(deck, options.get("edition"), options.get("players"), names, problems)
    raise PnpError.of(problems.errors)


def read_part(source: Source, options: PartOptions, problems: Problems) -> Selection:
    return select_part(read_deck(source, options, problems), options, problems)
