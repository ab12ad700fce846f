import pytest
from playwright.sync_api import expect

from battles.modes import spars
from dragons.rules.heroes.levels import experience_for
from tests.browser.steps import play_round
from tests.factories import make_hero, named
from tests.world.delving import MIGHTY, Delver

# Notes the joints that are put into a pose.
WATCH = """
window.moved = [];
const { animate } = Element.prototype;
Element.prototype.animate = function (...how) {
  if (this.dataset.joint) moved.push(this.dataset.joint);
  return animate.apply(this, how);
};
"""
# The bytes that came over the line for each drawing that a script asked for.
FETCHED_ART = """performance.getEntriesByType("resource")
  .filter((each) => each.initiatorType === "fetch" && each.name.includes("/art/"))
  .map((each) => each.transferSize)"""
# Stops each scripted animation halfway, for good.
FREEZE = """
const { animate } = Element.prototype;
Element.prototype.animate = function (...how) {
  const animation = animate.apply(this, how);
  animation.pause();
  animation.currentTime = animation.effect.getComputedTiming().endTime / 2;
  return animation;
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
    play_round(page)
    assert {"arm", "head"} <= set(page.evaluate("moved"))
    assert page.evaluate(FETCHED_ART) == [0, 0]


def test_with_reduced_motion_the_fighters_stay_still_pictures(new_page):
    page = spar(new_page)
    play_round(page)
    expect(page.locator(".figure > img:visible")).to_have_count(2)
    assert page.locator(".bolt, .impact, .bit, [data-joint]").count() == 0


@pytest.mark.slow
def test_a_relic_and_a_boss_are_announced_and_neither_holds_up_a_press(new_page):
    me = Delver(**MIGHTY)
    me.set(offer=[named(me.catalog.relics, "Rusty Nail").id])
    door = me.approach(lambda room: room.kind == "dragon")
    page = new_page(me.player, reduced_motion="no-preference")
    page.add_init_script(FREEZE)
    page.goto(f"/dungeon/{me.pk}/")
    page.get_by_role("button", name="Claim Rusty Nail").click()
    expect(page.locator(".fanfare")).to_have_text("Rusty Nail")
    page.locator(f".door[id$='-{door}']").click()
    expect(page.locator(".herald")).to_have_text(page.locator(".boss strong").text_content())
    expect(page.locator(".fanfare")).to_have_count(0)
    play_round(page)


@pytest.mark.slow
def test_a_level_gained_at_a_shrine_is_announced(new_page):
    me = Delver()
    me.walk(me.approach(lambda room: room.kind == "shrine"))
    me.set(experience=experience_for(3) - 1)
    page = new_page(me.player, reduced_motion="no-preference")
    page.add_init_script(FREEZE)
    page.goto(f"/dungeon/{me.pk}/")
    expect(page.locator("#vitals")).to_contain_text("1 to level 3")
    expect(page.locator(".fanfare")).to_have_count(0)
    page.get_by_role("button", name="Pray for offering").click()
    expect(page.locator(".fanfare")).to_have_text("Level 3")
