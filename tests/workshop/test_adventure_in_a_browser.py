"""The manual's first adventure, step by step."""

import pytest
from playwright.sync_api import expect

from dragons.catalog.models import Adventure, Monster, Picture
from dragons.heroes.models import Hero, Player
from tests.browser.steps import join
from tests.live import fresh_name


@pytest.fixture
def host(new_page, committed):
    yield new_page(Player.objects.create_superuser(fresh_name()))
    Hero.objects.filter(run__adventure__name="Pieces of Seven").delete()
    Adventure.objects.filter(name="Pieces of Seven").delete()
    Monster.objects.filter(name="Captain Nobeard").delete()
    Picture.objects.all().delete()


def fill(form, **typed):
    for label, text in typed.items():
        form.get_by_label(f"{label.replace('_', ' ').capitalize()}:", exact=True).fill(text)


def upload(page, name):
    path = f"docs/example-adventure/pictures/{name}.webp"
    page.get_by_label("Or upload your own").set_input_files(path)
    expect(page.get_by_role("radio", name=name)).to_be_checked()


def pick(select, name):
    select.select_option(select.get_by_role("option", name=name).first.get_attribute("value"))


def save(page):
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".messagelist .success")).to_be_visible(timeout=60_000)


def outcome(choice, group, words, amount):
    outcomes = choice.get_by_role("group", name=group, exact=True)
    outcomes.get_by_label("Outcome 1").select_option(label=words)
    outcomes.get_by_label("Amount 1").fill(amount)


@pytest.mark.slow
def test_a_host_writes_tries_and_publishes_an_adventure_and_a_friend_follows_its_link(
    host, new_page
):
    host.goto("/admin/catalog/monster/")
    host.get_by_role("link", name="The Late Lord Marrow").click()
    host.get_by_role("link", name="Duplicate").click()
    fill(
        host,
        name="Captain Nobeard",
        blurb="Has tried everything.",
        says="Stop looking at the chin.",
    )
    upload(host, "nobeard")
    save(host)

    host.goto("/admin/catalog/adventure/add/")
    fill(host, name="Pieces of Seven", premise="A pirate has buried the village's savings.")
    fill(host, lair="Perfectly Ordinary Island", ending="You dig up eleven coins and a button.")
    pick(host.get_by_label("Master:"), "Captain Nobeard")
    upload(host, "island")
    save(host)

    host.get_by_role("link", name="Add region", exact=True).click()
    fill(host, name="Port Regardless")
    upload(host, "port")
    pick(host.get_by_label("Dragon:"), "The Committee")
    for place, name in enumerate(("Cellar Rat", "Bookend Crab", "Night-Shift Skeleton")):
        pick(host.locator(f"#id_monster_slots-{place}-monster"), name)
    save(host)

    host.get_by_role("link", name="Add event", exact=True).click()
    fill(host, name="X Sold Separately", text="A stall sells the X for your map.")
    upload(host, "the-x")
    buy, grab = host.locator("#choices-0"), host.locator("#choices-1")
    fill(buy, button="Buy it", result="It looks best on the island.")
    outcome(buy, "What follows", "pay N gold", "30")
    buy.get_by_label("Outcome 2").first.select_option(label="gain a random relic")
    fill(grab, button="Grab it and run", result="It has no warranty.")
    grab.get_by_label("Outcome 1").first.select_option(label="gain a random relic")
    grab.get_by_text("If it can fail").click()
    fill(grab, chance="50", failure="You grab a Y.")
    outcome(grab, "What follows a failure", "lose N% health", "15")
    host.get_by_role("button", name="Preview").click()
    preview = host.frame_locator("iframe")
    expect(preview.get_by_role("button", name="Grab it and run")).to_contain_text("50%")
    expect(preview.get_by_text("You grab a Y.")).to_be_visible()
    save(host)

    host.locator("#id_fixed_rooms-0-depth").fill("4")
    pick(host.locator("#id_fixed_rooms-0-event"), "X Sold Separately")
    host.get_by_role("button", name="Try it").click()
    expect(host.get_by_role("region", name="Results")).to_contain_text("Wins", timeout=60_000)
    host.locator("#id_playtest-depth").fill("4")
    host.get_by_role("button", name="Playtest from here").click(timeout=60_000)
    expect(host.get_by_role("heading", name="Depth 4")).to_be_visible()
    host.get_by_role("button", name="Buy it").click()
    expect(host.get_by_text("It looks best on the island.")).to_be_visible()
    host.get_by_role("button", name="End the playtest").click()

    host.get_by_label("Published").check()
    save(host)
    host.get_by_role("link", name="Pieces of Seven").first.click()
    link = host.get_by_role("link", name="/dungeon/adventure/").get_attribute("href")

    friend = new_page()
    friend.goto(link)
    join(friend, "Accept")
    friend.get_by_role("radio", name="The Dragon Master").check()
    expect(friend.get_by_role("heading", name="The Dragon Master")).to_be_visible()
    friend.get_by_role("radio", name="Pieces of Seven").check()
    friend.get_by_role("button", name="Start").click()
    expect(friend.locator("#scene")).to_contain_text("Port Regardless")
