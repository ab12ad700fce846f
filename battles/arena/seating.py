"""Who has taken a seat at a challenge, and what keeps anyone from it."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from battles import starts
from battles.models import Challenge, Member
from dragons.catalog import snapshot
from dragons.heroes import store
from dragons.heroes.models import Hero, Player
from dragons.rules.combat.fight import MAX_SIDE
from dragons.rules.content import Catalog, HeroClass
from dragons.rules.dungeon import terms
from dragons.rules.heroes import hero as rules
from dragons.rules.heroes.sheet import new_hero
from dragons.rules.refusal import Refused
from dragons.web import attendance

DUELLISTS = 2


class Sitter(NamedTuple):
    player: Player
    hero: Hero
    fresh_class: int | None = None

    @property
    def hindrance(self) -> str:
        return "" if self.fresh_class else starts.hindrance(self.hero)

    def shown(self, catalog: Catalog) -> rules.Hero:
        if self.fresh_class:
            fresh = new_hero(self.hero.name, catalog.classes[self.fresh_class])
            return replace(fresh, appearance=self.hero.appearance)
        return store.bare(self.hero, catalog)


def sitters(challenge: Challenge) -> list[Sitter]:
    """The host comes first. A dead hero's seat goes to whoever their player plays now."""
    return sitters_at([challenge.pk])[challenge.pk]


def sitters_at(challenge_ids: Collection[int]) -> dict[int, list[Sitter]]:
    seated: dict[int, list[Sitter]] = {pk: [] for pk in challenge_ids}
    members = Member.objects.filter(challenge__in=seated).select_related("hero", "player__hero")
    for member in members:
        hero = (member.hero.died and not member.hero_class_id and member.player.hero) or member.hero
        seated[member.challenge_id].append(Sitter(member.player, hero, member.hero_class_id))
    return seated


def classes_for(challenge: Challenge) -> list[HeroClass]:
    """Those from which the fresh heroes of a party in the dungeon are chosen."""
    catalog = snapshot.current()
    return terms.classes_for(catalog.adventures.get(challenge.adventure_id or 0), catalog)


def class_for(challenge: Challenge, hero: Hero, asked: int | None) -> int:
    """The class that was asked for, or else the hero's own, or else the first that may go."""
    allowed = [kind.id for kind in classes_for(challenge)]
    if not allowed or asked not in (None, *allowed):
        raise Refused("That class cannot go on this adventure.")
    return asked or (hero.hero_class_id if hero.hero_class_id in allowed else allowed[0])


def size(challenge: Challenge) -> int:
    return DUELLISTS if challenge.is_duel else MAX_SIDE


def tab(challenge: Challenge, player_id: int) -> attendance.Tab:
    return challenge.get_absolute_url(), player_id


def why_closed(challenge: Challenge) -> str:
    host, state = challenge.host, challenge.state
    if state == "begun" and challenge.is_delve:
        return "That party has set out without you."
    if state == "begun":
        return "That fight has begun without you. You may watch it."
    if not host.is_active:
        return f"{host.name} has left the game."
    if state == "cancelled":
        return f"That challenge was cancelled by {host.name}."
    if state == "declined" and (foe := challenge.invited):
        declined = f"That challenge was declined by {foe.name}."
        return declined if foe.is_active else f"{foe.name} has left the game."
    return "That challenge has expired." if state == "expired" else ""


def obstacle(challenge: Challenge, seated: list[Sitter], player_id: int | None) -> str:
    """Why this player, who has no seat, cannot take one."""
    if closed := why_closed(challenge):
        return closed
    if challenge.invited_id not in (None, player_id):
        return "That challenge is for someone else."
    if not seated:
        return "The hero who made that challenge is gone."
    if len(seated) < size(challenge):
        return ""
    if not challenge.is_duel:
        return f"That party is full: {MAX_SIDE} heroes at most."
    return f"{seated[-1].player.name} has accepted that challenge already."
