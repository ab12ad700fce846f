"""What the players of a world's battles see, and how each battle goes on from there."""

import re
from html import unescape

from django.db import transaction
from django.test import Client

from battles.match import Match, load, picks_of
from battles.models import Battle
from battles.modes import delves, votes
from battles.records import Row
from dragons.heroes.models import Hero, Player
from dragons.heroes.store import LoadedHero
from dragons.rules.combat.fight import legal_moves
from dragons.rules.dungeon.votes import Vote
from tests.battles import offline
from world.models import Run
from world.place import Place

PIECES = {
    "health": r">(\d+</span>/\d+)<span class=\"unseen\"> health",
    "mana": r">(\d+)</span><span class=\"unseen\"> mana",
    "marks": r'class="marks">(<span.*?)</p>',
    "flags": r'<p id="flag-\d+"[^>]*>(.*?)</p>',
    "moves": r'<button id="move-\d+".*?>(.*?)<small',
    "off": r'id="note-(\d+)" class="obstacle"',
    "log": r"<p data-event=[^>]*>(.*?)</p>",
}


def text_of(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def screen(match):
    """The battle's page as its first player is sent it."""
    client = Client()
    client.force_login(Player.objects.get(pk=match.setup.seats[0].player))
    page = client.get(match.battle.get_absolute_url(), follow=True).content.decode()
    # Not every release's tags named the status that a blow leaves, or whom a lone hero's foe helps.
    extras = "leaves" if match.humans[1:] else "leaves|whom"
    page = re.sub(rf'<span class="({extras})\b.*?</span>', "", page)
    waiting = {"off": r'id="note-(\d+)"'} if 'data-state="wait"' in page else {}
    return {
        piece: [
            text_of(found.replace("</span>/", "/"))
            for found in re.findall(pattern, page, re.DOTALL)
        ]
        for piece, pattern in (PIECES | waiting).items()
    }


def play_on(match):
    """Everyone takes their open moves in turn. Gives everyone's health after each round."""
    health = []
    while not match.over:
        fight, moves = match.fight, [None] * len(match.setup.seats)
        for seat in set(fight.alive()) - set(match.picks) - set(match.intents()):
            options = legal_moves(fight, seat)
            moves[seat] = options[fight.round % len(options)]
        offline.play(match, *moves)
        health.append(match.rounds[-1].health)
    offline.finish(match)
    return health


@transaction.atomic
def watch_fights():
    seen = {}
    for battle in Battle.objects.order_by("pk"):
        match = load(battle)
        if match.record:  # A review needs a finished battle to replay as it was recorded.
            rows = [Row(battle.pk, *pick, 0) for pick in picks_of(battle.pk)]
            (again := Match(battle)).take(rows)
            assert [r.events for r in again.rounds] == [r.events for r in match.rounds]
        seen[battle.code] = screen(match) | {"then": None if match.over else play_on(match)}
    while later := Battle.objects.filter(finished=False).first():  # The next games of a series.
        play_on(load(later))
    return seen


@transaction.atomic
def walk_on():
    """Each living run is shown, and taken through a door. Gives where each was, and is to end."""
    walked, next_depths = [], {}
    for run in Run.objects.filter(ended=None).select_related("hero", "player"):
        client = Client()
        client.force_login(run.player)
        loaded = LoadedHero(run.hero)
        place = Place(run, loaded.catalog)
        page = text_of(client.get(run.get_absolute_url()).content.decode())
        assert f"Depth {place.here.depth:,}" in page
        assert client.get(f"{run.get_absolute_url()}map/").status_code == 200
        assert LoadedHero(Hero.objects.get(pk=run.pk)).hero == loaded.hero
        depth, door = place.here.depth, place.doors()[0].door
        if run.hero.party:
            votes.cast(run.player, run.pk, Vote("door", door), depth)
        else:
            delves.open_door(run.player, run.pk, depth, door)
        next_depths[run.pk] = depth + 1
        walked.append((bool(run.daily_id), run.depth, place.route.last_depth))
    assert dict(Run.objects.filter(pk__in=next_depths).values_list("pk", "depth")) == next_depths
    return walked


def graves():
    fallen = Run.objects.exclude(killer="").order_by("pk")
    return [delves.last_rounds(run.last_battle) for run in fallen]
