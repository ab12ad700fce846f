"""Fight rooms, played in Chromium from door to door, with everything that the browser fetches.

A new Warrior takes any door to a plain fight, presses the first move until it is over, and takes
the loot. Other rooms, and a fight that ends in death, are played but not counted.
"""

import shutil
import statistics
import tempfile
import time
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Page, sync_playwright

from benchmarks.server import MANAGE, Running, running, usage
from benchmarks.slow_line import SlowLine

WARMUP = 12  # Until the server has compiled its templates, as one that has been played on has.
ROUND_TRIP = 0.4
SETTLED = ".door, .tomb, #turn[data-state=choose]"


class Room(NamedTuple):
    cpu: float
    page_loads: int
    rounds: int
    first_result: float  # Seconds after the door was pressed.


def wait_for(page: Page, selector: str) -> object:
    """Playwright's own wait for a selector looks ever more seldom."""
    there = "selector => document.readyState == 'complete' && !!document.querySelector(selector)"
    return page.wait_for_function(there, arg=selector, polling=10)


def fight(page: Page) -> tuple[int, float]:
    """Gives the rounds played, and when the first result showed."""
    rounds, first = 0, 0.0
    while wait_for(page, SETTLED) and page.locator("#turn[data-state=choose]").count():
        page.keyboard.press("1")
        rounds += 1
        wait_for(page, f"#log [data-round='{rounds}'], .scene")
        first = first or time.perf_counter()
    return rounds, first


def play_room(page: Page, server: Running, loads: list[str]) -> Room | None:
    if page.locator(".tomb").count():
        page.get_by_role("button", name="New hero").click()
        page.get_by_role("button", name="Start").click()
        page.wait_for_selector(".door")
        page.wait_for_load_state("networkidle")  # Opening a run's page is no part of a room.
    page.wait_for_selector(".door")
    plain = page.locator(".door.fight")
    door = (plain if (counted := plain.count()) else page.locator(".door")).first
    key, cpu, loaded = door.get_attribute("id"), usage(server.process)[0], len(loads)
    pressed = time.perf_counter()
    door.press("Enter")
    wait_for(page, f"body:not(:has(#{key}))")
    rounds, first = fight(page)
    page.wait_for_load_state()
    if (take := page.locator("#take-all")).count():
        take.press("Enter")
        wait_for(page, "body:not(:has(.htmx-request))")
    page.wait_for_timeout(300)  # For whatever the page still asks.
    room = Room(usage(server.process)[0] - cpu, len(loads) - loaded, rounds, first - pressed)
    return room if counted and not page.locator(".tomb").count() else None


def play(page: Page, server: Running, count: int) -> list[Room]:
    rooms: list[Room] = []
    loads: list[str] = []
    page.on("load", lambda page: loads.append(page.url))
    while len(rooms) < count:
        if room := play_room(page, server, loads):
            rooms.append(room)
    return rooms


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--rooms", type=int, default=30)
    parser.add_argument("--dragons", help="another version's `dragons` command, to time that one")


def run(args: Namespace) -> dict[str, float]:
    command = [args.dragons] if args.dragons else MANAGE
    with (
        tempfile.TemporaryDirectory() as folder,
        running(Path(folder), dragons=command) as server,
        closing(SlowLine(server.port, 0)) as line,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(base_url=line.url, reduced_motion="reduce", bypass_csp=True)
        page.goto("/")
        for field in page.get_by_role("textbox").all():
            field.fill("Testino")
        page.get_by_role("button", name="Fight").click()
        while not page.locator("#result").count():
            page.keyboard.press("1")
            page.wait_for_timeout(100)
        page.goto("/dungeon/")
        page.get_by_role("button", name="Start").click()
        rooms = play(page, server, WARMUP + args.rooms)[WARMUP:]
        line.round_trip = ROUND_TRIP
        slow = statistics.median(room.first_result for room in play(page, server, 5))
    quick = statistics.median(room.first_result for room in rooms)
    return {
        "cpu_ms_per_room": round(1000 * statistics.mean(room.cpu for room in rooms), 1),
        "rounds_per_room": round(statistics.mean(room.rounds for room in rooms), 1),
        "page_loads_per_room": round(statistics.mean(room.page_loads for room in rooms), 1),
        "round_trips_to_first_result": round((slow - quick) / ROUND_TRIP, 1),
    }
