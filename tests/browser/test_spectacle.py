from playwright.sync_api import expect

from battles.modes import spars
from tests.browser.steps import play_round
from tests.factories import make_hero

# Notes the joints that are put into a pose.
WATCH = """
window.moved = [];
const { animate } = Element.prototype;
Element.prototype.animate = function (...how) {
  if (this.dataset.joint) moved.push(this.dataset.joint);
  return animate.apply(this, how);
};
"""


def spar(new_page, **options):
    hero = make_hero()
    page = new_page(hero.player, **options)
    page.add_init_script(WATCH)
    page.goto(spars.start_spar(hero.pk).battle.get_absolute_url())
    return page


def test_a_blow_moves_a_fighters_limbs_and_asks_the_server_for_nothing(new_page):
    page = spar(new_page, reduced_motion="no-preference")
    expect(page.locator(".figure > svg")).to_have_count(2)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    play_round(page)
    assert {"arm", "head"} <= set(page.evaluate("moved"))
    assert not [url for url in asked if "/art/" in url]


def test_with_reduced_motion_the_fighters_stay_still_pictures(new_page):
    page = spar(new_page)
    play_round(page)
    expect(page.locator(".figure > img:visible")).to_have_count(2)
    assert page.locator(".bolt, .impact, .bit, [data-joint]").count() == 0
