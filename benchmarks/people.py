"""People who each keep doing one thing at a steady pace, and note how long they wait."""

import asyncio
import json
import random
import re
import secrets
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import chain, cycle
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from benchmarks.client import STALL_SECONDS, Button, Client, Response, Screen, buttons
from benchmarks.pages import dragons

PACE_SECONDS = 2
RELOAD_SECONDS = 30
PARTY_SIZE = 3
PARTY = re.compile(r'data-party="(\w+)"')
Seats = dict[str, list[tuple[str, str]]]  # For each role, sessions and their first pages.

_requests = ThreadPoolExecutor(64)


def make(folder: Path, roles: dict[str, int]) -> Seats:
    script = f"from benchmarks.stock import people; people({roles!r})"
    seats: Seats = json.loads(dragons(folder, "shell", "--no-imports", "-v0", "-c", script))
    return seats


@dataclass
class Notes:
    waits: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    refusals: Counter[str] = field(default_factory=Counter)


class Person:
    def __init__(self, port: int, session: str, path: str, notes: Notes) -> None:
        self.client, self.path, self.notes = Client(port, keep_alive=True), path, notes
        self.client.cookies.load(session)
        self.news = asyncio.Event()
        self.frames: list[bytes] = []  # Since the last whole drawing of a run's page.
        self.due = self.answered = 0.0
        self.party = ""  # What their socket's address says of it.
        self.refused = False  # The last press.

    async def arrive(self) -> None:
        """Load their page."""
        found = PARTY.search((await self.ask(self.path)).text)
        self.party = f"&party={found[1]}" if found else ""

    async def connect(self) -> None:
        in_a_run = self.path.startswith("/dungeon/")
        self.screen = await self.client.watch(self.path + f"?drawn={self.party}" * in_a_run)
        self.frames = [self.screen.frame] * in_a_run
        self.listening = asyncio.create_task(self._listen())

    async def leave(self) -> None:
        self.listening.cancel()
        await self.screen.socket.close()

    async def _listen(self) -> None:
        while True:
            frame = await self.screen.read()
            if (start := frame.rfind(b'<div id="live"')) >= 0:
                self.frames = [frame[start:]]
            elif self.frames:
                self.frames.append(frame)
            if b'data-event="press:' in frame:
                self.answered, self.refused = self.screen.arrived, b'"press:refused"' in frame
            self.news.set()

    async def until(self, check: Callable[[Screen], bool]) -> None:
        async with asyncio.timeout(STALL_SECONDS):
            while not check(self.screen):
                self.news.clear()
                await self.news.wait()

    async def pause(self, seconds: float = PACE_SECONDS) -> None:
        """Until the next move is due, however long the last one took."""
        now = time.monotonic()
        self.due = max(now, self.due + seconds if self.due else now + random.uniform(0, seconds))
        await asyncio.sleep(self.due - now)

    async def ask(self, path: str, fields: dict[str, object] | None = None) -> Response:
        def request() -> Response:
            return self.client.request(path, fields, htmx=fields is not None)

        return await asyncio.get_running_loop().run_in_executor(_requests, request)

    def offers(self, action: str) -> list[Button]:
        """The buttons for an action, in the last frame that had any."""
        named = f'/{action}/"'.encode()
        return buttons(next((f for f in self.frames[::-1] if named in f), b"").decode(), action)

    async def press(self, role: str, button: Button) -> bool:
        """The wait ends when the socket has brought the result. False if it was refused."""
        intent = {} if button.repeatable else {"intent": secrets.token_hex(8)}
        sent = time.perf_counter()
        await self.screen.socket.send(f"do {button.path}?{urlencode(button.fields | intent)}")
        await self.until(lambda screen: self.answered > sent)
        if self.refused:
            self.notes.refusals[button.path.split("/")[-2]] += 1
            return False
        self.notes.waits[role].append(self.answered - sent)
        return True

    async def go(self, role: str, path: str) -> None:
        sent = time.perf_counter()
        await self.screen.socket.send(f"go {path}")
        await self.until(lambda screen: screen.arrived > sent)
        self.notes.waits[role].append(self.screen.arrived - sent)

    async def pick(self, role: str, move: bytes, *, alone: bool = True) -> None:
        number, sent = self.screen.round, time.perf_counter()
        await self.screen.pick(move)
        await self.until(
            lambda s: s.round > number or s.ended or (not alone and s.state != "choose")
        )
        self.notes.waits[role].append(self.screen.arrived - sent)


async def delve(me: Person) -> None:
    """Fight, take the loot and open a door. After a death, an heir sets out."""
    looted = b""
    while True:
        await me.pause()
        if me.screen.state == "choose":
            await me.pick("delving", me.screen.moves[0])
        elif (loot := me.offers("take_all")) and looted is not me.frames[0]:
            looted = me.frames[0]
            await me.press("delving", loot[0])
        elif doors := me.offers("open"):
            await me.press("delving", random.choice(doors))
        elif heir := me.offers("heir"):
            await me.leave()
            await me.ask(heir[0].path, {})
            [start, *_] = buttons((await me.ask("/dungeon/")).text, "start")
            me.path = (await me.ask(start.path, start.fields)).location
            await me.ask(me.path)
            await me.connect()


async def delve_together(me: Person) -> None:
    """A pick's wait ends once it is shown, so it holds no wait for a friend's."""
    looted = b""
    while True:
        await me.pause()
        if me.screen.state == "choose":
            await me.pick("in_a_party", me.screen.moves[0], alone=False)
        elif (loot := me.offers("take_all")) and looted is not me.frames[0]:
            looted = me.frames[0]
            await me.press("in_a_party", loot[0])
        elif doors := me.offers("open"):
            await me.press("in_a_party", doors[0])
        elif any(b"party/again/" in frame for frame in me.frames):
            await me.leave()
            link = (await me.ask(f"{me.path}party/again/", {})).location
            while not (path := (await asyncio.to_thread(me.client.request, link)).location):
                await me.pause()
            me.path = path
            await me.arrive()
            await me.connect()


async def shop(me: Person) -> None:
    """Buy, change clothes, turn to the other tab, sell, and turn back."""
    out_of_step = ["wear"] * random.randrange(3) + ["buy"] * random.randrange(3)
    for step in chain(out_of_step, cycle(("buy", "wear", "go sell/", "sell", "go "))):
        await me.pause()
        if step.startswith("go "):
            await me.go("shopping", me.path + step.removeprefix("go "))
        elif offers := me.offers(step) or me.offers("buy_and_wear") or me.offers("wear"):
            await me.press("shopping", offers[0] if step == "sell" else random.choice(offers))


async def spar(me: Person) -> None:
    while True:
        await me.pause()
        if me.screen.ended:
            await me.screen.order("rematch")
            await me.until(lambda screen: not screen.ended)
        else:
            await me.pick("sparring", random.choice(me.screen.moves))


async def duel(one: Person, two: Person) -> None:
    """They take turns, so each move is stored and shown by itself."""
    while True:
        await one.pause(PACE_SECONDS / 2)
        await one.screen.pick(random.choice(one.screen.moves))
        await one.pause(PACE_SECONDS / 2)
        await two.pick("duelling", random.choice(two.screen.moves))
        await one.until(lambda screen: screen.round == two.screen.round)
        if two.screen.ended:
            for me in (one, two):
                await one.pause(PACE_SECONDS / 2)
                await me.screen.order("rematch")
            for me in (one, two):
                await me.until(lambda screen: not screen.ended)


async def loiter(me: Person, seconds: float = RELOAD_SECONDS, *, stay: bool = False) -> None:
    """Now and then list a challenge. Then go back to the lobby, or `stay` on its page."""
    arena = await asyncio.to_thread(me.client.radio, me.path, "Arena")
    while True:
        await me.pause(seconds)
        await me.leave()
        made = await me.ask("/challenges/", {"format": arena, "listed": "on"})
        me.path, sent = made.location if stay else me.path, time.perf_counter()
        await me.ask(me.path)
        me.notes.waits["lobby"].append(time.perf_counter() - sent)
        await me.connect()


async def gather(port: int, seats: list[tuple[str, str]], notes: Notes) -> list[Person]:
    """They come one by one, but none waits for another's first frame."""
    people = [Person(port, *seat, notes) for seat in seats]
    async with asyncio.TaskGroup() as group:
        for person in people:
            await person.arrive()
            group.create_task(person.connect())
    return people


def routines(role: str, people: list[Person]) -> list[Coroutine[Any, Any, None]]:
    if role == "duelling":
        return list(map(duel, people[::2], people[1::2]))
    each = {
        "delving": delve,
        "in_a_party": delve_together,
        "shopping": shop,
        "sparring": spar,
        "lobby": loiter,
    }[role]
    return [each(person) for person in people]
