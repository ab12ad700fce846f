"""Dungeon fights: a door starts one, and its end reaches each hero and their room."""

import dataclasses
from collections.abc import Sequence

from django.db import transaction
from msgspec.structs import replace

from battles import starts
from battles.match import Match, load
from battles.mode import Link, Mode, register
from battles.models import Battle
from battles.records import Payout, Reward, Seat, Setup
from dragons.heroes import store
from dragons.heroes.models import Hero, Player
from dragons.rules.ai import LAST_BOSS
from dragons.rules.ai.teamplay import cautious
from dragons.rules.combat.endings import NAME_SEPARATOR, listed
from dragons.rules.combat.events import Event, killer_of, narrate
from dragons.rules.combat.fight import Outcome
from dragons.rules.dungeon.aftermath import HERO_SEAT, aftermath
from dragons.rules.dungeon.party_fights import delve_fighters
from dragons.rules.dungeon.rooms import Room
from dragons.rules.heroes import hero as rules
from dragons.web.links import url
from world import parties, runs
from world.runs import Delver

LAST_ROUNDS = 3
CLOCK_SECONDS = 30


@transaction.atomic
def open_door(player: Player, hero_id: int, depth: int, door: int) -> None:
    """Walk on alone. A door that is sent again does nothing."""
    me = Delver(store.own(player, hero_id, lock=True))
    runs.require_alone(me)
    if not runs.has_opened(me, depth, door):
        store.require_free(me.row)
        walk_on([me], runs.behind_door(me, depth, door), [player.name])


def walk_on(party: Sequence[Delver], plan: Room, players: Sequence[str]) -> None:
    """Take these locked heroes through a door, into a fight if the room holds one."""
    heroes = [member.hero for member in party]
    for member in party:
        runs.walk_on(member, plan, heroes)
        member.save()
    if (place := party[0].place).ahead:
        foes, region = runs.living_foes(place), place.route.region(place.run.depth)
        fighters = delve_fighters(
            [member.hero for member in party], foes, place.run.depth, place.catalog
        )
        seats = [Seat(n, m.row.player_id, m.row.pk) for n, m in zip(players, party, strict=True)]
        setup = Setup(
            seats=(*seats, *(Seat() for _ in foes)),
            fighters=fighters,
            scene=region.look,
            place=f"Depth {place.run.depth:,} · {region.name}",
            difficulty="" if fighters[-1].tactic else LAST_BOSS,
        )
        if party[1:]:
            starts.start(PARTY_DELVE, setup, clock=CLOCK_SECONDS)
        else:
            starts.start(DELVE, setup)


def _opening(setup: Setup) -> list[str]:
    heroes, foes = ([setup.fighters[seat].name for seat in side] for side in setup.sides)
    lines = (f"{each.name}: “{each.says}”" for each in setup.fighters if each.says)
    return [f"{listed(heroes)} open{'' if heroes[1:] else 's'} the door on {listed(foes)}.", *lines]


def _onward(setup: Setup, outcome: Outcome) -> list[Link]:
    return [Link("Continue", url("room", setup.seats[HERO_SEAT].hero), True)]


def pay(match: Match, outcome: Outcome, heroes: dict[int, Hero]) -> Payout:
    """A hero who is dead already has left their party during the fight."""
    party = {seat: Delver(row) for seat, row in heroes.items() if not row.died}
    if not party:
        return Payout((Event("silent", HERO_SEAT),), {})
    before = [member.hero for member in party.values()]
    rewards = {seat: _pay_one(match, seat, member, before) for seat, member in party.items()}
    if code := next(iter(party.values())).row.party:
        parties.fought(code, party, [event for played in match.rounds for event in played.events])
    return Payout(
        tuple(note for reward in rewards.values() for note in reward.notes),
        {
            seat: replace(reward, notes=tuple(n for n in reward.notes if n.what != "killed"))
            for seat, reward in rewards.items()
        },
    )


def _pay_one(match: Match, seat: int, me: Delver, party: Sequence[rules.Hero]) -> Reward:
    """A hero's own room tells the same news, in which theirs is the only seat."""
    before, place, names = me.hero, me.place, match.names
    after = aftermath(before, match.fight, place.catalog.pacing, seat)
    me.hero = after.hero
    runs.slay(place, [foe - len(match.humans) for foe in after.slain])
    gained, notes = after.hero.experience - before.experience, []
    if after.got_up:
        notes.append(Event("got_up", HERO_SEAT))
    if after.slain:
        slain = NAME_SEPARATOR.join(names[foe] for foe in after.slain)
        notes.append(Event("killed", HERO_SEAT, amount=gained, note=slain))
    if after.hero.level > before.level:
        notes.append(Event("level", HERO_SEAT, amount=after.hero.level))
    notes += [Event("broken", HERO_SEAT, note=item) for item in after.broken]
    if after.ending == "victory":
        notes += runs.clear(me, place, place.deepest(), party)
    elif after.ending == "flight":
        notes.append(Event("fled", HERO_SEAT))
    else:
        killer = killer_of([e for r in match.rounds for e in r.events], seat, names)
        runs.bury(me, place.run, killer, match.battle.code)
    notes += runs.conclude(me, place, len(match.rounds))
    if after.ending == "death":
        notes.append(Event("died", HERO_SEAT, amount=place.run.depth, note=place.run.killer))
    runs.report(place, notes)
    me.save()
    return Reward(gained, tuple(replace(note, actor=seat) for note in notes))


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
PARTY_DELVE = register(
    dataclasses.replace(
        DELVE,
        key="party",
        name="party's dungeon fight",
        stand_in=cautious,
        kept=True,
        onward=lambda setup, outcome: [Link("Continue", url("dungeon"), True)],
    )
)
