"""Real servers whose system clocks pass midnight, are set back, or disagree."""

import re
import time
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.hosting.hosts import at, duellists, newcomer, open_door, win
from tests.live import play_round, until

pytestmark = pytest.mark.slow
CLOCK = 3


def hurried(*hosts):
    """Two duellists who have a few seconds to a round."""
    visitors = duellists(*hosts)
    hosts[0].sql(f"UPDATE battles_battle SET clock = {CLOCK} WHERE NOT finished")
    return visitors


def test_a_daily_run_goes_on_across_midnight_and_the_new_day_has_a_try_of_its_own(host):
    midnight = datetime.now(UTC).replace(hour=0, minute=0, second=0) + timedelta(days=2)
    eve, morrow = str((midnight - timedelta(days=1)).date()), str(midnight.date())

    def wind_to(seconds_before):
        host.fake_time(f"{midnight.timestamp() - seconds_before - time.time():+.0f}")

    wind_to(600)
    player = newcomer(host.start())
    run = player.post("/daily/start/").path
    fight = open_door(host, player, run).socket()
    wind_to(3)
    until(lambda: f"Your run of {eve} is still going" in at(host, player).get("/daily/").page)
    win(fight)
    assert "Depth 2<" in player.get(run).page
    win(open_door(host, player, run).socket())
    assert "Depth 1<" in player.post("/daily/start/").page
    runs = host.sql("SELECT daily_id, depth, ended IS NULL FROM world_run ORDER BY daily_id")
    assert runs == [(eve, 3, False), (morrow, 1, True)]
    assert host.sql("SELECT count(DISTINCT seed) FROM world_daily") == [(2,)]


@pytest.mark.parametrize("restart", [False, True])
def test_a_duels_clock_still_runs_out_after_the_time_is_set_back_an_hour(host, restart):
    host.fake_time("+0")
    visitors = hurried(host.start())
    one, two = (visitor.socket() for visitor in visitors)
    play_round(one, two)
    host.fake_time("-3600")
    if restart:
        host.kill()
        host.start()
        one = visitors[0].socket()
    one.pick()
    one.until(lambda: "Victory" in one.text)
    assert one.text.count("runs out of time") == 1


def test_machines_whose_clocks_disagree_give_a_round_its_time_and_no_more(new_host, shared):
    slow, fast = new_host(**shared), new_host(**shared)
    slow.fake_time("-20")
    fast.fake_time("+20")
    one, two = (visitor.socket() for visitor in hurried(slow.start(), fast.start()))
    before = time.time()
    play_round(one, two)
    after = time.time()
    for socket in (one, two):
        deadline = int(re.findall(r'data-deadline="(\d+)"', socket.text)[-1])
        assert before - 1 <= deadline - CLOCK <= after + 1
    one.pick()
    two.until(lambda: "Defeat" in two.text)


@pytest.mark.parametrize("step", ["-3600", "+3600"])
def test_an_open_pages_clock_follows_when_the_time_is_set(host, chromium, step):
    host.fake_time("+0")
    visitor, _ = duellists(host.start())
    with chromium.new_context() as context:
        context.add_cookies(
            [{"name": c.name, "value": c.value, "url": host.url} for c in visitor.cookies]
        )
        (page := context.new_page()).goto(host.url + visitor.path)
        clock = page.get_by_role("timer")
        before = clock.get_attribute("data-deadline")
        host.fake_time(step)
        expect(clock).not_to_have_attribute("data-deadline", before)
        expect(clock).to_have_text(re.compile(r"^(?!0:00)[012]:\d\d$"))
