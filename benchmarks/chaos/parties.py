"""Bots who delve together: they vote, fight, shop and give, and go again when they fall."""

import asyncio
import re
from html import unescape

from benchmarks.chaos.bots import FIGHT, Bot, preferred
from benchmarks.chaos.observations import Move, Trade
from benchmarks.client import Button, Response, Screen, buttons
from benchmarks.server import BenchmarkError

PICKED = re.compile(rb'data-picked="(-?\d+)" data-state="wait"')
GIFT = re.compile(r'"thing": (\d+), "choice": "(\d+)"}\'><span class="unseen">Give (.*?)</span>')


class Fellow(Bot):
    path = ""  # Of their hero's run.

    def note_moves(self, screen: Screen) -> None:
        """A stand-in may have picked first, so only a pick that the screen shows is confirmed."""
        if shown := PICKED.search(screen.frame):
            self.observed.moves.add(Move(screen.code, self.name, screen.round, int(shown[1])))

    async def follow(self, link: str) -> None:
        """From an invitation to the run that it began."""
        self.path = (await self.look(link)).location
        if not self.path:
            raise BenchmarkError(f"{link} leads {self.name} to no run.")

    async def give(self) -> None:
        """Whatever came of the request, the giver's page tells whether the thing has gone."""
        if not (offers := GIFT.findall((await self.look(self.path)).text)):
            return
        thing, friend, name = gift = self.random.choice(offers)
        await self.ask(f"{self.path}party/do/give/", {"thing": thing, "choice": friend})
        if gift not in GIFT.findall((await self.look(self.path)).text):
            giver, item = int(self.path.split("/")[2]), unescape(name)
            self.observed.gifts += 1
            self.observed.trades += [
                Trade(giver, item, -1, 0, True),
                Trade(int(friend), item, 1, 0, True),
            ]


async def _set_out(party: list[Fellow]) -> None:
    host, *guests = party
    link = await host.post("/dungeon/together/")
    await asyncio.gather(*(guest.post(link) for guest in guests))
    await host.post(f"{link}start/")
    await asyncio.gather(*(member.follow(link) for member in party))


async def _go_again(party: list[Fellow]) -> None:
    links = [await member.post(f"{member.path}party/again/") for member in party]
    await asyncio.gather(*(member.follow(links[-1]) for member in party))


async def _agree(party: list[Fellow], ballots: list[list[Button]]) -> bool:
    """All vote at once for one thing that is open to each, if there is any."""
    shared = [
        b.fields
        for b in ballots[0]
        if all(b.fields in [o.fields for o in each] for each in ballots)
    ]
    if shared:
        chosen = party[0].random.choice(shared)
        await asyncio.gather(
            *(m.ask(b[0].path, chosen) for m, b in zip(party, ballots, strict=True))
        )
    return bool(shared)


async def _tidy(member: Fellow, room: Response) -> None:
    await member.tidy(room)
    await member.give()


async def delve_together(party: list[Fellow], stop: asyncio.Event) -> None:
    await asyncio.gather(*(member.fight(member.first_fight) for member in party))
    await _set_out(party)
    while True:
        rooms = [await member.look(member.path) for member in party]
        doors = [buttons(room.text, "open") for room in rooms]
        if battle := FIGHT.search(rooms[0].text):
            await asyncio.gather(*(member.fight(battle[1]) for member in party))
            continue
        if all(doors):
            deciding = (
                member.decide(room, own[0], ("take_relic", "practise"))
                for member, room, own in zip(party, rooms, doors, strict=True)
            )
            rooms = await asyncio.gather(*deciding)
        if stop.is_set():
            return
        if not all(doors):
            await _go_again(party)
        elif not await _agree(party, [buttons(room.text, "answer") for room in rooms]):
            await asyncio.gather(*map(_tidy, party, rooms))
            await _agree(party, list(map(preferred, doors, rooms)))
