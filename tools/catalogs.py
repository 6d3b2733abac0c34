"""Brings the pages' template and catalogs up to date with the English, keeping what is translated.

python -m tools.catalogs          every catalog there is
python -m tools.catalogs it nl    these alone, made if they are new
"""

import ast
import json
import re
import sys
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import polib
from jinja2 import Environment, nodes

import pnp
from pnp.deck.languages import normalise_language
from pnp.table.languages import LOCALES, TEMPLATE
from tools import catalog_notes, studio_notes

PACKAGE = Path(pnp.__file__).parent
NOTES = catalog_notes.NOTES | studio_notes.NOTES
# In the order in which a translator meets their words.
LAYERS = ("games", "table", "scan", "records", "studio")


def sources(pattern):
    return sorted(path for layer in LAYERS for path in (PACKAGE / layer).rglob(pattern))


def phrase_calls():
    for path in sources("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Phrase":
                yield node, path


def _strings():
    for call, path in phrase_calls():
        yield call.args[0].value, path, call.lineno
    for path in sources("*.html"):
        for call in Environment().parse(path.read_text("utf-8")).find_all(nodes.Call):
            if getattr(call.node, "name", "") == "t":
                yield call.args[0].value, path, call.lineno
    for path in sources("*.js"):
        script = path.read_text("utf-8")
        for call in re.finditer(r'\bt\(\s*("(?:[^"\\]|\\.)*")', script):
            yield json.loads(call[1]), path, script.count("\n", 0, call.start()) + 1


def _order(string):
    _, path, line = string
    return LAYERS.index(path.relative_to(PACKAGE).parts[0]), path, line


@cache
def english():
    """Every string that a page can show, with the files that it comes from."""
    found = {}
    for text, path, _ in sorted(_strings(), key=_order):
        has_words = re.search(r"[A-Za-z]", re.sub(r"\{\w+\}", "", text))
        if has_words or text in NOTES:
            found.setdefault(text, {})[path.relative_to(PACKAGE.parent).as_posix()] = None
    return found


def _entry(text, **more):
    return polib.POEntry(msgid=text, flags=["python-brace-format"] if "{" in text else [], **more)


def template():
    made = polib.POFile(wrapwidth=100)
    made.header = catalog_notes.GLOSSARY
    made.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    for text, files in english().items():
        made.append(_entry(text, occurrences=[(f, "") for f in files], comment=NOTES.get(text, "")))
    return made


def catalog(language, translations):
    made = polib.POFile(wrapwidth=100)
    made.header = f"The notes for these texts are in {TEMPLATE.name}."
    made.metadata = {
        "Project-Id-Version": "pnp pages",
        "PO-Revision-Date": f"{datetime.now(UTC):%Y-%m-%d %H:%M%z}",
        "Last-Translator": "model-translated",
        "Language-Team": "none",
        "Language": language.replace("-", "_"),
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
    }
    made.extend(_entry(text, msgstr=translations.get(text, "")) for text in english())
    return made


def update(path):
    """Gives how many strings are still to be translated."""
    old = polib.pofile(str(path)) if path.exists() else polib.POFile()
    plain = {each.msgid: each for each in old if not (each.obsolete or each.msgctxt)}
    new = catalog(path.stem, {text: each.msgstr for text, each in plain.items()})
    new.metadata |= old.metadata
    for entry in new:
        if before := plain.get(entry.msgid):
            entry.tcomment, entry.fuzzy = before.tcomment, before.fuzzy
    new.extend(each for each in old if each.msgctxt and each.msgid in english())
    path.parent.mkdir(exist_ok=True)
    path.write_text(str(new), "utf-8", newline="\n")
    return len(new) - len(new.translated_entries())


def pseudo_translation(language="he"):
    """Right to left and half as long again, for trying the layout and finding stray English."""
    letters = str.maketrans("abcdefghijklmnopqrstuvwxyz", "אבגדהוזחטיכלמנסעפצקרשתםןףץ")

    def translated(text):
        parts = re.split(r"(\{\w+\})", text)
        parts[::2] = [part.lower().translate(letters) for part in parts[::2]]
        return "".join(parts) + " אבגדה" * (len(text) // 12)

    return catalog(language, {text: translated(text) for text in english()})


if __name__ == "__main__":
    TEMPLATE.write_text(str(template()), "utf-8", newline="\n")
    named = [LOCALES / f"{normalise_language(code)}.po" for code in sys.argv[1:]]
    for each in named or sorted(LOCALES.glob("*.po")):
        print(f"{each}: {update(each)} to translate")
