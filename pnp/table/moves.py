"""Who may send which form, and doing what it says."""

from functools import partial
from inspect import signature
from typing import Any, NamedTuple

from msgspec.structs import replace

from pnp.base.cache import digest
from pnp.base.phrases import Phrase, Refusal
from pnp.records.cards import keep_deck
from pnp.records.game import AnyPlay
from pnp.records.names import parted
from pnp.records.seats import Seats
from pnp.records.store import Guard, Receipt, moved_on
from pnp.table.companion import Companion
from pnp.table.forms import Form, NotAllowed, incomplete
from pnp.table.shelf import deck_key
from pnp.table.snapshot import Visitor


class Outcome(NamedTuple):
    receipt: Receipt[Any, Any, Any] | None = None
    reading: object = None
    """What a verb that only looks has found, such as the picks in a photo."""


def only_host() -> NotAllowed:
    return NotAllowed(
        Phrase("Only the host can do that. Open the host's link on this phone first.")
    )


def carry_out(companion: Companion, visitor: Visitor, form: Form) -> Outcome:
    now, records, do = companion.snapshot(), companion.records, form.get("do")
    sender = "player" if form.get("as") == "player" else "host"
    if sender == "host" and not now.is_host(visitor):
        raise only_host()
    if (sender, do) == ("host", "start"):
        _start(companion, form)
    elif (sender, do) == ("host", "resume"):
        records.resume(form.need("resume"))
    elif (play := now.play) is None or play.id != form.get("game"):
        raise moved_on()
    elif (sender, do) == ("host", "free"):
        Seats(records).free(play, form.need("name"))
    elif (sender, do) == ("host", "admit"):
        _admit(companion, play, form)
    elif sender == "player" and do in ("sit", "claim"):
        _sit(companion, play, visitor, form)
    elif sender == "host":
        return _enter(companion, play, form, sender)
    elif (seat := now.seat_of(visitor)) is None:
        raise NotAllowed(Phrase("Take a seat first."))
    elif do == "stand":
        Seats(records).leave(play, seat, visitor.token)
    else:
        return _enter(companion, play, replace(form, seat=seat), sender)
    return Outcome()


def _enter(companion: Companion, play: AnyPlay, form: Form, sender: str) -> Outcome:
    do, enter = form.get("do"), partial(companion.records.enter, play.game, play.id)
    if sender == "host" and do in ("undo", "redo"):
        guard = Guard(form.request_id, version=form.number("version"))
        return Outcome(enter("undo" if do == "undo" else "redo", guard))
    verb = play.game.verbs.get(do)
    if verb is None or sender not in verb.senders:
        raise incomplete() if sender == "host" else only_host()
    read = partial(verb.read, **(form.parts_for(verb.read) if verb.typed else {"form": form}))
    if verb.looks:
        return Outcome(reading=read(play))
    if verb.exact:
        return Outcome(enter(read, Guard(form.request_id, version=form.number("version"))))
    return Outcome(enter(read, Guard(form.get("request") and form.request_id)))


def _start(companion: Companion, form: Form) -> None:
    deck = next((d for d in companion.shelf.decks if deck_key(d) == form.get("deck")), None)
    if deck is None or deck.game is None:
        raise incomplete()
    game = companion.games[deck.game]
    names = [name for name in form.every("name") if name.strip()]
    names += parted(form.get("names").splitlines())
    options = form.parts_for(game.set_up)
    if "rows" in signature(game.set_up).parameters:
        options["rows"] = form.every("name")
    companion.records.start(game, keep_deck(deck), names, form.request_id, **options)


def _sit(companion: Companion, play: AnyPlay, visitor: Visitor, form: Form) -> None:
    """A claim to a seat that this phone cannot simply take is put to the host."""
    name = form.need("name")
    if not visitor.token:
        raise Refusal(Phrase("This browser keeps no cookies, so it cannot keep a seat."))
    if name not in play.summary.players:
        raise moved_on()
    try:
        Seats(companion.records).take(play, name, visitor.token)
    except Refusal:
        if form.get("do") != "claim":
            raise
        companion.claim(play, name, visitor.token)


def _admit(companion: Companion, play: AnyPlay, form: Form) -> None:
    """The seat goes to the phone whose claim the host saw, and never to a later one."""
    name, seats = form.need("name"), Seats(companion.records)
    token = companion.claims.get((play.id, name))
    if token is None or digest(token) != form.get("claim"):
        raise moved_on()
    if form.get("answer") == "yes":
        seats.free(play, name)
        seats.take(play, name, token)
    companion.claim(play, name, None)
