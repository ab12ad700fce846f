import pytest

from battles import finisher, timekeeper
from battles.models import Night
from battles.nights import actions, director
from battles.nights.state import State
from dragons.rules.combat.fight import Outcome
from dragons.web import attendance
from tests.factories import format_id, make_hero


class Evening:
    """A night with no server. Its players count as there until they go `away`."""

    def __init__(self, kind, size, **terms):
        self.players, self.there = [make_hero().player for _ in range(size)], set()
        self.host = self.players[0]
        usual = {"format_id": format_id("Arena"), "clock": 30, "games": 1, "minutes": 10}
        self.code = actions.create(self.host, usual | {"kind": kind} | terms).code
        self.page = f"/nights/{self.code}/"
        for player in self.players:
            self.come(player)

    def come(self, player):
        self.there.add(player.pk)
        actions.join(self.code, player)
        return player

    def away(self, *players):
        self.there -= {player.pk for player in players}

    def start(self):
        actions.start(self.code, self.host)
        return self

    @property
    def night(self):
        return Night.objects.get(code=self.code)

    @property
    def state(self):
        return State(self.night)

    def entrant(self, player):
        return self.state.by_player[player.pk]

    def bout(self, player):
        return self.state.bout_of.get(self.entrant(player).pk)

    def foe(self, player):
        bout = self.bout(player)
        return (bout.two if bout.one.player == player else bout.one).player

    def fighting(self):
        return [bout for bout in self.state.open_bouts if bout.battle]

    def win(self, player):
        bout = self.bout(player)
        self.finish(bout, Outcome("surrender", int(bout.two.player == player)))

    def finish(self, bout, outcome):
        finisher.cut_short(bout.battle, outcome)
        director.advance(self.code)

    def places(self):
        return [self.entrant(player).place for player in self.players]


@pytest.fixture
def evening(db, monkeypatch):
    """`evening.wait(seconds)` moves the time on, and lets the sweeper look."""
    made, now = [], timekeeper.now

    def make(kind="knockout", size=2, **terms):
        made.append(Evening(kind, size, **terms))
        return made[-1]

    def wait(seconds):
        make.waited += seconds
        director.advance_all(timekeeper.now())

    make.wait, make.waited = wait, 0
    monkeypatch.setattr(timekeeper, "now", lambda: now() + make.waited)
    monkeypatch.setattr(attendance, "is_away", lambda at: all(at[1] not in e.there for e in made))
    return make
