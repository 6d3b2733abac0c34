"""Starting a game of Face Crime, and each thing that can be entered in one."""

from collections.abc import Sequence
from typing import Annotated

from pnp.base.phrases import Phrase, Refusal
from pnp.games.crime import entries, events
from pnp.games.crime.box import read_box
from pnp.games.crime.entries import detective, find_evidence, find_suspect, one_of
from pnp.games.crime.events import Event, Move, React
from pnp.games.crime.reactions import vouch
from pnp.games.crime.rules import check_table
from pnp.games.crime.secrets import unnoted
from pnp.games.crime.setup import Setup
from pnp.games.crime.state import FULL_HAND, Case, State
from pnp.games.events import End, Leave, Rename
from pnp.games.prompt import bad_entry
from pnp.games.verbs import SURE_TO_END, SURE_TO_REMOVE, Newcomer, NewName, OldName, Player, offered
from pnp.records.cards import KeptDeck
from pnp.records.names import find_name, new_name, new_names, whole_number
from pnp.records.store import moved_on
from pnp.records.verbs import Part, Verbs
from pnp.table.forms import Form, incomplete

VERBS = Verbs()
EITHER = ("host", "player")

Target = Annotated[str, Part("TARGET", "The detective it is played on, by whoever's turn it is.")]
Blocked = Annotated[str | None, Part("[blocked]", "If the target played a Block.")]
Saw = Annotated[list[str] | None, Part("--saw SUSPECT,...", "The suspects among the cards shown.")]


def set_up(
    deck: KeptDeck,
    names: Sequence[str],
    first: Annotated[
        str | None, Part("--first NAME", "Who starts. Default: the first named.")
    ] = None,
    private: Annotated[bool, Part("--private", "Answers are for the asker alone.")] = False,
) -> Setup:
    """2 to 64 detectives, in seat order."""
    seated = new_names(names, 2)
    check_table(len(seated))
    return read_box(deck, seated, seated[0] if first is None else find_name(first, seated), private)


@VERBS.add()
def ask(
    play: Case,
    target: Target,
    evidence: Annotated[str, Part("EVIDENCE", "The card, such as hat: its id, name or code.")],
    answer: Annotated[
        list[str] | None,
        Part(
            "[yes|no|herring]",
            "In a private game, yes or no goes into the asker's notebook alone, and may be left "
            "out.",
        ),
    ] = None,
) -> Move:
    """Ask an evidence question."""
    name, card = detective(play, target), find_evidence(play, evidence)
    given = one_of(" ".join(answer), entries.ANSWERS) if answer else None
    if answer and not given:
        # Not quoted, since a mistyped private answer would still give itself away.
        raise bad_entry("The answer to a question is yes, no or herring. It cannot be blocked.")
    return events.Ask(name, card, given)


@VERBS.add()
def accuse(
    play: Case,
    target: Target,
    suspect: Annotated[str, Part("SUSPECT", "The suspect named.")],
    verdict: Annotated[str, Part("right|wrong|blocked", "How it went.")],
) -> Move:
    """Play Crime Scene to name a detective's suspect."""
    name, card = detective(play, target), find_suspect(play, suspect)
    if not (given := one_of(verdict, entries.VERDICTS)):
        raise bad_entry(f'An accusation is right, wrong or blocked, not "{verdict}".')
    return events.Accuse(name, card, given)


@VERBS.add()
def replenish(
    play: Case,
    blocked_by: Annotated[str | None, Part("--blocked-by NAME", "Who played a Block.")] = None,
) -> Move:
    """Play Crime Scene to refill the hand to five."""
    return events.Replenish(None if blocked_by is None else detective(play, blocked_by))


@VERBS.add(numeric=True)
def foul(
    play: Case,
    target: Target,
    colour: Annotated[str, Part("COLOUR", "blue, green or purple.")],
    count: Annotated[str, Part("COUNT|blocked", "How many cards the target discards.")],
) -> Move:
    """Play Foul Play: a detective discards one colour."""
    name = detective(play, target)
    if one_of(count, ["blocked"]):
        return events.Foul(name, entries.colour(colour), blocked=True)
    if (number := whole_number(count)) is None:
        raise bad_entry(f'Say how many cards {name} discards, or "blocked"; not "{count}".')
    return events.Foul(name, entries.colour(colour), number)


@VERBS.add()
def fair(play: Case, target: Target, blocked: Blocked = None, saw: Saw = None) -> events.Fair:
    """Play Fair Play: a detective shows their red cards."""
    name = detective(play, target)
    if blocked is not None and not one_of(blocked, ["blocked"]):
        raise bad_entry(
            f'Only "blocked" may follow the target, not "{blocked}". Name suspects with --saw.'
        )
    return events.Fair(name, entries.suspects(play, saw or ()), blocked is not None)


@VERBS.add()
def interrogate(play: Case, target: Target, blocked: Blocked = None, saw: Saw = None) -> Move:
    """Play Interrogate: a detective shows their whole hand."""
    shown = fair(play, target, blocked, saw)
    return events.Interrogate(shown.target, shown.saw, shown.blocked)


@VERBS.add()
def cooperate(
    play: Case,
    saw: Annotated[
        list[str] | None, Part("--saw NAME=SUSPECT,...", "Once for each hand with suspects.")
    ] = None,
    blocked_by: Annotated[
        list[str] | None, Part("--blocked-by NAME", "Once for each Block played.")
    ] = None,
) -> Move:
    """Play Full Cooperation: everyone shows their hand."""
    seen: list[tuple[str, str]] = []
    for shown in saw or ():
        typed, equals, cards = shown.rpartition("=")
        if not equals:
            raise bad_entry(
                f'"{shown}" does not say whose hand it was. Write NAME=SUSPECT,SUSPECT.'
            )
        seen += [(detective(play, typed), each) for each in entries.suspects(play, [cards])]
    return events.Cooperate(tuple(seen), tuple(detective(play, name) for name in blocked_by or ()))


@VERBS.add()
def discard(play: Case) -> Move:
    """Discard a card and draw one."""
    return events.Discard()


def _between_turns(state: State, viewer: str | None) -> bool:
    return not state.pending and viewer in (None, state.turn_of)


@VERBS.add(button=Phrase("Add player"), when=_between_turns)
def join(play: Case, name: Newcomer) -> Event:
    """Seat a newcomer last, or bring back one who left."""
    return events.Join(new_name(name))


@VERBS.add(button=Phrase("Correct the hand"), when=_between_turns, numeric=True)
def hand(
    play: Case,
    name: Player,
    count: Annotated[
        str,
        Part(
            "COUNT",
            "How many cards they really hold.",
            Phrase("Cards in hand"),
            lambda _: offered(map(str, range(FULL_HAND, -1, -1))),
        ),
    ],
) -> Event:
    """Correct the count of a detective's hand."""
    number = whole_number(count)
    return events.Hand(detective(play, name), -1 if number is None else number)


@VERBS.add(button=Phrase("Change the name"), when=_between_turns)
def rename(play: Case, old: OldName, new: NewName) -> Event:
    """Change a detective's name."""
    return Rename(detective(play, old), new_name(new))


@VERBS.add(button=Phrase("Remove player"), confirm=SURE_TO_REMOVE, when=_between_turns)
def leave(play: Case, name: Player) -> Event:
    """Take a detective out of the game."""
    return Leave(detective(play, name))


@VERBS.add(button=Phrase("End the game"), confirm=SURE_TO_END)
def end(play: Case) -> Event:
    """End the game now, with no winner."""
    return End()


@VERBS.add("play", senders=EITHER, when=_between_turns)
def declare(play: Case, form: Form) -> Event:
    return events.Declare(form.seat or play.state.player(), settle(play, form))


@VERBS.add(when=lambda state, _: state.pending)
def settle(play: Case, form: Form) -> Move:
    """The card alone, which lets it through for all who have yet to react."""
    match form.get("card"):
        case "ask":
            return events.Ask(form.need("target"), form.need("evidence"))
        case "accuse":
            return events.Accuse(form.need("target"), form.need("suspect"))
        case "foul":
            return events.Foul(form.need("target"), form.need("colour"))
        case "fair":
            return events.Fair(form.need("target"))
        case "interrogate":
            return events.Interrogate(form.need("target"))
        case "cooperate" | "replenish" | "discard" as verb:
            move: Move = VERBS[verb].read(play)
            return move
    raise incomplete()


@VERBS.add(
    senders=EITHER,
    when=lambda state, viewer: state.pending and viewer in (None, *state.pending.waiting),
    exact=False,
)
def react(play: Case, form: Form) -> Event:
    """Others may have reacted since the page was drawn, but it must still be the same card."""
    form.check_turn(play)
    if play.changed_since(form.number("version"), unless=(React,)):
        raise moved_on()
    by = form.seat or form.need("by")
    match form.get("reply"):
        case "herring":
            reaction = React(by, "herring")
        case "block":
            reaction = React(by, "block")
        case "yes" | "no" as answer:
            reaction = React(by, answer=answer == "yes")
        case "allow":
            reaction = React(by, saw=form.every("saw"))
        case _:
            reaction = React(by, count=form.number("count"))
    own = play.state.detective(by).secret
    if form.seat and not own.hidden and own.suspect in reaction.saw:
        raise Refusal(Phrase("Your own suspect is set aside, so it cannot be in your hand."))
    return vouch(play.state, reaction)


@VERBS.add(senders=("player",), when=lambda state, viewer: viewer in state.standing, exact=False)
def register(play: Case, form: Form) -> Event:
    if form.get("suspect"):
        return events.Register(form.seat or "", find_suspect(play, form.get("suspect")))
    from pnp.scan.codes import card_codes

    codes = dict(card_codes(form.photo))
    suspects = [card.id for card in play.setup.suspects if card.code in codes]
    if len(suspects) != 1:
        raise Refusal(Phrase("Photograph your suspect's card alone, with its QR in good light."))
    return events.Register(form.seat or "", suspects[0])


@VERBS.add(senders=("player",), when=unnoted, exact=False)
def heard(play: Case, form: Form) -> Event:
    """The asker's note of an answer that was whispered: `asked` is the turn, `answer` yes or no."""
    if any(line.action == "undo" for line in play.log[form.number("version") :]):
        raise moved_on()
    if (answer := form.get("answer")) not in ("yes", "no"):
        raise incomplete()
    return events.Heard(form.seat or "", form.number("asked"), "yes" if answer == "yes" else "no")
