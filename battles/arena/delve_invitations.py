"""Challenges that gather a party for the dungeon: the first, and the one that keeps it together."""

from django.db import transaction
from django.http import Http404
from django.urls import reverse

from battles.arena import challenges, seating
from battles.models import Challenge, Member
from dragons.catalog import snapshot
from dragons.heroes.models import Hero, Player
from dragons.rules.dungeon import terms
from dragons.rules.raids import MIN_PARTY
from dragons.rules.refusal import Refused
from dragons.web import limits, notices
from world import fame, runs
from world.models import Party
from world.place import journey_of


@transaction.atomic
def issue(player: Player, adventure_id: int, difficulty: int) -> Challenge:
    """The player's own hero only lends the fresh one a name, so they may be busy or dead."""
    if (hero := player.hero) is None:
        raise Refused("You need a hero for that.", link=reverse("new-hero"), label="New hero")
    catalog = snapshot.current()
    runs.check_difficulty(player.pk, catalog, difficulty, terms.adventure_of(catalog, adventure_id))
    return _create(hero, adventure_id, difficulty, None)


def _create(hero: Hero, adventure_id: int, difficulty: int, class_id: int | None) -> Challenge:
    limits.CHALLENGES.spend(hero.player_id)
    adventure = terms.adventure_of(snapshot.current(), adventure_id)
    challenge = Challenge.objects.create(
        host_id=hero.player_id,
        adventure_id=adventure.id if adventure else None,
        difficulty=difficulty,
    )
    kind = seating.class_for(challenge, hero, class_id)
    Member.objects.create(challenge=challenge, player=hero.player, hero=hero, hero_class_id=kind)
    return challenge


@transaction.atomic
def again(hero: Hero, class_id: int | None) -> Challenge:
    """Seat a member of a party that has ended at its next. That sets out once all have come."""
    if (party := Party.objects.select_for_update().filter(pk=hero.party).first()) is None:
        raise Http404("That hero was in no party.")
    last = list(fame.finishers().filter(hero__party=party.code))
    if not last:
        raise Refused("That party has not finished its run.")
    following = Challenge.objects.filter(code=party.again).first()
    if following and following.state == "begun":
        return following
    if following and following.state == "open":
        following = challenges.join(following.code, hero, class_id)
    else:
        journey = journey_of(last[0])
        following = _create(hero, journey.adventure, journey.difficulty, class_id)
        party.again = following.code
        party.save(update_fields=["again"])
    seated = set(following.members.values_list("player", flat=True))
    missing = [run.player_id for run in last if run.player_id not in seated]
    for player_id in missing:
        notices.tell(player_id, f"{hero.player.name} is ready to go again.")
    if missing or len(seated) < MIN_PARTY:
        return following
    return challenges.start(following.code, following.host)
