"""Duels, between players or with the Dragon Master: how they begin and what they pay."""

import secrets
from collections.abc import Sequence

from django.db import transaction
from msgspec.structs import replace

from battles import ratings, rewards, sql, starts
from battles.match import Match
from battles.models import Battle
from battles.records import ABANDONED, Payout, Reward, Seat, Setup
from dragons.catalog import snapshot
from dragons.heroes import store
from dragons.heroes.models import Hero
from dragons.rules import fighters
from dragons.rules.content import Catalog, Format, Look, offered
from dragons.rules.fight import MAX_ROUNDS, Fighter, Outcome
from dragons.rules.hero import Hero as FrozenHero
from dragons.rules.levels import points, spoils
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


def _opening(seats: Sequence[Seat], pair: Sequence[Fighter]) -> tuple[str, ...]:
    uses = (f"{seat.name} uses {fighter.name}" for seat, fighter in zip(seats, pair, strict=True))
    return (f"{seats[0].name} challenges {seats[1].name} to a battle.", *uses)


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
        opening=_opening(seats, pair),
        format=format_id,
        rated=duel_format.rated,
    )
    title = f"{seats[0].name} vs {seats[1].name}"
    return starts.start(Battle.Kind.DUEL, title, setup, clock=duel_format.clock, listed=listed)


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
    seats = (seat, Seat())
    setup = Setup(
        seats=seats,
        fighters=(mine, foe),
        scene=PEAK,
        place=f"Dragon Master: {DIFFICULTIES[difficulty].name}",
        opening=_opening(seats, (mine, foe)),
        format=format_id,
        difficulty=difficulty,
    )
    return starts.start(Battle.Kind.SPAR, f"{seats[0].name} vs {seats[1].name}", setup)


@transaction.atomic(savepoint=False)
def rematch(match: Match) -> Match | None:
    """The same duel again, or nothing if it has been started already."""
    setup, battle = match.setup, match.battle
    if not sql.claim_rematch(battle.pk):
        return None
    heroes = [seat.hero for seat in setup.seats]
    if match.battle.kind == Battle.Kind.SPAR:
        following = start_spar(heroes[0], setup.difficulty, setup.format)
    else:
        following = start_duel(heroes, setup.format, listed=match.battle.listed, asker=0)
    sql.link_rematch(battle.pk, following.battle.code)
    return following


def pay(match: Match, outcome: Outcome, heroes: dict[int, Hero]) -> Payout:
    """The winner gains 20% of the loser's experience. In a duel a seat is a side."""
    pair, winner = match.setup.fighters, outcome.winner
    if outcome.how == "abandoned":
        return ABANDONED
    paid = {seat: Reward() for seat in heroes}
    if winner is None:
        why = f"{MAX_ROUNDS} rounds have passed" if outcome.how == "cap" else "Both have fallen"
        lines = [f"{why}. It is a draw."]
    else:
        loser = pair[1 - winner]
        lines = [f"{loser.name} surrenders."] if outcome.how == "surrender" else []
        # A time-out is played as a round of its own, and a surrender is not.
        last_round = len(match.rounds) + (outcome.how == "surrender")
        if outcome.how != "knockout" and last_round < FIRST_PAID_ROUND:
            note = f"A duel given up before round {FIRST_PAID_ROUND} pays no experience."
            paid[winner] = Reward(notes=(note,))
        elif winner in heroes:
            paid[winner] = rewards.reward(heroes[winner], spoils(loser.experience))
        total = pair[winner].experience + spoils(loser.experience)
        total = heroes[winner].experience if winner in heroes else total
        lines.append(f"{pair[winner].name} WINS! Their experience reached {points(total)} points.")
    if match.setup.rated and len(heroes) == len(pair):
        changes = ratings.rate([seat.player for seat in match.setup.seats], winner)
        for seat, (rating, rated) in enumerate(changes):
            paid[seat] = replace(paid[seat], rating=rating, rated=rated)
    return Payout(tuple(lines), paid)
