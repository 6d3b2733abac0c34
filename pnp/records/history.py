"""What the records know across games: who wins, and what has happened to a card."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from pnp.base.phrases import Phrase
from pnp.records.cards import KeptDeck
from pnp.records.game import Games
from pnp.records.names import folded
from pnp.records.store import Listed, Records, read_deck


class Wins(Struct, frozen=True):
    name: str
    wins: int
    played: int


class Tally(Struct, frozen=True):
    """How often a card had a role, and with which other cards, by label and commonest first."""

    role: str
    times: int
    line: Phrase
    partners: dict[str, int]
    codes: dict[str, str]
    """The code of each partner, by label."""


class CardRecord(Struct, frozen=True):
    games: tuple[Listed, ...]
    """Those it appeared in, newest first."""
    tallies: tuple[Tally, ...]


def wins_table(games: Iterable[Listed]) -> list[Wins]:
    """Finished games only, most wins first. A name is one person in any letter case."""
    spelling: dict[str, str] = {}
    played: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    for game in games:
        if game.summary.over:
            played.update(game.summary.players)
            wins.update(game.summary.winners)
    for name in list(played):
        if (first := spelling.setdefault(folded(name), name)) != name:
            played[first] += played.pop(name)
            wins[first] += wins[name]
    table = [Wins(name, wins[name], times) for name, times in played.items()]
    return sorted(table, key=lambda row: (-row.wins, row.played, row.name))


def remembered_deck(records: Records, code: str) -> KeptDeck | None:
    """The deck of the latest game that had this card in its box."""
    with records.database.reading() as connection, records.decoding():
        for (copy,) in connection.execute(
            "SELECT copy FROM decks WHERE instr(copy, ?) "
            "ORDER BY (SELECT max(id) FROM games WHERE deck = decks.id) DESC",
            (code,),
        ):
            deck = read_deck(copy)
            if code in deck.by_code:
                return deck
    return None


def card_record(records: Records, games: Games, code: str) -> CardRecord:
    totals: Counter[tuple[str, str]] = Counter()
    partners: dict[tuple[str, str], Counter[str]] = {}
    decks: dict[int, KeptDeck] = {}
    codes: dict[str, str] = {}
    with records.database.reading() as connection, records.decoding():
        # CROSS JOIN fixes the order, so each game is one look-up and no index by code is needed.
        rows = connection.execute(
            "SELECT game, kind, deck, role, partner, times FROM games CROSS JOIN appearances "
            "ON game = id AND code = ?",
            (code,),
        ).fetchall()
        for _, kind, deck, role, partner, times in rows:
            totals[kind, role] += times
            if partner:
                if deck not in decks:
                    stored = connection.execute("SELECT copy FROM decks WHERE id = ?", (deck,))
                    decks[deck] = read_deck(stored.fetchone()[0])
                label = decks[deck].label(partner)
                codes[label] = partner
                partners.setdefault((kind, role), Counter())[label] += times
    played = {str(row[0]) for row in rows}
    tallies = (
        Tally(
            role,
            times,
            games[kind].recount(role, times),
            dict(partners.get((kind, role), Counter()).most_common()),
            codes,
        )
        for (kind, role), times in sorted(totals.items())
        if kind in games
    )
    listed = records.games() if played else ()
    return CardRecord(tuple(game for game in listed if game.id in played), tuple(tallies))
