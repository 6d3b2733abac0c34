"""The forms of Faces, read into its events."""

from pnp.base.phrases import Phrase
from pnp.games.faces.events import Cards, Event, Lay, Share
from pnp.records.faces import entries
from pnp.records.faces.opening import Opening
from pnp.records.faces.rules import RULES, FacesGame
from pnp.records.seats import Seats
from pnp.records.store import Records
from pnp.table.slips import Slip, incomplete


def start(slip: Slip, deck: str) -> None:
    opening = Opening(
        deck,
        track=slip.number("track"),
        equal_turns=bool(slip.get("equal-turns")),
        judge_twice=bool(slip.get("judge-twice")),
    )
    names = [name for name in slip.every("name") if name.strip()]
    opening.start(names, slip.get("first") or None, slip.request_id)


def event(game: FacesGame, slip: Slip) -> Event:
    """One of the host's entries."""
    match slip.get("do"):
        case "score":
            # Seats go by number, since any character may be in a name.
            picks = [
                f"{name}={pick}"
                for seat, name in enumerate(game.state.names, 1)
                if (pick := slip.get(f"pick-{seat}"))
            ]
            enter = entries.tiebreak if game.state.phase == "tiebreak" else entries.lineup
            return enter(game, picks, slip.get("impression"), slip.every("face"))
        case "hand":
            return entries.hand(game, slip.need("name"))
        case "lay":
            return Lay(_cards(game, slip))
        case "share":
            return Share()
        case "join":
            return entries.join(game, slip.get("name"), slip.get("after"))
        case "leave":
            return entries.leave(game, slip.need("name"))
        case "move":
            return entries.move(game, slip.need("name"), slip.need("space"))
        case "colour":
            return entries.colour(game, slip.need("name"), slip.need("colour"))
    raise incomplete()


def _cards(game: FacesGame, slip: Slip) -> Cards:
    card, space = slip.need("card"), slip.get("space")
    if space:
        return entries.read_cards(game, faces=[f"{space}={card}"])
    return entries.scanned(game, [game.deck.find(card)])


def show_card(records: Records, game: FacesGame, slip: Slip) -> Phrase:
    """A choice card that the host scanned stands as its player's pick for this turn."""
    name, number = entries.card_pick(game, game.deck.find(slip.need("card")))
    _cast(records, slip, name, str(number))
    return Phrase("The pick of {name} is in.", name=name)


def vote(records: Records, slip: Slip, seat: str) -> None:
    """A secret pick, or with none the withdrawal of one."""
    _cast(records, slip, seat, slip.get("pick"))


def _cast(records: Records, slip: Slip, seat: str, pick: str) -> None:
    Seats(records).cast(
        RULES,
        slip.need("game"),
        seat,
        lambda game: entries.ballot(game.state, seat, pick) if pick else None,
        slip.number("version"),
    )
