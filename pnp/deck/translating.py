"""A deck put into the languages asked for, falling back where a translation is missing."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from pnp.base.errors import Problems, did_you_mean
from pnp.base.files import place_of
from pnp.deck.catalogs import Entry, read_catalog
from pnp.deck.decoding import Reading
from pnp.deck.languages import fallback_chain
from pnp.deck.locales import TITLE, Locales, Passage, is_skip, passages_of
from pnp.deck.manifests import name_of
from pnp.deck.model import Card, CardSet, Deck, Wording
from pnp.deck.originals import Original, editions_within

Wordings = Mapping[str, Wording]
"""By translation id."""


def translate(
    original: Original, languages: Sequence[str], file: Path | None, reading: Reading
) -> Deck:
    """`file` holds the last of the `languages` that is not the deck's own."""
    deck, problems = original.deck, reading.problems
    passages = passages_of(original, problems)
    locales = Locales(original, problems, reading.encoding)
    given: dict[str, dict[str, Entry]] = {}
    if file:
        language = next((each for each in languages[::-1] if each != deck.language), deck.language)
        given[language] = read_catalog(file, replace(reading, language=language))
        warn_of_strays(given[language], passages, file, problems)
    name = name_of(deck.source)
    chosen = [
        _choose(name, passages.values(), each, given.get(each, {}), locales, problems)
        for each in languages
    ]
    sets = tuple(_translated_set(each, chosen) for each in deck.sets)
    return replace(
        deck,
        title=chosen[0][TITLE].text,
        languages=tuple(languages),
        sets=sets,
        editions=editions_within(deck.editions, sets),
        texts={key: chosen[0].get(key, wording) for key, wording in deck.texts.items()},
    )


def _texts(ids: Sequence[str]) -> str:
    some = ", ".join(ids[:3]) + (", ..." if len(ids) > 3 else "")
    return f"{len(ids):,} text{'' if len(ids) == 1 else 's'} ({some})"


def warn_of_strays(
    entries: Iterable[str], passages: Mapping[str, Passage], file: Path, problems: Problems
) -> None:
    if strays := [key for key in entries if key and key not in passages]:
        hint = did_you_mean(strays[0], passages)
        hint = hint if hint.startswith("Did") else "Check that the file is for this deck."
        problems.warn(f"the deck has no such id for {_texts(strays)}. {hint}", place_of(file))


def _choose(
    deck_name: str,
    passages: Iterable[Passage],
    language: str,
    given: Mapping[str, Entry],
    locales: Locales,
    problems: Problems,
) -> Wordings:
    chain = fallback_chain(language, locales.languages)
    chosen: dict[str, Wording] = {}
    fallen: list[str] = []
    stale: list[str] = []
    for passage in passages:
        chosen[passage.id] = source = passage.source
        for code in chain:
            entry = given.get(passage.id) or locales.find(passage, code)
            if entry and (fault := passage.fault_in(entry)):
                problems.warn(fault, entry.place)
            elif entry:
                chosen[passage.id] = Wording(entry.translation, code, entry.place)
                if not entry.is_current(source.text):
                    stale.append(passage.id)
                break
            if code == source.language:
                break
        wording = chosen[passage.id]
        already_in_it = (
            wording is source and source.language.split("-")[0] == chain[0].split("-")[0]
        )
        # A title is a name, and often stays as it is.
        if wording.language != language and not already_in_it and passage.id != TITLE:
            fallen.append(passage.id)
    export = f"pnp locale export {deck_name} --lang {language}"
    dropped = {key.rpartition(".")[0] for key, each in chosen.items() if is_skip(each.text)}
    if fallen := [key for key in fallen if key.rpartition(".")[0] not in dropped]:
        used = Counter(chosen[key].language for key in fallen)
        instead = " and ".join(f"{count:,} in {code}" for code, count in used.items())
        # A country's code, like jp, is an easy slip for its language's.
        is_unknown = locales.languages and not given and not {*chain} & {*locales.languages}
        others = f"The deck has {', '.join(locales.languages)}. " if is_unknown else ""
        problems.warn(
            f"The {language} translation is missing for {_texts(fallen)}, leaving {instead}. "
            f"{others}To fill the gaps, start with: {export}"
        )
    if stale:
        problems.warn(
            f"The {language} translation is out of date for {_texts(stale)}: the source has "
            f"changed. To see how, use: {export}"
        )
    return chosen


def _translated_set(card_set: CardSet, chosen: Sequence[Wordings]) -> CardSet:
    cards = (_translated_card(card, card_set.translate, chosen) for card in card_set.cards)
    return replace(card_set, cards=tuple(card for card in cards if card))


def _translated_card(card: Card, fields: Iterable[str], chosen: Sequence[Wordings]) -> Card | None:
    wordings = {
        field: tuple(each[f"{card.id}.{field}"] for each in chosen)
        for field in fields
        if card.fields.get(field)
    }
    for field, versions in wordings.items():
        if any(is_skip(each.text) and each.text != card.fields[field] for each in versions):
            return None
    first = {field: versions[0].text for field, versions in wordings.items()}
    return replace(card, fields={**card.fields, **first}, wordings=wordings)
