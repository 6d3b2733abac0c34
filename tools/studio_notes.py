"""What a translator of the studio needs to know that the English does not say."""

_TAB = "A tab of the studio. One short word."
_ROLE = "What a column of the table of cards is for."
_LAYER = "A type of layer in a card's layout."
_LOOK = "The name of a ready-made design for cards."
_FILE = "The name of one of the PDFs."
_FILTER = "A filter for translations."

NOTES = {
    "Cards": f"{_TAB} Also the PDF of the cards.",
    "Photos": _TAB,
    "Layout": f"{_TAB} Where a card's design is edited.",
    "Translate": f"{_TAB} A verb, also on a button.",
    "Print": f"{_TAB} A verb, also on a button.",
    "Play": f"{_TAB} A verb: to play the game.",
    "All decks": "A link back to the first page. A deck is a whole game's cards.",
    "Set": "A noun: a pile of cards in a deck that look alike.",
    "Grid": "A view: the cards as pictures, side by side.",
    "Table": "A view: the cards as rows of a spreadsheet. Not the table that people sit at.",
    "Front": "The front of a card.",
    "Back": "The back of a card. Not 'go back'.",
    "Copy": "A button: duplicate this card.",
    "Copies": "How many of this card to print.",
    "Name": "A noun: of a person in a photo, or of a set.",
    "More": "Opens further settings.",
    "Open": "A button: open a PDF.",
    "Export": "A heading over other kinds of file to make.",
    "Saved": "Shown once a change has been saved.",
    "Look": "A noun: a ready-made design for cards.",
    "Rotate": "A button: give a photo or a card a quarter turn.",
    "Raise": "A button: move a layer in front of the next.",
    "Lower": "A button: move a layer behind the next.",
    "Longest text": "A button: show the card that has the most words.",
    "Insert a field": "A field is a column of the table, whose cell each card then shows.",
    "Place, in mm or %": "A heading: where a layer lies on the card. 'Place' is a noun.",
    "Edition": "Which box of a game to print: the whole one, or a smaller one.",
    "Make your own edition": "Your own version of a game, with your photos and jokes.",
    "As many as the edition is for": "The usual choice for the number of players. Keep it short.",
    "Our {game}": "The suggested name of a family's edition: 'Our Faces'.",
    "Print their names": "Whether the names of the people in the photos go on their cards.",
    "Keep the game's own cards": "Whether an edition keeps the original cards beside its own.",
    "Still right": "A button: this translation still suits an original that has changed.",
    "{done} of {total}": "Progress, or a place in a row: '3 of 40'.",
    "Row {number}": "A row of a spreadsheet.",
    "Start the table": "The table is pnp's scorekeeper for phones and a TV.",
    "Numbers": f"{_ROLE} Short figures such as cost and attack.",
    "Flavour text": f"{_ROLE} A line in italics that sets the mood.",
    **dict.fromkeys(("Title", "Subtitle", "Details"), _ROLE),
    **dict.fromkeys(("Text", "Picture"), f"{_ROLE} {_LAYER}"),
    **dict.fromkeys(("Line", "Star", "Pattern", "Group", "Icon"), _LAYER),
    **dict.fromkeys(("Plain", "Trading card", "Flash card"), _LOOK),
    "Party": f"{_LOOK} For party games.",
    "Trivia": f"{_LOOK} For quiz questions.",
    "Tokens": f"{_LOOK} Round counters for a board game.",
    **dict.fromkeys(("Fronts", "Backs", "Boards", "Rules", "Box"), _FILE),
    **dict.fromkeys(("Missing", "Out of date", "Too long"), _FILTER),
    "All": "All the translations, or all the sets.",
}
