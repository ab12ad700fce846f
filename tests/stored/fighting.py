"""Filling a world with fights of every kind, each left at some point of its course."""

import itertools
import time
from functools import cache
from random import Random

from django.db import transaction
from msgspec.structs import replace

from battles.live.writer import Job, store
from battles.modes import delves, duels, spars
from battles.records import Row
from dragons.catalog import models, snapshot
from dragons.heroes import accounts
from dragons.heroes.models import Player
from dragons.heroes.store import LoadedHero
from dragons.rules.ai import DIFFICULTIES
from dragons.rules.combat import engine
from dragons.rules.combat.fight import TIMEOUT, Pick, legal_moves
from dragons.rules.content import offered
from dragons.rules.dice import SeededDice
from dragons.rules.heroes import gear
from dragons.rules.heroes.vitals import restored
from dragons.rules.simulate.veterans import veteran
from tests.battles import offline
from tests.factories import make_raid
from tests.world.delving import Delver
from world import daily

random, numbers = Random(0), itertools.count(1)
DEPTHS = (1, 3, 6, 9, 9, 12, 15, 19, 19, 23, 26, 29, 29, 34, 39, 45, 49, 59, 69, 79)


@cache
def career(hero_class, level, variant):
    return veteran(hero_class, level, snapshot.current(), variant)


def recruit(level=None):
    """A hero with the gear and picks of a run to this level, some of it about to break."""
    catalog, number = snapshot.current(), next(numbers)
    hero_class = random.choice(offered(catalog.classes))
    row = accounts.create_hero(
        Player.objects.create_user(f"Player {number}"), f"Hero {number}", hero_class
    )
    if level:
        hero, held = career(hero_class, level, number % 2), LoadedHero(row)
        rare = [item for item in offered(catalog.items) if item.bonuses.leech + item.bonuses.thorns]
        if number % 3 == 0:
            hero, _ = gear.put_on(hero, gear.brand_new(random.choice(rare)))
        potions = [gear.brand_new(item) for item in offered(catalog.items) if item.type == "potion"]
        worn = [replace(o, durability=min(o.durability, random.randint(1, 12))) for o in hero.worn]
        items = (*worn, *random.sample(potions, 2))
        held.hero = restored(replace(hero, name=row.name, items=items), 100, 100)
        held.save()
    return row


def any_pick(match, seat):
    fight = match.fight
    if fight.forgiving and random.random() < 0.05:
        return Pick(TIMEOUT)
    moves = fight.fighters[seat].moves
    staying = [i for i in legal_moves(fight, seat) if i < 0 or moves[i].name != "flee"]
    move = random.choice(staying or legal_moves(fight, seat))
    attacks = move >= 0 and moves[move].attacks
    return Pick(move, random.choice(fight.foes(seat) if attacks else fight.allies(seat)))


def log(match, picks):
    pk, number = match.battle.pk, match.fight.round
    rows = [Row(pk, number, s, pick.move, pick.target, time.time()) for s, pick in picks.items()]
    match.take(store([Job(pk, rows, print)])[0])


def advance(match):
    """Play some rounds. Most fights are left running, and some with only a few picks made."""
    may_end = random.random() < 0.08
    for _ in range(200 if may_end else random.choice((0, 2, 3, 5, 8, 12, 30, 30))):
        fight, intents = match.fight, match.intents()
        picks = {seat: intents.get(seat) or any_pick(match, seat) for seat in fight.alive()}
        after, _ = engine.play(fight, picks, SeededDice(match.battle.seed, fight.round))
        if after.outcome and not may_end:
            break
        log(match, picks)
        if match.over:
            offline.finish(match)
            return
    if len(waiting := match.waiting()) > 1 and random.random() < 0.4:
        early = random.sample(waiting, random.randrange(1, len(waiting)))
        log(match, match.intents() | {seat: any_pick(match, seat) for seat in early})


def delve(row, depth):
    delver = Delver(row, seed=f"seed {row.pk}")
    delver.descend_to(depth)
    doors = delver.place.doors()
    door = random.choice([room.door for room in doors if room.enemies])
    delves.open_door(delver.player, delver.pk, depth, door)
    return delver.match()


@transaction.atomic
def start_fights():
    """Halfway through, the host edits the catalog, which earlier fights and the daily ignore."""
    for _ in range(2):
        formats = offered(snapshot.current().formats)
        for duel_format, level in itertools.product(formats, (None, None, 4, 6, 6, 9, 9, 12)):
            advance(duels.start_duel([recruit(level).pk, recruit(level).pk], duel_format.id))
        for difficulty, format_id in itertools.product(DIFFICULTIES, (0, *(f.id for f in formats))):
            hero = recruit(random.choice((None, 5, 9)))
            advance(spars.start_spar(hero.pk, difficulty, format_id))
        for depth in DEPTHS * 3:
            advance(delve(recruit(3 + depth // 4), depth))
        for depth in (1, 2, 4, 6):
            advance(delve(daily.start(recruit().player).hero, depth))
        elders = models.Monster.objects.filter(role="elder")
        for elder, size, level in itertools.product(list(elders), (2, 3, 4), (None, 7)):
            elders.update(retired=True)
            elder.save()
            advance(make_raid(*(recruit(level) for _ in range(size))))
        elders.update(retired=False)
        edits = {"sword attack": "shock", "quick shot": "burn", "fireball": "", "gnaw": "chill"}
        for name, status in edits.items():
            move = models.Move.objects.get(name=name)
            move.status, move.status_chance = status, 40 if status else 100
            move.save()
