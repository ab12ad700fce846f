import re

import pytest
from playwright.sync_api import expect

from battles.models import Result
from tests.browser.steps import OPEN_MOVE, before_the_scripts, click_twice, join, play_out
from tests.factories import make_hero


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


@pytest.mark.slow
@pytest.mark.parametrize("gap", [130, 750])  # Before the answer, or while the page loads.
def test_each_way_into_a_first_fight_pressed_twice_on_a_slow_line_starts_one(
    new_page, slow_line, gap
):
    hero, line = make_hero(), slow_line(0)
    page, fights = new_page(hero.player, 360, 740, base_url=line.url), []

    def start(name):
        line.round_trip = 0.5
        click_twice(page, name, gap)
        expect(page.locator(OPEN_MOVE).first).to_be_visible()
        line.round_trip = 0
        hero.refresh_from_db()
        fights.append(hero.battle_code)
        expect(page).to_have_url(f"/battles/{hero.battle_code}/")
        expect(page.locator(".toast")).to_have_count(0)
        page.get_by_role("button", name="Surrender").click()
        page.get_by_role("button", name="Yes, give up").click()
        expect(page.locator("#result")).to_be_visible()

    page.goto("/")
    for name in ("Fight a dragon", "Learn to read a foe", "Once more"):
        start(name)
    page.goto("/")
    start("Learn to read a foe")
    assert Result.objects.filter(player=hero.player).count() == len(set(fights)) == 4


@pytest.mark.slow
def test_the_lesson_and_its_first_answer_count_when_pressed_before_the_scripts(new_page, slow_line):
    page = new_page(make_hero().player, base_url=slow_line(0.2).url)
    with before_the_scripts(page, "/"):
        click_twice(page, "Learn to read a foe", 400)
    page.wait_for_url("**/battles/*/")
    with before_the_scripts(page, page.url):
        click_twice(page, "shield wall", 400)
    expect(page.locator("#tip")).to_contain_text("A feint beats it")
    expect(page.locator("#log [data-round]")).to_have_count(1)
    expect(page.locator(".toast")).to_have_count(0)
