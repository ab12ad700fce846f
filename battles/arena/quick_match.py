"""Quick match. Each waiting page looks for a foe every few seconds, and so shows that it is there.

No process keeps a queue: the rows are the queue, and deleting two of them claims a pair.
"""

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Abs
from django.urls import reverse

from battles import starts, timekeeper
from battles.arena import challenges
from battles.models import Seeker, Standing
from battles.models.standing import FIRST_RATING
from battles.modes import duels
from dragons.catalog import snapshot
from dragons.heroes import store
from dragons.heroes.models import Hero, Player
from dragons.rules.refusal import Refused
from dragons.web import boards, limits, notices

LOOK_SECONDS = 2
GONE_SECONDS = 6
LONELY_SECONDS = 10  # After which the Dragon Master offers a duel.
FIRST_WINDOW = 150
WIDENING = 40  # Rating points a second.
CANDIDATES = 5


def window(waited: float) -> int:
    """How far from their own rating someone who has waited this long will go."""
    return FIRST_WINDOW + WIDENING * int(waited)


def waiting(since: float | None = None) -> QuerySet[Seeker]:
    """Those who are still looking, and could fight."""
    return Seeker.objects.filter(
        seen__gt=since or timekeeper.now() - GONE_SECONDS,
        hero__battle_code="",
        hero__died=None,
        player__is_active=True,
    )


def enter(hero: Hero, format_id: int) -> None:
    limits.CHALLENGES.spend(hero.player_id)
    store.require_free(hero)
    catalog, now = snapshot.current(), timekeeper.now()
    duels.format_in(catalog, format_id)
    standing = Standing.objects.filter(player=hero.player_id).first()
    rating = standing.rating if standing else FIRST_RATING
    Seeker.objects.update_or_create(
        player_id=hero.player_id,
        defaults={
            "hero": hero,
            "format_id": format_id,
            "rating": rating,
            "since": now,
            "seen": now,
        },
    )
    boards.announce(reverse("arena"))


def leave(player: Player) -> None:
    Seeker.objects.filter(player=player).delete()
    boards.announce(reverse("arena"))


def search_of(player: Player) -> Seeker | None:
    """The player's search, for as long as its format is offered and its hero is played and free."""
    mine = Seeker.objects.filter(player=player, hero=player.hero_id or 0)
    return mine.filter(hero__battle_code="", hero__died=None, format__retired=False).first()


def look(player: Player) -> Seeker | None:
    """Start a duel if there is a foe. Gives the search if it goes on."""
    me, now = search_of(player), timekeeper.now()
    if me is None or not Seeker.objects.filter(pk=me.pk).update(seen=now):
        return None
    near = _near(me, now)
    # Only a foe who has looked since our own last look is surely still there.
    if any(_pair(foe, me) for foe in near if foe.seen >= me.seen):
        return None
    for foe in near:
        if foe.seen < me.seen:
            notices.fire("foe-sighted", player=foe.pk)
    return me


def _near(me: Seeker, now: float) -> list[Seeker]:
    """The nearest in rating, within the window of whichever of the two has waited longer."""
    others = waiting().filter(format=me.format_id).exclude(pk=me.pk)
    nearest = others.order_by(Abs(F("rating") - me.rating), "since")[:CANDIDATES]
    return [
        foe
        for foe in nearest
        if abs(foe.rating - me.rating) <= window(now - min(me.since, foe.since))
    ]


def _pair(foe: Seeker, me: Seeker) -> bool:
    heroes = [foe.hero_id, me.hero_id]
    try:
        with transaction.atomic():
            starts.free_heroes(heroes)  # Locks them, so that two claims on one player take turns.
            claimed, _ = Seeker.objects.filter(hero__in=heroes, format=me.format_id).delete()
            if claimed != len(heroes):
                raise Refused("One of the two has stopped looking.")
            challenges.summon(duels.start_duel(heroes, me.format_id, listed=True))
            notices.fire("foe-sighted", player=foe.pk)
            boards.announce(reverse("arena"))
    except Refused:
        return False
    return True
