"""Everyone else in a world: players, their finished battles, and their runs."""

import random
import uuid
from datetime import timedelta
from itertools import pairwise

from django.utils import timezone

from battles.models import Battle, LogRow, Result, Standing
from battles.models.battle import new_code
from dragons.heroes.models import Hero, Player
from dragons.heroes.names import skeletons
from dragons.web.rows import insert
from world.models import Daily, Room, Run

ROWS_AT_ONCE = 2000


def _insert(model: type[Battle | LogRow | Result | Room], columns: str, rows: list[object]) -> None:
    insert(model, columns.split(), rows)


def add_players(count: int, model: Hero) -> list[Hero]:
    """A tenth of them are online, and all are rated."""
    now, names = timezone.now(), [f"Crowd {number}" for number in range(count)]
    players = Player.objects.bulk_create(
        Player(name=name, **skeletons(name), password="-", seen=now + timedelta(hours=1))
        if number % 10 == 0
        else Player(name=name, **skeletons(name), password="-", seen=now - timedelta(days=1))
        for number, name in enumerate(names)
    )
    Standing.objects.bulk_create(
        Standing(player=player, rating=(rating := random.gauss(1500, 200)), score=rating - 200)
        for player in players
    )
    numbers = {"hero_class_id": model.hero_class_id, "experience": 500, "health": 0, "mana": 0}
    return Hero.objects.bulk_create(
        Hero(player=p, name=p.name, died=now, **numbers) for p in players
    )


def add_battles(count: int, heroes: list[Hero], regular: Player) -> None:
    """Copies of a finished duel, with its log. The regular fought one in fifty."""
    columns = [field.attname for field in Battle._meta.concrete_fields]
    model = Battle.objects.filter(finished=True).values(*columns)[0]
    log = list(LogRow.objects.filter(battle=model["id"]).values_list("round", "seat", "move"))
    first = Battle.objects.latest("id").pk + 1
    for start in range(first, first + count, ROWS_AT_ONCE):
        keys = range(start, min(start + ROWS_AT_ONCE, first + count))
        copies = [(model | {"id": key, "code": new_code()}).values() for key in keys]
        _insert(Battle, " ".join(columns), list(copies))
        _insert(
            LogRow,
            "battle_id round seat move target at",
            [(k, *row, -1, 0) for k in keys for row in log],
        )
        results: list[object] = []
        for key in keys:
            one, two = (hero.player_id for hero in random.sample(heroes, 2))
            results += [(regular.pk if key % 50 == 0 else one, key, "won", 0, 1500 + key % 97)]
            results += [(two, key, "lost", 0, 1500)]
        _insert(Result, "player_id battle_id verdict gained rating", results)


def add_runs(rooms: int, heroes: list[Hero]) -> None:
    """A finished run for each hero, one in ten a daily, with this many rooms in all."""
    today, mean = Daily.objects.latest("day"), max(1, rooms // len(heroes))
    made = Run.objects.bulk_create(
        Run(
            hero=hero,
            player_id=hero.player_id,
            daily=None if number % 10 else today,
            depth=random.randint(1, 2 * mean - 1),
            ended=hero.died,
            killer="A rat",
        )
        for number, hero in enumerate(heroes)
    )
    columns = "id run_id previous_id depth door kind cleared closed blessing news"
    for run in made:
        keys = [None, *(uuid.uuid4().hex for _ in range(run.depth))]
        chain = enumerate(pairwise(keys), 1)
        path = [
            (key, run.pk, last, at, 0, "fight", True, False, "", "[]") for at, (last, key) in chain
        ]
        _insert(Room, columns, list(path))
