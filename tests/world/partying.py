"""A party in the dungeon, through the requests that its members' browsers make."""

from battles.arena import challenges, delve_invitations
from battles.models import Challenge
from dragons.heroes.models import Hero
from tests.battles import offline
from tests.factories import make_hero
from tests.world.delving import Delver
from world import parties
from world.models import Run


class Fellow(Delver):
    def vote(self, door=None):
        place = self.place
        door = place.doors()[0].door if door is None else door
        return self.post(f"/dungeon/{self.pk}/party/open/", depth=place.here.depth, door=door)

    def ask(self, action, **fields):
        return self.post(f"/dungeon/{self.pk}/party/do/{action}/", **fields)

    @property
    def party(self):
        return parties.party_of(self.row.party)


def gather(size=3, adventure_id=0):
    """A party at its entrance, whose way is the same in every test."""
    host, *guests = (make_hero(name) for name in ("Ann", "Bo", "Cy", "Di")[:size])
    code = delve_invitations.issue(host.player, adventure_id, 0).code
    for guest in guests:
        challenges.join(code, guest)
    challenges.start(code, host.player)
    assert Challenge.objects.get(code=code).state == "begun"
    Run.objects.filter(hero__party=code).update(seed="seed")
    return [Fellow(row) for row in Hero.objects.filter(party=code).order_by("pk")]


def walk(party, door=None):
    """All agree on a door, and play out its fight if it has one."""
    for member in party:
        assert member.vote(door).status_code == 200
    return offline.play_out(party[0].match()) if party[0].row.battle_code else None


def approach(party, check):
    """Go to the first room with a door to one that passes the check, and return that door."""
    door = party[0].approach(check)
    for member in party[1:]:
        member.descend_to(party[0].run.depth, party[0].run.door)
    return door
