import re

import pytest
from playwright.sync_api import expect

from dragons.heroes.models import Hero
from tests.browser.steps import OPEN_MOVE, join
from tests.factories import make_hero
from tests.live import until
from tests.world.partying import Fellow, approach
from world.models import Run

DOOR = re.compile("^Open")


def strike(page):
    """Pick the first open move, if this page is asked for one."""
    move = page.locator(f"#turn[data-state=choose] ~ {OPEN_MOVE}")
    move.evaluate_all("moves => moves[0]?.click()")


def fight_on(*pages):
    def is_over():
        for page in pages:
            strike(page)
        return all(page.locator("#scene").count() for page in pages)

    until(is_over, "the end of the fight")


def go_to(kind, party, pages):
    """Take the party to a room with a door of this kind, and have all choose that."""
    door = approach(party, lambda room: room.kind == kind)
    for page in pages:
        page.reload()
        expect(page.locator("#mates li")).to_have_count(3)
    for page in pages:
        page.locator(f"#door-{party[0].place.here.depth}-{door}").click()


@pytest.mark.slow
def test_three_delve_through_a_drop_and_a_kill(new_page, server):
    pages = ann, bo, cy = [
        *(new_page(make_hero(name).player) for name in ("Ann", "Bo")),
        new_page(width=360, height=640),
    ]
    ann.goto("/dungeon/")
    ann.get_by_role("button", name="Delve together").click()
    link = ann.get_by_label("Challenge link", exact=True).input_value()
    bo.goto(link)
    bo.get_by_role("radio", name="Magician").check()
    bo.get_by_role("button", name="Accept").click()
    cy.goto(link)
    join(cy, "Accept", "Cy", "Ranger")
    expect(ann.locator(".seats li:not(.empty)")).to_have_count(3)
    ann.get_by_role("button", name="Start").click()
    for page in pages:
        expect(page.get_by_role("heading", name="Depth 1")).to_be_visible()
    code = link.split("/")[-2]
    party = [Fellow(row) for row in Hero.objects.filter(party=code).order_by("pk")]
    Run.objects.filter(hero__party=code).update(seed="seed")

    # Chat on the phone, and a gift.
    cy.get_by_role("button", name="Chat").click()
    cy.get_by_label("Say something").fill("Left, <b>please</b>")
    cy.get_by_role("button", name="Send").click()
    expect(ann.locator("#chat")).to_contain_text("Left, <b>please</b>")
    cy.get_by_role("button", name="Chat").click()
    ann.get_by_role("button", name="Give Health Potion to Cy").click()
    expect(cy.get_by_role("button", name="Drink Health Potion")).to_contain_text("3 left")

    # A fight, into which Bo is fetched from his backpack, and from which Cy drops.
    for page in (bo, ann):
        page.reload()
        page.get_by_role("button", name=DOOR).first.click()
    cy.reload()
    expect(cy.locator(".door .voters bdi")).to_have_text(["Ann", "Bo"])
    bo.get_by_role("link", name="Backpack").click()
    expect(bo.locator("#mates li")).to_have_count(3)
    cy.get_by_role("button", name=DOOR).first.click()
    for page in pages:
        expect(page.get_by_role("log")).to_contain_text("Ann, Bo and Cy open the door")
    cy.get_by_role("button", name="Chat").click()
    cy.get_by_label("Say something").fill("My train is here")
    cy.get_by_role("button", name="Send").click()
    expect(ann.locator("#last-said")).to_contain_text(": My train is here")
    cy.goto("about:blank")
    expect(ann.locator("#tip")).to_contain_text("is played cautiously")
    fight_on(ann, bo)
    expect(ann.locator("#mates .away")).to_contain_text("Cy")
    cy.goto("/dungeon/")
    cy.get_by_role("link", name="Rejoin the party").click()
    expect(cy.get_by_role("heading", name="Depth 2")).to_be_visible()
    expect(ann.locator("#mates .away")).to_have_count(0)

    # An event, over which they differ, so that the clock decides.
    go_to("event", party, pages)
    for page, index in zip(pages, (0, 0, 1), strict=True):
        page.locator(".answer:enabled").nth(index).click()
    expect(cy.get_by_role("timer")).to_contain_text("The choice is made in")
    chosen = ann.locator(".answer:enabled > b").first.evaluate("b => b.firstChild.data.trim()")
    for page in pages:
        expect(page.locator("#outcome")).to_contain_text(chosen, timeout=30_000)

    # A shop, with everyone at the counter.
    go_to("clerk", party, pages)
    for page, member in zip(pages, party, strict=True):
        member.set(gold=5000)
        expect(page.locator(".keeper")).to_be_visible()
        page.get_by_role("button", name=re.compile("^Shop")).first.click()
    for page, member in zip(pages, party, strict=True):
        page.get_by_role("button", name=re.compile("^Buy")).first.click()
        until(lambda member=member: member.hero.gold < 5000, "the purchase")
        page.goto(f"/dungeon/{member.pk}/")

    # A dragon, and the server is killed with one pick made.
    for member in party:
        member.set(experience=10**5, health=500, strength=15, dexterity=15, intelligence=15)
    go_to("dragon", party, pages)
    ann.locator(OPEN_MOVE).first.click()
    expect(cy.locator("#flag-0 .intent")).to_be_visible()
    server.kill()
    expect(cy.locator("#offline")).to_have_text("Reconnecting…")
    server.start()
    for page in pages:
        expect(page.locator("#offline")).to_be_empty()
    expect(ann.locator("#turn")).to_have_attribute("data-state", "wait")
    fight_on(*pages)
    for page, member in zip(pages, party, strict=True):
        expect(page.get_by_role("heading", name="Depth 10")).to_be_visible()
        assert member.hero.offer
        expect(page.locator("#chat")).to_contain_text("please")
