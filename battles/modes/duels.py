"""Duels between players: how they begin and what they pay."""

from collections.abc import Sequence

from django.db import transaction
from msgspec.structs import replace

from battles import rewards, starts
from battles.match import Match
from battles.mode import Link, Mode, register
from battles.modes import ratings
from battles.modes.duellists import duellists
from battles.records import ABANDONED, ONE_GAME, Payout, Reward, Setup
from battles.series import Series
from dragons.catalog import snapshot
from dragons.heroes.models import Hero
from dragons.rules.combat.events import Event
from dragons.rules.combat.fight import Outcome
from dragons.rules.content import Catalog, Format, Look
from dragons.rules.heroes import loadouts
from dragons.rules.heroes.levels import spoils
from dragons.rules.refusal import Refused
from dragons.web.links import url

ARENA = Look("scenes/arena", "#6b4a5e", "#f0c05a")
FIRST_PAID_ROUND = 3
GIVING_UP = {"surrender": "surrenders", "forfeit": "forfeits"}  # The event for each outcome.


def format_in(catalog: Catalog, format_id: int) -> Format:
    found = catalog.formats.get(format_id)
    if found is None or found.retired:
        raise Refused("The host has taken that format out of the game.")
    if found.kits:
        loadouts.kits_in(catalog)
    return found


def opening(setup: Setup) -> list[str]:
    seats, pair = setup.seats, setup.fighters
    uses = (f"{seat.name} uses {fighter.name}" for seat, fighter in zip(seats, pair, strict=True))
    return [f"{seats[0].name} challenges {seats[1].name} to a battle.", *uses]


def arrange(
    hero_ids: Sequence[int], format_id: int, games: int, asker: int | None = None
) -> tuple[Setup, int]:
    """Lock two heroes, and give their duel and its format's clock."""
    seats, heroes = zip(*starts.free_heroes(hero_ids, asker), strict=True)
    catalog = snapshot.current()
    if heroes[0].player_id == heroes[1].player_id:
        raise Refused("You cannot fight yourself.")
    duel_format = format_in(catalog, format_id)
    pair = duellists(heroes, duel_format, catalog)
    setup = Setup(
        seats=seats,
        fighters=pair,
        scene=ARENA,
        place=f"{duel_format.name} duel",
        format=format_id,
        rated=duel_format.rated,
        series=Series(games) if games > 1 else ONE_GAME,
    )
    return setup, duel_format.clock


@transaction.atomic(savepoint=False)
def start_duel(
    hero_ids: Sequence[int],
    format_id: int,
    *,
    listed: bool = False,
    asker: int | None = None,
    games: int = 1,
    conversation: str = "",
) -> Match:
    setup, clock = arrange(hero_ids, format_id, games, asker)
    return starts.start(DUEL, replace(setup, conversation=conversation), clock=clock, listed=listed)


def _duel_again(match: Match) -> Match:
    return start_duel(
        [seat.hero for seat in match.setup.seats],
        match.setup.format,
        listed=match.battle.listed,
        asker=0,
        games=match.setup.series.games,
        conversation=match.conversation,
    )


def pay(match: Match, outcome: Outcome, heroes: dict[int, Hero]) -> Payout:
    """The winner gains 20% of the loser's experience. In a duel a seat is a side."""
    pair, winner = match.setup.fighters, outcome.winner
    if outcome.how == "abandoned":
        return ABANDONED
    paid = {seat: Reward() for seat in heroes}
    if winner is None:
        lines = [
            Event("cap", 0, amount=len(match.rounds))
            if outcome.how == "cap"
            else Event("both_fell", 0)
        ]
    else:
        loser = pair[1 - winner]
        lines = [Event(GIVING_UP[outcome.how], 1 - winner)] if outcome.how in GIVING_UP else []
        # A time-out is played as a round of its own, and a surrender is not.
        last_round = len(match.rounds) + (outcome.how in GIVING_UP)
        if outcome.how != "knockout" and last_round < FIRST_PAID_ROUND:
            paid[winner] = Reward(notes=(Event("too_early", winner, amount=FIRST_PAID_ROUND),))
        elif winner in heroes:
            paid[winner] = rewards.reward(winner, heroes[winner], spoils(loser.experience))
        total = pair[winner].experience + spoils(loser.experience)
        total = heroes[winner].experience if winner in heroes else total
        lines.append(Event("wins", winner, amount=total))
    if match.setup.rated and len(heroes) == len(pair):
        changes = ratings.rate([seat.player for seat in match.setup.seats], winner)
        for seat, (rating, rated) in enumerate(changes):
            paid[seat] = replace(paid[seat], rating=rating, rated=rated)
    return Payout(tuple(lines), paid)


DUEL = register(
    Mode(
        key="duel",
        name="duel between players",
        opening=opening,
        pay=pay,
        onward=lambda setup, outcome: [Link("Find another fight", url("arena"))],
        rematch=_duel_again,
        open_hands=True,
        chat=True,
        surrender=True,
        review=True,
    )
)
