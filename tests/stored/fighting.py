"""Filling a world with fights of every kind, each left at some point of its course."""

import itertools
import json
import time
from functools import cache
from random import Random
from unittest.mock import patch

from django.db import transaction
from msgspec.structs import replace

from battles import packing
from battles.arena import loadouts as saved
from battles.live.writer import Job, store
from battles.match import load_by_code
from battles.modes import duels, spars
from battles.nights import actions as nights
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
from dragons.rules.heroes import gear, loadouts, relics
from dragons.rules.heroes.vitals import restored
from dragons.rules.simulate.veterans import veteran
from dragons.web import attendance
from tests.battles import offline
from tests.factories import format_id, make_adventure, make_raid
from tests.world import partying
from tests.world.delving import Delver
from world import daily
from world.models import Run

random, numbers = Random(0), itertools.count(1)
DEPTHS = (1, 3, 6, 9, 9, 12, 15, 19, 19, 23, 26, 29, 29, 31)
LEVELS = (None, 4, 8)


@cache
def career(hero_class, level, variant):
    return veteran(hero_class, level, snapshot.current(), variant)


def any_loadout():
    kit = random.choice(loadouts.kits_in(snapshot.current()))
    return replace(loadouts.dealt(kit, random), name="Stored Trick")


def with_a_build(hero, catalog):
    """With some more relics and an upgrade, so that rare ones are met too."""
    for relic in random.sample(offered(catalog.relics), 2):
        hero = relics.gain(hero, relic)
    move = hero.hero_class.moves[0].id
    upgrade = catalog.upgrades[random.choice(catalog.upgrades_of[move])]
    return replace(hero, upgrades=hero.upgrades or ((move, upgrade),))


def recruit(level=None, player=None):
    """A hero with the gear and picks of a run to this level, some of it about to break."""
    catalog, number = snapshot.current(), next(numbers)
    hero_class = random.choice(offered(catalog.classes))
    if not player:
        player = Player.objects.create_user(f"Player {number}")
        saved.save(player, any_loadout(), "", catalog)
    row = accounts.create_hero(player, f"Hero {number}", hero_class)
    if level:
        hero, held = with_a_build(career(hero_class, level, number % 2), catalog), LoadedHero(row)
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
    pk, number, seal = match.battle.pk, match.fight.round, match.seal(picks | match.picks)
    rows = [Row(pk, number, s, p.move, p.target, time.time(), seal) for s, p in picks.items()]
    match.take(store([Job(pk, rows, print)])[0])


def advance(match):
    """Play some rounds. Most fights are left running, and some with only a few picks made."""
    may_end = random.random() < 0.1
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


def delve(row, depth, adventure=None, difficulty=0):
    """The first fight below this depth."""
    delver = Delver(row, f"seed {row.pk}", adventure)
    if difficulty:
        journey = json.loads(delver.run.journey) | {"difficulty": difficulty}
        Run.objects.filter(pk=row.pk).update(journey=json.dumps(journey))
    delver.descend_to(depth)
    delver.open(delver.approach(lambda room: room.enemies))
    return delver.match()


def delve_together(size, depth):
    party = partying.gather(size)
    door = partying.approach(party, lambda room: room.enemies and room.depth > depth)
    for member in party:
        member.vote(door)
    return party[0].match()


def hold_night(kind, players, games=1):
    """A game night that has just begun, with everyone there."""
    terms = {"format_id": format_id("Arena"), "clock": 30, "games": games, "minutes": 20}
    with patch.object(attendance, "is_away", return_value=False):
        night = nights.create(players[0], terms | {"kind": kind}, [each.pk for each in players])
        nights.start(night.code, players[0])
    return night


def fights(voyage):
    formats = offered(snapshot.current().formats)
    for duel_format, level in itertools.product(formats, LEVELS):
        pair = [recruit(level).pk, recruit(level).pk]
        yield duels.start_duel(pair, duel_format.id, games=random.choice((1, 3)))
    for difficulty, form in zip(itertools.cycle(DIFFICULTIES), (0, *(f.id for f in formats))):
        yield spars.start_spar(recruit(random.choice(LEVELS)).pk, difficulty, form)
    for depth in DEPTHS:
        yield delve(recruit(4 if depth < 10 else 8), depth, difficulty=random.choice((0, 0, 5, 10)))
    for depth in (2, 4, 6):
        yield delve(recruit(), depth, voyage)
        yield delve(daily.start(recruit().player).hero, depth)
    for size, depth in itertools.product((2, 3, 4), (1, 9)):
        yield delve_together(size, depth)
    for size in (2, 3, 4):
        yield make_raid(*(recruit(random.choice(LEVELS)) for _ in range(size)))
    for kind, games in (("knockout", 3), ("timed", 1)):
        night = hold_night(kind, [recruit().player for _ in range(4)], games)
        yield from (load_by_code(bout.battle) for bout in night.bouts.exclude(battle=""))
    race = hold_night("race", [recruit().player for _ in range(2)])
    yield from (delve(run.hero, 2) for run in Run.objects.filter(race=race.code))


@transaction.atomic
def start_fights():
    """Halfway through, the host edits the catalog, which earlier fights and the daily ignore."""
    voyage = make_adventure()
    for _ in range(2):
        for match in fights(voyage):
            advance(match)
        packing.pack_some(time.time() + 2 * packing.REST_SECONDS)
        edits = {"sword attack": "shock", "quick shot": "burn", "fireball": "", "gnaw": "chill"}
        for name, status in edits.items():
            move = models.Move.objects.get(name=name)
            move.status = models.Status.objects.filter(name=status).first()
            move.status_chance = 40 if status else 100
            move.save()
