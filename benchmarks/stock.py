"""Filling an empty world for a benchmark, in a process that has Django set up."""

import json
from collections import defaultdict
from itertools import cycle
from typing import Any

from django.db import connection, transaction
from django.urls import reverse

from battles.arena import challenges, delve_invitations
from battles.modes import spars
from benchmarks import crowd, tour
from benchmarks.people import PARTY_SIZE
from dragons.catalog import snapshot
from dragons.heroes import accounts
from dragons.heroes.models import Hero, Player
from dragons.rules.ai import DIFFICULTIES
from dragons.rules.content import offered
from dragons.site.prepare import prepare
from world import parties

DEEP = 10_000


def stock(players: int, battles: int, rooms: int, samples: int) -> None:
    """Print the requests to time, as JSON: a name, a session, and addresses with their forms."""
    prepare()
    connection.cursor().execute("PRAGMA cache_size = -1000000")
    asks: list[tuple[str, str, bool, list[Any]]] = []
    with transaction.atomic():
        player, pages = tour.players_pages("Testino")
        hero, session = Hero.objects.get(pk=player.hero_id or 0), tour.session_of(player)
        asks.append(("page: first page", "", False, [("/", None)]))
        asks += [(f"page: {name}", session, False, [(path, None)]) for name, path in pages.items()]
        fragments = tour.fragments(pages, hero).items()
        asks += [(f"fragment: {name}", session, True, some) for name, some in fragments]
        for depth in (10, DEEP):
            delver = tour.recruit(f"Delver at {depth}")
            session, run = tour.session_of(delver.player), tour.delve(delver, depth)
            for name, path in tour.dungeon_pages(run).items():
                asks.append((f"depth {depth}: {name}", session, False, [(path, None)]))
            opener = Player.objects.create_user(f"Opener at {depth}")
            doors = [tour.door_to_a_fight(opener, depth) for _ in range(samples)]
            asks.append((f"depth {depth}: open a door", tour.session_of(opener), True, doors))
        session = tour.session_of(Player.objects.create_superuser("Host"))
        asks += [
            (f"admin: {n}", session, False, [(p, None)]) for n, p in tour.admin_pages().items()
        ]
        others = crowd.add_players(players, hero)
        crowd.add_battles(battles, others, player)
        crowd.add_runs(rooms, others)
    print(json.dumps(asks))


def _party(friends: list[Hero]) -> list[Hero]:
    """The fresh heroes with which these set out together."""
    host = friends[0].player
    code = delve_invitations.issue(host, 0, 0).code
    for friend in friends[1:]:
        challenges.join(code, friend)
    challenges.start(code, host)
    return parties.living(code)


def people(roles: dict[str, int]) -> None:
    """Print, as JSON, so many players for each role: a session, and the page where they begin."""
    prepare()
    catalog = snapshot.current()
    classes, made = cycle(offered(catalog.classes)), defaultdict(list)
    arena, difficulties = offered(catalog.formats)[0].id, cycle(DIFFICULTIES)

    def recruit(role: str) -> Hero:
        name = f"{role.replace('_', ' ').title()} {Player.objects.count()}"
        return accounts.create_hero(Player.objects.create_user(name), name, next(classes))

    def seat(role: str, hero: Hero, path: str) -> None:
        made[role].append((tour.session_of(hero.player), path))

    with transaction.atomic():
        for role, count in roles.items():
            for _ in range(count // {"duelling": 2, "in_a_party": PARTY_SIZE}.get(role, 1)):
                hero = recruit(role)
                if role == "in_a_party":
                    for member in _party([hero, *(recruit(role) for _ in range(PARTY_SIZE - 1))]):
                        seat(role, member, reverse("room", args=[member.pk]))
                    continue
                if role == "duelling":
                    path = tour.duel(hero, foe := recruit(role), 0).battle.get_absolute_url()
                    seat(role, foe, path)
                elif role == "sparring":
                    spar = spars.start_spar(hero.pk, next(difficulties), arena)
                    path = spar.battle.get_absolute_url()
                elif role in ("delving", "shopping"):
                    pages = tour.dungeon_pages(tour.delve(hero, 2))
                    path = pages["room" if role == "delving" else "shop"]
                else:
                    path = reverse("arena")
                seat(role, hero, path)
    print(json.dumps(made))
