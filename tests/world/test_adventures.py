"""Several adventures in one world, as players meet them."""

import pytest
from django.test import Client

from dragons.catalog import models, snapshot
from dragons.heroes.models import Hero
from dragons.rules.content import offered
from dragons.rules.dungeon import terms
from dragons.rules.dungeon.route import Route
from dragons.rules.simulate import delves
from tests.factories import make_adventure, make_hero, named
from tests.rules.dungeon.test_route import wander
from tests.world.delving import MIGHTY, Delver, words
from tests.world.partying import approach, gather, walk
from world import chronicles, daily, fame
from world.models import Run

pytestmark = pytest.mark.django_db


def terms_of(row):
    return {"adventure": snapshot.current().adventures[row.pk]}


def test_writing_an_adventure_changes_no_other():
    def played():
        catalog = snapshot.current()
        plan = delves.Plan(named(catalog.classes, "Warrior"), "random")
        seen = Route("", terms.new_journey(catalog), catalog).catalog
        tables = [offered(getattr(seen, name)) for name in ("items", "relics", "clerks", "events")]
        return (
            delves.delve(plan, catalog, "1"),
            wander(catalog, 1)[1],
            tables,
            daily.class_of(daily.today()),
        )

    before, voyage = played(), make_adventure(pacing=models.Pacing.objects.create(name="Brisk"))
    own = {"name": "Own", "adventure": voyage}
    models.Item.objects.create(**own, art="sword", type="weapon", damage=9, price=1, supplied=1)
    models.Item.objects.create(
        **own | {"name": "Cutlass"}, art="sword", type="weapon", damage=9, price=1, min_depth=1
    )
    models.Relic.objects.create(**own, health=5)
    models.Clerk.objects.create(**own, art="smith", weapons=12)
    event = models.Event.objects.create(**own, art="props/door", text="Hm.")
    mimic = models.Event.objects.get(name="An Honest Mimic")
    models.Choice.objects.create(name="On", event=event, blurb="So.", sequel=mimic)
    models.FixedRoom.objects.create(**own, depth=3, event=mimic)
    assert played() == before

    me = Delver(adventure=voyage)
    assert me.owned("Own")
    assert "Shop with Own" in me.page().replace('<span class="unseen">', "")
    assert "Cutlass" in me.page(me.counter)
    assert [each.name for each in offered(me.place.catalog.events)] == ["Own"]
    assert me.place.catalog.pacing != me.catalog.pacing


def test_regions_come_in_order_or_as_choices_and_at_their_length():
    voyage = make_adventure(regions=["Quay", "Deck", "Hold"], region_rooms=6)
    route, steps = wander(snapshot.current(), 0, 20, **terms_of(voyage))
    assert [route.region(at).name for at in (6, 7, 13, 19)] == ["Quay", "Deck", "Hold", "Cabin"]
    bosses = [room.depth for _, room in steps if room.kind in ("dragon", "hoard", "master")]
    assert bosses == [6, 12, 18, 20]
    voyage.forks = True
    voyage.save()
    routes = [wander(snapshot.current(), n, 20, **terms_of(voyage))[0] for n in range(8)]
    ways = {tuple(route.region(at).name for at in (1, 7, 13)) for route in routes}
    assert ways == {("Quay", "Deck", "Hold"), ("Quay", "Hold", "Deck")}


def test_every_path_leads_through_a_fixed_room():
    voyage, wolf = make_adventure(), models.Monster.objects.get(name="Moss Wolf")
    event = models.Event.objects.get(name="Lost Property")
    models.FixedRoom.objects.create(name="a", adventure=voyage, depth=2, event=event)
    models.FixedRoom.objects.create(name="b", adventure=voyage, depth=3, kind="elite", monster=wolf)
    for seed in range(3):
        _, [(first, _), (second, _)] = wander(snapshot.current(), seed, 3, **terms_of(voyage))
        assert [door.kind for door in (*first, *second)] == ["event", "elite"]
        assert [monster.name for monster in second[0].enemies] == ["Moss Wolf"]
    me = Delver(adventure=voyage)
    me.walk()
    assert event.text in me.page()


def test_a_run_keeps_its_shape_when_its_adventure_is_changed_or_withdrawn():
    voyage = make_adventure()
    me = Delver(adventure=voyage, **MIGHTY)
    me.descend_to(5)
    voyage.region_rooms, voyage.published = 9, False
    voyage.save()
    models.Region.objects.get(name="Quay").delete()
    me.walk()
    assert [door.kind for door in me.place.doors()] == ["master"]
    assert "Cabin" in me.page(f"/dungeon/{me.pk}/map/")


def test_a_victory_ends_the_run_and_counts_in_that_adventures_hall_alone():
    voyage = make_adventure()
    me = Delver(make_hero(**MIGHTY), adventure=voyage)
    me.descend_to(6)
    me.walk()
    assert voyage.ending in me.page()
    assert (me.run.depth, me.run.crown, bool(me.run.ended)) == (7, 1, True)
    assert me.row.name in me.page(f"/dungeon/fame/?adventure={voyage.pk}").partition("<main")[2]
    assert "No one yet" in me.page("/dungeon/fame/").partition("Parties")[0]
    opened = [chronicles.hardest_open(me.player.pk, me.catalog, pk) for pk in me.catalog.adventures]
    assert opened == [0, 1]
    assert "Cabin" in me.page("/dungeon/bestiary/")
    me.post(f"/hero/{me.pk}/heir/")
    assert voyage.premise in me.page("/dungeon/")


def test_a_draft_is_nowhere_to_be_seen_or_started():
    draft, row = make_adventure(published=False), make_hero()
    client = Client()
    client.force_login(row.player)
    for page in ("/dungeon/", "/dungeon/fame/", "/dungeon/bestiary/", "/daily/"):
        assert not any(name in words(client.get(page)) for name in ("Voyage", "Quay", "Cabin"))
    assert client.get(f"/dungeon/adventure/{draft.pk}/").status_code == 404
    assert "not open" in words(client.get(f"/dungeon/fame/?adventure={draft.pk}"))
    for action in (f"/dungeon/{row.pk}/start/", "/dungeon/together/"):
        assert "not open" in words(client.post(action, {"adventure": draft.pk}))


def test_its_link_lets_a_newcomer_in_as_one_of_its_classes():
    voyage, ranger = make_adventure(), models.HeroClass.objects.get(name="Ranger")
    models.AdventureClass.objects.create(owner=voyage, hero_class=ranger)
    client, link = Client(), f"/dungeon/adventure/{voyage.pk}/"
    page = words(client.get(link))
    assert voyage.premise in page
    assert page.count('name="hero_class"') == 1
    client.post(link, {"name": "Newcomer", "hero_class": ranger.pk, "hero_name": "Jim"})
    assert ">Start<" in words(client.get(link))
    jim = Hero.objects.get(name="Jim")
    client.post(f"/dungeon/{jim.pk}/start/", {"adventure": voyage.pk})
    assert jim.run.adventure == voyage

    warrior = make_hero()
    client.force_login(warrior.player)
    assert "you need a new hero" in words(client.get(link))
    refusal = client.post(f"/dungeon/{warrior.pk}/start/", {"adventure": voyage.pk})
    assert "Voyage is for a Ranger" in words(refusal)


def test_a_run_from_before_adventures_is_the_shipped_ones_whatever_is_written_later():
    me, voyage = Delver(), make_adventure()
    Run.objects.update(adventure=None, journey='{"finale":3}', crown=1)  # As an upgrade leaves it.
    shipped = terms.adventure_of(me.catalog)
    assert (me.place.route.adventure, me.place.route.last_depth) == (shipped, 32)
    assert [len(fame.hall(me.catalog, pk)) for pk in (shipped.id, voyage.pk)] == [1, 0]


def test_a_party_plays_it_to_its_ending_and_enters_its_hall():
    voyage = make_adventure()
    party = gather(2, voyage.pk)
    for member in party:
        member.set(**MIGHTY)
    walk(party, approach(party, lambda room: room.kind == "master"))
    assert voyage.ending in party[0].page()
    assert [len(fame.best_parties(pk)) for pk in snapshot.current().adventures] == [0, 1]
