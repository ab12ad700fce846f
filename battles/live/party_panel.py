"""The panel on every page of a party's members: how each is doing, and when the votes are counted.

It is a board, whose rereading is also the clock of the votes. So with no one there, none runs.
"""

from collections import defaultdict
from collections.abc import Collection
from math import ceil
from typing import NamedTuple

from battles import timekeeper
from battles.modes import votes
from dragons.catalog import snapshot
from dragons.heroes import store
from dragons.heroes.models import Hero
from dragons.rules.content import Look
from dragons.rules.heroes import hero as rules
from dragons.rules.heroes.sheet import limits_of
from dragons.web.attendance import Tab
from dragons.web.boards import Board, Parts
from dragons.web.fragments import event, macro
from dragons.web.links import code_in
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


def _mate(row: Hero, hero: rules.Hero, away: bool) -> Mate:
    full, _ = limits_of(hero)
    return Mate(row.name, row.player.name, hero.look, min(hero.health, full), full, away)


def _parts(party: Party, members: dict[Hero, rules.Hero]) -> dict[int, Parts]:
    """For each member's player."""
    ballot, away = parties.ballot_of(party), votes.absentees(party, members)
    due, now = votes.count_due(party, members), timekeeper.now()
    if due and due <= now:
        votes.count(party.code)
    fighting = any(row.battle_code for row in members)
    missing = away or [row.pk for row in members if ballot.votes and row.pk not in ballot.votes]
    awaited = [row.name for row in members if row.pk in missing and votes.has_stopped(party)]
    mates = [_mate(row, hero, row.pk in away) for row, hero in members.items()]
    shared = {
        "mates": macro(TEMPLATE, "mates")(mates),
        "count": macro(TEMPLATE, "count")(ballot, due and max(0, ceil(due - now)), awaited),
        "fight": event("party-fights" if fighting else "party-rests"),
    }
    buttons = macro(TEMPLATE, "buttons")
    return {
        row.player_id: shared
        | {"buttons": buttons(row.pk, bool(due) and row.pk not in ballot.asked, bool(awaited))}
        for row in members
    }


def draw(viewers: Collection[Tab]) -> dict[Tab, Parts]:
    """The same few queries for any number of parties. Whoever has left theirs gets nothing."""
    codes = {code_in(page) for page, _ in viewers}
    living = Hero.objects.filter(party__in=codes, died=None).select_related("player").order_by("pk")
    members: dict[str, dict[Hero, rules.Hero]] = defaultdict(dict)
    for row, hero in zip(living, store.load_several(list(living), snapshot.current()), strict=True):
        members[row.party][row] = hero
    drawn = {
        (party.page, player): parts
        for party in Party.objects.filter(pk__in=members)
        for player, parts in _parts(party, members[party.code]).items()
    }
    nothing = {name: macro(TEMPLATE, name)() for name in ("mates", "count", "buttons")}
    return {tab: drawn.get(tab, nothing) for tab in viewers}


BOARD = Board(draw, rest=0.1, reread=1)
