"""Games of Face Crime for tests: short ones by hand, and whole ones played with real cards."""

import random
from functools import cache

from msgspec.structs import replace

from pnp.deck.load import load_deck
from pnp.games.crime import events
from pnp.games.crime.box import read_box
from pnp.games.crime.rules import apply, start
from pnp.games.crime.setup import Evidence, Setup, Suspect
from pnp.records.cards import keep_deck

SUSPECTS = {"fox": "hat key", "hen": "hat", "owl": "key boots", "pig": ""}


def small_game(*entries, names="ABC", private=False):
    setup = Setup(
        tuple(names),
        names[0],
        private,
        tuple(Suspect(s, s, s.title(), tuple(traits.split())) for s, traits in SUSPECTS.items()),
        tuple(Evidence(t, t, t.title(), f"Any {t}?", t) for t in ("hat", "key", "boots")),
    )
    return played(start(setup), *entries)


def played(state, *entries):
    for entry in entries:
        state = apply(state, entry)
    return state


@cache
def bundled_deck():
    return load_deck("face-crime")


class RealTable:
    """Detectives who hold real cards and tell the truth, knowing nothing of pnp's rules."""

    def __init__(self, seed, count, private):
        self.random = random.Random(seed)
        deck = bundled_deck()
        self.names = tuple(f"D{seat}" for seat in range(count))
        self.setup = read_box(keep_deck(deck), self.names, self.names[0], private)
        self.secret, self.locker, self.discards, self.hand = {}, {}, {}, {}
        self.out, self.phones = set(), set()
        for name in self.names:
            self.secret[name] = self.random.choice(deck.cards_of("suspects"))
            self.locker[name] = []
            self.hand[name] = []
            self.discards[name] = [
                card
                for card in deck.cards()
                for _ in range(card.count)
                if card is not self.secret[name]
            ]
            self.refill(name)

    def draw(self, name):
        if not self.locker[name]:
            self.locker[name], self.discards[name] = self.discards[name], []
            self.random.shuffle(self.locker[name])
        self.hand[name].append(self.locker[name].pop())

    def refill(self, name):
        while len(self.hand[name]) < 5:
            self.draw(name)

    def discard(self, name, card):
        self.hand[name].remove(card)
        self.discards[name].append(card)

    def reacts(self, name, action):
        held = [card for card in self.hand[name] if card.fields.get("action") == action]
        if not held or self.random.random() < 0.4:
            return False
        self.discard(name, held[0])
        self.draw(name)
        return True

    def shown(self, name):
        return tuple(card.id for card in self.hand[name] if card.set == "suspects")

    def turn(self, name):
        card = self.random.choice(self.hand[name])
        self.discard(name, card)
        move = self.effect(name, card)
        if move == events.Replenish():
            self.refill(name)
        else:
            self.draw(name)
        return move

    def effect(self, name, card):
        others = [each for each in self.names if each != name and each not in self.out]
        target = self.random.choice(others)
        action = card.fields.get("action")
        if card.set == "evidence":
            truth = card.fields["trait"] in self.secret[target].fields["traits"].split()
            answer = "herring" if self.reacts(target, "red-herring") else "yes" if truth else "no"
            return events.Ask(target, card.id, answer)
        if action == "full-cooperation":
            blocking = tuple(each for each in others if self.reacts(each, "block"))
            showing = [each for each in (name, *others) if each not in blocking]
            saw = tuple((each, suspect) for each in showing for suspect in self.shown(each))
            return events.Cooperate(saw, blocking)
        if action in (None, "block", "red-herring"):
            return events.Discard()
        blocked = self.reacts(target, "block")
        if action in ("fair-play", "interrogate"):
            kind = events.Fair if action == "fair-play" else events.Interrogate
            return kind(target, () if blocked else self.shown(target), blocked)
        if action == "foul-play":
            return self.foul(target, blocked)
        if self.random.random() < 0.3:
            return events.Replenish(target if blocked else None)
        suspect = self.random.choice(self.setup.suspects).id
        right = suspect == self.secret[target].id
        if right and not blocked:
            self.out.add(target)
        verdict = "blocked" if blocked else "right" if right else "wrong"
        return events.Accuse(target, suspect, verdict)

    def foul(self, target, blocked):
        colour = self.random.choice(events.FOUL_COLOURS)
        if blocked:
            return events.Foul(target, colour, blocked=True)
        lost = [card for card in self.hand[target] if card.fields["back"] == colour]
        for card in lost:
            self.discard(target, card)
        if not self.hand[target]:
            self.out.add(target)
        return events.Foul(target, colour, len(lost))

    def reaction(self, name, move):
        """What a detective sends from their phone; one who has registered sends no answer."""
        if name in events.blockers(move):
            return events.React(name, "block")
        said = getattr(move, "answer", None) or getattr(move, "verdict", None)
        if said == "herring":
            return events.React(name, "herring")
        saw = tuple(suspect for who, suspect in events.sightings(move) if who == name)
        reaction = events.React(name, count=getattr(move, "count", None), saw=saw)
        if said and name not in self.phones:
            return replace(reaction, answer=said in ("yes", "right"))
        return reaction
