import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import join, play_out


@pytest.mark.slow
def test_a_newcomer_on_a_phone_follows_the_gold_buttons_through_the_lesson(new_page):
    page, answers = new_page(width=360, height=740), []
    gold, tip, rounds = map(page.locator, (".primary:visible", "#tip", "#log [data-round]"))
    page.goto("/")
    join(page, hero_class="Magician")  # Whose tips and buttons are the longest.
    play_out(page)
    gold.dblclick()
    expect(page.get_by_role("heading", name="Read the foe")).to_be_visible()
    expect(page.locator(".toast")).to_have_count(0)

    top = page.locator("#moves").bounding_box()["y"]
    while page.locator("#turn").get_attribute("data-state") != "over":
        expect(tip).to_be_in_viewport(ratio=1)
        assert page.locator("#moves").bounding_box()["y"] + page.evaluate("scrollY") == top
        named = re.search("With (.+) you deal", tip.inner_text())
        answers.append(named[1] if named else answers[-5])
        page.locator("#moves").get_by_role("button", name=answers[-1]).press("Enter")
        expect(rounds).to_have_count(len(answers))
    expect(page.locator("#result")).to_have_text("Victory")

    gold.press("Enter")
    page.get_by_role("button", name="Start").press("Enter")
    expect(page.get_by_role("heading", name="Depth 1")).to_be_visible()
    page.goto("/")
    expect(gold).to_have_text("Back to the depths")
