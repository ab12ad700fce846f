"""The panel on every page of a party's members: how each is doing, and when the votes are counted.

It is a board, whose rereading is also the clock of the votes. So with no one there, none runs.
"""

from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from battles import timekeeper
from battles.modes import votes
from dragons.heroes import store
from dragons.heroes.models import Hero
from dragons.rules.content import Look
from dragons.rules.heroes.sheet import limits_of
from dragons.web.attendance import Place
from dragons.web.boards import Board, Parts
from dragons.web.fragments import macro
from world import parties
from world.models import Party

TEMPLATE = "dungeon/party_panel.html"


class Mate(NamedTuple):
    name: str
    player: str
    look: Look
    health: int
    full: int
    away: bool


@lru_cache(maxsize=1024)
def _looks_and_health(row: Hero, numbers: object) -> tuple[Look, int]:
    """A hero's gear takes two queries, so it is read again only when their `numbers` change."""
    hero = store.LoadedHero(row).hero
    return hero.look, limits_of(hero)[0]


def _mate(row: Hero, away: bool) -> Mate:
    look, full = _looks_and_health(row, tuple(getattr(row, name) for name in store.NUMBERS))
    return Mate(row.name, row.player.name, look, min(row.health, full), full, away)


def _parts(party: Party, members: list[Hero]) -> dict[int, Parts]:
    """For each member's player."""
    ballot, away = parties.ballot_of(party), votes.absentees(party, members)
    due, now = votes.count_due(party, members), timekeeper.now()
    if due and due <= now:
        votes.count(party.code)
    fighting = any(row.battle_code for row in members)
    awaited = [row.name for row in members if row.pk in away and votes.has_stopped(party)]
    shared = {
        "mates": macro(TEMPLATE, "mates")([_mate(row, row.pk in away) for row in members]),
        "count": macro(TEMPLATE, "count")(ballot, due and max(0, ceil(due - now)), awaited),
        "fight": macro("ui.html", "fire")("party-fights" if fighting else "party-rests"),
    }
    buttons = macro(TEMPLATE, "buttons")
    return {
        row.player_id: shared
        | {"buttons": buttons(row.pk, bool(due) and row.pk not in ballot.asked, bool(awaited))}
        for row in members
    }


def draw(viewers: Collection[Place]) -> dict[Place, Parts]:
    """Two queries, however many parties are playing. Whoever is in none any more gets nothing."""
    codes, members = {page.split("/")[2] for page, _ in viewers}, defaultdict(list)
    for row in (
        Hero.objects.filter(party__in=codes, died=None).select_related("player").order_by("pk")
    ):
        members[row.party].append(row)
    drawn = {
        (party.page, player): parts
        for party in Party.objects.filter(pk__in=members)
        for player, parts in _parts(party, members[party.code]).items()
    }
    nothing = {name: macro(TEMPLATE, name)() for name in ("mates", "count", "buttons")}
    return {place: drawn.get(place, nothing) for place in viewers}


BOARD = Board(draw, rest=0.1, reread=1)
