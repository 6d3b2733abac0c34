"""A deck's words sent to a translator, merged when they come back, and counted."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from pnp.base.errors import Advice, Option, Place, PnpError, Problems, problem
from pnp.base.files import place_of, staged
from pnp.base.folders import cache_folder
from pnp.deck.added_cards import with_ids
from pnp.deck.bilingual import TITLE
from pnp.deck.cards import is_content_id
from pnp.deck.catalogs import (
    ADDED,
    DIFFERENT,
    PAGES,
    SKIP,
    Entry,
    catalog_bytes,
    is_po,
    is_skip,
    read_catalog,
    same_text,
)
from pnp.deck.decoding import Reading
from pnp.deck.load import load_original
from pnp.deck.locales import Locales, Passage, locale_files, locale_folders, passages_of
from pnp.deck.manifests import name_of
from pnp.deck.translating import warn_of_strays

_ADVICE = (
    "Fill in the translation and leave the id and source alone. Adapt a joke, or write a better "
    f"one and start it with {DIFFERENT}. To drop a card, translate it as {SKIP}. To add a card, "
    "write it in a new row with no id."
)
_WAIT_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Progress:
    """Translation ids, by how far one language has got with them."""

    done: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    out_of_date: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Merge:
    file: Path
    added: int
    changed: int
    earlier: Path | None
    """A copy of the file as it was before."""


class Exchange:
    """The translations of one deck. Warnings go to `problems`; errors raise before any write."""

    def __init__(self, name: str, problems: Problems, encoding: str | None = None) -> None:
        self._problems = problems
        self.encoding = encoding
        self._original = load_original(name, Reading(problems, encoding=encoding))
        self._passages = passages_of(self._original, problems)
        self._locales = Locales(self._original, problems, encoding)
        self.deck = self._original.deck
        self._folder = locale_folders(self.deck.source)[0]
        problems.raise_errors()

    @property
    def languages(self) -> list[str]:
        return self._locales.languages

    def export(
        self, language: str, out: Path, pages: Sequence[Entry] = ()
    ) -> tuple[int, Path | None]:
        """Write all there is to translate, keeping the work that `out` already holds.

        `pages` go last. Gives the number of the deck's texts, and where `out` as it was is kept.
        """
        begun = self._work_in(out, language)
        entries = [
            self._exported(passage, begun.get(key), self._locales.find(passage, language))
            for key, passage in self._passages.items()
        ]
        others = self._with_ids(self._locales.added(language)) | begun
        others |= {each.id: _carried_on(each, others.pop(each.id, None)) for each in pages}
        entries += [entry for key, entry in others.items() if key not in self._passages]
        if any(is_content_id(card) for card in self.deck.cards()):
            self._problems.warn(
                "Some cards have no id, so rewording one would part it from its translations. "
                f"Fill in an id column first; for a table, this does it: pnp new FOLDER --from "
                f"{name_of(self.deck.source)}",
                kind="missing-id",
            )
        data = catalog_bytes(entries, out, language, self.deck.title)
        return len(self._passages), self._write(out, data, keep_earlier=bool(begun))

    def _work_in(self, file: Path, language: str) -> dict[str, Entry]:
        if not file.is_file() or not file.stat().st_size:
            return {}
        try:
            return self._read(file, language)
        except PnpError as error:
            refusal = Advice(
                f"{place_of(file)} was left as it is. Mend it, or give ",
                Option("out"),
                " another name.",
            )
            kept = problem(refusal, kind="file-kept")
            raise PnpError.of((*error.problems, kept)) from None

    def _exported(self, passage: Passage, begun: Entry | None, stored: Entry | None) -> Entry:
        notes = [passage.note]
        if passage.id == TITLE:
            # A row of its own would be one more row to translate.
            notes += [_ADVICE, self._original.notes.get("general", "")]
        if begun:
            ours = " ".join(" ".join(notes).split())
            notes += [line for line in begun.note.split("\n") if " ".join(line.split()) not in ours]
        source, note = passage.source.text, "\n".join(filter(None, notes))
        entry = begun or stored or Entry(passage.id, source, "", note, Place(""))
        if entry.is_current(source):
            return replace(entry, source=source, note=note, earlier_source="")
        earlier = entry.earlier_source if same_text(entry.source, source) else entry.source
        return replace(entry, source=source, note=note, flagged=True, earlier_source=earlier)

    def merge(self, file: Path, language: str) -> Merge:
        """Take the translations in `file` into the deck's own, or a bundled deck's user's."""
        returned = {k: e for k, e in self._read(file, language).items() if not k.startswith(PAGES)}
        known = [self._passages[key] for key in returned if key in self._passages]
        strays = [
            key for key in returned if key not in self._passages and not key.startswith(ADDED)
        ]
        # Different games share ids such as rules.setup, but not their cards.
        if len(strays) > len(known) and not any(passage.on_card for passage in known):
            raise PnpError(
                f'{self.deck.id} has none of its cards, such as "{strays[0]}". '
                "Name the deck that it was exported from.",
                place_of(file),
                kind="wrong-deck",
            )
        warn_of_strays(returned, self._passages, file, self._problems)
        with one_import_at_a_time():
            # Another import may have ended since the deck was read.
            self._locales = Locales(self._original, self._problems, self.encoding)
            return self._store(returned, file, language)

    def _store(self, returned: Mapping[str, Entry], file: Path, language: str) -> Merge:
        target = locale_files([self._folder]).get(language, [self._folder / f"{language}.csv"])[0]
        stored = self._read(target, language) if target.exists() else {}
        taken: dict[str, Entry] = {}
        changed = 0
        for key, entry in returned.items():
            passage = self._passages.get(key)
            before = self._locales.find(passage, language) if passage else stored.get(key)
            if after := self._merged(entry, before, passage, file):
                taken[key] = after
                changed += before is not None
        if not taken:
            return Merge(target, 0, 0, None)
        merged = {**stored, **taken}
        order = (key for key in {**self._passages, **merged} if key in merged)
        data = catalog_bytes((merged[key] for key in order), target, language, self.deck.title)
        earlier = self._write(target, data, keep_earlier=target.exists())
        return Merge(target, len(taken) - changed, changed, earlier)

    def _merged(
        self, entry: Entry, before: Entry | None, passage: Passage | None, file: Path
    ) -> Entry | None:
        """What to store for a returned entry, or None to keep what there is."""
        reworded = before is None or before.translation != entry.translation
        if entry.id.startswith(ADDED):
            return entry if reworded or (before and before.source != entry.source) else None
        if passage is None:
            return replace(entry, source=entry.source or entry.id) if reworded else None
        if fault := passage.fault_in(entry):
            self._problems.warn(fault, entry.place, kind="bad-translation")
        source = passage.source.text
        if before and reworded and not is_po(file):
            # A PO editor clears its own flag. In a table, correcting the translation is enough.
            entry = replace(entry, flagged=False, earlier_source="")
        if before and not reworded:
            confirmed = entry.source and entry.is_current(source) and not before.is_current(source)
            return entry if confirmed else None
        if before and before.is_current(source) and not entry.is_current(source):
            self._problems.warn(
                f'"{entry.id}" is out of date or marked fuzzy, so the translation that the deck '
                "has was kept. To replace it, work in a fresh export.",
                entry.place,
                kind="stale-translation",
            )
            return None
        return replace(entry, source=entry.source or source)

    def progress(self, language: str, file: Path | None = None) -> Progress:
        given = self._read(file, language) if file else {}
        entries = {
            key: given.get(key) or self._locales.find(passage, language)
            for key, passage in self._passages.items()
        }
        dropped = _dropped_cards(entries)
        progress = Progress()
        for key, passage in self._passages.items():
            entry = entries[key]
            if entry and (fault := passage.fault_in(entry)):
                self._problems.warn(fault, entry.place, kind="bad-translation")
                progress.missing.append(key)
            elif entry:
                current = entry.is_current(passage.source.text)
                (progress.done if current else progress.out_of_date).append(key)
            elif passage.source.language == language or key.rpartition(".")[0] in dropped:
                progress.done.append(key)
            elif key != TITLE:
                progress.missing.append(key)
        return progress

    def _read(self, file: Path, language: str) -> dict[str, Entry]:
        reading = Reading(self._problems, language, self.encoding)
        entries = self._with_ids(read_catalog(file, reading))
        self._problems.raise_errors()
        return entries

    def _with_ids(self, entries: Mapping[str, Entry]) -> dict[str, Entry]:
        return with_ids(entries, self.deck, self._passages, self._problems)

    def pages_in(self, file: Path, language: str) -> list[Entry]:
        """The texts of the pages that came back with the deck's."""
        return [each for each in self._read(file, language).values() if each.id.startswith(PAGES)]

    def _write(self, path: Path, data: bytes, *, keep_earlier: bool) -> Path | None:
        self._problems.raise_errors()
        copy = None
        with staged(path) as staging:
            if keep_earlier and (before := path.read_bytes()) != data:
                name = f"{path.stem}-{datetime.now():%Y-%m-%d-%H%M%S-%f}{path.suffix}"
                copy = self._folder / "earlier" / name
                staging.write(copy, before)
            staging.write(path, data)
        return copy


def _carried_on(fresh: Entry, begun: Entry | None) -> Entry:
    return replace(fresh, translation=begun.translation, flagged=begun.flagged) if begun else fresh


@contextmanager
def one_import_at_a_time() -> Iterator[None]:
    """SQLite's lock works on every system, and ends with its process however that ends."""
    with ExitStack() as held:
        # A cache folder that cannot be written must not stop an import.
        with suppress(OSError, sqlite3.Error):
            cache_folder().mkdir(parents=True, exist_ok=True)
            lock = sqlite3.connect(cache_folder() / "import.lock", timeout=_WAIT_SECONDS)
            held.enter_context(closing(lock)).execute("BEGIN EXCLUSIVE")
        yield


def _dropped_cards(entries: Mapping[str, Entry | None]) -> set[str]:
    return {
        key.rpartition(".")[0]
        for key, entry in entries.items()
        if entry and is_skip(entry.translation)
    }
