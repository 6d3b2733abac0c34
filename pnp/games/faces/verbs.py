"""Starting a game of Faces, and each thing that can be entered in one."""

import random
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from pnp.base.phrases import Phrase, Refusal
from pnp.deck.codes import looks_like_code
from pnp.games.events import End, Leave, Rename
from pnp.games.faces import TRACK, entries, events
from pnp.games.faces.box import choice_of, face_sets, pawns
from pnp.games.faces.events import Event, Setup
from pnp.games.faces.rules import check_phase, check_table, check_track
from pnp.games.faces.state import FEWEST_PLAYERS, MOST_PLAYERS, FacesPlay, State
from pnp.games.verbs import SURE_TO_END, SURE_TO_REMOVE, Newcomer, NewName, OldName, Player, offered
from pnp.records.cards import KeptDeck
from pnp.records.names import find_name, listed, matches, new_name, new_names, whole_number
from pnp.records.store import Stale
from pnp.records.verbs import Part, Verbs
from pnp.table.forms import Form

if TYPE_CHECKING:
    from pnp.games.faces.photo import TurnReading

VERBS = Verbs()

Picks = Annotated[
    list[str] | None,
    Part(
        "PICK...",
        "1-6 in seat order, NAME=3, or a choice card's code; - abstains. With named picks, leave "
        "out anyone who has voted by phone.",
    ),
]
Impression = Annotated[str | None, Part("--impression CARD", "The impression that was read.")]
Faces = Annotated[
    str,
    Part(
        "--faces CARD,...",
        "All six faces in order, or just the new ones, or SPACE=CARD. In a card-in-hand turn, "
        "the chosen face first.",
    ),
]


def set_up(
    deck: KeptDeck,
    names: Sequence[str],
    first: Annotated[str | None, Part("--first NAME", "The first judge. Default: by lot.")] = None,
    track: Annotated[int, Part("--track N", "The Finish space.", check=check_track)] = TRACK,
    equal_turns: Annotated[
        bool, Part("--equal-turns", "Play on until all have judged equally often.")
    ] = False,
    judge_twice: Annotated[
        bool, Part("--judge-twice", "Three players judge twice with cards in hand.")
    ] = False,
    rows: Sequence[str] = (),
) -> Setup:
    """3 to 8 players, clockwise."""
    players = new_names(names, FEWEST_PLAYERS)
    check_table(len(players))
    judge = random.choice(players) if first is None else find_name(first, players)
    # The page has a row for each colour, and any may be left blank.
    filled = tuple(colour for colour, name in enumerate(rows, 1) if name.strip())
    colours = filled if (len(rows), len(filled)) == (MOST_PLAYERS, len(players)) else ()
    return Setup(players, judge, face_sets(deck), track, equal_turns, judge_twice, colours)


def _voting(state: State, viewer: str | None) -> bool:
    return state.phase != "hand"


def _racing(state: State, viewer: str | None) -> bool:
    return state.phase != "tiebreak"


@VERBS.add(when=lambda state, _: state.phase == "lineup")
def lineup(
    play: FacesPlay, picks: Picks = None, impression: Impression = None, faces: Faces = ""
) -> Event:
    """Score a line-up turn from everyone's picks."""
    check_phase(play.state, "lineup")
    return entries.voted(play, picks or (), impression, faces.split(","))


@VERBS.add(when=lambda state, _: state.phase == "hand")
def hand(play: FacesPlay, name: Player, impression: Impression = None, faces: Faces = "") -> Event:
    """Score a card-in-hand turn: whose face the judge chose."""
    check_phase(play.state, "hand")
    cards = entries.read_cards(play, impression, faces.split(","))
    return events.Hand(find_name(name, play.state.names), cards)


@VERBS.add(when=lambda state, _: state.tied)
def tiebreak(
    play: FacesPlay, picks: Picks = None, impression: Impression = None, faces: Faces = ""
) -> Event:
    """Score a round of the tiebreak from everyone's votes."""
    check_phase(play.state, "tiebreak")
    return entries.voted(play, picks or (), impression, faces.split(","))


@VERBS.add(button=Phrase("Share the win"), when=lambda state, _: state.tied)
def share(play: FacesPlay) -> Event:
    """End a tiebreak by sharing the win."""
    return events.Share()


@VERBS.add(
    button=Phrase("Add player"),
    when=lambda state, _: not state.tied and len(state.seats) < MOST_PLAYERS,
)
def join(
    play: FacesPlay,
    name: Newcomer,
    after: Annotated[
        str | None,
        Part(
            "--after NAME",
            "Whom they follow. Default: the last seat.",
            Phrase("Sits after"),
            lambda play: offered(reversed(play.state.names)),
        ),
    ] = None,
) -> Event:
    """Seat a newcomer, level with the last pawn."""
    return events.Join(new_name(name), find_name(after, play.state.names) if after else None)


@VERBS.add(button=Phrase("Move pawn"), when=_racing, numeric=True)
def move(
    play: FacesPlay,
    name: Player,
    space: Annotated[str, Part("SPACE", "Where it belongs; Start is 0.", Phrase("Right space"))],
) -> Event:
    """Correct a pawn by hand."""
    if (number := whole_number(space)) is None:
        raise Refusal(
            Phrase(
                '"{typed}" is not a space. Start is 0 and Finish is {track}.',
                typed=space,
                track=play.setup.track,
            )
        )
    return events.Move(find_name(name, play.state.names), number)


@VERBS.add(button=Phrase("Change colour"), aliases=("color",))
def colour(
    play: FacesPlay,
    name: Player,
    colour: Annotated[
        str,
        Part(
            "COLOUR",
            "Such as green, 3 or triangle, or any of its choice cards.",
            Phrase("Colour"),
            lambda play: {str(n): pawn.name for n, pawn in pawns(play.deck).items()},
        ),
    ],
) -> Event:
    """Give a player a colour. Whoever had it gets their old one."""
    player, every = find_name(name, play.state.names), pawns(play.deck).values()
    for words in (
        {str(pawn.number): pawn for pawn in every} | {str(pawn.name): pawn for pawn in every},
        {pawn.symbol: pawn for pawn in every},
    ):
        if len(found := matches(colour, list(words))) == 1:
            return events.Colour(player, words[found[0]].number)
        if found:
            break
    if looks_like_code(colour) and (choice := choice_of(play.deck, play.deck.find(colour))):
        return events.Colour(player, choice[0])
    raise Refusal(
        Phrase(
            'Which colour is "{typed}"? Choose from: {colours}.',
            typed=colour,
            colours=listed(f"{pawn.number} {pawn.name}" for pawn in every),
        )
    )


@VERBS.add(button=Phrase("Change the judge"), when=_racing)
def judge(play: FacesPlay, name: Player) -> Event:
    """Say who judges this turn. The role passes on from them."""
    return events.Judge(find_name(name, play.state.names))


@VERBS.add(button=Phrase("Change the name"))
def rename(play: FacesPlay, old: OldName, new: NewName) -> Event:
    """Change a player's name."""
    return Rename(find_name(old, play.state.names), new_name(new))


@VERBS.add(
    button=Phrase("Remove player"),
    confirm=SURE_TO_REMOVE,
    when=lambda state, _: len(state.seats) > FEWEST_PLAYERS,
)
def leave(play: FacesPlay, name: Player) -> Event:
    """Take a player out of the game."""
    return Leave(find_name(name, play.state.names))


@VERBS.add(button=Phrase("End the game"), confirm=SURE_TO_END)
def end(play: FacesPlay) -> Event:
    """End the game now. Whoever is furthest wins."""
    return End()


@VERBS.add(when=_voting)
def score(play: FacesPlay, form: Form) -> Event:
    # Seats go by number, since any character may be in a name.
    seats = enumerate(play.state.names, 1)
    picks = [f"{name}={pick}" for seat, name in seats if (pick := form.get(f"pick-{seat}"))]
    check_phase(play.state, "tiebreak" if play.state.tied else "lineup")
    return entries.voted(play, picks, form.get("impression"), form.every("face"))


@VERBS.add(when=_voting, looks=True)
def photo(play: FacesPlay, form: Form) -> "TurnReading":
    from pnp.games.faces.photo import check_vote_is_due, turn_from

    form.check_turn(play)
    check_vote_is_due(play)
    return turn_from(form.photo, play)


# Cards' pages are opened one after another, each before the last card was put in play.
@VERBS.add(exact=False)
def lay(play: FacesPlay, form: Form) -> Event:
    form.check_turn(play)
    card, space = form.need("card"), form.get("space")
    if space:
        return events.Lay(entries.read_cards(play, faces=[f"{space}={card}"]))
    return events.Lay(entries.scanned(play, [play.deck.find(card)], chosen=False))


@VERBS.add(when=_voting, exact=False)
def pick(play: FacesPlay, form: Form) -> Event:
    _check_same_turn(play, form)
    name, number = entries.card_pick(play, play.deck.find(form.need("card")))
    return events.Pick(name, entries.ballot(play.state, name, str(number)))


@VERBS.add(when=_voting, senders=("player",), exact=False)
def vote(play: FacesPlay, form: Form) -> Event:
    _check_same_turn(play, form)
    name, typed = play.state.seat(form.seat or "").name, form.get("pick")
    return events.Vote(name, entries.ballot(play.state, name, typed) if typed else None)


def _check_same_turn(play: FacesPlay, form: Form) -> None:
    """A phone may be behind, as after a change of colours, but not from before this turn began."""
    if not play.turn_began <= form.number("version") <= play.version:
        raise Stale(Phrase("That turn is over, so your pick was not counted. Look again."))
