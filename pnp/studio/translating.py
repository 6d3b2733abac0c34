"""The Translate screen: what there is to translate, how far it has got, and saving a text."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

from pnp.base.errors import Place, PnpError, Problems
from pnp.base.files import place_of
from pnp.deck.bilingual import TITLE
from pnp.deck.catalogs import COLUMNS, SUFFIXES, Entry, catalog_bytes, is_po, is_skip, same_text
from pnp.deck.decoding import Reading, decode
from pnp.deck.exchange import Exchange
from pnp.deck.languages import normalise_language
from pnp.deck.locales import Locales, Passage, locale_files, locale_folders, passages_of
from pnp.deck.tables import read_table
from pnp.library.translating import export_words, import_words
from pnp.studio.csv_tables import opened
from pnp.studio.desk import Desk, Snapshot
from pnp.studio.editing import new_table
from pnp.studio.history import Conflict
from pnp.studio.uploads import split_name
from pnp.studio.verbs import Answer, verb
from pnp.studio.wording import line_of, shown
from pnp.typeset.languages import is_right_to_left


def _translations(snapshot: Snapshot) -> tuple[dict[str, Passage], Locales, Problems]:
    if "translations" not in snapshot.worked_out:
        problems = Problems()
        found = passages_of(snapshot.original, problems), Locales(snapshot.original, problems)
        snapshot.worked_out["translations"] = (*found, problems)
    return cast(tuple[dict[str, Passage], Locales, Problems], snapshot.worked_out["translations"])


def _described(snapshot: Snapshot, passage: Passage, entry: Entry | None) -> Answer:
    source, (card_id, _, column) = passage.source.text, passage.id.rpartition(".")
    card = snapshot.cards.get(card_id) if passage.on_card else None
    fault = passage.fault_in(entry) if entry else None
    reworded = entry and entry.source and not same_text(entry.source, source) and entry.source
    state = "missing" if fault or not entry else "done" if entry.is_current(source) else "stale"
    return {
        "id": passage.id,
        "source": source,
        "language": passage.source.language,
        "note": passage.note,
        "translation": entry.translation if entry else "",
        "state": state,
        "earlier": (reworded or entry.earlier_source) if entry and state == "stale" else "",
        "fault": fault,
        "card": card and card.id,
        "column": column,
        "face": "back" if card and column in card.roles.of("back") else "front",
    }


@verb
def passages(desk: Desk, language: str) -> Answer:
    """The cards come first, then the rules and the rest."""
    snapshot, language = desk.now(), language and normalise_language(language)
    every, locales, problems = _translations(snapshot)
    wanted = [each for each in every.values() if language not in ("", each.source.language)]
    wanted.sort(key=lambda each: not each.on_card)
    listed = [_described(snapshot, each, locales.find(each, language)) for each in wanted]
    dropped = {each["card"] for each in listed if is_skip(each["translation"])} - {None}
    for each in listed:
        # A title is a name, and often stays as it is.
        if each["state"] == "missing" and (each["card"] in dropped or each["id"] == TITLE):
            each["state"] = "optional"
    return {
        "stamp": desk.stamp,
        "own": snapshot.deck.language,
        "begun": locales.languages,
        "folder": locale_folders(desk.source)[0],
        "language": language,
        "direction": "rtl" if language and is_right_to_left(language) else "ltr",
        "passages": listed,
        "problems": [shown(each) for each in problems.errors + problems.warnings],
    }


@verb
def overflows(desk: Desk, language: str) -> Answer:
    proofs = desk.now().proofs(normalise_language(language))
    findings, finished = proofs.findings(card for card in proofs.cards.values() if card.wordings)
    found = {key: why for each in findings.values() for key, why in each.overflows.items()}
    if finished:
        found |= proofs.overflows_off_cards()
    return {"overflows": found, "finished": finished}


def _target(source: Path, language: str) -> Path:
    """A workbook is never rewritten: a CSV file beside it comes first."""
    folder = locale_folders(source)[0]
    files = locale_files([folder]).get(language, [])
    if files and files[0].suffix.lower() in (".csv", ".po"):
        return files[0]
    return files[0].with_suffix(".csv") if files else folder / f"{language}.csv"


def _into_po(data: bytes, path: Path, entry: Entry, language: str) -> bytes:
    import polib

    catalog = polib.pofile(decode(data, place_of(path), Reading(Problems(), language)) + "\n")
    known = next((each for each in catalog if each.msgctxt == entry.id and not each.obsolete), None)
    if known is None:
        catalog.append(known := polib.POEntry(msgctxt=entry.id, comment=entry.note))
    known.msgid, known.msgstr, known.previous_msgid = entry.source, entry.translation, None
    known.flags = [flag for flag in known.flags if flag != "fuzzy"]
    catalog.metadata["Content-Type"] = "text/plain; charset=UTF-8"
    return str(catalog).encode()


def _into_csv(data: bytes | None, path: Path, entry: Entry, language: str) -> bytes:
    alone = catalog_bytes([entry], path, language, "")
    if not data:
        return alone
    read = read_table(path, {name: name for name in COLUMNS}, Reading(Problems(), language))
    rows = list(read.rows)
    if (table := opened(data, read, rows, language)) is None:
        raise PnpError(
            'the studio cannot change this file safely. Save it again as "CSV UTF-8".',
            place_of(path),
            kind="followed-file",
        )
    # The cells are those of an export, guarded against being taken for formulas.
    written = new_table(alone)
    cells = {name: written.record(2).get(at) for name, at in written.columns.items()}
    own = [row.place.row or 0 for row in rows if row.cells.get("id") == cells["id"]]
    for number in own:
        table.put(table.record(number), cells)
    if not own:
        table.insert(0, cells)
    return table.file.encoded()


@verb
def translate(desk: Desk, language: str, id: str, text: str, was: str) -> None:
    """Saving a text unchanged says that it is still right for a source that has changed."""
    language = normalise_language(language)
    with desk.changing(f"{language} {id}") as (snapshot, draft):
        path = _target(desk.source, language)
        data = draft.read(path)
        every, locales, problems = _translations(snapshot)
        if (passage := every.get(id)) is None:
            raise Conflict
        before = locales.find(passage, language)
        if faults := [each for each in problems.errors if each.file == place_of(path).file]:
            raise PnpError.of(faults)
        if (theirs := before.translation if before else "") not in (was, text.strip()):
            raise Conflict(theirs)
        entry = Entry(id, passage.source.text, text.strip(), passage.note, Place(""))
        entry = replace(entry, note=before.note) if before and before.note else entry
        if data and is_po(path):
            draft.write(path, _into_po(data, path, entry, language))
        else:
            draft.write(path, _into_csv(data, path, entry, language))


def words_file(desk: Desk, language: str) -> bytes:
    """A workbook for a translator, as `pnp locale export` writes it."""
    problems = Problems()
    with TemporaryDirectory() as scratch:
        exchange, out = Exchange(str(desk.source), problems), Path(scratch, "words.xlsx")
        export_words(exchange, normalise_language(language), out, problems)
        return out.read_bytes()


@verb
def take_words(desk: Desk, language: str, file: str, data: bytes) -> Answer:
    """As `pnp locale import`, which keeps a copy of the file that it changes."""
    problems, language = Problems(), normalise_language(language)
    desk.history.check_inside(_target(desk.source, language))
    stem, suffix = split_name(file)
    with desk.lock, TemporaryDirectory() as scratch:
        (
            path := Path(scratch, stem + (suffix if suffix.lower() in SUFFIXES else ".csv"))
        ).write_bytes(data)
        merge = import_words(Exchange(str(desk.source), problems), language, path, problems).deck
    return {"taken": merge.added + merge.changed, "lines": list(map(line_of, problems.warnings))}
