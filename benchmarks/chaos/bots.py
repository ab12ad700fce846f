"""Players who keep going whatever happens to the server, and note what they are told."""

import asyncio
import re
from html import unescape
from http import HTTPStatus
from http.client import HTTPException
from random import Random

from websockets.exceptions import WebSocketException

from benchmarks.chaos.observations import Move, Observations, Trade
from benchmarks.client import Button, Client, Response, Screen, buttons
from benchmarks.server import BenchmarkError

PAUSE_SECONDS = 0.1
RESEND_SECONDS = 1
TRADES = (("buy", 1), ("sell", -1), ("buy_back", 1))  # With the copies that each gains.
DECISIONS = ("take_relic", "answer", "practise", "stay", "practise")
FIGHT = re.compile(r'(?:data-path|href)="(/battles/\w+/)"(?:>\s*<header>|>Back to the fight)')
RICH = re.compile(r'class="door (?!fight|hoard)\w+" id="door-\d+-(\d)"')
TITLE = re.compile(r'<h2 id="event-title">(.*?)</h2>')
GAINS = re.compile(r'<p id="gains" class="gains">(.*?)</p>')
RESULT = re.compile(rb'data-result="(\w+)"')


class Bot:
    """Takes each request and socket to any of the servers."""

    def __init__(self, name: str, ports: list[int], observed: Observations, seed: int) -> None:
        self.name, self.ports, self.observed = name, ports, observed
        self.random, self.client = Random(f"{seed} {name}"), Client(ports[0])
        self.first_fight = self.client.join(
            name, self.random.choice(("Warrior", "Magician", "Ranger"))
        )
        self.picked: dict[tuple[str, int], bytes] = {}  # A move that is sent again stays the same.
        self.whereabouts = ""

    async def reach(self, path: str, fields: dict[str, object] | None) -> Response:
        """Keep trying until some server takes the request."""
        self.whereabouts = path
        while True:
            self.client.port = self.random.choice(self.ports)
            try:
                return await asyncio.to_thread(self.client.request, path, fields)
            except ConnectionRefusedError:
                await asyncio.sleep(PAUSE_SECONDS)

    async def ask(self, path: str, fields: dict[str, object] | None = None) -> Response | None:
        """Nothing if there is no telling whether the request was carried out."""
        try:
            response = await self.reach(path, fields)
            if response.status == HTTPStatus.INTERNAL_SERVER_ERROR:
                self.observed.faults.append(f"{path} answered 500.")
            if response.status < HTTPStatus.INTERNAL_SERVER_ERROR:
                return response
        except (OSError, HTTPException):
            pass
        await asyncio.sleep(PAUSE_SECONDS)
        return None

    async def answer(self, path: str, fields: dict[str, object] | None = None) -> Response:
        """Ask until it is answered. The request must be safe to repeat."""
        while not (response := await self.ask(path, fields)):
            pass
        return response

    async def post(self, path: str, **fields: object) -> str:
        """Where that leads."""
        return (await self.answer(path, fields)).location

    async def look(self, path: str) -> Response:
        response = await self.answer(path)
        if response.status >= HTTPStatus.BAD_REQUEST or response.location == "/":
            raise BenchmarkError(f"{self.name} has lost {path}, or their session.")
        return response

    async def fight(self, path: str, *, rematch: bool = False) -> None:
        """Play a battle to its end, over as many sockets as it takes."""
        screen: Screen | None = None
        while not (screen and screen.ended):
            try:
                if screen is None:
                    self.client.port = self.random.choice(self.ports)
                    screen = await self.client.watch(path)
                else:
                    await self.take_turn(screen)
                self.note_moves(screen)
                self.whereabouts = f"{path}, round {screen.round}"
            except (OSError, WebSocketException):
                screen = None
                await asyncio.sleep(PAUSE_SECONDS)
        async with screen.socket:
            if rematch:
                await self.ask_again(screen)

    async def take_turn(self, screen: Screen) -> None:
        if screen.state == "choose" and screen.moves:
            # Mostly the first move, an attack, so that delvers live to reach a clerk.
            move = self.random.choice([*screen.moves, *screen.moves[:1] * 12])
            await screen.pick(self.picked.setdefault((screen.code, screen.round), move))
        try:
            async with asyncio.timeout(RESEND_SECONDS):
                frame = await screen.read()
        except TimeoutError:
            return
        if result := RESULT.search(frame):
            self.observed.endings[screen.code, self.name] = result[1].decode()

    async def ask_again(self, screen: Screen) -> None:
        try:
            async with asyncio.timeout(3 * RESEND_SECONDS):
                await screen.order("rematch")
                while screen.ended:
                    await screen.read()
        except (OSError, WebSocketException):
            return

    def note_moves(self, screen: Screen) -> None:
        """A move is confirmed once the screen says that it waits, or has gone past its round."""
        for number in range(1, screen.round + (screen.state != "choose")):
            if move := self.picked.get((screen.code, number)):
                self.observed.moves.add(Move(screen.code, self.name, number, int(move)))

    async def press(self, button: Button) -> Response | None:
        return await self.ask(button.path, button.fields)

    async def delve(self, stop: asyncio.Event) -> None:
        """Go from room to room, shop wherever there is a clerk, and leave an heir on dying."""
        while True:
            if (room := await self.look("/dungeon/")).location:
                room = await self.look(room.location)
            if battle := FIGHT.search(room.text):
                await self.fight(battle[1])
                continue
            if doors := buttons(room.text, "open"):
                room = await self.decide(room, doors[0])
            if stop.is_set():
                return
            if doors:
                await self.tidy(room)
                await self.press(self.random.choice(preferred(doors, room)))
            else:
                await self.press((buttons(room.text, "heir") or buttons(room.text, "start"))[0])

    async def tidy(self, room: Response) -> None:
        """Loot, shop and rest."""
        for button in buttons(room.text, "take_all") + buttons(room.text, "equip")[:1]:
            await self.press(button)
        for clerk in buttons(room.text, "arrive")[:1]:
            await self.shop(clerk)
        if "Badly hurt" in room.text:
            for button in buttons(room.text, "rest"):
                await self.trade(button, "Ration", -1)

    async def decide(
        self, room: Response, door: Button, actions: tuple[str, ...] = DECISIONS
    ) -> Response:
        """Take a relic, answer an event and use a camp, pressing until the room shows it done."""
        hero, depth = hero_of(door), int(str(door.fields["depth"]))
        self.observed.depths[hero] = depth
        self.note_gains(room, hero, depth)
        for action in actions:
            if offered := buttons(room.text, action):
                chosen = self.random.choice(offered)
                room = await self.insist(chosen, f"/dungeon/{hero}/")
                if action == "take_relic":
                    self.observed.claimed.add((hero, chosen.about))
                elif action == "practise":
                    self.observed.upgrades[hero] += 1
                elif action == "stay":
                    self.observed.trades.append(Trade(hero, "Ration", -1, 0, True))
        self.note_gains(room, hero, depth)
        return room

    async def insist(self, button: Button, path: str) -> Response:
        """Press until the page no longer offers it, and so be sure that it was done."""
        while True:
            await self.press(button)
            page = await self.look(path)
            if button not in buttons(page.text, button.path.split("/")[-2]):
                return page

    def note_gains(self, room: Response, hero: int, depth: int) -> None:
        self.observed.events.update((hero, unescape(name)) for name in TITLE.findall(room.text))
        if told := GAINS.search(room.text):
            self.observed.gains[hero, depth, 'id="outcome"' in room.text] = unescape(told[1])

    async def shop(self, clerk: Button) -> None:
        await self.press(clerk)
        hero, wares = hero_of(clerk), clerk.path.removesuffix("do/arrive/")
        for relic in buttons((await self.look(wares)).text, "buy_relic")[:1]:
            await self.insist(relic, wares)
            self.observed.bought.add((hero, relic.about))
            price = int(str(relic.fields["price"]))
            self.observed.trades.append(Trade(hero, relic.about, 0, -price, True))
        for action, count in self.random.choices(TRADES, (3, 2, 1), k=3):
            side = "" if action == "buy" else "sell/"
            counter = await self.look(wares + side)
            if offers := buttons(counter.text, action):
                offer = self.random.choice(offers)
                await self.trade(offer, offer.about, count)

    async def trade(self, button: Button, item: str, count: int) -> None:
        """Press a button that gains or gives up copies of an item, for any price that it names."""
        answer = await self.press(button)
        if answer is None or answer.location:
            gold = -count * int(str(button.fields.get("price", 0)))
            self.observed.trades.append(
                Trade(hero_of(button), item, count, gold, answer is not None)
            )


def preferred(doors: list[Button], room: Response) -> list[Button]:
    """Any door but a plain fight's or a hoard's: there will be fights enough."""
    return [door for door in doors if str(door.fields["door"]) in RICH.findall(room.text)] or doors


def hero_of(button: Button) -> int:
    return int(button.path.split("/")[2])


async def warm_up(bot: Bot) -> None:
    """Fight the first dragon and set out."""
    await bot.fight(bot.first_fight)
    await bot.press(buttons((await bot.look("/dungeon/")).text, "start")[0])


async def meet(host: Bot, guest: Bot, stop: asyncio.Event) -> None:
    """Two players duel in every format, and raid together."""
    arena = (await host.look("/arena/")).text
    invitations = sorted(set(re.findall(r'name="(format|elder)" value="(\d+)"', arena)))
    while True:
        if battle := FIGHT.search((await host.look("/hero/")).text):
            again = not stop.is_set() and host.random.random() < 1 / 3
            await asyncio.gather(*(bot.fight(battle[1], rematch=again) for bot in (host, guest)))
        elif stop.is_set():
            return
        else:
            kind, chosen = host.random.choice(invitations)
            made = await host.ask("/challenges/", {kind: chosen})
            if made and made.location and await guest.ask(made.location, {}) and kind == "elder":
                await host.ask(f"{made.location}start/", {})
