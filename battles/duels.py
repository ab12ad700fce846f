"""Duels, between players or with the Dragon Master: how they begin and what they pay."""

import secrets
from collections.abc import Sequence

from django.db import transaction
from msgspec.structs import replace

from battles import ratings, rewards, starts
from battles.match import Match
from battles.mode import Link, Mode, register
from battles.records import ABANDONED, Payout, Reward, Seat, Setup
from dragons.catalog import snapshot
from dragons.heroes import store
from dragons.heroes.models import Hero
from dragons.rules import fighters
from dragons.rules.content import Catalog, Format, Look, offered
from dragons.rules.events import Event
from dragons.rules.fight import Fighter, Outcome
from dragons.rules.hero import Hero as FrozenHero
from dragons.rules.levels import spoils
from dragons.rules.mind import DIFFICULTIES
from dragons.rules.refusal import Refused

ARENA = Look("scenes/arena", "#6b4a5e", "#f0c05a")
PEAK = Look("scenes/peak", "#5a3f7a", "#f09a50")
FIRST_PAID_ROUND = 3
CLASSIC = next(iter(DIFFICULTIES))


def format_in(catalog: Catalog, format_id: int) -> Format:
    found = catalog.formats.get(format_id)
    if found is None or found.retired:
        raise Refused("The host has taken that format out of the game.")
    return found


def duellist(hero: Hero, side: int, duel_format: Format, catalog: Catalog) -> Fighter:
    frozen = store.bare(hero, catalog) if duel_format.kits else store.load(hero, catalog)
    return fighters.duellist(frozen, side, duel_format, catalog)


def _opening(setup: Setup) -> list[str]:
    seats, pair = setup.seats, setup.fighters
    uses = (f"{seat.name} uses {fighter.name}" for seat, fighter in zip(seats, pair, strict=True))
    return [f"{seats[0].name} challenges {seats[1].name} to a battle.", *uses]


@transaction.atomic(savepoint=False)
def start_duel(
    hero_ids: Sequence[int], format_id: int, *, listed: bool = False, asker: int | None = None
) -> Match:
    seats, heroes = zip(*starts.free_heroes(hero_ids, asker), strict=True)
    catalog = snapshot.current()
    if heroes[0].player_id == heroes[1].player_id:
        raise Refused("You cannot fight yourself.")
    duel_format = format_in(catalog, format_id)
    pair = tuple(duellist(hero, side, duel_format, catalog) for side, hero in enumerate(heroes))
    setup = Setup(
        seats=seats,
        fighters=pair,
        scene=ARENA,
        place=f"{duel_format.name} duel",
        format=format_id,
        rated=duel_format.rated,
    )
    return starts.start(DUEL, setup, clock=duel_format.clock, listed=listed)


@transaction.atomic(savepoint=False)
def start_spar(hero_id: int, difficulty: str = CLASSIC, format_id: int = 0) -> Match:
    """A hero against a random dragon. In a format with kits, the dragon fights with a kit too."""
    [(seat, hero)], catalog = starts.free_heroes([hero_id]), snapshot.current()
    if difficulty not in DIFFICULTIES:
        raise Refused("The Dragon Master has no such difficulty.")
    duel_format = format_in(catalog, format_id) if format_id else Format(name="Classic")
    dragon = secrets.choice(fighters.dragons_for(hero.level, catalog))
    foe = fighters.duelling_dragon(replace(dragon, hp=dragon.hp * duel_format.health_factor))
    mine = duellist(hero, 0, duel_format, catalog)
    if duel_format.kits:
        like = catalog.classes[secrets.choice(offered(catalog.kits)).hero_class_id]
        stand_in = FrozenHero(name=dragon.name, hero_class=like, experience=foe.experience)
        kitted = fighters.duellist(stand_in, 1, duel_format, catalog)
        foe = replace(kitted, look=dragon.look, title=f"{like.name} kit")
    setup = Setup(
        seats=(seat, Seat()),
        fighters=(mine, foe),
        scene=PEAK,
        place=f"Dragon Master: {DIFFICULTIES[difficulty].name}",
        format=format_id,
        difficulty=difficulty,
    )
    return starts.start(SPAR, setup)


def _duel_again(match: Match) -> Match:
    heroes = [seat.hero for seat in match.setup.seats]
    return start_duel(heroes, match.setup.format, listed=match.battle.listed, asker=0)


def _spar_again(match: Match) -> Match:
    return start_spar(match.setup.seats[0].hero, match.setup.difficulty, match.setup.format)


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
        lines = [Event("surrenders", 1 - winner)] if outcome.how == "surrender" else []
        # A time-out is played as a round of its own, and a surrender is not.
        last_round = len(match.rounds) + (outcome.how == "surrender")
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
        opening=_opening,
        pay=pay,
        onward=lambda setup: [Link("Find another fight", "/arena/")],
        rematch=_duel_again,
        chat=True,
        surrender=True,
        review=True,
    )
)
SPAR = register(
    Mode(
        key="spar",
        name="duel with the Dragon Master",
        opening=_opening,
        pay=pay,
        onward=lambda setup: [
            Link("Into the depths", "/dungeon/", True),
            Link("Duel a friend", "/arena/"),
        ],
        rematch=_spar_again,
        surrender=True,
        review=True,
    )
)
