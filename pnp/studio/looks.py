"""The ready-made looks: shown on a user's own card, and given to a set."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from pnp.base.errors import Problems
from pnp.base.lengths import CARD_SIZES, parse_size
from pnp.deck.decoding import Reading
from pnp.deck.manifests import MANIFEST, SetEntry, read_manifest
from pnp.deck.own_templates import own_template
from pnp.deck.starters import looks
from pnp.games.starters import start_deck
from pnp.studio.desk import Desk
from pnp.studio.documents import editing_set
from pnp.studio.history import Conflict
from pnp.studio.proofs import Proofs
from pnp.studio.verbs import Answer, verb

PLAIN = "basic"
_PIXELS = 300


def look_names() -> list[str]:
    return [PLAIN, *looks()]


def _style_of(look: str) -> dict[str, str | bool]:
    """The keys of a set that has this look."""
    sample = looks().get(look)
    entry = read_manifest(sample / MANIFEST, Problems()).sets[0] if sample else SetEntry(PLAIN)
    return {
        "template": entry.template or PLAIN,
        "back": entry.back or f"{PLAIN}-back",
        "size": entry.size or "poker",
        "landscape": bool(entry.landscape),
        "shape": entry.shape or "rect",
    }


def sample_picture(look: str) -> tuple[bytes, bool]:
    with TemporaryDirectory() as scratch:
        if (folder := looks().get(look)) is None:
            start_deck(folder := Path(scratch, "plain"), None, Reading(Problems()))
        snapshot = Desk(folder / MANIFEST).now()
        return snapshot.proofs().picture(next(snapshot.deck.cards()), "front", _PIXELS), True


def card_in_look(desk: Desk, id: str, look: str) -> bytes:
    snapshot, style = desk.now(), _style_of(look)
    if (card := snapshot.cards.get(id)) is None:
        raise Conflict
    size = parse_size(str(style.pop("size")), CARD_SIZES)
    size = size.turned() if style.pop("landscape") and size.width < size.height else size
    card_set = replace(snapshot.set_named(card.set), cards=(card,), size=size, **style)  # type: ignore[arg-type]
    return Proofs(replace(snapshot.deck, sets=(card_set,)), {}, {}).picture(card, "front", _PIXELS)


@verb
def restyle(desk: Desk, set: str, look: str = "", size: str = "", turn: bool = False) -> Answer:
    with (
        desk.changing() as (snapshot, draft),
        editing_set(desk, snapshot.deck, draft, set) as entry,
    ):
        now = snapshot.set_named(set)
        if look:
            entry.update(
                {k: v for k, v in _style_of(look).items() if (k, v) != ("shape", now.shape)}
            )
        if size:
            sides = parse_size(size, CARD_SIZES)
            entry["size"] = size
            if size not in CARD_SIZES:
                entry["landscape"] = sides.width > sides.height
        if turn:
            entry["landscape"] = now.size.width <= now.size.height
    return {"had_own": own_template(now.template, [desk.folder]) is not None}
