"""A new cast for Face Crime: your photos and your table of traits, or a copy to rewrite."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle
from pathlib import Path

from pnp.base.errors import Advice, Option, Problems, did_you_mean
from pnp.base.files import place_of
from pnp.deck.cards import slug
from pnp.deck.model import Deck
from pnp.deck.names import photo_name
from pnp.deck.picture_folders import FRAMING_COLUMNS, free_id
from pnp.deck.starters import Files, Start, filled, grid, toml_string, with_picture
from pnp.deck.tables import csv_bytes
from pnp.games.crime.casting import Person, deal_traits, folded, read_traits

Rows = list[dict[str, str]]
_EVIDENCE_BACKS = ("blue", "green", "purple")
_SEEN_IN_A_PHOTO = ("glasses", "hat", "scarf", "earring", "flower")
_DEALT_TRAITS = 9
_ICONS = (
    "star", "heart", "moon", "leaf", "drop", "bolt", "flame", "flag", "shield", "paw", "coin",
    "die", "bow", "scissors", "sword", "bubble", "pawn", "moustache", "arrow", "card",
)  # fmt: skip
_SUSPECT = dict.fromkeys(("id", "title", "text", "traits", "back", "image", *FRAMING_COLUMNS), "")


def start_edition(start: Start) -> tuple[str, Files]:
    start.wishes.refuse("children")
    deck = start.original.deck
    files: Files = {"texts.toml": _story(deck)}
    suspects: Sequence[Mapping[str, str]]
    evidence: Sequence[Mapping[str, str]]
    if start.albums or start.wishes.traits:
        suspects, evidence = _own_cast(start, files)
    else:
        suspects, evidence = (
            [{"id": card.id, **with_picture(card.fields, card.folder, files)} for card in cards]
            for cards in map(deck.cards_of, ("suspects", "evidence"))
        )
    files |= {"suspects.csv": csv_bytes(grid(suspects)), "evidence.csv": csv_bytes(grid(evidence))}
    return filled(Path(__file__).with_name("starter.toml")), files


def _own_cast(start: Start, files: Files) -> tuple[Rows, Rows]:
    deck, problems, table = start.original.deck, start.reading.problems, start.wishes.traits
    photos = {
        f"{album.folder}/{name}".removeprefix("./"): path
        for album in start.albums
        for name, path in album.photos.items()
    }
    taken = {card.id for card in deck.cards_of("actions")}
    if table:
        people, questions = read_traits(table, start.reading)
        evidence = dict(zip(questions, _asking(questions, deck, taken), strict=True))
        people = _with_photos(people, photos, table.parent, files, problems)
    else:
        evidence = _inherited_evidence(deck, taken)
        hands = deal_traits(len(photos), list(evidence))
        people = [
            Person({"image": name}, place_of(path), hand)
            for (name, path), hand in zip(photos.items(), hands, strict=True)
        ]
        files |= photos
        problems.note(
            Advice(
                "The traits are dealt from the hotel's story. For your own, add ",
                Option("traits"),
                ".",
            )
        )
    suspects = []
    for number, person in enumerate(people, 1):
        title = person.cells.get("title") or photo_name(person.cells.get("image", ""))
        card_id = free_id(person.cells.get("id") or slug(title) or f"suspect-{number}", taken)
        traits = " ".join(dict.fromkeys(evidence[each]["trait"] for each in person.traits))
        own = {"id": card_id, "title": title or str(number), "traits": traits, "back": "red"}
        suspects.append(_SUSPECT | person.cells | own)
    backs = zip(evidence.values(), cycle(_EVIDENCE_BACKS))
    return suspects, [row | {"back": back} for row, back in backs]


def _inherited_evidence(deck: Deck, taken: set[str]) -> dict[str, dict[str, str]]:
    """By trait, the questions that a photo cannot contradict."""
    rows = [{"id": card.id, **card.fields} for card in deck.cards_of("evidence")]
    unseen = [row for row in rows if row.get("trait", "") not in ("", *_SEEN_IN_A_PHOTO)]
    taken.update(row["id"] for row in unseen)
    return {row["trait"]: row for row in unseen[:_DEALT_TRAITS]}


def _asking(questions: Sequence[str], deck: Deck, taken: set[str]) -> Iterator[dict[str, str]]:
    """An evidence card for each. One that the game has already keeps its words and its icon."""
    known = {card.fields.get("trait"): card for card in deck.cards_of("evidence")}
    icons = {card.fields.get("icon", "") for card in known.values()} - {""}
    words = [slug(question).split("-") for question in questions]
    named = [next((word for word in each if word in (*icons, *_ICONS)), None) for each in words]
    spare = cycle([icon for icon in _ICONS if icon not in named] or _ICONS)
    used = set()
    for question, icon in zip(questions, named, strict=True):
        trait = free_id(slug(question) or "trait", taken)
        title = question.strip(" ¿?？؟") or question
        title = title[:1].upper() + title[1:]
        text = question if question.endswith(("?", "？", "؟")) else f"{title}?"
        if trait in _SEEN_IN_A_PHOTO and (card := known.get(trait)):
            title, text = card.shown("title"), card.shown("text")
        icon = icon if icon and icon not in used else next(spare)
        used.add(icon)
        yield {"id": trait, "trait": trait, "title": title, "text": text, "icon": icon}


def _with_photos(
    people: Sequence[Person],
    photos: Mapping[str, Path],
    beside: Path,
    files: Files,
    problems: Problems,
) -> list[Person]:
    """Each with the photo that their row names, or else the one that bears their name."""
    by_name = {
        folded(name): inside
        for inside, path in reversed(list(photos.items()))
        for name in (photo_name(inside), path.stem, path.name)
        if name
    }
    matched = []
    for person in people:
        name = person.cells.get("image", "").replace("\\", "/").rpartition("/")[2]
        name = name or person.cells["title"]
        cells = dict(person.cells)
        if inside := by_name.get(folded(name)):
            cells["image"], files[inside] = inside, photos[inside]
        else:
            cells = dict(with_picture(cells, beside, files))
            if cells.get("image") not in files:
                hint = did_you_mean(name, [path.stem for path in photos.values()])
                hint = hint if hint.startswith("Did") else "Name one under image in suspects.csv."
                message = f'there is no photo called "{name}". {hint}'
                problems.warn(message, person.place, kind="missing-picture")
        matched.append(Person(cells, person.place, person.traits))
    if unused := [path.name for inside, path in photos.items() if inside not in files]:
        more = ", ..." if len(unused) > 10 else "."
        problems.note(Advice(f"Left out, with no row of traits: {', '.join(unused[:10])}{more}"))
    return matched


def _story(deck: Deck) -> bytes:
    """The parts of the rules that belong to the cast: the story, and all that names a suspect."""
    names = [card.fields["title"] for card in deck.cards_of("suspects") if card.fields.get("title")]
    lines = ["# These parts of the printed rules are about the cast. Rewrite them for yours."]
    for key, wording in deck.texts.items():
        if key.endswith(".story") or any(name in wording.text for name in names if len(name) > 2):
            text = "\n".join(toml_string(line)[1:-1] for line in wording.text.split("\n"))
            lines.append(f'\n{toml_string(key)} = """\n{text}\n"""')
    return "\n".join((*lines, "")).encode()
