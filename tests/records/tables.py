"""A small Faces deck and a game on it, for the tests of scorekeeping."""

import os
import subprocess
import sys
from pathlib import Path

from pnp.deck.codes import card_code
from pnp.deck.load import load_deck
from pnp.games.faces import verbs
from pnp.games.faces.game import GAME
from pnp.records.cards import keep_deck
from pnp.records.store import UNGUARDED
from pnp.table.forms import Form

PNP = [sys.executable, "-m", "pnp"]
PAWNS = ("blue", "orange", "green", "yellow", "pink", "sky", "purple", "black")
SYMBOLS = ("circle", "square", "triangle", "star", "heart", "diamond", "moon", "cross")
SIX_MEN = ",".join(f"male-{n}" for n in range(1, 7))


def code(card_id):
    return card_code("party", card_id)


def write_deck(folder=Path("party")):
    tables = {
        name: "id,title\n" + "".join(f"{name}-{n},{title} {n}\n" for n in range(1, 10))
        for name, title in (("male", "Man"), ("female", "Woman"), ("animal", "Beast"))
    }
    tables["impressions"] = "id,text\nsnores,Snores at the opera\nhoards,Hoards the biscuits\n"
    tables["choice"] = "id,player,number,pawn,symbol,colour\n" + "".join(
        f"choice-{player}-{n},{player},{n},{pawn},{symbol},#0072b2\n"
        for player, (pawn, symbol) in enumerate(zip(PAWNS, SYMBOLS, strict=True), 1)
        for n in range(1, 7)
    )
    manifest = 'format = 1\nid = "party"\ntitle = "Party"\nlanguage = "en"\ngame = "faces"\n'
    folder.mkdir()
    for name, table in tables.items():
        (folder / f"{name}.csv").write_text(table, encoding="utf-8")
        manifest += f'[[sets]]\nname = "{name}"\ncards = "{name}.csv"\n'
    (folder / "deck.toml").write_text(manifest, encoding="utf-8")
    return folder


def party_deck():
    folder = Path("party")
    return keep_deck(load_deck(str(folder if folder.exists() else write_deck(folder))))


def start(records, names="Ada Bo Cy Di", **options):
    deck, players = party_deck(), names.split()
    return records.start(GAME, deck, players, first=players[0], **options)


def lineup(records, picks, guard=UNGUARDED, **cards):
    return records.enter(GAME, None, lambda game: verbs.lineup(game, picks.split(), **cards), guard)


def vote(records, name, pick, seen=None):
    """A secret pick from this player's phone, which was showing the version `seen`."""

    def entry(play):
        fields = {"pick": (pick or "",), "version": (str(play.version if seen is None else seen),)}
        return verbs.vote(play, Form(fields, seat=name))

    return records.enter(GAME, None, entry).play


def in_process(*arguments, **options):
    """Run pnp as a program of its own."""
    environment = {**os.environ, "PNP_DEBUG": ""}
    return subprocess.run(
        [*PNP, *arguments], capture_output=True, encoding="utf-8", env=environment, **options
    )
