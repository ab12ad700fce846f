"""Stored players, heroes and battles for tests."""

from http.cookiejar import Cookie

from django.test import Client

from battles import finisher
from battles.arena import challenges
from battles.match import load
from battles.models import Standing
from battles.modes import duels
from battles.modes.ratings import SEASONED
from dragons.catalog import snapshot
from dragons.catalog.models import Adventure, Monster, Region
from dragons.heroes import accounts
from dragons.heroes.models import Hero, Player
from dragons.rules.combat.fight import Outcome
from dragons.rules.raids import elders
from tests.live import Visitor, fresh_name


def named(table, name):
    return next(entry for entry in table.values() if entry.name == name)


def format_id(name):
    return named(snapshot.current().formats, name).id


def make_hero(name="Kratos", hero_class="Warrior", player=None, **numbers):
    """A hero's row, of a new guest unless a player is given."""
    player = player or Player.objects.create_user(fresh_name())
    hero = accounts.create_hero(player, name, named(snapshot.current().classes, hero_class))
    if numbers:
        Hero.objects.filter(pk=hero.pk).update(**numbers)
        hero.refresh_from_db()
    return hero


def make_duel(duel_format="Classic", heroes=None, **options):
    heroes = heroes or (make_hero(), make_hero("Atreus"))
    return duels.start_duel([hero.pk for hero in heroes], format_id(duel_format), **options)


def make_veteran(**standing):
    """The hero of a player against whom a duel counts in full."""
    player = Player.objects.create_user(fresh_name(), "a long winter's tale")
    Standing.objects.create(player=player, seasoning=SEASONED, **standing)
    return make_hero(player=player)


def beat(winner, loser, **options):
    battle = make_duel("Arena", (winner, loser), **options).battle
    finisher.cut_short(battle.code, Outcome("surrender", 0))
    return battle


def gather(host):
    return challenges.issue(host, elder_id=elders(snapshot.current())[0].id)


def make_raid(host, *friends):
    party = gather(host)
    for friend in friends:
        challenges.join(party.code, friend)
    return load(challenges.start(party.code, host.player).battle)


def session_cookie(client, player):
    """The name and value of a cookie that signs this player in."""
    client.cookies.clear()
    client.force_login(player)
    return "dragons_session", client.cookies["dragons_session"].value


def visit_as(server, player):
    """A `Visitor` of the real server, signed in as a stored player."""
    visitor = Visitor(server)
    name, value = session_cookie(Client(), player)
    fields = dict.fromkeys(("port", "expires", "comment", "comment_url"))
    flags = ("port_specified", "domain_specified", "domain_initial_dot", "secure", "discard")
    fields |= dict.fromkeys(flags, False) | {"path": "/", "path_specified": True, "rest": {}}
    visitor.cookies.set_cookie(Cookie(0, name, value, domain="127.0.0.1", **fields))
    return visitor


def make_adventure(regions=("Quay",), **fields):
    """A short one, with a rat for every enemy."""
    rat = Monster.objects.get(name="Cellar Rat")
    story = {"name": "Voyage", "premise": "Sail.", "lair": "Cabin", "ending": "Land ho."}
    usual = {"published": True, "region_rooms": 5, "art": "lair", "master": rat}
    adventure = Adventure.objects.create(**story | usual | fields)
    for position, name in enumerate(regions, 1):
        region = Region.objects.create(
            name=name, adventure=adventure, position=position, art="grove", dragon=rat
        )
        region.monster_slots.create(monster=rat)
    return adventure
