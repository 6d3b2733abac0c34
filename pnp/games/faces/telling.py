"""Each entry of Faces in words: what it was, who moved and why. A scored turn has no secrets."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from pnp.base.phrases import Phrase
from pnp.games.events import End, Leave, Rename, told
from pnp.games.faces import events
from pnp.games.faces.box import choice_cards, pawns
from pnp.games.faces.events import Cards, Event, Hand, Lay, Lineup, Tiebreak, Turn
from pnp.games.faces.rules import Picks, cards_in_play, hits, matchers
from pnp.games.faces.state import HAND_PRIZE, FacesPlay, State
from pnp.records.cards import KeptDeck
from pnp.records.game import Appearance, Step, Telling
from pnp.records.names import listed

FacesStep = Step[Event, State]


def tell(step: FacesStep, deck: KeptDeck, viewer: str | None = None) -> Telling:
    if isinstance(step.event, events.Vote):
        return Telling(())
    return Telling((*_entry(step, deck), *_upshot(step.before, step.after)), _facts(step, deck))


def _facts(step: FacesStep, deck: KeptDeck) -> dict[str, Any]:
    before, event = step.before, step.event
    facts: dict[str, Any] = to_builtins(event)
    facts.pop("cards", None)
    facts.pop("pick", None)
    if isinstance(event, Turn):
        facts |= {"judge": before.judge, "deck": before.faces}
    if isinstance(event, Turn | Lay):
        cards = event.cards if isinstance(event, Lay) else cards_in_play(before, event.cards)
        facts["impression"] = cards.impression and deck.by_code[cards.impression].id
        facts["faces"] = {str(space): deck.by_code[face].id for space, face in cards.faces.items()}
    return facts | {"positions": step.after.positions}


def ending(state: State) -> Phrase:
    if not state.winners:
        return Phrase("Nobody wins.")
    if len(state.winners) == 1:
        return Phrase("{name} wins!", name=state.winners[0])
    return Phrase("The win is shared by: {names}.", names=listed(state.winners))


def _entry(step: FacesStep, deck: KeptDeck) -> Iterator[Phrase]:
    before, event, after = step.before, step.event, step.after
    match event:
        case Lineup():
            yield from _lineup(before, event, deck)
        case Hand():
            yield Phrase(
                "Turn {turn}: {judge} chose the face played by {name}.",
                turn=after.turn,
                judge=before.judge,
                name=event.winner,
            )
            yield from _turn_cards(before, event, 1, deck)
            yield Phrase("{name} moves {n}.", name=event.winner, n=HAND_PRIZE)
        case Tiebreak():
            yield from _tiebreak(before, event, deck)
        case Lay():
            yield from _laid(event.cards, before, deck)
        case events.Share():
            yield Phrase("The table agrees to share the win.")
        case events.Join():
            seat = next(seat for seat in after.seats if seat.name not in before.names)
            yield Phrase(
                "{name} joins on space {space}. Colour: {colour}.",
                name=seat.name,
                space=seat.position,
                colour=pawns(deck)[seat.colour].name,
            )
            if after.phase == "hand":
                yield Phrase("Deal {name} two faces from each deck.", name=seat.name)
        case Leave() if event.name in before.tied:
            yield Phrase("{name} leaves and forfeits the tiebreak.", name=event.name)
        case Leave() | Rename() | End():
            yield told(event)
        case events.Move():
            yield Phrase(
                "Correction: {name} is moved from {old} to {new}.",
                name=event.name,
                old=before.seat(event.name).position,
                new=event.space,
            )
        case events.Judge():
            yield Phrase("Correction: {name} judges this turn.", name=event.name)
        case events.Pick():
            yield Phrase("The pick of {name} is in.", name=event.name)
        case events.Colour():
            swapped = [seat for seat in after.seats if seat not in before.seats]
            for seat in dict.fromkeys([after.seat(event.name), *swapped]):
                colour = pawns(deck)[seat.colour].name
                yield Phrase("The colour of {name} is now {colour}.", name=seat.name, colour=colour)


def _upshot(before: State, after: State) -> Iterator[Phrase]:
    if after.finish_reached and not before.finish_reached and not after.setup.equal_turns:
        yield Phrase("Pawns stop at Finish.")
    if after.phase == "over":
        yield ending(after)
    elif after.phase == "tiebreak" and before.phase != "tiebreak":
        yield Phrase("A tie between: {names}.", names=listed(after.tied))
    elif after.finish_reached and not before.finish_reached:
        yield Phrase("Finish has been reached. Play on until all have judged equally often.")


def shown_picks(picks: Picks) -> str:
    return listed(f"{name} {pick or '-'}" for name, pick in picks.items())


def _lineup(before: State, event: Lineup, deck: KeptDeck) -> Iterator[Phrase]:
    judge = before.judge
    assert judge is not None
    chosen, matched = event.picks[judge], matchers(event.picks, judge)
    yield Phrase(
        "Turn {turn}: {judge} judged and chose face {n}.",
        turn=before.turn + 1,
        judge=judge,
        n=chosen,
    )
    yield from _turn_cards(before, event, chosen, deck)
    yield Phrase("Picks: {picks}.", picks=shown_picks(event.picks))
    if not matched:
        yield Phrase("Nobody matched the judge, so nobody moves.")
        return
    yield Phrase("Move 1 for matching the judge: {names}.", names=listed(matched))
    yield Phrase("{judge} moves 1 for each match: {n} in all.", judge=judge, n=len(matched))


def _tiebreak(before: State, event: Tiebreak, deck: KeptDeck) -> Iterator[Phrase]:
    hit = hits(event.picks, before.tied)
    yield Phrase(
        "Turn {turn}: a tiebreak between {names}.", turn=before.turn + 1, names=listed(before.tied)
    )
    yield from _turn_cards(before, event, None, deck)
    yield Phrase("Picks: {picks}.", picks=shown_picks(event.picks))
    if not hit:
        yield Phrase("No tied player picked a face with the most votes, so the tie stands.")
    elif len(hit) == 1:
        yield Phrase("Of those tied, only {name} picked a face with the most votes.", name=hit[0])
    else:
        yield Phrase("Still tied, each on a face with the most votes: {names}.", names=listed(hit))


def _turn_cards(before: State, event: Turn, chosen: int | None, deck: KeptDeck) -> Iterator[Phrase]:
    cards = cards_in_play(before, event.cards)
    if cards.impression:
        yield Phrase("Impression: {card}", card=deck.label(cards.impression))
    if chosen in cards.faces:
        yield Phrase("Chosen face: {card}", card=deck.label(cards.faces[chosen]))
    yield from _strays(event.cards, before, deck)


def _laid(cards: Cards, state: State, deck: KeptDeck) -> Iterator[Phrase]:
    if cards.impression:
        yield Phrase("Impression: {card}", card=deck.label(cards.impression))
    for space, face in cards.faces.items():
        if state.phase != "hand":
            yield Phrase("Face {n}: {card}", n=space, card=deck.label(face))
        elif space == 1:
            yield Phrase("Chosen face: {card}", card=deck.label(face))
        else:
            yield Phrase("Also played: {card}", card=deck.label(face))
    yield from _strays(cards, state, deck)


def _strays(cards: Cards, state: State, deck: KeptDeck) -> Iterator[Phrase]:
    """What lies on the table is recorded as it is, but a forgotten swap is worth a word."""
    if state.faces and any(deck.by_code[face].set != state.faces for face in cards.faces.values()):
        yield Phrase("Check the faces: the deck in play is {deck}.", deck=deck.sets[state.faces])


def appearances(play: FacesPlay) -> Iterator[Appearance]:
    choices = choice_cards(play.deck)
    for step in play.steps:
        if isinstance(event := step.event, Turn):
            picks = {} if isinstance(event, Hand) else event.picks
            votes = {name: pick for name, pick in picks.items() if pick}
            yield from _named_cards(step.before, event, votes)
            for name, pick in votes.items():
                if card := choices.get((step.before.seat(name).colour, pick)):
                    yield Appearance(card.code, "played")


def _named_cards(before: State, event: Turn, votes: dict[str, int]) -> Iterator[Appearance]:
    cards = cards_in_play(before, event.cards)
    impression = cards.impression or ""
    chosen = cards.faces.get(1, "") if isinstance(event, Hand) else ""
    if isinstance(event, Lineup) and before.judge:
        chosen = cards.faces.get(votes[before.judge], "")
    if impression:
        yield Appearance(impression, "read", chosen)
    if chosen:
        yield Appearance(chosen, "chosen", impression)
    for face in cards.faces.values():
        yield Appearance(face, "shown")
    for pick in votes.values():
        if pick in cards.faces:
            yield Appearance(cards.faces[pick], "picked", impression)


def recount(role: str, times: int) -> Phrase:
    return {
        "chosen": Phrase("Times the judge chose it: {n}", n=times),
        "picked": Phrase("Votes from all players: {n}", n=times),
        "shown": Phrase("Turns on the table: {n}", n=times),
        "read": Phrase("Times read out: {n}", n=times),
        "played": Phrase("Times played: {n}", n=times),
    }[role]
