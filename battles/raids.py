"""Raids: a party against an elder dragon."""

from collections.abc import Sequence

from django.db import transaction

from battles import rewards, starts
from battles.match import Match
from battles.models import Battle
from battles.records import Payout, Seat, Setup
from dragons.catalog import snapshot
from dragons.heroes import store
from dragons.heroes.models import Hero
from dragons.rules.content import Catalog, Look, Monster
from dragons.rules.fight import Outcome
from dragons.rules.levels import spoils
from dragons.rules.raids import elders, raid_fighters
from dragons.rules.refusal import Refused

CLOCK_SECONDS = 25


def elder_in(catalog: Catalog, elder_id: int | None) -> Monster:
    for elder in elders(catalog):
        if elder.id == elder_id:
            return elder
    raise Refused("The host has taken that elder dragon out of the game.")


@transaction.atomic(savepoint=False)
def start_raid(
    hero_ids: Sequence[int], elder_id: int | None, asker: int, *, listed: bool = False
) -> Match:
    seats, heroes = zip(*starts.free_heroes(hero_ids, asker), strict=True)
    catalog = snapshot.current()
    elder = elder_in(catalog, elder_id)
    names = ", ".join(seat.name for seat in seats)
    setup = Setup(
        seats=(*seats, Seat()),
        fighters=raid_fighters([store.load(hero, catalog) for hero in heroes], elder, catalog),
        scene=Look("scenes/lair", elder.look.colour, elder.look.accent),
        place=f"Raid on {elder.name}",
        opening=(f"{names} enter the lair.", f"{Seat().name} uses {elder.name}"),
    )
    title = f"{names} vs {elder.name}"
    return starts.start(Battle.Kind.RAID, title, setup, clock=CLOCK_SECONDS, listed=listed)


def pay(match: Match, outcome: Outcome, heroes: dict[int, Hero]) -> Payout:
    """Everyone who picked a move shares in a victory, fallen or not."""
    elder = match.setup.fighters[-1]
    if outcome.winner != 0:
        return Payout((f"{elder.name} keeps the lair. The party limps home.",), {})
    fought = {seat for picks in match.history for seat, pick in picks.items() if pick.move >= 0}
    earned = spoils(elder.experience)
    paid = {seat: rewards.reward(hero, earned) for seat, hero in heroes.items() if seat in fought}
    return Payout((f"{elder.name} falls. The party WINS!",), paid)
