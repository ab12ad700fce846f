"""Raids: a party against an elder dragon."""

from collections.abc import Sequence

from django.db import transaction

from battles import rewards, starts
from battles.match import Match, log_of
from battles.mode import Link, Mode, register
from battles.records import REMATCH_ROUND, Payout, Reward, Seat, Setup
from dragons.catalog import snapshot
from dragons.heroes import store
from dragons.heroes.models import Hero
from dragons.rules.combat.events import Event
from dragons.rules.combat.fight import Outcome
from dragons.rules.content import Catalog, Look, Monster
from dragons.rules.heroes.levels import spoils
from dragons.rules.raids import elders, raid_fighters
from dragons.rules.refusal import Refused
from dragons.web.links import url

CLOCK_SECONDS = 25


def elder_in(catalog: Catalog, elder_id: int | None) -> Monster:
    for elder in elders(catalog):
        if elder.id == elder_id:
            return elder
    raise Refused("The host has taken that elder dragon out of the game.")


@transaction.atomic(savepoint=False)
def start_raid(
    hero_ids: Sequence[int],
    elder_id: int | None,
    asker: int,
    *,
    listed: bool = False,
    conversation: str = "",
) -> Match:
    seats, heroes = zip(*starts.free_heroes(hero_ids, asker), strict=True)
    catalog = snapshot.current()
    elder = elder_in(catalog, elder_id)
    setup = Setup(
        seats=(*seats, Seat()),
        fighters=raid_fighters([store.load(hero, catalog) for hero in heroes], elder, catalog),
        scene=Look("scenes/lair", elder.look.colour, elder.look.accent),
        place=f"Raid on {elder.name}",
        conversation=conversation,
    )
    return starts.start(RAID, setup, clock=CLOCK_SECONDS, listed=listed)


def _raid_again(match: Match) -> Match:
    """Those who asked for it, against the same elder."""
    setup, battle = match.setup, match.battle
    asking = [row.seat for row in log_of(battle.pk) if row.round == REMATCH_ROUND]
    named = {elder.name: elder.id for elder in elders(snapshot.current())}
    return start_raid(
        [setup.seats[seat].hero for seat in asking],
        named.get(setup.fighters[-1].name),
        asker=0,
        listed=battle.listed,
        conversation=match.conversation,
    )


def pay(match: Match, outcome: Outcome, heroes: dict[int, Hero]) -> Payout:
    """Everyone who picked a move shares in a victory, fallen or not."""
    elder = len(match.setup.fighters) - 1
    if outcome.winner != 0:
        unpaid = {seat: Reward(notes=(Event("no_victory", seat),)) for seat in heroes}
        return Payout((Event("raid_lost", elder),), unpaid)
    fought = {seat for picks in match.history for seat, pick in picks.items() if pick.move >= 0}
    earned = spoils(match.setup.fighters[elder].experience)
    paid = {
        seat: rewards.reward(seat, hero, earned)
        if seat in fought
        else Reward(notes=(Event("idle", seat),))
        for seat, hero in heroes.items()
    }
    return Payout((Event("raid_won", elder),), paid)


def _opening(setup: Setup) -> list[str]:
    *party, master = (seat.name for seat in setup.seats)
    return [f"{', '.join(party)} enter the lair.", f"{master} uses {setup.fighters[-1].name}"]


RAID = register(
    Mode(
        key="raid",
        name="raid",
        opening=_opening,
        pay=pay,
        onward=lambda setup, outcome: [Link("Find another fight", url("arena"))],
        rematch=_raid_again,
        rematch_name="Again",
        forgiving=True,
        chat=True,
    )
)
