"""Bots who hold one game night after another, of each kind in turn."""

import asyncio
import re
import time
from contextlib import suppress
from itertools import cycle

from websockets.exceptions import WebSocketException

from benchmarks.chaos.bots import FIGHT, PAUSE_SECONDS, Bot
from benchmarks.client import Response, buttons

NIGHTS = (("timed", 1), ("knockout", 3), ("race", 1), ("knockout", 1))
PLAY_SECONDS = 10  # After which they pause in a timed arena, and leave a race.
OWN = re.compile(r'data-own="(\w+)"')
DUNGEON = re.compile(r'data-go="(/dungeon/\d+/)"')
PLACE = re.compile(r"You came <b>(\d+)")


async def be_there(bot: Bot, link: str) -> None:
    """Keep the night's page open, which is how it knows who can be paired."""
    while True:
        with suppress(OSError, WebSocketException):
            bot.client.port = bot.random.choice(bot.ports)
            async with (screen := await bot.client.watch(link)).socket:
                while True:
                    await screen.read()
        await asyncio.sleep(PAUSE_SECONDS)


async def race_on(bot: Bot, link: str, room: Response, *, tired: bool) -> None:
    """They leave only between fights, so that every battle's log leads to its end."""
    if battle := FIGHT.search(room.text):
        await bot.fight(battle[1])
    elif doors := buttons(room.text, "open"):
        await bot.decide(room, doors[0])
        await (bot.post(f"{link}do/leave/") if tired else bot.press(bot.random.choice(doors)))


async def attend(bot: Bot, link: str, playing: set[Bot], *, hosting: bool) -> None:
    """`playing` has those who have not paused. The host ends a timed arena once it is empty."""
    began = time.monotonic()
    while True:
        all_paused, tired = not playing, time.monotonic() > began + PLAY_SECONDS
        if 'data-phase="over"' in (page := (await bot.look(link)).text):
            break
        if tired and 'id="pause"' in page:
            await bot.post(f"{link}do/pause/")
            playing.discard(bot)
        elif own := OWN.search(page):
            bot.observed.called.add((link, own[1]))
            await bot.fight(f"/battles/{own[1]}/")
        elif dungeon := DUNGEON.search(page):
            await race_on(bot, link, await bot.look(dungeon[1]), tired=tired)
        elif hosting and all_paused and "data-battles" not in page:
            await bot.post(f"{link}do/end/")
        await asyncio.sleep(3 * PAUSE_SECONDS)
    if place := PLACE.search(page):
        bot.observed.places[link, bot.name] = int(place[1])


async def hold_nights(bots: list[Bot], stop: asyncio.Event) -> None:
    """However short the run, they hold one of each kind."""
    host, link = bots[0], ""
    for bot in bots:
        await bot.fight(bot.first_fight)
    formats = re.findall(r'name="format" value="(\d+)"', (await host.look("/nights/new/")).text)
    for count, (kind, games) in enumerate(cycle(NIGHTS)):
        if stop.is_set() and count >= len(dict(NIGHTS)):
            return
        terms = {"kind": kind, "games": games, "format": host.random.choice(formats), "clock": 60}
        link = await host.post(f"{link}do/again/" if link else "/nights/new/", **terms)
        await host.post(f"{link}terms/", **terms)
        for bot in bots:
            await bot.post(link)
        async with asyncio.TaskGroup() as group:
            there = [group.create_task(be_there(bot, link)) for bot in bots]
            await host.post(f"{link}do/start/")
            playing = set(bots)
            await asyncio.gather(*(attend(bot, link, playing, hosting=bot is host) for bot in bots))
            for task in there:
                task.cancel()
