"""A deck put into the languages asked for, falling back where a translation is missing."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pnp.base.errors import Problems, did_you_mean
from pnp.base.files import place_of
from pnp.base.phrases import counted
from pnp.deck.added_cards import added_cards, with_ids
from pnp.deck.bilingual import TITLE
from pnp.deck.catalogs import ADDED, PAGES, Entry, is_skip, read_catalog
from pnp.deck.decoding import Reading
from pnp.deck.editions import editions_within
from pnp.deck.languages import fallback_chain
from pnp.deck.locales import Locales, Passage, passages_of
from pnp.deck.manifests import name_of
from pnp.deck.model import Card, CardSet, Deck, Wording
from pnp.deck.originals import Original


@dataclass(slots=True)
class _Chosen:
    """What a deck says in one language. All but `added` are by translation id."""

    language: str
    wordings: dict[str, Wording] = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)
    stale: list[str] = field(default_factory=list)
    different: list[str] = field(default_factory=list)
    added: dict[str, Entry] = field(default_factory=dict)


def translate(
    original: Original,
    languages: Sequence[str],
    file: Path | None,
    reading: Reading,
    only_translated: bool = False,
) -> Deck:
    """`file` holds the last of the `languages` that is not the deck's own."""
    deck, problems = original.deck, reading.problems
    passages = passages_of(original, problems)
    locales = Locales(original, problems, reading.encoding)
    given: dict[str, dict[str, Entry]] = {}
    if file:
        language = next((each for each in languages[::-1] if each != deck.language), deck.language)
        entries = read_catalog(file, replace(reading, language=language))
        given[language] = with_ids(entries, deck, passages, problems)
        warn_of_strays(given[language], passages, file, problems)
    chosen = [
        _choose(deck, passages, each, given.get(each, {}), locales, problems) for each in languages
    ]
    undone = _cards_of((key for each in chosen for key in each.missing + each.stale), passages)
    left_out = undone if only_translated else set()
    if left_out:
        problems.note(f"Left out, as not yet translated: {counted(len(left_out), 'card')}.")
    for each in chosen:
        _warn_of_gaps(each, name_of(deck.source), left_out, bool(given), locales, problems)
    different = _cards_of((key for each in chosen for key in each.different), passages)
    unpaired = different - left_out if len(chosen) > 1 else set()
    made = {
        each.name: list(_cards_in(deck, each, chosen, left_out, unpaired)) for each in deck.sets
    }
    if unmatched := len(unpaired) + sum(cards.count(None) for cards in made.values()):
        problems.note(
            f"Left out, as not the same joke in {' and '.join(languages)}: "
            f"{counted(unmatched, 'card')}."
        )
    sets = tuple(replace(each, cards=tuple(filter(None, made[each.name]))) for each in deck.sets)
    first, *second = (
        {key: each.wordings.get(key, wording) for key, wording in deck.texts.items()}
        for each in chosen
    )
    return replace(
        deck,
        title=chosen[0].wordings[TITLE].text,
        languages=tuple(languages),
        sets=sets,
        editions=editions_within(deck.editions, sets),
        texts=first,
        second_texts={**second[0], TITLE: chosen[1].wordings[TITLE]} if second else {},
    )


def _cards_of(keys: Iterable[str], passages: Mapping[str, Passage]) -> set[str]:
    return {key.rpartition(".")[0] for key in keys if passages[key].on_card}


def _texts(ids: Sequence[str]) -> str:
    some = ", ".join(ids[:3]) + (", ..." if len(ids) > 3 else "")
    return f"{counted(len(ids), 'text')} ({some})"


def warn_of_strays(
    entries: Iterable[str], passages: Mapping[str, Passage], file: Path, problems: Problems
) -> None:
    if strays := [
        key for key in entries if key not in passages and not key.startswith((ADDED, PAGES))
    ]:
        hint = did_you_mean(strays[0], passages)
        hint = hint if hint.startswith("Did") else "Check that the file is for this deck."
        problems.warn(
            f"the deck has no such id for {_texts(strays)}. {hint}",
            place_of(file),
            kind="unknown-id",
        )


def _choose(
    deck: Deck,
    passages: Mapping[str, Passage],
    language: str,
    given: Mapping[str, Entry],
    locales: Locales,
    problems: Problems,
) -> _Chosen:
    chain = fallback_chain(language, locales.languages)
    chosen = _Chosen(language)
    for passage in passages.values():
        wording = source = passage.source
        for code in chain:
            entry = given.get(passage.id)
            if not entry or passage.is_outworn(entry):
                entry = locales.find(passage, code)
            if entry and (fault := passage.fault_in(entry)):
                problems.warn(fault, entry.place, kind="bad-translation")
            elif entry:
                wording = Wording(entry.words, code, entry.place)
                chosen.stale += [] if entry.is_current(source.text) else [passage.id]
                chosen.different += [passage.id] if entry.is_different else []
                break
            if code == source.language:
                break
        chosen.wordings[passage.id] = wording
        already_in_it = (
            wording is source and source.language.split("-")[0] == chain[0].split("-")[0]
        )
        # A title is a name, and often stays as it is.
        if wording.language != language and not already_in_it and passage.id != TITLE:
            chosen.missing.append(passage.id)
    skipped = _cards_of((key for key, w in chosen.wordings.items() if is_skip(w.text)), passages)
    chosen.missing = [key for key in chosen.missing if key.rpartition(".")[0] not in skipped]
    chosen.added = with_ids(locales.added(language), deck, passages, problems)
    chosen.added |= {key: entry for key, entry in given.items() if key.startswith(ADDED)}
    return chosen


def _warn_of_gaps(
    chosen: _Chosen,
    deck_name: str,
    left_out: set[str],
    has_file: bool,
    locales: Locales,
    problems: Problems,
) -> None:
    language = chosen.language
    export = f"pnp locale export {deck_name} --lang {language}"
    missing, stale = (
        [key for key in keys if key.rpartition(".")[0] not in left_out]
        for keys in (chosen.missing, chosen.stale)
    )
    if missing:
        used = Counter(chosen.wordings[key].language for key in missing)
        instead = " and ".join(f"{count:,} in {code}" for code, count in used.items())
        # A country's code, like jp, is an easy slip for its language's.
        known = locales.languages
        is_unknown = known and not has_file and not {*fallback_chain(language, known)} & {*known}
        others = f"The deck has {', '.join(known)}. " if is_unknown else ""
        problems.warn(
            f"The {language} translation is missing for {_texts(missing)}, leaving {instead}. "
            f"{others}To fill the gaps, start with: {export}",
            kind="missing-translation",
        )
    if stale:
        problems.warn(
            f"The {language} translation is out of date for {_texts(stale)}: the source has "
            f"changed. To see how, use: {export}",
            kind="stale-translation",
        )


def _cards_in(
    deck: Deck, card_set: CardSet, chosen: Sequence[_Chosen], left_out: set[str], unpaired: set[str]
) -> Iterator[Card | None]:
    """None stands for an added card that has no pair in the other language."""
    # A card that is left for later stays, with no copies: other cards and boards may show it.
    kept = (
        replace(card, count=0) if card.id in left_out else card
        for card in card_set.cards
        if card.id not in unpaired
    )
    yield from filter(None, (_translated_card(card, card_set.translate, chosen) for card in kept))
    asked = tuple(each.language for each in chosen)
    for each in chosen:
        yield from added_cards(deck, card_set, each.added.values(), each.language, asked)


def _translated_card(card: Card, fields: Iterable[str], chosen: Sequence[_Chosen]) -> Card | None:
    wordings = {
        name: tuple(each.wordings[f"{card.id}.{name}"] for each in chosen)
        for name in fields
        if card.fields.get(name)
    }
    for name, versions in wordings.items():
        if any(is_skip(each.text) and each.text != card.fields[name] for each in versions):
            return None
    first = {name: versions[0].text for name, versions in wordings.items()}
    return replace(card, fields={**card.fields, **first}, wordings=wordings)
