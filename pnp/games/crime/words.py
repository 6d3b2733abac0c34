"""Cards, clues and announcements as values and sentences that a front can translate."""

from collections.abc import Sequence
from functools import reduce

from pnp.base.phrases import Phrase
from pnp.games.crime.events import Accuse, Ask, Cooperate, Fair, Foul, Interrogate, Move, Replenish
from pnp.games.crime.setup import Setup
from pnp.games.crime.state import Clue, Pending, State
from pnp.records.cards import CardName

COLOURS = {"blue": Phrase("blue"), "green": Phrase("green"), "purple": Phrase("purple")}
# For a deck that leaves an action card out, or has it under another `action`.
ACTIONS = {
    "crime-scene": Phrase("Crime Scene"),
    "red-herring": Phrase("Red Herring"),
    "fair-play": Phrase("Fair Play"),
    "foul-play": Phrase("Foul Play"),
    "block": Phrase("Block"),
    "interrogate": Phrase("Interrogate"),
    "full-cooperation": Phrase("Full Cooperation"),
}


def suspect_name(setup: Setup, card_id: str) -> CardName:
    return CardName(card_id, "title", setup.suspect(card_id).title)


def question(setup: Setup, card_id: str) -> CardName:
    return CardName(card_id, "text", setup.question(card_id).text)


def action_name(setup: Setup, action: str) -> CardName | Phrase:
    for card in setup.actions:
        if card.action == action:
            return CardName(card.id, "title", card.title)
    return ACTIONS[action]


def reason(setup: Setup, name: str, clue: Clue) -> Phrase:
    """A clue about the detective `name`, in full."""
    if clue.kind in ("yes", "no"):
        values = {"turn": clue.turn, "name": name, "question": question(setup, clue.card)}
        if clue.kind == "yes":
            return Phrase('Turn {turn}: {name} said yes to "{question}"', **values)
        return Phrase('Turn {turn}: {name} said no to "{question}"', **values)
    values = {"turn": clue.turn, "name": name, "suspect": suspect_name(setup, clue.card)}
    if clue.kind == "seen":
        return Phrase("Turn {turn}: {suspect} was seen in {name}'s hand.", **values)
    if clue.kind == "wrong":
        return Phrase("Turn {turn}: {name} was wrongly accused of protecting {suspect}.", **values)
    return Phrase("Turn {turn}: {name} was caught protecting {suspect}.", **values)


def _citation(setup: Setup, name: str, clue: Clue) -> Phrase:
    if clue.only_for is None:
        return reason(setup, name, clue)
    return Phrase(
        'Turn {turn}: {name}\'s private answer to "{question}"',
        turn=clue.turn,
        name=name,
        question=question(setup, clue.card),
    )


def cited(setup: Setup, name: str, clues: Sequence[Clue]) -> Phrase:
    """Clues one to a line. Others may see a refusal, so it leaves private answers unsaid."""
    lines = (Phrase("- {line}", line=_citation(setup, name, clue)) for clue in clues)
    return reduce(lambda first, next: Phrase("{first}\n{next}", first=first, next=next), lines)


def announcement(setup: Setup, by: str, move: Move) -> Phrase:
    """The card as it is played, whatever comes of it."""
    match move:
        case Ask():
            return Phrase(
                '{name} asks {target}: "{question}"',
                name=by,
                target=move.target,
                question=question(setup, move.evidence),
            )
        case Accuse():
            return Phrase(
                "{name} accuses {target} of protecting {suspect}.",
                name=by,
                target=move.target,
                suspect=suspect_name(setup, move.suspect),
            )
        case Foul():
            return Phrase(
                "{name} plays {card} on {target}, naming {colour}.",
                name=by,
                card=action_name(setup, "foul-play"),
                target=move.target,
                colour=COLOURS[move.colour],
            )
        case Fair() | Interrogate():
            card = action_name(setup, "fair-play" if isinstance(move, Fair) else "interrogate")
            return Phrase(
                "{name} plays {card} on {target}.", name=by, card=card, target=move.target
            )
        case Cooperate():
            card = action_name(setup, "full-cooperation")
            return Phrase("{name} plays {card}.", name=by, card=card)
        case Replenish():
            card = action_name(setup, "crime-scene")
            return Phrase("{name} plays {card} to refill their hand.", name=by, card=card)
        case _:
            return Phrase("{name} discards a card and draws one.", name=by)


def still_pending(state: State, pending: Pending) -> Phrase:
    return Phrase(
        "A card is still in play. {card} Enter what came of that card, or undo it.",
        card=announcement(state.setup, state.player(), pending.move),
    )
