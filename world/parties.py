"""Heroes who delve together. Each has a run of their own, and all take the same steps on one seed.

So gold, loot, stock and picks are each player's own, and no one's leaving touches another's rows.
"""

import secrets
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import cycle
from typing import Any

import msgspec
from django.db import transaction
from django.dispatch import receiver
from django.http import Http404
from django.utils import timezone
from msgspec.structs import replace

from dragons.catalog import snapshot
from dragons.heroes import accounts, departures, store
from dragons.heroes.actions import Order
from dragons.heroes.models import Hero, Player
from dragons.heroes.store import LoadedHero
from dragons.rules.combat.events import Event
from dragons.rules.content import HeroClass
from dragons.rules.dungeon import terms, votes
from dragons.rules.dungeon.deeds import deeds_of
from dragons.rules.heroes import hero as rules
from dragons.web import boards, notices, rows
from world import runs
from world.models import Party, Run
from world.runs import Delver

_party = rows.prepared(lambda code: Party.objects.filter(pk=code))
living = rows.prepared(lambda code: Hero.objects.filter(party=code, died=None).order_by("pk"))
_living_locked = rows.prepared(
    lambda code: (
        Hero.objects.filter(party=code, died=None).order_by("pk").select_for_update(no_key=True)
    )
)


def party_of(code: str) -> Party:
    return _party(code)[0]


def includes(code: str, player_id: int) -> bool:
    return Hero.objects.filter(party=code, player=player_id).exists()


def ballot_of(party: Party) -> votes.Ballot:
    return msgspec.json.decode(party.ballot, type=votes.Ballot)


class Company:
    """A party and those who are still in it, all locked. What changes is stored by `save`."""

    def __init__(self, code: str) -> None:
        self.members = [Delver(row) for row in _living_locked(code)]
        self.party = party_of(code)
        self.ballot = ballot_of(self.party)

    @property
    def ids(self) -> list[int]:
        return [member.row.pk for member in self.members]

    @property
    def heroes(self) -> list[rules.Hero]:
        return [member.hero for member in self.members]

    def member(self, hero_id: int) -> Delver | None:
        return next((member for member in self.members if member.row.pk == hero_id), None)

    def tell(self, message: str, but: Delver | None = None) -> None:
        for member in self.members:
            if member is not but:
                notices.tell(member.row.player_id, message)

    def save(self) -> None:
        for member in self.members:
            member.save()
        self.party.ballot = msgspec.json.encode(self.ballot).decode()
        rows.save([self.party], ("ballot", "active", "deeds"))
        boards.announce(self.party.page)


@contextmanager
def acting(player: Player, hero_id: int) -> Iterator[tuple[Company, Delver]]:
    """One action in one transaction. It is for the action to ask whether its hero is free."""
    with transaction.atomic():
        if not (code := store.own(player, hero_id).party):
            raise Http404("That hero is in no party.")
        company = Company(code)
        me = company.member(hero_id) or Delver(store.own(player, hero_id))
        yield company, me
        company.save()


Action = Callable[[Company, Delver, Order], str]


def do(player: Player, hero_id: int, action: Action, order: Order) -> str:
    with acting(player, hero_id) as (company, me):
        store.require_free(me.row)
        return action(company, me, order)


def start(
    code: str, joiners: Sequence[tuple[Player, str, HeroClass]], adventure_id: int, difficulty: int
) -> None:
    """Make each player a hero of this name and class, and set out on the first player's terms."""
    catalog, seed = snapshot.current(), secrets.token_hex(32)
    adventure = terms.adventure_of(catalog, adventure_id)
    journey = runs.journey_for(joiners[0][0].pk, catalog, difficulty, adventure)
    Party.objects.create(code=code)
    if len({name for _, name, _ in joiners}) < len(joiners):  # Namesakes could not be told apart.
        joiners = [(player, player.name, kind) for player, _, kind in joiners]
    # In the players' order, in which any two parties then lock what their players have met.
    for number, (player, name, kind) in enumerate(sorted(joiners, key=lambda j: j[0].pk), 1):
        loaded = LoadedHero(accounts.create_hero(player, name, kind, party=code))
        run = Run(hero=loaded.row, player=player, seed=seed)
        runs.set_out(loaded, run, replace(journey, member=number))
        loaded.save()


def credit(party: Party, hero_id: int, deeds: Mapping[str, int]) -> None:
    """Add to what the recap will say of a member."""
    party.deeds[str(hero_id)] = Counter(party.deeds.get(str(hero_id), {})) + Counter(deeds)


def fought(code: str, seats: Mapping[int, Delver], events: Sequence[Event]) -> None:
    party = party_of(code)
    for seat, member in seats.items():
        credit(party, member.row.pk, deeds_of(seat, events))
    rows.change(party, deeds=party.deeds, active=timezone.now())
    boards.announce(party.page)


def part_with(company: Company, leaver: Delver) -> None:
    """End a member's run. Their things are shared out, as gifts could be. Their gold is not."""
    runs.cut_short(leaver, leaver.place.run)
    company.members.remove(leaver)
    company.ballot = votes.voided(company.ballot)  # Or a door would open on what they left.
    news = f"{leaver.row.name} has left the party. The monsters ahead shrink to fit."
    # In a fight, which only a ban or a deletion cuts short, their potions may be drunk already.
    if (heirs := company.members) and not leaver.row.battle_code:
        for heir, thing in zip(cycle(heirs), leaver.hero.items):
            heir.place.lay_down([thing])
        leaver.hero = replace(leaver.hero, items=())
        news += " Your share of their gear is on the floor."
    leaver.save()
    company.tell(news)


@receiver(departures.departed)
@transaction.atomic
def _departed(player_id: int, **signal: Any) -> None:
    """No party waits for a player who is banned or deleted."""
    for row in Hero.objects.filter(player=player_id, died=None).exclude(party=""):
        company = Company(row.party)
        if leaver := company.member(row.pk):
            part_with(company, leaver)
            company.save()
