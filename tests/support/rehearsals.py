"""Museum games played straight on a table's rules, with no store or server."""

import time

import msgspec

from games.engine import moves
from games.engine.state import Options
from tabletop.core import logs
from tabletop.core.rules import playing
from tabletop.core.table import GameSpec, Person, Playlist, Seat, Table
from tabletop.models import GameRecord
from tabletop.results.archive import archive

RELEASE = "rehearsal"


def seat_for(number, user=None, device=""):
    person = Person(f"Secret name {number}", user and user.pk, bool(user and user.is_pupil))
    return Seat(number, device or f"device-{number}", (person,))


class Rehearsal:
    def __init__(
        self, museum, *seats, case="grand-opening", seed="seed", release=RELEASE, **options
    ):
        spec = GameSpec("museum", release, Options(case, **options), "A case", seed=seed)
        table = Table("CODE", Playlist((spec,), "A case"), "run", seats=seats or (seat_for(0),))
        self.now = time.time() - 3600
        self.table = playing.deal(table, museum, self.now)

    @property
    def state(self):
        return self.table.game.state

    @property
    def culprit(self):
        return self.state.deal.culprits[0].slug

    def wait(self, seconds):
        self.now += seconds
        self.table = playing.catch_up(self.table, self.now)

    def play(self, move, seat=0):
        self.table = playing.play(self.table, seat, move, self.now)

    def search(self, wrong=0, seconds=10):
        """Dial the scene with so many dials one face out, and check it."""
        operator = self.state.operator.seat
        self.wait(seconds)
        for index, (shape, variant, _) in enumerate(self.state.hidden):
            self.play(moves.Dial(shape, variant % 5 + 1 if index < wrong else variant), operator)
        self.play(moves.Check(), operator)
        self.wait(2.1)

    def clue(self, colour):
        self.search()
        self.play(moves.TakeClue(colour))

    def arrest(self, suspect=None):
        for member in self.state.crew[:2]:
            self.play(moves.Arrest(suspect or self.culprit), member.seat)

    @property
    def entries(self):
        return [bytes(entry) for entry in self.table.unlogged]

    @property
    def steps(self):
        return list(logs.steps("museum", [msgspec.json.decode(e) for e in self.entries]))

    def archive(self):
        archive(self.table.code, self.table.unarchived[0], self.entries)
        return GameRecord.objects.get(id=self.table.game.id)
