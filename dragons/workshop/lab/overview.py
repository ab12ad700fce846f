"""The whole catalog: who beats whom, how deep heroes get, and which moves go unpicked."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from statistics import median

from msgspec.structs import replace

from dragons.rules.combat import fighters
from dragons.rules.content import Adventure, Catalog, HeroClass, Monster, offered
from dragons.rules.dungeon import rooms, terms
from dragons.rules.dungeon.journey import Journey
from dragons.rules.dungeon.route import Route
from dragons.rules.heroes import loadouts
from dragons.rules.heroes.vitals import rested
from dragons.rules.moves import Move
from dragons.rules.refusal import Refused
from dragons.rules.simulate.duels import bearer
from dragons.workshop.lab import measuring, trials
from dragons.workshop.lab.comparing import Deaths, deaths, estimate
from dragons.workshop.lab.matchmaker import ROOMS_PER_LEVEL, Careers, Matchmaker
from dragons.workshop.lab.measuring import TOO_SLOW, Bench, Estimate, Trial

SECONDS = 5.0
MOST_ROWS = 150
RARE = 0.05
TESTING_DEPTHS = range(11, 21)


@dataclass(frozen=True)
class Square:
    wins: Estimate
    health_lost: Estimate
    count: int

    @property
    def heat(self) -> int:
        """From 0 for a stroll to 5 for a fight that takes everything."""
        return min(5, int(self.health_lost.value * 6))


@dataclass(frozen=True)
class HeatMap:
    classes: list[HeroClass]
    rows: list[tuple[Monster, str, list[Square]]]  # With where the monster is met.
    left_out: int


def heat_map(catalog: Catalog, bench: Bench) -> HeatMap:
    maker = Matchmaker(catalog, Careers(catalog, bench))
    monsters = [monster for monster in offered(catalog.monsters) if monster.role != "elder"]

    def place(monster: Monster) -> tuple[str, int]:
        duels = monster.role == "dragon"
        return ("duels, level", monster.min_level) if duels else ("depth", maker.depth_of(monster))

    shown = sorted(monsters, key=place)[:MOST_ROWS]
    deepest = max(place(m)[1] * (ROOMS_PER_LEVEL if m.role == "dragon" else 1) for m in shown)
    maker.hero_at(deepest, maker.classes[0])  # Plays every career once, and not bit by bit.
    groups = [[maker.against(monster, each).trial for each in maker.classes] for monster in shown]
    rows = [
        (
            monster,
            "{} {}".format(*place(monster)),
            [
                Square(estimate(trials.WINS, s), estimate(trials.HEALTH_LOST, s), len(s))
                for s in samples
            ],
        )
        for monster, samples in zip(shown, bench.measure(groups, SECONDS), strict=True)
        if samples
    ]
    return HeatMap(maker.classes, rows, len(monsters) - len(rows))


@dataclass(frozen=True)
class Survival:
    hero_class: HeroClass
    depths: list[float]
    ever_won: bool

    @property
    def median(self) -> float:
        return median(self.depths)

    def reaching(self, depth: int) -> Estimate:
        return measuring.share([reached >= depth for reached in self.depths])


def survival(catalog: Catalog, bench: Bench) -> list[Survival]:
    maker = Matchmaker(catalog, Careers(catalog, bench))
    results = bench.measure([[each.trial] for each in maker.dungeon()], 2 * SECONDS)
    if not all(results):
        raise Refused(TOO_SLOW)
    return [
        Survival(hero_class, [s[trials.DEPTH] for s in runs], any(s[trials.WINS] for s in runs))
        for hero_class, [runs] in zip(maker.classes, results, strict=True)
    ]


def adventures(
    catalog: Catalog, bench: Bench
) -> Iterator[tuple[Adventure, Estimate | None, int, list[Deaths]]]:
    """Each one's share of wins, in how many runs, and where the others ended."""
    playable = [each for each in offered(catalog.adventures) if each.regions]
    makers = [
        Matchmaker(terms.with_only(each, catalog), Careers(catalog, bench)) for each in playable
    ]
    groups = [[matchup.trial for matchup in maker.dungeon()] for maker in makers]
    for adventure, classes in zip(playable, bench.measure(groups, 2 * SECONDS), strict=True):
        runs = [sample for samples in classes for sample in samples]
        wins = estimate(trials.WINS, runs) if runs else None
        yield adventure, wins, len(runs), deaths(runs, catalog)


@dataclass(frozen=True)
class Use:
    """A move's share of the picks, in the hands that pick it most."""

    move: Move
    who: str
    picks: Estimate
    count: int

    @property
    def is_rare(self) -> bool:
        return self.picks.value < RARE


def learnable(hero_class: HeroClass, catalog: Catalog) -> list[Move]:
    perks = [p for p in offered(catalog.perks) if p.hero_class_id in (None, hero_class.id)]
    taught = [each.teaches for each in perks] + [each.teaches for each in offered(catalog.items)]
    return [move for move in dict.fromkeys(taught) if move and move not in hero_class.moves]


def _in_arena(maker: Matchmaker) -> Iterator[tuple[str, tuple[Move, ...], Trial]]:
    """Each kit's default, and then that with each of its spares in turn."""
    rivals = [bearer(loadouts.default(kit), maker.catalog) for kit in maker.arena]
    for kit in maker.arena:
        for moves in (kit.moves, *((spare,) for spare in kit.spares)):
            fighter = bearer(loadouts.carrying(kit, moves[0].id), maker.catalog)
            yield (
                f"{kit.name}, in the Arena",
                moves,
                partial(trials.picks_in_duels, fighter, rivals),
            )


def _in_dungeon(maker: Matchmaker) -> Iterator[tuple[str, tuple[Move, ...], Trial]]:
    """Each class with its own moves, and then with each move that it can learn, one at a time."""
    catalog = maker.catalog
    route = Route("lab", Journey(), catalog)
    doors = (room for depth in TESTING_DEPTHS for room in route.doors(depth - 1, 1))
    packs = [rooms.foes(room, catalog) for room in doors if room.enemies]
    for hero_class in maker.classes:
        hero = maker.hero_at(TESTING_DEPTHS[len(TESTING_DEPTHS) // 2], hero_class)
        for learned in [(), *((move,) for move in learnable(hero_class, catalog)[:MOST_ROWS])]:
            fighter = fighters.delver(
                rested(replace(hero, perks=(), spells=learned, upgrades=(), shelved=()))
            )
            trial = partial(trials.picks_in_rooms, fighter, packs)
            yield f"{hero_class.name}, in the dungeon", learned or hero_class.moves, trial


def uses(catalog: Catalog, bench: Bench) -> tuple[list[Use], int]:
    """Every move that a hero can have, the least picked first, and how many were too slow."""
    maker, found, slow = Matchmaker(catalog, Careers(catalog, bench)), list[Use](), set[int]()
    for cases, portion in ((list(_in_dungeon(maker)), 0.5), (list(_in_arena(maker)), 1)):
        results = bench.measure([[trial] for *_, trial in cases], SECONDS, portion)
        for (who, moves, _), result in zip(cases, results, strict=True):
            found += (Use(m, who, estimate(m.name, s), len(s)) for s in result for m in moves)
            slow.update(() if result else (move.id for move in moves))
    found.sort(key=lambda use: use.picks.value)
    best = {use.move.id: use for use in found if use.move.id not in slow}
    return sorted(best.values(), key=lambda use: use.picks.value), len(slow)
