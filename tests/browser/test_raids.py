import time

import pytest
from playwright.sync_api import expect

from battles.models import Battle
from tests.browser.steps import OPEN_MOVE, challenge_link, join, play_out, play_round
from tests.factories import make_hero
from tests.live import until


@pytest.mark.slow
def test_three_raid_a_dragon_and_one_drops_and_returns(new_page):
    host, second = (new_page(make_hero(name).player) for name in ("Ann", "Bo"))
    third = new_page(width=360)
    link = challenge_link(host, "Gather a party")
    second.goto(link)
    second.get_by_role("button", name="Accept").click()
    third.goto(link)
    join(third, "Accept", "Cy", "Ranger")
    expect(host.locator(".seats li:not(.empty)")).to_have_count(3)
    host.get_by_role("button", name="Start").click()

    host.get_by_role("button", name="sword of death").click()
    expect(second.locator("#flag-0")).to_contain_text("sword of death")
    expect(third.locator("#flag-3 .intent")).to_be_visible()
    address = third.url
    third.goto("about:blank")
    second.locator(OPEN_MOVE).first.click()
    expect(host.locator("#flag-1 .intent")).to_be_visible()

    # Everyone leaves, and comes back to a round that began a minute ago.
    for page in (host, second):
        page.goto("about:blank")
    battle = Battle.objects.filter(code=address.split("/")[-2])
    battle.update(started=time.time() - 60, next_check=0)
    until(battle.get().log.filter(seat=2).exists, "the time-out")

    for page in (host, second, third):
        page.goto(address)
    expect(third.get_by_role("log")).to_contain_text("Cy runs out of time")
    expect(third.get_by_role("log")).to_contain_text("Cy is guarded")
    play_round(third, host, second)
    expect(host.get_by_role("log")).to_contain_text("Cy uses quick shot!")
    play_out(host, second, third)
