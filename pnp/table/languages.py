"""The pages' languages: one catalog each, keyed by the English, and phrases as safe HTML."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import polib
from markupsafe import Markup, escape

from pnp.base.errors import PnpError
from pnp.base.files import place_of
from pnp.base.folders import data_folder
from pnp.base.phrases import Phrase
from pnp.deck.languages import fallback_chain, normalise_language
from pnp.records.cards import CardName, KeptDeck, card_list
from pnp.records.names import Listing, unbroken
from pnp.table.plurals import count_in, form_for, key_of
from pnp.typeset.languages import is_right_to_left

LOCALES = Path(__file__).parent / "locales"
TEMPLATE = LOCALES / "pages.pot"
"""Every text of the pages, with its note and the files that show it."""
ENGLISH = "en"
_OWN_NAME = Phrase("English")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_MOST_WANTED = 20

Catalog = Mapping[str, str]


def placeholders(template: str) -> set[str] | None:
    """None if it has braces that are not a plain `{name}`."""
    rest = _PLACEHOLDER.sub("", template)
    return None if "{" in rest or "}" in rest else set(_PLACEHOLDER.findall(template))


def is_sound(translation: str, english: str, form: str | None = None) -> bool:
    wanted, given = placeholders(english) or set(), placeholders(translation)
    # "One card" needs no number.
    return given == wanted or (bool(form) and given == wanted - {count_in(english)})


def read_catalogs(warn: Callable[[str], None], only: str = "") -> dict[str, Catalog]:
    """Ours, then the user's own. A faulty entry is passed over: English beats no page."""
    catalogs: dict[str, Catalog] = {ENGLISH: {}}
    for path in (*sorted(LOCALES.glob("*.po")), *sorted((data_folder() / "table").glob("*.po"))):
        try:
            language = normalise_language(path.stem)
            if only and language != only:
                continue
            entries = polib.pofile(path.read_text("utf-8-sig")).translated_entries()
        except (OSError, ValueError, LookupError, PnpError) as error:
            warn(f"{place_of(path)} is left out: {error}")
            continue
        sound = {
            key_of(each.msgid, each.msgctxt): each.msgstr
            for each in entries
            if is_sound(each.msgstr, each.msgid, each.msgctxt)
        }
        catalogs[language] = {**catalogs.get(language, {}), **sound}
    return catalogs


def own_names(catalogs: Mapping[str, Catalog]) -> dict[str, str]:
    """What each language calls itself."""
    names = {code: catalog.get(_OWN_NAME.template, code) for code, catalog in catalogs.items()}
    return names | {ENGLISH: _OWN_NAME.template}


def wanted_languages(header: str) -> list[str]:
    """The languages of an Accept-Language header, the favourite first."""
    weighed = []
    for part in header.split(",")[:_MOST_WANTED]:
        code, _, weight = part.partition(";")
        with suppress(PnpError, ValueError):
            weighed.append((float(weight.strip()[2:] or 1), normalise_language(code)))
    return [code for weight, code in sorted(weighed, key=lambda each: -each[0]) if weight > 0]


def choose_language(wanted: Sequence[str], offered: Iterable[str]) -> str:
    offered = list(offered)
    near = (code for language in wanted for code in fallback_chain(language, offered))
    return next((code for code in near if code in offered), ENGLISH)


@dataclass(frozen=True)
class Translator:
    """Says phrases in one language. Values stay text, each isolated from its neighbours."""

    language: str
    catalog: Catalog
    deck: KeptDeck | None = None
    """The cards that phrases may name, already translated."""

    @property
    def direction(self) -> str:
        return "rtl" if is_right_to_left(self.language) else "ltr"

    def text(self, template: str, /, **values: object) -> Markup:
        words = self.catalog.get(template, template)
        if isinstance(number := values.get(count_in(template) or ""), int):
            words = self.catalog.get(key_of(template, form_for(number, self.language)), words)
        translated = escape(words).replace("\n", Markup("<br>"))
        return translated.format(**{name: self.say(value) for name, value in values.items()})

    def say(self, value: object) -> Markup:
        if isinstance(value, Phrase):
            return self.text(value.template, **value.values)
        if isinstance(value, Listing) and len(value.items) > 1:
            return self.say(card_list(value.items))
        if isinstance(value, CardName) and self.deck:
            fields = (card.fields for card in self.deck.cards if card.id == value.id)
            value = unbroken(next(fields, {}).get(value.field) or value.text)
        return escape(value) if isinstance(value, int) else Markup("<bdi>{}</bdi>").format(value)
