import re

import pytest
from msgspec.structs import replace

from dragons.rules.content import Choice, FixedRoom, Needs
from dragons.rules.dungeon import outcomes, room_events, terms
from dragons.rules.dungeon.journey import Meeting
from dragons.rules.dungeon.rooms import Room
from dragons.rules.dungeon.route import Route
from dragons.rules.heroes import gear, relics
from dragons.rules.heroes.sheet import limits_of, new_hero
from dragons.rules.refusal import Refused
from dragons.rules.simulate import rehearsals
from tests.factories import named

DEPTH = 12


def at(catalog, event=None, seed="seed"):
    meeting = event and Meeting(named(catalog.events, event).id)
    return Route(seed, replace(terms.new_journey(catalog), meeting=meeting), catalog)


def traveller(catalog, name="Warrior", **numbers):
    hero, _ = at(catalog).set_out(new_hero("Kratos", named(catalog.classes, name)))
    for relic in ("Lucky Sock", "Bad Knee"):
        hero = relics.gain(hero, named(catalog.relics, relic))
    return replace(hero, **{"gold": 500, "health": 60, **numbers})


def choose(route, hero, name):
    return room_events.choose(route, DEPTH, hero, named(route.catalog.choices, name).id)[0]


def test_the_shipped_events_are_as_many_and_as_varied_as_promised(catalog):
    events, needs = catalog.events.values(), [choice.needs for choice in catalog.choices.values()]
    assert sum(not (event.is_sequel or event.clerk_id) for event in events) >= 30
    assert sum(event.is_sequel for event in events) >= 10
    assert len({event.clerk_id for event in events} - {None}) >= 2
    assert all(event.choices for event in events)
    for gate in ("hero_class_id", "relic_id", "item_id", "attribute", "style"):
        assert any(getattr(each, gate) for each in needs)


def test_every_choice_does_to_health_and_gold_what_its_button_says_and_only_once(catalog):
    hero, made = traveller(catalog), 0
    for event in catalog.events.values():
        for option in room_events.options(at(catalog, event.name), DEPTH, hero):
            if option.obstacle:
                continue
            after = choose(route := at(catalog, event.name), hero, option.choice.name)
            promises = option.failure if route.journey.meeting.failed else option.success
            said = " ".join(promise.words for promise in promises)

            def total(pattern, said=said):
                return sum(map(int, re.findall(pattern, said)))

            assert after.gold - hero.gold == total(r"gain (\d+) gold") - total(r"pay (\d+) gold")
            assert after.experience - hero.experience == 10 * total(r"gain (\d+) experience")
            if limits_of(after) == limits_of(hero):
                change = total(r"recover (\d+) health") - total(r"lose (\d+) health")
                assert after.health - hero.health == change
            assert all(map(outcomes.tell, route.journey.meeting.gains))
            with pytest.raises(Refused, match="no longer open"):
                choose(route, after, option.choice.name)
            made += 1
    assert made > 100


def test_a_gamble_follows_from_the_seed_and_fails_about_as_often_as_it_says(catalog):
    def fails(seed):
        choose(
            route := at(catalog, "The Bone Dice", str(seed)), traveller(catalog), "Play for gold"
        )
        return route.journey.meeting.failed

    failures = [fails(seed) for seed in range(100)]
    assert failures[:20] == [fails(seed) for seed in range(20)]
    assert 30 < sum(failures) < 60


@pytest.mark.parametrize(
    ("event", "choice", "numbers", "why"),
    [
        ("The Wishing Well", "Wish for something nice", {"gold": 5}, "Needs 96 gold"),
        ("An Honest Mimic", "Reach in anyway", {"health": 10}, "too weak"),
        ("The Wishing Well", "Climb down for the coins", {"health": 10}, "too weak"),
        ("An Honest Mimic", "Be quicker than the lid", {}, "Dexterity 12"),
        ("Free Samples", "Know which bit is which", {}, "Ranger"),
        ("The Short Cut", "Pass for staff", {}, "Fake Moustache"),
        ("The Dress Code", "Sweep in", {}, "style 0.6"),
        ("The Turnip Festival", "Be the Great Turnip", {}, "wearing Turnip Sack"),
        ("The Dress Code", "Sell your vote", {}, "no longer open"),
    ],
)
def test_a_choice_that_is_not_open_says_why(catalog, event, choice, numbers, why):
    with pytest.raises(Refused, match=why):
        choose(at(catalog, event), traveller(catalog, **numbers), choice)


def test_an_outfit_opens_a_choice(catalog):
    hero, _ = gear.put_on(traveller(catalog), gear.brand_new(named(catalog.items, "Turnip Sack")))
    after = choose(at(catalog, "The Turnip Festival"), hero, "Be the Great Turnip")
    assert len(after.relics) == len(hero.relics) + 1


def test_a_debt_finds_the_hero_later_and_cannot_be_walked_away_from(catalog):
    route = at(catalog, "A Goblin with a Scheme")
    hero = replace(choose(route, traveller(catalog), "Borrow from him instead"), gold=30)
    met = []
    for depth in range(DEPTH + 1, DEPTH + 12):
        route.enter(room := Room(depth, 0, "fight"))
        hero, _ = room_events.arrive(route, room, hero)
        met += [(depth, event.name)] if (event := room_events.current(route)) else []
    assert (met, hero.gold) == ([(DEPTH + 9, "The Collectors")], 0)


def test_a_choice_that_fails_brings_no_sequel(catalog):
    event = named(catalog.events, "A Goblin with a Scheme")
    loan = named(catalog.choices, "Borrow from him instead")
    event = replace(event, choices=(replace(loan, chance=0),))
    route = at(replace(catalog, events=catalog.events | {event.id: event}), event.name)
    choose(route, traveller(catalog), loan.name)
    assert loan.sequel_id
    assert (route.journey.meeting.failed, route.journey.due) == (True, ())


@pytest.mark.parametrize("how", ["sequel", "fixed"])
def test_a_locked_event_comes_neither_as_a_sequel_nor_in_a_fixed_room(catalog, how):
    key, adventure = named(catalog.achievements, "Mind the Step"), terms.adventure_of(catalog)
    room = FixedRoom(name="", adventure_id=0, depth=5, kind="fight", event_id=key.event_id)
    adventure = replace(adventure, rooms={5: room} if how == "fixed" else {})
    catalog = replace(catalog, adventures={adventure.id: adventure})

    def met(*earned):
        due = ((5, key.event_id),) if how == "sequel" else ()
        route = Route("", replace(terms.new_journey(catalog, earned=earned), due=due), catalog)
        room_events.arrive(route, Room(5, 0, "fight"), traveller(catalog))
        return route.journey.met

    assert (met(), met(key.id)) == ((), (key.event_id,))


def test_a_choice_that_gives_a_locked_relic_is_closed(catalog):
    key, event = named(catalog.achievements, "Magpie"), named(catalog.events, "The Wishing Well")
    event = replace(event, choices=(Choice(id=1, name="Fish", relic=catalog.relics[key.relic_id]),))
    catalog = replace(catalog, events={event.id: event})
    for earned, obstacle in (((), "Needs the achievement Magpie"), ((key.id,), "")):
        journey = replace(terms.new_journey(catalog, earned=earned), meeting=Meeting(event.id))
        [option] = room_events.options(Route("", journey, catalog), DEPTH, traveller(catalog))
        assert option.obstacle == obstacle


def test_no_event_kills(catalog):
    route, mother = at(catalog), named(catalog.events, "The Egg's Mother")
    route.journey = replace(route.journey, due=((1, mother.id),))
    hero, _ = room_events.arrive(route, Room(5, 0, "fight"), traveller(catalog, health=2))
    assert (room_events.current(route), hero.health) == (mother, 1)


def test_event_doors_repeat_nothing_and_keep_to_depth_class_and_story(catalog):
    route, hero, met = at(catalog), traveller(catalog), []
    for depth in range(2, 27):
        room_events.arrive(route, Room(depth, 0, "event"), hero)
        event = room_events.current(route)
        assert event.min_depth <= depth
        assert event.needs.hero_class_id in (None, hero.hero_class.id)
        assert (event.is_sequel, event.clerk_id, event in met) == (False, None, False)
        met.append(event)


def test_a_clerk_tells_their_story_once(catalog):
    route, told = at(catalog), []
    for depth in (5, 9):
        route.enter(
            room := Room(depth, 0, "clerk", clerks=(named(catalog.clerks, "Brannoc Tongs"),))
        )
        room_events.arrive(route, room, traveller(catalog))
        told.append(room_events.current(route))
    assert told == [named(catalog.events, "Brannoc's Masterpiece"), None]


def test_a_playtests_hero_loses_a_curse_that_would_close_a_choice(catalog):
    event = replace(named(catalog.events, "The Dress Code"), needs=Needs(style=1))
    shabby = relics.gain(traveller(catalog), named(catalog.relics, "Moths"))
    assert room_events.qualifies(rehearsals.fitted(shabby, event, catalog), event.needs)
