"""Invitations to duels and raids: issuing, joining, leaving and beginning."""

from datetime import timedelta

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone

from battles import duels, raids
from battles.match import Match
from battles.models import Challenge, Member
from battles.models.challenge import LINK_LIFETIME, Challenges
from dragons import limits
from dragons.catalog import snapshot
from dragons.fragments import toast
from dragons.heroes import accounts, notices, store
from dragons.heroes.models import Hero, Player
from dragons.rules.fight import MAX_SIDE
from dragons.rules.raids import MIN_PARTY
from dragons.rules.refusal import Refused

LISTED_LIFETIME = timedelta(minutes=30)
NAMED_LIFETIME = timedelta(minutes=2)
GONE = {
    "begun": "That fight has begun without you. You may watch it.",
    "cancelled": "That challenge was cancelled.",
    "declined": "That challenge was declined.",
    "expired": "That challenge has expired.",
}


@transaction.atomic
def issue(
    hero: Hero,
    *,
    format_id: int | None = None,
    elder_id: int | None = None,
    invited: Player | None = None,
    listed: bool = False,
    lifetime: timedelta = LINK_LIFETIME,
) -> Challenge:
    """A challenge to a duel in a format, or a party to raid an elder."""
    limits.CHALLENGES.spend(hero.player_id)
    store.require_free(hero)
    catalog = snapshot.current()
    if format_id is not None:
        duels.duellist(hero, 0, duels.format_in(catalog, format_id), catalog)
    else:
        raids.elder_in(catalog, elder_id)
    if listed:
        # One listing to a player, so that no one fills the lobby.
        accounts.take_turns(hero.player_id)
        _cancel(Challenge.objects.filter(host=hero.player_id, listed=True))
        lifetime = min(lifetime, LISTED_LIFETIME)
    challenge = Challenge.objects.create(
        host_id=hero.player_id,
        format_id=format_id,
        elder_id=elder_id,
        invited=invited,
        listed=listed,
        expires=timezone.now() + lifetime,
    )
    Member.objects.create(challenge=challenge, player_id=hero.player_id, hero=hero)
    _announce(challenge)
    return challenge


@transaction.atomic
def call_out(hero: Hero, foe: Player, format_id: int) -> Challenge:
    """Challenge a player by name. Their duel is as private as one by link."""
    if foe.pk == hero.player_id:
        raise Refused("You cannot fight yourself.")
    duels.format_in(snapshot.current(), format_id)
    accounts.take_turns(hero.player_id)
    earlier = Challenge.objects.filter(
        host=hero.player_id, invited=foe, battle=None, expires__gt=timezone.now()
    )
    if earlier.filter(closed="declined").exists():
        raise Refused(f"{foe.name} has just declined. Give them a couple of minutes.")
    if same := earlier.open().filter(format=format_id).first():
        return same
    _cancel(earlier)
    return issue(hero, format_id=format_id, invited=foe, lifetime=NAMED_LIFETIME)


def _cancel(some: Challenges) -> None:
    for challenge in some.open().select_for_update():
        challenge.closed = "cancelled"
        challenge.save(update_fields=["closed"])
        _announce(challenge)


def _lock_open(code: str) -> Challenge:
    challenge = get_object_or_404(Challenge.objects.select_for_update(), code=code)
    if challenge.state != "open":
        link = challenge.get_absolute_url() if challenge.battle_id else ""
        raise Refused(GONE[challenge.state], link=link, label="Watch")
    return challenge


@transaction.atomic
def join(code: str, hero: Hero) -> Challenge:
    """Take a seat. A duel begins as soon as its second is taken."""
    challenge = _lock_open(code)
    members = list(challenge.members.all())
    if any(member.player_id == hero.player_id for member in members):
        raise Refused("You already have a seat here. Send the link to a friend.")
    if challenge.invited_id not in (None, hero.player_id):
        raise Refused("That challenge is for someone else.")
    if not members:
        raise Refused("The hero who made that challenge is gone.")
    if len(members) >= MAX_SIDE:
        raise Refused(f"That party is full: {MAX_SIDE} heroes at most.")
    store.require_free(hero)
    Member.objects.create(challenge=challenge, player_id=hero.player_id, hero=hero)
    if challenge.format_id:
        pair = [members[0].hero_id, hero.pk]
        listed, asker = challenge.listed, hero.player_id
        _begin(challenge, duels.start_duel(pair, challenge.format_id, listed=listed, asker=asker))
    _announce(challenge)
    return challenge


@transaction.atomic
def set_out(code: str, player: Player) -> Challenge:
    """The host starts a raid with those who have joined."""
    challenge = _lock_open(code)
    if challenge.host_id != player.pk or not challenge.elder_id:
        raise Refused("Only the host of a party can start its raid.")
    heroes = list(challenge.members.values_list("hero", flat=True))
    if len(heroes) < MIN_PARTY:
        raise Refused(f"A raid needs at least {MIN_PARTY} heroes. Send the link to a friend.")
    raid = raids.start_raid(heroes, challenge.elder_id, player.pk, listed=challenge.listed)
    _begin(challenge, raid)
    _announce(challenge)
    return challenge


@transaction.atomic
def withdraw(code: str, player: Player, member: int | None = None) -> None:
    """The host cancels or sends a member away, the one invited declines, a member leaves."""
    challenge = _lock_open(code)
    guests = challenge.members.exclude(player=challenge.host_id)
    if player.pk == challenge.host_id and member is None:
        challenge.closed = "cancelled"
    elif player.pk == challenge.invited_id:
        challenge.closed = "declined"
    elif not guests.filter(player=member if player.pk == challenge.host_id else player).delete()[0]:
        raise Refused("There is no such seat in that challenge.")
    challenge.save(update_fields=["closed"])
    _announce(challenge)


def _begin(challenge: Challenge, match: Match) -> None:
    challenge.battle = match.battle
    challenge.save(update_fields=["battle"])
    summon(match)


def summon(match: Match) -> None:
    """Call a battle's players to it, from whatever page they are on."""
    call = toast(
        f"{match.battle.title} has begun!", match.battle.get_absolute_url(), "To the fight"
    )
    for seat in match.humans:
        notices.push(call, player=match.setup.seats[seat].player)


def _announce(challenge: Challenge) -> None:
    notices.fire("challenge-changed", page=challenge.get_absolute_url())
    if challenge.listed:
        notices.fire("lobby-changed", page=reverse("arena"))
    if challenge.invited_id:
        notices.fire("invitations-changed", player=challenge.invited_id)
