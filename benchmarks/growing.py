"""Playing in an empty world for the `storage` benchmark, in a process that has Django set up."""

import time
from collections.abc import Callable
from datetime import timedelta
from random import Random
from unittest import mock

from django.db import connection, transaction
from msgspec.structs import replace

from battles import finisher, packing, tidying
from battles.arena import challenges
from battles.live.writer import Job, store
from battles.match import Match, load
from battles.models import Battle
from battles.modes import delves
from battles.records import Row
from benchmarks import tour
from dragons.catalog import snapshot
from dragons.catalog.models import HeroClass, Revision
from dragons.heroes import accounts
from dragons.heroes.models import Hero, Player
from dragons.heroes.store import LoadedHero
from dragons.rules.combat.fight import Pick, legal_moves
from dragons.rules.content import offered
from dragons.rules.heroes.vitals import restored
from dragons.rules.simulate.veterans import veteran
from dragons.site.prepare import prepare
from world import daily, runs

AT_ONCE = 50
WARM_UP = 2  # Waves. The first make the room that every later one uses again.
LEVELS = (4, 6, 8, 10)
DEPTH_A_LEVEL = 2
TOUGH = 10_000  # Health.

random = Random(0)


def _size() -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return int(cursor.fetchone()[0])


def _growth(waves: int, wave: Callable[[], int]) -> int:
    """Bytes for each thing done, where a wave gives how many it did."""
    marks, done = [], 0
    for _ in range(WARM_UP + waves):
        with transaction.atomic():
            done += wave()
        for step in (packing.pack_some, tidying.remove_some):
            while step(time.time() + 2 * packing.REST_SECONDS):
                pass
        marks.append((_size(), done))
    (size, done), (last_size, last_done) = marks[WARM_UP - 1], marks[-1]
    return (last_size - size) // (last_done - done)


def _attack(match: Match, seat: int) -> Pick:
    moves, legal = match.setup.fighters[seat].moves, legal_moves(match.fight, seat)
    return Pick(random.choice([i for i in legal if i >= 0 and moves[i].attacks] or legal))


def _play_out() -> int:
    """Play every running battle, a round of each in turn."""
    matches = list(map(load, Battle.objects.filter(finished=False)))
    while running := [match for match in matches if not match.over]:
        for match in running:
            picks = {seat: _attack(match, seat) for seat in match.fight.alive()} | match.intents()
            pk, number, seal = match.battle.pk, match.fight.round, match.seal(picks)
            rows = [
                Row(pk, number, s, p.move, p.target, time.time(), seal) for s, p in picks.items()
            ]
            match.take(store([Job(pk, rows, print)])[0])
            if match.fight.outcome:
                finisher.finish(match, match.fight.outcome)
    return len(matches)


def _recruit(name: str, number: int) -> Hero:
    classes = offered(snapshot.current().classes)
    player = Player.objects.create_user(f"{name} {number}")
    return accounts.create_hero(player, name, classes[number % len(classes)])


def duel_bytes(waves: int) -> int:
    """Rated Arena duels, each from a challenge link."""
    arena = offered(snapshot.current().formats)[0].id
    heroes = [_recruit("Duellist", number) for number in range(2 * AT_ONCE)]

    def wave() -> int:
        random.shuffle(heroes)
        for host, guest in zip(heroes[:AT_ONCE], heroes[AT_ONCE:], strict=True):
            challenges.join(challenges.issue(host, format_id=arena).code, guest)
        return _play_out()

    return _growth(waves, wave)


def dungeon_fight_bytes(waves: int) -> int:
    """Heroes with the gear and picks of a run, and health to spare, who leave all loot lying."""
    catalog, heroes = snapshot.current(), {}
    careers = [veteran(c, level, catalog, 0) for c in offered(catalog.classes) for level in LEVELS]
    HeroClass.objects.update(hp=TOUGH)
    Revision.bump()
    for number in range(AT_ONCE):
        row, career = _recruit("Delver", number), careers[number % len(careers)]
        Hero.objects.filter(pk=row.pk).update(hero_class=career.hero_class.id)
        tour.delve(row, DEPTH_A_LEVEL * career.level)
        heroes[row.pk] = replace(career, items=tuple(replace(o, id=0) for o in career.items))

    def wave() -> int:
        for row in Hero.objects.filter(pk__in=heroes, died=None):
            loaded = LoadedHero(row)
            own = replace(heroes[row.pk], hero_class=loaded.hero.hero_class)
            loaded.hero = restored(own, 100, 100)
            loaded.save()
            place = runs.place_of(loaded)
            door = max(place.doors(), key=lambda room: room.kind == "fight")
            delves.open_door(row.player, row.pk, place.here.depth, door.door)
        return _play_out()

    return _growth(waves, wave)


def daily_bytes(waves: int) -> int:
    """A new day, and the hero and first room of the one player who sets out on it."""
    player, day = Player.objects.create_user("Early riser"), daily.today()

    def wave() -> int:
        nonlocal day
        for _ in range(AT_ONCE // 10):
            with mock.patch.object(daily, "today", return_value=(day := day + timedelta(days=1))):
                daily.start(player)
        return AT_ONCE // 10

    return _growth(waves, wave)


def measure(waves: int) -> dict[str, int]:
    """Each starts from a file with no unused pages, which would hide its growth."""
    prepare()
    report = {}
    for measured in (duel_bytes, dungeon_fight_bytes, daily_bytes):
        connection.cursor().execute("VACUUM")
        report[measured.__name__] = measured(waves)
    return report
