"""A card as a template reads it: each column under the name of its role."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from pnp.deck.columns import STAT_CHARACTERS, as_lines, says_nothing
from pnp.deck.guess import MOST_STATS
from pnp.deck.headings import meaning_of
from pnp.deck.model import Card, CardSet, Wording
from pnp.deck.roles import Roles
from pnp.render.choices import answers, marked_choices
from pnp.render.notation import field_name
from pnp.typeset.markup import escape_markup

STATS = "card.stats"
"""What a repeat names to get a cell for each stat."""
CHOICES = "card.choices"
"""Likewise for the lettered answers to a question."""
STAT_FIELDS = ("label", "value", "stat")
_ROLES_BY_NAME = {
    "title": ("title",),
    "text": ("text",),
    "image": ("image",),
    "colour": ("colour",),
    "back_text": ("back",),
    "back_image": ("back_image",),
    "card.subtitle": ("subtitle",),
    "card.flavour": ("flavour",),
    "card.body": ("text", "details", "flavour"),
    "card.labelled_subtitle": ("subtitle",),
    "card.labelled_body": ("text", "details", "flavour"),
    STATS: ("stats",),
    "card.stat_count": ("stats",),
    "card.cost": ("stats",),
    "card.answer": ("back",),
    "card.asides": ("back",),
    CHOICES: ("details",),
    "card.choice_count": ("details",),
    "card.more": (),
    "card.guessed": (),
}
ROLE_NAMES = tuple(name for name in _ROLES_BY_NAME if "." in name)
_EVEN_WITHOUT_ROLES = ("card.body", "card.labelled_body", "card.answer", "card.stat_count")
_MORE = ("subtitle", "details", "flavour", "stats")
_LABEL_CHARACTERS = 20
_SUBTITLE_CHARACTERS = 120

Fields = Mapping[str, str]


@lru_cache(maxsize=64)
def roles_for(roles: Roles, read: tuple[str, ...]) -> Roles:
    """The guess yields to a front template that asks for columns by their own names."""
    if roles.offered and "card.body" in read and roles.columns.keys() <= {"count"}:
        # A template that shows the body wants every column, and no released one does.
        guessed = frozenset(roles.offered)
        roles = replace(roles, columns={**roles.offered, **roles.columns}, guessed=guessed)
    own = {name for name in roles.headings if field_name(name) in read} - _ROLES_BY_NAME.keys()
    own -= {*STAT_FIELDS, "n", "fit", "focus", "link", "id"}
    if not roles.guessed or not (own or "title" not in read):
        return roles
    is_bespoke = own & {*roles.of("title"), *roles.of("text")} or not {"title", "text"} & {*read}
    columns = {
        role: names if role not in roles.guessed else tuple(n for n in names if n not in own)
        for role, names in roles.columns.items()
        if not (is_bespoke and role in roles.guessed - {"count"})
    }
    if "count" in roles.columns:
        columns["count"] = roles.columns["count"]
    return replace(roles, columns=columns, guessed=roles.guessed.intersection(columns))


def columns_behind(roles: Roles, name: str) -> tuple[str, ...]:
    """The fields that go into a name in a template."""
    if name not in _ROLES_BY_NAME:
        return (name,)
    return tuple(
        column
        for role in _ROLES_BY_NAME[name]
        for column in (roles.columns.get(role, ()) if role in _MORE else roles.of(role))
    )


def _listed(roles: Roles, role: str, fields: Fields) -> list[str]:
    """A column that is merely called stats or flavour has no such role."""
    return [
        name
        for name in roles.columns.get(role, ())
        if not says_nothing(cell := fields.get(name, ""))
        if not (cell == "0" and name in roles.sparse)
    ]


def _stats(roles: Roles, fields: Fields) -> list[str]:
    """Those that fit a badge. The others become lines of the body."""
    listed = _listed(roles, "stats", fields)
    width = STAT_CHARACTERS if len(listed) <= 2 else 8 if len(listed) <= 4 else 6

    def fits(name: str) -> bool:
        label = roles.label(name)
        is_narrow = all(len(word) <= width + 6 for word in label.split())
        return len(fields[name]) <= width and len(label) <= _LABEL_CHARACTERS and is_narrow

    return list(filter(fits, listed))[:MOST_STATS]


def _subtitles(roles: Roles, fields: Fields) -> list[str]:
    """Those that fit under the title. The others become lines of the body."""
    listed = _listed(roles, "subtitle", fields)
    return [name for name in listed if len(fields[name]) * len(listed) <= _SUBTITLE_CHARACTERS]


def _figure(cell: str) -> str:
    """Programs write a whole number as 2.0."""
    whole = cell.removesuffix(".0")
    return whole if whole.lstrip("-").isdecimal() else cell


def _cells(roles: Roles, fields: Fields) -> Iterator[dict[str, str]]:
    has_cost = False
    for name in _stats(roles, fields):
        is_cost = not has_cost and meaning_of(roles.heading(name)) == "cost"
        has_cost |= is_cost
        stat = "cost" if is_cost else "other"
        yield {"label": roles.label(name), "value": _figure(fields[name]), "stat": stat}


def stat_cells(card: Card | None) -> list[dict[str, str]]:
    return list(_cells(card.roles, card.fields)) if card else []


def _choices(roles: Roles, fields: Fields) -> list[dict[str, str]]:
    """Two to five short answers under one letter each, if the body has nothing else but text."""
    marked = marked_choices(roles, fields)
    names = [name for name in _listed(roles, "details", fields) if name not in marked.fields]
    pairs = (*marked.choices.items(), *((roles.label(name), fields[name]) for name in names))
    cells = [{"label": label, "value": _figure(text)} for label, text in pairs]
    alone = not _listed(roles, "flavour", fields) and _stats(roles, fields) == _listed(
        roles, "stats", fields
    )
    short = all(len(cell["label"]) == 1 and len(cell["value"]) <= 40 for cell in cells)
    brief = len(roles.shown(fields, "text")) <= 200
    return cells if alone and short and brief and 2 <= len(cells) <= 5 else []


def choice_cells(card: Card | None) -> list[dict[str, str]]:
    return _choices(card.roles, card.fields) if card else []


def _labelled(roles: Roles, name: str, text: str) -> str:
    label = escape_markup(roles.label(name))
    return f"<b>{label}:</b> {text}" if label else text


def _body(roles: Roles, fields: Fields, markup: bool, all_labelled: bool) -> str:
    def typed(text: str) -> str:
        return text if markup else escape_markup(text)

    placed = {*_stats(roles, fields), *(_subtitles(roles, fields) if all_labelled else ())}
    short = ("subtitle", "stats") if all_labelled else ("stats",)
    too_long = [
        name for role in short for name in _listed(roles, role, fields) if name not in placed
    ]
    marked = marked_choices(roles, fields)
    listed = [*too_long, *_listed(roles, "details", fields)]
    listed = [name for name in listed if name not in marked.fields]
    flags = [name for name in listed if fields[name].lower() == "true" and roles.label(name)[1:]]
    flags = flags if "back" not in roles.columns else []
    captions = {name: each for name, each in roles.captions.items() if {name, each} <= {*listed}}
    details = [f"<b>{mark}:</b> {typed(text)}" for mark, text in marked.choices.items()]
    details += [
        f"<b>{typed(fields[captions[name]])}:</b> {typed(fields[name])}"
        if name in captions
        else _labelled(roles, name, typed(fields[name]))
        for name in listed
        if name not in flags and name not in captions.values()
    ]
    if flags:
        details.append(f"<b>{escape_markup(' · '.join(map(roles.label, flags)))}</b>")
    asides = {name: f"<i>{typed(fields[name])}</i>" for name in _listed(roles, "flavour", fields)}
    flavour = [_labelled(roles, *aside) if all_labelled else aside[1] for aside in asides.items()]
    parts = (typed(roles.shown(fields, "text")), "\n".join(details), "\n".join(flavour))
    filled = list(filter(None, parts))
    is_roomy = marked.choices or sum(map(len, filled)) + 25 * len(details) < 250
    return ("\n\n" if is_roomy else "\n").join(filled)


def _tidied(roles: Roles, fields: Fields) -> Fields:
    """Without a program's brackets round a list, and its "None" for a card with no rules."""
    tidied = {name: as_lines(fields[name]) for name in roles.lists if name in fields}
    for name in tidied.keys() & roles.columns.get("details", ()):
        if not (roles.packed and roles.packed.name == name):
            tidied[name] = tidied[name].replace("\n", ", ")
    if "text" in roles.guessed and "back" not in roles.columns and roles.shown(fields, "title"):
        texts = {name: fields.get(name, "") for name in roles.of("text")}
        tidied |= {name: "" for name, text in texts.items() if says_nothing(text)}
    return {**fields, **tidied} if tidied else fields


def _filled(name: str, roles: Roles, fields: Fields, markup: bool) -> str:
    match name:
        case "card.body" | "card.labelled_body":
            return _body(roles, fields, markup, name != "card.body")
        case "card.labelled_subtitle":
            listed = _subtitles(roles, fields)
            return " · ".join(_labelled(roles, n, escape_markup(fields[n])) for n in listed)
        case "card.subtitle" | "card.flavour":
            (role,) = _ROLES_BY_NAME[name]
            return roles.shown({each: fields[each] for each in _listed(roles, role, fields)}, role)
        case "card.more":
            return "yes" if any(map(roles.columns.get, _MORE)) else ""
        case "card.guessed":
            return "yes" if roles.guessed - {"count", "colour"} else ""
        case "card.answer":
            return next(iter(answers(roles, fields)), "")
        case "back_text":
            return "\n".join(answers(roles, fields))
        case "card.asides":
            return "\n\n".join(answers(roles, fields)[1:])
        case "card.stats":
            return " · ".join(f"{c['label']} {c['value']}".strip() for c in _cells(roles, fields))
        case "card.stat_count":
            return str(len(_stats(roles, fields)))
        case "card.choices":
            return " · ".join(f"{c['label']} {c['value']}" for c in _choices(roles, fields))
        case "card.choice_count":
            return str(len(_choices(roles, fields)) or "")
        case "card.cost":
            return next((c["value"] for c in _cells(roles, fields) if c["stat"] == "cost"), "")
    return roles.shown(fields, _ROLES_BY_NAME[name][0])


def _wordings(name: str, roles: Roles, card: Card, markup: bool) -> Iterator[Wording]:
    translated = [each for each in columns_behind(roles, name) if each in card.wordings]
    for index, wording in enumerate(card.wordings[translated[0]] if translated else ()):
        fields = {**card.fields, **{each: card.wordings[each][index].text for each in translated}}
        yield replace(wording, text=_filled(name, roles, _tidied(roles, fields), markup))


@lru_cache(maxsize=64)
def _names_to_fill(roles: Roles, read: tuple[str, ...]) -> list[str]:
    if not (roles.columns or roles.pictures):
        # The default card has a plain layout for this case, which is the commonest.
        if {"text", "card.more", "card.labelled_body"} <= {*read}:
            return []
        return [name for name in _EVEN_WITHOUT_ROLES if name in read]
    return [
        name
        for name, behind in _ROLES_BY_NAME.items()
        if name in read and ("." in name or behind[0] in roles.columns or roles.pictures)
    ]


def in_parts(card: Card) -> Card:
    """A line of a list as the columns that it is cut into. Any other card is as it was."""
    if not (parts := card.roles.parts):
        return card
    fields = parts.of(card.fields["text"])
    wordings = {
        name: tuple(replace(each, text=parts.of(each.text)[name]) for each in versions)
        for name in fields
        if (versions := card.wordings.get("text"))
    }
    return replace(card, fields=fields, wordings=wordings, roles=parts.roles)


def dressed(card: Card, card_set: CardSet, front: tuple[str, ...], read: tuple[str, ...]) -> Card:
    """The card with a field for each role among the names `read`. Its front reads `front`."""
    card = in_parts(card)
    roles, markup = roles_for(card.roles, front), card_set.markup
    names = _names_to_fill(roles, read)
    if not names:
        return card
    cells = {**card_set.defaults, **{name: text for name, text in card.fields.items() if text}}
    tidied = _tidied(roles, cells)
    fields = {name: text for name in names if (text := _filled(name, roles, tidied, markup))}
    fields |= {name: "" for name in names if name not in fields and name in card.fields}
    if "back_image" in read and (back := roles.pictures.get(cells.get("back image", ""))):
        fields["back image"] = back
    if not fields:
        return card
    wordings = {name: each for name, each in card.wordings.items() if name not in names}
    for name in names:
        if found := tuple(_wordings(name, roles, card, markup)):
            wordings[name] = found
    return replace(card, fields={**card.fields, **fields}, wordings=wordings, roles=roles)


def source_columns(card: Card, names: Sequence[str]) -> list[str]:
    """The table's own columns behind these fields of a dressed card."""
    behind = [column for name in names for column in columns_behind(card.roles, name)]
    return [column for column in dict.fromkeys(behind) if card.fields.get(column)] or list(names)
