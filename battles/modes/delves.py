"""Dungeon fights: a door starts one, and its end reaches the hero and the room."""

from django.db import transaction

from battles import starts
from battles.match import Match, load
from battles.mode import Link, Mode, register
from battles.models import Battle
from battles.records import Payout, Reward, Seat, Setup
from dragons.heroes import store
from dragons.heroes.models import Hero, Player
from dragons.heroes.store import LoadedHero
from dragons.rules.ai import LAST_BOSS
from dragons.rules.combat.endings import NAME_SEPARATOR, listed
from dragons.rules.combat.events import Event, killer_of, narrate
from dragons.rules.combat.fight import Outcome
from dragons.rules.combat.fighters import delver
from dragons.rules.dungeon.aftermath import HERO_SEAT, aftermath
from dragons.web.links import url
from world import runs

LAST_ROUNDS = 3


@transaction.atomic
def open_door(player: Player, hero_id: int, depth: int, door: int) -> None:
    """Walk on, into a fight if the room holds one. A door that is sent again does nothing."""
    loaded = LoadedHero(store.own(player, hero_id, lock=True))
    place = runs.place_of(loaded)
    if (place.run.depth, place.run.door) == (depth + 1, door) and (
        loaded.row.battle_code or not place.ahead
    ):
        return
    store.require_free(loaded.row)
    runs.open_door(loaded, place, depth, door)
    loaded.save()
    if place.ahead:
        foes, region = runs.living_foes(place), place.route.region(place.run.depth)
        setup = Setup(
            seats=(Seat(player.name, player.pk, hero_id), *(Seat() for _ in foes)),
            fighters=(delver(loaded.hero), *foes),
            scene=region.look,
            place=f"Depth {place.run.depth:,} · {region.name}",
            difficulty="" if foes[0].tactic else LAST_BOSS,
        )
        starts.start(DELVE, setup)


def _opening(setup: Setup) -> list[str]:
    hero, *foes = (fighter.name for fighter in setup.fighters)
    lines = (f"{each.name}: “{each.says}”" for each in setup.fighters if each.says)
    return [f"{hero} opens the door on {listed(foes)}.", *lines]


def _onward(setup: Setup) -> list[Link]:
    return [Link("Continue", url("room", setup.seats[HERO_SEAT].hero), True)]


def pay(match: Match, outcome: Outcome, heroes: dict[int, Hero]) -> Payout:
    if HERO_SEAT not in heroes:
        return Payout((Event("silent", HERO_SEAT),), {})
    loaded = LoadedHero(heroes[HERO_SEAT])
    before, place = loaded.hero, runs.place_of(loaded)
    after = aftermath(before, match.fight, place.catalog.pacing)
    loaded.hero, names = after.hero, match.names
    runs.slay(place, [seat - 1 for seat in after.slain])
    gained, notes = after.hero.experience - before.experience, []
    if after.slain:
        slain = NAME_SEPARATOR.join(names[seat] for seat in after.slain)
        notes.append(Event("killed", HERO_SEAT, amount=gained, note=slain))
    if after.hero.level > before.level:
        notes.append(Event("level", HERO_SEAT, amount=after.hero.level))
    notes += [Event("broken", HERO_SEAT, note=item) for item in after.broken]
    if after.ending == "victory":
        notes += runs.clear(loaded, place, place.deepest())
    elif after.ending == "flight":
        notes.append(Event("fled", HERO_SEAT))
    else:
        killer = killer_of([e for r in match.rounds for e in r.events], HERO_SEAT, names)
        runs.bury(loaded, place.run, killer, match.battle.code)
    notes += runs.conclude(loaded, place, len(match.rounds))
    if after.ending == "death":
        notes.append(Event("died", HERO_SEAT, amount=place.run.depth, note=place.run.killer))
    runs.report(place, notes)
    loaded.save()
    return Payout(tuple(notes), {HERO_SEAT: Reward(gained, tuple(notes[bool(after.slain) :]))})


def last_rounds(code: str) -> list[list[str]]:
    """The lines of a fight's last few rounds, unless the host has deleted it."""
    return [
        [narrate(event, match.names, match.statuses) for event in played.events]
        for match in map(load, Battle.objects.filter(code=code))
        for played in match.rounds[-LAST_ROUNDS:]
    ]


DELVE = register(
    Mode(
        key="delve",
        name="dungeon fight",
        opening=_opening,
        pay=pay,
        onward=_onward,
        part_of_a_run=True,
    )
)
