"""What a translator of the table companion needs to know that the English does not say."""

GLOSSARY = """\
The pages of pnp's table and studio. Update with: python -m tools.catalogs

Keep every {placeholder} as it is, in any order. {name}, {judge}, {target}, {one} and {other} are
players of any gender; {names} is a list of one or more; {n}, {count} and {times} are any number,
so word them to need no plural, or add an entry with a msgctxt such as one or few.
Buttons and tags are for a phone: keep them short.
Use the words of the decks' own translations (decks/*/locales) for judge, impression, line-up,
choice card, Start, Finish, detective, suspect, evidence, the colours and the action cards.
Leave commands (pnp ...), file names and HOST as they are.\
"""

_COLOUR = "A colour on its own: of a player's pawn and choice cards, or of a card's back."
_ACTION = "An action card of Face Crime: use its title in the deck's translation."

NOTES = {
    "English": "Not 'English': the name of your own language, in itself, for the language menu.",
    "{first}, {next}": "Joins the items of a list. Use your language's list comma.",
    "{n} × {card}": "How many times a card went with another card.",
    **dict.fromkeys(("blue", "orange", "green", "yellow", "pink", "purple", "black"), _COLOUR),
    "sky": f"Sky blue. {_COLOUR}",
    **dict.fromkeys(("Crime Scene", "Red Herring", "Fair Play", "Foul Play"), _ACTION),
    **dict.fromkeys(("Block", "Interrogate", "Full Cooperation"), _ACTION),
    "Host": "A tab: the page of the person who runs the evening. Very short.",
    "My seat": "A tab: a player's own page. Very short.",
    "Board": "A tab: the scoreboard for the TV. Very short.",
    "Judge": "A noun: a tag beside the judge's name, and on the face that the judge chose.",
    "Voted": "A tag: this player's secret pick has come in from their phone.",
    "Tied": "A tag on each player who is in the tiebreak.",
    "Out": "A tag on a detective who is out of the game.",
    "To play": "A tag on the detective whose turn it is.",
    "By phone": "A tag on a detective whose seat a phone has taken. Very short.",
    "Seat freed": "A tag on a detective whose seat the host has freed in this game. Very short.",
    "Over to you.": "A heading on the phone of a detective who must reply to a card.",
    "Replies to come: {n}": "A heading: this many detectives have yet to reply to a card.",
    "Private": "A tag on a clue that only this detective knows.",
    "Undone": "A tag on an entry of the log that was taken back.",
    "On the table": "A tag on the game that the pages are showing now.",
    "Start": "A noun: the first space of the track.",
    "Finish": "A noun: the last space of the track.",
    "Space {n}": "A numbered place, on the track or on the line-up board.",
    "Right space": "A field: the correct space for a pawn that is in the wrong one.",
    "Sits after": "A field: the player whom the newcomer follows, clockwise.",
    "Right": "A button: the accusation was correct.",
    "Wrong": "A button: the accusation was not correct.",
    "Wrong.": "The accusation was not correct.",
    "Accuse": "A verb, on a button.",
    "Discard": "A verb, on a button: throw a card away instead of playing one.",
    "Refill hand": "A button: draw back up to five cards.",
    "Abstain": "A button: pick no face this turn.",
    "Resume": "A button: carry on with an earlier game.",
    "Look up": "A button: open the page of the card with this code.",
    "Wins": "A column: how many games a player has won.",
    "Allow it": "A button: do not block the other detective's refill.",
    "Cards shown": "A button: the cards have been shown, so carry on.",
    "Put in play": "A button: this card is now being played, or lies on the table.",
    "On whom?": "Which detective the card is played on.",
    "Score the turn": "A button: work out the moves and record them.",
    "Pull up a chair": "A friendly welcome, while waiting for a game to start.",
    "Nothing to see here": "The title of the 'page not found' page.",
    "Its story so far": "A heading: what has happened to this card in past games.",
    "Peek at your suspect": "Opens a drawer that shows the player's secret suspect.",
    "Not {name}?": "'Are you not Ada?' Opens a drawer with a button to leave the seat.",
    "Not {suspects}": "A notebook line: these suspects are ruled out.",
    "{name} judges": "A heading: it is this player's turn as the judge.",
    "Next: {name}": "Who judges after this turn.",
    "Line-up {n} of {total}: {deck}": "{deck} is a set of faces: Men, Women or Animals.",
    "Card in hand {n} of {total}": "A turn of the round in which faces are played from the hand.",
    "Tiebreak {n}: {names}": "Round {n} of the tiebreak, between these players.",
    "Picks: {picks}.": "{picks} is like: Ada 3, Bo 5.",
    "{name} moves {n}.": "Their pawn moves this many spaces.",
    "{name} lets it through.": "They do not block the card.",
    "Undone: {entry}": "{entry} is a whole sentence.",
    "Redone: {entry}": "{entry} is a whole sentence.",
    "Be the host at {address}": "A button: make this phone the host under that address too.",
    "Rules": "A tab. Very short.",
    "The cards": "A link to the page that lists the deck, and its title.",
    "The suspects": "A link to the page of the suspects and their evidence, and its title.",
    "Type a card's code": "A link to a field for the code that is printed beside a QR.",
    "To reply": "A tag on a detective whose reply is awaited. Very short.",
    "Suspect registered": "Read aloud for a shield beside a detective's name.",
    **dict.fromkeys(
        ("With: {card}", "With an evidence card"),
        "Small, under a move's name: the card that you must hold to make it.",
    ),
    "Only with this card in hand.": "Under the button for a Block or a Red Herring.",
    "Choice card {number}: {colour}": "A card's name. {colour} is a colour word on its own.",
    "Match the judge to move 1. The judge moves 1 for each match.": (
        "To match is to pick the same face. Pawns move this many spaces."
    ),
    "The host has been asked about: {names}": "A phone has asked to get these seats back.",
    "{name} discards every card with that back, and draws nothing.": "The colour just named.",
    "Discard the card played, and draw one: {names}": "{names} are those who must do it.",
    "Turn": "A column's heading: the turn's number.",
    "What were you told?": "Asks which answer was given in private.",
}
