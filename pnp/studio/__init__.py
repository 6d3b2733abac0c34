"""The browser front for making and printing decks."""
