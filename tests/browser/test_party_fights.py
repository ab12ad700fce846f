import re

import pytest
from playwright.sync_api import expect

from dragons.heroes.models import Hero
from tests.browser.steps import OPEN_MOVE
from tests.world.partying import gather


@pytest.mark.slow
def test_on_a_phone_a_hero_chooses_whom_to_raise_and_whom_to_shield(new_page):
    party = gather(4)
    Hero.objects.filter(pk__in=[member.pk for member in party[2:]]).update(health=0)
    ann = new_page(party[0].row.player, 360, 640)
    bo, cy, di = (new_page(member.row.player) for member in party[1:])
    for member in party:
        member.vote()
    for page, member in zip((ann, bo, cy, di), party, strict=True):
        page.goto(f"/dungeon/{member.pk}/")
    expect(di.locator("#tip")).to_contain_text("An ally can raise you")
    for fighter in ann.locator(".fighter").all():
        expect(fighter).to_be_in_viewport(ratio=1)

    shield, lift = (ann.get_by_role("button", name=name) for name in ("shield ally", "raise ally"))
    expect(lift).to_have_accessible_name(re.compile("→ Cy"))
    ann.get_by_role("radio", name="Help Di").check()
    expect(shield).to_be_disabled()
    expect(lift).to_have_accessible_name(re.compile("→ Di"))
    place = lift.bounding_box()
    bo.get_by_role("radio", name="Help Ann").check()
    bo.get_by_role("button", name="shield ally").click()
    expect(ann.locator("#flag-1")).to_have_text(re.compile(r"shield ally →\sAnn"))
    assert lift.bounding_box() == place
    lift.click()

    expect(di.get_by_role("log")).to_contain_text(re.compile(r"Di gets up, with \d+ of Ann's"))
    expect(di.locator(OPEN_MOVE).first).to_be_visible()
    expect(bo.get_by_role("radio", name="Help Bo")).to_be_checked()
