"""A deck that is open in the studio: read again whenever its files change."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from threading import RLock

from pnp.base.cache import digest
from pnp.base.errors import PnpError, Problems
from pnp.base.folders import data_folder
from pnp.base.phrases import Phrase, Refusal
from pnp.deck.decoding import Reading
from pnp.deck.load import load_deck, load_original
from pnp.deck.locales import locale_folders
from pnp.deck.manifests import MANIFEST, bundled_decks, is_manifest, read_manifest
from pnp.deck.model import Card, CardSet, Deck
from pnp.deck.table_files import SUFFIXES
from pnp.studio.history import Conflict, Draft, History
from pnp.studio.proofs import Findings, Proofs
from pnp.studio.stamps import Stamps, stamps_of


class Snapshot:
    """A deck as its files were at one moment."""

    def __init__(self, source: Path, stamps: Stamps, findings: Findings) -> None:
        self.stamps = stamps
        self.problems = Problems()
        self.original = load_original(str(source), Reading(self.problems))
        self.deck = self.original.deck
        if any(each.language != self.deck.language for each in self.original.origins):
            self.deck = load_deck(str(source), problems=Problems())
        self.cards = {card.id: card for card in self.deck.cards()}
        self.worked_out: dict[object, object] = {}
        """What the screens have made of it, kept until the files change."""
        self._findings = findings
        self._proofs: dict[str, Proofs] = {}

    def set_named(self, name: str) -> CardSet:
        if found := next((each for each in self.deck.sets if each.name == name), None):
            return found
        raise Conflict

    @cached_property
    def parent(self) -> Deck | None:
        origins = self.original.origins[1:]
        return load_original(str(origins[0].source), Reading(Problems())).deck if origins else None

    def is_own(self, card: Card) -> bool:
        return self.original.card_origins.get(card.id) == self.original.origins[0]

    def proofs(self, language: str = "") -> Proofs:
        if language not in self._proofs:
            deck = self.deck
            if language:
                deck = load_deck(str(deck.source), language=language, problems=Problems())
            drawn = {
                path: stamp
                for path, stamp in self.stamps.items()
                if not path.lower().endswith((*SUFFIXES, ".po"))
            }
            self._proofs[language] = Proofs(deck, drawn, self._findings)
        return self._proofs[language]


def manifests_beside(table: Path) -> tuple[Path, ...]:
    """Where the manifest of a bare table or folder goes, once it needs one."""
    if table.is_dir():
        return (table / MANIFEST,)
    return table.with_name(MANIFEST), table.with_suffix(".toml")


def _manifest_naming(table: Path) -> Path | None:
    for path in filter(Path.is_file, manifests_beside(table)):
        with suppress(PnpError):
            if any(each.cards == table.name for each in read_manifest(path, Problems()).sets):
                return path
    return None


class Desk:
    def __init__(self, source: Path) -> None:
        self.opened = source
        self.manifest = source if is_manifest(source) else _manifest_naming(source)
        self.bundled = source in bundled_decks().values()
        self.folder = source if source.is_dir() else source.parent
        self.name = self.folder.name if source.name == MANIFEST else source.stem
        # All that is ever stored for a bundled deck is its user's translations.
        self.history = History(data_folder() / "locales" if self.bundled else self.folder)
        self.lock = RLock()
        self.last: Snapshot | None = None
        """The latest that could be read."""
        self.stamp = ""
        self._error: PnpError | None = None
        self._findings: Findings = {}

    @property
    def source(self) -> Path:
        return self.manifest if self.manifest and self.manifest.exists() else self.opened

    @property
    def title(self) -> str:
        return self.last.deck.title if self.last else self.name

    def _watched(self) -> Iterator[Path]:
        yield self.source
        if self.last:
            yield from (each.source for each in self.last.deck.sets if each.source)
            yield from (each.source for each in self.last.original.origins)
        yield from locale_folders(self.source)
        if not self.bundled:
            yield from (self.folder / name for name in ("templates", "icons", "fonts"))
            yield self.folder

    def now(self) -> Snapshot:
        """Raises while the files make no deck at all."""
        with self.lock:
            stamps = stamps_of(self._watched())
            if (stamp := digest(repr(sorted(stamps.items())))) != self.stamp:
                try:
                    self.last, self._error = Snapshot(self.source, stamps, self._findings), None
                except PnpError as error:
                    self._error = error
                self.stamp = stamp
            if self._error:
                raise PnpError.of(self._error.problems)
            assert self.last
            return self.last

    @contextmanager
    def changing(self, stroke: str = "") -> Iterator[tuple[Snapshot, Draft]]:
        """What is written to the draft is saved together when the block ends well."""
        with self.lock:
            draft = Draft()
            yield self.now(), draft
            if self.bundled and any(self.folder in path.parents for path in draft.after):
                raise Refusal(
                    Phrase("This game comes with pnp. To change it, make your own edition.")
                )
            self.history.commit(draft, stroke)
            # Some file systems tell the time too coarsely to show a change.
            self.stamp = ""
