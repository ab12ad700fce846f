"""What players do in a browser."""

import time
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.live import fresh_name

OPEN_MOVE = "#moves button:not([aria-disabled])"


def click_twice(page, name, gap=130):
    button = page.get_by_role("button", name=name).first
    button.hover()  # Which waits until nothing lies over it.
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        time.sleep(gap / 1000 if count == 1 else 0)


@contextmanager
def before_the_scripts(page, path):
    held = []
    page.route("**/htmx-2.min.js", lambda route: held.append(route), times=1)
    page.goto(path, wait_until="commit")
    yield
    held[0].continue_()


def join(page, button="Fight", hero="Kratos", hero_class="Warrior", name=None):
    name = name or fresh_name()
    page.get_by_label("What's your name?").fill(name)
    page.get_by_role("radio", name=hero_class).check()
    page.get_by_label("Give your character a name").fill(hero)
    page.get_by_role("button", name=button, exact=True).click()
    return name


def challenge_link(page, button="Challenge a friend", duel_format=None):
    page.goto("/arena/")
    if duel_format:
        page.get_by_role("radio", name=duel_format).first.check()
    page.get_by_role("button", name=button).click()
    return page.get_by_label("Challenge link", exact=True).input_value()


def play_round(*pages):
    """Each page that can picks its first open move. All then show the round."""
    played = pages[0].locator("#log [data-round]").count()
    for page in pages:
        page.locator("#turn").wait_for(state="attached")
        if page.locator("#turn").get_attribute("data-state") == "choose":
            page.locator(OPEN_MOVE).first.press("Enter")
    for page in pages:
        expect(page.locator("#log [data-round]")).to_have_count(played + 1)


def play_out(*pages):
    while pages[0].locator("#turn").get_attribute("data-state") != "over":
        play_round(*pages)
    for page in pages:
        expect(page.locator("#result")).to_be_visible()
