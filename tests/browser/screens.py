"""Every screen of the game, in each of its states.

A tour brings some about one after another, and gives each one's name and page. `go(player, path)`
opens an address in that player's one page, where they then stay.
"""

from playwright.sync_api import expect

from battles.arena import challenges, quick_match
from battles.modes import lessons, spars
from battles.nights import actions as nights
from benchmarks.tour import players_pages
from dragons.heroes import invitations
from dragons.heroes.models import Gate, Invitation, Player
from dragons.heroes.store import LoadedHero
from dragons.rules.heroes.levels import experience_for
from tests.battles import offline
from tests.browser.steps import play_round
from tests.factories import (
    beat,
    format_id,
    make_adventure,
    make_duel,
    make_hero,
    make_raid,
    make_veteran,
)
from tests.live import fresh_name
from tests.world import partying
from tests.world.delving import MIGHTY, Delver
from world import daily, runs
from world.models import Daily


def a(kind):
    return lambda room: room.kind == kind


def pages(go):
    player, paths = players_pages(fresh_name("Tour"))
    for name, path in paths.items():
        yield name, go(player, path)
    yield "missing", go(player, "/nowhere/")
    yield "first page", go(None, "/")
    for name in ("challenge", "battle", "night", "loadout", "adventure"):
        yield f"stranger's {name}", go(None, paths[name])
    player.delete()
    Daily.objects.all().delete()


def run(go):
    hero = make_hero()
    yield "newcomer's gate", go(hero.player, "/dungeon/")
    yield "daily's gate", go(hero.player, "/daily/")
    yield "empty book", go(hero.player, "/dungeon/bestiary/")
    me = Delver(hero)
    here = me.player, f"/dungeon/{me.pk}/"
    yield "entrance", go(*here)
    me.do("decline_relics")
    me.open(me.approach(a("fight")))
    yield "fight", go(*here)
    me.set(health=100)
    offline.play_out(me.match())
    me.set(experience=experience_for(3) + 1)
    yield "level gained", go(*here)
    for kind in ("event", "camp", "shrine", "treasure", "clerk"):
        me.set(experience=0, health=25)
        me.walk(me.approach(a(kind)))
        yield f"{kind} room", (page := go(*here))
        if kind == "event":
            page.locator(".answer:enabled").first.click()
            expect(page.locator("#outcome")).to_be_visible()
            yield "outcome", page
    me.set(**MIGHTY)
    me.walk(me.approach(a("elite")))
    me.set(experience=0)
    yield "relic offer", go(*here)
    me.do("take_relic", thing=me.hero.offer[0].id)
    for scroll in [item for item in me.catalog.items.values() if item.teaches][:7]:
        me.do("use", thing=me.give(scroll.name))
    yield "full spellbook", go(me.player, f"/hero/{me.pk}/")
    for name, kind in (("slain dragon", "dragon"), ("victory and a fork", "master")):
        me.set(**MIGHTY)
        me.open(me.approach(a(kind)))
        yield f"{kind} fight", go(*here)
        offline.play_out(me.match())
        yield name, go(*here)
    yield "champion's gate", go(me.player, "/dungeon/gate/")
    me.set(experience=0, strength=0, health=1)
    me.walk(me.approach(a("elite")))
    yield "death", go(*here)
    yield "book", go(me.player, "/dungeon/bestiary/")
    yield "hall", go(me.player, "/dungeon/fame/")
    yield "delver's profile", go(me.player, f"/players/{me.player.pk}/")
    me.player.delete()
    Daily.objects.all().delete()


def other_runs(go):
    voyage, player = make_adventure(), make_hero().player
    try:
        yield "choice of adventures", go(player, "/dungeon/")
        yield "adventure's hall", go(player, f"/dungeon/fame/?adventure={voyage.pk}")
        today = daily.start(player)
        runs.bury(LoadedHero(today.hero), today, "A rat")
        yield "daily's end", go(player, today.get_absolute_url())
    finally:
        player.delete()
        voyage.delete()
        Daily.objects.all().delete()


def party(go):
    ann, bo, _ = fellows = partying.gather()
    here = ann.player, f"/dungeon/{ann.pk}/"
    partying.walk(fellows, partying.approach(fellows, a("event")))
    bo.vote()
    yield "party's event", go(*here)
    door = partying.approach(fellows, a("dragon"))
    for each in fellows:
        each.set(health=1)
        each.vote(door)
    yield "party's fight", go(*here)
    go(ann.player, "about:blank")
    offline.play_out(ann.match())
    yield "fallen party", go(*here)
    yield "parties' hall", go(ann.player, "/dungeon/fame/")
    for each in fellows:
        each.player.delete()


def duels(go):
    one, two = make_veteran(), make_veteran()
    for pair in ((one, two), (two, make_veteran()), (one, make_veteran())):
        battle = beat(*pair, asker=pair[0].player_id, listed=True)
    yield "won duel", go(one.player, battle.get_absolute_url())
    yield "full ladder", go(one.player, "/arena/ladder/")
    yield "rival's profile", go(two.player, f"/players/{one.player_id}/")
    challenges.issue(two, format_id=format_id("Arena"), invited=one.player)
    quick_match.enter(one, format_id("Arena"))
    yield "quick match", go(one.player, "/arena/quick/")
    quick_match.leave(one.player)
    hero, pupil, raider = make_hero(), make_hero(), make_hero()
    yield "newcomer's home", go(pupil.player, "/")
    yield "newcomer's Arena", go(pupil.player, "/arena/")
    for name, player, match in (
        ("series", two.player, make_duel("Arena", (two, make_hero()), games=3)),
        ("spar", hero.player, spars.start_spar(hero.pk)),
        ("lesson", pupil.player, lessons.start_lesson(pupil.pk)),
        ("raid", raider.player, make_raid(raider, make_hero(), make_hero(), make_hero())),
    ):
        yield name, go(player, match.battle.get_absolute_url())


def game_nights(go):
    terms = {"format_id": format_id("Arena"), "clock": 120, "games": 1, "minutes": 20}
    for kind in ("knockout", "timed", "race"):
        host, *_ = players = [make_hero().player for _ in range(3)]
        night = nights.create(host, terms | {"kind": kind}, [player.pk for player in players])
        page, *others = (go(player, night.get_absolute_url()) for player in players)
        television = go(None, night.television_url)
        page.get_by_role("button", name="Start").click()
        if kind == "race":
            page.get_by_role("button", name="Open").filter(has_text="Fight").first.click()
        expect(television.locator(".stage")).to_be_visible()
        yield f"{kind} on television", television
        yield f"{kind}'s host", page
        yield f"{kind}'s guest", others[-1]
        if kind != "race":
            pair = [each for each in (page, *others) if each.locator("[data-seat]").count()]
            play_round(*pair)
            pair[0].get_by_role("button", name="Surrender").click()
            pair[0].get_by_role("button", name="Yes, give up").click()
            expect(pair[0].locator("#result")).to_be_visible()
        nights.end(night.code, host)
        for name, each in (("end", page), ("end on television", television)):
            expect(each.get_by_role("heading", name="Podium")).to_be_visible()
            yield f"{kind}'s {name}", each
        for player in players:
            go(player, "about:blank")
            player.delete()


def private_world(go):
    # Once another test has left an admin behind, the link shows a refusal instead.
    first_admin = invitations.for_first_admin() or Invitation(code="used")
    yield "first admin", go(None, f"/first-admin/{first_admin.code}/")
    host = Player.objects.create_superuser(fresh_name("Host"), password="a long winter's tale")

    def settle(entry):
        """Through the admin, since the server hears of no other process's change."""
        page = go(host, f"/admin/heroes/gate/{Gate.objects.get_or_create()[0].pk}/change/")
        page.locator(f"[name=entry][value={entry}]").check()
        page.get_by_role("button", name="Save", exact=True).click()
        expect(page.get_by_text("changed successfully")).to_be_visible()

    try:
        for entry in ("closed", "invitation"):
            settle(entry)
            yield f"{entry} world", go(None, "/")
        yield "turned away", go(None, "/arena/ladder/")
        yield "invited", go(None, f"/invite/{Invitation.objects.create().code}/")
    finally:
        settle("open")
        host.delete()
        Gate.objects.all().delete()
        Invitation.objects.all().delete()


def playtest(go):
    host, voyage = Player.objects.create_superuser(fresh_name("Host")), make_adventure()
    try:
        page = go(host, f"/admin/catalog/adventure/{voyage.pk}/change/")
        yield "admin's form with a playtest", page
        page.get_by_role("button", name="Playtest from here").press("Enter")
        expect(page.get_by_role("button", name="End the playtest")).to_be_visible()
        yield "playtest", page
        tester = host.heroes.get()
        runs.bury(LoadedHero(tester), tester.run, "A rat")
        yield "playtest's end", go(host, tester.run.get_absolute_url())
    finally:
        host.delete()
        voyage.delete()


TOURS = pages, run, other_runs, party, duels, game_nights, private_world, playtest
