"""What every screen asks for: whether the files changed, a card's picture, undo, long work."""

import time
from collections.abc import Mapping
from types import MappingProxyType

from pnp.base.errors import PnpError
from pnp.deck.languages import normalise_language
from pnp.render.renderer import Face
from pnp.studio.desk import Desk
from pnp.studio.history import Conflict
from pnp.studio.jobs import Cancelled
from pnp.studio.session import Studio
from pnp.studio.verbs import Answer, BadRequest, verb
from pnp.studio.wording import line_of


@verb
def pulse(desk: Desk) -> Answer:
    broken = []
    try:
        desk.now()
    except PnpError as error:
        broken = [line_of(each) for each in error.problems[:10]]
    return {
        "stamp": desk.stamp,
        "title": desk.title,
        "broken": broken,
        "undo": bool(desk.history.done),
        "redo": bool(desk.history.undone),
    }


@verb
def undo(desk: Desk) -> None:
    with desk.lock:
        desk.history.undo()
        desk.stamp = ""


@verb
def redo(desk: Desk) -> None:
    with desk.lock:
        desk.history.redo()
        desk.stamp = ""


@verb
def job(studio: Studio, job: str, cancel: bool = False) -> Answer:
    if (running := studio.jobs.by_key.get(job)) is None:
        raise BadRequest("there is no such job")
    running.cancelled |= cancel
    running.asked_at = time.monotonic()
    finished = not running.thread.is_alive()
    if running.error and not isinstance(running.error, Cancelled):
        raise running.error
    return {
        "done": running.done,
        "total": running.total,
        "finished": finished,
        "cancelled": running.error is not None,
        "result": running.result,
    }


def card_picture(
    desk: Desk,
    id: str = "",
    v: str = "",
    face: Face = "front",
    width: int = 300,
    lang: str = "",
    cells: Mapping[str, str] = MappingProxyType({}),
) -> tuple[bytes, bool]:
    """The deck's first card if none is named. `v` is the version that the page expects."""
    # Typing must not wait for a large deck to be read again after the last save.
    snapshot = desk.last or desk.now()
    proofs = snapshot.proofs(lang and normalise_language(lang))
    # A card that a translation leaves out is shown all the same.
    card = proofs.cards.get(id) or snapshot.cards.get(id or next(iter(snapshot.cards), ""))
    if card is None:
        raise Conflict
    picture = proofs.picture(proofs.retyped(card, cells), face, width)
    return picture, not lang and v == proofs.version(card)
