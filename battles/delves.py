"""Dungeon fights: a door starts one, and its end reaches the hero and the room."""

from collections.abc import Sequence

from battles import starts
from battles.match import Match
from battles.models import Battle
from battles.records import Payout, Reward, Seat, Setup
from dragons.heroes import notices
from dragons.heroes.models import Hero, Player
from dragons.heroes.store import Held
from dragons.rules.aftermath import HERO_SEAT, aftermath
from dragons.rules.events import narrate
from dragons.rules.fight import Outcome
from dragons.rules.fighters import delver
from dragons.rules.levels import points
from dragons.rules.rooms import region_at
from world import runs

LAST_ROUNDS = 3
WOUNDS = ("hit", "riposte", "thorns", "lingers")


def open_door(player: Player, hero_id: int, depth: int, door: int) -> str:
    """Walk on, into a fight if the room holds one. Returns the address of what comes next."""
    with runs.acting(player, hero_id) as held:
        place = runs.open_door(held, depth, door)
        if not place.ahead:
            return place.run.get_absolute_url()
        foes, (region, _) = runs.living_foes(place), region_at(place.run.depth, held.catalog)
        names = _listed([foe.name for foe in foes])
        setup = Setup(
            seats=(Seat(player.name, player.pk, hero_id), *(Seat() for _ in foes)),
            fighters=(delver(held.hero), *foes),
            scene=region.look,
            place=f"Depth {place.run.depth:,} · {region.name}",
            opening=(f"{held.hero.name} opens the door on {names}.",),
        )
        match = starts.start(Battle.Kind.DELVE, f"{held.hero.name} vs {names}", setup)
        return match.battle.get_absolute_url()


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def _killer(match: Match) -> str:
    """Who dealt the last wound. A burn or a bleed is put down to whoever last caused one."""
    events = [e for played in match.rounds for e in played.events if e.target == HERO_SEAT]
    last = next(event for event in reversed(events) if event.what in WOUNDS)
    if last.what == "lingers":
        last = next(event for event in reversed(events) if event.what == last.note)
    return match.setup.fighters[last.actor].name


def pay(match: Match, outcome: Outcome, heroes: dict[int, Hero]) -> Payout:
    if HERO_SEAT not in heroes:
        return Payout(("The room falls silent.",), {})
    held = Held(heroes[HERO_SEAT])
    before, place = held.hero, runs.place_of(held)
    after = aftermath(before, match.fight, held.catalog.pacing)
    held.hero, name = after.hero, before.name
    names = [fighter.name for fighter in match.setup.fighters]
    runs.slay(place, [seat - 1 for seat in after.slain])
    gained, notes = after.hero.experience - before.experience, []
    if after.slain:
        slain = _listed([names[seat] for seat in after.slain])
        notes.append(f"{name} killed {slain}, for {points(gained)} experience.")
    if after.hero.level > before.level:
        notes.append(f"{name} reached level {after.hero.level}!")
    notes += [f"Broken and lost: {item}." for item in after.broken]
    if after.ending == "victory":
        notes += runs.clear(held, place)
    elif after.ending == "flight":
        notes.append(f"{name} slams the door. Behind it, the living mend.")
    else:
        killer, rounds = _killer(match), match.rounds[-LAST_ROUNDS:]
        runs.bury(held, place.run, killer, [[narrate(e, names) for e in r.events] for r in rounds])
        notes.append(f"{name} died at depth {place.run.depth:,}, killed by {killer}.")
    runs.report(place, notes)
    held.save()
    notices.fire(runs.CHANGED, player=held.row.player_id)
    return Payout(tuple(notes), {HERO_SEAT: Reward(gained, tuple(notes[bool(after.slain) :]))})
