"""One player with something on every page, and the addresses of those pages."""

import time
import uuid
from itertools import pairwise, product
from typing import Any

from django.conf import settings
from django.contrib import admin
from django.test import Client
from django.urls import reverse
from msgspec.structs import replace

from battles import finisher
from battles.arena import challenges, delve_invitations
from battles.live.writer import Job, store
from battles.match import Match
from battles.modes import duels, votes
from battles.nights import actions as nights
from battles.records import Row
from dragons.catalog import snapshot
from dragons.catalog.views import art_url
from dragons.heroes import accounts
from dragons.heroes.actions import Order
from dragons.heroes.models import Hero, Player
from dragons.heroes.store import LoadedHero
from dragons.rules.combat.fight import legal_moves
from dragons.rules.content import offered
from dragons.rules.dungeon.votes import Vote
from dragons.rules.heroes import gear, loadouts
from dragons.rules.heroes.levels import experience_for
from dragons.rules.raids import elders
from world import daily, parties, party_actions, runs
from world.models import Room, Run, Stall
from world.place import Place

CARRIED = 8


def recruit(player: Player | str, name: str = "Kratos") -> Hero:
    owner = Player.objects.create_user(player) if isinstance(player, str) else player
    return accounts.create_hero(owner, name, offered(snapshot.current().classes)[0])


def session_of(player: Player) -> str:
    """A cookie that signs the player in."""
    client = Client()
    client.force_login(player)
    return f"{settings.SESSION_COOKIE_NAME}={client.session.session_key}"


def duel(one: Hero, two: Hero, rounds: int = 200) -> Match:
    """An Arena duel, played for so many rounds and paid if it ends."""
    match = duels.start_duel(
        [one.pk, two.pk], offered(snapshot.current().formats)[0].id, listed=True
    )
    while not match.over and (number := match.fight.round) <= rounds:
        options = [legal_moves(match.fight, seat) for seat in (0, 1)]
        rows = [
            Row(match.battle.pk, number, seat, moves[(number + seat) % len(moves)], -1, time.time())
            for seat, moves in enumerate(options)
        ]
        match.take(store([Job(match.battle.pk, rows, print)])[0])
    if match.fight.outcome:
        finisher.finish(match, match.fight.outcome)
    return match


def delve(hero: Hero, depth: int) -> Run:
    """Put a hero this deep, dressed in every slot, with a clerk and loot at hand."""
    run = runs.start(hero.player, hero.pk)
    keys = [run.rooms.get().pk, *(uuid.uuid4() for _ in range(depth - 1))]
    Room.objects.bulk_create(
        Room(id=key, run=run, previous_id=last, depth=at, door=0, kind="treasure", cleared=True)
        for at, (last, key) in enumerate(pairwise(keys), 2)
    )
    run.depth = depth
    run.save()
    loaded = LoadedHero(hero := Hero.objects.get(pk=hero.pk))
    items = [gear.brand_new(item) for item in offered(loaded.catalog.items)]
    worn = {
        slot: replace(o, slot=slot) for o in items for slot in gear.slots_for(loaded.hero, o.item)
    }
    spare = sorted(items, key=lambda owned: owned.item.type != "clothes")[::5][:CARRIED]
    loaded.hero = replace(
        loaded.hero, items=(*worn.values(), *spare), gold=500, experience=experience_for(6)
    )
    loaded.save()
    Place(run, loaded.catalog).lay_down(items[:2])
    clerk = offered(loaded.catalog.clerks)[0]
    Stall.objects.update_or_create(run=run, clerk_id=clerk.id, defaults={"room_id": keys[-1]})
    return run


def door_to_a_fight(player: Player, depth: int) -> tuple[str, dict[str, int]]:
    """A form that opens one, for a new hero at this depth."""
    run = delve(recruit(player), depth)
    door = next(r.door for r in Place(run, snapshot.current()).doors() if r.enemies)
    return reverse("open-door", args=[run.pk]), {"depth": depth, "door": door}


def dungeon_pages(run: Run) -> dict[str, str]:
    counter = [run.pk, run.stalls.values_list("clerk", flat=True)[0]]
    return {
        "hero": reverse("hero-sheet", args=[run.pk]),
        "looks": reverse("looks", args=[run.pk]),
        "room": run.get_absolute_url(),
        "map": reverse("map", args=[run.pk]),
        "shop": reverse("shop", args=counter),
        "selling": reverse("shop-sell", args=counter),
    }


def party_run(host: Hero, friend: Hero) -> Run:
    """The host's run in a new party, in which the friend stands at a door."""
    code = delve_invitations.issue(host.player, 0, 0).code
    challenges.join(code, friend)
    challenges.start(code, host.player)
    own, other = (Run.objects.get(hero__party=code, player=h.player) for h in (host, friend))
    door = Place(other, snapshot.current()).doors()[0].door
    votes.cast(friend.player, other.pk, Vote("door", door), 1)
    return own


def night_pages(player: Player) -> dict[str, str]:
    """A knockout that the player has hosted, and one that others are gathering for."""
    guests = [recruit(f"Guest {letter} of {player.pk}").player for letter in "ABCDEF"]
    arena = offered(snapshot.current().formats)[0].id
    terms = {"kind": "knockout", "format_id": arena, "clock": 30, "games": 1, "minutes": 20}
    played, gathering = nights.create(player, terms), nights.create(guests[0], terms)
    for night, guest in product((played, gathering), guests):
        nights.join(night.code, guest)
    nights.start(played.code, player)
    while bout := played.bouts.filter(result="").first():
        nights.call(played.code, player, bout.number, bout.one_id)
    return {
        "host a night": reverse("host-night"),
        "night": gathering.get_absolute_url(),
        "television": gathering.television_url,
        "podium": played.get_absolute_url(),
    }


def players_pages(name: str) -> tuple[Player, dict[str, str]]:
    catalog, fallen = snapshot.current(), recruit(name, "Achilles")
    player, dead = fallen.player, delve(fallen, 7)
    runs.bury(LoadedHero(fallen), dead, "A rat")
    today, hero, rival = daily.start(player), recruit(player), recruit(f"{name}'s rival")
    ended = duel(hero, rival).battle.code
    live = duel(recruit(player, "Hector"), rival, rounds=3).battle.code
    run = delve(hero := recruit(player), 10)
    link = challenges.issue(hero, format_id=offered(catalog.formats)[0].id, listed=True)
    party = challenges.issue(hero, elder_id=elders(catalog)[0].id)
    together, left = party_run(hero, rival), party_run(hero, rival)
    parties.do(player, left.pk, party_actions.leave, Order())
    plain = ("gate", "arena", "ladder", "fame", "bestiary", "new-hero", "account")
    return player, {
        "camp": reverse("home"),
        **{page: reverse(page) for page in (*plain, "sign-in", "private-link", "sign-out")},
        **dungeon_pages(run),
        **night_pages(player),
        "daily": today.get_absolute_url(),
        "adventure": reverse("adventure", args=[run.adventure_id]),
        "recap": dead.get_absolute_url(),
        "daily-board": reverse("daily-board", args=[today.daily_id]),
        "profile": reverse("profile", args=[player.pk]),
        "loadout": reverse("loadout", args=[loadouts.code(loadouts.default_for(0, catalog))]),
        "challenge": link.get_absolute_url(),
        "party": party.get_absolute_url(),
        "party's seats": delve_invitations.issue(player, 0, 0).get_absolute_url(),
        "party's room": together.get_absolute_url(),
        "party's recap": left.get_absolute_url(),
        "battle": reverse("battle", args=[live]),
        **{page: reverse(page, args=[ended]) for page in ("replay", "dice", "review")},
        "ended battle": reverse("battle", args=[ended]),
    }


def fragments(pages: dict[str, str], hero: Hero) -> dict[str, list[tuple[str, Any]]]:
    """What htmx asks for: addresses to take in turn, each with its fields if it is a post."""
    outfits = hero.possessions.filter(item__type="clothes").order_by("slot")
    changes = [{"thing": outfit.pk} for outfit in outfits[:2]]
    asks = {
        "invitations": reverse("invitations"),
        "picture": art_url(LoadedHero(hero).hero.look),
    }
    return {name: [(path, None)] for name, path in asks.items()} | {
        "equip": [(f"{pages['hero']}do/equip/", change) for change in changes],
        "change clothes": [(f"{pages['shop']}do/wear/", change) for change in changes[::-1]],
    }


def admin_pages() -> dict[str, str]:
    tables = sorted(
        (model._meta.app_label, model._meta.model_name) for model in admin.site._registry
    )
    lists = {f"{name}": reverse(f"admin:{app}_{name}_changelist") for app, name in tables}
    return {"front page": reverse("admin:index"), **lists}
