"""A player in the dungeon, through the same requests that their browser makes."""

from html import unescape

from django.test import Client

from battles.match import load
from battles.models import Battle
from dragons.catalog import snapshot
from dragons.heroes import store
from dragons.heroes.models import Hero, Possession
from tests.battles import offline
from tests.factories import make_hero, named
from world import runs
from world.models import Room, Run, Stall
from world.place import Place

MIGHTY = {"experience": 10**7, "health": 2000, "strength": 150}


def words(response):
    return unescape(response.content.decode())


class Delver:
    def __init__(self, row=None, seed="seed", adventure=None, **numbers):
        row = row or make_hero(**numbers)
        self.pk, self.player, self.client = row.pk, row.player, Client()
        self.client.force_login(self.player)
        if not (row.edition_id or row.party):
            runs.start(self.player, self.pk, adventure_id=adventure.pk if adventure else 0)
            Run.objects.filter(pk=self.pk).update(seed=seed)

    @property
    def row(self):
        return Hero.objects.get(pk=self.pk)

    @property
    def catalog(self):
        return snapshot.edition(self.row.edition_id)

    @property
    def hero(self):
        return store.load(self.row, self.catalog)

    @property
    def run(self):
        return Run.objects.get(pk=self.pk)

    @property
    def place(self):
        return Place(self.run, self.catalog)

    @property
    def counter(self):
        """The address of the shop of the clerk at the entrance."""
        clerk = Stall.objects.filter(run=self.pk).earliest("pk").clerk_id
        return f"/dungeon/{self.pk}/shop/{clerk}/"

    def set(self, **numbers):
        Hero.objects.filter(pk=self.pk).update(**numbers)

    def give(self, name, slot="", durability=None):
        item = named(self.catalog.items, name)
        left = item.durability if durability is None else durability
        return Possession.objects.create(
            hero_id=self.pk, item_id=item.id, slot=slot, durability=left
        ).pk

    def owned(self, name):
        return [owned for owned in self.hero.items if owned.item.name == name]

    def page(self, path=None):
        response = self.client.get(path or f"/dungeon/{self.pk}/", follow=True)
        assert response.status_code == 200
        return words(response)

    def post(self, path, **fields):
        return self.client.post(path, fields, headers={"HX-Request": "true"})

    def do(self, action, **fields):
        return self.post(f"/dungeon/{self.pk}/do/{action}/", **fields)

    def trade(self, name, **fields):
        return self.post(f"{self.counter}do/{name}/", **fields)

    def open(self, door=None):
        place = self.place
        door = place.doors()[0].door if door is None else door
        return self.post(f"/dungeon/{self.pk}/open/", depth=place.here.depth, door=door)

    def match(self):
        return load(Battle.objects.get(code=self.row.battle_code))

    def walk(self, door=None):
        """Through a door, and through its fight if it has one."""
        self.open(door)
        return offline.play_out(self.match()) if self.row.battle_code else None

    def flee(self, match=None):
        match = match or self.match()
        offline.play(match, len(match.setup.fighters[0].moves) - 1)
        return offline.finish(match)

    def descend_to(self, depth, lane=0):
        """Lay a chain of cleared rooms down to this depth."""
        run, chain = self.run, [self.place.here]
        for deeper in range(run.depth + 1, depth + 1):
            chain.append(
                Room(
                    run=run, previous=chain[-1], depth=deeper, door=lane, kind="fight", cleared=True
                )
            )
        Room.objects.bulk_create(chain[1:])
        Run.objects.filter(pk=self.pk).update(depth=depth, door=chain[-1].door)

    def approach(self, check):
        """Go to the first room with a door to one that passes the check, and return that door."""
        route, top = self.place.route, self.run.depth
        for depth in range(top, top + 200):
            for lane in (0, 3) if depth > top else (self.run.door,):
                for room in filter(check, route.doors(depth, lane)):
                    self.descend_to(depth, lane)
                    return room.door
        raise AssertionError("There is no such room.")
