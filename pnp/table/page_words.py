"""The words of the pages as rows for a translator, and the catalog that their rows become."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import polib

from pnp.base.errors import Place, PnpError, Problems
from pnp.base.files import place_of, write_whole
from pnp.base.folders import data_folder
from pnp.deck.catalogs import PAGES, Entry
from pnp.table.languages import ENGLISH, TEMPLATE, is_sound, placeholders, read_catalogs
from pnp.table.plurals import count_in, key_of, special_forms

_FIRST_NOTE = (
    "From here on are the words of the phones, the TV and the studio. You can leave them for "
    "later: the cards print without them. Keep each {placeholder} as it is."
)
_EXAMPLES = 5


@dataclass(frozen=True, slots=True)
class PageText:
    english: str
    note: str
    form: str | None = None
    """Which numbers it is for, if it is one of a sentence's plural forms."""

    @property
    def id(self) -> str:
        digest = hashlib.sha256(self.english.encode()).hexdigest()[:8]
        return f"{PAGES}{digest}.{self.form}" if self.form else f"{PAGES}{digest}"

    @property
    def key(self) -> str:
        return key_of(self.english, self.form)


@cache
def _template() -> polib.POFile:
    return polib.pofile(str(TEMPLATE))


def _is_met(files: Iterable[str], elsewhere: Sequence[str]) -> bool:
    return any(not file.startswith(tuple(elsewhere)) for file in files)


def _page_texts(language: str, elsewhere: Sequence[str] = ()) -> Iterator[PageText]:
    forms = special_forms(language)
    for entry in _template():
        files = [file for file, _ in entry.occurrences]
        if not _is_met(files, elsewhere):
            continue
        yield PageText(entry.msgid, entry.comment)
        # Scripts in the browser choose no plural forms.
        if (count := count_in(entry.msgid)) and not any(file.endswith(".js") for file in files):
            for form, numbers in forms.items():
                some = ", ".join(map(str, numbers[:_EXAMPLES]))
                more = "…" if len(numbers) > _EXAMPLES else "."
                note = f"When {{{count}}} is {some}{more} Leave it blank if the row above will do."
                yield PageText(entry.msgid, note, form)


def page_entries(language: str, elsewhere: Sequence[str], problems: Problems) -> list[Entry]:
    """A row for each text but those shown only from the folders `elsewhere`."""
    if language == ENGLISH:
        return []
    catalogs = read_catalogs(
        lambda message: problems.warn(message, kind="bad-translation"), language
    )
    catalog = catalogs.get(language, {})
    return [
        Entry(
            text.id,
            text.english,
            catalog.get(text.key, ""),
            text.note if number else f"{_FIRST_NOTE}\n{text.note}".strip(),
            Place(""),
        )
        for number, text in enumerate(_page_texts(language, elsewhere))
    ]


def is_plural_form(entry: Entry) -> bool:
    return "." in entry.id


def sound_entries(
    entries: Iterable[Entry], language: str, problems: Problems
) -> dict[PageText, str]:
    """The returned rows that can be shown. A row whose English has since gone is passed over."""
    texts = {text.id: text for text in _page_texts(language)}
    sound = {}
    for entry in entries:
        if (text := texts.get(entry.id)) is None or entry.flagged:
            continue
        if is_sound(entry.translation, text.english, text.form):
            sound[text] = entry.translation
        else:
            wanted = sorted(placeholders(text.english) or ())
            names = ", ".join(f"{{{name}}}" for name in wanted) or "nothing"
            problems.warn(
                f"this was left out. In curly brackets it must have just what its source has: "
                f"{names}.",
                entry.place,
                kind="bad-translation",
            )
    return sound


def _own_catalog(path: Path, language: str) -> polib.POFile:
    if not path.exists():
        catalog = polib.POFile(wrapwidth=100)
        catalog.metadata = {
            "Language": language.replace("-", "_"),
            "MIME-Version": "1.0",
            "Content-Type": "text/plain; charset=UTF-8",
            "Content-Transfer-Encoding": "8bit",
        }
        return catalog
    try:
        return polib.pofile(path.read_text("utf-8-sig"), wrapwidth=100)
    except (OSError, ValueError, LookupError) as error:
        raise PnpError(
            f"{error}. Mend it in a PO editor, or move it away.",
            place_of(path),
            kind="bad-translation",
        ) from None


def install_pages(entries: Iterable[Entry], language: str, problems: Problems) -> tuple[Path, int]:
    """Add to the user's own catalog. Gives its path, and how many texts it added or changed."""
    path = data_folder() / "table" / f"{language}.po"
    shown = read_catalogs(lambda message: None, language).get(language, {})
    sound = sound_entries(entries, language, problems)
    fresh = {text: words for text, words in sound.items() if shown.get(text.key) != words}
    if not fresh:
        return path, 0
    catalog = _own_catalog(path, language)
    kept = {key_of(each.msgid, each.msgctxt): each for each in catalog if not each.obsolete}
    for text, words in fresh.items():
        if text.key not in kept:
            is_format = "{" in text.english and not text.form
            flags = ["python-brace-format"] if is_format else []
            kept[text.key] = polib.POEntry(msgctxt=text.form, msgid=text.english, flags=flags)
            catalog.append(kept[text.key])
        kept[text.key].msgstr, kept[text.key].fuzzy = words, False
    write_whole(path, str(catalog).encode())
    return path, len(fresh)
