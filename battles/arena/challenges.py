"""Invitations to duels, raids and the dungeon: issuing, joining, leaving and beginning."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone

from battles.arena import seating
from battles.match import Match
from battles.models import Challenge, Member
from battles.models.challenge import LINK_LIFETIME, Challenges
from battles.modes import duels, raids
from battles.series import BEST_OF
from dragons.catalog import snapshot
from dragons.heroes import accounts, departures, store
from dragons.heroes.models import Hero, Player
from dragons.rules.raids import MIN_PARTY
from dragons.rules.refusal import Refused
from dragons.web import attendance, boards, limits, notices
from world import parties

LISTED_LIFETIME = timedelta(minutes=30)
NAMED_LIFETIME = timedelta(minutes=2)
WAITING_LIFETIME = timedelta(minutes=30)  # The least that is left once someone takes a seat.


@transaction.atomic
def issue(
    hero: Hero,
    *,
    format_id: int | None = None,
    elder_id: int | None = None,
    invited: Player | None = None,
    listed: bool = False,
    series: bool = False,
    lifetime: timedelta = LINK_LIFETIME,
) -> Challenge:
    """A challenge to a duel in a format, or a party to raid an elder."""
    limits.CHALLENGES.spend(hero.player_id)
    store.require_free(hero)
    catalog = snapshot.current()
    if format_id is not None:
        duels.format_in(catalog, format_id)
    else:
        raids.elder_in(catalog, elder_id)
    if listed:
        # One listing to a player, so that no one fills the lobby.
        accounts.lock_player(hero.player_id)
        _cancel(Challenge.objects.filter(host=hero.player_id, listed=True))
        lifetime = min(lifetime, LISTED_LIFETIME)
    challenge = Challenge.objects.create(
        host_id=hero.player_id,
        format_id=format_id,
        elder_id=elder_id,
        invited=invited,
        listed=listed,
        games=_games(series and format_id is not None),
        expires=timezone.now() + lifetime,
    )
    Member.objects.create(challenge=challenge, player_id=hero.player_id, hero=hero)
    _announce(challenge)
    return challenge


@transaction.atomic
def call_out(hero: Hero, foe: Player, format_id: int, *, series: bool = False) -> Challenge:
    """Challenge a player by name. Their duel is as private as one by link."""
    if foe.pk == hero.player_id:
        raise Refused("You cannot fight yourself.")
    duels.format_in(snapshot.current(), format_id)
    accounts.lock_player(hero.player_id)
    earlier = Challenge.objects.filter(
        host=hero.player_id, invited=foe, battle=None, expires__gt=timezone.now()
    )
    if earlier.filter(closed="declined").exists():
        raise Refused(f"{foe.name} has just declined. Give them a couple of minutes.")
    if same := earlier.open().filter(format=format_id, games=_games(series)).first():
        return same
    _cancel(earlier)
    return issue(hero, format_id=format_id, invited=foe, series=series, lifetime=NAMED_LIFETIME)


def _games(series: bool) -> int:
    return BEST_OF if series else 1


def _cancel(some: Challenges) -> None:
    for challenge in some.open().select_for_update():
        _close(challenge, "cancelled")


def _close(challenge: Challenge, how: str) -> None:
    challenge.closed = how
    challenge.save(update_fields=["closed"])
    closer = challenge.invited_id if how == "declined" else challenge.host_id
    for member in challenge.members.exclude(player=closer):
        notices.tell(member.player_id, seating.why_closed(challenge))
    _announce(challenge)


def _lock(code: str) -> Challenge:
    return get_object_or_404(Challenge.objects.select_for_update(), code=code)


def _refuse_if(why: str, challenge: Challenge) -> None:
    if why:
        link = challenge.get_absolute_url() if challenge.battle_id else ""
        raise Refused(why, link=link, label="Watch")


def _tell_if_away(challenge: Challenge, player_id: int, message: str) -> None:
    """The challenge's own page shows the news anyway."""
    if attendance.is_away(seating.tab(challenge, player_id)):
        notices.tell(player_id, message, challenge.get_absolute_url(), "Go there")


@transaction.atomic
def join(code: str, hero: Hero, class_id: int | None = None) -> Challenge:
    """Take a seat, or keep it. A duel begins with its second, unless one of the two is busy."""
    challenge, player = _lock(code), hero.player
    seated = seating.sitters(challenge)
    fresh_class = seating.class_for(challenge, hero, class_id) if challenge.is_delve else None
    if any(sitter.player == player for sitter in seated):
        if fresh_class and class_id:
            challenge.members.filter(player=player).update(hero_class=fresh_class)
            _announce(challenge)
        return challenge
    _refuse_if(seating.obstacle(challenge, seated, player.pk), challenge)
    Member.objects.create(challenge=challenge, player=player, hero=hero, hero_class_id=fresh_class)
    seated.append(seating.Sitter(player, hero))
    if challenge.is_duel and not any(sitter.hindrance for sitter in seated):
        _begin(challenge, seated, player)
    else:
        challenge.expires = max(challenge.expires, timezone.now() + WAITING_LIFETIME)
        challenge.save(update_fields=["expires"])
        attendance.expect(seating.tab(challenge, player.pk))
        did = "accepted your challenge" if challenge.is_duel else "joined your party"
        _tell_if_away(challenge, challenge.host_id, f"{player.name} has {did}.")
    _announce(challenge)
    return challenge


def start(code: str, player: Player) -> Challenge:
    """Begin with those who have a seat. Whoever holds that up is told, and is named."""
    with transaction.atomic():
        challenge = _lock(code)
        seated = seating.sitters(challenge)
        starters = seated if challenge.is_duel else seated[:1]
        if player not in [sitter.player for sitter in starters]:
            raise Refused("Only the host of a party, or a duellist, can start the fight.")
        if challenge.state == "begun":
            return challenge
        _refuse_if(seating.why_closed(challenge), challenge)
        if len(seated) < MIN_PARTY:
            raise Refused(f"A fight needs at least {MIN_PARTY} heroes. Send the link to a friend.")
        if not (late := [sitter for sitter in seated if sitter.hindrance]):
            _begin(challenge, seated, player)
            _announce(challenge)
            return challenge
    for sitter in late:
        if sitter.player != player:
            _tell_if_away(challenge, sitter.player.pk, f"{player.name} is waiting for you.")
    raise Refused(" ".join(f"{sitter.player.name} {sitter.hindrance}." for sitter in late))


@transaction.atomic
def withdraw(code: str, player: Player, member: int | None = None) -> None:
    """The host cancels or sends a member away, the one invited declines, a member leaves."""
    challenge = _lock(code)
    _refuse_if(seating.why_closed(challenge), challenge)
    hosting = player.pk == challenge.host_id
    if hosting and member is None:
        _close(challenge, "cancelled")
    elif player.pk == challenge.invited_id:
        _close(challenge, "declined")
    elif hosting and member:
        _unseat(challenge, member)
        challenge.removed.append(member)
        challenge.save(update_fields=["removed"])
        notices.tell(member, f"{player.name} has removed you from their challenge.")
    else:
        _unseat(challenge, player.pk)
        notices.tell(challenge.host_id, f"{player.name} has left their seat.")


def _unseat(challenge: Challenge, player_id: int) -> None:
    if not challenge.members.exclude(player=challenge.host_id).filter(player=player_id).delete()[0]:
        raise Refused("There is no such seat in that challenge.")
    _announce(challenge)


@receiver(departures.departed)
@transaction.atomic
def _departed(player_id: int, **signal: Any) -> None:
    """No one waits for a player who is banned or deleted."""
    _cancel(Challenge.objects.filter(host=player_id))
    for challenge in Challenge.objects.filter(invited=player_id).open().select_for_update():
        _close(challenge, "declined")
    for member in Member.objects.waiting(player_id).select_related("challenge", "player"):
        _unseat(member.challenge, player_id)
        notices.tell(member.challenge.host_id, f"{member.player.name} has left the game.")


def _begin(challenge: Challenge, seated: list[seating.Sitter], asker: Player) -> None:
    if challenge.is_delve:
        _set_out(challenge, seated)
        return
    heroes, listed = [sitter.hero.pk for sitter in seated], challenge.listed
    if challenge.format_id:
        match = duels.start_duel(
            heroes, challenge.format_id, listed=listed, asker=asker.pk, games=challenge.games
        )
    else:
        match = raids.start_raid(heroes, challenge.elder_id, asker.pk, listed=listed)
    challenge.battle = match.battle
    challenge.save(update_fields=["battle"])
    summon(match)


def _set_out(challenge: Challenge, seated: list[seating.Sitter]) -> None:
    classes = snapshot.current().classes
    joiners = [(s.player, s.hero.name, classes[s.fresh_class or 0]) for s in seated]
    parties.start(challenge.code, joiners, challenge.adventure_id or 0, challenge.difficulty)
    challenge.closed = "begun"
    challenge.save(update_fields=["closed"])
    for sitter in seated:
        _tell_if_away(challenge, sitter.player.pk, "Your party has gone into the dungeon!")
        attendance.expect(seating.tab(challenge, sitter.player.pk))


def summon(match: Match) -> None:
    """Call a battle's players to it, from whatever page they are on."""
    begun = f"{match.battle.title} has begun!"
    for seat in match.humans:
        notices.tell(match.setup.seats[seat].player, begun, match.page, "To the fight")


def _announce(challenge: Challenge) -> None:
    boards.announce(challenge.get_absolute_url())
    boards.announce(reverse("arena"))
    if challenge.invited_id:
        notices.fire("invitations-changed", player=challenge.invited_id)
