import pytest

from tests.factories import make_duel, make_hero, visit_as


class LiveDuel:
    """A duel on the real server, with a socket open for each player."""

    def __init__(self, server, duel_format="Epic", **columns):
        self.heroes = make_hero(), make_hero("Atreus")
        self.battle = make_duel(duel_format, self.heroes).battle
        type(self.battle).objects.filter(pk=self.battle.pk).update(**columns)
        self.path = self.battle.get_absolute_url()
        self.visitors = [visit_as(server, hero.player) for hero in self.heroes]
        self.one, self.two = self.sockets = [v.socket(self.path) for v in self.visitors]

    def rows(self):
        return list(self.battle.log.order_by("round", "seat").values_list("round", "seat", "move"))

    def experience(self):
        for hero in self.heroes:
            hero.refresh_from_db()
        return [hero.experience for hero in self.heroes]


@pytest.fixture
def live_duel(server):
    duels = []

    def begin(*args, **kwargs):
        duels.append(LiveDuel(server, *args, **kwargs))
        return duels[-1]

    yield begin
    for duel in duels:
        for socket in duel.sockets:
            socket.close()
